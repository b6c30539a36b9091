# Filters, correlograms and tests of serial dependence.

filter <- function(x, filter, method = c("convolution", "recursive"), sides = 2L, circular = FALSE,
                   init = NULL) {
  method <- match.arg(method)
  x <- as.ts(x)
  width <- length(filter)
  if (anyNA(filter)) stop("missing values in 'filter'")
  if (method == "convolution") {
    if (width > NROW(x)) stop("'filter' is longer than time series")
    if (!sides %in% 1:2) stop("argument 'sides' must be 1 or 2")
    filtered <- function(values, j) {
      .convolutionFilter(values, filter, if (sides == 2) width %/% 2L else 0L, circular)
    }
  } else {
    if (!is.null(init) && NROW(init) != width) stop("length of 'init' must equal length of 'filter'")
    init <- matrix(init %||% 0, width, NCOL(x))
    filtered <- function(values, j) .recursiveFilter(values, filter, init[, j])
  }
  if (!is.matrix(x)) return(.withTimes(filtered(x, 1L), tsp(x)))
  .withTimes(do.call(cbind, lapply(seq_len(ncol(x)), function(j) filtered(x[, j], j))), tsp(x))
}

.centredColumns <- function(x, centres = colMeans(x, na.rm = TRUE)) x - rep(centres, each = nrow(x))

.seriesMatrix <- function(x) matrix(x, NROW(x), dimnames = list(NULL, colnames(x)))

.plottedIf <- function(estimate, plot, ...) {
  if (!plot) return(estimate)
  plot(estimate, ...)
  invisible(estimate)
}

.correlogram <- function(values, type, x, lags, series) {
  signs <- 1 - 2 * lower.tri(diag(NCOL(x)))
  structure(class = "acf", list(
    acf = values, type = type, n.used = NROW(x), lag = outer(lags, signs / frequency(x)), series = series,
    snames = colnames(x)
  ))
}

.longestLag <- function(x, given) min(given %||% floor(10 * (log10(NROW(x)) - log10(NCOL(x)))), NROW(x) - 1L)

acf <- function(x, lag.max = NULL, type = c("correlation", "covariance", "partial"), plot = TRUE,
                na.action = na.fail, demean = TRUE, ...) {
  type <- match.arg(type)
  series <- deparse1(substitute(x))
  if (type == "partial") {
    return(.plottedIf(`$<-`(pacf(x, lag.max, FALSE, na.action), "series", series), plot, ...))
  }
  x <- na.action(as.ts(x))
  if (!is.numeric(x)) stop("'x' must be numeric")
  most <- .longestLag(x, lag.max)
  if (is.na(most) || most < 0) stop("'lag.max' must be at least 0")
  values <- .seriesMatrix(x)
  products <- .laggedProducts(if (demean) .centredColumns(values) else values, most)
  if (type == "correlation") {
    spreads <- sqrt(diag(matrix(products[1L, , ], ncol(values))))
    products[] <- pmax(-1, pmin(1, products / rep(outer(spreads, spreads), each = most + 1L)))
  }
  .plottedIf(.correlogram(products, type, x, 0:most, series), plot, ...)
}

# The recursion of Durbin (1960) on autocovariances from lag 0: an autoregression of each order.
.durbinLevinson <- function(covariances) {
  coefficients <- list(numeric())
  partial <- numeric(length(covariances) - 1L)
  variances <- covariances[1L]
  for (order in seq_along(partial)) {
    last <- coefficients[[order]]
    partial[order] <- (covariances[order + 1L] - sum(
      last * covariances[order + 1L - seq_along(last)]
    )) / variances[order]
    coefficients[[order + 1L]] <- .extendAutoregression(last, partial[order])
    variances[order + 1L] <- variances[order] * (1 - partial[order]^2)
  }
  list(coefficients = coefficients, partial = partial, variances = variances)
}

.extendAutoregression <- function(coefficients, partial) {
  c(coefficients - partial * rev(coefficients), partial)
}

pacf <- function(x, lag.max, plot, na.action, ...) UseMethod("pacf")

pacf.default <- function(x, lag.max = NULL, plot = TRUE, na.action = na.fail, ...) {
  series <- deparse1(substitute(x))
  x <- na.action(as.ts(x))
  if (!is.numeric(x)) stop("'x' must be numeric")
  most <- .longestLag(x, lag.max)
  if (most < 1) stop("'lag.max' must be at least 1")
  partial <- if (NCOL(x) > 1L) {
    unname(ar.yw(x, order.max = most)$partialacf)
  } else {
    array(.durbinLevinson(acf(x, most, plot = FALSE, na.action = na.pass)$acf)$partial, c(most, 1L, 1L))
  }
  .plottedIf(.correlogram(partial, "partial", x, seq_len(most), series), plot, ...)
}

ccf <- function(x, y, lag.max = NULL, type = c("correlation", "covariance"), plot = TRUE, na.action = na.fail,
                ...) {
  if (is.matrix(x) || is.matrix(y)) stop("univariate time series only")
  both <- ts.intersect(as.ts(x), as.ts(y))
  result <- acf(both, lag.max, match.arg(type), plot = FALSE, na.action = na.action)
  two_sided <- function(values) {
    array(c(rev(values[-1L, 2L, 1L]), values[, 1L, 2L]), c(2L * nrow(values) - 1L, 1L, 1L))
  }
  result[c("acf", "lag")] <- lapply(unclass(result)[c("acf", "lag")], two_sided)
  result$series <- "X"
  result$snames <- paste(deparse(substitute(x))[1L], "&", deparse(substitute(y))[1L])
  .plottedIf(result, plot, ...)
}

`[.acf` <- function(x, i, j) {
  if (missing(j)) j <- seq_len(ncol(x$lag))
  rows <- if (missing(i)) seq_len(nrow(x$lag)) else match(i, x$lag[, 1L, 1L])
  x[c("acf", "lag")] <- lapply(unclass(x)[c("acf", "lag")], function(values) values[rows, j, j, drop = FALSE])
  x
}

print.acf <- function(x, digits = 3L, ...) {
  what <- c(
    correlation = "Autocorrelations", covariance = "Autocovariances", partial = "Partial autocorrelations"
  )
  cat("\n", what[[x$type]], " of series ", sQuote(x$series), ", by lag\n\n", sep = "")
  values <- if (x$type == "covariance") x$acf else round(x$acf, digits)
  if (ncol(x$lag) == 1L) {
    print(setNames(c(values), format(c(x$lag), digits = 3L)), digits = digits, ...)
  } else {
    cells <- paste0(format(values, ...), " (", format(x$lag, digits = 3L), ")")
    print(array(cells, dim(values), list(rep("", nrow(values)), x$snames, x$snames)), quote = FALSE, ...)
  }
  invisible(x)
}

Box.test <- function(x, lag = 1, type = c("Box-Pierce", "Ljung-Box"), fitdf = 0) {
  if (NCOL(x) > 1L) stop("x is not a vector or univariate time series")
  type <- match.arg(type)
  squares <- acf(x, lag, plot = FALSE, na.action = na.pass)$acf[1L + seq_len(lag)]^2
  size <- sum(!is.na(x))
  statistic <- size * if (type == "Box-Pierce") sum(squares) else (size + 2) * sum(
    squares / (size - seq_len(lag))
  )
  structure(class = "htest", list(
    statistic = c(`X-squared` = statistic), parameter = c(df = lag - fitdf),
    p.value = 1 - pchisq(statistic, lag - fitdf),
    method = if (type == "Ljung-Box") "Box-Ljung test" else "Box-Pierce test",
    data.name = deparse1(substitute(x))
  ))
}

# Percentiles of the Dickey-Fuller statistic with a trend, by sample size (Fuller 1976, table 8.5.2).
.dickeyFuller <- list(
  sizes = c(25, 50, 100, 250, 500, 1e5), levels = c(0.01, 0.025, 0.05, 0.1, 0.9, 0.95, 0.975, 0.99),
  points = -cbind(
    c(4.38, 4.15, 4.04, 3.99, 3.98, 3.96), c(3.95, 3.80, 3.73, 3.69, 3.68, 3.66),
    c(3.60, 3.50, 3.45, 3.43, 3.42, 3.41), c(3.24, 3.18, 3.15, 3.13, 3.13, 3.12),
    c(1.14, 1.19, 1.22, 1.23, 1.24, 1.25), c(0.80, 0.87, 0.90, 0.92, 0.93, 0.94),
    c(0.50, 0.58, 0.62, 0.64, 0.65, 0.66), c(0.15, 0.24, 0.28, 0.31, 0.32, 0.33)
  )
)

# Phillips and Perron (1988), with the long-run variance of Newey and West (1987).
PP.test <- function(x, lshort = TRUE) {
  if (NCOL(x) > 1L) stop("x is not a vector or univariate time series")
  size <- length(x) - 1L
  design <- cbind(1, seq_len(size) - size / 2, x[seq_len(size)])
  fit <- lm(x[-1L] ~ 0 + design)
  if (fit$rank < 3L) stop("singularities in regression")
  slope <- coef(summary(fit))[3L, ]
  lags <- trunc((if (lshort) 4 else 12) * (size / 100)^0.25)
  covariances <- .laggedProducts(cbind(fit$residuals), lags)
  long_run <- covariances[1L] + 2 * sum((1 - seq_len(lags) / (lags + 1)) * covariances[-1L])
  bias <- size^3 * (long_run - covariances[1L]) / (4 * sqrt(3 * det(crossprod(design)) * long_run))
  statistic <- sqrt(covariances[1L] / long_run) * (slope[[1L]] - 1) / slope[[2L]] - bias
  points <- apply(
    .dickeyFuller$points, 2L, function(column) approx(.dickeyFuller$sizes, column, size, rule = 2)$y
  )
  structure(class = "htest", list(
    statistic = c(`Dickey-Fuller` = statistic), parameter = c(`Truncation lag parameter` = lags),
    p.value = approx(points, .dickeyFuller$levels, statistic, rule = 2)$y,
    method = "Phillips-Perron Unit Root Test", data.name = deparse1(substitute(x))
  ))
}

ARMAtoMA <- function(ar = numeric(), ma = numeric(), lag.max) {
  if (lag.max < 1) stop("invalid value of lag.max")
  .recursiveFilter(c(1, ma, numeric(lag.max))[0:lag.max + 1L], ar, numeric(length(ar)))[-1L]
}

ARMAacf <- function(ar = numeric(), ma = numeric(), lag.max = max(length(ar), length(ma) + 1), pacf = FALSE) {
  if (!length(ar) && !length(ma)) stop("empty model supplied")
  most <- if (length(ar)) lag.max else max(lag.max, length(ma))
  covariances <- .armaAutocovariances(ar, ma, most)
  if (pacf) {
    .durbinLevinson(covariances)$partial[seq_len(lag.max)]
  } else {
    setNames(covariances / covariances[1L], 0:most)
  }
}

acf2AR <- function(acf) {
  most <- length(acf) - 1L
  if (most < 1L) stop("'acf' must be of length two or more")
  rows <- lapply(
    .durbinLevinson(unname(acf))$coefficients[-1L], function(row) c(row, numeric(most - length(row)))
  )
  matrix(unlist(rows), most, byrow = TRUE, dimnames = list(paste0("ar(", seq_len(most), ")"), seq_len(most)))
}

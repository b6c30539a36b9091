# Filters and correlograms.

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
  # Below the diagonal, the lags are negative.
  signs <- if (is.matrix(x)) 1 - 2 * lower.tri(diag(ncol(x))) else 1
  times <- array(lags * rep(signs / tsp(x)[3L], each = length(lags)), dim(values))
  structure(class = "acf", list(
    acf = values, type = type, n.used = NROW(x), lag = times, series = series, snames = colnames(x)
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
  products <- .laggedProducts(x, most, centre = demean, scale = type == "correlation")
  .plottedIf(.correlogram(products, type, x, 0:most, series), plot, ...)
}

# The recursion of Durbin (1960) on autocovariances from lag 0: an autoregression of each order.
.durbinLevinson <- function(covariances) {
  coefficients <- list(numeric())
  partial <- numeric(length(covariances) - 1L)
  variances <- covariances[1L]
  for (order in seq_along(partial)) {
    last <- coefficients[[order]]
    explained <- sum(last * covariances[order + 1L - seq_along(last)])
    partial[order] <- (covariances[order + 1L] - explained) / variances[order]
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
  twoSided <- function(values) {
    array(c(rev(values[-1L, 2L, 1L]), values[, 1L, 2L]), c(2L * nrow(values) - 1L, 1L, 1L))
  }
  result[c("acf", "lag")] <- lapply(unclass(result)[c("acf", "lag")], twoSided)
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

# Tests of serial dependence and of unit roots.

Box.test <- function(x, lag = 1, type = c("Box-Pierce", "Ljung-Box"), fitdf = 0) {
  if (NCOL(x) > 1L) stop("x is not a vector or univariate time series")
  type <- match.arg(type)
  squares <- acf(x, lag, plot = FALSE, na.action = na.pass)$acf[1L + seq_len(lag)]^2
  size <- sum(!is.na(x))
  total <- if (type == "Box-Pierce") sum(squares) else (size + 2) * sum(squares / (size - seq_len(lag)))
  statistic <- size * total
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
  covariances <- .laggedProducts(fit$residuals, lags)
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

# How many differences make a series stationary.

.isConstant <- function(x) isTRUE(all.equal(as.vector(x), rep(x[1L], length(x))))

# Newey and West (1987).
.longRunVariance <- function(errors, lags) {
  products <- acf(errors, lags, "covariance", plot = FALSE, demean = FALSE)$acf
  sum(c(1, rep(2, lags)) * (1 - 0:lags / (lags + 1)) * products)
}

# Kwiatkowski, Phillips, Schmidt and Shin (1992), whose null hypothesis is stationarity.
.kpssRejects <- function(x, has_trend, alpha) {
  errors <- if (has_trend) lm.fit(cbind(1, seq_along(x)), x)$residuals else x - mean(x)
  statistic <- sum(cumsum(errors)^2) / length(x)^2 /
    .longRunVariance(errors, trunc(3 * sqrt(length(x)) / 13))
  critical <- if (has_trend) c(0.119, 0.146, 0.176, 0.216) else c(0.347, 0.463, 0.574, 0.739)
  approx(critical, c(0.1, 0.05, 0.025, 0.01), statistic, rule = 2)$y < alpha
}

# The t statistic of Dickey and Fuller (1979) with one lag, or that of Phillips and Perron (1988). The
# critical
# values are MacKinnon's (1991).
.hasUnitRoot <- function(x, has_trend, alpha, test) {
  changes <- diff(x)
  rows <- if (test == "adf") seq_along(changes)[-1L] else seq_along(changes)
  size <- length(rows)
  fit <- summary(lm(changes[rows] ~ cbind(x[rows], if (has_trend) rows,
                                          if (test == "adf") changes[rows - 1L])))
  statistic <- fit$coefficients[2L, 3L]
  if (test == "pp") {
    short <- mean(fit$residuals^2)
    long <- .longRunVariance(fit$residuals, trunc(4 * (size / 100)^0.25))
    statistic <- sqrt(short / long) * statistic - (long - short) * size * fit$coefficients[2L, 2L] /
      (2 * sqrt(long) * fit$sigma)
  }
  critical <- if (has_trend) {
    c(-3.9638, -3.4126, -3.1279) - c(8.353, 4.039, 2.418) / size - c(47.44, 17.83, 7.58) / size^2
  } else {
    c(-3.4335, -2.8621, -2.5671) - c(5.999, 2.738, 1.438) / size - c(29.25, 8.36, 4.48) / size^2
  }
  approx(critical, c(0.01, 0.05, 0.1), statistic, rule = 2)$y > alpha
}

.countDifferences <- function(x, lag, most, is_needed) {
  count <- 0
  while (count < most && length(x) > 2 * lag && !.isConstant(x) && is_needed(x)) {
    x <- diff(x, lag)
    count <- count + 1
  }
  count
}

ndiffs <- function(x, alpha = 0.05, test = c("kpss", "adf", "pp"), type = c("level", "trend"), max.d = 2) {
  test <- match.arg(test)
  has_trend <- match.arg(type) == "trend"
  alpha <- min(max(alpha, 0.01), 0.1)
  .countDifferences(as.vector(x)[!is.na(x)], 1, max.d, function(x) {
    if (test == "kpss") .kpssRejects(x, has_trend, alpha) else .hasUnitRoot(x, has_trend, alpha, test)
  })
}

# The strength of seasonality of Wang, Smith and Hyndman (2006).
nsdiffs <- function(x, alpha = 0.05, m = frequency(x), test = "seas", max.D = 1) {
  if (test != "seas") stop("only test = \"seas\" is supported")
  if (m <= 1) stop("Non seasonal data")
  .countDifferences(ts(x, frequency = m), round(m), max.D, function(x) {
    parts <- mstl(x)
    1 - var(parts[, 4L], na.rm = TRUE) / var(parts[, 4L] + parts[, 3L], na.rm = TRUE) > 0.64
  })
}

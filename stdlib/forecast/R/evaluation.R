# Judging forecasts.

accuracy <- function(object, ...) UseMethod("accuracy")

# The error of the naive method, which scales MASE: Hyndman and Koehler (2006).
.naiveError <- function(x, d, D) {
  if (!is.ts(x)) return(mean(abs(x - mean(x, na.rm = TRUE)), na.rm = TRUE))
  period <- round(frequency(x))
  x <- as.vector(x)
  for (lag in rep(c(period, 1), c(D %||% (period > 1), d %||% (period == 1)))) x <- diff(x, lag)
  mean(abs(x), na.rm = TRUE)
}

.errorMeasures <- function(actual, predicted, scale, is_series) {
  errors <- actual - predicted
  average <- function(values) mean(values, na.rm = TRUE)
  correlation <- function() acf(errors, 1, plot = FALSE, na.action = na.pass)$acf[2L]
  c(ME = average(errors), RMSE = sqrt(average(errors^2)), MAE = average(abs(errors)),
    MPE = average(errors / actual * 100), MAPE = average(abs(errors / actual * 100)),
    MASE = if (!is.null(scale)) average(abs(errors / scale)), ACF1 = if (is_series) correlation())
}

.testMeasures <- function(predicted, actual, scale, test) {
  is_series <- is.ts(actual)
  if (is_series && is.ts(predicted)) {
    both <- ts.intersect(predicted, actual)
    predicted <- both[, 1L]
    actual <- both[, 2L]
  }
  kept <- test %||% seq_len(min(length(actual), length(predicted)))
  actual <- as.vector(actual)[kept]
  predicted <- as.vector(predicted)[kept]
  is_series <- is_series && length(kept) > 1L
  measures <- .errorMeasures(actual, predicted, scale, is_series)
  if (!is_series) return(measures)
  relative <- function(changes) sum((changes / actual[-length(actual)])^2, na.rm = TRUE)
  c(measures, "Theil's U" = sqrt(relative((predicted - actual)[-1L]) / relative(diff(actual))))
}

accuracy.default <- function(object, x, test = NULL, d = NULL, D = NULL, ...) {
  if (is.numeric(object)) {
    if (missing(x)) stop("Unable to compute forecast accuracy measures")
    return(rbind("Test set" = .testMeasures(object, x, NULL, test)))
  }
  if (is.Arima(object)) object <- .withSeries(object)
  past <- getResponse(object)
  if (is.null(past)) stop("First argument should be a forecast object or a time series.")
  scale <- .naiveError(past, d, D)
  kept <- if (missing(x) && !is.null(test)) test else TRUE
  training <- .errorMeasures(as.vector(past)[kept], as.vector(fitted(object))[kept], scale, is.ts(past))
  if (missing(x)) return(rbind("Training set" = training))
  if (!is.forecast(object)) stop("Test data need forecasts: call forecast() on the model first")
  testing <- .testMeasures(object$mean, x, scale, test)
  labels <- union(names(training), names(testing))
  matrix(c(training[labels], testing[labels]), 2L, byrow = TRUE,
         dimnames = list(c("Training set", "Test set"), labels))
}

tsCV <- function(y, forecastfunction, h = 1, window = NULL, xreg = NULL, initial = 0, ...) {
  y <- as.ts(y)
  values <- as.vector(y)
  times <- as.vector(time(y))
  if (initial >= length(y)) stop("initial period too long")
  errors <- matrix(NA_real_, length(y), h, dimnames = list(NULL, paste0("h=", seq_len(h))))
  rows_of <- function(rows) as.matrix(xreg)[match(rows, seq_len(NROW(xreg))), , drop = FALSE]
  for (last in which(seq_along(y) >= initial + (window %||% 1) & seq_along(y) < length(y))) {
    rows <- (if (is.null(window)) 1L else last - window + 1L):last
    past <- ts(values[rows], start = times[rows[1L]], frequency = frequency(y))
    ahead <- last + seq_len(h)
    attempt <- function() {
      if (is.null(xreg)) return(forecastfunction(past, h = h, ...))
      forecastfunction(past, h = h, xreg = rows_of(rows), newxreg = rows_of(ahead), ...)
    }
    result <- tryCatch(suppressWarnings(attempt()), error = function(failure) NULL)
    if (!is.null(result)) errors[last, ] <- values[ahead] - as.vector(result$mean)[seq_len(h)]
  }
  ts(if (h == 1) errors[, 1L] else errors, start = times[1L], frequency = frequency(y))
}

# What a model, applied by `reapply` to the past alone, forecasts for each time from `h` steps before.
.fittedAhead <- function(x, h, reapply) {
  errors <- tsCV(x, function(past, h) forecast(reapply(past), h = h), h)[, h]
  x - c(rep(NA, h), errors)[seq_along(x)]
}

# Diebold and Mariano (1995), with the correction for short series of Harvey, Leybourne and Newbold (1997).
dm.test <- function(e1, e2, alternative = c("two.sided", "less", "greater"), h = 1, power = 2,
                    varestimator = c("acf", "bartlett")) {
  alternative <- match.arg(alternative)
  losses <- as.vector(na.omit(c(abs(e1))^power - c(abs(e2))^power))
  size <- length(losses)
  lags <- seq_len(h - 1)
  weights <- c(1, 2 * (1 - (match.arg(varestimator) == "bartlett") * lags / h))
  variance <- sum(weights * acf(losses, h - 1, "covariance", plot = FALSE)$acf) / size
  if (variance <= 0) stop("Variance of DM statistic is not positive; try varestimator = \"bartlett\"")
  statistic <- mean(losses) / sqrt(variance) * sqrt((size + 1 - 2 * h + h * (h - 1) / size) / size)
  tails <- pt(c(less = statistic, greater = -statistic), size - 1)
  test <- list(
    statistic = c(DM = statistic), parameter = c("Forecast horizon" = h, "Loss function power" = power),
    alternative = alternative,
    p.value = if (alternative == "two.sided") 2 * min(tails) else tails[[alternative]],
    method = "Diebold-Mariano Test", data.name = c(deparse1(substitute(e1)), deparse1(substitute(e2)))
  )
  structure(test, class = "htest")
}

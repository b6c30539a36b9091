# Judging forecasts and what they leave behind.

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

Acf <- function(x, lag.max = NULL, type = c("correlation", "covariance", "partial"), plot = TRUE,
                na.action = na.contiguous, demean = TRUE, ...) {
  .correlogram(x, deparse1(substitute(x)), lag.max, match.arg(type), plot, na.action, demean, ...)
}

Pacf <- function(x, lag.max = NULL, plot = TRUE, na.action = na.contiguous, demean = TRUE, ...) {
  .correlogram(x, deparse1(substitute(x)), lag.max, "partial", plot, na.action, demean, ...)
}

Ccf <- function(x, y, lag.max = NULL, type = c("correlation", "covariance"), plot = TRUE,
                na.action = na.contiguous, ...) {
  lag.max <- lag.max %||% max(floor(10 * log10(NROW(x))), 2 * frequency(x))
  result <- ccf(x, y, lag.max, match.arg(type), plot = FALSE, na.action = na.action)
  result$lag <- round(result$lag * frequency(x))
  result$snames <- paste(deparse1(substitute(x)), "&", deparse1(substitute(y)))
  if (!plot) return(result)
  plot(result, ylab = "CCF", ...)
  invisible(result)
}

# Lags count observations, not seasons, and the plot leaves out lag 0.
.correlogram <- function(x, series, lag.max, type, plot, na.action, demean, ...) {
  lag.max <- lag.max %||% max(floor(10 * log10(NROW(x) / NCOL(x))), 2 * frequency(x))
  result <- acf(x, lag.max, type, plot = FALSE, na.action = na.action, demean = demean)
  result$lag <- round(result$lag * frequency(x))
  result$series <- series
  if (!plot) return(result)
  shown <- result
  if (type == "correlation" && NCOL(x) == 1L) {
    for (part in c("acf", "lag")) shown[[part]] <- result[[part]][-1L, , , drop = FALSE]
  }
  plot(shown, ...)
  invisible(result)
}

# Breusch (1978) and Godfrey (1978).
.serialCorrelationTest <- function(model, order) {
  errors <- as.vector(model$residuals)
  lagged <- embed(c(numeric(order), errors), order + 1L)[, -1L]
  explained <- lm.fit(cbind(qr.X(model$qr), lagged), errors)$fitted.values
  statistic <- length(errors) * sum(explained^2) / sum(errors^2)
  test <- list(statistic = c("LM test" = statistic), parameter = c(df = order),
               p.value = pchisq(statistic, order, lower.tail = FALSE),
               method = paste("Breusch-Godfrey test for serial correlation of order up to", order))
  structure(test, class = "htest")
}

checkresiduals <- function(object, lag, test, plot = TRUE, ...) {
  model <- if (is.forecast(object)) object$model else object
  errors <- if (is.numeric(object)) object else residuals(object)
  if (missing(test)) test <- if (inherits(object, "lm")) "BG" else "LB"
  method <- if (is.Arima(object)) as.character(object) else if (is.list(object)) object$method
  title <- if (is.null(method) || method == "qr") "Residuals" else paste("Residuals from", method)
  if (plot) tsdisplay(errors, "histogram", main = title, ...)
  if (isFALSE(test)) return(invisible())
  df <- if (is.Arima(model)) sum(model$arma[1:4]) else if (test == "BG") length(coef(model)) else 0
  if (missing(lag)) lag <- max(df + 3, min(.usualHorizon(frequency(errors)), round(length(errors) / 5)))
  result <- if (test == "BG") .serialCorrelationTest(model, lag) else Box.test(errors, lag, "Ljung-Box", df)
  result$data.name <- title
  if (test == "BG") return(result)
  result$method <- "Ljung-Box test"
  names(result$statistic) <- "Q*"
  print(result)
  cat("Model df: ", df, ".   Total lags used: ", lag, "\n\n", sep = "")
  invisible(result)
}

# Correlograms, and tests of what a model leaves behind.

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

# The class "forecast", which every method returns.

forecast <- function(object, ...) UseMethod("forecast")

is.forecast <- function(x) inherits(x, "forecast")

.levels <- function(level, fan) {
  if (fan) return(seq(51, 99, by = 3))
  if (all(level > 0 & level < 1)) level <- 100 * level
  if (any(level < 0 | level > 99.99)) stop("Confidence limit out of range", call. = FALSE)
  if (is.unsorted(level)) sort(level) else level
}

.usualHorizon <- function(period) if (period > 1) 2 * period else 10

.like <- function(values, x) structure(as.vector(values), tsp = tsp(x), class = "ts")

.following <- function(values, x) {
  timing <- attr(x, "tsp")
  first <- timing[2L] + 1 / timing[3L]
  attr(values, "tsp") <- c(first, first + (NROW(values) - 1) / timing[3L], timing[3L])
  class(values) <- if (NCOL(values) > 1L) c("mts", "ts", "matrix", "array") else "ts"
  if (inherits(x, "msts")) .withPeriods(values, .periodsOf(x)) else values
}

.symmetricLimits <- function(mean, se, level, quantile = qnorm) {
  margins <- tcrossprod(as.vector(se), quantile(0.5 + level / 200))
  list(lower = as.vector(mean) - margins, upper = as.vector(mean) + margins, variance = as.vector(se)^2)
}

.simulatedLimits <- function(paths, level) {
  at <- function(shares) matrix(apply(paths, 1L, quantile, shares, type = 8), nrow(paths), byrow = TRUE)
  list(lower = at(0.5 - level / 200), upper = at(0.5 + level / 200), variance = apply(paths, 1L, var))
}

# `mean` and `limits` are on the transformed scale. `model` has the series, fitted values and residuals.
.newForecast <- function(method, model, mean, limits, level, lambda = NULL, biasadj = FALSE) {
  x <- model[["x"]]
  place <- function(values) if (is.ts(x) || method == "Mean") .following(values, as.ts(x)) else values
  result <- list(method = method, model = model)
  if (!is.null(limits)) result$level <- level
  result$mean <- place(.untransform(as.vector(mean), lambda, biasadj, limits$variance))
  for (side in if (!is.null(limits)) c("lower", "upper")) {
    result[[side]] <- place(`colnames<-`(.untransform(limits[[side]], lambda), paste0(level, "%")))
  }
  known <- list(x = x, series = model$series, fitted = model$fitted, residuals = model$residuals)
  structure(c(result, known), class = "forecast")
}

.timeLabels <- function(x) {
  period <- frequency(x)
  times <- as.vector(time(x))
  if (period == 12) return(paste(month.abb[cycle(x)], floor(times + 1e-8)))
  if (period == 4) return(paste0(floor(times + 1e-8), " Q", cycle(x)))
  if (all(abs(times - round(times)) < 1e-11)) return(as.character(round(times)))
  format(times, nsmall = max(round(log10(period) + 1), 2L))
}

as.data.frame.forecast <- function(x, ...) {
  columns <- list("Point Forecast" = as.vector(x$mean))
  for (k in seq_along(x$level)) {
    columns[[paste("Lo", x$level[k])]] <- as.vector(as.matrix(x$lower)[, k])
    columns[[paste("Hi", x$level[k])]] <- as.vector(as.matrix(x$upper)[, k])
  }
  structure(columns, row.names = if (is.ts(x$mean)) .timeLabels(x$mean) else seq_along(x$mean),
            class = "data.frame")
}

print.forecast <- function(x, ...) print(as.data.frame(x))

summary.forecast <- function(object, ...) `class<-`(object, c("summary.forecast", class(object)))

print.summary.forecast <- function(x, ...) {
  cat("\nForecast method: ", x$method, "\n\nModel Information:\n", sep = "")
  print(x$model)
  cat("\nError measures:\n")
  print(accuracy(x))
  cat("\nForecasts:\n")
  NextMethod()
}

.printTrainingErrors <- function(model) {
  force(model)
  cat("\nTraining set error measures:\n")
  print(accuracy(model))
  invisible(model)
}

fitted.forecast <- function(object, ...) object$fitted

residuals.forecast <- function(object, type = c("innovation", "response"), ...) {
  if (match.arg(type) == "innovation") object$residuals else getResponse(object) - fitted(object)
}

getResponse <- function(object, ...) {
  if (inherits(object, "lm") && is.null(object[["x"]])) model.response(model.frame(object)) else object[["x"]]
}

forecast.default <- function(object, ...) {
  if (!is.numeric(object)) stop("cannot forecast an object of class ", sQuote(class(object)[1L]))
  forecast.ts(as.ts(object), ...)
}

forecast.forecast <- function(object, ...) object

forecast.ts <- function(object, h = .usualHorizon(frequency(object)), level = c(80, 95), fan = FALSE,
                        robust = FALSE, lambda = NULL, biasadj = FALSE, allow.multiplicative.trend = FALSE,
                        model = NULL, ...) {
  if (robust) object <- tsclean(object)
  if (inherits(model, "Arima")) {
    return(forecast(Arima(object, model = model), h = h, level = level, fan = fan))
  }
  if (length(object) <= 3L) return(meanf(object, h, level, fan, lambda, biasadj))
  is_long <- frequency(object) >= 13
  if (is_long && length(object) > 2 * frequency(object)) {
    return(stlf(object, h, lambda = lambda, biasadj = biasadj, level = level, fan = fan, ...))
  }
  fit <- ets(object, model %||% if (is_long) "ZZN" else "ZZZ", lambda = lambda, biasadj = biasadj,
             allow.multiplicative.trend = allow.multiplicative.trend, ...)
  forecast(fit, h = h, level = level, fan = fan)
}

forecast.HoltWinters <- function(object, h = .usualHorizon(frequency(object$x)), level = c(80, 95),
                                 fan = FALSE, lambda = NULL, biasadj = FALSE, ...) {
  level <- .levels(level, fan)
  predicted <- predict(object, h, prediction.interval = TRUE, level = 0.95)
  se <- (predicted[, 2L] - predicted[, 3L]) / (2 * qnorm(0.975))
  smoothed <- object$fitted[, 1L]
  result <- .newForecast("HoltWinters", object, predicted[, 1L], .symmetricLimits(predicted[, 1L], se, level),
                         level, lambda, biasadj)
  result$fitted <- .like(c(rep(NA, length(object$x) - length(smoothed)), smoothed), object$x)
  result$residuals <- object$x - result$fitted
  result
}

forecast.ar <- function(object, h = 10, level = c(80, 95), fan = FALSE, lambda = NULL, biasadj = FALSE, ...) {
  .refuseInDots("simulate", "bootstrap", "innov")
  x <- as.ts(eval(str2lang(object$series), parent.frame()))
  predicted <- predict(object, x, h)
  object[c("x", "fitted", "residuals")] <- list(x, x - as.vector(object$resid), .like(object$resid, x))
  level <- .levels(level, fan)
  limits <- .symmetricLimits(predicted$pred, predicted$se, level)
  .newForecast(sprintf("AR(%d)", object$order), object, predicted$pred, limits, level, lambda, biasadj)
}

# Assimakopoulos and Nikolopoulos (2000), in the form of Hyndman and Billah (2003): smoothing with a drift.
thetaf <- function(y, h = .usualHorizon(frequency(y)), level = c(80, 95), fan = FALSE) {
  x <- as.ts(y)
  size <- length(x)
  period <- round(frequency(x))
  season <- rep(1, size)
  if (period > 1 && size > 2 * period && !.isConstant(x)) {
    correlations <- acf(x, period, plot = FALSE)$acf[-1L]
    bound <- qnorm(0.95) * sqrt((1 + 2 * sum(correlations[-period]^2)) / size)
    if (abs(correlations[period]) > bound) season <- as.vector(decompose(x, "multiplicative")$seasonal)
  }
  smoothed <- ses(x / season, h)
  alpha <- max(1e-10, smoothed$model$par[["alpha"]])
  drift <- cov(seq_len(size), as.vector(smoothed$x)) / var(seq_len(size)) / 2
  steps <- seq_len(h) - 1
  mean <- (smoothed$mean + drift * (steps + (1 - (1 - alpha)^size) / alpha)) *
    rep_len(tail(season, period), h)
  fitted <- smoothed$fitted * season
  model <- list(alpha = alpha, drift = drift, x = x, series = deparse1(substitute(y)), fitted = fitted,
                residuals = x - fitted)
  level <- .levels(level, fan)
  limits <- .symmetricLimits(mean, sqrt(smoothed$model$sigma2 * (1 + steps * alpha^2)), level)
  .newForecast("Theta", model, mean, limits, level)
}

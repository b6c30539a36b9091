# Forecasts from exponential smoothing. Variances follow Hyndman, Koehler, Ord and Snyder (2008), chapter 6.

.lastState <- function(model) model$states[nrow(model$states), ]

.etsPath <- function(model, shocks, state = .lastState(model), rates = .filterRates(model$par)) {
  run <- .etsFilter(shocks, model$components, .periodOf(model$x, model$components), rates, state, TRUE)
  run$fitted + shocks * if (model$components[1L] == "M") run$fitted else 1
}

.shocks <- function(model, count, bootstrap) {
  if (!bootstrap) return(rnorm(count, 0, sqrt(model$sigma2)))
  errors <- as.vector(na.omit(as.vector(model$residuals)))
  sample(errors - mean(errors), count, replace = TRUE)
}

simulate.ets <- function(object, nsim = length(object$x), seed = NULL, bootstrap = FALSE, innov = NULL, ...) {
  if (...length() > 0L) stop("only 'nsim', 'seed', 'bootstrap' and 'innov' are supported")
  if (!is.null(seed)) set.seed(seed)
  .following(.untransform(.etsPath(object, innov %||% .shocks(object, nsim, bootstrap)), object$lambda),
             object$x)
}

forecast.ets <- function(object, h = .usualHorizon(object$m), level = c(80, 95), fan = FALSE,
                         simulate = FALSE, bootstrap = FALSE, npaths = 5000, PI = TRUE,
                         lambda = object$lambda, biasadj = NULL, ...) {
  .refuseInDots("innov")
  if (h <= 0) stop("Forecast horizon out of bounds")
  level <- .levels(level, fan)
  form <- paste(object$components[1:3], collapse = "")
  state <- .lastState(object)
  rates <- .filterRates(object$par)
  mean <- .etsPath(object, numeric(h), state, rates)
  if (simulate || bootstrap || grepl("^.M|^A.M", form)) {
    draw <- function() .etsPath(object, .shocks(object, h, bootstrap), state, rates)
    limits <- if (PI) .simulatedLimits(matrix(replicate(npaths, draw()), h), level)
  } else {
    moments <- if (endsWith(form, "M")) .productMoments(object, h) else .linearMoments(object, mean)
    mean <- moments$mean
    limits <- if (PI) .symmetricLimits(mean, sqrt(moments$variance), level)
  }
  .newForecast(object$method, object, mean, limits, level, lambda, biasadj %||% attr(lambda, "biasadj"))
}

.linearMoments <- function(model, mean) {
  rates <- as.list(.allRates(model$par))
  steps <- seq_len(length(mean) - 1L)
  effects <- (rates$alpha + rates$beta * cumsum(rates$phi^steps) + rates$gamma * (steps %% model$m == 0))^2
  if (model$components[1L] == "A") return(list(mean = mean, variance = model$sigma2 * cumsum(c(1, effects))))
  squares <- mean^2
  for (j in steps) squares[j + 1L] <- squares[j + 1L] + model$sigma2 * sum(effects[1:j] * squares[j:1])
  list(mean = mean, variance = (1 + model$sigma2) * squares - mean^2)
}

# The moments of the product of the trend's state and the season's.
.productMoments <- function(model, h) {
  rates <- as.list(.allRates(model$par))
  state <- .lastState(model)
  period <- model$m
  noise <- model$sigma2
  kept <- seq_len(length(state) - period)
  trend_step <- rbind(c(1, 1), c(0, rates$phi))[kept, kept, drop = FALSE]
  trend_gain <- matrix(c(rates$alpha, rates$beta), 2L, 2L)[kept, kept, drop = FALSE]
  season_step <- diag(period)[c(period, seq_len(period - 1L)), ]
  season_gain <- replace(0 * season_step, cbind(1L, period), rates$gamma)
  step <- season_step %x% trend_step
  gain <- season_gain %x% trend_gain
  mixed <- season_gain %x% trend_step + season_step %x% trend_gain
  product <- as.vector(outer(state[kept], state[-kept]))
  covariance <- 0 * step
  observed <- length(product) - length(kept) + kept
  mean <- variance <- numeric(h)
  between <- function(left, middle, right = left) tcrossprod(left %*% middle, right)
  for (j in seq_len(h)) {
    mean[j] <- sum(product[observed])
    variance[j] <- (1 + noise) * sum(covariance[observed, observed]) + noise * mean[j]^2
    square <- tcrossprod(product)
    cross <- between(step, covariance, gain)
    covariance <- between(step, covariance) + noise *
      (cross + t(cross) + between(mixed, covariance + square)) +
      noise^2 * between(gain, 3 * covariance + 2 * square)
    product <- as.vector((step + noise * gain) %*% product)
  }
  list(mean = mean, variance = variance)
}

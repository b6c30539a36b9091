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

# The classical methods, which start from the first observations and minimise the squared errors.
.classicalSmoothing <- function(y, form, given) {
  period <- .periodOf(y, form)
  level <- mean(y[seq_len(period)])
  later <- mean(y[period + seq_len(period)])
  slope <- switch(form[2L], A = (later - level) / period, M = (later / level)^(1 / period))
  state <- c(level, slope, switch(form[3L], A = y[period:1] - level, M = y[period:1] / level))
  used <- .rateNames(form)
  free <- setdiff(used, names(given))
  rates <- .allRates(given[intersect(used, names(given))])
  if (length(free) > 0L) {
    squares <- function(chosen) {
      length(y) * .etsFilter(y, form, period, replace(rates, free, chosen), state)$mse
    }
    start <- .startingRates(given, list(lower = numeric(4L), upper = rep(1, 4L), bounds = "usual"),
                             period)[free]
    rates[free] <- optim(start, squares, method = "L-BFGS-B", lower = 0, upper = 1)$par
  }
  fit <- .etsModel(y, form, rates[used], state, 0, rates)
  fit$par <- c(fit$par, fit$initstate)
  fit$sigma2 <- mean(fit$residuals^2, na.rm = TRUE)
  fit[c("loglik", "aic", "bic", "aicc")] <- NULL
  fit
}

.smoothingForecast <- function(method, call, x, form, initial, given, h, level, fan, lambda, biasadj, ...) {
  form <- c(if ("M" %in% form) "M" else "A", form)
  if (form[4L]) method <- paste("Damped", method)
  if (form[2L] == "M") method <- paste(method, "with exponential trend")
  given <- unlist(lapply(given, unname))
  if (initial == "optimal" || form[4L] == "TRUE") {
    fit <- do.call(ets, c(list(x, paste(form[1:3], collapse = ""), as.logical(form[4L]), opt.crit = "mse",
                               lambda = lambda, biasadj = biasadj, ...), as.list(given)))
    fit[c("call", "series")] <- list(call, deparse1(call$y))
  } else {
    x <- as.ts(x)
    lambda <- .chosenLambda(x, lambda, biasadj)
    fit <- .finishEts(.classicalSmoothing(.transform(x, lambda), form, given), x, lambda, call,
                       deparse1(call$y))
  }
  fit$method <- method
  forecast.ets(fit, h, level, fan)
}

ses <- function(y, h = 10, level = c(80, 95), fan = FALSE, initial = c("optimal", "simple"), alpha = NULL,
                lambda = NULL, biasadj = FALSE, x = y, ...) {
  .smoothingForecast("Simple exponential smoothing", match.call(), x, c("N", "N", FALSE), match.arg(initial),
                      list(alpha = alpha), h, level, fan, lambda, biasadj, ...)
}

holt <- function(y, h = 10, damped = FALSE, level = c(80, 95), fan = FALSE, initial = c("optimal", "simple"),
                 exponential = FALSE, alpha = NULL, beta = NULL, phi = NULL, lambda = NULL, biasadj = FALSE,
                 x = y, ...) {
  if (length(x) < 2L) stop("I need at least two observations to estimate trend.")
  .smoothingForecast("Holt's method", match.call(), x, c(if (exponential) "M" else "A", "N", damped),
                      match.arg(initial), list(alpha = alpha, beta = beta, phi = phi), h, level, fan, lambda,
                      biasadj, ...)
}

hw <- function(y, h = 2 * frequency(x), seasonal = c("additive", "multiplicative"), damped = FALSE,
               level = c(80, 95), fan = FALSE, initial = c("optimal", "simple"), exponential = FALSE,
               alpha = NULL, beta = NULL, gamma = NULL, phi = NULL, lambda = NULL, biasadj = FALSE, x = y,
               ...) {
  seasonal <- match.arg(seasonal)
  if (frequency(x) <= 1) stop("The time series should have frequency greater than 1.")
  if (length(x) < frequency(x) + 3) {
    stop("I need at least ", frequency(x) + 3, " observations to estimate seasonality.")
  }
  form <- c(if (exponential) "M" else "A", if (seasonal == "additive") "A" else "M", damped)
  .smoothingForecast(paste("Holt-Winters'", seasonal, "method"), match.call(), x, form, match.arg(initial),
                      list(alpha = alpha, beta = beta, gamma = gamma, phi = phi), h, level, fan, lambda,
                      biasadj, ...)
}

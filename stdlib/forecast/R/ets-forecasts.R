# Forecasts from exponential smoothing. Variances follow Hyndman, Koehler, Ord and Snyder (2008), chapter 6.

.last_state <- function(model) model$states[nrow(model$states), ]

.ets_path <- function(model, shocks, state = .last_state(model), rates = .filter_rates(model$par)) {
  run <- .ets_filter(shocks, model$components, .period_of(model$x, model$components), rates, state, TRUE)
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
  .following(.untransform(.ets_path(object, innov %||% .shocks(object, nsim, bootstrap)), object$lambda),
             object$x)
}

forecast.ets <- function(object, h = .usual_horizon(object$m), level = c(80, 95), fan = FALSE,
                         simulate = FALSE, bootstrap = FALSE, npaths = 5000, PI = TRUE,
                         lambda = object$lambda, biasadj = NULL, ...) {
  if (h <= 0) stop("Forecast horizon out of bounds")
  level <- .levels(level, fan)
  form <- paste(object$components[1:3], collapse = "")
  state <- .last_state(object)
  rates <- .filter_rates(object$par)
  mean <- .ets_path(object, numeric(h), state, rates)
  if (simulate || bootstrap || grepl("^.M|^A.M", form)) {
    draw <- function() .ets_path(object, .shocks(object, h, bootstrap), state, rates)
    limits <- if (PI) .simulated_limits(matrix(replicate(npaths, draw()), h), level)
  } else {
    moments <- if (endsWith(form, "M")) .product_moments(object, h) else .linear_moments(object, mean)
    mean <- moments$mean
    limits <- if (PI) .symmetric_limits(mean, sqrt(moments$variance), level)
  }
  .new_forecast(object$method, object, mean, limits, level, lambda, biasadj %||% attr(lambda, "biasadj"))
}

.linear_moments <- function(model, mean) {
  rates <- as.list(.all_rates(model$par))
  steps <- seq_len(length(mean) - 1L)
  effects <- (rates$alpha + rates$beta * cumsum(rates$phi^steps) + rates$gamma * (steps %% model$m == 0))^2
  if (model$components[1L] == "A") return(list(mean = mean, variance = model$sigma2 * cumsum(c(1, effects))))
  squares <- mean^2
  for (j in steps) squares[j + 1L] <- squares[j + 1L] + model$sigma2 * sum(effects[1:j] * squares[j:1])
  list(mean = mean, variance = (1 + model$sigma2) * squares - mean^2)
}

# The moments of the product of the trend's state and the season's.
.product_moments <- function(model, h) {
  rates <- as.list(.all_rates(model$par))
  state <- .last_state(model)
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
.classical_smoothing <- function(y, form, given) {
  period <- .period_of(y, form)
  level <- mean(y[seq_len(period)])
  later <- mean(y[period + seq_len(period)])
  slope <- switch(form[2L], A = (later - level) / period, M = (later / level)^(1 / period))
  state <- c(level, slope, switch(form[3L], A = y[period:1] - level, M = y[period:1] / level))
  used <- .rate_names(form)
  free <- setdiff(used, names(given))
  rates <- .all_rates(given[intersect(used, names(given))])
  if (length(free) > 0L) {
    squares <- function(chosen) {
      length(y) * .ets_filter(y, form, period, replace(rates, free, chosen), state)$mse
    }
    start <- .starting_rates(given, list(lower = numeric(4L), upper = rep(1, 4L), bounds = "usual"),
                             period)[free]
    rates[free] <- optim(start, squares, method = "L-BFGS-B", lower = 0, upper = 1)$par
  }
  fit <- .ets_model(y, form, rates[used], state, 0, rates)
  fit$par <- c(fit$par, fit$initstate)
  fit$sigma2 <- mean(fit$residuals^2, na.rm = TRUE)
  fit[c("loglik", "aic", "bic", "aicc")] <- NULL
  fit
}

.smoothing_forecast <- function(method, call, x, form, initial, given, h, level, fan, lambda, biasadj, ...) {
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
    lambda <- .chosen_lambda(x, lambda, biasadj)
    fit <- .finish_ets(.classical_smoothing(.transform(x, lambda), form, given), x, lambda, call,
                       deparse1(call$y))
  }
  fit$method <- method
  forecast.ets(fit, h, level, fan)
}

ses <- function(y, h = 10, level = c(80, 95), fan = FALSE, initial = c("optimal", "simple"), alpha = NULL,
                lambda = NULL, biasadj = FALSE, x = y, ...) {
  .smoothing_forecast("Simple exponential smoothing", match.call(), x, c("N", "N", FALSE), match.arg(initial),
                      list(alpha = alpha), h, level, fan, lambda, biasadj, ...)
}

holt <- function(y, h = 10, damped = FALSE, level = c(80, 95), fan = FALSE, initial = c("optimal", "simple"),
                 exponential = FALSE, alpha = NULL, beta = NULL, phi = NULL, lambda = NULL, biasadj = FALSE,
                 x = y, ...) {
  if (length(x) < 2L) stop("I need at least two observations to estimate trend.")
  .smoothing_forecast("Holt's method", match.call(), x, c(if (exponential) "M" else "A", "N", damped),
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
  .smoothing_forecast(paste("Holt-Winters'", seasonal, "method"), match.call(), x, form, match.arg(initial),
                      list(alpha = alpha, beta = beta, gamma = gamma, phi = phi), h, level, fan, lambda,
                      biasadj, ...)
}

# Simple exponential smoothing, and the methods of Holt and Winters.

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
    start <- .startingRates(given, list(lower = numeric(4L), upper = rep(1, 4L), bounds = "usual"), period)[
      free
    ]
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

# Exponential smoothing.

# The level, trend and seasonal effects with which smoothing starts.
.holtWintersStart <- function(x, trended, seasonal, type, periods) {
  if (!seasonal) {
    return(list(level = x[1L + trended], trend = x[2L] - x[1L], seasons = 0, skipped = 1L + trended))
  }
  period <- frequency(x)
  parts <- decompose(ts(x[seq_len(periods * period)], start = start(x), frequency = period), type)
  trend <- c(na.omit(c(parts$trend)))
  line <- .lm.fit(cbind(1, seq_along(trend)), trend)$coefficients
  list(level = line[1L], trend = line[2L], seasons = parts$figure, skipped = period)
}

.bestRates <- function(error, start, control) {
  if (length(start) == 1L) return(optimize(error, lower = 0, upper = 1)$minimum)
  found <- optim(start, error, method = "L-BFGS-B", lower = 0, upper = 1, control = control)
  if (found$convergence > 50) {
    warning("optimization difficulties: ", found$message, call. = FALSE)
  } else if (found$convergence != 0) {
    stop("optimization failure", call. = FALSE)
  }
  found$par
}

HoltWinters <- function(x, alpha = NULL, beta = NULL, gamma = NULL,
                        seasonal = c("additive", "multiplicative"),
                        start.periods = 2, l.start = NULL, b.start = NULL, s.start = NULL,
                        optim.start = c(alpha = 0.3, beta = 0.1, gamma = 0.1), optim.control = list()) {
  x <- as.ts(x)
  seasonal <- match.arg(seasonal)
  if (isTRUE(alpha == 0)) stop("cannot fit models without level ('alpha' must not be 0 or FALSE)")
  rates <- list(alpha = alpha, beta = beta, gamma = gamma)
  if (any(unlist(rates) < 0 | unlist(rates) > 1)) {
    stop("'alpha', 'beta' and 'gamma' must be within the unit interval")
  }
  if (anyNA(x)) stop("missing values in 'x'")
  trended <- !isFALSE(beta)
  periodic <- !isFALSE(gamma)
  multiplicative <- periodic && seasonal == "multiplicative"
  if (multiplicative && any(x == 0)) stop("data must be non-zero for multiplicative Holt-Winters")
  if (periodic && start.periods < 2) stop("need at least 2 periods to compute seasonal start values")
  first <- .holtWintersStart(x, trended, periodic, seasonal, start.periods)
  observed <- x[-seq_len(first$skipped)]
  level <- l.start %||% first$level
  trend <- if (trended) b.start %||% first$trend else 0
  seasons <- if (periodic) s.start %||% first$seasons else 0
  free <- vapply(rates, is.null, NA)
  fixed <- vapply(rates, function(rate) as.double(rate %||% 0), 0)
  run <- function(chosen) {
    .holtWinters(observed, replace(fixed, free, chosen), level, trend, seasons, multiplicative)
  }
  error <- function(chosen) run(chosen)$SSE
  chosen <- if (any(free)) .bestRates(error, optim.start[names(rates)[free]], optim.control)
  rates[free] <- lapply(seq_along(chosen), function(k) chosen[k])
  states <- run(as.double(chosen))
  steps <- seq_along(observed)
  fitted <- cbind(
    xhat = states$fitted, level = states$level[steps], trend = if (trended) states$trend[steps],
    season = if (periodic) states$season[steps]
  )
  final <- c(
    a = states$level[-steps], b = if (trended) states$trend[-steps], s = if (periodic) states$season[-steps]
  )
  structure(class = "HoltWinters", c(
    list(
      fitted = ts(fitted, start = tsp(x)[1L] + first$skipped / frequency(x), frequency = frequency(x)), x = x
    ),
    rates,
    list(coefficients = final, seasonal = seasonal, SSE = states$SSE, call = match.call())
  ))
}

residuals.HoltWinters <- function(object, ...) object$x - object$fitted[, 1L]

# The intervals are those of Yar and Chatfield (1990) and Chatfield and Yar (1991).
predict.HoltWinters <- function(object, n.ahead = 1L, prediction.interval = FALSE, level = 0.95, ...) {
  final <- object$coefficients
  period <- frequency(object$x)
  steps <- seq_len(n.ahead)
  multiplicative <- !isFALSE(object$gamma) && object$seasonal == "multiplicative"
  seasons <- if (isFALSE(object$gamma)) 0 else unname(tail(final, period))
  effects <- rep_len(seasons, n.ahead)
  fit <- final[["a"]] + steps * if (isFALSE(object$beta)) 0 else final[["b"]]
  fit <- cbind(fit = if (multiplicative) fit * effects else fit + effects)
  if (prediction.interval) {
    weights <- object$alpha * (1 + steps * object$beta) +
      (steps %% period == 0) * object$gamma * (1 - object$alpha)
    growth <- if (multiplicative) {
      # GNU R counts from the start of the coefficients here, and gives the present error the weight of lag 0.
      weights <- c(object$alpha + object$gamma * (1 - object$alpha), weights)
      vapply(steps, function(step) {
        position <- 1 + (step - 1) %% period
        earlier <- final[2 + (position - seq_len(step) + 1) %% period]
        sum((weights[seq_len(step)] * final[2 + position] / earlier)^2)
      }, 0)
    } else {
      cumsum(c(1, weights^2))[steps]
    }
    margin <- qnorm((1 + level) / 2) * sqrt(var(residuals(object)) * growth)
    fit <- cbind(fit, upr = c(fit) + margin, lwr = c(fit) - margin)
  }
  .continuing(fit, tsp(object$x))
}

print.HoltWinters <- function(x, ...) {
  season <- if (isFALSE(x$gamma)) "without" else x$seasonal
  trend <- if (isFALSE(x$beta)) "without" else "with"
  cat("Holt-Winters exponential smoothing", trend, "trend and", season, "seasonal component.\n")
  cat("\nCall:\n", deparse(x$call), "\n\nSmoothing parameters:\n", sep = "")
  cat(" alpha: ", x$alpha, "\n beta : ", x$beta, "\n gamma: ", x$gamma, "\n\nCoefficients:\n", sep = "")
  print(t(t(coef(x))))
  invisible(x)
}

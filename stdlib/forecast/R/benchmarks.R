# The mean, and random walks.

meanf <- function(y, h = 10, level = c(80, 95), fan = FALSE, lambda = NULL, biasadj = FALSE,
                  bootstrap = FALSE, x = y) {
  if (bootstrap) stop("simulated intervals are supported only for ets()")
  lambda <- .chosenLambda(x, lambda, biasadj)
  values <- .transform(x, lambda)
  size <- length(x)
  centre <- mean(values, na.rm = TRUE)
  spread <- sd(values, na.rm = TRUE)
  model <- list(mu = centre, mu.se = spread / sqrt(size), sd = spread, x = x,
                series = deparse1(substitute(y)), fitted = replace(x, TRUE, .untransform(centre, lambda)),
                residuals = values - centre, call = match.call())
  level <- .levels(level, fan)
  limits <- .symmetricLimits(centre, rep(spread * sqrt(1 + 1 / size), h), level, function(p) qt(p, size - 1))
  .newForecast("Mean", structure(model, class = "mean_model"), rep(centre, h), limits, level, lambda, biasadj)
}

print.mean_model <- function(x, ...) {
  cat("Call:", deparse(x$call), "\n\nMean:", format(x$mu, digits = 4), "\n")
  cat("Standard deviation:", format(x$sd, digits = 4), "\n")
  invisible(x)
}

.randomWalk <- function(method, call, x, h, lag, drift, level, fan, lambda, biasadj, bootstrap = FALSE) {
  if (bootstrap) stop("simulated intervals are supported only for ets()", call. = FALSE)
  x <- as.ts(x)
  lambda <- .chosenLambda(x, lambda, biasadj)
  values <- as.vector(.transform(x, lambda))
  size <- length(values)
  if (size <= lag) stop("the series is too short", call. = FALSE)
  filled <- values
  for (t in which(is.na(values))) if (t > lag) filled[t] <- filled[t - lag]
  earlier <- c(rep(NA, lag), filled[seq_len(size - lag)])
  changes <- values - earlier
  count <- sum(!is.na(changes))
  slope <- if (drift) mean(changes, na.rm = TRUE) else 0
  variance <- sum((changes - slope)^2, na.rm = TRUE) / (count - drift)
  slope_se <- if (drift) sqrt(variance / count) else 0
  model <- list(x = x, series = deparse1(call$y),
                fitted = .like(.untransform(earlier + slope, lambda, biasadj, variance), x),
                residuals = .like(values - (earlier + slope), x), sigma2 = variance, lambda = lambda,
                call = call, par = list(includedrift = drift, drift = slope, drift.se = slope_se, lag = lag))
  steps <- (seq_len(h) - 1) %/% lag + 1
  mean <- rep_len(filled[size - lag + seq_len(lag)], h) + steps * slope
  level <- .levels(level, fan)
  limits <- .symmetricLimits(mean, sqrt(variance * steps + (steps * slope_se)^2), level)
  .newForecast(method, structure(model, class = "rw_model"), mean, limits, level, lambda, biasadj)
}

rwf <- function(y, h = 10, drift = FALSE, level = c(80, 95), fan = FALSE, lambda = NULL, biasadj = FALSE,
                lag = 1, ..., x = y) {
  method <- if (drift) "Random walk with drift" else "Random walk"
  .randomWalk(method, match.call(), x, h, lag, drift, level, fan, lambda, biasadj, ...)
}

naive <- function(y, h = 10, level = c(80, 95), fan = FALSE, lambda = NULL, biasadj = FALSE, ..., x = y) {
  .randomWalk("Naive method", match.call(), x, h, 1, FALSE, level, fan, lambda, biasadj, ...)
}

snaive <- function(y, h = 2 * frequency(x), level = c(80, 95), fan = FALSE, lambda = NULL, biasadj = FALSE,
                   ..., x = y) {
  lag <- round(frequency(x))
  .randomWalk("Seasonal naive method", match.call(), x, h, lag, FALSE, level, fan, lambda, biasadj, ...)
}

print.rw_model <- function(x, ...) {
  cat("Call:", deparse(x$call), "\n\n")
  if (x$par$includedrift) {
    cat("Drift: ", round(x$par$drift, 4), "  (se ", round(x$par$drift.se, 4), ")\n", sep = "")
  }
  cat("Residual sd:", round(sqrt(x$sigma2), 4), "\n")
  invisible(x)
}

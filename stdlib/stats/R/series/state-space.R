# State-space models, and the structural models of Harvey (1989).

.withFinalState <- function(result, model, run, update) {
  if (update) attr(result, "mod") <- replace(model, c("a", "P", "Pn"), run[c("a", "P", "Pn")])
  result
}

KalmanRun <- function(y, mod, nit = 0L, update = FALSE) {
  run <- .kalmanFilter(y, mod, nit, states = TRUE)
  errors <- (c(y) - run$predictions) / sqrt(run$variances)
  scale <- mean(errors^2, na.rm = TRUE)
  values <- c(Lik = 0.5 * (log(scale) + mean(log(run$variances[!is.na(y)]))), s2 = scale)
  result <- list(values = values, resid = errors, states = matrix(run$states, length(y), byrow = TRUE))
  .withFinalState(result, mod, run, update)
}

KalmanLike <- function(y, mod, nit = 0L, update = FALSE) {
  run <- KalmanRun(y, mod, nit, update)
  `attr<-`(as.list(run$values), "mod", attr(run, "mod"))
}

KalmanForecast <- function(n.ahead = 10L, mod, update = FALSE) {
  run <- .kalmanFilter(rep(NA_real_, n.ahead), mod, -1)
  .withFinalState(list(pred = run$predictions, var = run$variances), mod, run, update)
}

# The backward recursion of de Jong (1989).
KalmanSmooth <- function(y, mod, nit = 0L) {
  size <- length(mod$a)
  steps <- vector("list", length(y))
  for (t in seq_along(y)) {
    run <- .kalmanFilter(y[t], mod, nit - t + 1)
    steps[[t]] <- c(run, list(expected = mod$T %*% mod$a))
    mod[c("a", "P", "Pn")] <- run[c("a", "P", "Pn")]
  }
  result <- list(smooth = matrix(0, length(y), size), var = array(0, c(length(y), size, size)))
  score <- numeric(size)
  information <- matrix(0, size, size)
  for (t in rev(seq_along(y))) {
    step <- steps[[t]]
    weight <- if (is.na(y[t])) 0 else 1 / step$variances
    carry <- mod$T - weight * mod$T %*% step$Pn %*% tcrossprod(mod$Z)
    score <- crossprod(carry, score) + if (is.na(y[t])) 0 else mod$Z * weight * (y[t] - step$predictions)
    information <- weight * tcrossprod(mod$Z) + crossprod(carry, information %*% carry)
    result$smooth[t, ] <- step$expected + step$Pn %*% score
    result$var[t, , ] <- step$Pn - step$Pn %*% information %*% step$Pn
  }
  result
}

.structuralModel <- function(x, type) {
  size <- switch(type, level = 1L, trend = 2L, BSM = frequency(x) + 1L)
  transition <- diag(size)
  if (size > 1L) transition[1L, 2L] <- 1
  if (type == "BSM") transition[-(1:2), -(1:2)] <- rbind(-1, diag(1, size - 3L, size - 2L))
  zeros <- 0 * transition
  list(
    Z = as.double(seq_len(size) %in% c(1L, 3L)), a = c(x[1L], numeric(size - 1L)),
    P = zeros + 1e4 * var(x, na.rm = TRUE), T = transition, V = zeros, h = 0, Pn = zeros
  )
}

.structuralStates <- function(states, x) {
  kept <- seq_len(min(3L, ncol(states)))
  ts(
    states[, kept, drop = FALSE], start = start(x), frequency = frequency(x),
    names = c("level", "slope", "sea")[kept]
  )
}

StructTS <- function(x, type = c("level", "trend", "BSM"), init = NULL, fixed = NULL, optim.control = NULL) {
  series <- deparse1(substitute(x))
  if (NCOL(x) > 1L) stop("only implemented for univariate time series")
  x <- as.ts(x)
  if (is.na(x[1L])) stop("the first value of the time series must not be missing")
  type <- if (!missing(type)) match.arg(type) else if (frequency(x) > 1) "BSM" else "trend"
  if (type == "BSM" && frequency(x) < 2) stop("frequency must be a positive integer >= 2 for BSM")
  model <- .structuralModel(x, type)
  noisy <- seq_len(min(3L, length(model$a)))
  unit <- var(x, na.rm = TRUE) / 100
  coef <- setNames(
    as.double(fixed %||% rep(NA, length(noisy) + 1L)), c(c("level", "slope", "seas")[noisy], "epsilon")
  )
  free <- is.na(coef)
  if (!any(free)) stop("all parameters were fixed")
  modelFor <- function(chosen) {
    coef[free] <- chosen * unit
    model$V[cbind(noisy, noisy)] <- coef[noisy]
    replace(model, "h", coef[["epsilon"]])
  }
  criterion <- function(chosen) {
    if (all(chosen == 0) && all(coef[!free] == 0)) return(1000)
    run <- .kalmanFilter(x, modelFor(chosen), -1)
    0.5 * mean((c(x) - run$predictions)^2 / run$variances + log(run$variances), na.rm = TRUE)
  }
  start <- if (is.null(init)) rep(1, sum(free)) else init[free] / unit
  found <- optim(start, criterion, method = "L-BFGS-B", lower = 0, control = optim.control)
  if (found$convergence > 0L) warning("possible convergence problem: 'optim' gave code = ", found$convergence)
  run <- KalmanRun(x, modelFor(found$par), -1, update = TRUE)
  loglik <- -length(x) * found$value - 0.5 * sum(!is.na(x)) * log(2 * pi)
  structure(class = "StructTS", list(
    coef = replace(coef, free, found$par * unit), loglik = loglik, loglik0 = loglik + length(x) * log(2 * pi),
    data = x, residuals = .withTimes(run$resid, tsp(x)), fitted = .structuralStates(run$states, x),
    call = match.call(), series = series, code = found$convergence, model = attr(run, "mod"),
    model0 = modelFor(found$par), xtsp = tsp(x)
  ))
}

print.StructTS <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
  cat("\nCall:", deparse(x$call, width.cutoff = 75L), "", "Variances:", sep = "\n")
  print.default(x$coef, print.gap = 2L, digits = digits, ...)
  invisible(x)
}

predict.StructTS <- function(object, n.ahead = 1L, se.fit = TRUE, ...) {
  ahead <- KalmanForecast(n.ahead, object$model)
  forecasts <- .continuing(ahead$pred, object$xtsp)
  if (se.fit) list(pred = forecasts, se = .continuing(sqrt(ahead$var), object$xtsp)) else forecasts
}

tsSmooth <- function(object, ...) UseMethod("tsSmooth")
tsSmooth.StructTS <- function(object, ...) {
  .structuralStates(KalmanSmooth(object$data, object$model0, -1)$smooth, object$data)
}

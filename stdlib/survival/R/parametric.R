# Accelerated failure time models: Kalbfleisch and Prentice (2002), chapter 3.

# Each gives the log density or log survival of a standardised error, with two derivatives.
.errorLaws <- list(
  extreme = list(
    quantile = function(p) log(-log(1 - p)), variance = pi^2 / 6,
    terms = function(z, died) cbind(died * z - exp(z), died - exp(z), -exp(z))
  ),
  logistic = list(quantile = qlogis, variance = pi^2 / 3, terms = function(z, died) {
    cbind(died * z + (1 + died) * plogis(-z, log.p = TRUE), died - (1 + died) * plogis(z),
          -(1 + died) * dlogis(z))
  }),
  gaussian = list(quantile = qnorm, variance = 1, terms = function(z, died) {
    tail <- pnorm(-z, log.p = TRUE)
    hazard <- exp(dnorm(z, log = TRUE) - tail)
    died * cbind(dnorm(z, log = TRUE), -z, -1) + (1 - died) * cbind(tail, -hazard, hazard * (z - hazard))
  })
)

.timeLaws <- list(
  weibull = list(name = "Weibull", errors = "extreme", is_logged = TRUE),
  exponential = list(name = "Exponential", errors = "extreme", is_logged = TRUE),
  lognormal = list(name = "Log Normal", errors = "gaussian", is_logged = TRUE),
  loglogistic = list(name = "Log logistic", errors = "logistic", is_logged = TRUE),
  gaussian = list(name = "Gaussian", errors = "gaussian", is_logged = FALSE),
  logistic = list(name = "Logistic", errors = "logistic", is_logged = FALSE),
  extreme = list(name = "Extreme value", errors = "extreme", is_logged = FALSE)
)

# `theta` ends with the log of the scale, unless that is fixed.
.parametricLikelihood <- function(problem, x, theta) {
  scale <- if (problem$scale > 0) problem$scale else exp(theta[[length(theta)]])
  z <- c(problem$y - x %*% theta[seq_len(ncol(x))]) / scale
  terms <- problem$weights * problem$errors$terms(z, problem$died)
  deaths <- sum(problem$weights * problem$died)
  slopes <- cbind(x / scale, z)
  score <- -colSums(terms[, 2L] * slopes)
  information <- -crossprod(slopes, terms[, 3L] * slopes)
  last <- ncol(slopes)
  information[last, ] <- information[, last] <- information[, last] + score
  score[last] <- score[last] - deaths
  kept <- seq_along(theta)
  list(theta = theta, scale = scale, loglik = sum(terms[, 1L]) - deaths * log(scale), score = score[kept],
       information = information[kept, kept, drop = FALSE],
       outer = crossprod(terms[, 2L] * slopes)[kept, kept, drop = FALSE])
}

# Newton's method with halved steps. Far from the maximum, the scores' outer product stands in for the
# information.
.maximiseParametric <- function(problem, x, theta) {
  best <- .parametricLikelihood(problem, x, theta)
  for (iteration in 1:100) {
    step <- c(chol2inv(tryCatch(chol(best$information),
                                error = function(failure) chol(best$outer))) %*% best$score)
    for (halving in 0:40) {
      trial <- .parametricLikelihood(problem, x, best$theta + step / 2^halving)
      is_done <- isTRUE(abs(1 - best$loglik / trial$loglik) <= 1e-9)
      if (is_done || isTRUE(trial$loglik > best$loglik)) break
    }
    best <- trial
    if (is_done) return(c(best, iter = iteration))
  }
  stop("Ran out of iterations and did not converge", call. = FALSE)
}

survreg <- function(formula, data, weights, subset, na.action, dist = "weibull", scale = 0) {
  dist <- match.arg(dist, names(.timeLaws))
  law <- .timeLaws[[dist]]
  frame <- .survivalFrame(match.call(), formula, parent.frame())
  if (ncol(frame[[1L]]) != 2L) stop("start-stop type Surv objects are not supported")
  if (any(.isSpecial(names(frame), "(strata|cluster|offset)"))) {
    stop("strata, clusters and offsets are not supported")
  }
  times <- frame[[1L]][, 1L]
  if (law$is_logged && any(times <= 0)) stop("Invalid survival times for this distribution")
  x <- model.matrix(attr(frame, "terms"), frame)
  if (qr(x)$rank < ncol(x)) stop("the predictors are collinear")
  problem <- list(y = if (law$is_logged) log(times) else times, died = frame[[1L]][, 2L],
                  errors = .errorLaws[[law$errors]], weights = model.weights(frame) %||% 1,
                  scale = if (dist == "exponential") 1 else scale)
  start <- c(mean(problem$y), if (problem$scale == 0) log(4 * var(problem$y) / problem$errors$variance) / 2)
  null <- .maximiseParametric(problem, matrix(1, nrow(x)), start)
  # The first step is one of weighted least squares from the observed times, as for a generalised linear
  # model.
  at_zero <- problem$errors$terms(0 * problem$y, problem$died)
  working <- problem$y - null$scale * at_zero[, 2L] / -at_zero[, 3L]
  start <- c(lm.wfit(x, working, -at_zero[, 3L] * problem$weights)$coefficients, null$theta[-1L])
  found <- .maximiseParametric(problem, x, start)
  labels <- c(colnames(x), "Log(scale)")[seq_along(start)]
  beta <- found$theta[seq_len(ncol(x))]
  fit <- list(
    coefficients = beta, var = `dimnames<-`(solve(found$information), list(labels, labels)),
    loglik = c(null$loglik, found$loglik) - law$is_logged * sum(problem$weights * problem$died * problem$y),
    iter = found$iter, linear.predictors = c(x %*% beta), df = length(start), scale = found$scale,
    idf = length(null$theta), df.residual = nrow(x) - length(start), terms = attr(frame, "terms"),
    call = match.call(), dist = dist, y = frame[[1L]], x = x,
    xlevels = .getXlevels(attr(frame, "terms"), frame), contrasts = attr(x, "contrasts")
  )
  fit$na.action <- attr(frame, "na.action")
  structure(fit, class = "survreg")
}

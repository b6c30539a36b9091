# Accelerated failure time models: Kalbfleisch and Prentice (2002), chapter 3.

# Each gives the log density or log survival of a standardised error, with two derivatives. The
# variances only choose where a fit starts, and are rounded as GNU R's are.
.errorLaws <- list(
  extreme = list(
    quantile = function(p) log(-log(1 - p)), variance = 1.64,
    terms = function(z, died) cbind(died * z - exp(z), died - exp(z), -exp(z))
  ),
  logistic = list(quantile = qlogis, variance = 3.2, terms = function(z, died) {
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

# Newton's method. Far from the maximum, the scores' outer product stands in for the information.
# As in GNU R, a step that fails is cut to a third, and counts as an iteration.
.maximiseParametric <- function(problem, x, theta) {
  best <- .parametricLikelihood(problem, x, theta)
  failures <- 0
  for (iteration in 1:100) {
    root <- tryCatch(chol(best$information), error = function(failure) chol(best$outer))
    trial <- .parametricLikelihood(problem, x, best$theta + c(chol2inv(root) %*% best$score) / 3^failures)
    if (isTRUE(abs(1 - best$loglik / trial$loglik) <= 1e-9)) return(c(trial, iter = iteration))
    failures <- if (isTRUE(trial$loglik > best$loglik)) 0 else failures + 1
    if (failures == 0) best <- trial
  }
  stop("Ran out of iterations and did not converge", call. = FALSE)
}

# The first step is one of weighted least squares from the observed times, as for a generalised linear model.
.fitFromScale <- function(problem, x, scale) {
  at_zero <- problem$errors$terms(0 * problem$y, problem$died)
  working <- problem$y + scale * at_zero[, 2L] / at_zero[, 3L]
  start <- lm.wfit(x, working, -at_zero[, 3L] * problem$weights)$coefficients
  .maximiseParametric(problem, x, c(start, if (problem$scale == 0) log(scale)))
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
  spread <- cov.wt(cbind(problem$y), rep_len(problem$weights, nrow(x)), method = "ML")$cov[[1L]]
  scale <- if (problem$scale > 0) problem$scale else 2 * sqrt(spread / problem$errors$variance)
  null <- .fitFromScale(problem, cbind("(Intercept)" = rep(1, nrow(x))), scale)
  found <- if (identical(colnames(x), "(Intercept)")) null else .fitFromScale(problem, x, null$scale)
  labels <- c(colnames(x), "Log(scale)")[seq_along(found$theta)]
  beta <- found$theta[seq_len(ncol(x))]
  fit <- list(
    coefficients = beta, var = `dimnames<-`(solve(found$information), list(labels, labels)),
    loglik = c(null$loglik, found$loglik) - law$is_logged * sum(problem$weights * problem$died * problem$y),
    iter = found$iter, linear.predictors = c(x %*% beta), df = length(labels), scale = found$scale,
    idf = length(null$theta), df.residual = nrow(x) - length(labels), terms = attr(frame, "terms"),
    call = match.call(), dist = dist, y = frame[[1L]], x = x,
    xlevels = .getXlevels(attr(frame, "terms"), frame), contrasts = attr(x, "contrasts")
  )
  fit$na.action <- attr(frame, "na.action")
  structure(fit, class = "survreg")
}

# Cumulative link models for an ordered response (McCullagh 1980).

.latentDistribution <- function(method) {
  switch(method,
    logistic = list(p = plogis, d = dlogis, link = "logit"),
    probit = list(p = pnorm, d = dnorm, link = "probit"),
    loglog = list(p = function(q) exp(-exp(-q)), d = function(x) exp(-x - exp(-x)), link = "probit"),
    cloglog = list(p = function(q) 1 - exp(-exp(q)), d = function(x) exp(x - exp(x)), link = "probit"),
    cauchit = list(p = pcauchy, d = dcauchy, link = "cauchit")
  )
}

# The search is over the first cut point and the logs of the gaps, which keeps the cut points in order.
.cutPoints <- function(free) cumsum(c(free[1L], exp(free[-1L])))
.freeCutPoints <- function(cuts) c(cuts[1L], log(diff(cuts)))

.cutPointSlopes <- function(free) {
  lower.tri(diag(length(free)), diag = TRUE) * rep(c(1, exp(free[-1L])), each = length(free))
}

# A binary regression at the middle cut point, with the others spread evenly about it.
.ordinalStart <- function(problem) {
  middle <- (problem$cuts + 1L) %/% 2L
  family <- binomial(problem$latent$link)
  fit <- glm.fit(
    cbind(1, problem$x), problem$y > middle, problem$weights, family = family, offset = problem$offset
  )
  if (!fit$converged) stop("attempt to find suitable starting values failed", call. = FALSE)
  if (anyNA(fit$coefficients)) stop("design appears to be rank-deficient", call. = FALSE)
  spread <- qlogis(seq_len(problem$cuts) / (problem$cuts + 1L)) / if (family$link == "logit") 1 else 1.7
  c(fit$coefficients[-1L], spread - spread[middle] - fit$coefficients[[1L]])
}

.fitOrdinal <- function(problem, start, ...) {
  slopes <- seq_len(ncol(problem$x))
  cuts <- length(slopes) + seq_len(problem$cuts)
  y <- problem$y
  latent <- problem$latent
  bounds <- function(parameters) {
    limits <- c(-Inf, .cutPoints(parameters[cuts]), Inf)
    predictor <- problem$offset + drop(problem$x %*% parameters[slopes])
    upper <- pmin(100, limits[y + 1L] - predictor)
    lower <- pmax(-100, limits[y] - predictor)
    list(upper = upper, lower = lower, chance = latent$p(upper) - latent$p(lower))
  }
  cost <- function(parameters) {
    chance <- bounds(parameters)$chance
    if (all(chance > 0)) -sum(problem$weights * log(chance)) else Inf
  }
  gradient <- function(parameters) {
    at <- bounds(parameters)
    above <- latent$d(at$upper) * problem$weights / at$chance
    below <- latent$d(at$lower) * problem$weights / at$chance
    byCut <- vapply(seq_along(cuts), function(cut) sum(below[y == cut + 1L]) - sum(above[y == cut]), 0)
    c(crossprod(problem$x, above - below), byCut %*% .cutPointSlopes(parameters[cuts]))
  }
  best <- optim(unname(c(start[slopes], .freeCutPoints(start[cuts]))), cost, gradient, method = "BFGS", ...)
  c(best, list(slopes = setNames(best$par[slopes], colnames(problem$x)), cuts = .cutPoints(best$par[cuts])))
}

.ordinalProblem <- function(frame, method, contrasts) {
  response <- model.response(frame)
  if (!is.factor(response)) stop("response must be a factor", call. = FALSE)
  if (nlevels(response) <= 2L) stop("response must have 3 or more levels", call. = FALSE)
  design <- model.matrix(attr(frame, "terms"), frame, contrasts)
  list(
    x = .withoutIntercept(design), y = as.integer(response), cuts = nlevels(response) - 1L,
    weights = model.weights(frame) %||% rep(1, nrow(frame)),
    offset = model.offset(frame) %||% numeric(nrow(frame)),
    latent = .latentDistribution(method), levels = levels(response), contrasts = attr(design, "contrasts")
  )
}

.levelChances <- function(fit, predictor) {
  below <- .latentDistribution(fit$method)$p(outer(-predictor, fit$zeta, "+"))
  `dimnames<-`(cbind(below, 1) - cbind(0, below), list(names(predictor), fit$lev))
}

# The Hessian and the model frame are always kept, so that nothing has to be fitted again.
polr <- function(formula, data, weights, start, ..., subset, na.action, contrasts = NULL, Hess = FALSE,
                 model = TRUE, method = c("logistic", "probit", "loglog", "cloglog", "cauchit")) {
  call <- match.call()
  method <- match.arg(method)
  frame <- .callFrame(call, parent.frame(), c("formula", "data", "subset", "weights", "na.action"))
  problem <- .ordinalProblem(frame, method, contrasts)
  if (missing(start)) start <- .ordinalStart(problem)
  if (length(start) != ncol(problem$x) + problem$cuts) stop("'start' is not of the correct length")
  best <- .fitOrdinal(problem, start, hessian = TRUE, ...)
  levels <- problem$levels
  zeta <- setNames(best$cuts, paste(levels[-length(levels)], levels[-1L], sep = "|"))
  names <- c(names(best$slopes), names(zeta))
  size <- sum(problem$weights)
  fit <- list(
    coefficients = best$slopes, zeta = zeta, deviance = 2 * best$value, lev = levels, terms = terms(frame),
    df.residual = size - length(names), edf = length(names), n = size, nobs = size, call = call,
    method = method,
    convergence = best$convergence, niter = setNames(best$counts, c("f.evals.function", "g.evals.gradient")),
    lp = problem$offset + drop(problem$x %*% best$slopes),
    Hessian = `dimnames<-`(best$hessian, list(names, names)),
    model = frame, contrasts = problem$contrasts, xlevels = .getXlevels(terms(frame), frame)
  )
  fit$fitted.values <- .levelChances(fit, fit$lp)
  fit$na.action <- attr(frame, "na.action")
  structure(fit, class = "polr")
}

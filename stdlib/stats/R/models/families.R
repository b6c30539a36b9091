# Error distributions of generalised linear models (McCullagh and Nelder 1989, chapter 2).
# Each `initialize` runs in the frame of the fitting function, where it sets `n` and `mustart`.

.newFamily <- function(name, link, distribution) {
  family <- list(
    family = name, link = link$name, linkfun = link$linkfun, linkinv = link$linkinv,
    variance = distribution$variance, dev.resids = distribution$deviances,
    aic = distribution$aic %||% function(y, n, mu, wt, dev) NA,
    mu.eta = link$mu.eta, initialize = distribution$start,
    validmu = distribution$isValid, valideta = link$valideta
  )
  family$simulate <- distribution$simulate
  family$dispersion <- distribution$dispersion %||% NA_real_
  `class<-`(family, "family")
}

# Made once, since scripts that refit a model ask for its family thousands of times.
.normalFamily <- gaussian("identity")
.logisticFamily <- binomial("logit")
.logLinearFamily <- poisson("log")

gaussian <- function(link = "identity") {
  if (missing(link)) return(.normalFamily)
  link <- .chooseLink(substitute(link), link, "gaussian", c("inverse", "log", "identity"))
  .newFamily("gaussian", link, .normalErrors())
}

binomial <- function(link = "logit") {
  if (missing(link)) return(.logisticFamily)
  link <- .chooseLink(substitute(link), link, "binomial", c("logit", "probit", "cloglog", "cauchit", "log"))
  .newFamily("binomial", link, .binomialErrors)
}

quasibinomial <- function(link = "logit") {
  link <- .chooseLink(
    substitute(link), link, "quasibinomial", c("logit", "probit", "cloglog", "cauchit", "log")
  )
  distribution <- .withoutLikelihood(.binomialErrors)
  distribution$start <- .binomialStart(wholeCounts = FALSE)
  .newFamily("quasibinomial", link, distribution)
}

poisson <- function(link = "log") {
  if (missing(link)) return(.logLinearFamily)
  link <- .chooseLink(substitute(link), link, "poisson", c("log", "identity", "sqrt"))
  .newFamily("poisson", link, .poissonErrors("Poisson"))
}

quasipoisson <- function(link = "log") {
  link <- .chooseLink(substitute(link), link, "quasipoisson", c("log", "identity", "sqrt"))
  .newFamily("quasipoisson", link, .withoutLikelihood(.poissonErrors("quasiPoisson")))
}

Gamma <- function(link = "inverse") {
  link <- .chooseLink(substitute(link), link, "gamma", c("inverse", "log", "identity"))
  .newFamily("Gamma", link, .gammaErrors())
}

inverse.gaussian <- function(link = "1/mu^2") {
  link <- .chooseLink(substitute(link), link, "inverse.gaussian", c("inverse", "log", "identity", "1/mu^2"))
  .newFamily("inverse.gaussian", link, .inverseGaussianErrors())
}

quasi <- function(link = "identity", variance = "constant") {
  usual <- c("logit", "probit", "cloglog", "identity", "inverse", "log", "1/mu^2", "sqrt")
  link <- .chooseLink(substitute(link), link, "quasi", usual)
  written <- gsub("[ \"]", "", deparse1(substitute(variance)))
  if (!written %in% c("constant", "mu(1-mu)", "mu", "mu^2", "mu^3")) {
    written <- if (is.list(variance)) variance$name else gsub(" ", "", variance)
    distribution <- if (is.list(variance)) {
      list(
        variance = variance$varfun, deviances = variance$dev.resids, start = variance$initialize,
        isValid = variance$validmu
      )
    } else {
      .quasiErrors(written)
    }
  } else {
    distribution <- .quasiErrors(written)
  }
  `$<-`(.newFamily("quasi", link, distribution), "varfun", written)
}

.quasiErrors <- function(variance) {
  distribution <- switch(variance,
    constant = .normalErrors(),
    `mu(1-mu)` = .binomialErrors,
    mu = .poissonErrors("quasi"),
    `mu^2` = .gammaErrors(),
    `mu^3` = .inverseGaussianErrors(),
    stop(
      "'variance' \"", variance, "\" is invalid: possible values are ",
      "\"mu(1-mu)\", \"mu\", \"mu^2\", \"mu^3\" and \"constant\"",
      call. = FALSE
    )
  )
  if (variance == "mu^2") {
    distribution$deviances <- function(y, mu, wt) {
      pmax(-2 * wt * (log((y + (y == 0)) / mu) - (y - mu) / mu), 0)
    }
  }
  first <- switch(
    variance, constant = quote(y), `mu(1-mu)` = quote(pmax(0.001, pmin(0.999, y))), quote(y + 0.1 * (y == 0))
  )
  distribution$start <- .startingFrom(first)
  .withoutLikelihood(distribution)
}

.withoutLikelihood <- function(distribution) distribution[c("variance", "deviances", "start", "isValid")]

.startingFrom <- function(means, invalid = FALSE, problem = "") {
  as.expression(substitute({
    if (invalid) stop(problem)
    n <- rep.int(1, nobs)
    mustart <- means
  }, list(means = means, invalid = invalid, problem = problem)))
}

.normalErrors <- function() {
  outsideLink <- quote(
    is.null(c(etastart, start, mustart)) &&
      switch(family$link, inverse = any(y == 0), log = any(y <= 0), FALSE)
  )
  list(
    variance = function(mu) rep.int(1, length(mu)),
    deviances = function(y, mu, wt) wt * (y - mu)^2,
    aic = function(y, n, mu, wt, dev) length(y) * (log(dev / length(y) * 2 * pi) + 1) + 2 - sum(log(wt)),
    start = .startingFrom(quote(y), outsideLink, "cannot find valid starting values: please specify some"),
    isValid = function(mu) TRUE
  )
}

.binomialErrors <- list(
  variance = .binomialVariance,
  deviances = .binomialDeviances,
  aic = .binomialCriterion,
  start = .binomialStart(wholeCounts = TRUE),
  isValid = .allProbabilities,
  simulate = .simulateBinomial,
  dispersion = 1
)

.binomialStart <- function(wholeCounts) {
  as.expression(substitute({
    outcomes <- stats:::.binomialOutcomes(y, weights, wholeCounts)
    y <- outcomes$shares
    n <- outcomes$trials
    weights <- outcomes$weights
    mustart <- outcomes$means
  }, list(wholeCounts = wholeCounts)))
}

.poissonErrors <- function(name) {
  problem <- sprintf("negative values not allowed for the '%s' family", name)
  list(
    variance = function(mu) mu,
    deviances = function(y, mu, wt) 2 * (wt * (y * log((y + (y == 0)) / mu) - (y - mu))),
    aic = function(y, n, mu, wt, dev) -2 * sum(dpois(y, mu, log = TRUE) * wt),
    start = .startingFrom(quote(y + 0.1), quote(any(y < 0)), problem),
    isValid = .allPositive,
    simulate = function(object, nsim) {
      if (any(object$prior.weights != 1)) warning("ignoring prior weights")
      rpois(nsim * length(fitted(object)), fitted(object))
    },
    dispersion = 1
  )
}

.gammaErrors <- function() {
  list(
    variance = function(mu) mu^2,
    deviances = function(y, mu, wt) -2 * wt * (log(ifelse(y == 0, 1, y / mu)) - (y - mu) / mu),
    aic = function(y, n, mu, wt, dev) {
      dispersion <- dev / sum(wt)
      2 - 2 * sum(dgamma(y, 1 / dispersion, scale = mu * dispersion, log = TRUE) * wt)
    },
    start = .startingFrom(
      quote(y), quote(any(y <= 0)), "non-positive values not allowed for the 'Gamma' family"
    ),
    isValid = .allPositive,
    simulate = .simulateGamma
  )
}

.inverseGaussianErrors <- function() {
  problem <- "positive values only are allowed for the 'inverse.gaussian' family"
  list(
    variance = function(mu) mu^3,
    deviances = function(y, mu, wt) wt * (y - mu)^2 / (y * mu^2),
    aic = function(y, n, mu, wt, dev) sum(wt) * (1 + log(dev / sum(wt) * 2 * pi)) + 3 * sum(log(y) * wt) + 2,
    start = .startingFrom(quote(y), quote(any(y <= 0)), problem),
    isValid = function(mu) TRUE,
    simulate = function(object, nsim) stop("simulation from the 'inverse.gaussian' family is not supported")
  )
}

print.family <- function(x, ...) {
  cat("\nFamily:", x$family, "\nLink function:", x$link, "\n\n")
  invisible(x)
}

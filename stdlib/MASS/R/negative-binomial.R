# Negative binomial regression, which alternates between the coefficients and the shape (Lawless 1987).

.negativeBinomialLoglik <- function(y, mu, theta, weights) {
  terms <- lgamma(theta + y) - lgamma(theta) - lgamma(y + 1) + theta * log(theta) + y * log(mu + (y == 0))
  sum(weights * (terms - (theta + y) * log(theta + mu)))
}

negative.binomial <- function(theta = stop("'theta' must be specified"), link = "log") {
  given <- substitute(link)
  if (is.name(given) && as.character(given) %in% c("log", "identity", "sqrt")) link <- as.character(given)
  family <- do.call(poisson, list(link))
  family$family <- paste0("Negative Binomial(", format(round(theta, 4)), ")")
  family$variance <- function(mu) mu + mu^2 / theta
  family$dev.resids <- function(y, mu, wt) {
    2 * wt * (y * log(pmax(1, y) / mu) - (y + theta) * log((y + theta) / (mu + theta)))
  }
  family$aic <- function(y, n, mu, wt, dev) -2 * .negativeBinomialLoglik(y, mu, theta, wt)
  family$initialize <- expression({
    if (any(y < 0)) stop("negative values not allowed for the negative binomial family")
    n <- rep(1, nobs)
    mustart <- y + (y == 0) / 6
  })
  family$simulate <- function(object, nsim) rnegbin(nsim * length(fitted(object)), fitted(object), theta)
  family$dispersion <- NULL
  family
}

rnegbin <- function(n, mu = n, theta = stop("'theta' must be specified")) {
  count <- if (length(n) > 1L) length(n) else n
  rpois(count, mu * rgamma(count, theta) / theta)
}

# Newton's method from a moment estimate.
theta.ml <- function(y, mu, n = sum(weights), weights = rep(1, length(y)), limit = 10,
                     eps = .Machine$double.eps^0.25) {
  if (inherits(y, "lm")) {
    mu <- y$fitted.values
    y <- y$y %||% (mu + residuals(y))
  }
  theta <- n / sum(weights * (y / mu - 1)^2)
  change <- 1
  rounds <- 1
  while (rounds < limit && abs(change) > eps) {
    theta <- abs(theta)
    total <- mu + theta
    score <- digamma(theta + y) - digamma(theta) + log(theta) + 1 - log(total) - (y + theta) / total
    curvature <- trigamma(theta) - trigamma(theta + y) - 1 / theta + 2 / total - (y + theta) / total^2
    information <- sum(weights * curvature)
    change <- sum(weights * score) / information
    theta <- theta + change
    rounds <- rounds + 1
  }
  problem <- if (theta < 0) "estimate truncated at zero" else if (rounds == limit) "iteration limit reached"
  if (!is.null(problem)) warning(problem)
  structure(max(theta, 0), warn = problem, SE = sqrt(1 / information))
}

.alternateFits <- function(fit, refit, link, control) {
  estimateShape <- function(mu) theta.ml(fit$y, mu, weights = fit$prior.weights, limit = control$maxit)
  loglik <- function() .negativeBinomialLoglik(fit$y, fit$fitted.values, as.vector(theta), fit$prior.weights)
  theta <- estimateShape(fit$fitted.values)
  current <- loglik()
  unit <- sqrt(2 * max(1, fit$df.residual))
  for (round in seq_len(control$maxit)) {
    before <- list(theta = as.vector(theta), loglik = current, mu = fit$fitted.values)
    family <- negative.binomial(before$theta, link)
    fit <- refit(family, family$linkfun(before$mu))
    # GNU R estimates the shape from the means of the round before.
    theta <- estimateShape(before$mu)
    current <- loglik()
    settled <- abs(before$loglik - current) / unit + abs(before$theta - theta) <= control$epsilon
    if (settled) break
  }
  if (!settled) warning("alternation limit reached", call. = FALSE)
  fit$th.warn <- if (settled) attr(theta, "warn") else "alternation limit reached"
  c(fit, list(theta = as.vector(theta), SE.theta = attr(theta, "SE"), twologlik = 2 * current))
}

glm.nb <- function(formula, data, weights, subset, na.action, start = NULL, control = glm.control(...),
                   model = TRUE, x = FALSE, y = TRUE, contrasts = NULL, ..., init.theta, link = log) {
  call <- match.call()
  link <- as.character(substitute(link))
  frame <- .callFrame(call, parent.frame(), c("formula", "data", "subset", "weights", "na.action"))
  terms <- attr(frame, "terms")
  design <- model.matrix(terms, frame, contrasts)
  offset <- model.offset(frame)
  intercept <- attr(terms, "intercept") > 0L
  refit <- function(family, etastart = NULL, start = NULL, columns = design) {
    glm.fit(columns, model.response(frame, "numeric"), model.weights(frame), start, etastart,
      offset = offset, family = family, control = control, intercept = intercept
    )
  }
  first <- if (missing(init.theta)) do.call(poisson, list(link)) else negative.binomial(init.theta, link)
  fit <- .alternateFits(refit(first, start = start), refit, link, control)
  if (!is.null(offset) && intercept) {
    fit$null.deviance <- refit(fit$family, columns = design[, 1L, drop = FALSE])$deviance
  }
  call$init.theta <- signif(fit$theta, 10)
  call$link <- NULL
  call$link <- as.name(link)
  fit$family$dispersion <- 1
  fit$aic <- 2 * fit$rank + 2 - fit$twologlik
  if (!y) fit$y <- NULL
  details <- list(
    terms = terms, call = call, model = if (model) frame, x = if (x) design,
    na.action = attr(frame, "na.action"), contrasts = attr(design, "contrasts"),
    xlevels = .getXlevels(terms, frame), method = "glm.fit", control = control, offset = offset
  )
  structure(c(fit, Filter(Negate(is.null), details)), class = c("negbin", "glm", "lm"))
}

summary.negbin <- function(object, dispersion = 1, correlation = FALSE, ...) {
  summary <- summary.glm(object, dispersion = dispersion %||% 1, correlation = correlation)
  shape <- object[intersect(c("theta", "SE.theta", "twologlik", "th.warn"), names(object))]
  structure(c(summary, shape), class = c("summary.negbin", "summary.glm"))
}

print.summary.negbin <- function(x, ...) {
  NextMethod()
  decimals <- max(2 - floor(log10(x$SE.theta)), 0)
  fixed <- function(value, places) format(round(value, places), nsmall = places)
  cat("\n              Theta: ", fixed(x$theta, decimals), "\n")
  cat("          Std. Err.: ", fixed(x$SE.theta, decimals), "\n")
  if (!is.null(x$th.warn)) cat("Warning while fitting theta:", x$th.warn, "\n")
  cat("\n 2 x log-likelihood: ", format(round(x$twologlik, 3), nsmall = decimals), "\n")
  invisible(x)
}

vcov.negbin <- function(object, ...) vcov(summary(object), ...)

# The shape is not counted as a parameter here.
extractAIC.negbin <- function(fit, scale = 0, k = 2, ...) {
  parameters <- length(fit$residuals) - fit$df.residual
  c(parameters, k * parameters - fit$twologlik)
}

logLik.negbin <- function(object, ...) {
  structure(object$twologlik / 2, df = object$rank + 1L, nobs = nobs(object), class = "logLik")
}

anova.negbin <- function(object, ..., test = "Chisq") {
  if (...length() == 0L) {
    warning("tests made without re-estimating 'theta'")
    class(object) <- c("glm", "lm")
    return(anova(object, dispersion = 1, test = test))
  }
  fits <- .nestedFits(list(object, ...), "negbin")
  field <- function(name) vapply(fits, `[[`, 0, name)
  columns <- list(
    theta = field("theta"), "Resid. df" = field("df.residual"), "   2 x log-lik." = field("twologlik")
  )
  .ratioTests(fits, columns, field("twologlik"), "   df", "Negative Binomial Models")
}

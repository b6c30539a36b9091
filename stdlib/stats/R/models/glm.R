# Generalised linear models: fitting, and the parts of a fit.

glm <- function(formula, family = gaussian, data, weights, subset, na.action, start = NULL, etastart, mustart,
                offset, control = list(...), model = TRUE, method = "glm.fit", x = FALSE, y = TRUE,
                singular.ok = TRUE, contrasts = NULL, ...) {
  call <- match.call()
  if (is.character(family)) family <- get(family, mode = "function", envir = parent.frame())
  if (is.function(family)) family <- family()
  if (is.null(family$family)) stop("'family' not recognized")
  frame <- .frameOfCall(call, parent.frame())
  if (identical(method, "model.frame")) return(frame)
  if (identical(method, "glm.fit")) control <- do.call(glm.control, control)
  parts <- .modelParts(frame, contrasts)
  if (any(parts$weights < 0)) stop("negative weights not allowed")
  hasIntercept <- attr(parts$terms, "intercept") > 0L
  glm.fit <- match.fun(method)
  fit <- glm.fit(
    x = parts$design, y = parts$response, weights = parts$weights, start = start,
    etastart = .subset2(frame, "(etastart)"), mustart = .subset2(frame, "(mustart)"), offset = parts$offset,
    family = family, control = control, intercept = hasIntercept, singular.ok = singular.ok
  )
  if (hasIntercept && !is.null(parts$offset)) {
    fit$null.deviance <- glm.fit(
      x = parts$design[, 1L, drop = FALSE], y = parts$response, weights = parts$weights,
      mustart = fit$fitted.values, offset = parts$offset, family = family, control = control
    )$deviance
  }
  if (!y) fit$y <- NULL
  fit <- .withFields(fit, model = if (model) frame, na.action = parts$na.action, x = if (x) parts$design)
  description <- list(
    call = call, formula = formula, terms = parts$terms,
    data = if (missing(data)) environment(formula) else data, offset = parts$offset, control = control,
    method = method, contrasts = parts$contrasts, xlevels = parts$xlevels
  )
  `class<-`(c(fit, description), c(fit[["class"]], "glm", "lm"))
}

glm.fit <- function(x, y, weights = rep.int(1, nobs), start = NULL, etastart = NULL, mustart = NULL,
                    offset = rep.int(0, nobs), family = gaussian(), control = list(), intercept = TRUE,
                    singular.ok = TRUE) {
  if (!is.matrix(x)) x <- as.matrix(x)
  cases <- if (is.matrix(y)) rownames(y) else names(y)
  nobs <- NROW(y)
  if (is.null(weights)) weights <- rep.int(1, nobs)
  suppliedMeans <- mustart
  n <- NULL
  eval(family$initialize)
  if (!is.null(start) && length(start) != ncol(x)) {
    problem <- "length of 'start' should equal %d and correspond to initial coefs for %s"
    stop(sprintf(problem, ncol(x), deparse1(colnames(x))))
  }
  if (is.null(etastart) && is.null(start)) etastart <- family$linkfun(suppliedMeans %||% mustart)
  .fitByReweighting(x, y, weights, offset, n, etastart, start, family, control, intercept, singular.ok, cases)
}

# Refits a model's response to other columns.
.refitGlm <- function(fit, design, offset = fit$offset, ...) {
  response <- fit$y %||% (fit$fitted.values + fit$residuals * fit$family$mu.eta(fit$linear.predictors))
  glm.fit(
    design, response, fit$prior.weights, offset = offset, family = fit$family, control = fit$control, ...
  )
}

print.glm <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
  .printCall(x$call, "  ")
  if (length(coef(x))) {
    cat("Coefficients:\n")
    print.default(format(x$coefficients, digits = digits), print.gap = 2L, quote = FALSE)
  } else {
    cat("No coefficients\n\n")
  }
  cat("\nDegrees of Freedom:", x$df.null, "Total (i.e. Null); ", x$df.residual, "Residual\n")
  .printMissingness(x$na.action)
  number <- function(value) format(signif(value, digits))
  cat(
    "Null Deviance:\t   ", number(x$null.deviance), "\nResidual Deviance:", number(x$deviance), "\tAIC:",
    number(x$aic)
  )
  cat("\n")
  invisible(x)
}

residuals.glm <- function(object, type = c("deviance", "pearson", "working", "response", "partial"), ...) {
  type <- match.arg(type)
  means <- object$fitted.values
  response <- object$y %||% (means + object$residuals * object$family$mu.eta(object$linear.predictors))
  values <- switch(type,
    deviance = if (object$df.residual > 0) {
      sizes <- sqrt(pmax(object$family$dev.resids(response, means, object$prior.weights), 0))
      sizes * (2 * (response > means) - 1)
    } else {
      rep.int(0, length(means))
    },
    pearson = (response - means) * sqrt(object$prior.weights) / sqrt(object$family$variance(means)),
    response = response - means,
    object$residuals
  )
  values <- naresid(object$na.action, values)
  if (type == "partial") values + predict(object, type = "terms") else values
}

deviance.glm <- function(object, ...) object$deviance

family.glm <- function(object, ...) object$family

nobs.glm <- function(object, ...) sum(object$prior.weights != 0)

weights.glm <- function(object, type = c("prior", "working"), ...) {
  naresid(object$na.action, if (match.arg(type) == "prior") object$prior.weights else object$weights)
}

sigma.glm <- function(object, ...) sqrt(.dispersionOf(object))

vcov.glm <- function(object, complete = TRUE, ...) vcov.summary.glm(summary.glm(object, ...), complete)

vcov.summary.glm <- function(object, complete = TRUE, ...) {
  .vcov.aliased(object$aliased, object$cov.scaled, complete)
}

# NA unless the family fixes the dispersion.
.fixedDispersion <- function(family) {
  family$dispersion %||% if (family$family %in% c("poisson", "binomial")) 1 else NA_real_
}

.dispersionOf <- function(fit) {
  fixed <- .fixedDispersion(fit$family)
  if (!is.na(fixed)) return(fixed)
  if (fit$df.residual == 0) return(NaN)
  if (any(fit$weights == 0)) {
    warning(simpleWarning("observations with zero weight not used for calculating dispersion", sys.call(-1L)))
  }
  sum((fit$weights * fit$residuals^2)[fit$weights > 0]) / fit$df.residual
}

summary.glm <- function(object, dispersion = NULL, correlation = FALSE, symbolic.cor = FALSE, ...) {
  isEstimated <- is.null(dispersion) && is.na(.fixedDispersion(object$family))
  dispersion <- dispersion %||% .dispersionOf(object)
  covariance <- .unscaledCovariance(object)
  estimates <- object$coefficients[.estimableColumns(object)]
  carried <- c(
    "call", "terms", "family", "deviance", "aic", "contrasts", "df.residual", "null.deviance", "df.null",
    "iter", "na.action"
  )
  errors <- sqrt(diag(dispersion * covariance))
  summary <- c(object[intersect(carried, names(object))], list(
    deviance.resid = residuals(object, type = "deviance"),
    coefficients = .coefficientTable(estimates, errors, if (isEstimated) object$df.residual),
    aliased = is.na(object$coefficients),
    dispersion = dispersion,
    df = c(object$rank, object$df.residual, length(object$coefficients)),
    cov.unscaled = covariance,
    cov.scaled = dispersion * covariance
  ))
  if (correlation) {
    summary <- c(summary, list(correlation = .correlationOf(covariance), symbolic.cor = symbolic.cor))
  }
  structure(summary, class = "summary.glm")
}

print.summary.glm <- function(x, digits = max(3L, getOption("digits") - 3L), symbolic.cor = x$symbolic.cor,
                              signif.stars = getOption("show.signif.stars"), show.residuals = FALSE, ...) {
  .printCall(x$call)
  if (show.residuals) {
    cat("Deviance Residuals: \n")
    shown <- if (x$df.residual > 5L) .residualQuartiles(x$deviance.resid) else x$deviance.resid
    print.default(zapsmall(shown, digits + 1L), digits = digits, na.print = "", print.gap = 2L)
    if (length(x$aliased)) cat("\n")
  }
  .printCoefficients(x, digits, signif.stars, ...)
  cat(
    "\n(Dispersion parameter for ", x$family$family, " family taken to be ", format(x$dispersion), ")\n\n",
    sep = ""
  )
  deviances <- format(c(x$null.deviance, x$deviance), digits = max(5L, digits + 1L))
  freedom <- format(c(x$df.null, x$df.residual))
  cat(
    sprintf("%s deviance: %s  on %s  degrees of freedom\n", c("    Null", "Residual"), deviances, freedom),
    sep = ""
  )
  .printMissingness(x$na.action)
  cat("AIC: ", format(x$aic, digits = max(4L, digits + 1L)), "\n\n", sep = "")
  cat("Number of Fisher Scoring iterations: ", x$iter, "\n", sep = "")
  .printCorrelations(x$correlation, symbolic.cor, digits)
  cat("\n")
  invisible(x)
}

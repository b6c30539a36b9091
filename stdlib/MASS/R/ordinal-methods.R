# What can be done with the result of `polr`.

vcov.polr <- function(object, ...) {
  cuts <- length(object$coefficients) + seq_along(object$zeta)
  slopes <- diag(object$edf)
  slopes[cuts, cuts] <- .cutPointSlopes(.freeCutPoints(object$zeta))
  `dimnames<-`(slopes %*% ginv(object$Hessian) %*% t(slopes), dimnames(object$Hessian))
}

logLik.polr <- function(object, ...) {
  structure(-object$deviance / 2, df = object$edf, nobs = object$nobs, class = "logLik")
}
nobs.polr <- function(object, ...) object$nobs
extractAIC.polr <- function(fit, scale = 0, k = 2, ...) c(fit$edf, fit$deviance + k * fit$edf)

predict.polr <- function(object, newdata, type = c("class", "probs"), ...) {
  if (missing(newdata)) {
    chances <- napredict(object$na.action, object$fitted.values)
  } else {
    terms <- delete.response(object$terms)
    frame <- model.frame(terms, as.data.frame(newdata), na.action = na.pass, xlev = object$xlevels)
    x <- .withoutIntercept(model.matrix(terms, frame, object$contrasts))
    predictor <- drop(x %*% object$coefficients) + (model.offset(frame) %||% 0)
    chances <- .levelChances(object, setNames(predictor, rownames(x)))
  }
  if (match.arg(type) == "class") factor(object$lev[max.col(chances)], object$lev) else drop(chances)
}

.printOrdinal <- function(x, slopes, cuts, ...) {
  cat("Call:\n")
  dput(x$call, control = NULL)
  cat(if (length(slopes) > 0L) "\nCoefficients:\n" else "\nNo coefficients\n")
  if (length(slopes) > 0L) print(slopes, quote = FALSE, ...)
  cat("\nIntercepts:\n")
  print(cuts, quote = FALSE, ...)
  cat("\nResidual Deviance:", format(x$deviance, nsmall = 2L), "\n")
  cat("AIC:", format(x$deviance + 2 * x$edf, nsmall = 2L), "\n")
  if (!is.null(x$na.action)) cat("(", naprint(x$na.action), ")\n", sep = "")
  if (x$convergence > 0L) cat("Warning: did not converge as iteration limit reached\n")
  invisible(x)
}

print.polr <- function(x, ...) .printOrdinal(x, x$coefficients, x$zeta, ...)

summary.polr <- function(object, digits = max(3, getOption("digits") - 3), ...) {
  .refuseInDots("correlation")
  estimates <- c(object$coefficients, object$zeta)
  errors <- sqrt(diag(vcov(object)))
  object$pc <- length(object$coefficients)
  object$coefficients <- cbind(Value = estimates, "Std. Error" = errors, "t value" = estimates / errors)
  object$digits <- digits
  structure(object, class = "summary.polr")
}

print.summary.polr <- function(x, digits = x$digits, ...) {
  isSlope <- seq_len(x$edf) <= x$pc
  cuts <- format(round(x$coefficients, digits))[!isSlope, , drop = FALSE]
  .printOrdinal(x, x$coefficients[isSlope, , drop = FALSE], cuts, digits = digits, ...)
}

anova.polr <- function(object, ...) {
  if (...length() == 0L) stop("anova is not implemented for a single \"polr\" object")
  fits <- .nestedFits(list(object, ...), "polr")
  deviances <- vapply(fits, deviance, 0)
  columns <- list("Resid. df" = vapply(fits, df.residual, 0), "Resid. Dev" = deviances)
  .ratioTests(fits, columns, -deviances, "   Df", "ordinal regression models")
}

# Holds one coefficient at steps to either side of its estimate, until the likelihood has fallen far enough.
.profileSlope <- function(fit, problem, name, error, limit) {
  held <- problem$x[, name]
  others <- colnames(problem$x) != name
  reduced <- problem
  reduced$x <- problem$x[, others, drop = FALSE]
  values <- fit$coefficients[[name]]
  roots <- 0
  for (direction in c(-1, 1)) {
    for (step in 1:9) {
      value <- fit$coefficients[[name]] + direction * step * limit / 5 * error
      reduced$offset <- problem$offset + value * held
      rise <- 2 * .fitOrdinal(reduced, c(fit$coefficients[others], fit$zeta))$value - fit$deviance
      values <- c(values, value)
      roots <- c(roots, direction * sqrt(max(0, rise)))
      if (rise >= limit^2) break
    }
  }
  list(z = sort(roots), par.vals = matrix(sort(values), dimnames = list(NULL, name)))
}

confint.polr <- function(object, parm = names(object$coefficients), level = 0.95, ...) {
  if (is.numeric(parm)) parm <- names(object$coefficients)[parm]
  message("Waiting for profiling to be done...")
  problem <- .ordinalProblem(object$model, object$method, object$contrasts)
  errors <- sqrt(diag(vcov(object)))
  limit <- sqrt(qchisq(1 - (1 - level) / 4, 1))
  profiles <- lapply(setNames(nm = parm), function(name) {
    .profileSlope(object, problem, name, errors[[name]], limit)
  })
  confint(structure(profiles, original.fit = object, class = "profile.glm"), parm, level)
}

# The generics that every fitted model answers, with their default methods.

coefficients <- coef

coef.default <- function(object, complete = TRUE, ...) {
  estimates <- object$coefficients
  if (complete) return(estimates)
  if (is.matrix(estimates)) {
    estimates[!is.na(estimates[, 1L]), , drop = FALSE]
  } else {
    estimates[!is.na(estimates)]
  }
}

fitted <- function(object, ...) UseMethod("fitted")

fitted.values <- fitted

fitted.default <- function(object, ...) {
  napredict(object$na.action, object[["fitted.values"]] %||% object$fitted)
}

residuals <- function(object, ...) UseMethod("residuals")

resid <- residuals

residuals.default <- function(object, ...) naresid(object$na.action, object$residuals)

weights <- function(object, ...) UseMethod("weights")

weights.default <- function(object, ...) napredict(object$na.action, object$weights)

deviance <- function(object, ...) UseMethod("deviance")

deviance.default <- function(object, ...) object$deviance

df.residual <- function(object, ...) UseMethod("df.residual")

df.residual.default <- function(object, ...) object$df.residual

anova <- function(object, ...) UseMethod("anova")

vcov <- function(object, ...) UseMethod("vcov")

family <- function(object, ...) UseMethod("family")

profile <- function(fitted, ...) UseMethod("profile")

nobs <- function(object, ...) UseMethod("nobs")

nobs.default <- function(object, use.fallback = FALSE, ...) {
  if (is.list(object) && !is.null(object[["nobs"]])) return(object[["nobs"]])
  if (!use.fallback) stop("no 'nobs' method is available")
  if (!is.null(object[["weights"]])) return(sum(object[["weights"]] != 0))
  if (is.null(object[["residuals"]])) warning("no 'nobs' method is available")
  NROW(object[["residuals"]])
}

sigma <- function(object, ...) UseMethod("sigma")

sigma.default <- function(object, use.fallback = TRUE, ...) {
  estimated <- sum(!is.na(as.matrix(coef(object))[, 1L]))
  sqrt(deviance(object, ...) / (nobs(object, use.fallback = use.fallback) - estimated))
}

case.names <- function(object, ...) UseMethod("case.names")

case.names.default <- function(object, ...) rownames(object)

variable.names <- function(object, ...) UseMethod("variable.names")

variable.names.default <- function(object, ...) colnames(object)

confint <- function(object, parm, level = 0.95, ...) UseMethod("confint")

confint.default <- function(object, parm, level = 0.95, ...) .waldIntervals(object, parm, level, qnorm)

.waldIntervals <- function(object, wanted, level, quantileOf) {
  errors <- sqrt(diag(vcov(object)))
  estimates <- coef(object)
  if (is.matrix(estimates)) estimates <- `names<-`(as.vector(estimates), names(errors))
  if (missing(wanted)) wanted <- names(estimates)
  if (is.numeric(wanted)) wanted <- names(estimates)[wanted]
  tails <- if (identical(level, 0.95)) .usualTails else .intervalTails(level)
  limits <- estimates[wanted] + tcrossprod(errors[wanted], quantileOf(tails))
  `dimnames<-`(limits, list(wanted, names(tails)))
}

# The two probabilities that bound a central interval, named as the columns of confint().
.intervalTails <- function(level) {
  tails <- c((1 - level) / 2, 1 - (1 - level) / 2)
  `names<-`(tails, paste(format(100 * tails, trim = TRUE, scientific = FALSE, digits = 3L), "%"))
}

# Made once, since studies of coverage ask for thousands of intervals.
.usualTails <- .intervalTails(0.95)

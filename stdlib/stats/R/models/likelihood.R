# Log-likelihoods and information criteria.

logLik <- function(object, ...) UseMethod("logLik")

logLik.logLik <- function(object, ...) object

logLik.lm <- function(object, REML = FALSE, ...) {
  if (inherits(object, "mlm")) stop("'logLik.lm' does not support multiple responses")
  weights <- object$weights %||% rep(1, length(object$residuals))
  used <- weights != 0
  count <- if (REML) sum(used) - object$rank else sum(used)
  squares <- sum(weights * object$residuals^2)
  value <- (sum(log(weights[used])) - count * (log(2 * pi) + 1 - log(count) + log(squares))) / 2
  if (REML) value <- value - sum(log(abs(diag(object$qr$qr)[seq_len(object$rank)])))
  structure(value, nall = sum(used), nobs = count, df = object$rank + 1, class = "logLik")
}

logLik.glm <- function(object, ...) {
  if (...length()) warning("extra arguments discarded")
  family <- object$family
  hasScale <- is.na(family$dispersion %||% 1) || family$family %in% c("gaussian", "Gamma", "inverse.gaussian")
  parameters <- if (hasScale) object$rank + 1 else object$rank
  structure(
    parameters - object$aic / 2, nobs = sum(!is.na(object$residuals)), df = parameters, class = "logLik"
  )
}

print.logLik <- function(x, digits = getOption("digits"), ...) {
  values <- paste(format(c(x), digits = digits), collapse = ", ")
  cat("'log Lik.' ", values, " (df=", format(attr(x, "df")), ")\n", sep = "")
  invisible(x)
}

str.logLik <- function(object, digits = 4L, ...) {
  values <- paste(format(as.numeric(object), digits = digits), collapse = ", ")
  cat("Class 'logLik' : ", values, " (df=", format(attr(object, "df")), ")\n", sep = "")
}

nobs.logLik <- function(object, ...) attr(object, "nobs") %||% stop("no \"nobs\" attribute is available")

as.data.frame.logLik <- function(x, ...) as.data.frame(c(x), ...)

AIC <- function(object, ..., k = 2) UseMethod("AIC")

BIC <- function(object, ...) UseMethod("BIC")

AIC.default <- function(object, ..., k = 2) {
  .criterionOf(list(object, ...), substitute(list(object, ...)), "AIC", function(count) k)
}

BIC.default <- function(object, ...) {
  .criterionOf(list(object, ...), substitute(list(object, ...)), "BIC", log)
}

# One number for one model, and a table for several. `penalty` gives the cost of a parameter for a sample
# size.
.criterionOf <- function(models, expressions, name, penalty) {
  likelihoods <- lapply(models, logLik)
  countOf <- function(likelihood, model) {
    attr(likelihood, "nobs") %||% tryCatch(nobs(model), error = function(condition) NA_real_)
  }
  counts <- unlist(Map(countOf, likelihoods, models))
  parameters <- vapply(likelihoods, function(likelihood) as.numeric(attr(likelihood, "df")), 0)
  values <- -2 * unlist(lapply(likelihoods, as.numeric)) + penalty(counts) * parameters
  if (length(models) == 1L) return(values)
  if (length(unique(counts[!is.na(counts)])) > 1L) {
    warning(simpleWarning("models are not all fitted to the same number of observations", sys.call(-1L)))
  }
  `names<-`(data.frame(parameters, values, row.names = as.character(expressions[-1L])), c("df", name))
}

extractAIC <- function(fit, scale, k = 2, ...) UseMethod("extractAIC")

extractAIC.lm <- function(fit, scale = 0, k = 2, ...) {
  count <- length(fit$residuals)
  parameters <- count - fit$df.residual
  c(parameters, .leastSquaresCriterion(deviance.lm(fit), count, scale) + k * parameters)
}

# Mallows' Cp without its penalty when the variance is known, and otherwise -2 log L up to a constant.
.leastSquaresCriterion <- function(squares, count, scale) {
  if (scale > 0) squares / scale - count else count * log(squares / count)
}

extractAIC.glm <- function(fit, scale = 0, k = 2, ...) {
  parameters <- nobs(fit) - fit$df.residual
  c(parameters, fit$aic + (k - 2) * parameters)
}

# Log-likelihoods and information criteria.

logLik <- function(object, ...) UseMethod("logLik")

logLik.logLik <- function(object, ...) object

logLik.lm <- function(object, REML = FALSE, ...) {
  if (inherits(object, "mlm")) stop("'logLik.lm' does not support multiple responses")
  weights <- object$weights[object$weights != 0]
  used <- length(weights %||% object$residuals)
  count <- if (REML) used - object$rank else used
  squares <- .weightedSquares(object, object$residuals)
  value <- (sum(log(weights %||% 1)) - count * (log(2 * pi) + 1 - log(count) + log(squares))) / 2
  if (REML) value <- value - sum(log(abs(diag(object$qr$qr)[seq_len(object$rank)])))
  structure(value, nall = used, nobs = count, df = object$rank + 1, class = "logLik")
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
  if (!...length()) return(.penalisedDeviance(logLik(object), k))
  .criterionTable(list(object, ...), substitute(list(object, ...)), "AIC", function(count) k)
}

BIC.default <- function(object, ...) {
  if (...length()) return(.criterionTable(list(object, ...), substitute(list(object, ...)), "BIC", log))
  likelihood <- logLik(object)
  .penalisedDeviance(likelihood, log(.sampleSizeOf(likelihood, object)))
}

.penalisedDeviance <- function(likelihood, cost) -2 * as.numeric(likelihood) + cost * attr(likelihood, "df")

.sampleSizeOf <- function(likelihood, model) {
  attr(likelihood, "nobs") %||% tryCatch(nobs(model), error = function(condition) NA_real_)
}

# `penalty` gives the cost of a parameter for a sample size.
.criterionTable <- function(models, expressions, name, penalty) {
  likelihoods <- lapply(models, logLik)
  counts <- unlist(Map(.sampleSizeOf, likelihoods, models))
  if (length(unique(counts[!is.na(counts)])) > 1L) {
    warning(simpleWarning("models are not all fitted to the same number of observations", sys.call(-1L)))
  }
  parameters <- vapply(likelihoods, function(likelihood) as.numeric(attr(likelihood, "df")), 0)
  values <- unlist(Map(.penalisedDeviance, likelihoods, penalty(counts)))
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

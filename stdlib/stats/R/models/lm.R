# Linear models: fitting, and the parts of a fit.

lm <- function(formula, data, subset, weights, na.action, method = "qr", model = TRUE, x = FALSE, y = FALSE,
               qr = TRUE, singular.ok = TRUE, contrasts = NULL, offset, ...) {
  call <- match.call()
  frame <- .frameOfCall(call, parent.frame())
  if (method == "model.frame") return(frame)
  .linearModel(frame, call, contrasts, c(model, x, y, qr), method = method, singular.ok = singular.ok, ...)
}

print.lm <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
  .printCall(x$call)
  if (length(coef(x))) {
    cat("Coefficients:\n")
    print.default(format(coef(x), digits = digits), print.gap = 2L, quote = FALSE)
  } else {
    cat("No coefficients\n")
  }
  cat("\n")
  invisible(x)
}

.printCall <- function(call, separator = "\n") {
  cat("\nCall:", separator, paste(deparse(call), collapse = "\n"), "\n\n", sep = "")
}

qr.lm <- function(x, ...) {
  x$qr %||% stop(
    "lm object does not have a proper 'qr' component.\n",
    " Rank zero or should not have used lm(.., qr=FALSE)."
  )
}

residuals.lm <- function(object, type = c("working", "response", "deviance", "pearson", "partial"), ...) {
  if (missing(type) && is.null(object$na.action)) return(object$residuals)
  type <- match.arg(type)
  values <- object$residuals
  if (type %in% c("deviance", "pearson") && !is.null(object$weights)) values <- values * sqrt(object$weights)
  values <- naresid(object$na.action, values)
  if (type == "partial") values + predict(object, type = "terms") else values
}

weighted.residuals <- function(obj, drop0 = TRUE) {
  values <- residuals(obj, type = "deviance")
  weights <- weights(obj)
  if (!drop0 || is.null(weights)) return(values)
  if (is.matrix(values)) values[weights != 0, , drop = FALSE] else values[weights != 0]
}

deviance.lm <- function(object, ...) .weightedSquares(object, object$residuals)

nobs.lm <- function(object, ...) {
  if (is.null(object$weights)) NROW(object$residuals) else sum(object$weights != 0)
}

family.lm <- function(object, ...) gaussian()

vcov.lm <- function(object, complete = TRUE, ...) vcov.summary.lm(summary.lm(object, ...), complete)

vcov.summary.lm <- function(object, complete = TRUE, ...) {
  .vcov.aliased(object$aliased, object$sigma^2 * object$cov.unscaled, complete)
}

.vcov.aliased <- function(aliased, vc, complete = TRUE) {
  if (!complete || NROW(vc) == length(aliased)) return(vc)
  padded <- matrix(
    NA_real_, length(aliased), length(aliased), dimnames = list(names(aliased), names(aliased))
  )
  padded[!aliased, !aliased] <- vc
  padded
}

confint.lm <- function(object, parm, level = 0.95, ...) {
  .waldIntervals(object, parm, level, function(tails) qt(tails, object$df.residual))
}

labels.lm <- function(object, ...) {
  attr(object$terms, "term.labels")[unique(object$assign[.estimableColumns(object)])]
}

case.names.lm <- function(object, full = FALSE, ...) {
  cases <- names(residuals(object))
  if (full || is.null(weights(object))) cases else cases[weights(object) != 0]
}

variable.names.lm <- function(object, full = FALSE, ...) {
  variables <- colnames(qr.lm(object)$qr)
  if (full) variables else variables[seq_len(object$rank)]
}

effects <- function(object, ...) UseMethod("effects")

effects.lm <- function(object, set.sign = FALSE, ...) {
  values <- object$effects %||% stop("'object' has no 'effects' component")
  if (set.sign) {
    leading <- row(as.matrix(values)) <= object$rank
    estimates <- as.matrix(object$coefficients)[.estimableColumns(object), ]
    values[leading] <- abs(values[leading]) * sign(estimates)
  }
  structure(values, assign = object$assign, class = "coef")
}

is.empty.model <- function(x) {
  expanded <- terms(x)
  !length(attr(expanded, "factors")) && attr(expanded, "intercept") == 0L
}

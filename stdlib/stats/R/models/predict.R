# Predictions from linear and generalised linear models.

predict.lm <- function(object, newdata, se.fit = FALSE, scale = NULL, df = Inf,
                       interval = c("none", "confidence", "prediction"), level = 0.95,
                       type = c("response", "terms"), terms = NULL, na.action = na.pass,
                       pred.var = res.var / weights, weights = 1,
                       rankdeficient = c("warnif", "simple", "non-estim", "NA", "NAwarn"), tol = 1e-6,
                       verbose = FALSE, ...) {
  if (verbose) stop("argument 'verbose' is not supported")
  if (missing(newdata)) newdata <- NULL
  points <- .predictionPoints(object, newdata, na.action)
  design <- points$design
  omitted <- if (is.null(newdata)) object$na.action
  byTerms <- !identical(type, "response") && match.arg(type) == "terms"
  if (byTerms) {
    parts <- .termParts(object, design, terms)
    fit <- .valuesByTerm(parts, function(part) {
      part$design[, part$columns, drop = FALSE] %*% object$coefficients[part$columns]
    })
    fit <- structure(napredict(omitted, fit), constant = attr(parts, "constant"))
  } else {
    fit <- points$predictor
    if (!is.null(newdata) && object$rank < ncol(design)) {
      fit <- .flagNonEstimable(fit, object, design, match.arg(rankdeficient), tol)
    }
    if (!is.null(omitted)) fit <- napredict(omitted, fit)
  }
  interval <- if (missing(interval)) "none" else match.arg(interval)
  if (!se.fit && interval == "none") return(fit)

  if (is.null(scale)) df <- object$df.residual
  res.var <- if (is.null(scale)) deviance.lm(object) / df else scale^2
  varianceOf <- function(part) res.var * .leverageOf(object, part)
  whole <- list(design = design, columns = .estimableColumns(object))
  variances <- napredict(omitted, if (byTerms) .valuesByTerm(parts, varianceOf) else varianceOf(whole))
  if (interval == "prediction") {
    weights <- .predictionWeights(object, newdata, if (!missing(weights)) weights, missing(pred.var))
  }
  errors <- list(se.fit = sqrt(variances))
  # GNU R names the errors except for a single new point, or for the cases of an unweighted fit.
  if (!byTerms && (if (is.null(newdata)) is.null(object$weights) else nrow(design) == 1L)) {
    names(errors$se.fit) <- NULL
  }
  if (interval != "none") {
    margin <- qt((1 - level) / 2, df) * sqrt(variances + if (interval == "prediction") pred.var else 0)
    limits <- list(lwr = fit + margin, upr = fit - margin)
    if (byTerms) errors <- c(errors, limits) else fit <- cbind(fit, lwr = limits$lwr, upr = limits$upr)
  }
  if (se.fit || byTerms) c(list(fit = fit), errors, list(df = df, residual.scale = sqrt(res.var))) else fit
}

# One part for each term: its estimable columns, centred on the means of the fitted data.
.termParts <- function(fit, design, wanted) {
  columns <- .estimableColumns(fit)
  owners <- attr(design, "assign")
  constant <- 0
  if (attr(terms(fit), "intercept")) {
    means <- colMeans(model.matrix(fit))
    constant <- sum(means[columns] * fit$coefficients[columns])
    design <- design - rep(means, each = nrow(design))
  }
  labels <- attr(terms(fit), "term.labels")
  parts <- lapply(seq_along(labels), function(term) {
    list(design = design, columns = columns[owners[columns] == term])
  })
  names(parts) <- labels
  structure(parts[wanted %||% labels], constant = constant, cases = rownames(design))
}

.valuesByTerm <- function(parts, valuesOf) {
  cases <- attr(parts, "cases")
  values <- as.numeric(unlist(lapply(parts, valuesOf)))
  matrix(values, length(cases), length(parts), dimnames = list(cases, names(parts)))
}

# x'(X'WX)^-1 x for each row x of a part.
.leverageOf <- function(fit, part) {
  if (!length(part$columns)) return(numeric(nrow(part$design)))
  inverse <- backsolve(fit$qr$qr, diag(fit$rank), fit$rank)
  rows <- match(part$columns, .estimableColumns(fit))
  rowSums((part$design[, part$columns, drop = FALSE] %*% inverse[rows, , drop = FALSE])^2)
}

.predictionWeights <- function(fit, newdata, given, needed) {
  caution <- function(text) warning(simpleWarning(paste0(text, "\n"), sys.call(-2L)))
  if (is.null(newdata)) caution("predictions on current data refer to _future_ responses")
  if (inherits(given, "formula")) {
    if (length(given) != 2L) stop("'weights' as formula should be one-sided", call. = FALSE)
    return(eval(given[[2L]], newdata %||% model.frame(fit), environment(given)))
  }
  if (!is.null(given) || is.null(fit$weights)) return(given %||% 1)
  if (is.null(newdata)) {
    caution("assuming prediction variance inversely proportional to weights used for fitting")
    return(weights.default(fit))
  }
  if (needed) caution("Assuming constant prediction variance even though model fit is weighted")
  1
}

# A prediction is estimable when its row is orthogonal to the null space of the fitted model matrix.
.flagNonEstimable <- function(predictions, fit, design, policy, tolerance) {
  caution <- function(...) {
    warning(simpleWarning(paste0("prediction from rank-deficient fit", ...), sys.call(-2L)))
  }
  if (policy == "simple") {
    caution('; consider predict(., rankdeficient="NA")')
    return(predictions)
  }
  kept <- seq_len(fit$rank)
  nullSpace <- qr.Q(qr(t(qr.R(fit$qr)[kept, , drop = FALSE])), complete = TRUE)[, -kept, drop = FALSE]
  design <- design[, fit$qr$pivot, drop = FALSE]
  doubtful <- which(tolerance * sqrt(rowSums(design^2)) <= sqrt(rowSums((design %*% nullSpace)^2)))
  if (!length(doubtful)) return(predictions)
  if (policy == "warnif") caution('; attr(*, "non-estim") has doubtful cases')
  if (policy == "NAwarn") caution(": NAs produced for non-estimable cases")
  if (startsWith(policy, "NA")) {
    replace(predictions, doubtful, NA)
  } else {
    `attr<-`(predictions, "non-estim", doubtful)
  }
}

predict.glm <- function(object, newdata = NULL, type = c("link", "response", "terms"), se.fit = FALSE,
                        dispersion = NULL, terms = NULL, na.action = na.pass, ...) {
  type <- match.arg(type)
  if (!se.fit && is.null(newdata) && type != "terms") {
    values <- if (type == "link") object$linear.predictors else object$fitted.values
    return(napredict(object$na.action, values))
  }
  scale <- if (se.fit) sqrt(if (is.null(dispersion) || dispersion == 0) .dispersionOf(object) else dispersion)
  linear <- predict.lm(object, newdata, se.fit,
    scale = scale, type = if (type == "terms") type else "response", terms = terms, na.action = na.action, ...
  )
  if (!se.fit) return(if (type == "response") object$family$linkinv(linear) else linear)
  if (type == "response") {
    linear$se.fit <- linear$se.fit * abs(object$family$mu.eta(linear$fit))
    linear$fit <- object$family$linkinv(linear$fit)
  }
  linear[c("fit", "se.fit", "residual.scale")]
}

# Errors about new data name this call, as they do in GNU R.
.frameOfNewData <- function(Terms, newdata, na.action, xlevels) {
  model.frame(Terms, newdata, na.action = na.action, xlev = xlevels)
}

# The effect on a fit of dropping or adding each of several terms.

drop1 <- function(object, scope, ...) UseMethod("drop1")

add1 <- function(object, scope, ...) UseMethod("add1")

.termsToDrop <- function(fit, scope) {
  if (missing(scope)) return(drop.scope(fit))
  if (!is.character(scope)) scope <- attr(terms(update.formula(fit, scope)), "term.labels")
  if (!all(scope %in% attr(terms(fit), "term.labels"))) {
    stop(simpleError("scope is not a subset of term labels", sys.call(-1L)))
  }
  scope
}

.termsToAdd <- function(fit, scope) {
  if (missing(scope) || is.null(scope)) stop(simpleError("no terms in scope", sys.call(-1L)))
  if (!is.character(scope)) scope <- add.scope(fit, update.formula(fit, scope))
  if (!length(scope)) stop(simpleError("no terms in scope for adding to object", sys.call(-1L)))
  scope
}

# The model itself, then each smaller one, as `refit` makes them from their columns.
.fitsWithout <- function(fit, scope, refit) {
  design <- model.matrix(fit)
  owners <- attr(design, "assign")
  positions <- match(scope, attr(terms(fit), "term.labels"))
  fits <- lapply(positions, function(term) refit(design[, owners != term, drop = FALSE]))
  `names<-`(c(list(fit), fits), c("<none>", scope))
}

# The model itself, then each larger one, on the cases that are complete for all of them.
.fitsWith <- function(fit, scope, design, refit) {
  widest <- terms(update.formula(fit, reformulate(c(".", scope))))
  template <- `class<-`(list(call = fit$call, terms = widest), class(fit))
  frame <- model.frame(template)
  if (nrow(frame) < length(fit$residuals)) {
    problem <- sprintf("using the %d/%d rows from a combined fit", nrow(frame), length(fit$residuals))
    warning(simpleWarning(problem, sys.call(-1L)))
  }
  design <- design %||% .designMatrix(widest, frame, fit$contrasts)
  canonical <- function(labels) {
    vapply(strsplit(labels, ":", fixed = TRUE), function(x) paste(sort(x), collapse = ":"), "")
  }
  owners <- c("", canonical(attr(widest, "term.labels")))[attr(design, "assign") + 1L]
  present <- c("", canonical(attr(terms(fit), "term.labels")))
  fits <- lapply(c("", canonical(scope)), function(term) {
    refit(design[, owners %in% c(present, term), drop = FALSE], frame)
  })
  `names<-`(fits, c("<none>", scope))
}

.refitLeastSquares <- function(design, frame) {
  response <- model.response(frame, "numeric")
  weights <- model.weights(frame)
  if (is.null(weights)) return(lm.fit(design, response, model.offset(frame)))
  lm.wfit(design, response, weights, model.offset(frame))
}

.fieldOfEach <- function(fits, name) vapply(fits, function(fit) as.numeric(fit[[name]]), 0)

# How far each fit is from the first, signed so that the larger model comes out positive.
.changesFromFirst <- function(values, direction) c(NA, direction * (values[-1L] - values[1L]))

.singleTermTable <- function(columns, fit, direction, scale) {
  title <- if (direction > 0) "Single term additions" else "Single term deletions"
  heading <- c(
    title, "\nModel:", deparse(formula(fit)), if (scale > 0) paste("\nscale: ", format(scale), "\n")
  )
  .anovaTable(.testTable(names(columns$Df), lapply(columns, unname)), heading)
}

.chiSquaredTail <- function(statistics, df) pchisq(statistics, replace(df, df <= 0, NA), lower.tail = FALSE)

# Each change is set against the residual deviance of the larger model of its pair.
.varianceRatios <- function(changes, df, fits, deviances, direction) {
  larger <- if (direction > 0) seq_along(fits) else 1L
  residualDf <- .fieldOfEach(fits, "df.residual")[larger]
  ratios <- replace((changes / df) / (deviances[larger] / residualDf), df < 1e-4, NA)
  list(`F value` = ratios, `Pr(>F)` = pf(ratios, df, residualDf, lower.tail = FALSE))
}

.leastSquaresChanges <- function(fit, fits, direction, scale, test, penalty) {
  squares <- vapply(fits, deviance.lm, 0)
  if (squares[1L] < 1e-10 * .weightedSquares(fit, fit$fitted.values)) {
    warning("attempting model selection on an essentially perfect fit is nonsense", call. = FALSE)
  }
  ranks <- .fieldOfEach(fits, "rank")
  df <- `names<-`(.changesFromFirst(ranks, direction), names(fits))
  misfits <- .leastSquaresCriterion(squares, length(fits[[1L]]$residuals), scale)
  columns <- list(Df = df, `Sum of Sq` = .changesFromFirst(squares, -direction), RSS = squares)
  columns[[if (scale > 0) "Cp" else "AIC"]] <- misfits + penalty * ranks
  if (test == "Chisq") columns$`Pr(>Chi)` <- .chiSquaredTail(.changesFromFirst(misfits, -direction), df)
  if (test == "F") columns <- c(columns, .varianceRatios(columns$`Sum of Sq`, df, fits, squares, direction))
  .singleTermTable(columns, fit, direction, scale)
}

drop1.lm <- function(object, scope, scale = 0, all.cols = TRUE, test = c("none", "Chisq", "F"), k = 2, ...) {
  frame <- model.frame(object)
  aliased <- if (!all.cols) names(which(is.na(object$coefficients)))
  refit <- function(design) .refitLeastSquares(design[, !colnames(design) %in% aliased, drop = FALSE], frame)
  scope <- .termsToDrop(object, scope)
  .leastSquaresChanges(object, .fitsWithout(object, scope, refit), -1, scale, match.arg(test), k)
}

add1.lm <- function(object, scope, scale = 0, test = c("none", "Chisq", "F"), x = NULL, k = 2, ...) {
  scope <- .termsToAdd(object, scope)
  fits <- .fitsWith(object, scope, x, .refitLeastSquares)
  .leastSquaresChanges(object, fits, 1, scale, match.arg(test), k)
}

.devianceChanges <- function(fit, fits, direction, scale, test, penalty) {
  deviances <- .fieldOfEach(fits, "deviance")
  ranks <- .fieldOfEach(fits, "rank")
  df <- `names<-`(.changesFromFirst(ranks, direction), names(fits))
  dispersion <- if (scale > 0) scale else .dispersionOf(fit)
  isNormal <- fit$family$family == "gaussian"
  misfits <- if (isNormal) {
    .leastSquaresCriterion(deviances, length(fit$residuals), scale)
  } else {
    deviances / dispersion
  }
  criteria <- misfits + penalty * ranks
  columns <- list(
    Df = df, Deviance = deviances, AIC = criteria - criteria[1L] + extractAIC(fit, k = penalty)[2L]
  )
  if (all(is.na(columns$AIC))) columns$AIC <- NULL
  if (test == "F") {
    if (fit$family$family %in% c("binomial", "poisson")) {
      assumed <- sprintf(if (direction > 0) "quasi%s" else "'quasi%s'", fit$family$family)
      warning(simpleWarning(paste("F test assumes", assumed, "family"), sys.call(-1L)))
    }
    changes <- pmax(0, .changesFromFirst(deviances, -direction))
    columns <- c(columns, .varianceRatios(changes, df, fits, deviances, direction))
  } else if (test != "none") {
    isScore <- test == "Rao"
    statistics <- if (isScore) {
      .scoreChanges(fit, fits, direction) / dispersion
    } else {
      .changesFromFirst(misfits, -direction)
    }
    headings <- if (isScore) c("Rao score", "scaled Rao sc.") else c("LRT", "scaled dev.")
    columns[[headings[1L + (dispersion != 1)]]] <- pmax(0, statistics)
    columns$`Pr(>Chi)` <- .chiSquaredTail(pmax(0, statistics), df)
  }
  .singleTermTable(columns, fit, direction, scale)
}

.scoreChanges <- function(fit, fits, direction) {
  score <- function(other) {
    if (direction > 0) .scoreStatistic(fits[[1L]], other$x) else .scoreStatistic(other, model.matrix(fit))
  }
  c(NA, vapply(fits[-1L], score, 0))
}

drop1.glm <- function(object, scope, scale = 0, test = c("none", "Rao", "LRT", "Chisq", "F"), k = 2, ...) {
  scope <- .termsToDrop(object, scope)
  fits <- .fitsWithout(object, scope, function(design) .refitGlm(object, design))
  .devianceChanges(object, fits, -1, scale, match.arg(test), k)
}

add1.glm <- function(object, scope, scale = 0, test = c("none", "Rao", "LRT", "Chisq", "F"), x = NULL, k = 2,
                     ...) {
  scope <- .termsToAdd(object, scope)
  fits <- .fitsWith(object, scope, x, function(design, frame) {
    fit <- glm.fit(design, model.response(frame), model.weights(frame),
      offset = model.offset(frame), family = object$family, control = object$control
    )
    c(fit, list(x = design))
  })
  .devianceChanges(object, fits, 1, scale, match.arg(test), k)
}

# For any model with update() and extractAIC() methods.
.refittedChanges <- function(fit, scope, direction, scale, test, penalty, trace, ...) {
  sign <- if (direction > 0) "+" else "-"
  fits <- lapply(scope, function(term) {
    if (trace > 1) cat("trying ", sign, " ", term, "\n", sep = "")
    .refitWithChange(fit, paste(sign, term), environment(formula(fit)))
  })
  criteria <- vapply(c(list(fit), fits), extractAIC, numeric(2L), scale, k = penalty, ...)
  df <- `names<-`(.changesFromFirst(criteria[1L, ], direction), c("<none>", scope))
  columns <- list(Df = df, AIC = criteria[2L, ])
  if (test == "Chisq") {
    columns$LRT <- .changesFromFirst(criteria[2L, ] - penalty * criteria[1L, ], -direction)
    columns$`Pr(>Chi)` <- .chiSquaredTail(columns$LRT, df)
  }
  .singleTermTable(columns, fit, direction, scale)
}

.refitWithChange <- function(fit, change, env) {
  changed <- eval(update(fit, paste("~ .", change), evaluate = FALSE), env)
  if (isTRUE(nobs(changed, use.fallback = TRUE) != nobs(fit, use.fallback = TRUE))) {
    stop(simpleError("number of rows in use has changed: remove missing values?", sys.call(-1L)))
  }
  changed
}

drop1.default <- function(object, scope, scale = 0, test = c("none", "Chisq"), k = 2, trace = FALSE, ...) {
  .refittedChanges(object, .termsToDrop(object, scope), -1, scale, match.arg(test), k, trace, ...)
}

add1.default <- function(object, scope, scale = 0, test = c("none", "Chisq"), k = 2, trace = FALSE, ...) {
  .refittedChanges(object, .termsToAdd(object, scope), 1, scale, match.arg(test), k, trace, ...)
}

drop1.mlm <- function(object, ...) stop("no 'drop1' method for \"mlm\" models")

add1.mlm <- function(object, ...) stop("no 'add1' method implemented for \"mlm\" models")

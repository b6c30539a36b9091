# Analysis of variance and of deviance, for the terms of one model or between several.

anova.lm <- function(object, ...) {
  if (...length()) return(anova.lmlist(object, ...))
  residual <- .weightedSquares(object, object$residuals)
  if (residual < 1e-10 * .weightedSquares(object, object$fitted.values)) {
    warning("ANOVA F-tests on an essentially perfect fit are unreliable")
  }
  groups <- .effectsByTerm(object)
  groups <- groups[names(groups) != "(Intercept)"]
  squares <- vapply(groups, function(rows) sum(object$effects[rows]^2), 0)
  table <- .varianceTable(lengths(groups), squares, object$df.residual, residual)
  .anovaTable(table, c("Analysis of Variance Table\n", paste("Response:", deparse1(formula(object)[[2L]]))))
}

# The positions of each term's orthogonal effects.
.effectsByTerm <- function(fit) {
  owners <- fit$assign[.estimableColumns(fit)]
  terms <- unique(owners)
  groups <- lapply(terms, function(term) which(owners == term))
  `names<-`(groups, c("(Intercept)", attr(fit$terms, "term.labels"))[terms + 1L])
}

.varianceTable <- function(df, squares, residualDf, unexplained) {
  names(squares) <- names(unexplained) <- NULL
  means <- squares / as.vector(df)
  ratios <- means / (unexplained / residualDf)
  .testTable(c(names(df), "Residuals"), list(
    Df = c(df, residualDf, use.names = FALSE),
    `Sum Sq` = c(squares, unexplained),
    `Mean Sq` = c(means, unexplained / residualDf),
    `F value` = c(ratios, NA_real_),
    `Pr(>F)` = c(pf(ratios, as.vector(df), residualDf, lower.tail = FALSE), NA)
  ))
}

# A data frame of columns that are known to agree, which costs far less than data.frame().
.testTable <- function(labels, columns) {
  `attributes<-`(columns, list(names = names(columns), row.names = labels, class = "data.frame"))
}

# Models can be compared only on one response and one set of cases.
.comparableModels <- function(models) {
  responses <- vapply(models, function(model) deparse1(formula(model)[[2L]]), "")
  differs <- responses != responses[1L]
  if (any(differs)) {
    problem <- "models with response %s removed because response differs from model 1"
    warning(simpleWarning(sprintf(problem, sQuote(deparse1(responses[differs]))), sys.call(-1L)))
  }
  models <- models[!differs]
  if (length(unique(vapply(models, function(model) length(model$residuals), 0))) > 1L) {
    stop(simpleError("models were not all fitted to the same size of dataset", sys.call(-1L)))
  }
  models
}

.describeModels <- function(models) {
  formulas <- vapply(models, function(model) paste(deparse(formula(model)), collapse = "\n"), "")
  paste0("Model ", format(seq_along(models)), ": ", formulas, collapse = "\n")
}

# Each model's residual degrees of freedom and deviance, and their changes from the model before.
.comparisonTable <- function(models, headings) {
  df <- as.numeric(lapply(models, df.residual))
  deviances <- as.numeric(lapply(models, deviance))
  columns <- list(df, deviances, c(NA, -diff(df)), c(NA, -diff(deviances)))
  .testTable(as.character(seq_along(models)), `names<-`(columns, headings))
}

anova.lmlist <- function(object, ..., scale = 0, test = "F") {
  models <- .comparableModels(list(object, ...))
  if (length(models) == 1L) return(anova.lm(object))
  table <- .comparisonTable(models, c("Res.Df", "RSS", "Df", "Sum of Sq"))
  if (!is.null(test)) {
    largest <- which.min(table$Res.Df)
    if (scale <= 0) scale <- table$RSS[largest] / table$Res.Df[largest]
    table <- stat.anova(table, test, scale, table$Res.Df[largest], length(object$residuals))
  }
  .anovaTable(table, c("Analysis of Variance Table\n", .describeModels(models)))
}

stat.anova <- function(table, test = c("Rao", "LRT", "Chisq", "F", "Cp"), scale, df.scale, n) {
  test <- match.arg(test)
  if (test == "Cp") {
    columns <- if ("RSS" %in% names(table)) c("RSS", "Res.Df") else c("Resid. Dev", "Resid. Df")
    return(cbind(table, Cp = table[, columns[1L]] + 2 * scale * (n - table[, columns[2L]])))
  }
  df <- table[, "Df"]
  changes <- table[, if (test == "Rao") "Rao" else intersect(c("Deviance", "Sum of Sq"), colnames(table))[1L]]
  statistics <- if (test == "F") changes / df / scale else changes / scale * sign(df)
  statistics[df %in% 0 | statistics < 0] <- NA
  tests <- if (test == "F") {
    list(F = statistics, `Pr(>F)` = pf(statistics, abs(df), df.scale, lower.tail = FALSE))
  } else {
    list(`Pr(>Chi)` = pchisq(statistics, abs(df), lower.tail = FALSE))
  }
  if (!is.data.frame(table)) return(cbind(table, do.call(cbind, tests)))
  .testTable(attr(table, "row.names"), c(table, tests))
}

anova.glm <- function(object, ..., dispersion = NULL, test = NULL) {
  others <- list(...)
  if (any(nzchar(names(others)))) {
    named <- nzchar(names(others))
    warning("the following arguments to 'anova.glm' are invalid and dropped: ", deparse1(others[named]))
    others <- others[!named]
  }
  others <- Filter(function(other) inherits(other, "glm"), others)
  if (length(others)) return(anova.glmlist(c(list(object), others), dispersion = dispersion, test = test))
  design <- model.matrix(object)
  labels <- attr(object$terms, "term.labels")
  columnsUpTo <- function(term) design[, attr(design, "assign") <= term, drop = FALSE]
  fits <- lapply(seq_along(labels), function(term) {
    if (term == length(labels)) object else .refitGlm(object, columnsUpTo(term))
  })
  df <- c(object$df.null, unlist(lapply(fits, `[[`, "df.residual")))
  deviances <- c(object$null.deviance, unlist(lapply(fits, `[[`, "deviance")))
  table <- data.frame(c(NA, -diff(df)), c(NA, pmax(0, -diff(deviances))), df, deviances)
  dimnames(table) <- list(c("NULL", labels), c("Df", "Deviance", "Resid. Df", "Resid. Dev"))
  if (identical(test, "Rao")) {
    smaller <- c(list(.refitGlm(object, columnsUpTo(0L))), fits)
    table$Rao <- c(NA, vapply(seq_along(labels), function(term) {
      .scoreStatistic(smaller[[term]], columnsUpTo(term))
    }, 0))
  }
  heading <- paste0(
    "Analysis of Deviance Table\n\nModel: ", object$family$family, ", link: ", object$family$link,
    "\n\nResponse: ", deparse1(object$terms[[2L]]), "\n\nTerms added sequentially (first to last)\n\n"
  )
  .anovaTable(.withDevianceTest(table, object, dispersion, test), heading)
}

anova.glmlist <- function(object, ..., dispersion = NULL, test = NULL) {
  models <- .comparableModels(object)
  if (length(models) == 1L) return(anova.glm(models[[1L]], dispersion = dispersion, test = test))
  table <- .comparisonTable(models, c("Resid. Df", "Resid. Dev", "Df", "Deviance"))
  if (identical(test, "Rao")) {
    table$Rao <- c(NA, vapply(seq_along(models)[-1L], function(position) {
      pair <- models[if (table$Df[position] > 0) position - 1:0 else position - 0:1]
      sign(table$Df[position]) * .scoreStatistic(pair[[1L]], model.matrix(pair[[2L]]))
    }, 0))
  }
  table <- .withDevianceTest(table, models[[which.min(table$`Resid. Df`)]], dispersion, test)
  .anovaTable(table, c("Analysis of Deviance Table\n", .describeModels(models)))
}

# By default the test is chi-squared when the dispersion is known, and F when it is estimated.
.withDevianceTest <- function(table, largest, dispersion, test) {
  if (isFALSE(test)) return(table)
  isKnown <- !is.null(dispersion) || !is.na(.fixedDispersion(largest$family))
  if (is.null(test)) {
    test <- if (isKnown) "Chisq" else "F"
  } else if (test == "F" && isKnown) {
    subject <- if (is.null(dispersion)) {
      sprintf("a '%s' family", largest$family$family)
    } else {
      "a fixed dispersion"
    }
    warning(simpleWarning(paste("using F test with", subject, "is inappropriate"), sys.call(-1L)))
  }
  scaleDf <- if (isKnown) Inf else largest$df.residual
  stat.anova(table, test, dispersion %||% .dispersionOf(largest), scaleDf, length(largest$residuals))
}

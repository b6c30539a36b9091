# Log-linear models for tables, as a formula for stats::loglin.

.countsFor <- function(formula, data, call, caller) {
  if (is.array(data)) return(data)
  call <- call[c(1L, which(names(call) %in% c("data", "subset", "na.action")))]
  call[[1L]] <- quote(stats::xtabs)
  call$formula <- reformulate(sprintf("`%s`", all.vars(formula[[length(formula)]])),
                              if (length(formula) == 3L) formula[[2L]], env = environment(formula))
  eval(call, caller)
}

# A formula may name a dimension by its number.
.namedDimensions <- function(code, names) {
  if (is.numeric(code)) return(as.name(names[code]))
  if (!is.call(code)) return(code)
  operands <- if (identical(code[[1L]], quote(`^`))) 2L else seq_along(code)[-1L]
  for (index in operands) code[[index]] <- .namedDimensions(code[[index]], names)
  code
}

loglm <- function(formula, data = NULL, subset, na.action, fitted = FALSE, keep.frequencies = fitted,
                  param = TRUE, eps = 0.1, iter = 40, print = FALSE, start = rep(1, length(counts))) {
  call <- match.call()
  counts <- .countsFor(formula, data, call, parent.frame())
  names <- names(dimnames(counts))
  if (is.null(names) || !all(nzchar(names))) names <- as.character(seq_along(dim(counts)))
  dimnames(counts) <- setNames(dimnames(provideDimnames(counts)), names)
  right <- .namedDimensions(formula[[length(formula)]], names)
  terms <- terms(eval(call("~", right)),
                 data = as.data.frame(setNames(as.list(names), names), optional = TRUE))
  members <- attr(terms, "factors") > 0L
  axes <- match(gsub("`", "", rownames(members), fixed = TRUE), names)
  if (anyNA(axes)) stop("the formula names a dimension that the table lacks")
  # The margins to fit are the terms that no other term contains.
  widest <- which(rowSums(crossprod(members, !members) == 0) == 1L)
  margins <- lapply(unname(widest), function(term) axes[members[, term]])
  fit <- loglin(counts, margins, start, fit = TRUE, eps = eps, iter = iter, param = param, print = print)
  details <- list(call = call, formula = formula, deviance = fit$lrt, nobs = length(counts), terms = terms)
  kept <- list(fitted = if (fitted) fit$fit, frequencies = if (keep.frequencies) counts)
  structure(c(fit[names(fit) != "fit"], details, Filter(length, kept)),
            tables = list(observed = counts, expected = fit$fit), class = "loglm")
}

.printFitStatistics <- function(x) {
  statistics <- c("Likelihood Ratio" = x$lrt, Pearson = x$pearson)
  chance <- if (x$df > 0) 1 - pchisq(statistics, x$df) else 1
  cat("\nStatistics:\n")
  print(cbind("X^2" = statistics, df = x$df, "P(> X^2)" = chance))
}

print.loglm <- function(x, ...) {
  cat("Call:\n")
  print(x$call)
  .printFitStatistics(x)
  invisible(x)
}

summary.loglm <- function(object, ...) {
  .refuseInDots("fitted")
  structure(object, class = "summary.loglm")
}

print.summary.loglm <- function(x, ...) {
  cat("Formula:\n")
  print(x$formula)
  .printFitStatistics(x)
  invisible(x)
}

coef.loglm <- function(object, ...) object$param

extractAIC.loglm <- function(fit, scale, k = 2, ...) (fit$nobs - fit$df) * c(1, k) + c(0, fit$deviance)

nobs.loglm <- function(object, ...) object$nobs

# GNU R keeps neither table unless asked to, and says so when it needs them.
fitted.loglm <- function(object, ...) {
  if (is.null(object$fitted)) cat("Re-fitting to get fitted values\n")
  unclass(attr(object, "tables")$expected)
}

residuals.loglm <- function(object, type = c("deviance", "pearson", "response"), ...) {
  if (is.null(object$frequencies)) cat("Re-fitting to get frequencies and fitted values\n")
  observed <- unclass(attr(object, "tables")$observed)
  expected <- unclass(attr(object, "tables")$expected)
  excess <- structure(observed - expected, call = NULL, class = "table")
  switch(match.arg(type),
    deviance = sign(excess) * sqrt(abs(poisson()$dev.resids(c(observed), c(expected), 1))),
    pearson = excess / sqrt(c(expected)),
    response = excess
  )
}

anova.loglm <- function(object, ...) {
  if (...length() == 0L) return(object)
  fits <- list(object, ...)
  fits <- fits[order(-vapply(fits, `[[`, 0, "df"))]
  deviances <- c(vapply(fits, deviance, 0), 0)
  degrees <- c(vapply(fits, `[[`, 0, "df"), 0)
  gain <- c(NA, -diff(deviances))
  spent <- c(NA, -diff(degrees))
  table <- cbind(deviances, degrees, gain, spent, round(1 - pchisq(gain, spent), 5L))
  dimnames(table) <- list(
    c(paste("Model", seq_along(fits)), "Saturated"),
    c("Deviance", "df", "Delta(Dev)", "Delta(df)", "P(> Delta(Dev)")
  )
  structure(table, formulae = lapply(fits, `[[`, "formula"), class = "anova.loglm")
}

print.anova.loglm <- function(x, ...) {
  formulas <- attr(x, "formulae")
  cat("LR tests for hierarchical log-linear models\n\n")
  cat(sprintf("Model %d:\n %s \n", seq_along(formulas), vapply(formulas, deparse1, "")), "\n", sep = "")
  print(unclass(x)[, ], na.print = "", ...)
  invisible(x)
}

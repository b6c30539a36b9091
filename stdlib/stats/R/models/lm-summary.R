# The summary of a linear model.

summary.lm <- function(object, correlation = FALSE, symbolic.cor = FALSE, ...) {
  if (is.null(object$terms)) stop("invalid 'lm' object:  no 'terms' component")
  weights <- object$weights %||% 1
  residuals <- sqrt(weights) * object$residuals
  squares <- sum(weights * object$residuals^2)
  variance <- squares / object$df.residual
  fitted <- object$fitted.values - (object$offset %||% 0)
  if (object$rank && is.finite(variance) && variance < (mean(fitted)^2 + var(c(fitted))) * 1e-30) {
    warning("essentially perfect fit: summary may be unreliable")
  }
  covariance <- .unscaledCovariance(object)
  estimates <- object$coefficients[.estimableColumns(object)]
  summary <- c(
    object[c("call", "terms", if (!is.null(object$weights)) "weights")],
    list(
      residuals = residuals,
      coefficients = .coefficientTable(estimates, sqrt(diag(covariance) * variance), object$df.residual),
      aliased = is.na(object$coefficients),
      sigma = sqrt(variance),
      df = c(object$rank, object$df.residual, length(object$coefficients))
    ),
    .explainedVariation(object, fitted, squares)
  )
  summary <- .withFields(summary,
    cov.unscaled = covariance, correlation = if (correlation) .correlationOf(covariance),
    symbolic.cor = if (correlation) symbolic.cor, na.action = object$na.action
  )
  structure(summary, class = "summary.lm")
}

.correlationOf <- function(covariance) covariance / tcrossprod(sqrt(diag(covariance)))

# Tests are by t with `df` degrees of freedom, or by z when that is NULL.
.coefficientTable <- function(estimates, errors, df) {
  statistics <- estimates / errors
  if (is.null(df)) {
    tests <- cbind(`z value` = statistics, `Pr(>|z|)` = 2 * pnorm(-abs(statistics)))
  } else {
    tests <- cbind(
      `t value` = statistics, `Pr(>|t|)` = if (df > 0) 2 * pt(-abs(statistics), df) else errors * NaN
    )
  }
  cbind(Estimate = estimates, `Std. Error` = errors, tests)
}

.explainedVariation <- function(fit, fitted, unexplained) {
  intercept <- attr(fit$terms, "intercept")
  if (fit$rank <= intercept) return(list(r.squared = 0, adj.r.squared = 0))
  weights <- fit$weights
  center <- if (!intercept) {
    0
  } else if (is.null(weights)) {
    mean(fitted)
  } else {
    sum(weights * fitted / sum(weights))
  }
  explained <- sum((weights %||% 1) * (fitted - center)^2)
  share <- explained / (explained + unexplained)
  modelDf <- fit$rank - intercept
  ratio <- (explained / modelDf) / (unexplained / fit$df.residual)
  list(
    r.squared = share,
    adj.r.squared = 1 - (1 - share) * ((fit$df.residual + modelDf) / fit$df.residual),
    fstatistic = c(value = ratio, numdf = modelDf, dendf = fit$df.residual)
  )
}

print.summary.lm <- function(x, digits = max(3L, getOption("digits") - 3L), symbolic.cor = x$symbolic.cor,
                             signif.stars = getOption("show.signif.stars"), ...) {
  .printCall(x$call)
  cat(if (!is.null(x$weights) && diff(range(x$weights))) "Weighted ", "Residuals:\n", sep = "")
  residualDf <- x$df[2L]
  if (residualDf > 5L) {
    print(zapsmall(.residualQuartiles(x$residuals), digits + 1L), digits = digits, ...)
  } else if (residualDf > 0L) {
    print(x$residuals, digits = digits, ...)
  } else {
    cat("ALL", x$df[1L], "residuals are 0: no residual degrees of freedom!\n")
  }
  if (length(x$aliased)) cat("\n")
  .printCoefficients(x, digits, signif.stars, ...)
  cat("\nResidual standard error:", format(signif(x$sigma, digits)), "on", residualDf, "degrees of freedom\n")
  .printMissingness(x$na.action)
  if (!is.null(x$fstatistic)) .printOverallFit(x, digits)
  .printCorrelations(x$correlation, symbolic.cor, digits)
  cat("\n")
  invisible(x)
}

.residualQuartiles <- function(residuals) {
  `names<-`(quantile(residuals, na.rm = TRUE, names = FALSE), c("Min", "1Q", "Median", "3Q", "Max"))
}

.printCoefficients <- function(summary, digits, signif.stars, ...) {
  aliased <- summary$aliased
  if (!length(aliased)) return(cat("\nNo Coefficients\n"))
  note <- if (any(aliased)) sprintf(" (%d not defined because of singularities)", sum(aliased))
  cat("Coefficients:", note, "\n", sep = "")
  table <- summary$coefficients
  if (any(aliased)) {
    table <- matrix(NA_real_, length(aliased), ncol(table), dimnames = list(names(aliased), colnames(table)))
    table[!aliased, ] <- summary$coefficients
  }
  printCoefmat(table, digits = digits, signif.stars = signif.stars, na.print = "NA", ...)
}

.printMissingness <- function(omitted) {
  note <- naprint(omitted)
  if (nzchar(note)) cat("  (", note, ")\n", sep = "")
}

.printOverallFit <- function(summary, digits) {
  number <- function(value) formatC(value, digits = digits)
  test <- unname(summary$fstatistic)
  probability <- format.pval(pf(test[1L], test[2L], test[3L], lower.tail = FALSE), digits = digits)
  cat("Multiple R-squared: ", number(summary$r.squared))
  cat(",\tAdjusted R-squared: ", number(summary$adj.r.squared), "\n")
  cat("F-statistic:", number(test[1L]), "on", test[2L], "and", test[3L], "DF,  p-value:", probability)
  cat("\n")
}

.printCorrelations <- function(correlations, symbolic, digits) {
  if (NCOL(correlations) < 2L) return()
  cat("\nCorrelation of Coefficients:\n")
  if (isTRUE(symbolic)) return(print(symnum(correlations, abbr.colnames = NULL)))
  cells <- format(round(correlations, 2L), nsmall = 2L, digits = digits)
  cells[upper.tri(cells, diag = TRUE)] <- ""
  print(cells[-1L, -ncol(cells), drop = FALSE], quote = FALSE)
}

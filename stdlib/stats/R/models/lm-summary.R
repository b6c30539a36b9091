# Printing the summary of a linear model.

.correlationOf <- function(covariance) covariance / tcrossprod(sqrt(diag(covariance)))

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

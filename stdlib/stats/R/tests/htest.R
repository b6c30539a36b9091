# What the hypothesis tests share: their result and its printing.

# For tests whose results leave out the components that do not apply, rather than holding NULL.
.compactHtest <- function(...) {
  do.call(.htest, Filter(Negate(is.null), list(...)))
}

.chiSquaredHtest <- function(statistic, label, df, method, data_name, ...) {
  p_value <- pchisq(statistic, df, lower.tail = FALSE)
  names(statistic) <- label
  .htest(
    statistic = statistic, parameter = c(df = df), p.value = p_value, method = method,
    data.name = data_name, ...
  )
}

.stopInCaller <- function(message) {
  stop(simpleError(message, sys.call(-2L)))
}

.checkConfidenceLevel <- function(level) {
  if (length(level) != 1L || !is.finite(level) || level < 0 || level > 1) {
    .stopInCaller("'conf.level' must be a single number between 0 and 1")
  }
}

print.htest <- function(x, digits = getOption("digits"), prefix = "\t", ...) {
  cat("\n")
  cat(strwrap(x$method, prefix = prefix), sep = "\n")
  cat("\ndata:  ", x$data.name, "\n", sep = "")
  labelled <- function(values) {
    if (!is.null(values)) paste(names(values), "=", format(values, digits = max(1L, digits - 2L)))
  }
  findings <- c(labelled(x$statistic), labelled(x$parameter))
  if (!is.null(x$p.value)) {
    shown <- format.pval(x$p.value, digits = max(1L, digits - 3L))
    findings <- c(findings, paste("p-value", if (startsWith(shown, "<")) shown else paste("=", shown)))
  }
  cat(strwrap(paste(findings, collapse = ", ")), sep = "\n")
  if (!is.null(x$alternative)) .printAlternative(x$alternative, x$null.value, digits, ...)
  if (!is.null(x$conf.int)) {
    cat(format(100 * attr(x$conf.int, "conf.level")), " percent confidence interval:\n", sep = "")
    cat(" ", paste(format(x$conf.int[1:2], digits = digits), collapse = " "), "\n", sep = "")
  }
  if (!is.null(x$estimate)) {
    cat("sample estimates:\n")
    print(x$estimate, digits = digits, ...)
  }
  cat("\n")
  invisible(x)
}

.printAlternative <- function(alternative, null, digits, ...) {
  if (length(null) == 1L) {
    relation <- switch(alternative, less = "less than", greater = "greater than", two.sided = "not equal to")
    cat("alternative hypothesis: true ", names(null), " is ", relation, " ", null, "\n", sep = "")
    return(invisible())
  }
  cat("alternative hypothesis: ", alternative, "\n", sep = "")
  if (!is.null(null)) {
    cat("null values:\n")
    print(null, digits = digits, ...)
  }
}

# What the hypothesis tests share: their result, its printing, tails, intervals and formula interfaces.

# For tests whose results leave out the components that do not apply, rather than holding NULL.
.compactHtest <- function(...) {
  do.call(.htest, Filter(Negate(is.null), list(...)))
}

# The two tails are promises, so a one-sided test computes only its own.
.pValue <- function(alternative, lower, upper) {
  switch(alternative, less = lower, greater = upper, two.sided = min(1, 2 * min(lower, upper)))
}

.normalPValue <- function(alternative, z) {
  .pValue(alternative, pnorm(z), pnorm(z, lower.tail = FALSE))
}

.tPValue <- function(alternative, t, df) {
  switch(alternative, less = pt(t, df), greater = pt(t, df, lower.tail = FALSE), 2 * pt(-abs(t), df))
}

.chiSquaredHtest <- function(statistic, label, df, method, data_name, ...) {
  p_value <- pchisq(statistic, df, lower.tail = FALSE)
  names(statistic) <- label
  .htest(
    statistic = statistic, parameter = c(df = df), p.value = p_value, method = method,
    data.name = data_name, ...
  )
}

# `lower` and `upper` give the limit that leaves a given probability outside. An open end comes from `range`.
.confidenceInterval <- function(alternative, level, lower, upper, range = c(-Inf, Inf)) {
  outside <- if (alternative == "two.sided") (1 - level) / 2 else 1 - level
  if (alternative != "less") range[1L] <- lower(outside)
  if (alternative != "greater") range[2L] <- upper(outside)
  attr(range, "conf.level") <- level
  range
}

.symmetricInterval <- function(alternative, level, centre, error, quantile = qnorm) {
  margin <- error * quantile(if (alternative == "two.sided") 1 - (1 - level) / 2 else level)
  .confidenceInterval(alternative, level, function(p) centre - margin, function(p) centre + margin)
}

.stopInCaller <- function(message) {
  stop(simpleError(message, sys.call(-2L)))
}

.checkConfidenceLevel <- function(level) {
  if (length(level) != 1L || !is.finite(level) || level < 0 || level > 1) {
    .stopInCaller("'conf.level' must be a single number between 0 and 1")
  }
}

# The sum of t^3 - t over groups of t tied values, by which ties shrink the variance of ranks.
.tieCorrection <- function(x) {
  sizes <- tabulate(match(x, x))
  sum(sizes^3 - sizes)
}

# The model frame for a formula method's matched call.
.testFrame <- function(call, envir) {
  call <- call[c(1L, match(c("formula", "data", "subset", "na.action"), names(call), 0L))]
  call[[1L]] <- quote(stats::model.frame)
  if (!is.null(call$data)) {
    data <- eval(call$data, envir)
    call$data <- if (is.matrix(data)) as.data.frame(data) else data
  }
  eval(call, envir)
}

# Runs `two` on the groups of `response ~ group`, or `one` on the response of `response ~ 1`.
.testByFormula <- function(formula, call, envir, two, one = NULL) {
  if (length(formula) != 3L) .stopInCaller("'formula' missing or incorrect")
  frame <- .testFrame(call, envir)
  if (length(frame) == 1L && !is.null(one)) {
    result <- one(frame[[1L]])
  } else {
    if (length(frame) != 2L) .stopInCaller("'formula' missing or incorrect")
    if ("paired" %in% names(call)) .stopInCaller("cannot use 'paired' in formula method")
    group <- factor(frame[[2L]])
    if (nlevels(group) != 2L) .stopInCaller("grouping factor must have exactly 2 levels")
    samples <- split(frame[[1L]], group)
    result <- two(samples[[1L]], samples[[2L]], levels(group))
  }
  result$data.name <- paste(names(frame), collapse = " by ")
  result
}

# For a test that takes one sample, or two paired ones.
.onResponse <- function(test, ...) {
  function(response) {
    if (!inherits(response, "Pair")) return(test(response, ...))
    test(response[, 1L], response[, 2L], paired = TRUE, ...)
  }
}

Pair <- function(x, y) {
  structure(cbind(x, y), class = "Pair")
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

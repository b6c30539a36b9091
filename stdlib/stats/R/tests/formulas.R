# The formula methods of tests on one or two samples.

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

t.test.formula <- function(formula, data, subset, na.action = na.pass, ...) {
  by_group <- function(x, y, groups) {
    result <- t.test(x, y, ...)
    compared <- paste("group", groups, collapse = " and ")
    names(result$estimate) <- paste("mean in group", groups)
    names(result$null.value) <- paste("difference in means between", compared)
    result
  }
  .testByFormula(formula, match.call(), parent.frame(), by_group, .onResponse(t.test, ...))
}

wilcox.test.formula <- function(formula, data, subset, na.action = na.pass, ...) {
  by_group <- function(x, y, groups) wilcox.test(x, y, ...)
  .testByFormula(formula, match.call(), parent.frame(), by_group, .onResponse(wilcox.test, ...))
}

cor.test.formula <- function(formula, data, subset, na.action, ...) {
  if (missing(formula) || length(formula) != 2L) stop("'formula' missing or invalid")
  frame <- .testFrame(match.call(), parent.frame())
  if (length(frame) != 2L) stop("invalid formula")
  result <- cor.test(frame[[1L]], frame[[2L]], ...)
  result$data.name <- paste(names(frame), collapse = " and ")
  result
}

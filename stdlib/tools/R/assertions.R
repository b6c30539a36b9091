# Evaluates `expr` until its end or an error, and gives every condition that it signalled.
.conditionsFrom <- function(expr) {
  signalled <- list()
  note <- function(condition) {
    signalled[[length(signalled) + 1L]] <<- condition
    if (inherits(condition, "warning")) tryInvokeRestart("muffleWarning")
  }
  tryCatch(withCallingHandlers(expr, condition = note), error = identity)
  signalled
}

.assertSignalled <- function(expr, classes, code, verbose) {
  signalled <- .conditionsFrom(expr)
  wanted <- Filter(function(condition) length(classes) == 0L || inherits(condition, classes), signalled)
  what <- if (length(classes) == 0L) "any condition" else paste(classes, collapse = " or ")
  if (length(wanted) == 0L) stop("Failed to get ", what, " in evaluating ", code, call. = FALSE)
  if (verbose) for (condition in wanted) message("Asserted ", what, ": ", conditionMessage(condition))
  invisible(signalled)
}

assertCondition <- function(expr, ..., .exprString = deparse1(substitute(expr)), verbose = FALSE) {
  .assertSignalled(expr, c(...), .exprString, verbose)
}

assertError <- function(expr, classes = "error", verbose = FALSE) {
  .assertSignalled(expr, classes, deparse1(substitute(expr)), verbose)
}

assertWarning <- function(expr, classes = "warning", verbose = FALSE) {
  code <- deparse1(substitute(expr))
  signalled <- .assertSignalled(expr, classes, code, verbose)
  if (any(vapply(signalled, inherits, NA, "error"))) {
    stop("Got warning in evaluating ", code, ", but also an error", call. = FALSE)
  }
  invisible(signalled)
}

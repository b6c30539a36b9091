system.time <- function(expr, gcFirst = TRUE) {
  started <- proc.time()
  expr
  proc.time() - started
}

summary.proc_time <- function(object, ...) {
  times <- unclass(object)
  totals <- c(user = times[[1L]] + times[[4L]], system = times[[2L]] + times[[5L]], elapsed = times[[3L]])
  structure(totals, class = c("summaryDefault", "table"))
}

print.proc_time <- function(x, ...) {
  print(unclass(summary(x)), ...)
  invisible(x)
}

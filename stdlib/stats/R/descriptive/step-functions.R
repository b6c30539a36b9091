# A step function is a closure from `approxfun`. Scripts and plot methods read its environment's `x`, `y`,
# `yleft`, `yright` and `f`, as they do in GNU R.

stepfun <- function(x, y, f = as.numeric(right), ties = "ordered", right = FALSE) {
  if (is.unsorted(x)) stop("stepfun: 'x' must be ordered increasingly")
  n <- length(x)
  if (n == 0L) stop("'x' must have length >= 1")
  if (length(y) != n + 1L) stop("'y' must be one longer than 'x'")
  atKnots <- if (right) y[-(n + 1L)] else y[-1L]
  steps <- approxfun(x, atKnots, "constant", yleft = y[1L], yright = y[n + 1L], f = f, ties = ties)
  structure(steps, class = c("stepfun", "function"), call = sys.call())
}

is.stepfun <- function(x) is.function(x) && inherits(x, "stepfun")

as.stepfun <- function(x, ...) UseMethod("as.stepfun")

as.stepfun.default <- function(x, ...) {
  if (is.stepfun(x)) x else stop("no 'as.stepfun' method available for 'x'")
}

knots <- function(Fn, ...) UseMethod("knots")

knots.stepfun <- function(Fn, ...) environment(Fn)$x

ecdf <- function(x) {
  x <- sort(x)
  if (length(x) == 0L) stop("'x' must have 1 or more non-missing values")
  ends <- which(c(x[-1L] != x[-length(x)], TRUE), useNames = FALSE)
  steps <- .interpolator(as.double(x[ends]), ends / length(x), 2L, yleft = 0, yright = 1, f = 0, na.rm = TRUE)
  environment(steps)$nobs <- length(x)
  structure(steps, class = c("ecdf", "stepfun", "function"), call = sys.call())
}

quantile.ecdf <- function(x, ...) {
  steps <- environment(x)
  quantile(rep(steps$x, diff(c(0, round(steps$nobs * steps$y)))), ...)
}

# The first three values and the last two.
.endsListed <- function(values, digits) {
  listed <- function(part) paste(formatC(part, digits = digits), collapse = ", ")
  n <- length(values)
  if (n <= 5L) listed(values) else paste0(listed(values[1:3]), ",  ..., ", listed(values[n - 1:0]))
}

.printKnots <- function(x, title, digits, ...) {
  cat(title, "\nCall: ", sep = "")
  print(attr(x, "call"), ...)
  cat(" x[1:", length(knots(x)), "] = ", .endsListed(knots(x), digits), "\n", sep = "")
}

# GNU R lists these for left-continuous steps too, which repeats the first level and omits the last.
.plateauLevels <- function(x) {
  c(environment(x)$yleft, environment(x)$y)
}

print.ecdf <- function(x, digits = getOption("digits") - 2L, ...) {
  .printKnots(x, "Empirical CDF ", digits, ...)
  invisible(x)
}

print.stepfun <- function(x, digits = getOption("digits") - 2L, ...) {
  .printKnots(x, "Step function", digits, ...)
  levels <- .plateauLevels(x)
  cat(length(levels), " plateau levels = ", .endsListed(levels, digits), "\n", sep = "")
  invisible(x)
}

summary.ecdf <- function(object, ...) {
  header <- paste("Empirical CDF:\t ", length(knots(object)), "unique values with summary\n")
  structure(summary(knots(object), ...), header = header, class = "summary.ecdf")
}

print.summary.ecdf <- function(x, ...) {
  cat(attr(x, "header"))
  print(structure(x, header = NULL, class = "summaryDefault"), ...)
  invisible(x)
}

summary.stepfun <- function(object, ...) {
  n <- length(knots(object))
  long <- n > 6L
  show <- function(values) print(if (long) summary(values) else values)
  cat("Step function with continuity 'f'=", format(environment(object)$f), ", ", n, "knots")
  cat(if (long) " with summary\n" else " at\n")
  show(knots(object))
  cat(if (long) "\n" else "  ", "and\t", n + 1L, " plateau levels (y) ", sep = "")
  cat(if (long) "with summary\n" else "at\n")
  show(.plateauLevels(object))
  invisible()
}

# Contingency tables and their margins. `table` itself is native.

is.table <- function(x) inherits(x, "table")

as.table <- function(x, ...) UseMethod("as.table")

as.table.default <- function(x, ...) {
  if (is.table(x)) return(x)
  if (!is.array(x) && !is.numeric(x)) stop("cannot coerce to a table")
  x <- provideDimnames(as.array(x))
  class(x) <- c("table", oldClass(x))
  x
}

`[.table` <- function(x, i, j, ..., drop = TRUE) {
  cells <- NextMethod()
  if (length(dim(cells))) class(cells) <- "table"
  cells
}

# A data frame with a row for each cell of an array and a column for each axis.
.tableMarginLabels <- function(x, sep, base, stringsAsFactors) {
  labels <- dimnames(provideDimnames(x, sep = sep, base = base))
  expand.grid(labels, KEEP.OUT.ATTRS = FALSE, stringsAsFactors = stringsAsFactors)
}

as.data.frame.table <- function(x, row.names = NULL, ..., responseName = "Freq", stringsAsFactors = TRUE,
                                sep = "", base = list(LETTERS)) {
  counts <- structure(list(as.vector(x)), names = responseName)
  data.frame(.tableMarginLabels(x, sep, base, stringsAsFactors), counts, row.names = row.names)
}

marginSums <- function(x, margin = NULL) {
  if (!is.array(x)) {
    if (!is.numeric(x)) stop("'x' is not an array")
    dim(x) <- length(x)
  }
  if (length(margin) == 0L) return(sum(x))
  sums <- apply(x, margin, sum)
  if (is.character(margin)) margin <- match(margin, names(dimnames(x)))
  sums <- array(sums, dim(x)[margin], dimnames(x)[margin])
  class(sums) <- oldClass(x)
  sums
}

margin.table <- function(x, margin = NULL) marginSums(x, margin)

proportions <- function(x, margin = NULL) {
  if (length(margin) == 0L) return(x / sum(x))
  sweep(x, margin, marginSums(x, margin), `/`, check.margin = FALSE)
}

prop.table <- function(x, margin = NULL) proportions(x, margin)

# Pearson's test that all the factors are independent.
summary.table <- function(object, ...) {
  if (!is.table(object)) stop("'object' must inherit from class \"table\"")
  extents <- dim(object)
  cases <- sum(object)
  result <- list(n.vars = length(extents), n.cases = cases)
  if (length(extents) > 1L) {
    shares <- lapply(seq_along(extents), function(axis) as.vector(marginSums(object, axis)) / cases)
    expected <- as.vector(Reduce(outer, shares)) * cases
    statistic <- sum((as.vector(object) - expected)^2 / expected)
    freedom <- prod(extents) - 1 - sum(extents - 1)
    result <- c(result, list(statistic = statistic, parameter = freedom, approx.ok = all(expected >= 5),
                             p.value = stats::pchisq(statistic, freedom, lower.tail = FALSE),
                             call = attr(object, "call")))
  }
  structure(result, class = "summary.table")
}

print.summary.table <- function(x, digits = max(1L, getOption("digits") - 3L), ...) {
  if (!is.null(x$call)) {
    cat("Call: ")
    print(x$call)
  }
  cat("Number of cases in table:", x$n.cases, "\nNumber of factors:", x$n.vars, "\n")
  if (x$n.vars > 1L) {
    cat("Test for independence of all factors:\n\tChisq = ",
        format(round(x$statistic, max(0, digits - log10(x$statistic)))),
        ", df = ", x$parameter, ", p-value = ", format.pval(x$p.value, digits, eps = 0), "\n", sep = "")
    if (!x$approx.ok) cat("\tChi-squared approximation may be incorrect\n")
  }
  invisible(x)
}

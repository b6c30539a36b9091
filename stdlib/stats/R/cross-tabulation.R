# Tables from a formula, and tables with their margins attached.

xtabs <- function(formula = ~., data = parent.frame(), subset, sparse = FALSE, na.action, na.rm = FALSE,
                  addNA = FALSE, exclude = if (!addNA) c(NA, NaN), drop.unused.levels = FALSE) {
  if (missing(formula) && missing(data)) stop("must supply either 'formula' or 'data'")
  if (sparse) stop("'sparse = TRUE' is not supported")
  formula <- as.formula(formula)
  if (is.array(data)) data <- as.data.frame(data)
  if (any(attr(terms(formula, data = data), "order") > 1L)) stop("interactions are not allowed")
  if (missing(na.action)) na.action <- na.pass
  frame <- .frameFor(formula, data, if (!missing(subset)) substitute(subset), na.action)
  weighted <- length(formula) == 3L
  excluding <- !missing(exclude)
  factors <- lapply(if (weighted) frame[-1L] else frame, function(key) {
    if (!is.factor(key)) key <- factor(key, exclude = exclude)
    if (excluding) key <- factor(key, levels(key), exclude = exclude)
    if (addNA) key <- addNA(key, ifany = TRUE)
    key[, drop = drop.unused.levels]
  })
  cells <- if (weighted) .weightedCells(frame[[1L]], factors, na.rm) else table(factors)
  structure(cells, class = c("xtabs", "table"), call = match.call())
}

# The sum of the weights in each cell. A matrix of weights adds an axis.
.weightedCells <- function(weights, factors, na.rm) {
  total <- function(values) tapply(values, factors, sum, na.rm = na.rm, default = 0L)
  if (NCOL(weights) == 1L) return(total(weights))
  layers <- lapply(as.data.frame(weights), total)
  array(unlist(layers), c(dim(layers[[1L]]), length(layers)), c(dimnames(layers[[1L]]), list(names(layers))))
}

print.xtabs <- function(x, na.print = "", ...) {
  print.table(structure(x, call = NULL), na.print = na.print, ...)
  invisible(x)
}

addmargins <- function(A, margin = seq_along(dim(A)), FUN = sum, quiet = FALSE) {
  if (is.null(dim(A))) stop("'A' must be an array or table")
  if (is.character(margin)) margin <- match(margin, names(dimnames(A)))
  summaries <- if (missing(FUN)) list(Sum = sum) else .labelledFunctions(FUN, substitute(FUN))
  summaries <- if (length(margin) == 1L) list(summaries) else .perMargin(summaries, length(margin))
  extended <- unclass(A)
  for (step in seq_along(margin)) extended <- .appendMargin(extended, margin[step], summaries[[step]])
  if (!quiet && !missing(FUN) && length(margin) > 1L) {
    cat("Margins computed over dimensions\nin the following order:\n")
    cat(paste0(seq_along(margin), ": ", names(dimnames(A))[margin], "\n"), sep = "")
  }
  if (is.table(A)) class(extended) <- c("table", class(extended))
  extended
}

# A list, perhaps nested, of functions, each named by its code unless it has a name.
.labelledFunctions <- function(functions, code) {
  if (!is.list(functions)) return(setNames(list(match.fun(functions)), deparse1(code)))
  literal <- is.call(code) && length(code) == length(functions) + 1L
  labels <- names(functions) %||% character(length(functions))
  for (position in seq_along(functions)) {
    ownCode <- if (literal) code[[position + 1L]]
    entry <- functions[[position]]
    if (is.list(entry)) functions[[position]] <- .labelledFunctions(entry, ownCode)
    if (!nzchar(labels[position]) && is.name(ownCode)) labels[position] <- as.character(ownCode)
  }
  setNames(functions, labels)
}

.perMargin <- function(summaries, count) {
  if (length(summaries) == 1L) summaries <- rep(summaries, count)
  if (length(summaries) != count) {
    stop("length of FUN, ", length(summaries), ",\n does not match the length of the margins, ", count,
         call. = FALSE)
  }
  lapply(seq_len(count), function(step) summaries[step])
}

.appendMargin <- function(cells, axis, summaries) {
  while (length(summaries) == 1L && is.list(summaries[[1L]])) summaries <- summaries[[1L]]
  extents <- dim(cells)
  labels <- dimnames(cells) %||% vector("list", length(extents))
  axisLast <- c(seq_along(extents)[-axis], axis)
  lines <- matrix(aperm(cells, axisLast), ncol = extents[axis])
  added <- unlist(lapply(summaries, function(summary) apply(lines, 1L, summary)), use.names = FALSE)
  labels[[axis]] <- c(labels[[axis]] %||% character(extents[axis]), names(summaries))
  extents[axis] <- extents[axis] + length(summaries)
  array(aperm(array(as.double(c(lines, added)), extents[axisLast]), order(axisLast)), extents, labels)
}

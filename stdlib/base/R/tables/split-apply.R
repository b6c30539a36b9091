# Splitting data into groups and applying a function to each.

.rowsByGroup <- function(x, f, drop, ...) {
  if (inherits(f, "formula")) f <- .formulaVariables(f, x)
  split.default(seq_len(nrow(x)), f, drop = drop, ...)
}

split.data.frame <- function(x, f, drop = FALSE, ...) {
  lapply(.rowsByGroup(x, f, drop, ...), function(rows) x[rows, , drop = FALSE])
}

`split<-` <- function(x, f, drop = FALSE, ..., value) UseMethod("split<-")


`split<-.data.frame` <- function(x, f, drop = FALSE, ..., value) {
  groups <- .rowsByGroup(x, f, drop, ...)
  for (group in seq_along(groups)) x[groups[[group]], ] <- value[[(group - 1L) %% length(value) + 1L]]
  x
}

unsplit <- function(value, f, drop = FALSE) {
  blanks <- rep(NA_integer_, length(if (is.list(f)) f[[1L]] else f))
  if (is.data.frame(value[[1L]])) {
    whole <- value[[1L]][blanks, , drop = FALSE]
    row.names(whole) <- unsplit(lapply(value, row.names), f, drop = drop)
  } else {
    whole <- value[[1L]][blanks]
  }
  split(whole, f, drop = drop) <- value
  whole
}

by <- function(data, INDICES, FUN, ..., simplify = TRUE) UseMethod("by")

by.default <- function(data, INDICES, FUN, ..., simplify = TRUE) {
  if (length(dim(data)) > 1L) return(by(as.data.frame(data), INDICES, FUN, ..., simplify = simplify))
  if (!is.list(INDICES)) INDICES <- structure(list(INDICES), names = deparse(substitute(INDICES))[1L])
  FUN <- match.fun(FUN)
  results <- tapply(seq_along(data), INDICES, function(rows) FUN(data[rows], ...), simplify = simplify)
  structure(results, call = match.call(), class = "by")
}

by.data.frame <- function(data, INDICES, FUN, ..., simplify = TRUE) {
  if (inherits(INDICES, "formula")) INDICES <- .formulaVariables(INDICES, data)
  if (!is.list(INDICES)) INDICES <- structure(list(INDICES), names = deparse(substitute(INDICES))[1L])
  FUN <- match.fun(FUN)
  on_rows <- function(x) FUN(data[x, , drop = FALSE], ...)
  results <- tapply(seq_len(nrow(data)), INDICES, on_rows, simplify = simplify)
  structure(results, call = match.call(), class = "by")
}

print.by <- function(x, ..., vsep) {
  if (missing(vsep)) vsep <- strrep("-", 0.75 * getOption("width"))
  labels <- dimnames(x)
  for (cell in seq_along(x)) {
    if (cell > 1L) cat(vsep, "\n")
    writeLines(paste0(names(labels), ": ", mapply(`[`, labels, arrayInd(cell, dim(x)))))
    print(x[[cell]], ...)
  }
  invisible(x)
}

rowsum <- function(x, group, reorder = TRUE, ...) UseMethod("rowsum")

rowsum.default <- function(x, group, reorder = TRUE, na.rm = FALSE, ...) {
  if (!is.numeric(x)) stop("'x' must be numeric")
  if (length(group) != NROW(x)) stop("incorrect length for 'group'")
  if (anyNA(group)) warning("missing values for 'group'")
  groups <- unique(group)
  if (reorder) groups <- sort(groups, na.last = TRUE)
  sums <- .groupSums(x, match(group, groups), length(groups), na.rm)
  matrix(sums, length(groups), NCOL(x), dimnames = list(as.character(groups), if (is.matrix(x)) colnames(x)))
}

rowsum.data.frame <- function(x, group, reorder = TRUE, na.rm = FALSE, ...) {
  if (!all(vapply(x, is.numeric, NA))) stop("non-numeric data frame in rowsum")
  sums <- lapply(x, rowsum.default, group, reorder, na.rm)
  structure(lapply(sums, as.vector), row.names = rownames(sums[[1L]]), class = "data.frame")
}

array2DF <- function(x, responseName = "Value", sep = "", base = list(LETTERS), simplify = TRUE,
                     allowLong = TRUE) {
  keys <- .tableMarginLabels(x, sep, base, stringsAsFactors = FALSE)
  values <- unclass(x)
  attributes(values) <- NULL
  if (simplify && is.list(values)) return(.bindCellValues(keys, values, responseName, allowLong))
  keys[[responseName]] <- values
  keys
}

# Data frames are stacked, results with the same names become columns, and bare vectors become rows.
.bindCellValues <- function(keys, values, responseName, allowLong) {
  present <- values[lengths(values) > 0L]
  headings <- unique(lapply(present, names))
  alike <- length(headings) == 1L
  if (alike && all(vapply(present, is.data.frame, NA))) {
    rows <- rep(seq_along(values), vapply(values, NROW, 0L))
    return(`row.names<-`(cbind(keys[rows, , drop = FALSE], do.call(rbind, present)), NULL))
  }
  atomic <- all(vapply(values, is.atomic, NA))
  size <- unique(lengths(values))
  if (alike && length(size) == 1L && size > 1L && (length(headings[[1L]]) || (atomic && !allowLong))) {
    headings <- headings[[1L]] %||% paste0(responseName, seq_len(size))
    for (position in seq_len(size)) {
      column <- lapply(values, `[[`, position)
      keys[[headings[position]]] <- if (atomic) unlist(column) else array(column, length(column), list(NULL))
    }
    return(keys)
  }
  single <- all(lengths(values) == 1L)
  if (atomic && (single || allowLong)) {
    if (!single) keys <- keys[rep(seq_along(values), lengths(values)), , drop = FALSE]
    values <- unlist(values, use.names = FALSE)
  }
  keys[[responseName]] <- values
  keys
}

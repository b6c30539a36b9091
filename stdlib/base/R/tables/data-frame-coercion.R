# Turning other objects into data frames, and data frames into lists and matrices.

I <- function(x) {
  class(x) <- unique.default(c("AsIs", oldClass(x)))
  x
}

.withoutClass <- function(x, classes) {
  oldClass(x) <- oldClass(x)[!oldClass(x) %in% classes]
  x
}

`[.AsIs` <- function(x, i, ...) I(NextMethod("["))

print.AsIs <- function(x, ...) {
  print(.withoutClass(x, "AsIs"), ...)
  invisible(x)
}

.newDataFrame <- function(columns, rows, row.names = NULL) {
  attr(columns, "row.names") <- if (is.null(row.names)) .set_row_names(rows) else row.names
  attr(columns, "class") <- "data.frame"
  columns
}

# As `data.frame` makes it, with the class first, which `dput` shows.
.plainDataFrame <- function(columns, rows, row.names = NULL) {
  .newDataFrame(`class<-`(columns, "data.frame"), rows, row.names)
}

list2DF <- function(x = list(), nrow = 0L) {
  stopifnot(is.list(x), is.null(nrow) || nrow >= 0L)
  rows <- unique(lengths(x))
  if (length(rows) > 1L) stop("all variables should have the same length")
  if (is.null(names(x))) names(x) <- character(length(x))
  .plainDataFrame(x, if (length(x)) rows else nrow)
}

as.data.frame <- function(x, row.names = NULL, optional = FALSE, ...) {
  if (is.null(x)) return(data.frame())
  UseMethod("as.data.frame")
}

as.data.frame.default <- function(x, ...) {
  if (is.atomic(x) && is.null(oldClass(x))) return(as.data.frame.vector(x, ...))
  stop("cannot coerce class ", sQuote(deparse(class(x))[1L]), " to a data.frame")
}

as.data.frame.data.frame <- function(x, row.names = NULL, ...) {
  classes <- oldClass(x)
  class(x) <- classes[match("data.frame", classes):length(classes)]
  if (is.null(row.names)) return(x)
  if (length(row.names) != nrow(x)) {
    stop("invalid 'row.names', length ", length(row.names), " for a data frame with ", nrow(x), " rows")
  }
  attr(x, "row.names") <- row.names
  x
}

as.data.frame.vector <- function(x, row.names = NULL, optional = FALSE, ..., nm = deparse1(substitute(x))) {
  if (!optional) force(nm)
  rows <- length(x)
  usable <- length(row.names) == rows && (is.character(row.names) || is.integer(row.names))
  if (!is.null(row.names) && !usable) {
    stop("'row.names' is not a character or integer vector of length ", rows)
  }
  if (!is.null(names(x))) {
    if (is.null(row.names) && rows > 0L && !anyDuplicated(names(x))) row.names <- names(x)
    names(x) <- NULL
  }
  .newDataFrame(structure(list(x), names = if (!optional) nm), rows, row.names)
}

as.data.frame.logical <- as.data.frame.vector

as.data.frame.integer <- as.data.frame.vector

as.data.frame.numeric <- as.data.frame.vector

as.data.frame.complex <- as.data.frame.vector

as.data.frame.raw <- as.data.frame.vector

as.data.frame.factor <- as.data.frame.vector

as.data.frame.ordered <- as.data.frame.vector

as.data.frame.noquote <- as.data.frame.vector

as.data.frame.character <- function(x, ..., stringsAsFactors = FALSE, nm = deparse1(substitute(x))) {
  as.data.frame.vector(if (stringsAsFactors) factor(x) else x, ..., nm = nm)
}

as.data.frame.list <- function(x, row.names = NULL, optional = FALSE, ..., cut.names = FALSE,
                               col.names = names(x), fix.empty.names = TRUE, new.names = !missing(col.names),
                               check.names = !optional, stringsAsFactors = FALSE) {
  if (cut.names) {
    longest <- if (isTRUE(cut.names)) 256L else cut.names
    long <- nchar(col.names) > longest
    col.names[long] <- paste(substr(col.names[long], 1L, longest - 6L), "...")
  }
  columns <- as.list(unclass(x))
  names(columns) <- if (new.names || is.null(col.names)) col.names else paste0(col.names)
  .columnsToFrame(columns, row.names, missing(row.names), check.names, fix.empty.names, stringsAsFactors)
}

as.data.frame.matrix <- function(x, row.names = NULL, optional = FALSE, make.names = TRUE, ...,
                                 stringsAsFactors = FALSE) {
  if (is.null(row.names)) row.names <- rownames(x)
  headings <- colnames(x)
  columns <- .matrixColumns(if (is.factor(x)) array(x, dim(x)) else x)
  if (is.null(headings)) {
    if (!optional) headings <- paste0("V", seq_along(columns), recycle0 = TRUE)
  } else if (!all(nzchar(headings))) {
    headings[!nzchar(headings)] <- paste0("V", which(!nzchar(headings)))
  }
  if (stringsAsFactors && is.character(x)) columns <- lapply(columns, as.factor)
  names(columns) <- headings
  frame <- .plainDataFrame(columns, nrow(x))
  if (length(row.names) == nrow(x) && nrow(x) > 0L) .rowNamesDF(frame, make.names = make.names) <- row.names
  frame
}

as.data.frame.array <- function(x, row.names = NULL, optional = FALSE, ...) {
  extents <- dim(x)
  if (length(extents) == 1L) {
    return(as.data.frame(c(x), row.names, optional, ..., nm = deparse(substitute(x))[1L]))
  }
  labels <- dimnames(x)
  dim(x) <- c(extents[1L], prod(extents[-1L]))
  if (!is.null(labels)) {
    later <- Map(function(along, extent) along %||% seq_len(extent), labels[-1L], extents[-1L])
    dimnames(x) <- list(labels[[1L]], do.call(paste, c(unname(expand.grid(later)), sep = ".")))
  }
  as.data.frame.matrix(x, row.names, optional, ...)
}

as.data.frame.model.matrix <- function(x, row.names = NULL, optional = FALSE, make.names = TRUE, ...) {
  frame <- .newDataFrame(structure(list(x), names = if (!optional) deparse(substitute(x))[1L]), nrow(x))
  if (is.null(row.names)) row.names <- rownames(x)
  if (!is.null(row.names)) .rowNamesDF(frame, make.names = make.names) <- as.character(row.names)
  frame
}

as.data.frame.AsIs <- function(x, row.names = NULL, optional = FALSE, ...) {
  name <- if (!optional) deparse1(substitute(x))
  if (length(dim(x)) == 2L) return(`names<-`(as.data.frame.model.matrix(x, row.names, TRUE), name))
  if (is.null(row.names) && length(x) && !anyDuplicated(names(x))) row.names <- names(x)
  .newDataFrame(structure(list(x), names = name), length(x), row.names)
}

as.list.data.frame <- function(x, ...) {
  x <- unclass(x)
  attr(x, "row.names") <- NULL
  x
}

as.vector.data.frame <- function(x, mode = "any") {
  columns <- as.list.data.frame(x)
  if (mode %in% c("any", "list")) columns else as.vector(columns, mode)
}

# The headings that the columns have once any matrix among them is spread out.
.spreadHeadings <- function(columns) {
  if (length(columns) > 0L && all(lengths(lapply(columns, dim)) == 0L)) return(names(columns))
  headings <- Map(function(column, name) {
    if (NCOL(column) == 1L) name else paste(name, colnames(column) %||% seq_len(ncol(column)), sep = ".")
  }, columns, names(columns))
  unlist(headings, use.names = FALSE)
}

.matrixRowNames <- function(x, rownames.force) {
  if (isTRUE(rownames.force) || (is.na(rownames.force) && .row_names_info(x) > 0L)) row.names(x)
}

.columnAsText <- function(column) {
  if (is.character(column)) return(column)
  if (is.factor(column) || is.logical(column)) return(as.character(column))
  replace(format(column), is.na(column), NA)
}

.columnsOfOneKind <- function(columns) {
  if (!all(vapply(columns, is.atomic, NA))) return(lapply(lapply(columns, as.vector), as.list))
  is_number <- function(column) is.numeric(column) || is.logical(column) || is.complex(column)
  if (all(vapply(columns, is_number, NA))) columns else lapply(columns, .columnAsText)
}

as.matrix.data.frame <- function(x, rownames.force = NA, ...) {
  labels <- .matrixRowNames(x, rownames.force)
  if (any(dim(x) == 0L)) return(array(NA, dim(x), list(labels, names(x))))
  columns <- unclass(x)
  headings <- names(x)
  if (!all(vapply(columns, is.vector, NA, "numeric"))) {
    columns <- lapply(x, function(column) if (is.data.frame(column)) as.matrix(column) else column)
    headings <- .spreadHeadings(columns)
    columns <- .columnsOfOneKind(columns)
  }
  cells <- unlist(columns, recursive = FALSE, use.names = FALSE)
  dim(cells) <- c(nrow(x), length(cells) %/% nrow(x))
  dimnames(cells) <- list(labels, headings)
  cells
}

data.matrix <- function(frame, rownames.force = NA) {
  if (!is.data.frame(frame)) return(as.matrix(frame))
  columns <- lapply(frame, function(column) {
    if (is.character(column)) column <- factor(column)
    if (is.factor(column) || is.logical(column)) return(as.integer(column))
    if (is.numeric(column)) column else as.numeric(column)
  })
  cells <- unlist(columns, use.names = FALSE) %||% integer()
  labels <- list(.matrixRowNames(frame, rownames.force), names(frame))
  matrix(cells, nrow(frame), length(frame), dimnames = labels)
}

t.data.frame <- function(x) t(as.matrix(x))

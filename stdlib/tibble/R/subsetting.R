# Tibbles never drop to a vector, never match names partially, and recycle only single values.

`$.tbl_df` <- function(x, name) {
  column <- .subset2(x, name)
  if (is.null(column)) warn(sprintf("Unknown or uninitialised column: `%s`.", name))
  column
}

`[[.tbl_df` <- function(x, i, j, ..., exact = TRUE) {
  if (!exact) warn("`exact` ignored.")
  if (missing(j)) return(.subset2(x, i))
  column <- .subset2(x, j)
  if (obj_is_list(column)) column[[i]] else vec_slice(column, i)
}

.rowPositions <- function(x, i) {
  if (is.character(i)) return(match(i, row.names(x)))
  count <- .row_names_info(x, 2L)
  if (is.logical(i)) vec_as_location(as.vector(i), count) else seq_len(count)[i]
}

.columnPositions <- function(x, j) vec_as_location(j, length(unclass(x)), attr(x, "names"), what = "column")

`[.tbl_df` <- function(x, i, j, drop = FALSE, ...) {
  subscripts <- nargs() - 1L - !missing(drop)
  if (subscripts < 2L) {
    if (missing(i)) return(x)
    if (is.matrix(i)) return(as.matrix(x)[i])
    return(with_columns(x, .subset(x, .columnPositions(x, i))))
  }
  if (!missing(j)) x <- with_columns(x, .subset(x, .columnPositions(x, j)))
  if (!missing(i)) x <- vec_take(if (.row_names_info(x) > 0L) remove_rownames(x) else x, .rowPositions(x, i))
  if (drop && length(x) == 1L) .subset2(x, 1L) else x
}

.fitColumn <- function(value, size) {
  .checkColumn(value, "value")
  if (vec_size(value) %in% c(1L, size)) return(vec_recycle(value, size))
  abort(call = NULL, c(
    "Assigned data must be compatible with existing data.",
    x = sprintf("Existing data has %d rows.", size),
    x = sprintf("Assigned data has %d rows.", vec_size(value)),
    i = "Only vectors of size 1 are recycled."
  ))
}

.setColumn <- function(x, j, value) {
  columns <- c(unclass(x))
  if (is.numeric(j) && j > length(x)) j <- paste0("...", j)
  columns[[j]] <- if (!is.null(value)) .fitColumn(value, nrow(x))
  with_columns(x, columns)
}

`$<-.tbl_df` <- function(x, name, value) .setColumn(x, name, value)

`[[<-.tbl_df` <- function(x, i, j, value) {
  if (missing(j)) return(.setColumn(x, i, value))
  x[i, j] <- list(if (obj_is_list(.subset2(x, j)) && !obj_is_list(value)) list(value) else value)
  x
}

.assignCells <- function(x, cells, value) {
  for (index in which(colSums(cells, na.rm = TRUE) > 0L)) {
    x <- .setColumn(x, index, vec_assign(.subset2(x, index), which(cells[, index]), value))
  }
  x
}

.assignBlock <- function(x, rows, j, value) {
  if (is.logical(j) || (is.numeric(j) && any(j < 0))) j <- .columnPositions(x, j)
  if (is.null(value)) return(x[setdiff(seq_along(x), if (is.character(j)) match(j, names(x)) else j)])
  if (is.matrix(value)) value <- as_tibble(value, .name_repair = "minimal")
  values <- if (is.data.frame(value) || obj_is_list(value)) c(unclass(value)) else list(value)
  values <- vec_recycle(values, length(j), x_arg = "value")
  for (index in seq_along(j)) {
    target <- j[[index]]
    if (is.numeric(target) && target > length(x) && have_name(values)[[index]]) {
      target <- names(values)[[index]]
    }
    column <- values[[index]]
    if (!is.null(rows)) {
      old <- if (is.character(target) || target <= length(x)) .subset2(x, target)
      if (is.null(old) || (is.logical(old) && all(is.na(old)))) old <- vec_init(column, nrow(x))
      column <- vec_assign(old, rows, column)
    }
    x <- .setColumn(x, target, column)
  }
  x
}

`[<-.tbl_df` <- function(x, i, j, ..., value) {
  if (nargs() < 4L) {
    if (!missing(i) && is.matrix(i)) return(.assignCells(x, i, value))
    return(.assignBlock(x, NULL, if (missing(i)) seq_along(x) else i, value))
  }
  rows <- if (!missing(i)) if (is.numeric(i) && all(i >= 0)) i else .rowPositions(x, i)
  rows <- rows[!is.na(rows)]
  if (any(rows > nrow(x))) x <- vec_take(x, seq_len(nrow(x))[seq_len(max(rows))])
  .assignBlock(x, rows, if (missing(j)) seq_along(x) else j, value)
}

str.tbl_df <- function(object, ..., indent.str = " ", nest.lev = 0) {
  classes <- paste(class(object), collapse = "/")
  cat(if (nest.lev > 0) " ", obj_sum(object), " (S3: ", classes, ")\n", sep = "")
  columns <- unclass(object)
  attr(columns, "row.names") <- NULL
  str(columns, no.list = TRUE, ..., indent.str = indent.str, nest.lev = nest.lev)
}

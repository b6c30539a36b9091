new_tibble <- function(x, ..., nrow = NULL, class = NULL) {
  new_data_frame(x, nrow %||% if (is.data.frame(x)) base::nrow(x), ..., class = c(class, "tbl_df", "tbl"))
}

is_tibble <- function(x) inherits(x, "tbl_df")
is.tibble <- is_tibble

validate_tibble <- function(x) {
  if (any(list_sizes(x) != nrow(x))) abort("Tibble columns must have compatible sizes.")
  x
}

.checkColumn <- function(column, name) {
  if (obj_is_vector(column)) return(invisible())
  problem <- sprintf("Column `%s` is %s.", name, obj_type_friendly(column))
  abort(c("All columns in a tibble must be vectors.", x = problem), call = NULL)
}

.failSize <- function(size, own, name) {
  abort(call = NULL, c(
    "Tibble columns must have compatible sizes.",
    "*" = sprintf("Size %d: Existing data.", size),
    "*" = sprintf("Size %d: Column `%s`.", own, name),
    i = "Only values of size one are recycled."
  ))
}

# The columns, all of one size.
.recycled <- function(columns, size = NULL) {
  sizes <- list_sizes(columns)
  size <- size %||% c(sizes[sizes != 1L], 1L)[[1L]]
  for (index in which(sizes != size)) {
    if (sizes[[index]] != 1L) .failSize(size, sizes[[index]], names(columns)[[index]])
    columns[[index]] <- vec_recycle(columns[[index]], size)
  }
  columns
}

.recycleColumns <- function(columns, size = NULL) new_tibble(.recycled(columns, size), nrow = size)

# Each column is in scope, already recycled, for those after it.
.buildColumns <- function(dots, rows, repair, prepare = identity) {
  columns <- list()
  labels <- names(dots)
  for (index in seq_along(dots)) {
    value <- eval_tidy(dots[[index]], rev(columns))
    if (is.null(value)) next
    if (nzchar(labels[[index]]) || !is.data.frame(value)) {
      name <- if (nzchar(labels[[index]])) labels[[index]] else as_label(dots[[index]])
      value <- prepare(value)
      .checkColumn(value, name)
      value <- `names<-`(list(value), name)
    }
    columns <- .recycled(c(columns, value), rows)
  }
  new_tibble(vec_repair_names(columns, repair), nrow = rows)
}

tibble <- function(..., .rows = NULL, .name_repair = "check_unique") {
  .buildColumns(quos(...), .rows, .name_repair)
}

data_frame <- function(...) tibble(...)

tibble_row <- function(..., .name_repair = "check_unique") {
  .buildColumns(quos(...), 1L, .name_repair, function(value) if (obj_is_vector(value)) value else list(value))
}

lst <- function(...) {
  dots <- quos(..., .named = TRUE)
  values <- list()
  for (index in seq_along(dots)) {
    values <- c(values, `names<-`(list(eval_tidy(dots[[index]], rev(values))), names(dots)[[index]]))
  }
  values
}

.readCells <- function(cells) {
  count <- match(FALSE, vapply(cells, is_formula, NA), length(cells) + 1L) - 1L
  if (count == 0L && length(cells) > 0L) abort("Must specify at least one column using the `~name` syntax.")
  values <- unname(cells[-seq_len(count)])
  if (count > 0L && length(values) %% count != 0L) {
    found <- sprintf("Found %d columns and %d cells.", count, length(values))
    abort(c("Data must be rectangular.", "*" = found))
  }
  list(labels = vapply(cells[seq_len(count)], function(cell) as_string(f_rhs(cell)), ""), values = values)
}

tribble <- function(...) {
  cells <- .readCells(list2(...))
  owner <- rep_len(seq_along(cells$labels), length(cells$values))
  columns <- lapply(seq_along(cells$labels), function(index) {
    values <- cells$values[owner == index]
    isScalar <- vapply(values, function(value) is.atomic(value) && length(value) == 1L, NA)
    if (all(isScalar)) list_unchop(values) %||% logical() else values
  })
  new_tibble(set_names(columns, cells$labels))
}

frame_matrix <- function(...) {
  cells <- .readCells(list2(...))
  matrix(unlist(cells$values), ncol = length(cells$labels), byrow = TRUE, dimnames = list(NULL, cells$labels))
}

as_tibble <- function(x, ...) UseMethod("as_tibble")
as.tibble <- function(x, ...) as_tibble(x, ...)
as_data_frame <- as.tibble

as_tibble.data.frame <- function(x, ..., .rows = NULL, .name_repair = "check_unique", rownames = NULL) {
  result <- new_tibble(vec_repair_names(c(unclass(x)), .name_repair), nrow = nrow(x))
  if (!is.null(.rows)) result <- .recycleColumns(c(result), .rows)
  if (is.null(rownames)) return(result)
  if (is.na(rownames)) return(`attr<-`(result, "row.names", .row_names_info(x, 0L)))
  new_tibble(c(set_names(list(row.names(x)), rownames), result))
}

as_tibble.list <- function(x, ..., .rows = NULL, .name_repair = "check_unique") {
  x <- vec_repair_names(list_drop_null(c(unclass(x))), .name_repair)
  for (index in seq_along(x)) .checkColumn(x[[index]], names(x)[[index]])
  .recycleColumns(x, .rows)
}

as_tibble.matrix <- function(x, ..., .name_repair = NULL, rownames = NULL) {
  columns <- lapply(seq_len(ncol(x)), function(index) unname(x[, index]))
  names(columns) <- colnames(x) %||% if (is.null(.name_repair)) sprintf("V%d", seq_along(columns))
  frame <- new_data_frame(columns, nrow(x))
  if (!is.null(base::rownames(x))) attr(frame, "row.names") <- base::rownames(x)
  as_tibble(frame, .name_repair = .name_repair %||% "unique", rownames = rownames)
}

as_tibble.table <- function(x, ..., n = "n", .name_repair = "check_unique") {
  frame <- as.data.frame(x, stringsAsFactors = FALSE)
  names(frame) <- c(names2(dimnames(x)), n)
  as_tibble(frame, .name_repair = .name_repair)
}

as_tibble.NULL <- function(x, ...) tibble()

as_tibble.default <- function(x, ...) {
  if (is.matrix(x)) return(as_tibble.matrix(x, ...))
  value <- x
  as_tibble(as.data.frame(value, stringsAsFactors = FALSE), ...)
}

as_tibble_row <- function(x, .name_repair = "check_unique") {
  cells <- if (obj_is_list(x)) {
    lapply(x, function(cell) if (NROW(cell) == 1L) cell else list(cell))
  } else {
    as.list(x)
  }
  new_tibble(vec_repair_names(cells, .name_repair), nrow = 1L)
}

as_tibble_col <- function(x, column_name = "value") new_tibble(set_names(list(x), column_name))

as.data.frame.tbl_df <- function(x, ...) {
  `attr<-`(new_data_frame(x, nrow(x)), "row.names", .row_names_info(x, 0L))
}

enframe <- function(x, name = "name", value = "value") {
  if (length(dim(x)) > 1L) abort("`x` must not have more than one dimension.")
  x <- x %||% logical()
  columns <- c(if (!is.null(name)) list(names(x) %||% seq_along(x)), list(unname(x)))
  new_tibble(set_names(columns, c(name, value)))
}

deframe <- function(x) if (length(x) == 1L) x[[1L]] else set_names(x[[2L]], x[[1L]])

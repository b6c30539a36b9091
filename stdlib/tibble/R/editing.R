# Adding rows and columns, and moving row names in and out of columns.

.insertionPoint <- function(before, after, count, labels = NULL) {
  if (!is.null(before) && !is.null(after)) abort("Can't specify both `.before` and `.after`.", call = NULL)
  position <- before %||% after %||% count
  if (is.character(position)) position <- vec_as_location(position, count, labels, what = "column")
  max(0L, min(count, position - !is.null(before)))
}

add_row <- function(.data, ..., .before = NULL, .after = NULL) {
  if (inherits(.data, "grouped_df")) abort("Can't add rows to grouped data frames.")
  added <- if (...length() == 0L) tibble(.rows = 1L) else tibble(...)
  unknown <- setdiff(names(added), names(.data))
  if (length(unknown) > 0L) {
    abort(c("New rows can't add columns.", x = sprintf("Can't find column `%s` in `.data`.", unknown[[1L]])))
  }
  count <- nrow(.data)
  rows <- append(seq_len(count), count + seq_len(nrow(added)), .insertionPoint(.before, .after, count))
  `class<-`(vec_take(vec_rbind(.data, new_data_frame(added, nrow(added))), rows), class(.data))
}

add_case <- add_row

add_column <- function(.data, ..., .before = NULL, .after = NULL, .name_repair = "check_unique") {
  added <- tibble(..., .rows = nrow(.data), .name_repair = .name_repair)
  position <- .insertionPoint(.before, .after, length(.data), names(.data))
  with_columns(.data, vec_repair_names(append(c(.data), c(added), position), .name_repair))
}

has_rownames <- function(.data) {
  is.data.frame(.data) && .row_names_info(.data) > 0L && is.character(attr(.data, "row.names"))
}

remove_rownames <- function(.data) `attr<-`(.data, "row.names", .set_row_names(nrow(.data)))

rownames_to_column <- function(.data, var = "rowname") {
  add_column(remove_rownames(.data), !!var := !!rownames(.data), .before = 1L)
}

rowid_to_column <- function(.data, var = "rowid") {
  add_column(remove_rownames(.data), !!var := !!seq_len(nrow(.data)), .before = 1L)
}

column_to_rownames <- function(.data, var = "rowname") {
  if (has_rownames(.data)) abort("`.data` must be a data frame without row names.")
  if (!has_name(.data, var)) abort(sprintf("Can't find column `%s` in `.data`.", var))
  result <- as.data.frame(.data)
  rownames(result) <- result[[var]]
  result[[var]] <- NULL
  result
}

view <- function(x, title = NULL, n = Inf) {
  if (interactive()) View(head(x, n), title %||% as_label(substitute(x)))
  invisible(x)
}

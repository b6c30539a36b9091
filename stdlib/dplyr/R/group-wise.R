# Splitting a data frame into its groups, and applying a function to each.

.groupPieces <- function(data, keep) {
  columns <- .columnsOf(data, if (keep) names(data) else tbl_nongroup_vars(data))
  new_list_of(vec_chop(columns, unclass(group_rows(data))), vec_ptype(columns))
}

group_split <- function(.tbl, ..., .keep = TRUE) {
  .groupPieces(if (...length() > 0L) group_by(.tbl, ...) else .tbl, .keep)
}

group_nest <- function(.tbl, ..., .key = "data", keep = FALSE) {
  if (...length() > 0L) .tbl <- group_by(.tbl, ...)
  new_tibble(c(group_keys(.tbl), set_names(list(.groupPieces(.tbl, keep)), .key)))
}

nest_by <- function(.data, ..., .key = "data", .keep = FALSE) {
  nested <- group_nest(.data, ..., .key = .key, keep = .keep)
  new_rowwise_df(nested, .subset(nested, -length(nested)))
}

group_map <- function(.data, .f, ..., .keep = FALSE) {
  .f <- as_function(.f)
  keys <- group_keys(.data)
  pieces <- if (.isGrouped(.data)) .groupPieces(.data, .keep) else list(.data)
  lapply(seq_along(pieces), function(group) .f(pieces[[group]], vec_take(keys, group), ...))
}

group_walk <- function(.data, .f, ..., .keep = FALSE) {
  group_map(.data, .f, ..., .keep = .keep)
  invisible(.data)
}

group_modify <- function(.data, .f, ..., .keep = FALSE) {
  pieces <- group_map(.data, .f, ..., .keep = .keep)
  if (!all(vapply(pieces, is.data.frame, NA))) abort("The result of `.f` must be a data frame.")
  if (!is_grouped_df(.data)) return(pieces[[1L]])
  keys <- vec_rep_each(group_keys(.data), list_sizes(pieces))
  dplyr_reconstruct(new_tibble(c(keys, vec_rbind(!!!pieces))), .data)
}

with_groups <- function(.data, .groups, .f, ...) {
  grouped <- grouped_df(.data, names(eval_select(enquo(.groups), .data)))
  dplyr_reconstruct(as_function(.f)(grouped, ...), .data)
}

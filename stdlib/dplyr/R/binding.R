# Stacking data frames, treating them as sets of rows, and changing rows by key.

.flattenInputs <- function(inputs) {
  pieces <- list()
  for (index in seq_along(inputs)) {
    input <- inputs[[index]]
    isCollection <- obj_is_list(input) && (!is_named(input) || all(vapply(input, .isTabular, NA)))
    pieces <- c(pieces, if (isCollection) as.list(input) else inputs[index])
  }
  list_drop_null(pieces)
}

.isTabular <- function(x) is.null(x) || is.data.frame(x) || is_named(x)

bind_rows <- function(..., .id = NULL) {
  pieces <- .flattenInputs(list2(...))
  if (length(pieces) == 0L) return(tibble())
  frames <- lapply(pieces, function(piece) {
    if (is.data.frame(piece)) return(piece)
    if (!is_named2(piece)) {
      abort("Each argument must be a data frame or a named atomic vector.", call = quote(bind_rows()))
    }
    as_tibble(as.list(piece))
  })
  if (!is_named(frames)) names(frames) <- if (!is.null(.id)) seq_along(frames)
  dplyr_reconstruct(vec_rbind(!!!frames, .names_to = .id), frames[[1L]])
}

bind_cols <- function(..., .name_repair = "unique") {
  inputs <- list2(...)
  pieces <- list()
  for (index in seq_along(inputs)) {
    input <- inputs[[index]]
    if (is.matrix(input)) input <- as_tibble(input, .name_repair = "minimal")
    pieces <- c(pieces, if (obj_is_list(input)) input else set_names(list(input), names2(inputs)[[index]]))
  }
  pieces <- list_drop_null(pieces)
  names(pieces) <- replace(names2(pieces), vapply(pieces, is.data.frame, NA), "")
  result <- as_tibble(vec_cbind(!!!pieces, .name_repair = .name_repair), .name_repair = "minimal")
  if (length(pieces) == 0L || !is.data.frame(pieces[[1L]])) return(result)
  if (nrow(pieces[[1L]]) == nrow(result)) attr(result, "row.names") <- .row_names_info(pieces[[1L]], 0L)
  dplyr_reconstruct(result, pieces[[1L]])
}

.alignedWith <- function(y, x) {
  if (!is.data.frame(y) || !base::setequal(names(x), names(y))) {
    abort(c("`x` and `y` are not compatible.", x = "They must have the same columns."), call = parent.frame())
  }
  .columnsOf(y, names(x))
}

.distinctWhere <- function(x, keep) dplyr_reconstruct(vec_unique(vec_slice(.ungrouped(x), keep)), x)

union <- function(x, y, ...) UseMethod("union")
union.default <- function(x, y, ...) base::union(x, y, ...)
union.data.frame <- function(x, y, ...) .distinctWhere(union_all(x, y), TRUE)
union_all <- function(x, y, ...) if (is.data.frame(x)) bind_rows(x, .alignedWith(y, x)) else vec_c(x, y)
intersect <- function(x, y, ...) UseMethod("intersect")
intersect.default <- function(x, y, ...) base::intersect(x, y, ...)
intersect.data.frame <- function(x, y, ...) .distinctWhere(x, vec_in(.columnsOf(x), .alignedWith(y, x)))
setdiff <- function(x, y, ...) UseMethod("setdiff")
setdiff.default <- function(x, y, ...) base::setdiff(x, y, ...)
setdiff.data.frame <- function(x, y, ...) .distinctWhere(x, !vec_in(.columnsOf(x), .alignedWith(y, x)))
setequal <- function(x, y, ...) UseMethod("setequal")
setequal.default <- function(x, y, ...) base::setequal(x, y, ...)
setequal.data.frame <- function(x, y, ...) nrow(symdiff(x, y)) == 0L
symdiff <- function(x, y, ...) union(setdiff(x, y), setdiff(y, x))

.rowKeys <- function(x, y, by) {
  if (is.null(by)) inform(sprintf('Matching, by = "%s"', names(y)[[1L]]))
  by <- by %||% names(y)[[1L]]
  list(by = by, x = .columnsOf(x, by), y = .columnsOf(y, by))
}

rows_append <- function(x, y, ...) {
  if (!all(names(y) %in% names(x))) abort("All columns in `y` must exist in `x`.")
  bind_rows(x, vec_cast(y, x))
}

rows_insert <- function(x, y, by = NULL, ..., conflict = c("error", "ignore")) {
  keys <- .rowKeys(x, y, by)
  isKnown <- vec_in(keys$y, keys$x)
  if (any(isKnown) && arg_match(conflict) == "error") {
    abort("`y` can't contain keys that already exist in `x`.")
  }
  rows_append(x, vec_slice(y, !isKnown))
}

.checkKeysExist <- function(keys, unmatched) {
  if (unmatched[[1L]] == "error" && !all(vec_in(keys$y, keys$x))) {
    abort("`y` must contain keys that already exist in `x`.", call = NULL)
  }
}

.updateRows <- function(x, y, keys, merge) {
  if (vec_duplicate_any(keys$y)) abort("`y` key values must be unique.", call = NULL)
  sources <- vec_match(keys$x, keys$y)
  rows <- which(!is.na(sources))
  dplyr_col_modify(x, lapply(set_names(base::setdiff(names(y), keys$by)), function(name) {
    if (!name %in% names(x)) abort("All columns in `y` must exist in `x`.", call = NULL)
    vec_assign(x[[name]], rows, merge(vec_take(x[[name]], rows), vec_take(y[[name]], sources[rows])))
  }))
}

.rowUpdater <- function(merge) {
  function(x, y, by = NULL, ..., unmatched = c("error", "ignore")) {
    keys <- .rowKeys(x, y, by)
    .checkKeysExist(keys, unmatched)
    .updateRows(x, y, keys, merge)
  }
}

rows_update <- .rowUpdater(function(old, new) new)
rows_patch <- .rowUpdater(function(old, new) coalesce(old, new))

rows_upsert <- function(x, y, by = NULL, ...) {
  by <- .rowKeys(x, y, by)$by
  rows_insert(rows_update(x, y, by, unmatched = "ignore"), y, by, conflict = "ignore")
}

rows_delete <- function(x, y, by = NULL, ..., unmatched = c("error", "ignore")) {
  keys <- .rowKeys(x, y, by)
  .checkKeysExist(keys, unmatched)
  dplyr_row_slice(x, !vec_in(keys$x, keys$y))
}

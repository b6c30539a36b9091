# Changing the rows of `x` that have the keys of `y`.

.rowKeys <- function(x, y, by) {
  if (is.null(by)) inform(sprintf('Matching, by = "%s"', names(y)[[1L]]))
  by <- by %||% names(y)[[1L]]
  list(by = by, x = .columnsOf(x, by), y = .columnsOf(y, by))
}

rows_append <- function(x, y) {
  if (!all(names(y) %in% names(x))) abort("All columns in `y` must exist in `x`.")
  bind_rows(x, vec_cast(y, x))
}

rows_insert <- function(x, y, by = NULL, conflict = c("error", "ignore")) {
  keys <- .rowKeys(x, y, by)
  isKnown <- vec_in(keys$y, keys$x)
  if (any(isKnown) && arg_match(conflict) == "error") {
    abort("`y` can't contain keys that already exist in `x`.")
  }
  rows_append(x, vec_slice(y, !isKnown))
}

.checkKeysExist <- function(keys, unmatched) {
  if (arg_match0(unmatched, c("error", "ignore")) == "error" && !all(vec_in(keys$y, keys$x))) {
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
  function(x, y, by = NULL, unmatched = c("error", "ignore")) {
    keys <- .rowKeys(x, y, by)
    .checkKeysExist(keys, unmatched)
    .updateRows(x, y, keys, merge)
  }
}

rows_update <- .rowUpdater(function(old, new) new)

rows_patch <- .rowUpdater(function(old, new) coalesce(old, new))

rows_upsert <- function(x, y, by = NULL) {
  by <- .rowKeys(x, y, by)$by
  rows_insert(rows_update(x, y, by, unmatched = "ignore"), y, by, conflict = "ignore")
}

rows_delete <- function(x, y, by = NULL, unmatched = c("error", "ignore")) {
  keys <- .rowKeys(x, y, by)
  .checkKeysExist(keys, unmatched)
  dplyr_row_slice(x, !vec_in(keys$x, keys$y))
}

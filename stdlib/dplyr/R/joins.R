# The joins, which check the pairs of rows that match and put their columns together.

.checkRelationship <- function(pairs, size, relationship, isEquality, verb) {
  hasManyY <- length(pairs$left) > size
  hasManyX <- function() any(tabulate(pairs$right) > 1L)
  if (is.null(relationship)) {
    hint <- 'If it is expected, set `relationship = "many-to-many"` to silence this warning.'
    if (isEquality && hasManyY && hasManyX()) {
      warn(c("Detected an unexpected many-to-many relationship between `x` and `y`.", i = hint))
    }
    return()
  }
  kinds <- c("one-to-one", "one-to-many", "many-to-one", "many-to-many")
  arg_match0(relationship, kinds, error_call = call(verb))
  if (endsWith(relationship, "one") && hasManyY) {
    abort("Each row in `x` must match at most 1 row in `y`.", call = call(verb))
  }
  if (startsWith(relationship, "one") && hasManyX()) {
    abort("Each row in `y` must match at most 1 row in `x`.", call = call(verb))
  }
}

# Drops the rows of `x` that have no match, and adds those of `y`, as `keeps` says for each.
.settleUnmatched <- function(pairs, sizeOfY, keeps, unmatched, verb) {
  if (!all(unmatched %in% c("drop", "error"))) {
    abort('`unmatched` must be "drop" or "error".', call = call(verb))
  }
  isStrict <- rep_len(unmatched == "error", 2L) & !keeps
  if (!keeps[[1L]] && anyNA(pairs$right)) {
    if (isStrict[[1L]]) abort("Each row of `x` must have a match in `y`.", call = call(verb))
    pairs <- lapply(pairs, vec_take, which(!is.na(pairs$right)))
  }
  lonely <- if (keeps[[2L]] || isStrict[[2L]]) which(tabulate(pairs$right, sizeOfY) == 0L)
  if (length(lonely) == 0L) return(pairs)
  if (isStrict[[2L]]) abort("Each row of `y` must be matched by `x`.", call = call(verb))
  list(left = c(pairs$left, rep(NA_integer_, length(lonely))), right = c(pairs$right, lonely))
}

.addSuffix <- function(labels, others, suffix) {
  for (index in which(nzchar(suffix) & labels %in% others)) {
    while (labels[[index]] %in% c(others, labels[-index])) labels[[index]] <- paste0(labels[[index]], suffix)
  }
  labels
}

.joinedColumns <- function(x, y, by, pairs, keep, suffix) {
  isMerged <- !isTRUE(keep) & by$condition == "=="
  isWhole <- length(pairs$left) == nrow(x) && identical(pairs$left, seq_len(nrow(x)))
  left <- c(if (isWhole) .columnsOf(x) else vec_take(.columnsOf(x), pairs$left))
  isShown <- !names(y) %in% base::setdiff(by$y[isMerged], by$y[!isMerged])
  right <- c(vec_take(.columnsOf(y, isShown), pairs$right))
  added <- if (anyNA(pairs$left)) which(is.na(pairs$left)) else integer()
  for (index in which(isMerged)) {
    name <- by$x[[index]]
    fromY <- vec_take(.subset2(y, by$y[[index]]), pairs$right[added])
    key <- vec_cast(left[[name]], vec_ptype_common(left[[name]], fromY))
    left[[name]] <- if (length(added) > 0L) vec_assign(key, added, fromY) else key
  }
  isKey <- names(left) %in% by$x[isMerged]
  names(left)[!isKey] <- .addSuffix(names(left)[!isKey], names(right), suffix[[1L]])
  names(right) <- .addSuffix(names(right), names(x), suffix[[2L]])
  dplyr_reconstruct(new_tibble(c(left, right), nrow = length(pairs$left)), x)
}

.asTable <- function(y, copy, verb) {
  if (isTRUE(copy) && !is.data.frame(y)) y <- as.data.frame(y)
  if (is.data.frame(y)) y else abort("`x` and `y` must be data frames.", call = call(verb))
}

.mutatingJoin <- function(verb, keeps) {
  function(x, y, by = NULL, copy = FALSE, suffix = c(".x", ".y"), ..., keep = NULL, na_matches = "na",
           multiple = "all", unmatched = "drop", relationship = NULL) {
    check_dots_empty()
    y <- .asTable(y, copy, verb)
    by <- .resolveJoin(by, .asTable(x, FALSE, verb), y, verb)
    pairs <- .matchRows(x, y, by, na_matches, verb)
    if (arg_match0(multiple, c("all", "any", "first", "last")) != "all") {
      pairs <- lapply(pairs, `[`, !duplicated(pairs$left, fromLast = multiple == "last"))
    }
    .checkRelationship(pairs, nrow(x), relationship, length(by$x) > 0L && all(by$condition == "=="), verb)
    .joinedColumns(x, y, by, .settleUnmatched(pairs, nrow(y), keeps, unmatched, verb), keep, suffix)
  }
}

inner_join <- .mutatingJoin("inner_join", c(FALSE, FALSE))
left_join <- .mutatingJoin("left_join", c(TRUE, FALSE))
right_join <- .mutatingJoin("right_join", c(FALSE, TRUE))
full_join <- .mutatingJoin("full_join", c(TRUE, TRUE))
cross_join <- function(x, y, ..., suffix = c(".x", ".y")) inner_join(x, y, character(), suffix = suffix, ...)

.filteringJoin <- function(verb, keepsMatched) {
  function(x, y, by = NULL, copy = FALSE, ..., na_matches = "na") {
    check_dots_empty()
    y <- .asTable(y, copy, verb)
    by <- .resolveJoin(by, x, y, verb)
    numbers <- .keyNumbers(x, y, by, na_matches, verb)
    isLonely <- if (all(by$condition == "==")) {
      is.na(numbers$x)
    } else {
      tabulate(.unequalPairs(x, y, by, numbers, na_matches, verb)$left, nrow(x)) == 0L
    }
    dplyr_row_slice(x, if (keepsMatched) !isLonely else isLonely)
  }
}

semi_join <- .filteringJoin("semi_join", TRUE)
anti_join <- .filteringJoin("anti_join", FALSE)

nest_join <- function(x, y, by = NULL, copy = FALSE, keep = NULL, name = NULL, ..., na_matches = "na") {
  check_dots_empty()
  name <- name %||% as_label(substitute(y))
  y <- .asTable(y, copy, "nest_join")
  by <- .resolveJoin(by, x, y, "nest_join")
  pairs <- .matchRows(x, y, by, na_matches, "nest_join")
  columns <- if (isTRUE(keep)) y else y[!names(y) %in% by$y[by$condition == "=="]]
  members <- vec_group_rows(replace(pairs$left, is.na(pairs$right), NA), nrow(x))
  pieces <- lapply(members, function(rows) dplyr_row_slice(columns, pairs$right[rows]))
  keys <- lapply(seq_along(by$x), function(index) .commonKeys(x, y, by, index, "nest_join")[[1L]])
  dplyr_col_modify(x, set_names(c(keys, list(pieces)), c(by$x, name)))
}

# Joins. A specification pairs columns of `x` and `y`, each with a comparison and perhaps "closest".

.joinSpecification <- function(x = character(), y = x, condition = "==", filter = "none") {
  list(x = x, y = y, condition = rep_len(condition, length(x)), filter = rep_len(filter, length(x)))
}

.mirrored <- c("==" = "==", ">=" = "<=", ">" = "<", "<=" = ">=", "<" = ">")

.joinComparison <- function(left, condition, right) {
  name <- function(side) as_name(if (is_call(side, "$")) side[[3L]] else side)
  isSwapped <- is_call(left, "$") && identical(left[[2L]], quote(y))
  if (isSwapped) {
    .joinSpecification(name(right), name(left), .mirrored[[condition]])
  } else {
    .joinSpecification(name(left), name(right), condition)
  }
}

.rangeComparisons <- function(code) {
  bounds <- code$bounds %||% "[]"
  code$bounds <- NULL
  parts <- unname(as.list(code)[-1L])
  above <- if (startsWith(bounds, "[")) ">=" else ">"
  below <- if (endsWith(bounds, "]")) "<=" else "<"
  pair <- function(left, condition, right) .joinComparison(parts[[left]], condition, parts[[right]])
  switch(call_name(code),
    between = Map(c, pair(1L, above, 2L), pair(1L, below, 3L)),
    within = Map(c, pair(1L, ">=", 3L), pair(2L, "<=", 4L)),
    overlaps = Map(
      c, pair(1L, if (bounds == "[]") "<=" else "<", 4L), pair(2L, if (bounds == "[]") ">=" else ">", 3L)
    )
  )
}

.parseJoinTerm <- function(code) {
  if (!is.call(code)) return(.joinSpecification(as_name(code)))
  if (is_call(code, names(.mirrored))) return(.joinComparison(code[[2L]], call_name(code), code[[3L]]))
  if (is_call(code, c("between", "within", "overlaps"))) return(.rangeComparisons(code))
  if (!is_call(code, "closest")) {
    abort(sprintf("Can't join by `%s`.", as_label(code)), call = quote(join_by()))
  }
  term <- .parseJoinTerm(code[[2L]])
  term$filter <- if (startsWith(term$condition, ">")) "max" else "min"
  term
}

join_by <- function(...) {
  terms <- lapply(quos(...), quo_squash)
  if (any(have_name(terms))) abort(c("Can't name join expressions.", i = "Did you use `=` instead of `==`?"))
  specification <- Reduce(
    function(known, term) Map(c, known, .parseJoinTerm(term)), terms, .joinSpecification()
  )
  structure(c(list(exprs = unname(terms)), specification), class = "dplyr_join_by")
}

print.dplyr_join_by <- function(x, ...) {
  cat("Join By:\n", sprintf("- %s\n", vapply(x$exprs, deparse1, "")), sep = "")
  invisible(x)
}

.resolveJoin <- function(by, x, y, verb) {
  if (is.null(by)) {
    by <- base::intersect(names(x), names(y))
    if (length(by) == 0L) {
      abort("`by` must be supplied when `x` and `y` have no common variables.", call = call(verb))
    }
    inform(sprintf("Joining with `by = join_by(%s)`", toString(vapply(syms(by), expr_text, ""))))
  }
  if (is.character(by)) by <- .joinSpecification(ifelse(have_name(by), names2(by), by), unname(by))
  if (is.null(by$condition)) by <- .joinSpecification(by$x, by$y)
  for (side in c("x", "y")) {
    absent <- base::setdiff(by[[side]], names(if (side == "x") x else y))
    if (length(absent) > 0L) {
      problem <- sprintf("Join columns in `%s` must be present in the data.", side)
      abort(c(problem, x = sprintf("Problem with `%s`.", absent[[1L]])), call = call(verb))
    }
  }
  by
}

# Numbers the rows of both tables by the first row of `y` that has equal keys.
.keyNumbers <- function(x, y, by, naMatches, verb) {
  pairs <- lapply(which(by$condition == "=="), function(index) {
    tryCatch(
      vec_cast_common(.subset2(x, by$x[[index]]), .subset2(y, by$y[[index]])),
      vctrs_error_incompatible_type = function(error) {
        problem <- "Can't join `x$%s` with `y$%s` due to incompatible types."
        abort(sprintf(problem, by$x[[index]], by$y[[index]]), call = call(verb))
      }
    )
  })
  names(pairs) <- seq_along(pairs)
  left <- new_data_frame(lapply(pairs, .subset2, 1L), nrow(x))
  right <- new_data_frame(lapply(pairs, .subset2, 2L), nrow(y))
  numbers <- list(x = vec_match(left, right), y = vec_match(right, right), count = nrow(y))
  if (naMatches[[1L]] == "never") numbers$y[!vec_detect_complete(right)] <- NA_integer_
  numbers
}

.matchRows <- function(x, y, by, naMatches, verb) {
  numbers <- .keyNumbers(x, y, by, naMatches, verb)
  pairs <- vec_pair_rows(numbers$x, numbers$y, numbers$count)
  for (index in which(by$condition != "==")) {
    compare <- match.fun(by$condition[[index]])
    isMet <- compare(x[[by$x[[index]]]][pairs$left], y[[by$y[[index]]]][pairs$right])
    pairs <- lapply(pairs, `[`, which(isMet))
  }
  for (index in which(by$filter != "none")) {
    values <- xtfrm(y[[by$y[[index]]]])[pairs$right]
    pairs <- lapply(pairs, `[`, values == ave(values, pairs$left, FUN = match.fun(by$filter[[index]])))
  }
  pairs
}

.checkRelationship <- function(pairs, relationship, isEquality, verb) {
  if (identical(relationship, "many-to-many") || (is.null(relationship) && !isEquality)) return()
  hasManyY <- is.unsorted(pairs$left, strictly = TRUE)
  if (is.null(relationship)) {
    if (hasManyY && any(tabulate(pairs$right) > 1L)) {
      hint <- 'If it is expected, set `relationship = "many-to-many"` to silence this warning.'
      warn(c("Detected an unexpected many-to-many relationship between `x` and `y`.", i = hint))
    }
  } else if (hasManyY && endsWith(relationship, "one")) {
    abort("Each row in `x` must match at most 1 row in `y`.", call = call(verb))
  } else if (startsWith(relationship, "one") && anyDuplicated(pairs$right)) {
    abort("Each row in `y` must match at most 1 row in `x`.", call = call(verb))
  }
}

.addUnmatched <- function(pairs, sizes, keeps, unmatched, verb) {
  isStrict <- rep_len(unmatched == "error", 2L) & !keeps
  matches <- if (keeps[[1L]] || isStrict[[1L]]) tabulate(pairs$left, sizes[[1L]])
  lonelyX <- which(matches == 0L)
  lonelyY <- if (keeps[[2L]] || isStrict[[2L]]) which(tabulate(pairs$right, sizes[[2L]]) == 0L)
  if (isStrict[[1L]] && length(lonelyX) > 0L) {
    abort("Each row of `x` must have a match in `y`.", call = call(verb))
  }
  if (isStrict[[2L]] && length(lonelyY) > 0L) {
    abort("Each row of `y` must be matched by `x`.", call = call(verb))
  }
  if (length(lonelyX) > 0L && max(matches) <= 1L) {
    pairs <- list(
      left = seq_along(matches), right = replace(rep.int(NA_integer_, sizes[[1L]]), pairs$left, pairs$right)
    )
  } else if (length(lonelyX) > 0L) {
    left <- rep.int(seq_len(sizes[[1L]]), pmax(matches, 1L))
    right <- rep.int(NA_integer_, length(left))
    right[matches[left] > 0L] <- pairs$right
    pairs <- list(left = left, right = right)
  }
  if (length(lonelyY) > 0L) Map(c, pairs, list(rep(NA_integer_, length(lonelyY)), lonelyY)) else pairs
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
  right <- c(
    vec_take(.columnsOf(y, !names(y) %in% base::setdiff(by$y[isMerged], by$y[!isMerged])), pairs$right)
  )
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

.mutatingJoin <- function(verb, keeps) {
  function(x, y, by = NULL, copy = FALSE, suffix = c(".x", ".y"), ..., keep = NULL, na_matches = "na",
           multiple = "all", unmatched = "drop", relationship = NULL) {
    check_dots_empty()
    if (!is.data.frame(x) || !is.data.frame(y)) abort("`x` and `y` must be data frames.")
    by <- .resolveJoin(by, x, y, verb)
    pairs <- .matchRows(x, y, by, na_matches, verb)
    if (multiple != "all") pairs <- lapply(pairs, `[`, !duplicated(pairs$left, fromLast = multiple == "last"))
    .checkRelationship(pairs, relationship, length(by$x) > 0L && all(by$condition == "=="), verb)
    .joinedColumns(x, y, by, .addUnmatched(pairs, c(nrow(x), nrow(y)), keeps, unmatched, verb), keep, suffix)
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
    by <- .resolveJoin(by, x, y, verb)
    matches <- if (all(by$condition == "==")) {
      numbers <- .keyNumbers(x, y, by, na_matches, verb)
      tabulate(numbers$y, numbers$count)[numbers$x] %|% 0L
    } else {
      tabulate(.matchRows(x, y, by, na_matches, verb)$left, nrow(x))
    }
    dplyr_row_slice(x, which((matches > 0L) == keepsMatched))
  }
}

semi_join <- .filteringJoin("semi_join", TRUE)
anti_join <- .filteringJoin("anti_join", FALSE)

nest_join <- function(x, y, by = NULL, copy = FALSE, keep = NULL, name = NULL, ..., na_matches = "na") {
  name <- name %||% as_label(substitute(y))
  by <- .resolveJoin(by, x, y, "nest_join")
  pairs <- .matchRows(x, y, by, na_matches, "nest_join")
  columns <- if (isTRUE(keep)) y else y[!names(y) %in% by$y[by$condition == "=="]]
  pieces <- lapply(
    vec_group_rows(pairs$left, nrow(x)), function(rows) dplyr_row_slice(columns, pairs$right[rows])
  )
  keys <- Map(
    function(key, other) vec_cast(key, vec_ptype_common(key, other)), .subset(x, by$x), .subset(y, by$y)
  )
  dplyr_col_modify(x, c(keys, set_names(list(pieces), name)))
}

# Verbs that choose and order rows.

.rowsMeeting <- function(data, dots, by, verb) {
  if (any(have_name(dots))) {
    index <- which(have_name(dots))[[1L]]
    hint <- sprintf("Did you mean `%s == %s`?", names(dots)[[index]], as_label(dots[[index]]))
    abort(call = call(verb), c(
      "We detected a named input.",
      i = "This usually means that you've used `=` instead of `==`.",
      i = hint
    ))
  }
  context <- .newContext(data, verb, by)
  isMet <- TRUE
  for (index in seq_along(dots)) {
    isMet <- isMet & .evalArgument(context, dots, index, function(chunks) {
      label <- paste0("..", index)
      condition <- .spreadOverRows(chunks, context, label)
      if (is.logical(condition) && NCOL(condition) == 1L) return(as.vector(condition))
      abort(
        sprintf("`%s` must be a logical vector, not %s.", label, obj_type_friendly(condition)), call = NULL
      )
    })
  }
  which(rep_len(isMet, nrow(data)))
}

filter <- function(.data, ..., .by = NULL, .preserve = FALSE) UseMethod("filter")

filter.data.frame <- function(.data, ..., .by = NULL, .preserve = FALSE) {
  rows <- .rowsMeeting(.data, quos(..., .ignore_empty = "all"), enquo(.by), "filter")
  dplyr_row_slice(.data, rows, preserve = .preserve)
}

filter_out <- function(.data, ..., .by = NULL, .preserve = FALSE) {
  rows <- .rowsMeeting(.data, quos(..., .ignore_empty = "all"), enquo(.by), "filter_out")
  dplyr_row_slice(.data, base::setdiff(seq_len(nrow(.data)), rows), preserve = .preserve)
}

desc <- function(x) -xtfrm(x)

arrange <- function(.data, ..., .by_group = FALSE) UseMethod("arrange")

arrange.data.frame <- function(.data, ..., .by_group = FALSE, .locale = NULL) {
  dots <- c(quos(!!!if (.by_group) groups(.data)), quos(..., .ignore_empty = "all"))
  isDescending <- vapply(dots, quo_is_call, NA, "desc", 1L)
  context <- .newContext(.ungrouped(.data), "arrange")
  keys <- lapply(seq_along(dots), function(index) {
    dot <- dots[[index]]
    if (isDescending[[index]]) dot <- as_quosure(quo_get_expr(dot)[[2L]], quo_get_env(dot))
    .evalArgument(
      context, set_names(list(dot), ""), 1L, function(chunks) .spreadOverRows(chunks, context, "..1")
    )
  })
  isGiven <- lengths(keys) > 0L
  if (!any(isGiven)) return(.data)
  dplyr_row_slice(.data, vec_order_by(keys[isGiven], isDescending[isGiven], (.locale %||% "C") == "C"))
}

distinct <- function(.data, ..., .keep_all = FALSE) UseMethod("distinct")

distinct.data.frame <- function(.data, ..., .keep_all = FALSE) {
  keys <- .computeKeys(.data, quos(..., .ignore_empty = "all"), "distinct")
  vars <- if (...length() == 0L) names(.data) else c(base::setdiff(group_vars(.data), keys$vars), keys$vars)
  kept <- if (.keep_all) keys$data else .withColumns(keys$data, .subset(keys$data, vars))
  dplyr_row_slice(kept, vec_unique_loc(.columnsOf(keys$data, vars)))
}

# `choose(size, value)` gives positions within a group, from its size and the value there of `code`.
.sliceGroups <- function(data, by, verb, choose, code = NULL, preserve = FALSE) {
  context <- .newContext(data, verb, by)
  values <- if (!is.null(code)) .evalArgument(context, set_names(list(code), ""), 1L, identity)
  rows <- lapply(seq_along(context$rows), function(group) {
    members <- context$rows[[group]]
    members[choose(length(members), values[[group]])]
  })
  dplyr_row_slice(data, unlist(rows), preserve = preserve)
}

slice <- function(.data, ..., .by = NULL, .preserve = FALSE) UseMethod("slice")

slice.data.frame <- function(.data, ..., .by = NULL, .preserve = FALSE) {
  choose <- function(size, positions) {
    if (!is.null(positions) && !is_integerish(positions) && !all(is.na(positions))) {
      abort(sprintf("Can't subset rows with %s.", obj_type_friendly(positions)), call = quote(slice()))
    }
    as.integer(positions[!is.na(positions) & positions <= size])
  }
  .sliceGroups(.data, enquo(.by), "slice", choose, quo(c(!!!quos(...))), .preserve)
}

# A function from the size of a group to the number of rows to take.
.sliceSize <- function(n, prop, canExceed = FALSE) {
  if (!missing(n) && !missing(prop)) abort("Must supply `n` or `prop`, but not both.", call = parent.frame())
  isCount <- missing(prop)
  amount <- if (!isCount) prop else if (missing(n)) 1L else n
  if (!is.numeric(amount) || length(amount) != 1L || is.na(amount) || (isCount && amount != trunc(amount))) {
    abort(if (isCount) "`n` must be a round number." else "`prop` must be a number.", call = parent.frame())
  }
  function(size) {
    count <- trunc(if (isCount) amount else amount * size)
    if (amount < 0) max(size + count, 0) else if (canExceed && size > 0L) count else min(count, size)
  }
}

slice_head <- function(.data, ..., n, prop, by = NULL) {
  check_dots_empty()
  count <- .sliceSize(n, prop)
  .sliceGroups(.data, enquo(by), "slice_head", function(size, value) seq_len(count(size)))
}

slice_tail <- function(.data, ..., n, prop, by = NULL) {
  check_dots_empty()
  count <- .sliceSize(n, prop)
  .sliceGroups(.data, enquo(by), "slice_tail", function(size, value) seq2(size - count(size) + 1L, size))
}

.extremeSlicer <- function(verb, decreasing) {
  function(.data, order_by, ..., n, prop, by = NULL, with_ties = TRUE, na_rm = FALSE) {
    check_required(order_by)
    check_dots_empty()
    count <- .sliceSize(n, prop)
    .sliceGroups(.data, enquo(by), verb, code = enquo(order_by), function(size, key) {
      if (vec_size(key) != size) abort(sprintf("`order_by` must have size %d.", size), call = call(verb))
      order <- vec_order_by(list(key), decreasing)
      ranks <- if (with_ties) .sortedRanks(vec_take(key, order)) else seq_len(size)
      isKept <- ranks <= count(size)
      order[if (na_rm) isKept & vec_detect_complete(key)[order] else isKept]
    })
  }
}

.sortedRanks <- function(sorted) {
  index <- vec_group_index(sorted)
  index$first[index$id]
}

slice_min <- .extremeSlicer("slice_min", FALSE)
slice_max <- .extremeSlicer("slice_max", TRUE)

.sampleGroups <- function(data, by, verb, count, replace, weights) {
  .sliceGroups(data, by, verb, code = weights, function(size, weight) {
    wanted <- count(size)
    if (wanted == 0L) integer() else sample.int(size, wanted, replace, weight)
  })
}

slice_sample <- function(.data, ..., n, prop, by = NULL, weight_by = NULL, replace = FALSE) {
  check_dots_empty()
  .sampleGroups(.data, enquo(by), "slice_sample", .sliceSize(n, prop, replace), replace, enquo(weight_by))
}

sample_n <- function(tbl, size, replace = FALSE, weight = NULL) {
  size <- enquo(size)
  weight <- enquo(weight)
  slice(tbl, sample.int(n(), !!size, replace, !!weight))
}

sample_frac <- function(tbl, size = 1, replace = FALSE, weight = NULL) {
  sample_n(tbl, round(n() * {{ size }}), replace, {{ weight }})
}

top_n <- function(x, n, wt) {
  wt <- enquo(wt)
  if (quo_is_missing(wt)) {
    wt <- sym(names(x)[[length(x)]])
    inform(paste("Selecting by", as_label(wt)))
  }
  isTop <- function(count, key) min_rank(if (count > 0) desc(key) else key) <= abs(count)
  filter(x, (!!isTop)({{ n }}, !!wt))
}

top_frac <- function(x, n, wt) top_n(x, {{ n }} * dplyr::n(), {{ wt }})

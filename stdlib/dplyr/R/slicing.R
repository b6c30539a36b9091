# Verbs that take rows by position, rank or chance within each group.

# `choose(size, value)` gives positions within a group, from its size and the value there of `code`.
.sliceGroups <- function(data, by, verb, choose, code = NULL, preserve = FALSE) {
  context <- .newContext(data, verb, by)
  values <- if (!is.null(code)) .evalArgument(context, list(code), 1L, identity)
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

.sortedRanks <- function(sorted) {
  index <- vec_group_index(sorted)
  index$first[index$id]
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

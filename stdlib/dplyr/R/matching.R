# Which rows of two tables a join pairs: the row numbers `left` in `x` and `right` in `y`, or NA for none.

# The keys of one term of a join, in a type that suits both sides.
.commonKeys <- function(x, y, by, index, verb) {
  keys <- list(.subset2(x, by$x[[index]]), .subset2(y, by$y[[index]]))
  tryCatch(vec_cast_common(!!!keys), vctrs_error_incompatible_type = function(error) {
    problem <- "Can't join `x$%s` with `y$%s` due to incompatible types."
    abort(sprintf(problem, by$x[[index]], by$y[[index]]), call = call(verb))
  })
}

# Numbers the rows of both tables by the first row of `y` that has equal keys.
.keyNumbers <- function(x, y, by, naMatches, verb) {
  keys <- lapply(which(by$condition == "=="), .commonKeys, x = x, y = y, by = by, verb = verb)
  left <- new_data_frame(lapply(keys, .subset2, 1L), nrow(x))
  right <- new_data_frame(lapply(keys, .subset2, 2L), nrow(y))
  matches <- vec_match_rows(left, right)
  if (arg_match0(naMatches, c("na", "never"), "na_matches") == "never") {
    matches$found[!vec_detect_complete(left)] <- NA_integer_
  }
  list(x = matches$found, y = matches$own)
}

# The pairs that have equal `numbers` and meet one inequality of `keys`. Once `y` is sorted by both, those of
# a row of `x` are a run of it, and the closest are at one end of the run.
.pairsByInequality <- function(numbers, keys, condition, isClosest, matchesNA) {
  joined <- list_unchop(keys)
  width <- vec_size(joined) + 1
  # Missing keys can only match each other, so they get a block of their own.
  blocks <- width * (2 * c(numbers$x, numbers$y) + ifelse(vec_detect_missing(joined), matchesNA || NA, 0))
  places <- blocks + vec_group_index(joined, TRUE)$id
  own <- places[seq_along(numbers$x)]
  block <- blocks[seq_along(own)]
  others <- places[length(own) + seq_along(numbers$y)]
  rows <- order(others, na.last = NA)
  sorted <- others[rows]
  countBelow <- function(places, orEqual = FALSE) findInterval(places, sorted, left.open = !orEqual)
  if (startsWith(condition, ">")) {
    end <- countBelow(own, condition == ">=")
    start <- countBelow(block)
    if (isClosest) start <- pmax(start, countBelow(sorted[pmax(end, 1L)]))
  } else {
    start <- countBelow(own, condition == "<")
    end <- countBelow(block + width)
    if (isClosest) end <- pmin(end, countBelow(sorted[start + 1L], TRUE))
  }
  counts <- pmax(end - start, 0L) %|% 0L
  list(left = rep.int(seq_along(own), counts), right = rows[sequence(counts, start %|% 0L + 1L)])
}

.unequalPairs <- function(x, y, by, numbers, naMatches, verb) {
  terms <- which(by$condition != "==")
  keys <- lapply(terms, .commonKeys, x = x, y = y, by = by, verb = verb)
  conditions <- by$condition[terms]
  filters <- by$filter[terms]
  matchesNA <- naMatches[[1L]] == "na" & endsWith(conditions, "=")
  isOnlyClosest <- length(terms) == 1L && filters != "none"
  pairs <- .pairsByInequality(numbers, keys[[1L]], conditions[[1L]], isOnlyClosest, matchesNA[[1L]])
  for (index in seq_along(terms)[-1L]) {
    left <- keys[[index]][[1L]][pairs$left]
    right <- keys[[index]][[2L]][pairs$right]
    isMet <- match.fun(conditions[[index]])(left, right) | (matchesNA[[index]] & is.na(left) & is.na(right))
    pairs <- lapply(pairs, `[`, which(isMet))
  }
  for (index in which(filters != "none" & !isOnlyClosest)) {
    values <- xtfrm(keys[[index]][[2L]])[pairs$right]
    closest <- ave(values, pairs$left, FUN = match.fun(filters[[index]]))
    pairs <- lapply(pairs, `[`, is.na(values) | values == closest)
  }
  lapply(pairs, `[`, order(pairs$left, pairs$right))
}

# Every row of `x` is among the pairs, in order.
.matchRows <- function(x, y, by, naMatches, verb) {
  numbers <- .keyNumbers(x, y, by, naMatches, verb)
  isEquality <- all(by$condition == "==")
  if (isEquality && !is.unsorted(numbers$y, strictly = TRUE)) {
    return(list(left = seq_len(nrow(x)), right = numbers$x))
  }
  pairs <- if (isEquality) {
    vec_pair_rows(numbers$x, numbers$y, nrow(y))
  } else {
    .unequalPairs(x, y, by, numbers, naMatches, verb)
  }
  counts <- tabulate(pairs$left, nrow(x))
  if (all(counts > 0L)) return(pairs)
  left <- rep.int(seq_along(counts), pmax(counts, 1L))
  list(left = left, right = replace(rep.int(NA_integer_, length(left)), counts[left] > 0L, pairs$right))
}

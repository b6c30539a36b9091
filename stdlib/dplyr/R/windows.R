# Ranks, offsets and running values.

.ranks <- function(x, fromIndex) {
  complete <- which(vec_detect_complete(x))
  ranks <- rep(NA_integer_, vec_size(x))
  if (length(complete) > 0L) ranks[complete] <- fromIndex(vec_group_index(vec_take(x, complete), TRUE)$id)
  ranks
}

row_number <- function(x) {
  if (missing(x)) seq_len(n()) else .ranks(x, function(ids) order(order(ids)))
}

dense_rank <- function(x) .ranks(x, identity)
min_rank <- function(x) .ranks(x, function(ids) cumsum(c(1L, tabulate(ids)))[ids])
percent_rank <- function(x) (min_rank(x) - 1) / (sum(vec_detect_complete(x)) - 1)
cume_dist <- function(x) .ranks(x, function(ids) cumsum(tabulate(ids))[ids] / length(ids))

# Where the buckets cannot be equal, the larger come first.
ntile <- function(x = row_number(), n) {
  ranks <- if (missing(x)) row_number() else row_number(x)
  total <- sum(!is.na(ranks))
  rep.int(seq_len(n), total %/% n + (seq_len(n) <= total %% n))[ranks]
}

with_order <- function(order_by, fun, x, ...) {
  order <- vec_order_by(list(order_by))
  vec_take(fun(vec_take(x, order), ...), order(order))
}

order_by <- function(order_by, call) {
  call <- enquo(call)
  code <- quo_get_expr(call)
  if (!is.call(code)) abort("`call` must be a function call.")
  eval_tidy(quo_set_expr(call, as.call(c(with_order, list(order_by), as.list(code)))))
}

.shift <- function(x, n, direction, default, order_by) {
  if (!is.numeric(n) || length(n) != 1L || is.na(n) || n < 0 || n != trunc(n)) {
    abort("`n` must be a whole number that is not negative.", call = parent.frame())
  }
  if (inherits(x, "ts")) {
    abort("`x` must be a vector, not a <ts>, do you want `stats::lag()`?", call = parent.frame())
  }
  if (!is.null(order_by)) return(with_order(order_by, .shift, x, n, direction, default, NULL))
  size <- vec_size(x)
  n <- min(n, size)
  gap <- rep.int(NA_integer_, n)
  kept <- seq_len(size - n)
  sources <- if (direction < 0L) c(gap, kept) else c(kept + as.integer(n), gap)
  shifted <- vec_take(x, sources)
  if (is.null(default)) shifted else vec_assign(shifted, is.na(sources), default, value_arg = "default")
}

lag <- function(x, n = 1L, default = NULL, order_by = NULL, ...) {
  if (...length() > 0L) check_dots_empty()
  .shift(x, n, -1L, default, order_by)
}
lead <- function(x, n = 1L, default = NULL, order_by = NULL, ...) {
  if (...length() > 0L) check_dots_empty()
  .shift(x, n, 1L, default, order_by)
}

nth <- function(x, n, order_by = NULL, default = NULL, na_rm = FALSE) {
  if (!is.null(order_by)) x <- vec_take(x, vec_order_by(list(order_by)))
  if (na_rm) x <- vec_slice(x, !vec_detect_missing(x))
  size <- vec_size(x)
  if (n < 0) n <- size + n + 1L
  if (n < 1L || n > size) {
    return(if (obj_is_list(x)) default else vec_cast(default, x) %||% unname(vec_init(x)))
  }
  if (is.null(attributes(x)) || obj_is_list(x)) return(x[[n]])
  if (is.data.frame(x)) vec_take(x, n) else unname(vec_take(x, n))
}

first <- function(x, order_by = NULL, default = NULL, na_rm = FALSE) nth(x, 1L, order_by, default, na_rm)
last <- function(x, order_by = NULL, default = NULL, na_rm = FALSE) nth(x, -1L, order_by, default, na_rm)
cummean <- function(x) cumsum(as.numeric(x)) / seq_along(x)
cumany <- function(x) !cumall(!x)

cumall <- function(x) {
  result <- cumsum(!is.na(x) & !x) == 0L
  result[result & cumsum(is.na(x)) > 0L] <- NA
  result
}

n_distinct <- function(..., na.rm = FALSE) {
  values <- if (...length() == 1L) ..1 else vctrs::data_frame(..., .name_repair = "minimal")
  vec_unique_count(if (na.rm) vec_slice(values, vec_detect_complete(values)) else values)
}

consecutive_id <- function(...) {
  ids <- vec_group_index(vctrs::data_frame(..., .name_repair = "minimal"))$id
  cumsum(ids != lag(ids, default = 0L))
}

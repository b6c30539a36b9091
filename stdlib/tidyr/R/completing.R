# Combinations of values, and missing values.

# Each input by name, except that a data frame without one stands for its columns.
.gridInputs <- function(dots, data = NULL) {
  inputs <- list()
  for (index in seq_along(dots)) {
    value <- eval_tidy(dots[[index]], c(data, rev(inputs)))
    name <- names(dots)[[index]]
    if (!nzchar(name) && !is.data.frame(value)) name <- as_label(dots[[index]])
    if (!is.null(value)) inputs <- c(inputs, set_names(list(value), name))
  }
  inputs
}

.grid <- function(inputs, repair, vary = "slowest") {
  sizes <- list_sizes(inputs)
  total <- prod(sizes)
  runs <- if (vary == "slowest") total / cumprod(sizes) else cumprod(sizes) / sizes
  columns <- lapply(seq_along(inputs), function(index) {
    rows <- if (total > 0) rep_len(rep(seq_len(sizes[[index]]), each = runs[[index]]), total) else integer()
    vec_take(inputs[[index]], rows)
  })
  new_tibble(df_list(!!!set_names(columns, names2(inputs)), .name_repair = repair), nrow = total)
}

.possibleValues <- function(x) {
  if (!is.factor(x)) return(vec_sort(vec_unique(x)))
  structure(c(seq_along(levels(x)), if (anyNA(x)) NA), levels = levels(x), class = class(x))
}

expand_grid <- function(..., .name_repair = "check_unique", .vary = "slowest") {
  .grid(.gridInputs(quos(...)), .name_repair, .vary)
}

crossing <- function(..., .name_repair = "check_unique") {
  .grid(lapply(.gridInputs(quos(...)), .possibleValues), .name_repair)
}

nesting <- function(..., .name_repair = "check_unique") {
  .possibleValues(tibble(..., .name_repair = .name_repair))
}

.byGroup <- function(data, apply) {
  if (is_grouped_df(data)) {
    group_modify(data, function(rows, key) apply(rows))
  } else {
    dplyr_reconstruct(apply(data), data)
  }
}

expand <- function(data, ..., .name_repair = "check_unique") {
  dots <- quos(...)
  combine <- function(rows) .grid(lapply(.gridInputs(dots, rows), .possibleValues), .name_repair)
  if (is_grouped_df(data)) .byGroup(data, combine) else combine(data)
}

complete <- function(data, ..., fill = list(), explicit = TRUE) {
  dots <- quos(...)
  .byGroup(if (is_grouped_df(data)) data else as_tibble(data), function(rows) {
    wanted <- expand(rows, !!!dots)
    if (length(wanted) == 0L) return(replace_na(rows, fill))
    marked <- add_column(rows, .isPresent = TRUE)
    keys <- base::intersect(names(wanted), names(rows))
    result <- full_join(wanted, marked, keys, relationship = "many-to-many")
    filled <- which(explicit | is.na(result$.isPresent))
    .without(vec_assign(result, filled, replace_na(vec_take(result, filled), fill)), ".isPresent")
  })
}

full_seq <- function(x, period, tol = 1e-06) {
  ends <- range(as.numeric(x), na.rm = TRUE)
  offsets <- (as.numeric(x) - ends[[1L]]) %% period
  if (any(pmin(offsets, period - offsets) > tol, na.rm = TRUE)) abort("`x` is not a regular sequence.")
  values <- as.numeric(seq(ends[[1L]], ends[[2L]] + tol, by = period))
  if (is.object(x)) `attributes<-`(values, attributes(unname(x))) else values
}

drop_na <- function(data, ...) {
  chosen <- if (...length() == 0L) names(data) else .selectDots(data, ...)
  # With `[]`, a table from readr forgets how it was read.
  dplyr_row_slice(data[], vec_detect_complete(.only(data, chosen)))
}

replace_na <- function(data, replace = list()) {
  if (is.data.frame(data)) {
    replace <- replace[names(replace) %in% names(data)]
    return(dplyr_col_modify(data, Map(replace_na, .subset(data, names(replace)), replace)))
  }
  if (vec_size(replace) != 1L) {
    abort(sprintf("Replacement for `data` must be length 1, not length %d.", vec_size(replace)))
  }
  absent <- which(vec_detect_missing(data))
  if (length(absent) == 0L) data else vec_assign(data, absent, replace, value_arg = "replace")
}

.carry <- function(x, direction) {
  positions <- vec_seq_along(x)
  if (direction == "up") return(vec_take(.carry(vec_take(x, rev(positions)), "down"), rev(positions)))
  vec_take(x, pmax(cummax(positions * !vec_detect_missing(x)), 1L))
}

fill <- function(data, ..., .by = NULL, .direction = c("down", "up", "downup", "updown")) {
  direction <- arg_match(.direction)
  passes <- switch(direction, downup = c("down", "up"), updown = c("up", "down"), direction)
  chosen <- base::setdiff(.selectDots(data, ...), group_vars(data))
  mutate(data, across(all_of(!!chosen), !!function(column) Reduce(.carry, passes, column)), .by = {{ .by }})
}

uncount <- function(data, weights, ..., .remove = TRUE, .id = NULL) {
  check_dots_empty()
  weights <- enquo(weights)
  times <- vec_recycle(vec_cast(eval_tidy(weights, data), integer(), x_arg = "weights"), nrow(data))
  columns <- c(vec_rep_each(.without(data, if (.remove && quo_is_symbol(weights)) as_name(weights)), times))
  if (!is.null(.id)) columns[[.id]] <- sequence(times)
  dplyr_reconstruct(new_tibble(columns, nrow = sum(times)), data)
}

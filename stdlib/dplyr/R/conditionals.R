# Choosing and recoding values element by element.

between <- function(x, left, right, ..., ptype = NULL) {
  if (...length() > 0L) check_dots_empty()
  if (is.factor(x) && is.null(ptype) && !is.factor(left)) x <- as.character(x)
  if (is.null(ptype)) return(unname(x >= left & x <= right))
  between(xtfrm(vec_cast(x, ptype)), xtfrm(vec_cast(left, ptype)), xtfrm(vec_cast(right, ptype)))
}

near <- function(x, y, tol = .Machine$double.eps^0.5) abs(x - y) < tol

.logicalReducer <- function(operator, identity) {
  function(..., na_rm = FALSE, size = NULL) {
    conditions <- lapply(list2(...), function(x) if (na_rm) x %|% identity else x)
    Reduce(operator, conditions, rep(identity, vec_size_common(..., .size = size)))
  }
}

when_any <- .logicalReducer(`|`, FALSE)
when_all <- .logicalReducer(`&`, TRUE)

# Each element takes the value of the first condition that holds, or else `default`.
.firstMatch <- function(conditions, values, default, size, type = NULL) {
  values <- c(values, list(default))
  sources <- vec_case_sources(c(conditions, TRUE), values, size)
  vec_take(list_unchop(values, ptype = if (!is.null(type)) vec_ptype(type)), sources)
}

if_else <- function(condition, true, false, missing = NULL, ..., ptype = NULL) {
  if (...length() > 0L) check_dots_empty()
  if (!is.logical(condition)) {
    abort(sprintf("`condition` must be a logical vector, not %s.", obj_type_friendly(condition)))
  }
  if (is.null(true) || is.null(false)) abort("`true` and `false` must be vectors, not `NULL`.")
  values <- list(true = true, false = false)
  .firstMatch(list(condition, !condition), values, missing, length(condition), ptype)
}

# The values of the `left` and `right` sides of some formulas.
.evalCases <- function(...) {
  left <- list()
  right <- list()
  for (case in list_drop_null(list2(...))) {
    if (!is_call(case, "~", 2L)) abort("Each case must be a two-sided formula.", call = parent.frame())
    home <- f_env(case)
    left <- c(left, list(eval(.subset2(case, 2L), home)))
    right <- c(right, list(eval(.subset2(case, 3L), home)))
  }
  list(left = left, right = right)
}

.checkAllMatched <- function(conditions, unmatched) {
  if (unmatched == "error" && !all(when_any(!!!conditions, na_rm = TRUE))) {
    abort("Each location must be matched.", call = parent.frame())
  }
}

case_when <- function(..., .default = NULL, .unmatched = "default", .ptype = NULL, .size = NULL) {
  cases <- .evalCases(...)
  if (length(cases$left) == 0L) abort("At least one condition must be supplied.")
  .checkAllMatched(cases$left, .unmatched)
  size <- .size %||% list_size_common(c(cases$left, cases$right))
  .firstMatch(cases$left, cases$right, .default, size, .ptype)
}

replace_when <- function(x, ...) {
  cases <- .evalCases(...)
  .firstMatch(cases$left, cases$right, x, vec_size(x), x)
}

recode_values <- function(x, ..., from = NULL, to = NULL, default = NULL, unmatched = "default",
                          ptype = NULL) {
  cases <- if (is.null(from)) {
    .evalCases(...)
  } else {
    list(left = as.list(from), right = as.list(vec_recycle(to, vec_size(from))))
  }
  conditions <- lapply(cases$left, vec_in, needles = x)
  .checkAllMatched(conditions, unmatched)
  .firstMatch(conditions, cases$right, default, vec_size(x), ptype)
}

replace_values <- function(x, ..., from = NULL, to = NULL) {
  recode_values(x, ..., from = from, to = to, default = x, ptype = x)
}

case_match <- function(.x, ..., .default = NULL, .ptype = NULL) {
  recode_values(.x, ..., default = .default, ptype = .ptype)
}

coalesce <- function(..., .ptype = NULL, .size = NULL) {
  values <- list_drop_null(list2(...))
  isPresent <- lapply(values, function(value) !vec_detect_missing(value))
  .firstMatch(isPresent, unname(values), NULL, .size %||% list_size_common(values), .ptype)
}

na_if <- function(x, y) {
  y <- vec_recycle(vec_cast(y, x, x_arg = "y"), vec_size(x), x_arg = "y")
  vec_assign(x, which(x == y | (is.na(x) & is.na(y))), vec_init(x))
}

recode <- function(.x, ..., .default = NULL, .missing = NULL) {
  values <- list2(...)
  if (is.factor(.x)) {
    labels <- recode(levels(.x), !!!values, .default = .default)
    return(if (is.character(labels)) `levels<-`(.x, labels) else labels[as.integer(.x)])
  }
  keys <- if (!is.numeric(.x)) {
    names(values)
  } else if (is_named(values)) {
    as.numeric(names(values))
  } else {
    seq_along(values)
  }
  conditions <- lapply(keys, `==`, .x)
  if (is.null(.default) && typeof(values[[1L]]) == typeof(.x)) .default <- .x
  if (is.null(.default) && !all(.x %in% c(keys, NA))) {
    warn("Unreplaced values treated as NA as `.x` is not compatible.")
  }
  .firstMatch(c(conditions, list(is.na(.x))), c(unname(values), list(.missing %||% NA)), .default, length(.x))
}

recode_factor <- function(.x, ..., .default = NULL, .missing = NULL, .ordered = FALSE) {
  recoded <- recode(.x, ..., .default = .default, .missing = .missing)
  others <- if (is.factor(recoded)) levels(recoded) else recoded
  factor(recoded, unique(c(unlist(list2(...)), .default, .missing, others)), ordered = .ordered)
}

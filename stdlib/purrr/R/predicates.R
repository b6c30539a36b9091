.asPredicate <- function(predicate, allowsMissing = FALSE) {
  .p <- as_mapper(predicate)
  function(...) {
    answer <- .p(...)
    if (is.logical(answer) && length(answer) == 1 && (allowsMissing || !is.na(answer))) return(answer)
    stop("`.p()` must return a single `TRUE` or `FALSE`.", call. = FALSE)
  }
}

keep <- function(.x, .p, ...) .x[.whereIf(.x, .p, ...)]

discard <- function(.x, .p, ...) .x[!.whereIf(.x, .p, ...)]

compact <- function(.x, .p = identity) .x[lengths(map(.x, .p)) > 0]

keep_at <- function(x, at) x[.whereAt(x, at)]

discard_at <- function(x, at) x[!.whereAt(x, at)]

some <- function(.x, .p, ...) {
  .p <- .asPredicate(.p, allowsMissing = TRUE)
  found <- FALSE
  for (position in seq_along(.x)) {
    found <- found || .p(.x[[position]], ...)
    if (isTRUE(found)) break
  }
  found
}

every <- function(.x, .p, ...) !some(.x, negate(.asPredicate(.p, allowsMissing = TRUE)), ...)

none <- function(.x, .p, ...) !some(.x, .p, ...)

has_element <- function(.x, .y) some(.x, identical, .y)

detect_index <- function(.x, .f, ..., .dir = c("forward", "backward")) {
  .f <- .asPredicate(.f)
  positions <- if (match.arg(.dir) == "forward") seq_along(.x) else rev(seq_along(.x))
  for (position in positions) if (.f(.x[[position]], ...)) return(position)
  0L
}

detect <- function(.x, .f, ..., .dir = c("forward", "backward"), .default = NULL) {
  position <- detect_index(.x, .f, ..., .dir = .dir)
  if (position == 0) .default else .x[[position]]
}

head_while <- function(.x, .p, ...) {
  failure <- detect_index(.x, negate(.p), ...)
  if (failure == 0) .x else .x[seq_len(failure - 1)]
}

tail_while <- function(.x, .p, ...) .x[seq_along(.x) > detect_index(.x, negate(.p), ..., .dir = "backward")]

# The older functions that tutorials still show.

flatten <- function(.x) {
  .checkList(.x)
  pieces <- map2(unname(as.list(.x)), names2(.x), function(element, outer) {
    element <- as.list(element)
    if (length(element) == 1 && is.null(names(element)) && nzchar(outer)) names(element) <- outer
    element
  })
  do.call(c, c(list(list()), pieces))
}

flatten_lgl <- function(.x) map_lgl(flatten(.x), identity)
flatten_int <- function(.x) map_int(flatten(.x), identity)
flatten_dbl <- function(.x) map_dbl(flatten(.x), identity)
flatten_chr <- function(.x) map_chr(flatten(.x), identity)
flatten_dfr <- function(.x, .id = NULL) dplyr::bind_rows(flatten(.x), .id = .id)
flatten_df <- flatten_dfr
flatten_dfc <- function(.x) dplyr::bind_cols(flatten(.x))

transpose <- function(.l, .names = NULL) {
  if (length(.l) == 0) return(list())
  labels <- .names %||% names(.l[[1]])
  columns <- lapply(seq_along(labels %||% .l[[1]]), function(position) {
    lapply(.l, function(row) {
      .childOf(row, if (is.null(labels) || is.null(names(row))) position else labels[position])
    })
  })
  setNames(columns, labels)
}

as_vector <- function(.x, .type = NULL) {
  .x <- simplify(.x, .type)
  if (is.list(.x)) stop("Can't coerce `.x` to a vector.") else .x
}

simplify <- function(.x, .type = NULL) {
  fits <- if (is.null(.type)) {
    length(unique(sub("integer|logical", "double", vapply(.x, typeof, "")))) <= 1
  } else if (is.character(.type) && length(.type) == 1 && nzchar(.type)) {
    all(lengths(.x) == 1 & vapply(.x, is.vector, NA, .type))
  } else {
    all(lengths(.x) == length(.type) & vapply(.x, typeof, "") == typeof(.type))
  }
  if (fits && all(vapply(.x, is.atomic, NA))) unlist(.x) else .x
}

simplify_all <- function(.x, .type = NULL) map(.x, simplify, .type)
prepend <- function(x, values, before = NULL) append(x, values, (before %||% 1) - 1)
list_along <- function(x) vector("list", length(x))

cross <- function(.l, .filter = NULL) {
  positions <- expand.grid(lapply(unname(.l), seq_along))
  combinations <- pmap(positions, function(...) map2(.l, c(...), `[[`))
  if (is.null(.filter)) return(combinations)
  discard(combinations, function(each) do.call(as_mapper(.filter), unname(each)))
}

cross2 <- function(.x, .y, .filter = NULL) cross(list(.x, .y), .filter)
cross3 <- function(.x, .y, .z, .filter = NULL) cross(list(.x, .y, .z), .filter)
cross_df <- function(.l, .filter = NULL) tibble::as_tibble(simplify_all(transpose(cross(.l, .filter))))

rerun <- function(.n, ...) {
  codes <- as.list(substitute(list(...)))[-1]
  caller <- parent.frame()
  isSingle <- length(codes) == 1 && is.null(names(codes))
  lapply(seq_len(.n), function(run) if (isSingle) eval(codes[[1]], caller) else lapply(codes, eval, caller))
}

rbernoulli <- function(n, p = 0.5) runif(n) > 1 - p
rdunif <- function(n, b, a = 1) sample.int(abs(b - a) + 1, n, replace = TRUE) + min(a, b) - 1

invoke <- function(.f, .x = NULL, ..., .env = NULL) {
  do.call(.f, c(as.list(.x), list(...)), envir = .env %||% parent.frame())
}

.invoking <- function(mapper) {
  function(.f, .x = list(NULL), ..., .env = NULL) {
    .env <- .env %||% parent.frame()
    mapper(if (is.function(.f)) list(.f) else .f, .x, invoke, ..., .env = .env)
  }
}

invoke_map <- .invoking(map2)
invoke_map_lgl <- .invoking(map2_lgl)
invoke_map_int <- .invoking(map2_int)
invoke_map_dbl <- .invoking(map2_dbl)
invoke_map_chr <- .invoking(map2_chr)
invoke_map_raw <- .invoking(map2_raw)
invoke_map_df <- .invoking(map2_df)
invoke_map_dfr <- .invoking(map2_dfr)
invoke_map_dfc <- .invoking(map2_dfc)

lift_dl <- function(..f, ..., .unnamed = FALSE) {
  force(..f)
  fixed <- list(...)
  function(.x = list(), ...) do.call(..f, c(as.list(if (.unnamed) unname(.x) else .x), fixed, list(...)))
}

lift <- lift_dl
lift_dv <- lift_dl

lift_vd <- function(..f, ...) {
  force(..f)
  fixed <- list(...)
  function(...) do.call(..f, c(list(c(...)), fixed))
}

lift_vl <- function(..f, ...) lift_dl(lift_vd(..f, ...))

# The right side of the first formula whose left side holds for `.`. Named arguments are variables for both.
when <- function(., ...) {
  cases <- list(...)
  variables <- c(list(. = .), cases[have_name(cases)])
  for (case in cases[!have_name(cases)]) {
    side <- function(code) eval(code, variables, f_env(case))
    if (length(case) == 2 || isTRUE(side(f_lhs(case)))) return(side(f_rhs(case)))
  }
}

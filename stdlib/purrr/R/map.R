# An error in `.f` gains the position of the element that caused it.
.mapOver <- function(.inputs, .labels, .f, .type, ...) {
  if (!is.function(.f)) .f <- as_mapper(.f, ...)
  i <- 0L
  withCallingHandlers(
    .mapEach(.inputs, .labels, .f, .type, environment(), ...),
    error = function(cause) if (i > 0L) .blameElement(cause, i, names(.inputs[[1]])[i])
  )
}

.blameElement <- function(cause, position, name) {
  if (inherits(cause, "purrr_error_result")) cause$call <- NULL
  where <- c(i = sprintf("In index: %d.", position), i = sprintf("With name: %s.", name[nzchar(name)]))
  abort(where, "purrr_error_indexed", location = position, name = name, parent = cause, call = NULL)
}

# `.progress` is accepted but draws no bar.
.mapOne <- function(type) {
  function(.x, .f, ..., .progress = FALSE) {
    .mapOver(.inputs = list(.x), .labels = ".x", .f = .f, .type = type, ...)
  }
}

.mapTwo <- function(type) {
  function(.x, .y, .f, ..., .progress = FALSE) {
    .mapOver(.inputs = list(.x, .y), .labels = c(".x", ".y"), .f = .f, .type = type, ...)
  }
}

.mapMany <- function(type) {
  function(.l, .f, ..., .progress = FALSE) {
    if (!is.list(.l)) stop("`.l` must be a list.")
    .mapOver(.inputs = as.list(.l), .labels = character(), .f = .f, .type = type, ...)
  }
}

.withIndex <- function(mapper) function(.x, .f, ...) mapper(.x, names(.x) %||% seq_along(.x), .f, ...)

.bindingRows <- function(mapper) function(..., .id = NULL) dplyr::bind_rows(mapper(...), .id = .id)

.bindingColumns <- function(mapper) function(...) dplyr::bind_cols(mapper(...))

.simplifying <- function(mapper) function(..., .ptype = NULL) list_simplify(mapper(...), ptype = .ptype)

map <- .mapOne("list")
map_lgl <- .mapOne("logical")
map_int <- .mapOne("integer")
map_dbl <- .mapOne("double")
map_chr <- .mapOne("character")
map_raw <- .mapOne("raw")

map2 <- .mapTwo("list")
map2_lgl <- .mapTwo("logical")
map2_int <- .mapTwo("integer")
map2_dbl <- .mapTwo("double")
map2_chr <- .mapTwo("character")
map2_raw <- .mapTwo("raw")

pmap <- .mapMany("list")
pmap_lgl <- .mapMany("logical")
pmap_int <- .mapMany("integer")
pmap_dbl <- .mapMany("double")
pmap_chr <- .mapMany("character")
pmap_raw <- .mapMany("raw")

imap <- .withIndex(map2)
imap_lgl <- .withIndex(map2_lgl)
imap_int <- .withIndex(map2_int)
imap_dbl <- .withIndex(map2_dbl)
imap_chr <- .withIndex(map2_chr)
imap_raw <- .withIndex(map2_raw)

map_vec <- .simplifying(map)
map_df <- .bindingRows(map)
map_dfr <- .bindingRows(map)
map_dfc <- .bindingColumns(map)
map2_vec <- .simplifying(map2)
map2_df <- .bindingRows(map2)
map2_dfr <- .bindingRows(map2)
map2_dfc <- .bindingColumns(map2)
pmap_vec <- .simplifying(pmap)
pmap_df <- .bindingRows(pmap)
pmap_dfr <- .bindingRows(pmap)
pmap_dfc <- .bindingColumns(pmap)
imap_vec <- .simplifying(imap)
imap_dfr <- .bindingRows(imap)
imap_dfc <- .bindingColumns(imap)

walk <- function(.x, .f, ...) {
  map(.x, .f, ...)
  invisible(.x)
}

walk2 <- function(.x, .y, .f, ...) {
  map2(.x, .y, .f, ...)
  invisible(.x)
}

pwalk <- function(.l, .f, ...) {
  pmap(.l, .f, ...)
  invisible(.l)
}

iwalk <- .withIndex(walk2)

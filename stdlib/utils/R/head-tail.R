# The first and last parts of an object.

head <- function(x, ...) UseMethod("head")

tail <- function(x, ...) UseMethod("tail")

.checkHT <- function(n, d) {
  fail <- function(...) stop(..., call. = FALSE)
  if (all(is.na(n))) fail("invalid 'n' - must contain at least one non-missing element, got none.")
  if (!is.numeric(n) && !is.logical(n)) fail("invalid 'n' - must be numeric, possibly NA.")
  if (is.null(d) && length(n) > 1L) fail("invalid 'n' - must have length one when dim(x) is NULL, got ", length(n))
  if (!is.null(d) && length(n) > length(d)) {
    fail("invalid 'n' - length(n) must be <= length(dim(x)), got ", length(n), " > ", length(d))
  }
}

.first_positions <- function(n, extent) seq_len(if (n < 0L) max(extent + n, 0L) else min(n, extent))

.last_positions <- function(n, extent) {
  positions <- .first_positions(n, extent)
  positions + (extent - length(positions))
}

# A subscript for each axis of x, which is TRUE where `n` does not limit the axis.
.end_subscripts <- function(x, n, positions) {
  extents <- dim(x)
  .checkHT(n, extents)
  lapply(seq_along(extents), function(axis) if (is.na(n[axis])) TRUE else positions(n[axis], extents[axis]))
}

head.default <- function(x, n = 6L, ...) {
  if (length(dim(x)) > 1L) return(head.array(x, n))
  .checkHT(n, dim(x))
  x[.first_positions(n, length(x))]
}

head.array <- function(x, n = 6L, ...) .subset_array(x, .end_subscripts(x, n, .first_positions))

head.matrix <- head.array

head.data.frame <- head.array

tail.default <- function(x, n = 6L, keepnums = FALSE, ...) {
  if (length(dim(x)) > 1L) return(tail.array(x, n, keepnums))
  .checkHT(n, dim(x))
  x[.last_positions(n, length(x))]
}

tail.array <- function(x, n = 6L, keepnums = TRUE, addrownums, ...) {
  if (!missing(addrownums)) keepnums <- addrownums
  subscripts <- .end_subscripts(x, n, .last_positions)
  part <- .subset_array(x, subscripts)
  if (!keepnums || length(subscripts) == 1L) return(part)
  labels <- dimnames(part) %||% vector("list", length(subscripts))
  for (axis in which(vapply(labels, is.null, NA) & !vapply(subscripts, isTRUE, NA))) {
    numbers <- sprintf(c("[%d,]", "[,%d]", "%d")[min(axis, 3L)], subscripts[[axis]])
    labels[[axis]] <- if (axis == 1L) format(numbers, justify = "right") else numbers
  }
  if (any(lengths(labels) > 0L)) dimnames(part) <- labels
  part
}

tail.matrix <- tail.array

tail.table <- tail.array

tail.data.frame <- function(x, n = 6L, ...) .subset_array(x, .end_subscripts(x, n, .last_positions))

.numbered_code <- function(x) {
  lines <- deparse(x)
  matrix(lines, dimnames = list(seq_along(lines), ""))
}

head.function <- function(x, n = 6L, ...) noquote(head(.numbered_code(x), n))

tail.function <- function(x, n = 6L, ...) noquote(tail(.numbered_code(x), n))

.ftable_cells <- function(x) {
  cells <- format(x)
  matrix(cells, nrow(cells), dimnames = list(character(nrow(cells)), character(ncol(cells))))
}

head.ftable <- function(x, n = 6L, ...) noquote(head(.ftable_cells(x), n))

tail.ftable <- function(x, n = 6L, keepnums = FALSE, ...) noquote(tail(.ftable_cells(x), n, keepnums = keepnums))

# There is no spreadsheet window, so the data goes to the console.
View <- function(x, title) {
  print(as.data.frame(x))
  invisible()
}

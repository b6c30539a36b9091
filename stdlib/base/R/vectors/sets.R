# Distinct elements and rows, and vectors as sets.

# Numbers the distinct rows of a data frame, or slices of an array, in order of first appearance.
.sliceIds <- function(x, incomparables, MARGIN = 1L) {
  if (!isFALSE(incomparables)) stop("argument 'incomparables != FALSE' is not used (yet)", call. = FALSE)
  if (is.data.frame(x)) return(.frameRowIds(x, nrow(x)))
  extents <- dim(x)
  if (any(MARGIN > length(extents))) {
    stop(sprintf("MARGIN = %s is invalid for dim = %s", toString(MARGIN), toString(extents)), call. = FALSE)
  }
  MARGIN <- seq_along(extents)[MARGIN]
  count <- prod(extents[MARGIN])
  slices <- aperm(unclass(x), c(MARGIN, seq_along(extents)[-MARGIN]))
  .frameRowIds(list(matrix(slices, count)), count)
}

duplicated.data.frame <- function(x, incomparables = FALSE, fromLast = FALSE, ...) {
  duplicated.default(.sliceIds(x, incomparables), fromLast = fromLast)
}

anyDuplicated.data.frame <- function(x, incomparables = FALSE, fromLast = FALSE, ...) {
  anyDuplicated.default(.sliceIds(x, incomparables), fromLast = fromLast)
}

unique.data.frame <- function(x, incomparables = FALSE, fromLast = FALSE, ...) {
  x[!duplicated(x, incomparables, fromLast = fromLast, ...), , drop = FALSE]
}

duplicated.array <- function(x, incomparables = FALSE, MARGIN = 1L, fromLast = FALSE, ...) {
  if (identical(as.integer(MARGIN), 0L)) MARGIN <- seq_along(dim(x))
  repeated <- duplicated.default(.sliceIds(x, incomparables, MARGIN), fromLast = fromLast)
  array(repeated, dim(x)[MARGIN], dimnames(x)[MARGIN])
}

duplicated.matrix <- function(x, incomparables = FALSE, MARGIN = 1L, fromLast = FALSE, ...) {
  duplicated.array(x, incomparables, MARGIN, fromLast)
}

anyDuplicated.array <- function(x, incomparables = FALSE, MARGIN = 1L, fromLast = FALSE, ...) {
  anyDuplicated.default(.sliceIds(x, incomparables, MARGIN), fromLast = fromLast)
}

anyDuplicated.matrix <- function(x, incomparables = FALSE, MARGIN = 1L, fromLast = FALSE, ...) {
  anyDuplicated.array(x, incomparables, MARGIN, fromLast)
}

unique.array <- function(x, incomparables = FALSE, MARGIN = 1, fromLast = FALSE, ...) {
  if (length(MARGIN) != 1L) {
    stop(sprintf("MARGIN = %s is invalid for dim = %s", toString(MARGIN), toString(dim(x))))
  }
  subscripts <- rep(list(TRUE), length(dim(x)))
  subscripts[[MARGIN]] <- !duplicated.default(.sliceIds(x, incomparables, MARGIN), fromLast = fromLast)
  .subsetArray(x, subscripts)
}

unique.matrix <- function(x, incomparables = FALSE, MARGIN = 1, fromLast = FALSE, ...) {
  unique.array(x, incomparables, MARGIN, fromLast)
}

# Indexes by a list of subscripts without dropping. TRUE takes a whole axis, even an empty one.
.subsetArray <- function(x, subscripts) {
  subscripts[vapply(subscripts, isTRUE, NA)] <- list(quote(expr = ))
  eval(as.call(c(quote(`[`), quote(x), subscripts, drop = FALSE)))
}

setequal <- function(x, y) all(is.element(x, y)) && all(is.element(y, x))

mtfrm <- function(x) UseMethod("mtfrm")

mtfrm.default <- function(x) if (is.object(x) && !is.atomic(x)) as.character(x) else as.vector(x)

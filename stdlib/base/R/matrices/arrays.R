# Making arrays from other things, and finding one's way in them.

as.matrix.default <- function(x, ...) {
  if (is.matrix(x)) return(x)
  array(x, c(length(x), 1L), if (!is.null(names(x))) list(names(x), NULL))
}

as.array <- function(x, ...) UseMethod("as.array")

as.array.default <- function(x, ...) {
  if (is.array(x)) return(x)
  labels <- names(x)
  dim(x) <- length(x)
  if (length(labels)) dimnames(x) <- list(labels)
  x
}

aperm.table <- function(a, perm = NULL, resize = TRUE, keep.class = TRUE, ...) {
  permuted <- aperm.default(a, perm, resize)
  if (keep.class) class(permuted) <- class(a)
  permuted
}

row <- function(x, as.factor = FALSE) {
  if (as.factor) .labelPositions(.row(dim(x)), rownames(x, FALSE, "")) else .row(dim(x))
}

col <- function(x, as.factor = FALSE) {
  if (as.factor) .labelPositions(.col(dim(x)), colnames(x, FALSE, "")) else .col(dim(x))
}

.labelPositions <- function(positions, labels) {
  `dim<-`(factor(positions, labels = labels), dim(positions))
}

lower.tri <- function(x, diag = FALSE) {
  extents <- if (length(dim(x)) == 2L) dim(x) else dim(as.matrix(x))
  if (diag) .row(extents) >= .col(extents) else .row(extents) > .col(extents)
}

upper.tri <- function(x, diag = FALSE) !lower.tri(x, !diag)

`diag<-` <- function(x, value) {
  if (length(dim(x)) != 2L) stop("only matrix diagonals can be replaced")
  positions <- seq_len(min(dim(x)))
  if (length(value) != 1L && length(value) != length(positions)) stop("replacement diagonal has wrong length")
  if (length(positions)) x[cbind(positions, positions)] <- value
  x
}

slice.index <- function(x, MARGIN) {
  extents <- dim(x) %||% length(x)
  MARGIN <- .marginPositions(x, MARGIN)
  if (!length(MARGIN) || any(MARGIN < 1L | MARGIN > length(extents))) stop("incorrect value for 'MARGIN'")
  .spreadOverMargins(seq_len(prod(extents[MARGIN])), extents, MARGIN)
}

# An array that varies as `values` does along `margins`, and repeats along the others.
.spreadOverMargins <- function(values, extents, margins) {
  arrangement <- c(margins, seq_along(extents)[-margins])
  aperm.default(array(values, extents[arrangement]), match(seq_along(extents), arrangement))
}

asplit <- function(x, MARGIN, drop = FALSE) {
  if (!length(dim(x))) stop("dim(x) must have a positive length")
  if (is.object(x)) x <- if (length(dim(x)) == 2L) as.matrix(x) else as.array(x)
  MARGIN <- .marginPositions(x, MARGIN)
  extents <- dim(x)
  labels <- dimnames(x)
  cells <- aperm.default(x, c(seq_along(extents)[-MARGIN], MARGIN))
  size <- prod(extents[-MARGIN])
  slices <- lapply(seq_len(prod(extents[MARGIN])) - 1L, function(before) {
    slice <- cells[before * size + seq_len(size)]
    if (drop) slice else array(slice, extents[-MARGIN], labels[-MARGIN])
  })
  array(slices, extents[MARGIN], labels[MARGIN])
}

isSymmetric <- function(object, ...) UseMethod("isSymmetric")

isSymmetric.matrix <- function(object, tol = 100 * .Machine$double.eps, tol1 = 8 * tol, trans = "C", ...) {
  if (!is.matrix(object) || nrow(object) != ncol(object)) return(FALSE)
  mirrored <- if (is.complex(object) && trans == "C") Conj(t(object)) else t(object)
  if (identical(object, mirrored)) return(TRUE)
  size <- nrow(object)
  # GNU R holds the outermost rows to a tolerance of their own.
  for (edge in if (size > 1L && length(tol1)) unique(c(1L, 2L, size - 1L, size))) {
    if (!isTRUE(all.equal(object[edge, ], mirrored[edge, ], tolerance = tol1, ...))) return(FALSE)
  }
  isTRUE(all.equal(object, mirrored, tolerance = tol, ...))
}

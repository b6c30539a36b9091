# Matrices that are constant along each diagonal.

toeplitz <- function(x, r = NULL, symmetric = is.null(r)) {
  if (!is.vector(x)) stop("'x' is not a vector")
  if (symmetric) r <- x
  if (length(x) && length(r) && !identical(x[[1L]] == r[[1L]], TRUE) && !symmetric) {
    warning("x[1] != r[1]; using x[1] for diagonal")
  }
  toeplitz2(c(rev(r[-1L]), x), length(x), length(r))
}

toeplitz2 <- function(x, nrow = length(x) + 1L - ncol, ncol = length(x) + 1L - nrow) {
  if (!is.vector(x)) stop("'x' is not a vector")
  stopifnot(length(x) >= nrow + ncol - 1L)
  extents <- as.integer(c(nrow, ncol))
  array(x[as.vector(.row(extents) - .col(extents)) + ncol], extents)
}

# Arrays of all pairs of elements.

outer <- function(X, Y, FUN = "*", ...) {
  if (identical(FUN, "*")) {
    if (...length()) stop('using ... with FUN = "*" is an error')
    pairs <- tcrossprod(as.vector(X), as.vector(Y))
  } else {
    FUN <- match.fun(FUN)
    pairs <- FUN(rep(X, times = length(Y)), rep(Y, each = length(X)), ...)
  }
  dim(pairs) <- c(dim(X) %||% length(X), dim(Y) %||% length(Y))
  if (is.null(attributes(X)) && is.null(attributes(Y))) return(pairs)
  labels <- c(.marginLabels(X), .marginLabels(Y))
  if (any(lengths(labels))) dimnames(pairs) <- labels
  pairs
}

.marginLabels <- function(x) {
  if (is.array(x)) dimnames(x) %||% vector("list", length(dim(x))) else list(names(x))
}

`%o%` <- function(X, Y) outer(X, Y)

kronecker <- function(X, Y, FUN = "*", make.dimnames = FALSE, ...) {
  rank <- max(length(dim(X)), length(dim(Y)), 1L)
  widen <- function(x) {
    x <- as.array(x)
    extra <- rank - length(dim(x))
    array(x, c(dim(x), rep(1L, extra)), c(.marginLabels(x), vector("list", extra)))
  }
  X <- widen(X)
  Y <- widen(Y)
  interleaved <- as.vector(rbind(rank + seq_len(rank), seq_len(rank)))
  product <- aperm(outer(X, Y, FUN, ...), interleaved)
  dim(product) <- dim(X) * dim(Y)
  if (make.dimnames && any(lengths(c(dimnames(X), dimnames(Y))))) {
    dimnames(product) <- lapply(seq_len(rank), function(margin) {
      slow <- dimnames(X)[[margin]] %||% character(dim(X)[margin])
      fast <- dimnames(Y)[[margin]] %||% character(dim(Y)[margin])
      paste(rep(slow, each = length(fast)), fast, sep = ":")
    })
  }
  product
}

`%x%` <- function(X, Y) kronecker(X, Y)

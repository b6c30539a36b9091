combn <- function(x, m, FUN = NULL, simplify = TRUE, ...) {
  stopifnot(length(m) == 1L, is.numeric(m))
  if (m < 0) stop("m < 0")
  if (is.numeric(x) && length(x) == 1L && x > 0 && trunc(x) == x) x <- seq_len(x)
  if (length(x) < m) stop("n < m")
  if (!is.null(FUN) && !is.function(FUN)) stop("'FUN' must be a function or NULL")
  positions <- .combinationPositions(length(x), m)
  count <- ncol(positions)
  if (simplify && is.null(FUN)) return(`dim<-`(unname(x[c(positions)]), dim(positions)))
  results <- lapply(
    seq_len(count), function(k) if (is.null(FUN)) x[positions[, k]] else FUN(x[positions[, k]], ...)
  )
  if (!simplify) return(results)
  first <- results[[1L]]
  shape <- if (length(dim(first)) > 1L) dim(first) else if (length(first) != 1L) length(first)
  array(unlist(results, recursive = FALSE, use.names = FALSE), c(shape, count))
}

# Each column is a subset of 1:n, in lexical order. Row by row, every prefix branches into its next items.
.combinationPositions <- function(n, size) {
  positions <- matrix(0L, size, choose(n, size))
  items <- 0L
  for (row in seq_len(size)) {
    items <- sequence(n - size + row - items, from = items + 1L)
    positions[row, ] <- rep(items, choose(n - items, size - row))
  }
  positions
}

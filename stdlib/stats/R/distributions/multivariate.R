dmultinom <- function(x, size = NULL, prob, log = FALSE) {
  if (length(x) != length(prob)) stop("x[] and prob[] must be equal length vectors.")
  if (!all(is.finite(prob)) || any(prob < 0) || sum(prob) == 0) {
    stop("probabilities must be finite, non-negative and not all 0")
  }
  x <- trunc(x + 0.5)
  if (any(x < 0)) stop("'x' must be non-negative")
  if (!is.null(size) && size != sum(x)) stop("size != sum(x), i.e. one is wrong")
  seen <- x > 0
  logMass <- lfactorial(sum(x)) + sum(x[seen] * log(prob[seen] / sum(prob)) - lfactorial(x[seen]))
  if (log) logMass else exp(logMass)
}

# Bartlett's decomposition.
rWishart <- function(n, df, Sigma) {
  if (!is.matrix(Sigma) || nrow(Sigma) != ncol(Sigma)) stop("'scal' must be a square, real matrix")
  size <- nrow(Sigma)
  if (df < size) stop("inconsistent degrees of freedom and dimension")
  root <- chol(Sigma)
  draw <- function(...) {
    factor <- matrix(0, size, size)
    for (column in seq_len(size)) {
      factor[column, column] <- sqrt(rchisq(1L, df - column + 1))
      factor[seq_len(column - 1L), column] <- rnorm(column - 1L)
    }
    c(crossprod(factor %*% root))
  }
  array(vapply(seq_len(max(n, 1L)), draw, numeric(size^2)), c(size, size, max(n, 1L)))
}

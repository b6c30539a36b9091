# Multivariate normal draws, generalised inverses and null spaces.

# Turns the columns into ones whose sample mean is zero and whose sample covariance is the identity.
.whitened <- function(draws) {
  draws <- scale(draws, scale = FALSE)
  scale(draws %*% svd(draws, nu = 0L)$v, center = FALSE)
}

mvrnorm <- function(n = 1, mu, Sigma, tol = 1e-06, empirical = FALSE) {
  width <- length(mu)
  if (!all(dim(Sigma) == width)) stop("incompatible arguments")
  spectrum <- eigen(Sigma, symmetric = TRUE)
  if (any(spectrum$values < -tol * abs(spectrum$values[1L]))) stop("'Sigma' is not positive definite")
  draws <- matrix(rnorm(width * n), n)
  if (empirical) draws <- .whitened(draws)
  root <- spectrum$vectors * rep(sqrt(pmax(spectrum$values, 0)), each = width)
  sample <- t(drop(mu) + tcrossprod(root, draws))
  dimnames(sample) <- list(NULL, names(mu) %||% rownames(Sigma))
  if (n == 1) drop(sample) else sample
}

# The Moore-Penrose inverse, from the singular value decomposition.
ginv <- function(X, tol = sqrt(.Machine$double.eps)) {
  if (length(dim(X)) > 2L || !(is.numeric(X) || is.complex(X))) {
    stop("'X' must be a numeric or complex matrix")
  }
  parts <- svd(as.matrix(X))
  kept <- parts$d > max(tol * parts$d[1L], 0)
  parts$v[, kept, drop = FALSE] %*% ((1 / parts$d[kept]) * t(parts$u[, kept, drop = FALSE]))
}

Null <- function(M) {
  decomposition <- qr(M)
  basis <- qr.Q(decomposition, complete = TRUE)
  basis[, seq_len(ncol(basis)) > decomposition$rank, drop = FALSE]
}

# What can be read from a QR decomposition.

qr <- function(x, ...) UseMethod("qr")

is.qr <- function(x) is.list(x) && inherits(x, "qr")

.checkQR <- function(qr, problem = "first argument must be a QR decomposition") {
  if (!is.qr(qr)) stop(simpleError(problem, sys.call(-1L)))
}

qr.coef <- function(qr, y) {
  .checkQR(qr)
  if (is.data.frame(y)) y <- as.matrix(y)
  # Where each column of the original matrix went, or NA if it was found to depend on others.
  positions <- match(seq_len(ncol(qr$qr)), qr$pivot[seq_len(qr$rank)])
  labels <- colnames(qr$qr)[match(seq_along(positions), qr$pivot)]
  solution <- if (qr$rank > 0L) backsolve(qr$qr, qr.qty(qr, y), qr$rank) else y + 0
  if (!is.matrix(y)) return(`names<-`(solution[positions], labels))
  coefficients <- solution[positions, , drop = FALSE]
  dimnames(coefficients) <- if (length(labels) || length(colnames(y))) list(labels, colnames(y))
  coefficients
}

qr.fitted <- function(qr, y, k = qr$rank) {
  .checkQR(qr, "argument is not a QR decomposition")
  if (k > qr$rank) stop("'k' is too large")
  qr$rank <- k
  .projectOnEffects(qr, y, seq_len(NROW(y)) <= k)
}

qr.resid <- function(qr, y) {
  .checkQR(qr, "argument is not a QR decomposition")
  .projectOnEffects(qr, y, seq_len(NROW(y)) > qr$rank)
}

.projectOnEffects <- function(qr, y, wanted) {
  if (isTRUE(attr(qr, "useLAPACK"))) stop(simpleError("not supported for LAPACK QR", sys.call(-1L)))
  effects <- qr.qty(qr, y)
  effects[!wanted] <- 0
  qr.qy(qr, effects)
}

qr.solve <- function(a, b, tol = 1e-7) {
  if (!is.qr(a)) a <- qr(a, tol = tol)
  if (a$rank != min(dim(a$qr))) stop("singular matrix 'a' in solve")
  if (missing(b)) {
    if (nrow(a$qr) != ncol(a$qr)) stop("only square matrices can be inverted")
    b <- diag(1, ncol(a$qr))
  }
  solution <- qr.coef(a, b)
  solution[is.na(solution)] <- 0
  solution
}

solve.qr <- function(a, b, ...) {
  .checkQR(a, "this is the \"qr\" method for the generic function solve()")
  if (missing(b)) `colnames<-`(qr.solve(a), rownames(a$qr)) else qr.solve(a, b)
}

qr.Q <- function(qr, complete = FALSE, Dvec) {
  .checkQR(qr, "argument is not a QR decomposition")
  rows <- nrow(qr$qr)
  columns <- if (complete) rows else min(dim(qr$qr))
  diagonal <- if (missing(Dvec)) 1 else c(Dvec, rep(1, columns))[seq_len(columns)]
  qr.qy(qr, diag(diagonal, rows, columns))
}

qr.R <- function(qr, complete = FALSE) {
  .checkQR(qr, "argument is not a QR decomposition")
  triangle <- if (complete) qr$qr else qr$qr[seq_len(min(dim(qr$qr))), , drop = FALSE]
  triangle[lower.tri(triangle)] <- 0
  triangle
}

qr.X <- function(qr, complete = FALSE, ncol = if (complete) nrow(R) else min(dim(R))) {
  .checkQR(qr, "argument is not a QR decomposition")
  R <- qr.R(qr, complete = TRUE)
  pivoted <- is.unsorted(qr$pivot)
  if (pivoted && ncol < length(qr$pivot)) stop("need larger value of 'ncol' as pivoting occurred")
  shared <- seq_len(min(ncol, dim(R)[2L]))
  padded <- diag(1, nrow(R), ncol)
  padded[, shared] <- R[, shared]
  if (ncol <= dim(R)[2L]) dimnames(padded) <- dimnames(R[, shared, drop = FALSE])
  original <- qr.qy(qr, padded)
  if (pivoted) original[, c(order(qr$pivot), seq_len(ncol)[-shared]), drop = FALSE] else original
}

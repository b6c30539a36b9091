# Generics and conveniences around the matrix decompositions.

determinant <- function(x, logarithm = TRUE, ...) UseMethod("determinant")

det <- function(x, ...) {
  parts <- determinant(x, logarithm = TRUE, ...)
  as.vector(parts$sign * exp(parts$modulus))
}

forwardsolve <- function(l, x, k = ncol(l), upper.tri = FALSE, transpose = FALSE) {
  backsolve(l, x, k, upper.tri, transpose)
}

eigen <- function(x, symmetric, only.values = FALSE, EISPACK = FALSE) {
  x <- unname(as.matrix(x))
  if (!nrow(x)) stop("0 x 0 matrix")
  if (nrow(x) != ncol(x)) stop("non-square matrix in 'eigen'")
  if (!all(is.finite(x))) stop("infinite or missing values in 'x'")
  if (missing(symmetric)) symmetric <- isSymmetric.matrix(x)
  parts <- if (symmetric) .symmetricEigen(x, !only.values) else .generalEigen(x)
  if (only.values) list(values = parts$values, vectors = NULL) else structure(parts, class = "eigen")
}

print.eigen <- function(x, ...) {
  cat("eigen() decomposition\n")
  print(unclass(x), ...)
  invisible(x)
}

svd <- function(x, nu = min(n, p), nv = min(n, p), LINPACK = FALSE) {
  if (!missing(LINPACK)) stop("the LINPACK argument has been defunct since R 3.1.0")
  x <- as.matrix(x)
  if (!all(is.finite(x))) stop("infinite or missing values in 'x'")
  n <- nrow(x)
  p <- ncol(x)
  if (!n || !p) stop("a dimension is zero")
  .singularValueDecomposition(x, nu, nv)
}

La.svd <- function(x, nu = min(n, p), nv = min(n, p)) {
  n <- NROW(x)
  p <- NCOL(x)
  parts <- svd(x, nu, nv)
  if (nv) parts$vt <- t(parts$v)
  parts$v <- NULL
  parts
}

norm <- function(x, type = c("O", "I", "F", "M", "2")) {
  if (identical(type, "2")) return(if (anyNA(x)) NA_real_ else if (length(x)) svd(x, 0L, 0L)$d[1L] else 0)
  if (!is.matrix(x) || is.character(x)) stop("'A' must be a numeric matrix")
  sizes <- abs(x) + 0
  switch(toupper(type[1L]),
    O = ,
    `1` = max(0, colSums(sizes)),
    I = max(0, rowSums(sizes)),
    E = ,
    F = sqrt(sum(sizes^2)),
    M = max(0, sizes),
    stop(sprintf("argument type[1]='%s' must be one of 'M','1','O','I', 'F', 'E' or '2'", type[1L]))
  )
}

rcond <- function(x, norm = c("O", "I", "1"), triangular = FALSE, uplo = "U", ...) {
  norm <- match.arg(norm)
  stopifnot(length(dim(x)) == 2L)
  if (nrow(x) != ncol(x)) return(rcond(qr.R(qr(if (nrow(x) < ncol(x)) t(x) else x)), norm, triangular = TRUE))
  if (triangular) x <- .keepTriangle(x, uplo)
  .reciprocalCondition(x, base::norm(x, norm), norm == "I", if (triangular) uplo else "")
}

.keepTriangle <- function(x, uplo) {
  x[if (uplo == "U") lower.tri(x) else upper.tri(x)] <- 0
  x
}

kappa <- function(z, ...) UseMethod("kappa")

kappa.default <- function(z, exact = FALSE, norm = NULL, method = c("qr", "direct"), inv_z = solve(z),
                          triangular = FALSE, uplo = "U", ...) {
  method <- match.arg(method)
  z <- as.matrix(z)
  if (exact) {
    if (triangular) z <- .keepTriangle(z, uplo)
    if (!is.null(norm) && norm != "2") return(base::norm(z, norm) * base::norm(inv_z, norm))
    values <- svd(z, 0L, 0L)$d
    return(max(values) / min(values[values > 0]))
  }
  if (method == "direct") return(1 / rcond(z, norm %||% "1", triangular, uplo, ...))
  if (triangular) return(.kappa_tri(z, norm = norm, uplo = uplo, ...))
  kappa.qr(qr(if (nrow(z) < ncol(z)) t(z) else z), norm = norm, ...)
}

kappa.qr <- function(z, ...) .kappa_tri(qr.R(z), ...)

kappa.lm <- function(z, ...) kappa.qr(z$qr, ...)

.kappa_tri <- function(z, exact = FALSE, LINPACK = TRUE, norm = NULL, uplo = "U", ...) {
  if (exact) return(kappa.default(z, TRUE, norm, triangular = TRUE, uplo = uplo))
  if (nrow(z) != ncol(z)) stop("triangular matrix should be square")
  if (!LINPACK) return(1 / rcond(z, norm %||% "1", triangular = TRUE, uplo = uplo))
  if (identical(norm, "I")) {
    1 / .lookAheadCondition(t(z), uplo != "U")
  } else {
    1 / .lookAheadCondition(z, uplo == "U")
  }
}

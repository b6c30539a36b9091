# Orthogonal polynomials as model terms (Kennedy and Gentle, Statistical Computing, 8.2).

# The monic polynomials of degrees 0 to `degree` that are orthogonal over `x`; NULL if `x` cannot tell them
# apart.
.orthogonalPowers <- function(x, degree, needsFullRank = FALSE) {
  decomposition <- qr(outer(x, 0:degree, `^`))
  if (needsFullRank && decomposition$rank < degree) return(NULL)
  qr.qy(decomposition, diag(diag(decomposition$qr), length(x), degree + 1L))
}

poly <- function(x, ..., degree = 1, coefs = NULL, raw = FALSE, simple = FALSE) {
  others <- list(...)
  if (length(others) == 1L && length(others[[1L]]) == 1L) {
    degree <- others[[1L]]
    others <- list()
  }
  if (is.matrix(x) || length(others)) {
    variables <- c(if (is.matrix(x)) unname(as.list(as.data.frame(x))) else list(x), others)
    return(do.call(polym, c(variables, list(degree = degree, coefs = coefs, raw = raw))))
  }
  if (degree < 1) stop("'degree' must be at least 1")
  if (raw) {
    basis <- outer(x, seq_len(degree), `^`)
  } else if (is.null(coefs)) {
    if (anyNA(x)) stop("missing values are not allowed in 'poly'")
    basis <- if (degree < length(unique(x))) .fitPolynomials(as.numeric(x), degree)
    if (is.null(basis)) stop("'degree' must be less than number of unique points")
    coefs <- attr(basis, "coefs")
  } else {
    basis <- .evaluatePolynomials(as.numeric(x), degree, coefs)
  }
  attributes(basis) <- list(dim = dim(basis), dimnames = list(rownames(basis), seq_len(degree)))
  if (simple) {
    basis
  } else {
    structure(basis, coefs = if (!raw) coefs, degree = seq_len(degree), class = c("poly", "matrix"))
  }
}

.fitPolynomials <- function(x, degree) {
  center <- mean(x)
  powers <- .orthogonalPowers(x - center, degree, needsFullRank = TRUE)
  if (is.null(powers)) return(NULL)
  squares <- colSums(powers^2)
  shifts <- colSums((x - center) * powers^2) / squares + center
  basis <- (powers / rep(sqrt(squares), each = length(x)))[, -1L, drop = FALSE]
  structure(basis, coefs = list(alpha = shifts[seq_len(degree)], norm2 = c(1, squares)))
}

# The three-term recurrence, with the constants found in fitting.
.evaluatePolynomials <- function(x, degree, constants) {
  squares <- constants$norm2
  basis <- matrix(0, length(x), degree)
  previous <- 0
  current <- 1
  for (k in seq_len(degree)) {
    following <- (x - constants$alpha[k]) * current - squares[k + 1L] / squares[k] * previous
    previous <- current
    current <- following
    basis[, k] <- current / sqrt(squares[k + 2L])
  }
  basis
}

polym <- function(..., degree = 1, coefs = NULL, raw = FALSE) {
  variables <- list(...)
  if (!length(variables)) stop("must supply one or more vectors")
  if (length(unique(lengths(variables))) > 1L) stop("arguments must have the same length")
  powers <- as.matrix(expand.grid(rep(list(0:degree), length(variables))))
  powers <- powers[rowSums(powers) > 0L & rowSums(powers) <= degree, , drop = FALSE]
  bases <- lapply(seq_along(variables), function(k) {
    poly(variables[[k]], degree = degree, coefs = coefs[[k]], raw = raw)
  })
  factors <- lapply(seq_along(bases), function(k) cbind(1, bases[[k]])[, powers[, k] + 1L, drop = FALSE])
  basis <- Reduce(`*`, factors)
  colnames(basis) <- unname(apply(powers, 1L, paste, collapse = "."))
  constants <- if (!raw) lapply(bases, attr, "coefs")
  structure(basis, degree = as.integer(rowSums(powers)), coefs = constants, class = c("poly", "matrix"))
}

predict.poly <- function(object, newdata, ...) {
  if (missing(newdata)) return(object)
  constants <- attr(object, "coefs")
  poly(
    newdata, degree = max(attr(object, "degree")), coefs = constants, raw = is.null(constants), simple = TRUE
  )
}

makepredictcall.poly <- function(var, call) {
  if ((.isCallOf(call, "poly") || .isCallOf(call, "polym")) && !is.null(attr(var, "coefs"))) {
    call$coefs <- attr(var, "coefs")
  }
  call
}

# How the levels of a factor become columns of a model matrix.

`contrasts<-` <- function(x, how.many = NULL, value) {
  if (is.logical(x)) x <- factor(x, levels = c(FALSE, TRUE))
  if (!is.factor(x)) stop("contrasts apply only to factors")
  count <- nlevels(x)
  if (count < 2L) stop("contrasts can be applied only to factors with 2 or more levels")
  if (is.function(value)) value <- value(count)
  if (is.numeric(value)) {
    value <- as.matrix(value)
    if (nrow(value) != count) stop("wrong number of contrast matrix rows")
    value <- .resizeContrasts(value, how.many %||% (count - 1L))
    dimnames(value) <- list(levels(x), colnames(value))
  } else if (!is.null(value) && !is.character(value)) {
    stop("numeric contrasts or contrast name expected")
  }
  attr(x, "contrasts") <- value
  x
}

# Too few contrasts are completed with columns orthogonal to them and to the constant.
.resizeContrasts <- function(given, wanted) {
  if (ncol(given) >= wanted) return(given[, seq_len(wanted), drop = FALSE])
  decomposition <- qr(cbind(1, given))
  if (decomposition$rank <= ncol(given)) stop(simpleError("singular contrast matrix", sys.call(-1L)))
  cbind(given, qr.Q(decomposition, complete = TRUE)[, (ncol(given) + 2L):(wanted + 1L), drop = FALSE])
}

C <- function(object, contr, how.many, ...) {
  if (!nlevels(object)) stop("object not interpretable as a factor")
  if (missing(contr)) {
    contr <- getOption("contrasts")[[if (is.ordered(object)) 2L else 1L]]
  } else if (is.name(substitute(contr))) {
    short <- as.character(substitute(contr))
    if (short %in% c("poly", "helmert", "sum", "treatment", "SAS")) contr <- paste0("contr.", short)
  }
  if (missing(how.many) && !...length()) return(`contrasts<-`(object, value = contr))
  if (is.character(contr)) contr <- match.fun(contr)
  if (is.function(contr)) contr <- contr(levels(object), ...)
  `contrasts<-`(object, if (!missing(how.many)) how.many, contr)
}

.refuseSparse <- function(sparse) {
  if (sparse) stop(simpleError("'sparse = TRUE' is not supported", sys.call(-1L)))
}

.indicatorsOf <- function(levels) `dimnames<-`(diag(1, length(levels)), list(levels, levels))

# `n` is the levels themselves, or how many there are.
.contrastLevels <- function(n, sparse) {
  .refuseSparse(sparse)
  if (length(n) > 1L) return(as.character(n))
  if (!is.numeric(n) || n < 2L) {
    stop(simpleError("not enough degrees of freedom to define contrasts", sys.call(-1L)))
  }
  as.character(seq_len(n))
}

contr.SAS <- function(n, contrasts = TRUE, sparse = FALSE) {
  contr.treatment(n, length(.contrastLevels(n, sparse)), contrasts)
}

contr.sum <- function(n, contrasts = TRUE, sparse = FALSE) {
  levels <- .contrastLevels(n, sparse)
  if (!contrasts) return(.indicatorsOf(levels))
  `dimnames<-`(rbind(diag(1, length(levels) - 1L), -1), list(levels, NULL))
}

contr.helmert <- function(n, contrasts = TRUE, sparse = FALSE) {
  levels <- .contrastLevels(n, sparse)
  if (!contrasts) return(.indicatorsOf(levels))
  coding <- outer(seq_along(levels), seq_len(length(levels) - 1L), function(level, step) {
    as.numeric(step * (level == step + 1L) - (level <= step))
  })
  `dimnames<-`(coding, list(levels, NULL))
}

contr.poly <- function(n, scores = 1:n, contrasts = TRUE, sparse = FALSE) {
  .refuseSparse(sparse)
  if (!is.numeric(n) || length(n) != 1L) n <- length(n)
  if (n < 2L) stop(sprintf("contrasts not defined for %d degrees of freedom", n - 1L))
  if (n > 95L) {
    stop("orthogonal polynomials cannot be represented accurately enough for ", n - 1L, " degrees of freedom")
  }
  if (length(scores) != n) stop("'scores' argument is of the wrong length")
  if (!is.numeric(scores) || anyDuplicated(scores)) stop("'scores' must all be different numbers")
  basis <- .orthogonalPowers(scores - mean(scores), n - 1L)
  basis <- basis / rep(sqrt(colSums(basis^2)), each = n)
  colnames(basis) <- c("^0", ".L", ".Q", ".C", paste0("^", 3L + seq_len(n)))[seq_len(n)]
  if (contrasts) basis[, -1L, drop = FALSE] else cbind(`^0` = 1, basis[, -1L, drop = FALSE])
}

# B-spline and natural spline bases as model terms (Hastie 1992; de Boor, A Practical Guide to Splines).

splineDesign <- function(knots, x, ord = 4L, derivs = 0L, outer.ok = FALSE, sparse = FALSE) {
  if (sparse) stop("'sparse = TRUE' is not supported")
  knots <- sort(as.numeric(knots))
  if (!length(knots)) stop("must have at least 'ord' knots")
  if (ord < 1L || ord > length(knots)) stop("'ord' must be positive integer, at most the number of knots")
  if (length(derivs) > length(x)) stop("length of 'derivs' is larger than length of 'x'")
  if (!length(derivs)) stop("empty 'derivs'")
  if (any(derivs >= ord)) {
    stop(sprintf("derivs = %d >= ord = %d, but should be in {0,..,ord-1}", max(derivs), ord))
  }
  limits <- knots[c(ord, length(knots) - ord + 1L)]
  if (!outer.ok && any(x < limits[1L] | x > limits[2L])) {
    stop(
      sprintf(
        "the 'x' data must be in the range %g to %g unless you set 'outer.ok = TRUE'", limits[1L], limits[2L]
      )
    )
  }
  .splineBasis(knots, x, ord, derivs)
}

spline.des <- function(knots, x, ord = 4, derivs = integer(length(x)), outer.ok = FALSE, sparse = FALSE) {
  design <- splineDesign(knots, x, ord, derivs, outer.ok, sparse)
  list(knots = sort(knots), order = ord, derivs = derivs, design = design)
}

bs <- function(x, df = NULL, knots = NULL, degree = 3, intercept = FALSE, Boundary.knots = range(x),
               warn.outside = TRUE) {
  degree <- as.integer(degree)
  if (degree < 1L) stop("'degree' must be integer >= 1")
  given <- x
  x <- as.vector(x[!is.na(x)])
  boundary <- sort(Boundary.knots)
  if (!is.null(df) && is.null(knots)) knots <- .quantileKnots(x, boundary, df, degree + intercept)
  if (warn.outside && any(x < boundary[1L] | x > boundary[2L])) {
    warning("some 'x' values beyond boundary knots may cause ill-conditioned bases")
  }
  allKnots <- sort(c(rep(boundary, degree + 1L), knots))
  # The outermost pieces are continued from points inside them, where every derivative is defined.
  pivots <- 0.75 * boundary + 0.25 * allKnots[c(degree + 2L, length(allKnots) - degree - 1L)]
  basis <- .extendedBasis(allKnots, x, degree + 1L, boundary, pivots, degree)
  .asSplineTerm(
    if (intercept) basis else basis[, -1L, drop = FALSE], given, "bs", degree, knots, boundary, intercept
  )
}

ns <- function(x, df = NULL, knots = NULL, intercept = FALSE, Boundary.knots = range(x)) {
  given <- x
  x <- as.vector(x[!is.na(x)])
  boundary <- if (missing(Boundary.knots) && length(x) == 1L) x * c(7, 9) / 8 else sort(Boundary.knots)
  if (!is.null(df) && is.null(knots)) knots <- .quantileKnots(x, boundary, df, 1L + intercept)
  allKnots <- sort(c(rep(boundary, 4L), knots))
  kept <- if (intercept) TRUE else -1L
  basis <- .extendedBasis(allKnots, x, 4L, boundary, boundary, 1L)[, kept, drop = FALSE]
  curvatures <- splineDesign(allKnots, boundary, 4L, 2L)[, kept, drop = FALSE]
  straightAtEnds <- t(qr.qty(qr(t(curvatures)), t(basis)))[, -(1:2), drop = FALSE]
  .asSplineTerm(straightAtEnds, given, "ns", 3L, knots, boundary, intercept)
}

.quantileKnots <- function(x, boundary, df, fewest) {
  if (df < fewest) warning(simpleWarning(sprintf("'df' was too small; have used %d", fewest), sys.call(-1L)))
  count <- df - fewest
  if (count <= 0L) return(NULL)
  probabilities <- seq(0, 1, length.out = count + 2L)[seq_len(count) + 1L]
  knots <- stats::quantile(x[x >= boundary[1L] & x <= boundary[2L]], probabilities, names = FALSE)
  inside <- knots[knots > boundary[1L] & knots < boundary[2L]]
  if (length(inside) == count) return(knots)
  if (!length(inside)) stop(simpleError("all interior knots match a boundary knot", sys.call(-1L)))
  warning(simpleWarning("shoving 'interior' knots matching boundary knots to inside", sys.call(-1L)))
  limits <- boundary + (range(inside) - boundary) / 8
  pmin(pmax(knots, limits[1L]), limits[2L])
}

# Beyond each boundary, the basis follows its Taylor polynomial of `degree` about that side's pivot.
.extendedBasis <- function(knots, x, order, boundary, pivots, degree) {
  basis <- .splineBasis(knots, pmin(pmax(x, boundary[1L]), boundary[2L]), order, 0L)
  for (side in 1:2) {
    beyond <- if (side == 1L) x < boundary[1L] else x > boundary[2L]
    if (!any(beyond)) next
    derivatives <- .splineBasis(knots, rep(pivots[side], degree + 1L), order, 0:degree)
    basis[beyond, ] <- outer(x[beyond] - pivots[side], 0:degree, `^`) %*% (derivatives / factorial(0:degree))
  }
  basis
}

.asSplineTerm <- function(basis, x, kind, degree, knots, boundary, intercept) {
  basis <- basis[replace(cumsum(!is.na(x)), is.na(x), NA), , drop = FALSE]
  structure(basis,
    dimnames = list(names(x), seq_len(ncol(basis))), degree = degree, knots = knots %||% numeric(),
    Boundary.knots = boundary, intercept = intercept, class = c(kind, "basis", "matrix")
  )
}

.splineSettings <- function(basis) {
  attributes(basis)[c(if (inherits(basis, "bs")) "degree", "knots", "Boundary.knots", "intercept")]
}

predict.bs <- function(object, newx, ...) {
  if (missing(newx)) object else do.call(class(object)[1L], c(list(newx), .splineSettings(object)))
}

predict.ns <- predict.bs

makepredictcall.bs <- function(var, call) {
  if (!stats:::.isCallOf(call, class(var)[1L])) return(call)
  as.call(c(as.list(call)[1:2], .splineSettings(var)))
}

makepredictcall.ns <- makepredictcall.bs

# Principal components and canonical correlations.

.timesScales <- function(x, scales) x * rep(scales, each = nrow(x))

# The numeric matrix that a one-sided formula describes.
.formulaMatrix <- function(frame) {
  terms <- attr(frame, "terms")
  if (attr(terms, "response") > 0L) stop("response not allowed in formula", call. = FALSE)
  if (!all(vapply(frame, is.numeric, NA))) stop("PCA applies only to numerical variables", call. = FALSE)
  attr(terms, "intercept") <- 0L
  model.matrix(terms, frame)
}

.fitByFormula <- function(fitter, generic, scoreName, call, environment, ...) {
  frame <- .frameOfCall(call, environment)
  fit <- fitter(.formulaMatrix(frame), ...)
  call[[1L]] <- as.name(generic)
  fit$call <- call
  fit$na.action <- attr(frame, "na.action")
  if (!is.null(fit[[scoreName]])) fit[[scoreName]] <- napredict(fit$na.action, fit[[scoreName]])
  fit
}

prcomp <- function(x, ...) UseMethod("prcomp")

prcomp.formula <- function(formula, data = NULL, subset, na.action, ...) {
  .fitByFormula(prcomp.default, "prcomp", "x", match.call(), parent.frame(), ...)
}

prcomp.default <- function(x, retx = TRUE, center = TRUE, scale. = FALSE, tol = NULL, rank. = NULL, ...) {
  chkDots(...)
  x <- scale(as.matrix(x), center = center, scale = scale.)
  scales <- attr(x, "scaled:scale")
  if (any(scales == 0)) stop("cannot rescale a constant/zero column to unit variance")
  parts <- svd(x, nu = 0L)
  spreads <- parts$d / sqrt(max(1, nrow(x) - 1))
  kept <- seq_len(min(dim(x), rank., if (!is.null(tol)) sum(spreads > spreads[1L] * tol)))
  fit <- list(
    sdev = spreads,
    rotation = `dimnames<-`(parts$v[, kept, drop = FALSE], list(colnames(x), paste0("PC", kept))),
    center = attr(x, "scaled:center") %||% FALSE, scale = scales %||% FALSE
  )
  if (retx) fit$x <- x %*% fit$rotation
  structure(fit, class = "prcomp")
}

print.prcomp <- function(x, print.x = FALSE, ...) {
  cat(sprintf("Standard deviations (1, .., p=%d):\n", length(x$sdev)))
  print(x$sdev, ...)
  cat(sprintf("\nRotation (n x k) = (%d x %d):\n", nrow(x$rotation), ncol(x$rotation)))
  print(x$rotation, ...)
  if (print.x && length(x$x)) {
    cat("\nRotated variables:\n")
    print(x$x, ...)
  }
  invisible(x)
}

.importance <- function(spreads) {
  shares <- spreads^2 / sum(spreads^2)
  rbind(
    `Standard deviation` = spreads, `Proportion of Variance` = shares,
    `Cumulative Proportion` = cumsum(shares)
  )
}

summary.prcomp <- function(object, ...) {
  object$importance <- .importance(setNames(object$sdev, paste0("PC", seq_along(object$sdev))))
  object$importance[-1L, ] <- round(object$importance[-1L, ], 5L)
  `class<-`(object, "summary.prcomp")
}

print.summary.prcomp <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
  kept <- ncol(x$rotation)
  some <- if (kept < length(x$sdev)) sprintf("first k=%d (out of %d) ", kept, length(x$sdev))
  cat("Importance of ", some, "components:\n", sep = "")
  print(x$importance[, seq_len(kept), drop = FALSE], digits = digits, ...)
  invisible(x)
}

.projectRows <- function(newdata, object, axes) {
  if (length(dim(newdata)) != 2L) stop("'newdata' must be a matrix or data frame", call. = FALSE)
  if (!all(rownames(axes) %in% colnames(newdata))) {
    stop("'newdata' does not have named columns matching one or more of the original columns", call. = FALSE)
  }
  if (!is.null(rownames(axes))) newdata <- newdata[, rownames(axes), drop = FALSE]
  if (ncol(newdata) != nrow(axes)) {
    stop("'newdata' does not have the correct number of columns", call. = FALSE)
  }
  scale(newdata, object$center, object$scale) %*% axes
}

predict.prcomp <- function(object, newdata, ...) {
  if (!missing(newdata)) return(.projectRows(newdata, object, object$rotation))
  object$x %||% stop("no scores are available: refit with 'retx=TRUE'")
}

princomp <- function(x, ...) UseMethod("princomp")

princomp.formula <- function(formula, data = NULL, subset, na.action, ...) {
  .fitByFormula(princomp.default, "princomp", "scores", match.call(), parent.frame(), ...)
}

princomp.default <- function(x, cor = FALSE, scores = TRUE, covmat = NULL, subset = TRUE, fix_sign = TRUE,
                             ...) {
  call <- match.call()
  call[[1L]] <- quote(princomp)
  data <- if (!missing(x)) as.matrix(x)[subset, , drop = FALSE]
  if (is.null(covmat)) {
    if (nrow(data) < ncol(data)) stop("'princomp' can only be used with more units than variables")
    covmat <- cov.wt(data, method = "ML")
  }
  if (!is.list(covmat)) covmat <- list(cov = covmat, n.obs = NA)
  covariance <- covmat$cov
  scales <- setNames(if (cor) sqrt(diag(covariance)) else rep(1, ncol(covariance)), colnames(covariance))
  if (any(scales == 0)) stop("cannot use 'cor = TRUE' with a constant variable")
  spectrum <- eigen(covariance / outer(scales, scales), symmetric = TRUE)
  if (any(spectrum$values < -9 * .Machine$double.eps * spectrum$values[1L])) {
    stop("covariance matrix is not non-negative definite")
  }
  axes <- spectrum$vectors
  if (fix_sign) axes <- .timesScales(axes, ifelse(axes[1L, ] < 0, -1, 1))
  dimnames(axes) <- list(colnames(covariance), paste0("Comp.", seq_along(scales)))
  scored <- scores && !is.null(data) && !is.null(covmat$center)
  structure(class = "princomp", list(
    sdev = setNames(sqrt(pmax(spectrum$values, 0)), colnames(axes)),
    loadings = structure(axes, class = "loadings"), center = covmat$center %||% rep(NA_real_, length(scales)),
    scale = scales, n.obs = covmat$n.obs, scores = if (scored) scale(data, covmat$center, scales) %*% axes,
    call = call
  ))
}

print.princomp <- function(x, ...) {
  cat("Call:\n")
  dput(x$call, control = NULL)
  cat("\nStandard deviations:\n")
  print(x$sdev, ...)
  cat("\n", length(x$scale), " variables and ", x$n.obs, "observations.\n")
  invisible(x)
}

summary.princomp <- function(object, loadings = FALSE, cutoff = 0.1, ...) {
  structure(c(unclass(object), cutoff = cutoff, print.loadings = loadings), class = "summary.princomp")
}

print.summary.princomp <- function(x, digits = 3L, loadings = x$print.loadings, cutoff = x$cutoff, ...) {
  cat("Importance of components:\n")
  print(.importance(x$sdev), ...)
  if (loadings) .printLargeLoadings(x$loadings, digits, cutoff, ...)
  invisible(x)
}

predict.princomp <- function(object, newdata, ...) {
  if (missing(newdata)) object$scores else .projectRows(newdata, object, unclass(object$loadings))
}

cancor <- function(x, y, xcenter = TRUE, ycenter = TRUE) {
  if (NROW(x) != NROW(y)) stop("unequal number of rows in 'cancor'")
  prepare <- function(data, centre, name) {
    data <- as.matrix(data)
    centre <- if (isTRUE(centre)) colMeans(data) else rep_len(as.double(centre), ncol(data))
    factors <- qr(.centredColumns(data, centre))
    if (factors$rank == 0L) stop("'", name, "' has rank 0", call. = FALSE)
    list(centre = centre, qr = factors, kept = seq_len(factors$rank))
  }
  x <- prepare(x, xcenter, "x")
  y <- prepare(y, ycenter, "y")
  overlap <- qr.qty(x$qr, qr.Q(y$qr)[, y$kept, drop = FALSE])[x$kept, , drop = FALSE]
  parts <- svd(overlap, x$qr$rank, y$qr$rank)
  weights <- function(side, vectors) {
    triangle <- side$qr$qr[side$kept, side$kept, drop = FALSE]
    `rownames<-`(backsolve(triangle, vectors), colnames(triangle))
  }
  list(
    cor = parts$d, xcoef = weights(x, parts$u), ycoef = weights(y, parts$v), xcenter = x$centre,
    ycenter = y$centre
  )
}

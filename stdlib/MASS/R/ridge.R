# Ridge regression on standardised predictors (Hoerl and Kennard 1970), from one singular value decomposition.

lm.ridge <- function(formula, data, subset, na.action, lambda = 0, contrasts = NULL) {
  frame <- .callFrame(match.call(), parent.frame())
  x <- .withoutIntercept(model.matrix(terms(frame), frame, contrasts))
  y <- model.response(frame) - (model.offset(frame) %||% 0)
  intercept <- attr(terms(frame), "intercept")
  means <- if (intercept) list(x = colMeans(x), y = mean(y)) else list(x = NA, y = NA)
  if (intercept) {
    x <- .centred(x, means$x)
    y <- y - means$y
  }
  scales <- sqrt(colMeans(x^2))
  x <- x / rep(scales, each = nrow(x))
  parts <- svd(x)
  projections <- drop(crossprod(parts$u, y))
  shrinkage <- parts$d^2 / outer(parts$d^2, lambda, "+")
  coefficients <- parts$v %*% (shrinkage * projections / parts$d)
  dimnames(coefficients) <- list(colnames(x), format(lambda))
  variance <- sum((y - parts$u %*% projections)^2) / (nrow(x) - ncol(x) - intercept)
  fit <- list(
    coef = drop(coefficients), scales = scales, Inter = intercept, lambda = lambda, ym = means$y,
    xm = means$x,
    GCV = colSums((y - x %*% coefficients)^2) / (nrow(x) - colSums(shrinkage))^2,
    kHKB = (ncol(x) - 2) * variance / sum((projections / parts$d)^2),
    kLW = (ncol(x) - 2) * variance * nrow(x) / sum(projections^2)
  )
  structure(fit, class = "ridgelm")
}

coef.ridgelm <- function(object, ...) {
  labels <- list(names(object$scales), format(object$lambda))
  slopes <- t(matrix(object$coef / object$scales, length(object$scales), dimnames = labels))
  drop(if (object$Inter) cbind(object$ym - slopes %*% object$xm, slopes) else slopes)
}

print.ridgelm <- function(x, ...) {
  print(coef(x), ...)
  invisible(x)
}

plot.ridgelm <- function(x, ...) matplot(x$lambda, t(x$coef), type = "l", ...)

select <- function(obj) UseMethod("select")

select.ridgelm <- function(obj) {
  cat("modified HKB estimator is", format(obj$kHKB), "\n")
  cat("modified L-W estimator is", format(obj$kLW), "\n")
  cat("smallest value of GCV  at", format(obj$lambda[which.min(obj$GCV)]), "\n")
}

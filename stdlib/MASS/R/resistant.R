# Regression that up to half the cases cannot spoil, by a search among the exact fits to small subsets
# (Rousseeuw and Leroy 1987, Robust Regression and Outlier Detection).

lqs <- function(x, ...) UseMethod("lqs")

lmsreg <- function(...) eval.parent(`$<-`(.renamedCall(sys.call(), "lqs"), "method", "lms"))

ltsreg <- function(...) eval.parent(`$<-`(.renamedCall(sys.call(), "lqs"), "method", "lts"))

lqs.formula <- function(formula, data, ..., method = "lts", subset, na.action, contrasts = NULL) {
  call <- match.call()
  frame <- .callFrame(call, parent.frame())
  terms <- attr(frame, "terms")
  design <- model.matrix(terms, frame, contrasts)
  hasIntercept <- attr(terms, "intercept") > 0L
  fit <- lqs.default(.withoutIntercept(design), model.response(frame), hasIntercept, method, ...)
  fit[c("terms", "call", "model")] <- list(terms, call, frame)
  fit$xlevels <- .getXlevels(terms, frame)
  fit$contrasts <- attr(design, "contrasts")
  fit$na.action <- attr(frame, "na.action")
  fit
}

# GNU R draws these by rounding, whatever sampler is chosen.
.drawSubset <- function(size, width) {
  pool <- seq_len(size)
  for (last in size + 1L - seq_len(width)) {
    chosen <- floor(runif(1L) * last) + 1L
    pool[c(chosen, last)] <- pool[c(last, chosen)]
  }
  pool[size + 1L - seq_len(width)]
}

# One subset to a column: all of them if that is few enough, or else a sample.
.subsetsToTry <- function(size, width, wanted) {
  isExhaustive <- identical(wanted, "exact") || identical(wanted, "best") && choose(size, width) < 5000
  if (isExhaustive) return(combn(size, width))
  count <- if (is.numeric(wanted)) wanted else min(500 * width, 3000)
  matrix(replicate(count, .drawSubset(size, width)), width)
}

# Each criterion takes residuals, and gives its value and the shift of the intercept that it assumes.
.trimmedSquares <- function(kept, adjust) {
  function(residuals) {
    if (!adjust) return(c(sum(sort.int(residuals^2)[seq_len(kept)]), 0))
    sorted <- sort.int(residuals)
    sums <- diff(cumsum(c(0, sorted)), kept)
    squares <- diff(cumsum(c(0, sorted^2)), kept) - sums^2 / kept
    c(min(squares), sums[which.min(squares)] / kept)
  }
}

.quantileOfSquares <- function(kept, adjust) {
  function(residuals) {
    if (!adjust) return(c(sort.int(residuals^2)[kept], 0))
    sorted <- sort.int(residuals)
    halves <- diff(sorted, kept - 1L) / 2
    c(min(halves)^2, sorted[which.min(halves)] + min(halves))
  }
}

# Moves a scale towards that at which Tukey's biweight loss is half of the residual degrees of freedom.
.scaleFactor <- function(standardised, degrees) sqrt(2 * sum(1 - (1 - pmin(standardised^2, 1))^3) / degrees)

# Reweighted fits lower the scale further. GNU R keeps that scale, but the coefficients of the best subset.
.refinedScale <- function(fit, x, y, tuning) {
  scale <- fit$crit
  residuals <- fit$residuals
  for (round in seq_len(if (scale > 0) 30L else 0L)) {
    residuals <- lm.wfit(x, y, psi.bisquare(residuals / scale, tuning))$residuals
    factor <- .scaleFactor(residuals / (tuning * scale), nrow(x) - ncol(x))
    if (abs(factor - 1) < 1e-5) break
    scale <- scale * factor
  }
  scale
}

.biweightScale <- function(degrees, tuning) {
  function(residuals) {
    scale <- median(abs(residuals)) / 0.6745
    for (round in seq_len(if (scale > 0) 200L else 0L)) {
      factor <- .scaleFactor(residuals / (tuning * scale), degrees)
      scale <- scale * factor
      if (abs(factor - 1) < 1e-8) break
    }
    c(scale, 0)
  }
}

.bestSubsetFit <- function(x, y, subsets, criterion) {
  best <- list(crit = Inf)
  singular <- 0L
  for (rows in asplit(subsets, 2L)) {
    decomposition <- qr(x[rows, , drop = FALSE])
    singular <- singular + (decomposition$rank < ncol(x))
    if (decomposition$rank < ncol(x)) next
    coefficients <- qr.coef(decomposition, y[rows])
    score <- criterion(y - drop(x %*% coefficients))
    if (score[1L] >= best$crit) next
    coefficients[1L] <- coefficients[1L] + score[2L]
    best <- list(crit = score[1L], coefficients = coefficients, bestone = sort(as.vector(rows)))
  }
  if (singular == ncol(subsets)) stop("'lqs' failed: all the samples were singular", call. = FALSE)
  c(best, sing = sprintf("%d singular samples of size %d out of %d", singular, nrow(subsets), ncol(subsets)))
}

# The first scale makes the criterion consistent for normal errors; the second omits what it calls outliers.
.resistantScales <- function(fit, method, kept) {
  size <- length(fit$residuals)
  bound <- qnorm((size + kept) / (2 * size))
  expected <- if (method == "lts") kept - 2 * size * bound * dnorm(bound) else bound^2
  first <- sqrt(max(fit$crit, 0) / expected)
  typical <- fit$residuals[abs(fit$residuals) <= 2.5 * first]
  c(first, sqrt(sum(typical^2) / (length(typical) - length(fit$coefficients))))
}

lqs.default <- function(x, y, intercept = TRUE, method = c("lts", "lqs", "lms", "S"), quantile = NULL,
                        k0 = 1.548, nsamp = "best", adjust = TRUE) {
  method <- match.arg(method)
  x <- as.matrix(x)
  if (anyNA(x) || anyNA(y)) stop("missing values are not allowed")
  colnames(x) <- colnames(x) %||% sprintf("X%d", seq_len(ncol(x)))
  if (intercept) x <- cbind("(Intercept)" = 1, x)
  size <- nrow(x)
  width <- ncol(x)
  if (length(y) != size) stop("'x' and 'y' must have the same number of rows")
  kept <- quantile %||%
    switch(method, lts = size %/% 2 + (width + 1) %/% 2, lqs = (size + width + 1) %/% 2, (size + 1) %/% 2)
  if (kept > size - 1) stop(sprintf("'quantile' must be at most %d", size - 1L))
  criterion <- switch(method,
    lts = .trimmedSquares(kept, adjust && intercept),
    S = .biweightScale(size - width, k0),
    .quantileOfSquares(kept, adjust && intercept)
  )
  fit <- .bestSubsetFit(`rownames<-`(x, NULL), as.vector(y), .subsetsToTry(size, width, nsamp), criterion)
  fit$fitted.values <- drop(x %*% fit$coefficients)
  fit$residuals <- y - fit$fitted.values
  fit$scale <- if (method == "S") .refinedScale(fit, x, y, k0) else .resistantScales(fit, method, kept)
  structure(c(fit, call = match.call()), class = "lqs")
}

print.lqs <- function(x, digits = max(3, getOption("digits") - 3), ...) {
  cat("Call:\n")
  dput(x$call, control = NULL)
  cat("\nCoefficients:\n")
  print(format(coef(x), digits = digits), print.gap = 2L, quote = FALSE)
  cat("\nScale estimates", format(x$scale, digits = digits), "\n\n")
  invisible(x)
}

predict.lqs <- function(object, newdata, na.action = na.pass, ...) {
  if (missing(newdata)) return(fitted(object))
  terms <- delete.response(object$terms)
  frame <- model.frame(terms, newdata, na.action = na.action, xlev = object$xlevels)
  drop(model.matrix(terms, frame, object$contrasts) %*% object$coefficients)
}

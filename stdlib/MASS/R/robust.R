# M-estimation of a linear model by iteratively reweighted least squares (Huber 1981, Robust Statistics).
# Each psi function gives the weight psi(u) / u, or with deriv = 1 the derivative of psi.

psi.huber <- function(u, k = 1.345, deriv = 0) if (deriv) abs(u) <= k else pmin(1, k / abs(u))

psi.bisquare <- function(u, c = 4.685, deriv = 0) {
  squared <- pmin(1, abs(u / c))^2
  if (deriv) (1 - squared) * (1 - 5 * squared) else (1 - squared)^2
}

psi.hampel <- function(u, a = 2, b = 4, c = 8, deriv = 0) {
  size <- pmin(abs(u) + 1e-50, c)
  if (deriv) return(ifelse(abs(u) <= c, ifelse(size <= a, 1, ifelse(size <= b, 0, -a / (c - b))), 0))
  pmin(size, a, a * (c - size) / (c - b)) / size
}

rlm <- function(x, ...) UseMethod("rlm")

rlm.formula <- function(formula, data, weights, ..., subset, na.action, contrasts = NULL) {
  call <- match.call()
  frame <- .callFrame(call, parent.frame(), c("formula", "data", "subset", "weights", "na.action"))
  terms <- attr(frame, "terms")
  design <- model.matrix(terms, frame, contrasts)
  offset <- model.offset(frame) %||% 0
  fit <- rlm.default(design, model.response(frame) - offset, model.weights(frame), ...)
  fit$fitted.values <- fit$fitted.values + offset
  fit$call <- .renamedCall(call, "rlm")
  fit$terms <- terms
  fit$contrasts <- attr(design, "contrasts")
  fit$xlevels <- .getXlevels(terms, frame)
  fit$na.action <- attr(frame, "na.action")
  fit$model <- frame
  fit
}

# One step towards Huber's "proposal 2".
.huberScale <- function(residuals, scale, bound, degrees) {
  inside <- 2 * pnorm(bound) - 1
  expected <- inside + bound^2 * (1 - inside) - 2 * bound * dnorm(bound)
  sqrt(sum(pmin(residuals^2, (bound * scale)^2)) / (degrees * expected))
}

.reweight <- function(x, y, psi, rescale, maxit, accuracy, start = NULL) {
  fit <- lm.wfit(x, y, rep(1, length(y)))
  if (fit$rank < ncol(x)) stop("'x' is singular: singular fits are not implemented in 'rlm'", call. = FALSE)
  if (!is.null(start)) fit$residuals <- start$residuals
  scale <- mad(fit$residuals, 0)
  weights <- rep(1, length(y))
  changes <- NULL
  repeat {
    before <- fit$residuals
    scale <- rescale(before, scale)
    converged <- scale == 0
    if (converged) break
    weights <- psi(before / scale)
    fit <- lm.wfit(x, y, weights)
    changes <- c(changes, sqrt(sum((before - fit$residuals)^2) / max(1e-20, sum(before^2))))
    converged <- changes[length(changes)] <= accuracy
    if (converged || length(changes) >= maxit) break
  }
  if (!converged) warning(sprintf("'rlm' failed to converge in %d steps", maxit), call. = FALSE)
  c(fit[c("coefficients", "effects", "rank", "assign", "qr")], list(
    wresid = fit$residuals, df.residual = NA, w = weights, s = scale, conv = changes, converged = converged
  ))
}

rlm.default <- function(x, y, weights = NULL, ..., psi = if (method == "MM") psi.bisquare else psi.huber,
                        scale.est = c("MAD", "Huber", "proposal 2"), k2 = 1.345, method = "M", maxit = 20,
                        acc = 1e-04) {
  method <- match.arg(method, c("M", "MM"))
  x <- as.matrix(x)
  colnames(x) <- colnames(x) %||% paste0("X", seq_len(ncol(x)))
  psi <- match.fun(psi)
  tuning <- list(...)
  unknown <- setdiff(names(tuning), names(formals(psi)))
  if (length(unknown) > 0L) stop(sprintf("argument '%s' is not supported", unknown[1L]))
  formals(psi)[names(tuning)] <- tuning
  root <- sqrt(weights %||% 1)
  # MM-estimation (Yohai 1987) starts from an S-estimate, and keeps its scale.
  start <- if (method == "MM") lqs.default(x * root, y * root, intercept = FALSE, method = "S")
  rescale <- if (method == "MM") {
    function(residuals, scale) start$scale
  } else if (match.arg(scale.est) == "MAD") {
    function(residuals, scale) median(abs(residuals)) / 0.6745
  } else {
    function(residuals, scale) .huberScale(residuals, scale, k2, nrow(x) - ncol(x))
  }
  fit <- .reweight(x * root, y * root, psi, rescale, maxit, acc, start)
  fitted <- drop(x %*% fit$coefficients)
  details <- list(
    residuals = y - fitted, fitted.values = fitted, psi = psi, k2 = k2, weights = weights, x = x,
    call = .renamedCall(match.call(), "rlm")
  )
  structure(c(fit, details), class = c("rlm", "lm"))
}

print.rlm <- function(x, ...) {
  cat("Call:\n")
  dput(x$call, control = NULL)
  template <- if (x$converged) "Converged in %d iterations\n" else "Ran %d iterations without convergence\n"
  cat(sprintf(template, length(x$conv)), "\nCoefficients:\n", sep = "")
  print(x$coefficients, ...)
  size <- length(x$residuals)
  cat("\nDegrees of freedom:", size, "total;", size - x$rank, "residual\n")
  if (!is.null(x$na.action)) cat("  (", naprint(x$na.action), ")\n", sep = "")
  cat("Scale estimate:", format(signif(x$s, 3)), "\n")
  invisible(x)
}

summary.rlm <- function(object, ...) {
  .refuseInDots("method", "correlation")
  residuals <- object$wresid
  size <- length(residuals)
  rank <- object$rank
  slopes <- object$psi(residuals / object$s, deriv = 1)
  variance <- sum((residuals * object$psi(residuals / object$s))^2) / (size - rank)
  spread <- sqrt(variance) * (1 + rank * var(slopes) / (size * mean(slopes)^2)) / mean(slopes)
  unscaled <- chol2inv(qr.R(qr(object$x * sqrt(object$weights %||% 1))))
  estimates <- object$coefficients
  dimnames(unscaled) <- list(names(estimates), names(estimates))
  errors <- spread * sqrt(diag(unscaled))
  summary <- list(
    call = object$call, na.action = object$na.action, residuals = residuals,
    coefficients = cbind(Value = estimates, "Std. Error" = errors, "t value" = estimates / errors),
    sigma = object$s, stddev = spread, df = c(rank, size - rank, rank), r.squared = NA,
    cov.unscaled = unscaled, terms = NA
  )
  structure(summary, class = "summary.rlm")
}

print.summary.rlm <- function(x, digits = max(3, getOption("digits") - 3), ...) {
  cat("\nCall: ")
  dput(x$call, control = NULL)
  cat("Residuals:\n")
  quartiles <- setNames(quantile(x$residuals), c("Min", "1Q", "Median", "3Q", "Max"))
  print(if (x$df[2L] > 5L) quartiles else x$residuals, digits = digits, ...)
  cat("\nCoefficients:\n")
  print(format(round(x$coefficients, digits)), quote = FALSE, ...)
  cat("\nResidual standard error:", format(signif(x$sigma, digits)), "on", x$df[2L], "degrees of freedom\n")
  if (!is.null(x$na.action)) cat("  (", naprint(x$na.action), ")\n", sep = "")
  invisible(x)
}

vcov.rlm <- function(object, ...) with(summary(object), stddev^2 * cov.unscaled)

predict.rlm <- function(object, newdata = NULL, scale = NULL, ...) {
  object$qr <- qr(object$x * sqrt(object$weights %||% 1))
  predict.lm(object, newdata = newdata, scale = object$s, ...)
}

# Huber's estimate of location, with the median absolute deviation as the scale.
huber <- function(y, k = 1.5, tol = 1e-06) {
  if (!isTRUE(k > 0) || !isTRUE(tol > 0)) stop("'k' and 'tol' must be positive")
  y <- y[!is.na(y)]
  centre <- median(y)
  spread <- mad(y)
  if (!isTRUE(spread > 0)) stop("cannot estimate scale: MAD is zero for this sample")
  repeat {
    moved <- mean(pmin(pmax(centre - k * spread, y), centre + k * spread))
    if (abs(moved - centre) <= tol * spread) return(list(mu = centre, s = spread))
    centre <- moved
  }
}

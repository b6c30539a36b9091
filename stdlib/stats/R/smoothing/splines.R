# Smoothing splines (Green and Silverman 1994).

.nknots.smspl <- function(n) {
  if (n < 50L) return(n)
  if (n >= 3200L) return(trunc(200 + (n - 3200)^0.2))
  trunc(2^.interpolate(c(50, 200, 800, 3200), log2(c(50, 100, 140, 200)), n))
}

# The interval in which `spar` is sought, and the tolerance.
.sparSearch <- function(control) {
  search <- c(low = -1.5, high = 1.5, tol = 1e-4)
  for (name in names(control)) {
    if (name %in% names(search)) {
      search[[name]] <- control[[name]]
    } else if (!isFALSE(control[[name]])) {
      .stopInCaller(paste0("control.spar '", name, "' is not supported"))
    }
  }
  search
}

smooth.spline <- function(x, y = NULL, w = NULL, df, spar = NULL, lambda = NULL, cv = FALSE,
                          all.knots = FALSE, nknots = .nknots.smspl, keep.data = TRUE, df.offset = 0,
                          penalty = 1, control.spar = list(), tol = 1e-6 * IQR(x), keep.stuff = FALSE) {
  if (keep.stuff) stop("argument 'keep.stuff' is not supported")
  search <- .sparSearch(control.spar)
  points <- xy.coords(x, y, setLab = FALSE)
  x <- points$x
  y <- points$y
  if (!all(is.finite(c(x, y)))) stop("missing or infinite values in inputs are not allowed")
  if (!is.null(w) && length(w) != length(x)) stop("lengths of 'x' and 'w' must match")
  if (any(w < 0)) stop("all weights should be non-negative")
  if (!is.finite(tol) || tol <= 0) stop("'tol' must be strictly positive and finite")
  weights <- if (is.null(w)) rep(1, length(x)) else w * sum(w > 0) / sum(w)
  merged <- .mergedObservations(x, y, weights, tol)
  size <- length(merged$x)
  if (size < 4L) stop("need at least four unique 'x' values")
  if (isTRUE(cv) && size < length(x)) warning("cross-validation with non-unique 'x' values seems doubtful")
  span <- merged$x[size] - merged$x[1L]
  unit <- (merged$x - merged$x[1L]) / span
  count <- if (isTRUE(all.knots)) size else if (is.function(nknots)) nknots(size) else nknots
  if (count > size) stop("cannot use more inner knots than unique 'x' values")
  inner <- if (is.numeric(all.knots)) sort(all.knots) else unit[seq.int(1, size, length.out = count)]
  knots <- c(rep(inner[1L], 3L), inner, rep(inner[length(inner)], 3L))
  wanted <- if (!missing(df)) df
  if (length(wanted) && (wanted <= 1 || wanted > size)) {
    warning("not using invalid df; must have 1 < df <= n := #{unique x} = ", size)
    wanted <- NULL
  }
  fit <- .penalisedSpline(
    knots, unit, merged$y, merged$w, merged$scatter, lambda, spar, wanted, isTRUE(cv), df.offset, penalty,
    search
  )
  spent <- (df.offset + penalty * sum(fit$lev)) / length(x)
  generalised <- (merged$scatter + fit$squares) / sum(weights) / (1 - spent)^2
  error <- if (is.na(cv)) NA else if (cv) .heldOutError(fit, merged, y, weights) else generalised
  structure(class = "smooth.spline", list(
    x = merged$x, y = fit$y, w = merged$w, yin = merged$y, tol = tol,
    data = if (keep.data) list(x = x, y = y, w = if (is.null(w)) 1 else weights), no.weights = is.null(w),
    n = length(x), lev = fit$lev, cv = cv, cv.crit = error, pen.crit = fit$squares,
    crit = fit$criterion, df = if (is.na(cv)) NA else sum(fit$lev),
    spar = fit$spar %||% NA, ratio = fit$ratio, lambda = fit$lambda,
    iparms = c(
      icrit = if (length(wanted)) 3L else 1L + cv, ispar = as.integer(fit$steps == 0L), iter = fit$steps,
      0L, errorI = NA
    ),
    auxM = NULL,
    fit = structure(class = "smooth.spline.fit", list(
      knot = knots, nk = length(fit$coef), min = merged$x[1L], range = span, coef = fit$coef
    )),
    call = match.call()
  ))
}

.heldOutError <- function(fit, merged, y, weights) {
  leverages <- (fit$lev / ifelse(merged$w > 0, merged$w, 1))[merged$group] * weights
  weighted.mean(((y - fit$y[merged$group]) / (1 - leverages))^2, weights)
}

print.smooth.spline <- function(x, digits = getOption("digits"), ...) {
  shown <- function(value) format(value, digits = digits)
  cat("Call:\n")
  dput(x$call, control = NULL)
  searched <- if (x$iparms[["iter"]] > 0L) paste0("(", x$iparms[["iter"]], " iterations)")
  cat("\nSmoothing Parameter  spar=", shown(x$spar), " lambda=", shown(x$lambda), searched)
  cat("\nEquivalent Degrees of Freedom (Df): ", shown(x$df), "\n", sep = "")
  cat("Penalized Criterion (", if (!x$no.weights) "weighted ", "RSS): ", shown(x$pen.crit), "\n", sep = "")
  if (!is.na(x$cv)) cat(if (x$cv) "PRESS(l.o.o. CV): " else "GCV: ", shown(x$cv.crit), "\n", sep = "")
  invisible(x)
}

predict.smooth.spline <- function(object, x, deriv = 0L, ...) {
  if (missing(x) && deriv == 0L) return(object[c("x", "y")])
  predict(object$fit, if (missing(x)) object$x else x, deriv)
}

predict.smooth.spline.fit <- function(object, x, deriv = 0L, ...) {
  unit <- (unlist(x, use.names = FALSE) - object$min) / object$range
  list(x = x, y = .smoothingSplineAt(object$knot, object$coef, unit, deriv) / object$range^deriv)
}

.splineGroups <- function(object) {
  data <- object$data %||% stop("need result of smooth.spline(keep.data = TRUE)", call. = FALSE)
  .mergedObservations(data$x, data$y, rep_len(data$w, object$n), object$tol)$group
}

fitted.smooth.spline <- function(object, ...) object$y[.splineGroups(object)]
hatvalues.smooth.spline <- function(model, ...) (model$lev / model$w)[.splineGroups(model)] * model$data$w

residuals.smooth.spline <- function(object, type = c("working", "response", "deviance", "pearson"), ...) {
  roots <- if (match.arg(type) %in% c("deviance", "pearson")) sqrt(object$data$w) else 1
  (object$data$y - fitted(object)) * roots
}

# Local regression.

lowess <- function(x, y = NULL, f = 2 / 3, iter = 3L, delta = 0.01 * diff(range(x))) {
  points <- xy.coords(x, y, setLab = FALSE)
  if (!length(points$x)) stop("invalid input")
  if (!is.finite(f) || f <= 0) stop("'f' must be finite and > 0")
  sorted <- order(points$x)
  x <- points$x[sorted]
  if (!is.finite(delta) || delta < 0) stop("'delta' must be finite and > 0")
  list(x = x, y = .lowessFit(x, points$y[sorted], f, iter, delta))
}

loess.control <- function(surface = c("interpolate", "direct"),
                          statistics = c("approximate", "exact", "none"),
                          trace.hat = c("exact", "approximate"), cell = 0.2, iterations = 4L,
                          iterTrace = FALSE, ...) {
  if (iterTrace) stop("argument 'iterTrace' is not supported")
  list(
    surface = match.arg(surface), statistics = match.arg(statistics), trace.hat = match.arg(trace.hat),
    cell = cell, iterations = iterations, iterTrace = iterTrace
  )
}

loess <- function(formula, data, weights, subset, na.action, model = FALSE, span = 0.75, enp.target,
                  degree = 2L, parametric = FALSE, drop.square = FALSE, normalize = TRUE,
                  family = c("gaussian", "symmetric"), method = c("loess", "model.frame"),
                  control = loess.control(...), ...) {
  family <- match.arg(family)
  frame <- .frameOfCall(match.call(), parent.frame())
  if (match.arg(method) == "model.frame") return(frame)
  terms <- attr(frame, "terms")
  # The frame holds the response, the predictors and then any weights.
  predictors <- frame[seq_len(length(attr(terms, "variables")) - 1L)[-1L]]
  labels <- names(predictors)
  for (column in predictors) if (is.factor(column)) stop("predictors must all be numeric")
  x <- as.matrix(predictors)
  if (ncol(x) > 4L) stop("only 1-4 predictors are allowed")
  if (!degree %in% 0:2) stop("'degree' must be 0, 1 or 2")
  flags <- function(given) {
    if (is.logical(given)) rep_len(given, ncol(x)) else seq_len(ncol(x)) %in% given | colnames(x) %in% given
  }
  pars <- list(
    span = span, degree = as.integer(degree), normalize = normalize, parametric = flags(parametric),
    drop.square = flags(drop.square), surface = control$surface, cell = control$cell, family = family,
    trace.hat = control$trace.hat, iterations = if (family == "gaussian") 1L else control$iterations
  )
  if (!missing(enp.target)) {
    if (missing(span)) {
      pars$span <- 1.2 * .localTermCount(pars) / enp.target
    } else {
      warning("both 'span' and 'enp.target' specified: 'span' will be used")
    }
  }
  y <- model.response(frame, "numeric")
  weights <- model.weights(frame) %||% rep_len(1, length(y))
  fit <- c(.fitLoess(x, y, weights, pars, control$statistics), list(
    call = match.call(), terms = terms, xnames = setNames(labels, labels), x = x, y = y, weights = weights
  ))
  if (model) fit$model <- frame
  fit$na.action <- attr(frame, "na.action")
  structure(fit, class = "loess")
}

.localTermCount <- function(pars) {
  choose(length(pars$parametric) + max(pars$degree, 1L), max(pars$degree, 1L)) - sum(pars$drop.square)
}

.loessSurface <- function(x, y, weights, pars, points = x, operator = FALSE) {
  cell <- if (pars$surface == "interpolate") pars$cell
  .localFit(
    x, y, weights, points, pars$span, pars$degree, which(!pars$parametric), which(pars$drop.square), cell,
    operator
  )
}

.trimmedSpreads <- function(x) {
  trim <- ceiling(0.1 * nrow(x))
  apply(x, 2L, function(column) sd(sort(column)[seq(trim + 1, nrow(x) - trim)]))
}

.fitLoess <- function(x, y, weights, pars, statistics) {
  size <- length(y)
  if (!size) stop("invalid 'x'", call. = FALSE)
  if (!all(is.finite(x), is.finite(y))) stop("NA/NaN/Inf in the data", call. = FALSE)
  if (all(pars$parametric)) stop("specified parametric for all predictors", call. = FALSE)
  if (any(pars$drop.square) && (pars$degree < 2L || ncol(x) == 1L)) {
    stop("a square can be dropped only when degree = 2 and there are several predictors", call. = FALSE)
  }
  if (floor(size * pars$span + 1e-5) <= .localTermCount(pars)) {
    warning("span too small.   fewer data values than degrees of freedom.", call. = FALSE)
  }
  divisor <- if (pars$normalize && ncol(x) > 1L) .trimmedSpreads(x) else rep(1, ncol(x))
  scaled <- x / rep(divisor, each = size)
  exact <- statistics == "exact"
  surface <- .loessSurface(scaled, y, weights, pars, operator = exact)
  freedom <- .loessFreedom(surface, pars, statistics)
  robust <- rep(1, size)
  for (round in seq_len(pars$iterations - 1L)) {
    sizes <- abs(y - surface$fitted)
    robust <- .bisquareWeights(sizes, 6 * median(sizes))
    surface <- .loessSurface(scaled, y, weights * robust, pars)
  }
  errors <- residuals <- y - surface$fitted
  if (pars$iterations > 1L) {
    squares <- weights * residuals^2
    slopes <- (1 - squares / ((6 * median(sqrt(squares)))^2 / 5)) * sqrt(robust)
    pseudovalues <- surface$fitted + robust * residuals / mean(slopes)
    errors <- pseudovalues - .loessSurface(scaled, pseudovalues, weights, pars)$fitted
  }
  list(
    n = size, fitted = surface$fitted, residuals = residuals,
    enp = freedom[[2L]] + 2 * freedom[[1L]] - size, s = sqrt(sum(weights * errors^2) / freedom[[2L]]),
    one.delta = freedom[[2L]], two.delta = freedom[[3L]], trace.hat = freedom[[1L]], divisor = divisor,
    robust = robust, pars = pars
  )
}

# The trace of the smoother L, and those of (I - L)(I - L)' and of its square.
.loessFreedom <- function(surface, pars, statistics) {
  size <- length(surface$fitted)
  trace <- sum(surface$leverages)
  if (statistics == "none") return(c(0, 0, 0))
  if (statistics == "exact") {
    square <- crossprod(diag(size) - surface$operator)
    return(c(trace, sum(diag(square)), sum(square^2)))
  }
  predictors <- length(pars$parametric)
  terms <- .localTermCount(pars)
  if (pars$trace.hat == "approximate" && pars$surface == "interpolate") {
    trace <- terms * max(1, ((0.13 - 0.08125 * predictors) * predictors + 1.05) / pars$span)
  }
  least <- sqrt(terms / size)
  z <- min(1 - 1e-16, max(1e-16, (sqrt(terms / trace) - least) / (1 - least)))
  basis <- splines::splineDesign(c(0, 0, 0, 0, rep(.loessKnots, each = 2L), 1, 1, 1, 1), z)
  exponents <- c(1, log(z), log1p(-z)) %*% .loessExponents[, predictors, max(pars$degree, 1L), ]
  c(trace, size - trace * exp(exp(exponents + sum(basis * .loessSpline))))
}

predict.loess <- function(object, newdata = NULL, se = FALSE, na.action = na.pass, ...) {
  if (is.null(newdata) && !se) return(fitted(object))
  points <- if (is.list(newdata)) {
    frame <- model.frame(delete.response(terms(object)), newdata, na.action = na.action)
    as.matrix(frame, rownames.force = TRUE)
  } else {
    as.matrix(newdata %||% object$x)
  }
  if (ncol(points) != ncol(object$x)) stop("'newdata' must have one column for each predictor")
  usable <- rowSums(!is.finite(points)) == 0
  if (object$pars$surface == "interpolate") {
    for (k in seq_len(ncol(points))) {
      usable <- usable & points[, k] >= min(object$x[, k]) & points[, k] <= max(object$x[, k])
    }
  }
  rescaled <- function(x) x / rep(object$divisor, each = nrow(x))
  surface <- function(weights, operator) {
    at <- rescaled(points[usable, , drop = FALSE])
    .loessSurface(rescaled(object$x), object$y, weights, object$pars, at, operator)
  }
  grid <- attr(newdata, "out.attrs")
  arranged <- function(values) {
    values <- setNames(replace(rep(NA_real_, nrow(points)), usable, values), rownames(points))
    if (is.null(grid)) values else array(values, grid$dim, grid$dimnames)
  }
  fit <- arranged(surface(object$weights * object$robust, FALSE)$fitted)
  if (!se) return(fit)
  errors <- object$s * sqrt(colSums(surface(object$weights, TRUE)$operator^2 / object$weights))
  list(
    fit = fit, se.fit = arranged(errors), residual.scale = object$s,
    df = object$one.delta^2 / object$two.delta
  )
}

print.loess <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
  cat("Call:\n")
  dput(x$call, control = NULL)
  cat("\nNumber of Observations:", x$n, "\nEquivalent Number of Parameters:", format(round(x$enp, 2L)), "\n")
  scale <- if (x$pars$family == "gaussian") "Standard Error:" else "Scale Estimate:"
  cat("Residual", scale, format(signif(x$s, digits)), "\n")
  invisible(x)
}

summary.loess <- function(object, ...) `class<-`(object, "summary.loess")

print.summary.loess <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
  print.loess(x, digits)
  pars <- x$pars
  cat("Trace of smoother matrix: ", format(round(x$trace.hat, 2L)), "  (", pars$trace.hat, ")\n", sep = "")
  cat("\nControl settings:\n  span     : ", format(pars$span), "\n  degree   : ", pars$degree, "\n")
  cat("  family   : ", pars$family)
  if (pars$family != "gaussian") cat("\t  iterations =", pars$iterations)
  cat("\n  surface  : ", pars$surface)
  if (pars$surface == "interpolate") cat("\t  cell =", format(pars$cell))
  cat("\n  normalize: ", pars$normalize)
  cat("\n parametric: ", pars$parametric)
  cat("\ndrop.square: ", pars$drop.square, "\n")
  invisible(x)
}

anova.loess <- function(object, ...) {
  fits <- list(object, ...)
  if (length(fits) < 2L) stop("no models to compare")
  field <- function(name) vapply(fits, `[[`, 0, name)
  first <- field("one.delta")
  second <- field("two.delta")
  largest <- which.max(field("enp"))
  denominator <- first[largest]^2 / second[largest]
  squares <- field("s")^2 * first
  ratio <- c(NA, abs(diff(squares) / diff(first)) / field("s")[largest]^2)
  pValue <- pf(ratio, c(NA, diff(first)^2 / abs(diff(second))), denominator, lower.tail = FALSE)
  models <- paste0("Model ", seq_along(fits), ": ", lapply(fits, `[[`, "call"), collapse = "\n")
  structure(
    cbind(ENP = round(field("enp"), 2L), RSS = squares, `F-value` = ratio, `Pr(>F)` = pValue),
    heading = c(
      models, paste0("\nAnalysis of Variance:   denominator df ", format(round(denominator, 2L)), "\n")
    ),
    class = "anova"
  )
}

loess.smooth <- function(x, y, span = 2 / 3, degree = 1, family = c("symmetric", "gaussian"), evaluation = 50,
                         ...) {
  fit <- loess(y ~ x, span = span, degree = degree, family = match.arg(family), na.action = na.omit, ...)
  grid <- seq.int(min(fit$x), max(fit$x), length.out = evaluation)
  list(x = grid, y = predict(fit, grid))
}

scatter.smooth <- function(x, y = NULL, span = 2 / 3, degree = 1, family = c("symmetric", "gaussian"),
                           xlab = NULL, ylab = NULL, ylim = range(y, curve$y, na.rm = TRUE), evaluation = 50,
                           ..., lpars = list()) {
  points <- xy.coords(x, y, deparse1(substitute(x)), if (!missing(y)) deparse1(substitute(y)))
  y <- points$y
  curve <- loess.smooth(points$x, y, span, degree, match.arg(family), evaluation)
  plot(points$x, y, ylim = ylim, xlab = xlab %||% points$xlab, ylab = ylab %||% points$ylab, ...)
  do.call(lines, c(list(curve), lpars))
  invisible()
}

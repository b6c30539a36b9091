# Kernel, variable-span and monotone smoothers.

ksmooth <- function(x, y, kernel = c("box", "normal"), bandwidth = 0.5, range.x = range(x),
                    n.points = max(100L, length(x)), x.points) {
  if (missing(y) || is.null(y)) stop("numeric y must be supplied.\nFor density estimation use density()")
  if (length(x) != length(y)) stop("'x' and 'y' lengths differ")
  if (missing(x.points)) x.points <- seq.int(range.x[1L], range.x[2L], length.out = n.points)
  points <- sort(x.points)
  means <- .kernelAverages(x[order(x)], y[order(x)], points, bandwidth, match.arg(kernel) == "normal")
  list(x = as.double(points), y = replace(means, is.nan(means), NA))
}

# Lines through windows of a fixed count, and the absolute residuals when each point is left out.
.runningLines <- function(x, y, weights, span, periodic) {
  size <- length(x)
  half <- max(2L, floor(0.5 * span * size + 0.5))
  width <- min(2L * half + 1L, size)
  rows <- if (periodic) (1L - half):(size + half) else seq_len(size)
  first <- if (periodic) seq_len(size) else pmax(1L, pmin(seq_len(size) - half, size - width + 1L))
  wrapped <- (rows - 1L) %% size + 1L
  centred <- x - mean(x)
  places <- centred[wrapped] + (rows - 1L) %/% size
  total <- function(values) {
    sums <- c(0, cumsum(weights[wrapped] * values))
    sums[first + width] - sums[first]
  }
  mass <- total(1)
  centre <- total(places) / mass
  level <- total(y[wrapped]) / mass
  spread <- total(places^2) - mass * centre^2
  quartiles <- x[pmax(1L, c(1L, 3L) * (size %/% 4L))]
  spread[spread <= (1e-3 * diff(quartiles))^2] <- Inf
  fitted <- level + (total(places * y[wrapped]) - mass * centre * level) / spread * (centred - centre)
  kept <- 1 - weights * (1 / mass + (centred - centre)^2 / spread)
  tie <- match(x, x)
  # A point that alone fixes its line takes the error of the one before it.
  errors <- c(0, abs(y - fitted) / kept)[cummax(seq_len(size) * (kept > 1e-10)) + 1L]
  list(y = ave(weights * fitted, tie) / ave(weights, tie), errors = errors)
}

# Friedman (1984): each point takes the span that predicts best near it.
supsmu <- function(x, y, wt = rep(1, length(y)), span = "cv", periodic = FALSE, bass = 0, trace = FALSE) {
  if (trace) stop("argument 'trace' is not supported")
  if (length(x) != length(y)) stop("number of observations in 'x' and 'y' must match.")
  if (span != "cv" && (span < 0 || span > 1)) stop("'span' must be between 0 and 1.")
  if (periodic && any(x < 0 | x > 1)) stop("'x' must be between 0 and 1 for periodic smooth")
  usable <- is.finite(x + y + wt)
  if (!all(usable)) warning(sum(!usable), " observations with NAs, NaNs and/or Infs deleted")
  rows <- which(usable)[order(x[usable], y[usable])]
  smoothed <- function(values, span) .runningLines(x[rows], values, wt[rows], span, periodic)
  if (span != "cv" && span > 0) {
    result <- smoothed(y[rows], span)$y
  } else {
    spans <- c(0.05, 0.2, 0.5)
    fits <- lapply(spans, smoothed, values = y[rows])
    errors <- sapply(fits, function(fit) smoothed(fit$errors, spans[2L])$y)
    best <- spans[max.col(-errors, "first")]
    least <- apply(errors, 1L, min)
    if (bass > 0 && bass <= 10) {
      best <- best + (0.5 - best) * (least > 0) * pmax(1e-7, least / errors[, 3L])^(10 - bass)
    }
    best <- pmin(0.5, pmax(0.05, smoothed(best, spans[2L])$y)) - 0.2
    share <- ifelse(best >= 0, best / 0.3, -best / 0.15)
    result <- smoothed(
      (1 - share) * fits[[2L]]$y + share * ifelse(best >= 0, fits[[3L]]$y, fits[[1L]]$y), spans[1L]
    )$y
  }
  distinct <- !duplicated(x[rows])
  list(x = x[rows][distinct], y = result[distinct])
}

# The slopes of the greatest convex minorant of the cumulative sums (Barlow et al. 1972).
isoreg <- function(x, y = NULL) {
  points <- xy.coords(x, y)
  if (anyNA(points$x) || anyNA(points$y)) stop("missing values not allowed")
  sorted <- if (is.unsorted(points$x)) order(points$x, -points$y)
  sums <- c(0, cumsum(points$y[sorted %||% TRUE]))
  slope <- function(from, to) (sums[to + 1L] - sums[from + 1L]) / (to - from)
  hull <- integer(length(sums))
  top <- 1L
  for (point in seq_along(points$y)) {
    while (top > 1L && slope(hull[top - 1L], point) < slope(hull[top - 1L], hull[top])) top <- top - 1L
    top <- top + 1L
    hull[top] <- point
  }
  hull <- hull[seq_len(top)]
  structure(class = "isoreg", list(
    x = points$x, y = points$y, yf = rep(slope(hull[-top], hull[-1L]), diff(hull)), yc = sums,
    iKnots = hull[-1L],
    isOrd = is.null(sorted), ord = sorted, call = match.call()
  ))
}

fitted.isoreg <- function(object, ...) if (object$isOrd) object$yf else object$yf[order(object$ord)]
residuals.isoreg <- function(object, ...) object$y - fitted(object)
as.stepfun.isoreg <- function(x, ...) {
  steps <- stepfun(sort(x$x)[x$iKnots], x$yf[c(x$iKnots, length(x$yf))], right = TRUE)
  `attr<-`(steps, "call", x$call)
}

print.isoreg <- function(x, digits = getOption("digits"), ...) {
  cat("Isotonic regression from ", deparse(x$call), ",\n  with ", length(x$iKnots), sep = "")
  cat(" knots / breaks at obs.nr.", x$iKnots, ";\n")
  if (x$isOrd) cat("  initially ordered 'x'\n") else {
    cat("  (x,y) ordering:")
    str(x$ord)
  }
  cat("  and further components ")
  str(unclass(x)[1:4], digits.d = 3L + max(0L, digits - 7L))
  invisible(x)
}

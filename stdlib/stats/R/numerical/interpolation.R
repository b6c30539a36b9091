# Points in increasing order of `x`, with tied ones merged by the function `ties`.
.distinctPoints <- function(x, y, ties, warnOfTies, dropMissing = TRUE) {
  points <- if (is.null(y)) xy.coords(x) else list(x = x, y = y)
  sorting <- is.function(ties) || !identical(ties[[1L]], "ordered")
  points <- .usablePoints(as.double(points$x), as.double(points$y), sorting, dropMissing)
  if (identical(ties, "ordered") || !is.unsorted(points$x, strictly = TRUE)) return(points)
  if (warnOfTies) warning("collapsing to unique 'x' values", call. = FALSE)
  merge <- match.fun(if (is.list(ties)) ties[[2L]] else ties)
  tied <- split(points$y, match(points$x, points$x))
  list(x = unique(points$x), y = vapply(tied, merge, 0, USE.NAMES = FALSE))
}

approxfun <- function(x, y = NULL, method = "linear", yleft, yright, rule = 1, f = 0, ties = mean,
                      na.rm = TRUE) {
  .joinPoints(.distinctPoints(x, y, ties, missing(ties), na.rm), method, yleft, yright, rule, f, na.rm)
}

.joinPoints <- function(points, method, yleft, yright, rule, f, na.rm) {
  method <- pmatch(method, c("linear", "constant"))
  if (is.na(method)) .stopInCaller("invalid interpolation method")
  if (!is.numeric(rule) || !length(rule) %in% 1:2) .stopInCaller("'rule' must be one or two numbers")
  present <- sum(!is.na(points$y))
  if (method == 1L && present < 2L) .stopInCaller("need at least two non-NA values to interpolate")
  if (present == 0L) .stopInCaller("zero non-NA points")
  if (method == 2L && !isTRUE(f >= 0 && f <= 1)) .stopInCaller("approx(): invalid f value")
  if (missing(yleft)) yleft <- if (rule[1L] == 1) NA else points$y[1L]
  if (missing(yright)) yright <- if (rule[length(rule)] == 1) NA else points$y[length(points$y)]
  .interpolator(points$x, points$y, method, yleft, yright, f, na.rm)
}

.interpolator <- function(x, y, method, yleft, yright, f, na.rm) {
  # Forces every argument, so that the closure holds values.
  list(x, y, method, yleft, yright, f, na.rm)
  function(v) .approxfun(x, y, v, method, yleft, yright, f, na.rm)
}

# GNU R's interpolators call a function of this name too, so saved ones work on both sides.
.approxfun <- function(x, y, v, method, yleft, yright, f, na.rm) {
  .interpolate(x, y, v, yleft, yright, if (method == 2L) f)
}

approx <- function(x, y = NULL, xout, method = "linear", n = 50, yleft, yright, rule = 1, f = 0, ties = mean,
                   na.rm = TRUE) {
  points <- .distinctPoints(x, y, ties, missing(ties), na.rm)
  curve <- .joinPoints(points, method, yleft, yright, rule, f, na.rm)
  if (missing(xout)) {
    if (n <= 0) stop("'approx' requires n >= 1")
    xout <- seq.int(points$x[1L], points$x[length(points$x)], length.out = n)
  }
  list(x = xout, y = curve(xout))
}

.splineMethods <- c("periodic", "natural", "fmm", "hyman")

# A spline's knots and coefficients, under the names that scripts find in `environment(f)$z` in GNU R.
.fitSpline <- function(points, method) {
  x <- points$x
  y <- points$y
  if (length(x) == 0L) .stopInCaller("zero non-NA points")
  if (method == "periodic" && y[1L] != y[length(y)]) {
    warning("spline: first and last y values differ - using y[1] for both", call. = FALSE)
    y[length(y)] <- y[1L]
  }
  ends <- if (method == "hyman") "fmm" else method
  spline <- c(
    list(method = match(ends, .splineMethods), n = length(x), x = x, y = y), .splinePieces(x, y, ends)
  )
  if (method != "hyman") return(spline)
  if (is.unsorted(y) && is.unsorted(-y)) .stopInCaller("'y' must be increasing or decreasing")
  .hermiteSpline(x, y, .hymanSlopes(spline$b, diff(y) / diff(x)), spline$method)
}

# Hyman, "Accurate monotonicity preserving cubic interpolation", 1983.
.hymanSlopes <- function(slopes, secants) {
  before <- c(secants[1L], secants)
  after <- c(secants, secants[length(secants)])
  direction <- ifelse(ifelse(before * after > 0, after, slopes) >= 0, 1, -1)
  direction * pmin(pmax(0, direction * slopes), 3 * pmin(abs(before), abs(after)))
}

# Fritsch and Carlson, "Monotone piecewise cubic interpolation", 1980.
.monotoneSlopes <- function(secants) {
  slopes <- (c(secants[1L], secants) + c(secants, secants[length(secants)])) / 2
  for (k in seq_along(secants)) {
    ratios <- slopes[k + 0:1] / secants[k]
    excesses <- ratios + sum(ratios) - 3
    if (secants[k] == 0) {
      slopes[k + 0:1] <- 0
    } else if (all(excesses > 0) && ratios[1L] * sum(excesses) < excesses[1L]^2) {
      slopes[k + 0:1] <- 3 * secants[k] * ratios / sqrt(sum(ratios^2))
    }
  }
  slopes
}

# The cubic pieces with given slopes at the knots. The last piece carries on the one before it.
.hermiteSpline <- function(x, y, slopes, method) {
  n <- length(x)
  widths <- diff(x)
  secants <- diff(y) / widths
  quadratic <- (3 * secants - 2 * slopes[-n] - slopes[-1L]) / widths
  cubic <- (slopes[-n] + slopes[-1L] - 2 * secants) / widths^2
  list(
    method = method, n = n, x = x, y = y, b = slopes,
    c = c(quadratic, quadratic[n - 1L] + 3 * cubic[n - 1L] * widths[n - 1L]), d = c(cubic, cubic[n - 1L])
  )
}

.splineAt <- function(spline, points, deriv = 0L, straightEnds = spline$method == 2L) {
  if (!deriv %in% 0:3) .stopInCaller("'deriv' must be between 0 and 3")
  points <- as.double(points)
  ends <- spline$x[c(1L, spline$n)]
  if (spline$method == 1L && spline$n > 1L) points <- (points - ends[1L]) %% diff(ends) + ends[1L]
  piece <- pmax(findInterval(points, spline$x), 1L)
  offset <- points - spline$x[piece]
  curved <- !straightEnds | (points >= ends[1L] & points <= ends[2L])
  quadratic <- spline$c[piece] * curved
  cubic <- spline$d[piece] * curved
  switch(deriv + 1L,
    spline$y[piece] + offset * (spline$b[piece] + offset * (quadratic + offset * cubic)),
    spline$b[piece] + offset * (2 * quadratic + offset * 3 * cubic),
    2 * quadratic + offset * 6 * cubic,
    6 * cubic
  )
}

spline <- function(x, y = NULL, n = 3 * length(x), method = "fmm", xmin = min(x), xmax = max(x), xout,
                   ties = mean) {
  method <- .splineMethods[pmatch(method, .splineMethods)]
  if (is.na(method)) stop("invalid interpolation method")
  fit <- .fitSpline(.distinctPoints(x, y, ties, missing(ties)), method)
  x <- fit$x
  if (missing(xout)) xout <- seq.int(xmin, xmax, length.out = n)
  if (length(xout) == 0L) stop("'spline' requires n >= 1")
  list(x = xout, y = .splineAt(fit, xout))
}

splinefun <- function(x, y = NULL, method = c("fmm", "periodic", "natural", "monoH.FC", "hyman"),
                      ties = mean) {
  method <- match.arg(method)
  points <- .distinctPoints(x, y, ties, missing(ties))
  if (method == "monoH.FC") {
    return(splinefunH(points$x, points$y, .monotoneSlopes(diff(points$y) / diff(points$x))))
  }
  z <- .fitSpline(points, method)
  rm(x, y, method, ties, points)
  function(x, deriv = 0L) .splineAt(z, x, deriv)
}

splinefunH <- function(x, y, m) {
  stopifnot(is.numeric(x), length(y) == length(x), length(m) == length(x))
  sorted <- order(x)
  spline <- .hermiteSpline(x[sorted], y[sorted], m[sorted], match("fmm", .splineMethods))
  function(x, deriv = 0, extrapol = c("linear", "cubic")) {
    .splineAt(spline, x, deriv, match.arg(extrapol) == "linear")
  }
}

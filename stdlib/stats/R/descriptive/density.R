# Each kernel has a shape on [-1, 1], the `reach` that gives it unit variance, and its integrated square.
.densityKernels <- list(
  gaussian = list(roughness = 1 / (2 * sqrt(pi)), reach = 2),
  epanechnikov = list(roughness = 3 / (5 * sqrt(5)), reach = sqrt(5), shape = function(u) 3 / 4 * (1 - u^2)),
  rectangular = list(roughness = sqrt(3) / 6, reach = sqrt(3), shape = function(u) 1 / 2),
  triangular = list(roughness = sqrt(6) / 9, reach = sqrt(6), shape = function(u) 1 - abs(u)),
  biweight = list(roughness = 5 * sqrt(7) / 49, reach = sqrt(7), shape = function(u) 15 / 16 * (1 - u^2)^2),
  cosine = list(
    roughness = 3 / 4 * sqrt(1 / 3 - 2 / pi^2), reach = 1 / sqrt(1 / 3 - 2 / pi^2),
    shape = function(u) (1 + cos(pi * u)) / 2
  ),
  optcosine = list(
    roughness = sqrt(1 - 8 / pi^2) * pi^2 / 16, reach = 1 / sqrt(1 - 8 / pi^2),
    shape = function(u) pi / 4 * cos(pi * u / 2)
  )
)

density <- function(x, ...) UseMethod("density")

density.default <- function(x, bw = "nrd0", adjust = 1,
                            kernel = c(
                              "gaussian", "epanechnikov", "rectangular", "triangular", "biweight", "cosine",
                              "optcosine"
                            ),
                            weights = NULL, window = kernel, width, give.Rkern = FALSE, subdensity = FALSE,
                            warnWbw = var(weights) > 0, n = 512, from, to, cut = 3, ext = 4,
                            old.coords = FALSE, na.rm = FALSE, ...) {
  chkDots(...)
  kernel <- .densityKernels[[match.arg(if (missing(kernel)) window else kernel, names(.densityKernels))]]
  if (give.Rkern) return(kernel$roughness)
  dataName <- deparse1(substitute(x))
  sample <- .densitySample(x, weights, na.rm, subdensity)
  if (missing(bw) && !missing(width)) bw <- if (is.numeric(width)) width / (2 * kernel$reach) else width
  if (is.character(bw)) {
    if (length(sample$x) < 2L) stop("need at least 2 points to select a bandwidth automatically")
    if (!is.null(weights) && isTRUE(warnWbw)) warning("Selecting bandwidth *not* using 'weights'")
    bw <- .bandwidthByRule(sample$x, bw)
  }
  if (!is.finite(bw)) stop("non-finite 'bw'")
  bw <- adjust * bw
  if (bw <= 0) stop("'bw' is not positive.")
  if (missing(from)) from <- min(sample$x) - cut * bw
  if (missing(to)) to <- max(sample$x) + cut * bw
  if (!is.finite(from)) stop("non-finite 'from'")
  if (!is.finite(to)) stop("non-finite 'to'")
  grid <- seq.int(from - ext * bw, to + ext * bw, length.out = 2^ceiling(log2(max(n, 512))))
  points <- seq.int(from, to, length.out = n)
  heights <- .interpolate(grid, .smoothOnGrid(sample, grid, kernel, bw, old.coords), points)
  result <- list(
    x = points, y = heights, bw = bw, n = sample$size, old.coords = old.coords, call = match.call(),
    data.name = dataName, has.na = FALSE
  )
  structure(result, class = "density")
}

# The finite values with their weights. Infinite values keep their share of the mass.
.densitySample <- function(x, weights, dropMissing, subdensity) {
  if (!is.numeric(x)) .stopInCaller("argument 'x' must be numeric")
  if (!dropMissing && anyNA(x)) .stopInCaller("'x' contains missing values")
  if (is.null(weights)) {
    size <- if (dropMissing) sum(!is.na(x)) else length(x)
    finite <- if (is.finite(sum(x, 0))) as.double(x) else as.double(x[is.finite(x)])
    return(list(x = finite, weights = rep(1 / size, length(finite)), size = size))
  }
  present <- !is.na(x)
  if (length(weights) != length(x)) .stopInCaller("'x' and 'weights' have unequal length")
  if (!all(is.finite(weights[present]))) .stopInCaller("'weights' must all be finite")
  if (any(weights[present] < 0)) .stopInCaller("'weights' must not be negative")
  if (isTRUE(abs(sum(weights) - 1) < 1.5e-8)) {
    if (!all(present)) weights <- weights / sum(weights[present])
  } else if (!subdensity && length(x) > 0L) {
    warning("sum(weights) != 1  -- will not get true density", call. = FALSE)
  }
  finite <- is.finite(x)
  list(x = as.double(x[finite]), weights = weights[finite], size = sum(present))
}

# Bins the sample linearly and convolves it with the kernel (Silverman, Algorithm AS 176, 1982).
.smoothOnGrid <- function(sample, grid, kernel, bw, oldCoordinates) {
  size <- length(grid)
  span <- grid[size] - grid[1L]
  masses <- .linearBins((sample$x - grid[1L]) / (span / (size - 1)), sample$weights, size)
  lags <- c(0:size, (1 - size):-1) * if (oldCoordinates) 2 * span / (2 * size - 1) else span / (size - 1)
  reach <- bw * kernel$reach
  response <- if (is.null(kernel$shape)) {
    dnorm(lags, sd = bw)
  } else {
    (abs(lags) < reach) * kernel$shape(lags / reach) / reach
  }
  pmax(0, convolve(c(masses, numeric(size)), response)[seq_len(size)])
}

print.density <- function(x, digits = NULL, ...) {
  cat("\nCall:\n\t", deparse1(x$call), "\n\nData: ", x$data.name, " (", x$n, " obs.);", sep = "")
  cat("\tBandwidth 'bw' = ", formatC(x$bw, digits = digits), "\n\n", sep = "")
  print(summary(data.frame(x = x$x, y = x$y)), digits = digits, ...)
  invisible(x)
}

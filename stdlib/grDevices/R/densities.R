# The density of points in the plane, and colours that show it.

# How each value is shared between the two grid points around it.
.linearBins <- function(values, grid) {
  position <- (values - grid[1L]) / (grid[2L] - grid[1L])
  below <- floor(position)
  list(index = as.integer(c(below + 1, below + 2)), share = c(below + 1 - position, position - below))
}

# A normal kernel between the points of a grid, cut off at 3.4 bandwidths as in GNU R.
.gridKernel <- function(grid, bandwidth) {
  step <- (grid[2L] - grid[1L]) / bandwidth
  reach <- min(floor(3.4 / step), length(grid) - 1L)
  weights <- stats::dnorm(0:reach * step)
  weights <- weights / ((2 * sum(weights) - weights[1L]) * step * bandwidth)
  stats::toeplitz(c(weights, numeric(length(grid) - reach - 1L)))
}

# The binned kernel estimate of Wand (1994), with the `cell` of the grid that is nearest to each point.
.binnedDensity <- function(x, y, nbin, bandwidth = NULL) {
  usual <- function(values) unname(diff(stats::quantile(values, c(0.05, 0.95)))) / 25
  bandwidth <- rep_len(bandwidth %||% c(usual(x), usual(y)), 2L)
  if (!isTRUE(all(bandwidth >= 0))) stop("'bandwidth' must be positive", call. = FALSE)
  bandwidth[bandwidth == 0] <- 1
  nbin <- rep_len(nbin, 2L)
  gridOf <- function(values, axis) {
    seq(min(values) - 1.5 * bandwidth[axis], max(values) + 1.5 * bandwidth[axis], length.out = nbin[axis])
  }
  across <- gridOf(x, 1L)
  up <- gridOf(y, 2L)
  columns <- .linearBins(x, across)
  rows <- .linearBins(y, up)
  swapped <- c(length(x) + seq_along(x), seq_along(x))
  cells <- columns$index + nbin[1L] * (c(rows$index, rows$index[swapped]) - 1L)
  counts <- matrix(0, nbin[1L], nbin[2L])
  counts[sort(unique(cells))] <- rowsum(columns$share * c(rows$share, rows$share[swapped]), cells)
  nearest <- function(values, grid) findInterval(values, (grid[-1L] + grid[-length(grid)]) / 2) + 1L
  list(
    x = across, y = up, cell = cbind(nearest(x, across), nearest(y, up)),
    z = .gridKernel(across, bandwidth[1L]) %*% counts %*% .gridKernel(up, bandwidth[2L]) / length(x)
  )
}

densCols <- function(x, y = NULL, nbin = 128, bandwidth = NULL, colramp = colorRampPalette(blues9[-(1:3)])) {
  xy <- xy.coords(x, y, setLab = FALSE)
  known <- is.finite(xy$x + xy$y)
  density <- .binnedDensity(xy$x[known], xy$y[known], nbin, bandwidth)
  shades <- cut(density$z[density$cell], sum(known), labels = FALSE)
  replace(rep(NA_character_, length(known)), known, colramp(sum(known))[shades])
}

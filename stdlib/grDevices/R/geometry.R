# Contours and hulls.

# A surface may be given as x, y and z, as a list of them, or as a matrix alone.
.surfaceOf <- function(x, y, z) {
  if (is.list(x)) {
    z <- z %||% x$z
    y <- x$y
    x <- x$x
  } else if (is.null(z)) {
    z <- x
    x <- NULL
  }
  if (is.null(z)) stop("no 'z' matrix specified", call. = FALSE)
  if (!is.matrix(z)) stop("'z' must be a matrix", call. = FALSE)
  surface <- list(x = x %||% seq(0, 1, length.out = nrow(z)), y = y %||% seq(0, 1, length.out = ncol(z)),
                  z = z)
  if (is.unsorted(surface$x, strictly = TRUE) || is.unsorted(surface$y, strictly = TRUE)) {
    stop("increasing 'x' and 'y' values expected", call. = FALSE)
  }
  surface
}

contourLines <- function(x = NULL, y = NULL, z = NULL, nlevels = 10,
                         levels = pretty(range(surface$z, na.rm = TRUE), nlevels)) {
  surface <- .surfaceOf(x, y, z)
  if (any(lengths(surface[1:2]) != dim(surface$z))) stop("dimensions of 'x', 'y' and 'z' do not match")
  .levelCurves(surface$x, surface$y, surface$z, levels)
}

# Quickhull (Eddy 1977), clockwise.
chull <- function(x, y = NULL) {
  points <- xy.coords(x, y, recycle = TRUE, setLab = FALSE)
  x <- points$x
  y <- points$y
  if (!all(is.finite(c(x, y)))) stop("finite coordinates are needed")
  if (!length(x)) return(integer())
  between <- function(from, to, candidates) {
    height <- (x[to] - x[from]) * (y[candidates] - y[from]) - (y[to] - y[from]) * (x[candidates] - x[from])
    # Points on an edge are left out, even if rounding puts them just beyond it.
    height[height < 1e-12 * diff(range(x)) * diff(range(y))] <- 0
    if (!any(height > 0)) return(NULL)
    farthest <- candidates[which.max(height)]
    c(between(from, farthest, candidates[height > 0]), farthest,
      between(farthest, to, candidates[height > 0]))
  }
  all <- order(x, y)
  left <- all[1L]
  right <- all[length(all)]
  hull <- unique(c(right, between(right, left, all), left, between(left, right, all)))
  hull[order(atan2(y[hull] - mean(y[hull]), mean(x[hull]) - x[hull]))]
}

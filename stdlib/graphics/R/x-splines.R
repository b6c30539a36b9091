# X-splines (Blanc and Schlick, 1995). A point's shape of 0 makes a corner there; a positive one a curve that
# passes near it; a negative one a curve that passes through it.

.xsplineWeight <- function(distance, reach) {
  share <- pmax(distance / reach, 0)
  steepness <- 2 * reach^2
  share^3 * (10 - steepness + (2 * steepness - 15) * share + (6 - steepness) * share^2)
}

# The weights of the points before and after a knot with this shape, at `along` from the knot.
.xsplineKnot <- function(along, shape) {
  if (shape >= 0) {
    return(cbind(.xsplineWeight(shape - along, 1 + shape), .xsplineWeight(along + shape, 1 + shape)))
  }
  tension <- -shape
  behind <- -along * tension * (1 - 2 * along + 2 * along^3 - along^4)
  ahead <- along *
    (tension +
      along *
        (2 * tension + along * (8 - 12 * tension + along * (14 * tension - 11 + along * (4 - 5 * tension)))))
  cbind(behind, ahead)
}

xspline <- function(x, y = NULL, shape = 0, open = TRUE, repEnds = TRUE, draw = TRUE, border = par("fg"),
                    col = NA, ...) {
  points <- xy.coords(x, y, setLab = FALSE)
  count <- length(points$x)
  shape <- rep_len(shape, count)
  if (any(abs(shape) > 1)) stop("'shape' must be between -1 and 1")
  if (count < if (!open) 3L else if (repEnds) 2L else 4L) stop("there are too few control points")
  if (open) shape[c(1L, count)] <- 0
  order <- if (!open) {
    c(count, seq_len(count), 1:2)
  } else if (repEnds) {
    c(1L, seq_len(count), count)
  } else {
    seq_len(count)
  }
  along <- seq(0, 1, length.out = 25L)
  curve <- do.call(rbind, lapply(seq_len(length(order) - 3L), function(start) {
    near <- order[start + 0:3]
    first <- .xsplineKnot(along, shape[near[2L]])
    second <- .xsplineKnot(1 - along, shape[near[3L]])
    weights <- cbind(first[, 1L], second[, 2L], first[, 2L], second[, 1L])
    weights %*% cbind(points$x[near], points$y[near]) / rowSums(weights)
  }))
  if (!draw) return(list(x = curve[, 1L], y = curve[, 2L]))
  if (open) lines(curve, col = border, ...) else polygon(curve, border = border, col = col, ...)
}

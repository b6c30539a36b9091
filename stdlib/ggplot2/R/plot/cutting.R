# Cutting numbers into intervals.

cut_interval <- function(x, n = NULL, length = NULL, ...) {
  if (is.null(n) == is.null(length)) .fail("Specify exactly one of `n` and `length`.")
  range <- range(x, na.rm = TRUE, finite = TRUE)
  breaks <- if (is.null(n)) fullseq(range, length) else seq(range[1], range[2], length.out = n + 1)
  cut(x, breaks, include.lowest = TRUE, ...)
}

cut_number <- function(x, n = NULL, ...) {
  breaks <- quantile(x, seq(0, 1, length.out = n + 1), na.rm = TRUE)
  if (anyDuplicated(breaks)) .fail("Insufficient data values to produce ", n, " bins.")
  cut(x, breaks, include.lowest = TRUE, ...)
}

cut_width <- function(x, width, center = NULL, boundary = NULL, closed = "right", ...) {
  x <- as.numeric(x)
  breaks <- .edgesByWidth(range(x, na.rm = TRUE, finite = TRUE), width, center, boundary)
  cut(x, breaks, include.lowest = TRUE, right = match.arg(closed, c("right", "left")) == "right", ...)
}

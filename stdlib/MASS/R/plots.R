# Plots of several variables.

parcoord <- function(x, col = 1, lty = 1, var.label = FALSE, ...) {
  x <- data.matrix(x)
  limits <- apply(x, 2L, range, na.rm = TRUE)
  places <- seq_len(ncol(x))
  shares <- (t(x) - limits[1L, ]) / (limits[2L, ] - limits[1L, ])
  matplot(places, shares, type = "l", col = col, lty = lty, xlab = "", ylab = "", axes = FALSE, ...)
  axis(1, places, colnames(x))
  segments(places, 0, places, 1, col = "grey70")
  if (var.label) {
    labels <- apply(limits, 2L, format, digits = 3)
    text(rep(places, each = 2L), 0:1, labels, pos = c(1, 3), offset = 0.3, cex = 0.7, xpd = NA)
  }
  invisible()
}

eqscplot <- function(x, y = NULL, ratio = 1, xlab = NULL, ylab = NULL, ...) {
  points <- xy.coords(x, y, deparse(substitute(x)), if (!is.null(y)) deparse(substitute(y)))
  plot(points$x, points$y, asp = ratio, xlab = xlab %||% points$xlab, ylab = ylab %||% points$ylab, ...)
}

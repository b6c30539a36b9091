# Flat pictures of a matrix of heights.

image <- function(x, ...) UseMethod("image")

.cellEdges <- function(positions, count) {
  positions <- as.double(positions)
  if (length(positions) == count + 1L) return(positions)
  if (length(positions) != count) stop("dimensions of z are not length(x)(-1) times length(y)(-1)",
                                       call. = FALSE)
  halves <- if (count > 1L) diff(positions) / 2 else 1
  c(positions[1L] - halves[1L], positions + c(halves, halves[length(halves)])[seq_len(count)])
}

image.default <- function(x = NULL, y = NULL, z = NULL, zlim = .finiteRange(surface$z), xlim = range(across),
                          ylim = range(up), col = hcl.colors(12, "YlOrRd", rev = TRUE), add = FALSE,
                          xaxs = "i", yaxs = "i", xlab = labels[1L], ylab = labels[2L], breaks = NULL,
                          oldstyle = FALSE, useRaster = FALSE, ...) {
  labels <- if (is.null(y)) c("", "") else c(deparse1(substitute(x)), deparse1(substitute(y)))
  surface <- .surfaceOf(x, y, z)
  across <- .cellEdges(surface$x, nrow(surface$z))
  up <- .cellEdges(surface$y, ncol(surface$z))
  if (is.null(breaks)) {
    if (diff(zlim) == 0) zlim <- zlim + c(-1, 1) * if (zlim[1L] == 0) 1 else 0.4 * abs(zlim[1L])
    share <- (surface$z - zlim[1L]) / diff(zlim)
    shade <- 1 + floor(if (oldstyle) (length(col) - 1) * share + 0.5 else (length(col) - 1e-5) * share + 1e-7)
    shade[share < 0 | share > 1] <- NA
  } else {
    if (length(breaks) != length(col) + 1L) stop("must have one more break than colour")
    shade <- .bincode(surface$z, sort(breaks), TRUE, TRUE)
  }
  if (!add) {
    plot(surface$x[1L], surface$y[1L], xlim = xlim, ylim = ylim, type = "n", xaxs = xaxs, yaxs = yaxs,
         xlab = xlab, ylab = ylab, ...)
  }
  i <- row(surface$z)
  j <- col(surface$z)
  if (!useRaster) return(rect(across[i], up[j], across[i + 1L], up[j + 1L], col = col[c(shade)], border = NA))
  colours <- matrix(.colourName(col)[c(shade)], max(j), byrow = TRUE)[max(j):1, , drop = FALSE]
  rasterImage(colours, min(across), min(up), max(across), max(up), interpolate = FALSE)
}

contour <- function(x, ...) UseMethod("contour")

# Writes the label at the start of the curve ("simple"), or in a gap at its start ("edge") or where it is
# straightest ("flattest"). Gives the points to leave out for the gap.
.labelCurve <- function(path, label, size, col, method) {
  if (method == "simple") return(.drawText(Re(path[1L]), Im(path[1L]), label, 0.5, 0.5, 0, col, size))
  width <- .measureText(label, size)$width + size / 2
  travelled <- c(0, cumsum(Mod(diff(path))))
  if (max(travelled) < 3 * width) return(NULL)
  ends <- findInterval(travelled + width, travelled) + 1L
  straightness <- Mod(path[ends] - path) / (travelled[ends] - travelled)
  offCentre <- abs(travelled / max(travelled) - 0.5)
  start <- if (method == "edge") 1L else which.max(straightness - 0.02 * offCentre)
  middle <- (path[start] + path[ends[start]]) / 2
  angle <- (Arg(path[ends[start]] - path[start]) * 180 / pi + 90) %% 180 - 90
  .drawText(Re(middle), Im(middle), label, 0.5, 0.5, angle, col, size)
  setdiff(start:ends[start], c(start, ends[start]))
}

contour.default <- function(x = NULL, y = NULL, z = NULL, nlevels = 10, levels = pretty(zlim, nlevels),
                            labels = NULL, xlim = range(surface$x), ylim = range(surface$y),
                            zlim = .finiteRange(surface$z), labcex = 0.6, drawlabels = TRUE,
                            method = "flattest", vfont = NULL, axes = TRUE, frame.plot = axes,
                            col = par("fg"), lty = par("lty"), lwd = par("lwd"), add = FALSE, ...) {
  .refuseHersheyFont(vfont)
  methods <- c("simple", "edge", "flattest")
  method <- methods[pmatch(method[1L], methods)]
  if (is.na(method)) stop("invalid 'method' value")
  surface <- .surfaceOf(x, y, z)
  if (!add) {
    untitled <- function(..., xlab = "", ylab = "") {
      plot(surface$x[1L], surface$y[1L], xlab = xlab, ylab = ylab, ...)
    }
    untitled(xlim = xlim, ylim = ylim, type = "n", axes = axes, frame.plot = frame.plot, ...)
  }
  pen <- .pen()
  for (curve in contourLines(surface, levels = levels)) {
    index <- match(curve$level, levels)
    own <- function(values) rep_len(values, index)[index]
    path <- complex(real = .deviceX(pen, curve$x), imaginary = .deviceY(pen, curve$y))
    label <- as.character(own(labels %||% signif(levels, 7L)))
    if (drawlabels) path[.labelCurve(path, label, pen$ps * labcex, own(col), method)] <- NA
    .strokePath(pen, Re(path), Im(path), own(col), own(lwd), own(lty))
  }
}

.filled.contour <- function(x, y, z, levels, col) {
  if (length(x) != nrow(z) || length(y) != ncol(z)) stop("dimension mismatch")
  col <- rep_len(col, length(levels))
  for (index in seq_len(length(levels) - 1L)) {
    polypath(.levelBand(x, y, z, levels[index], levels[index + 1L]), col = col[index], border = NA)
  }
}

filled.contour <- function(x = NULL, y = NULL, z = NULL, xlim = range(surface$x), ylim = range(surface$y),
                           zlim = .finiteRange(surface$z), levels = pretty(zlim, nlevels), nlevels = 20,
                           color.palette = function(n) hcl.colors(n, "YlOrRd", rev = TRUE),
                           col = color.palette(length(levels) - 1), plot.title = title(...),
                           plot.axes = if (axes) for (side in 1:2) Axis(surface[[side]], side = side),
                           key.title = NULL, key.axes = if (axes) axis(4), key.border = NULL, asp = NA,
                           xaxs = "i", yaxs = "i", las = 1, axes = TRUE, frame.plot = axes, ...) {
  surface <- .surfaceOf(x, y, z)
  previous <- par("mar", "las", "mfrow")
  on.exit(par(previous))
  margins <- previous$mar
  layout(matrix(2:1, 1L), widths = c(1, lcm((3 + margins[2L]) * par("csi") * 2.54)))
  par(las = las, mar = c(margins[1L], 1, margins[3L], margins[2L]))
  .newPlot(0:1, range(levels), xaxs = "i", yaxs = "i")
  rect(0, levels[-length(levels)], 1, levels[-1L], col = col, border = key.border)
  key.axes
  box()
  key.title
  par(mar = c(margins[1:3], 1))
  .newPlot(xlim, ylim, xaxs = xaxs, yaxs = yaxs, asp = asp)
  .filled.contour(surface$x, surface$y, surface$z, levels, col)
  plot.axes
  if (frame.plot) box()
  plot.title
  invisible()
}

# Darkness shows the density of points, and the points where it is lowest are drawn too.
smoothScatter <- function(x, y = NULL, nbin = 128, bandwidth = NULL,
                          colramp = colorRampPalette(c("white", blues9)), nrpoints = 100,
                          ret.selection = FALSE, pch = ".", cex = 1, col = "black",
                          transformation = function(x) x^0.25, postPlotHook = box, xlab = NULL, ylab = NULL,
                          xlim = range(xy$x[shown]), ylim = range(xy$y[shown]), xaxs = par("xaxs"),
                          yaxs = par("yaxs"), ...) {
  xy <- xy.coords(x, y, deparse1(substitute(x)), if (!is.null(y)) deparse1(substitute(y)))
  within <- function(values, limits) values >= min(limits) & values <= max(limits)
  shown <- which(is.finite(xy$x + xy$y))
  shown <- shown[within(xy$x[shown], xlim) & within(xy$y[shown], ylim)]
  density <- grDevices:::.binnedDensity(xy$x[shown], xy$y[shown], nbin, bandwidth)
  heights <- replace(density$z, TRUE, transformation(density$z))
  image(density$x, density$y, heights, col = colramp(256L), xlab = xlab %||% xy$xlab,
        ylab = ylab %||% xy$ylab, xlim = xlim, ylim = ylim, xaxs = xaxs, yaxs = yaxs, ...)
  if (!is.null(postPlotHook)) postPlotHook()
  loneliest <- shown[utils::head(order(density$z[density$cell]), nrpoints)]
  points(xy$x[loneliest], xy$y[loneliest], pch = pch, cex = cex, col = col)
  if (ret.selection) loneliest else invisible()
}

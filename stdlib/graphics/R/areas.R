# Filled and shaded shapes.

# Shades one polygon, given in points, with `density` lines to the inch.
.hatch <- function(pen, x, y, density, angle, col, lwd, lty) {
  turn <- exp(1i * angle * pi / 180)
  from <- complex(real = x, imaginary = y) / turn
  if (!all(is.finite(from))) return()
  to <- c(from[-1L], from[1L])
  spacing <- 72 / density
  reach <- sqrt(sum((72 * pen$din)^2))
  rows <- c(ceiling(max(min(Im(from)), -reach) / spacing), floor(min(max(Im(from)), reach) / spacing))
  if (rows[1L] > rows[2L]) return()
  crossings <- unlist(lapply(rows[1L]:rows[2L] * spacing, function(height) {
    crosses <- (Im(from) <= height) != (Im(to) <= height)
    across <- Re(from) + (height - Im(from)) / Im(to - from) * Re(to - from)
    complex(real = sort(across[crosses]), imaginary = height)[seq_len(sum(crosses))] * turn
  }))
  ends <- matrix(crossings, 2L)
  .strokeSegments(pen, Re(ends[1L, ]), Im(ends[1L, ]), Re(ends[2L, ]), Im(ends[2L, ]), col, lwd, lty)
}

# Shades the outlines that have a positive density, and gives the fill and border left to draw.
.shade <- function(pen, outlines, density, angle, col, border, lwd, lty) {
  if (!length(col)) col <- NA
  if (is.null(density)) {
    if (is.logical(border)) border <- ifelse(border, pen$fg, NA)
    return(list(fill = col, border = border %||% pen$fg))
  }
  each <- function(values) rep_len(values, length(outlines))
  density <- each(density)
  col <- each(if (is.factor(col)) as.integer(col) else col)
  shaded <- !is.na(density) & density >= 0
  ink <- replace(col, shaded & is.na(col), pen$fg)
  for (index in which(shaded & density > 0)) {
    outline <- outlines[[index]]
    .hatch(pen, outline$x, outline$y, density[index], each(angle)[index], ink[index], lwd[1L], lty[1L])
  }
  if (is.null(border) || isTRUE(border)) border <- ifelse(shaded, ink, pen$fg)
  list(fill = replace(col, shaded, NA), border = border)
}

rect <- function(xleft, ybottom, xright, ytop, density = NULL, angle = 45, col = NA, border = NULL,
                 lty = pen$lty, lwd = pen$lwd, ...) {
  # Forced in order, since they may draw random numbers.
  list(xleft, ybottom, xright, ytop)
  pen <- .pen(list(...))
  left <- .deviceX(pen, xleft)
  right <- .deviceX(pen, xright)
  bottom <- .deviceY(pen, ybottom)
  top <- .deviceY(pen, ytop)
  corners <- function(left, right, bottom, top) {
    list(x = c(left, right, right, left), y = c(bottom, bottom, top, top))
  }
  paint <- .shade(pen, Map(corners, left, right, bottom, top), density, angle, col, border, lwd, lty)
  .drawRectangles(left, bottom, right, top, paint$border, paint$fill, lwd, lty, pen$lend, pen$ljoin,
                  pen$lmitre)
}

polygon <- function(x, y = NULL, density = NULL, angle = 45, border = NULL, col = NA, lty = pen$lty, ...,
                    fillOddEven = FALSE) {
  pen <- .pen(list(...))
  points <- xy.coords(x, y, setLab = FALSE)
  x <- .deviceX(pen, points$x)
  y <- .deviceY(pen, points$y)
  gaps <- !is.finite(x + y)
  outlines <- function() lapply(split(which(!gaps), cumsum(gaps)[!gaps]),
                                function(at) list(x = x[at], y = y[at]))
  paint <- .shade(pen, outlines(), density, angle, col, border, pen$lwd, lty)
  kind <- if (fillOddEven && !any(gaps)) "evenodd" else "polygons"
  .drawPaths(x, y, kind, paint$border, paint$fill, pen$lwd, lty, pen$lend, pen$ljoin, pen$lmitre)
}

polypath <- function(x, y = NULL, border = NULL, col = NA, lty = pen$lty, rule = "winding", ...) {
  pen <- .pen(list(...))
  points <- xy.coords(x, y, setLab = FALSE)
  paint <- .shade(pen, NULL, NULL, 0, col, border)
  .drawPaths(.deviceX(pen, points$x), .deviceY(pen, points$y), match.arg(rule, c("winding", "evenodd")),
             paint$border, paint$fill, pen$lwd, lty, pen$lend, pen$ljoin, pen$lmitre)
}

box <- function(which = "plot", lty = "solid", ...) {
  given <- list(...)
  which <- match.arg(which, c("plot", "figure", "inner", "outer"))
  pen <- .pen(given, "page")
  region <- switch(which, plot = pen$plotBox, figure = pen$figureBox, inner = pen$innerBox,
                   outer = .pageBox(pen))
  shape <- if (which == "plot") tolower(pen$bty) else "o"
  # Corners count anticlockwise from the bottom left.
  corners <- switch(shape, o = c(1:4, 1L), l = c(4L, 1L, 2L), `7` = 2:4, c = , `[` = c(3L, 4L, 1L, 2L),
                    `]` = 1:4, u = c(4L, 1:3), n = NULL,
                    stop("invalid value specified for graphical parameter \"bty\""))
  colour <- given[["col"]] %|NA|% given[["fg"]] %|NA|% pen$col
  .strokePath(pen, region[c(1L, 2L, 2L, 1L)][corners], region[c(3L, 3L, 4L, 4L)][corners], colour, lty = lty)
}

rasterImage <- function(image, xleft, ybottom, xright, ytop, angle = 0, interpolate = TRUE, ...) {
  pen <- .pen(list(...))
  image <- as.raster(image)
  draw <- function(left, bottom, right, top, angle, interpolate) {
    .drawRaster(unclass(image), ncol(image), left, bottom, right - left, top - bottom, angle, interpolate)
  }
  Map(draw, .deviceX(pen, xleft), .deviceY(pen, ybottom), .deviceX(pen, xright), .deviceY(pen, ytop), angle,
      interpolate)
  invisible()
}

gpar <- function(...) structure(Filter(Negate(is.null), list(...)), class = "gpar")

arrow <- function(angle = 30, length = unit(0.25, "inches"), ends = "last", type = "open") {
  if (!is.unit(length)) stop("'length' must be a 'unit' object")
  ends <- match(ends, c("first", "last", "both"))
  type <- match(type, c("open", "closed"))
  if (anyNA(c(ends, type))) stop("invalid 'ends' or 'type' argument")
  structure(list(angle = angle, length = length, ends = ends, type = type), class = "arrow")
}

# The heads of `arrow` on segments, at the ends (1 for the first, 2 for the last) that both allow.
.drawArrows <- function(arrow, x0, y0, x1, y1, ..., fill = NA, ends = 1:2) {
  if (!inherits(arrow, "arrow")) return(invisible())
  head <- function(tip, tail) {
    barb <- (tail - tip) / Mod(tail - tip) * .inPoints(arrow$length)
    turn <- complex(argument = arrow$angle * pi / 180)
    corners <- rbind(tip + barb * turn, tip, tip + barb / turn, NA)
    closed <- arrow$type[1] == 2
    .drawPaths(
      Re(corners), Im(corners), if (closed) "polygons" else "lines", ..., fill = if (closed) fill else NA
    )
  }
  start <- complex(real = x0, imaginary = y0)
  end <- complex(real = x1, imaginary = y1)
  if (arrow$ends[1] != 2 && 1 %in% ends) head(start, end)
  if (arrow$ends[1] != 1 && 2 %in% ends) head(end, start)
}

.fontFace <- function(face) {
  if (is.numeric(face)) return(face)
  c(plain = 1, bold = 2, italic = 3, oblique = 3, bold.italic = 4)[as.character(face)]
}

.fontOf <- function(gp) {
  list(
    size = (gp$fontsize %||% 12) * (gp$cex %||% 1), font = .fontFace(gp$fontface %||% gp[["font"]] %||% 1),
    family = gp$fontfamily %||% "", lineheight = gp$lineheight %||% 1.2
  )
}

.styleOf <- function(gp, fill = NA) {
  faded <- function(colour) if (is.null(gp$alpha)) colour else adjustcolor(colour, gp$alpha)
  list(
    col = faded(gp$col %||% "black"), fill = faded(gp$fill %||% fill), lwd = gp$lwd %||% 1,
    lty = gp$lty %||% 1
  )
}

# A graphical object is its parts and a function that draws them in a box.
.grob <- function(kind, parts, draw) structure(c(parts, list(draw = draw)), class = c(kind, "grob", "gDesc"))

is.grob <- function(x) inherits(x, "grob")
grid.draw <- function(x, recording = TRUE) UseMethod("grid.draw")
grid.draw.gList <- function(x, recording = TRUE) for (child in x) grid.draw(child)

grid.draw.grob <- function(x, recording = TRUE) {
  if (!is.null(x$vp)) {
    pushViewport(x$vp)
    on.exit(popViewport())
  }
  x$draw(x, .currentBox())
  invisible()
}

print.grob <- function(x, ...) {
  cat(class(x)[1], "[", x$name %||% paste0("GRID.", class(x)[1]), "] \n", sep = "")
  invisible(x)
}

# The width and height that an object needs, in points.
.extentOf <- function(grob) {
  if (!inherits(grob, "text")) return(grob$extent %||% c(0, 0))
  size <- vapply(do.call(.measureText, c(list(grob$label), .fontOf(grob$gp)), quote = TRUE), max, 0)
  unname(abs(cospi(grob$rot / 180)) * size + abs(sinpi(grob$rot / 180)) * rev(size))
}

grobWidth <- function(x) unit(.extentOf(x)[1], "bigpts")
grobHeight <- function(x) unit(.extentOf(x)[2], "bigpts")

textGrob <- function(label, x = 0.5, y = 0.5, just = "centre", hjust = NULL, vjust = NULL, rot = 0,
                     default.units = "npc", name = NULL, gp = gpar(), vp = NULL) {
  .grob("text", as.list(environment()), function(grob, box) {
    just <- .justification(just)
    place <- list(.across(.withUnits(x, default.units), box), .up(.withUnits(y, default.units), box))
    text <- list(grob$label, hjust %||% just[1], vjust %||% just[2], rot, .styleOf(grob$gp)$col)
    do.call(.drawText, c(place, text, .fontOf(grob$gp)), quote = TRUE)
  })
}

rectGrob <- function(x = 0.5, y = 0.5, width = 1, height = 1, just = "centre", default.units = "npc",
                     name = NULL, gp = gpar(), vp = NULL) {
  .grob("rect", as.list(environment()), function(grob, box) {
    edges <- .edgesOf(viewport(x, y, width, height, default.units, just), box)
    do.call(.drawRectangles, c(edges[c(1, 3, 2, 4)], .styleOf(grob$gp)))
  })
}

circleGrob <- function(x = 0.5, y = 0.5, r = 0.5, name = NULL, gp = gpar(), vp = NULL) {
  .grob("circle", as.list(environment()), function(grob, box) {
    radius <- .inPoints(r, min(diff(box)[-2]))
    do.call(.drawCircles, c(list(.across(x, box), .up(y, box), radius), .styleOf(grob$gp)))
  })
}

pointsGrob <- function(x, y, pch = 1, size = unit(1, "char"), name = NULL, gp = gpar(), vp = NULL) {
  .grob("points", as.list(environment()), function(grob, box) {
    height <- .inPoints(size) * .fontOf(grob$gp)$size / 12 / 0.6
    do.call(.drawPoints, c(list(.across(x, box), .up(y, box), pch, height), .styleOf(grob$gp)))
  })
}

segmentsGrob <- function(x0 = 0, y0 = 0, x1 = 1, y1 = 1, arrow = NULL, name = NULL, gp = gpar(), vp = NULL) {
  .grob("segments", as.list(environment()), function(grob, box) {
    segments <- c(list(.across(x0, box), .up(y0, box), .across(x1, box), .up(y1, box)), .styleOf(grob$gp))
    do.call(.drawSegments, segments)
    do.call(.drawArrows, c(list(arrow), segments))
  })
}

.pathGrob <- function(class, kind) {
  function(x = c(0, 1), y = c(0, 1), name = NULL, gp = gpar(), vp = NULL) {
    .grob(class, as.list(environment()), function(grob, box) {
      do.call(.drawPaths, c(list(.across(x, box), .up(y, box), kind), .styleOf(grob$gp)))
    })
  }
}

# Without a width or a height, the image is as large as its shape allows.
rasterGrob <- function(image, x = 0.5, y = 0.5, width = NULL, height = NULL, just = "centre",
                       interpolate = TRUE, default.units = "npc", name = NULL, vp = NULL) {
  pixels <- as.matrix(as.raster(image))
  .grob("rastergrob", as.list(environment()), function(grob, box) {
    room <- diff(box)[-2]
    given <- function(size, whole) .inPoints(.withUnits(size %||% NA, default.units), whole)
    size <- c(given(width, room[1]), given(height, room[2]))
    shape <- rev(dim(pixels))
    perPixel <- min((if (all(is.na(size))) room else size) / shape, na.rm = TRUE)
    size <- ifelse(is.na(size), shape * perPixel, size)
    frame <- viewport(x, y, unit(size[1], "bigpts"), unit(size[2], "bigpts"), default.units, just)
    edges <- .edgesOf(frame, box)
    .drawRaster(t(pixels), ncol(pixels), edges[[1]], edges[[3]], size[1], size[2], 0, interpolate)
  })
}

linesGrob <- .pathGrob("lines", "lines")
polygonGrob <- .pathGrob("polygon", "polygons")
nullGrob <- function(name = NULL) .grob("null", list(name = name), function(grob, box) NULL)
gList <- function(...) structure(Filter(Negate(is.null), list(...)), class = "gList")

gTree <- function(children = gList(), name = NULL, vp = NULL) {
  .grob("gTree", as.list(environment()), function(grob, box) grid.draw(grob$children))
}

grobTree <- function(..., name = NULL, vp = NULL) gTree(gList(...), name, vp)

.drawing <- function(make) {
  function(..., draw = TRUE) {
    grob <- make(...)
    if (draw) grid.draw(grob)
    invisible(grob)
  }
}

grid.text <- .drawing(textGrob)
grid.rect <- .drawing(rectGrob)
grid.circle <- .drawing(circleGrob)
grid.points <- .drawing(pointsGrob)
grid.segments <- .drawing(segmentsGrob)
grid.lines <- .drawing(linesGrob)
grid.raster <- .drawing(rasterGrob)
grid.polygon <- .drawing(polygonGrob)

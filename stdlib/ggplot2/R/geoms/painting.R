# Painters draw the rows of a layer on a panel. Every geom and legend key is made of these.

.faded <- function(colour, opacity) {
  if (is.null(colour)) return(NA)
  if (is.null(opacity)) return(colour)
  colour <- as.vector(unclass(if (is.factor(colour)) as.character(colour) else colour))
  if (all(is.na(opacity))) return(colour)
  alpha(colour, if (isTRUE(all(opacity == opacity[1]))) opacity[1] else opacity)
}

# The arguments of a drawing primitive. With `fills`, opacity belongs to the inside and not to the outline.
.pen <- function(data, params, fills = FALSE) {
  linetype <- as.vector(data[["linetype"]] %||% 1)
  list(
    col = .faded(data[["colour"]], if (fills) NA else data[["alpha"]]),
    fill = .faded(data[["fill"]], data[["alpha"]]),
    lwd = as.numeric(data[["linewidth"]] %||% 0.5) * .pt, lty = replace(linetype, is.na(linetype), 0),
    lend = params[["lineend"]][1] %||% "butt", ljoin = params[["linejoin"]][1] %||% "round"
  )
}

.shapeNames <- c(
  "square open", "circle open", "triangle open", "plus", "cross", "diamond open", "triangle down open",
  "square cross", "asterisk", "diamond plus", "circle plus", "star", "square plus", "circle cross",
  "square triangle", "square", "circle small", "triangle", "diamond", "circle", "bullet", "circle filled",
  "square filled", "diamond filled", "triangle filled", "triangle down filled"
)

translate_shape_string <- function(shape_string) {
  if (is.factor(shape_string)) shape_string <- as.character(shape_string)
  if (!is.character(shape_string) || all(nchar(shape_string) <= 1, na.rm = TRUE)) return(shape_string)
  codes <- charmatch(shape_string, .shapeNames) - 1
  unknown <- !is.na(shape_string) & !(codes >= 0) %in% TRUE
  if (any(unknown)) .fail("Shape aesthetic contains invalid value: \"", shape_string[unknown][1], "\".")
  codes
}

# A symbol of the device is 0.6 times as large as the font it is sized for.
.paintPoints <- function(data, panel, params = NULL) {
  at <- panel$place(data$x, data$y)
  stroke <- data[["stroke"]] %||% 0.5
  stroke <- replace(stroke, is.na(stroke), 0) * .stroke / 2
  pen <- .pen(data, params)
  .drawPoints(
    at$x, at$y, translate_shape_string(data$shape), (data$size * .pt + stroke) / 0.6, pen$col, pen$fill,
    stroke
  )
}

# Points on the page along a path that NA breaks. Where coordinates bend, long steps are cut into short ones.
.trace <- function(panel, x, y) {
  if (!panel$curved || length(x) < 2) return(panel$place(x, y))
  x <- oob_squish_infinite(x, panel$x$limits)
  y <- oob_squish_infinite(y, panel$y$limits)
  steps <- ceiling(120 * pmax(abs(diff(.along(panel$x, x))), abs(diff(.along(panel$y, y)))))
  steps <- c(pmin(pmax(steps, 1, na.rm = TRUE), 500), 1)
  share <- (sequence(steps) - 1) / rep(steps, steps)
  between <- function(at) rep(at, steps) + ifelse(share == 0, 0, share * rep(c(diff(at), 0), steps))
  panel$place(between(x), between(y))
}

.paintArrows <- function(params, pen, x0, y0, x1, y1, ends = 1:2) {
  if (is.null(params[["arrow"]])) return(invisible())
  pen$fill <- params[["arrow.fill"]] %||% pen$col
  do.call(.drawArrows, c(list(params$arrow, x0, y0, x1, y1, ends = ends), pen))
}

.paintSegments <- function(data, panel, params = NULL, x = data$x, y = data$y, xend = x, yend = y) {
  ends <- list(lineend = params[["lineend"]], linejoin = params[["linejoin"]])
  if (any(lengths(ends) > 1)) {
    rows <- .set(
      data, x = x, y = y, xend = xend, yend = yend, lineend = ends$lineend, linejoin = ends$linejoin
    )
    for (own in .pieces(rows, intersect(names(ends), names(rows)))) {
      style <- .extend(params, lineend = own[["lineend"]][1], linejoin = own[["linejoin"]][1])
      .paintSegments(own, panel, style, xend = own$xend, yend = own$yend)
    }
    return(invisible())
  }
  pen <- .pen(data, params)
  from <- panel$place(x, y)
  to <- panel$place(xend, yend)
  if (panel$curved) {
    along <- .trace(panel, c(rbind(x, xend, NA, y)[1:3, ]), c(rbind(y, yend, NA, x)[1:3, ]))
    do.call(.drawPaths, c(along, pen))
  } else if (min(lengths(c(from, to))) > 0) {
    do.call(.drawSegments, c(unname(c(from, to)), pen))
  }
  .paintArrows(params, pen, from$x, from$y, to$x, to$y)
}

.paintPath <- function(data, panel, params = NULL) {
  last <- nrow(data)
  if (last < 2) return(invisible())
  looks <- unclass(data)[names(data) %in% c("colour", "alpha", "linewidth", "linetype")]
  if (any(lengths(lapply(looks, unique)) > 1)) {
    starts <- .rows(data, seq_len(last - 1))
    return(.paintSegments(starts, panel, params, xend = data$x[-1], yend = data$y[-1]))
  }
  pen <- .pen(lapply(looks, `[`, 1), params)
  at <- .trace(panel, data$x, data$y)
  do.call(.drawPaths, c(at, pen))
  last <- length(at$x)
  .paintArrows(params, pen, at$x[1], at$y[1], at$x[2], at$y[2], 1)
  .paintArrows(params, pen, at$x[last - 1], at$y[last - 1], at$x[last], at$y[last], 2)
}

# Polygons with the same number of corners, one to a column of `x` and `y`.
.paintShapes <- function(data, panel, params, x, y) {
  closed <- function(corners) c(rbind(corners, corners[1, ], NA))
  do.call(.drawPaths, c(.trace(panel, closed(x), closed(y)), "polygons", .pen(data, params, TRUE)))
}

.paintPolygon <- function(data, panel, params = NULL) {
  rings <- split(seq_len(nrow(data)), data[["subgroup"]] %||% 1)
  corners <- unlist(lapply(rings, function(rows) c(rows, rows[1], NA)), use.names = FALSE)
  at <- .trace(panel, data$x[corners], data$y[corners])
  do.call(.drawPaths, c(at, params[["rule"]] %||% "evenodd", .pen(.rows(data, 1), params, TRUE)))
}

.paintRectangles <- function(data, panel, params = NULL) {
  params$linejoin <- params[["linejoin"]] %||% "mitre"
  if (panel$curved) {
    x <- rbind(data$xmin, data$xmax, data$xmax, data$xmin)
    return(.paintShapes(data, panel, params, x, rbind(data$ymax, data$ymax, data$ymin, data$ymin)))
  }
  corners <- c(panel$place(data$xmin, data$ymin), panel$place(data$xmax, data$ymax))
  do.call(.drawRectangles, c(unname(corners), .pen(data, params, TRUE)))
}

.byGroup <- function(paint) {
  function(data, panel, params) for (rows in .pieces(data, "group")) paint(rows, panel, params)
}

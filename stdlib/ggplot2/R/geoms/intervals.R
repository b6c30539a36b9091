# Parameters such as `outlier.colour` restyle one part of a geom.
.partParameters <- function(parts, aesthetics = c("colour", "linetype", "linewidth")) {
  sapply(c(outer(parts, aesthetics, paste, sep = ".")), function(name) NULL, simplify = FALSE)
}

.restyled <- function(data, params, part) {
  own <- .withoutNulls(params[startsWith(names(params), paste0(part, "."))])
  .setAll(data, setNames(own, sub(".*\\.", "", names(own))))
}

.paintUprights <- function(data, panel, params) {
  .paintSegments(data, panel, params, data$x, data$ymin, yend = data$ymax)
}

.paintCrossings <- function(data, panel, params, y, share = 1) {
  inset <- (data$xmax - data$xmin) * (1 - share) / 2
  .paintSegments(data, panel, params, data$xmin + inset, y, data$xmax - inset)
}

.geomLinerange <- .geom(
  required = c("x", "ymin", "ymax"), defaults = .lineDefaults, orientation = "range",
  parameters = .lineParameters, sizing = c("width", "ymin", "ymax", "xmin", "xmax"),
  draw = .paintUprights, key = draw_key_linerange
)

.geomErrorbar <- .extend(
  .geomLinerange, defaults = c(.lineDefaults[1:3], width = 0.9, alpha = NA), setup = .withSides,
  key = draw_key_path,
  draw = function(data, panel, params) {
    .paintCrossings(data, panel, params, data$ymax)
    .paintUprights(data, panel, params)
    .paintCrossings(data, panel, params, data$ymin)
  }
)

.geomPointrange <- .extend(
  .geomLinerange, required = c("x", "y", "ymin", "ymax"), parameters = c(.lineParameters, fatten = 4),
  key = draw_key_pointrange, keepsGaps = TRUE,
  defaults = alist(
    colour = ink, size = pointsize / 3, linewidth = linewidth, linetype = linetype, shape = pointshape,
    fill = NA, alpha = NA, stroke = borderwidth * 2
  ),
  draw = function(data, panel, params) {
    .paintUprights(data, panel, params)
    .paintPoints(.set(data, size = data$size * params$fatten), panel)
  }
)

.paintMiddles <- function(data, panel, params, part, y, share = 1) {
  thick <- .set(data, linewidth = data$linewidth * params$fatten, alpha = NA)
  .paintCrossings(.restyled(thick, params, part), panel, params, y, share)
}

.geomCrossbar <- .extend(
  .geomLinerange, required = c("x", "y", "ymin", "ymax"), setup = .withSides, key = draw_key_crossbar,
  defaults = c(alist(colour = ink, fill = NA), .lineDefaults[-1]), optional = "width",
  parameters = c(.lineParameters, fatten = 2.5, .partParameters(c("middle", "box"))),
  draw = function(data, panel, params) {
    .paintRectangles(.restyled(data, params, "box"), panel, params)
    .paintMiddles(data, panel, params, "middle", data$y)
  }
)

.paintNotchedBoxes <- function(data, panel, params) {
  inset <- (data$xmax - data$xmin) * (1 - params$notchwidth) / 2
  side <- function(edge, inner) rbind(edge, edge, inner, edge, edge)
  heights <- rbind(data$upper, data$notchupper, data$middle, data$notchlower, data$lower)
  x <- rbind(side(data$xmin, data$xmin + inset), side(data$xmax, data$xmax - inset))
  .paintShapes(data, panel, params, x, rbind(heights, heights[5:1, , drop = FALSE]))
}

.paintBoxplots <- function(data, panel, params) {
  counts <- lengths(data[["outliers"]])
  if (sum(counts) > 0) {
    points <- .set(.rows(data, rep(seq_along(counts), counts)), y = unlist(data$outliers))
    .paintPoints(.restyled(points, params, "outlier"), panel)
  }
  lines <- .set(data, alpha = NA)
  for (ends in list(c("upper", "ymax"), c("lower", "ymin"))) {
    .paintSegments(
      .restyled(lines, params, "whisker"), panel, params, data$x, data[[ends[1]]], yend = data[[ends[2]]]
    )
    if (params$staplewidth == 0) next
    .paintCrossings(.restyled(lines, params, "staple"), panel, params, data[[ends[2]]], params$staplewidth)
  }
  boxes <- .set(.restyled(data, params, "box"), ymin = data$lower, ymax = data$upper)
  (if (params$notch) .paintNotchedBoxes else .paintRectangles)(boxes, panel, params)
  .paintMiddles(data, panel, params, "median", data$middle, if (params$notch) params$notchwidth else 1)
}

.geomBoxplot <- .geom(
  required = c("x", "lower", "upper", "middle", "ymin", "ymax"), orientation = "range", sizing = "width",
  sizeIsWidth = TRUE, draw = .paintBoxplots, key = draw_key_boxplot,
  defaults = alist(
    weight = 1, colour = col_mix(ink, paper, 0.2), fill = paper, size = pointsize, alpha = NA,
    shape = pointshape, linetype = bordertype, linewidth = borderwidth, width = 0.9
  ),
  parameters = c(
    list(outliers = TRUE, notch = FALSE, notchwidth = 0.5, staplewidth = 0, varwidth = FALSE, fatten = 2),
    .partParameters("outlier", c("colour", "fill", "shape", "size", "stroke", "alpha")),
    .partParameters(c("whisker", "staple", "median", "box")), .lineParameters[1:2]
  ),
  setup = function(data, params) {
    if (!params$outliers) data$outliers <- NULL
    if (.has(data, "outliers")) {
      reach <- mapply(range, data$outliers, data$ymin, data$ymax)
      data <- .set(data, ymin_final = reach[1, ], ymax_final = reach[2, ])
    }
    if (params$varwidth) {
      data$width <- data$width * data$relvarwidth / max(data$relvarwidth)
      params$width <- NULL
    }
    .withSides(.without(data, "relvarwidth"), params)
  }
)

.geomViolin <- .geom(
  defaults = .geomBoxplot$defaults[c("weight", "colour", "fill", "linewidth", "linetype", "alpha")],
  optional = "width", orientation = "spread", sizing = "width", key = draw_key_polygon,
  parameters = c(.partParameters("quantile"), .lineParameters[1:3]),
  setup = function(data, params) {
    .set(.withSides(data, params), width = params[["width"]] %||% data[["width"]])
  },
  draw = .byGroup(function(data, panel, params) {
    data <- .rows(data, order(data$y))
    half <- data$violinwidth * (data$xmax - data$xmin) / 2
    data <- .set(data, xmin = data$x - half, xmax = data$x + half)
    up <- seq_len(nrow(data))
    .paintPolygon(.set(.rows(data, c(up, rev(up))), x = c(data$xmin, rev(data$xmax))), panel, params)
    if (is.null(params$quantile.linetype)) return()
    marks <- .restyled(.set(.rows(data, !is.na(data$quantile)), alpha = NA), params, "quantile")
    .paintCrossings(marks, panel, params, marks$y)
  })
)

geom_linerange <- .geomLayer("linerange")
geom_errorbar <- .geomLayer("errorbar")
geom_pointrange <- .geomLayer("pointrange")
geom_crossbar <- .geomLayer("crossbar")
geom_boxplot <- .geomLayer("boxplot", "boxplot", "dodge2")
geom_violin <- .geomLayer("violin", "ydensity", "dodge")

geom_errorbarh <- function(mapping = NULL, data = NULL, ..., height = NULL, width = height) {
  if (!is.null(mapping)) names(mapping)[names(mapping) == "height"] <- "width"
  geom_errorbar(mapping, data, ..., width = width, orientation = "y")
}

# Gives each row a left and a right edge, by default a share of the gap between neighbouring positions.
.withSides <- function(data, params, share = 0.9) {
  width <- params[["width"]] %||% data[["width"]] %||% (share * .spacing(data, "x", params$discrete[1]))
  just <- params[["just"]] %||% 0.5
  .set(data, xmin = data$x - width * just, xmax = data$x + width * (1 - just), width = NULL)
}

# Works out the edges along an axis from any two of its start, end, middle and size.
.completeEdges <- function(data, params, axis, extent) {
  names <- paste0(axis, c("min", "max"))
  known <- function(name) params[[name]] %||% data[[name]]
  size <- known(extent)
  low <- known(names[1])
  high <- known(names[2])
  if (!is.null(low) && !is.null(high)) return(data)
  middle <- known(axis)
  if (length(.withoutNulls(list(low, high, middle, size))) < 2) {
    .fail("`geom_rect()` requires two of the following aesthetics: ", toString(c(names, axis, extent)), ".")
  }
  size <- size %||% (2 * abs(middle - (low %||% high)))
  data[[names[1]]] <- low %||% ((high %||% (middle + size / 2)) - size)
  data[[names[2]]] <- data[[names[1]]] + size
  data
}

.geomRect <- .geom(
  required = c("x|xmin|xmax", "y|ymin|ymax"), optional = c("width", "height"), defaults = .areaDefaults(0.35),
  sizing = c("width", "height", "xmin", "xmax", "ymin", "ymax"), complete = c("xmin", "xmax", "ymin", "ymax"),
  parameters = list(lineend = "butt", linejoin = "mitre"), draw = .paintRectangles, key = draw_key_polygon,
  setup = function(data, params) {
    .completeEdges(.completeEdges(data, params, "x", "width"), params, "y", "height")
  }
)

.geomBar <- .extend(
  .geomRect, required = c("x", "y"), defaults = c(.geomRect$defaults, width = 0.9), orientation = "category",
  sizing = "width", parameters = c(.geomRect$parameters, just = 0.5),
  setup = function(data, params) {
    .withSides(.set(data, ymin = pmin(data$y, 0), ymax = pmax(data$y, 0)), params)
  }
)

.geomCol <- .geomBar

.tiled <- function(data, params) {
  width <- params[["width"]] %||% data[["width"]] %||% .spacing(data, "x", params$discrete[1])
  height <- params[["height"]] %||% data[["height"]] %||% .spacing(data, "y", params$discrete[2])
  left <- data$x - width * (1 - (params[["hjust"]] %||% 0.5))
  bottom <- data$y - height * (1 - (params[["vjust"]] %||% 0.5))
  .set(
    data, xmin = left, xmax = left + width, ymin = bottom, ymax = bottom + height, width = NULL, height = NULL
  )
}

.geomTile <- .extend(
  .geomRect, required = c("x", "y"), setup = .tiled,
  defaults = c(
    .extend(.areaDefaults(0.2)[c(2, 1, 3:5)], linewidth = quote(0.4 * borderwidth)), width = 1, height = 1
  )
)

.geomBin2d <- .geomTile

.geomRaster <- .extend(
  .geomTile, defaults = .areaDefaults(0.2)[c("fill", "alpha")],
  parameters = list(hjust = 0.5, vjust = 0.5, interpolate = FALSE),
  draw = function(data, panel, params) {
    if (panel$curved) return(.paintRectangles(data, panel, params))
    cell <- Map(c, panel$place(data$xmin, data$ymin), panel$place(data$xmax, data$ymax))
    bounds <- lapply(cell, range)
    size <- vapply(cell, function(edges) abs(edges[1] - edges[nrow(data) + 1]), 0)
    counts <- round(vapply(bounds, diff, 0) / size)
    if (prod(counts) > 1e7) return(.paintRectangles(data, panel, params))
    middle <- lapply(cell, function(edges) rowMeans(matrix(edges, ncol = 2)))
    pixels <- matrix(NA_character_, counts[1], counts[2])
    place <- cbind((middle$x - bounds$x[1]) / size[1], (bounds$y[2] - middle$y) / size[2])
    pixels[pmin(ceiling(place), rep(counts, each = nrow(data)))] <- .faded(data$fill, data$alpha)
    .drawRaster(
      pixels, counts[1], bounds$x[1], bounds$y[1], diff(bounds$x), diff(bounds$y), 0, params$interpolate
    )
  }
)

.geomPolygon <- .geom(
  defaults = .areaDefaults(0.2), optional = "subgroup",
  parameters = c(.lineParameters[1:3], rule = "evenodd"),
  draw = .byGroup(.paintPolygon), key = draw_key_polygon
)

.geomContourFilled <- .geomPolygon
.geomDensity2dFilled <- .geomPolygon

.geomMap <- .extend(
  .geomPolygon, required = "map_id", parameters = c(.geomPolygon$parameters, list(map = NULL)),
  draw = function(data, panel, params) {
    map <- params$map
    rows <- match(map[["id"]] %||% map$region, data$map_id)
    shapes <- .set(
      .rows(data, rows), x = map[["x"]] %||% map$long, y = map[["y"]] %||% map$lat,
      group = map[["group"]] %||% rows
    )
    .geomPolygon$draw(.rows(shapes, !is.na(rows)), panel, params)
  }
)

.geomHex <- .extend(
  .geomPolygon, defaults = .areaDefaults(0.5),
  draw = function(data, panel, params) {
    corners <- function(middle, size, offsets) outer(offsets, size) + rep(middle, each = 6)
    width <- data[["width"]] %||% rep(2 * resolution(data$x, FALSE), nrow(data))
    x <- corners(data$x, width, c(1, 1, 0, -1, -1, 0) / 2)
    height <- data[["height"]] %||% rep(2 / sqrt(3) * resolution(data$y, FALSE), nrow(data))
    .paintShapes(data, panel, params, x, corners(data$y, height, c(1, -1, -2, -1, 1, 2) / sqrt(12)))
  }
)

.paintRibbon <- function(data, panel, params) {
  complete <- .isComplete(data, c("x", "ymin", "ymax"))
  data <- .rows(.set(data, run = cumsum(!complete)), complete)
  outline <- arg_match0(params[["outline.type"]] %||% "both", c("both", "upper", "lower", "full"))
  for (run in .pieces(data, "run")) {
    there <- seq_len(nrow(run))
    shape <- .set(.rows(run, c(there, rev(there))), y = c(run$ymax, rev(run$ymin)))
    .paintPolygon(if (outline == "full") shape else .set(shape, colour = NA), panel, params)
    if (is.na(run$colour[1])) next
    if (outline %in% c("both", "upper")) .paintPath(.set(run, y = run$ymax, alpha = NA), panel, params)
    if (outline %in% c("both", "lower")) .paintPath(.set(run, y = run$ymin, alpha = NA), panel, params)
  }
}

.geomRibbon <- .geom(
  required = c("x", "ymin", "ymax"), defaults = .areaDefaults(0.2), orientation = "range", keepsGaps = TRUE,
  parameters = c(.lineParameters[1:3], outline.type = "both"), draw = .byGroup(.paintRibbon),
  key = draw_key_polygon, sizing = c("ymin", "ymax", "xmin", "xmax"),
  setup = function(data, params) .sortedAlongX(.set(data, y = data[["ymin"]] %||% data[["ymax"]]))
)

.geomArea <- .extend(
  .geomRibbon, required = c("x", "y"), orientation = "asked",
  parameters = c(.lineParameters[1:3], outline.type = "upper"),
  setup = function(data, params) .sortedAlongX(.set(data, ymin = 0, ymax = data$y))
)

.geomDensity <- .extend(
  .geomArea, defaults = c(alist(colour = ink, fill = NA, weight = 1, alpha = NA), .lineDefaults[2:3])
)

.geomSmooth <- .extend(
  .geomLine, optional = c("ymin", "ymax"), parameters = c(.lineParameters, se = TRUE), key = draw_key_smooth,
  defaults = alist(
    colour = accent, fill = col_mix(ink, paper, 0.6), linewidth = 2 * linewidth, linetype = linetype,
    weight = 1, alpha = 0.4
  ),
  draw = .byGroup(function(data, panel, params) {
    if (params$se && .has(data, c("ymin", "ymax"))) .paintRibbon(.set(data, colour = NA), panel, params)
    .paintPath(.set(data, alpha = NA), panel, params)
  })
)

geom_map <- function(mapping = NULL, data = NULL, ..., map) .geomLayer("map")(mapping, data, ..., map = map)
geom_rect <- .geomLayer("rect")
geom_bar <- .geomLayer("bar", "count", "stack")
geom_col <- .geomLayer("col", position = "stack")
geom_histogram <- .geomLayer("bar", "bin", "stack", "histogram")
geom_tile <- .geomLayer("tile")
geom_raster <- .geomLayer("raster")
geom_bin_2d <- .geomLayer("bin_2d", "bin2d")
geom_bin2d <- geom_bin_2d
geom_hex <- .geomLayer("hex", "binhex")
geom_polygon <- .geomLayer("polygon")
geom_contour_filled <- .geomLayer("contour_filled", "contour_filled")
geom_density_2d_filled <- .geomLayer("density_2d_filled", "density_2d_filled")
geom_density2d_filled <- geom_density_2d_filled
geom_ribbon <- .geomLayer("ribbon")
geom_area <- .geomLayer("area", "align", "stack")
geom_density <- .geomLayer("density", "density")
geom_smooth <- .geomLayer("smooth", "smooth")

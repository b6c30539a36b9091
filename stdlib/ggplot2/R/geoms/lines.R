.sortedAlongX <- function(data, params) .rows(data, order(data$PANEL, data$group, data$x))

.geomPath <- .geom(
  defaults = .lineDefaults, parameters = .lineParameters, key = draw_key_path, keepsGaps = TRUE,
  draw = function(data, panel, params) {
    if (!anyDuplicated(data$group)) {
      message("Each group consists of only one observation.\nDo you need to adjust the group aesthetic?")
    }
    .byGroup(.paintPath)(data, panel, params)
  }
)

.geomLine <- .extend(.geomPath, orientation = "asked", setup = .sortedAlongX)
.geomFunction <- .geomPath
.geomContour <- .extend(.geomPath, defaults = .accentDefaults)
.geomQuantile <- .geomContour
.geomDensity2d <- .extend(.geomPath, defaults = .accentDefaults[-1])

.stairs <- function(data, direction) {
  data <- .rows(data, order(data$x))
  twice <- rep(seq_len(nrow(data)), each = 2)
  early <- twice[-length(twice)]
  switch(arg_match0(direction, c("hv", "vh", "mid")),
    hv = .set(.rows(data, early), x = data$x[twice[-1]]),
    vh = .set(.rows(data, early), y = data$y[twice[-1]]),
    mid = .set(.rows(data, twice), x = c(data$x[1], rep(.middles(data$x), each = 2), max(data$x)))
  )
}

.geomStep <- .extend(
  .geomPath, orientation = "asked", parameters = c(.lineParameters, direction = "hv"),
  draw = .byGroup(function(data, panel, params) .paintPath(.stairs(data, params$direction), panel, params))
)

.geomSegment <- .geom(
  required = c("x", "y", "xend|yend"), defaults = .lineDefaults, parameters = .lineParameters,
  key = draw_key_path,
  draw = function(data, panel, params) {
    .paintSegments(data, panel, params, xend = data[["xend"]] %||% data$x, yend = data[["yend"]] %||% data$y)
  }
)

.geomSpoke <- .extend(
  .geomSegment, required = c("x", "y", "angle", "radius"), sizing = c("angle", "radius"),
  setup = function(data, params) {
    angle <- params[["angle"]] %||% data$angle
    radius <- params[["radius"]] %||% data$radius
    .set(data, xend = data$x + cos(angle) * radius, yend = data$y + sin(angle) * radius)
  }
)

# A panel whose coordinates are points on the page.
.pagePanel <- list(place = function(x, y) list(x = x, y = y), curved = FALSE)

# Curves are arcs of circles, which bulge by `curvature` times half the chord.
.geomCurve <- .extend(
  .geomSegment, parameters = c(.lineParameters, list(curvature = 0.5, angle = 90, ncp = 5)),
  draw = function(data, panel, params) {
    asComplex <- function(at) complex(real = at$x, imaginary = at$y)
    from <- asComplex(panel$place(data$x, data$y))
    to <- asComplex(panel$place(data[["xend"]] %||% data$x, data[["yend"]] %||% data$y))
    sweep <- 4 * atan(params$curvature)
    share <- seq(0, 1, length.out = 41)
    if (sweep != 0) share <- (exp(1i * sweep * share) - 1) / (exp(1i * sweep) - 1)
    for (row in seq_len(nrow(data))) {
      arc <- from[row] + share * (to[row] - from[row])
      .paintPath(.set(.rows(data, rep(row, 41)), x = Re(arc), y = Im(arc)), .pagePanel, params)
    }
  }
)

.geomHline <- .geom(
  distinct = TRUE, required = "yintercept", defaults = .lineDefaults, parameters = .lineParameters,
  key = draw_key_path,
  draw = function(data, panel, params) .paintSegments(data, panel, params, -Inf, data$yintercept, Inf)
)

.geomVline <- .extend(
  .geomHline, required = "xintercept", key = draw_key_vline,
  draw = function(data, panel, params) .paintSegments(data, panel, params, data$xintercept, -Inf, yend = Inf)
)

.geomAbline <- .extend(
  .geomHline, required = c("slope", "intercept"), key = draw_key_abline,
  draw = function(data, panel, params) {
    ends <- panel$x$limits
    heightAt <- function(x) data$intercept + data$slope * x
    .paintSegments(data, panel, params, ends[1], heightAt(ends[1]), ends[2], heightAt(ends[2]))
  }
)

# Reference lines take their places from arguments, if there are any, and else from the mapping.
.referenceLayer <- function(geom, mapping, data, places, ..., show.legend = NA, inherit.aes = FALSE) {
  if (length(places) > 0) {
    if (!is.null(mapping)) {
      .warn("`geom_", geom, "()`: Ignoring `mapping` because ", .quoted(names(places)), " was provided.")
    }
    data <- .frameOf(places)
    mapping <- aes_all(names(places))
    show.legend <- FALSE
  }
  .geomLayer(geom)(mapping, data, ..., show.legend = show.legend, inherit.aes = inherit.aes)
}

geom_hline <- function(mapping = NULL, data = NULL, ..., yintercept = NULL) {
  .referenceLayer("hline", mapping, data, .withoutNulls(list(yintercept = yintercept)), ...)
}

geom_vline <- function(mapping = NULL, data = NULL, ..., xintercept = NULL) {
  .referenceLayer("vline", mapping, data, .withoutNulls(list(xintercept = xintercept)), ...)
}

geom_abline <- function(mapping = NULL, data = NULL, ..., slope = 1, intercept = 0) {
  given <- is.null(mapping) || !missing(slope) || !missing(intercept)
  .referenceLayer("abline", mapping, data, if (given) list(intercept = intercept, slope = slope), ...)
}

# Short lines that stand on the edges of a panel that `sides` names, at the values of one axis.
.paintEdgeTicks <- function(data, panel, axis, values, lengths, params) {
  across <- (axis == "x") != panel$turned
  span <- panel$box[if (across) 1:2 else 3:4]
  edges <- panel$box[if (across) 3:4 else 1:2]
  at <- span[1] + .along(panel[[axis]], values) * diff(span)
  reach <- .inPoints(lengths, diff(edges)) * if (params$outside) -1 else 1
  page <- if (across) .pagePanel else .extend(.pagePanel, place = function(x, y) list(x = y, y = x))
  for (edge in which(vapply(if (across) c("b", "t") else c("l", "r"), grepl, NA, params$sides))) {
    .paintSegments(data, page, params, at, edges[edge], yend = edges[edge] + reach * c(1, -1)[edge])
  }
}

.geomRug <- .geom(
  required = character(), optional = c("x", "y"), defaults = .lineDefaults, key = draw_key_path,
  parameters = list(sides = "bl", outside = FALSE, length = unit(0.03, "npc"), lineend = "butt"),
  draw = function(data, panel, params) {
    for (axis in intersect(c("x", "y"), names(data))) {
      .paintEdgeTicks(data, panel, axis, data[[axis]], params$length, params)
    }
  }
)

geom_path <- .geomLayer("path")
geom_line <- .geomLayer("line")
geom_step <- .geomLayer("step")
geom_freqpoly <- .geomLayer("path", "bin", name = "freqpoly", presets = list(pad = TRUE))
geom_segment <- .geomLayer("segment")
geom_spoke <- .geomLayer("spoke")
geom_curve <- .geomLayer("curve")
geom_rug <- .geomLayer("rug")
geom_quantile <- .geomLayer("quantile", "quantile")
geom_contour <- .geomLayer("contour", "contour")
geom_density_2d <- .geomLayer("density_2d", "density_2d")
geom_density2d <- geom_density_2d

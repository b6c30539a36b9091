# Layers that are drawn once in each panel and have no bearing on the scales.

.annotation <- function(geom, ...) {
  layer(geom, "identity", .frame(x = NA), aes(group = 1), NULL, list(...), FALSE)
}

# The multiples of the powers of `base` within some limits, and whether each is short (1) to long (3).
.logTicks <- function(limits, base, scaled = TRUE) {
  multiples <- seq_len(base - 1)
  powers <- if (scaled) limits else log(pmax(limits, 1e-300), base)
  values <- c(outer(log(multiples, base), max(floor(powers[1]), -300):min(ceiling(powers[2]), 300), "+"))
  rank <- 1 + (multiples == base %/% 2) + 2 * (multiples == 1)
  list(at = oob_censor(if (scaled) values else base^values, limits), rank = rank)
}

.geomLogticks <- .geom(
  required = character(), defaults = .lineDefaults,
  parameters = list(
    base = 10, sides = "bl", outside = FALSE, scaled = TRUE, short = unit(0.1, "cm"), mid = unit(0.2, "cm"),
    long = unit(0.3, "cm")
  ),
  draw = function(data, panel, params) {
    for (axis in c("x", "y")) {
      ticks <- .logTicks(panel[[axis]]$limits, params$base, params$scaled)
      lengths <- unit.c(params$short, params$mid, params$long)[ticks$rank]
      .paintEdgeTicks(data, panel, axis, ticks$at, lengths, params)
    }
  }
)

annotation_logticks <- function(base = 10, sides = "bl", ...) {
  .annotation("logticks", base = base, sides = sides, ...)
}

.geomCustom <- .geom(
  required = character(), parameters = list(grob = NULL, edges = NULL),
  draw = function(data, panel, params) {
    onScale <- function(view, at) {
      if (is.object(at) && !inherits(at, "AsIs")) view$scale$transform$transform(at) else at
    }
    corners <- panel$place(onScale(panel$x, params$edges$x), onScale(panel$y, params$edges$y))
    .inBox(c(range(corners$x), range(corners$y)), grid.draw(params$grob))
    .clipTo(panel$box)
  }
)

annotation_custom <- function(grob, xmin = -Inf, xmax = Inf, ymin = -Inf, ymax = Inf) {
  .annotation("custom", grob = grob, edges = list(x = c(xmin, xmax), y = c(ymin, ymax)))
}

annotation_raster <- function(raster, xmin, xmax, ymin, ymax, interpolate = FALSE) {
  image <- rasterGrob(raster, width = 1, height = 1, interpolate = interpolate)
  annotation_custom(image, xmin, xmax, ymin, ymax)
}

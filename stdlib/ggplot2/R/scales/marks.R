# Scales of size, width, opacity, shape and line type, and those that take their values as given.

scale_discrete_manual <- function(aesthetics, ..., values, breaks = waiver(), limits = NULL, na.value = NA) {
  if (missing(values)) .fail("A manual scale needs `values`.")
  if (is.null(limits) && !is.null(names(values))) {
    limits <- function(levels) intersect(levels, c(names(values), NA)) %||% character()
  }
  if (is.null(names(values)) && is.atomic(breaks) && !is.null(breaks)) {
    names(values) <- as.character(breaks)[seq_along(values)]
  }
  palette <- function(n) {
    if (n > length(values)) {
      .fail("Insufficient values in manual scale. ", n, " needed but only ", length(values), " provided.")
    }
    unlist(values)
  }
  discrete_scale(aesthetics, NULL, palette, ..., breaks = breaks, limits = limits, na.value = na.value)
}

.manualScale <- function(aesthetic, absent = NA) {
  function(..., values = NULL, aesthetics = aesthetic, na.value = absent) {
    given <- list(...)
    # Scripts often shorten `values` to `value`.
    values <- values %||% given[["value"]]
    given$value <- NULL
    given$values <- values
    do.call(scale_discrete_manual, c(list(aesthetics), given, na.value = na.value), quote = TRUE)
  }
}

.identityScale <- function(aesthetic, make) {
  function(name = waiver(), ..., guide = "none", aesthetics = aesthetic) {
    make(aesthetics, NULL, NULL, name, ..., guide = guide)
  }
}

scale_discrete_identity <- function(aesthetics, ...) .identityScale(aesthetics, discrete_scale)(...)
scale_continuous_identity <- function(aesthetics, ...) .identityScale(aesthetics, continuous_scale)(...)

.rangeScale <- function(aesthetic, usual, make = continuous_scale, palette = pal_rescale) {
  function(name = waiver(), ..., range = NULL, aesthetics = aesthetic) {
    make(aesthetics, NULL, palette(range %||% usual), name, ...)
  }
}

.evenSteps <- function(range) function(n) seq(range[1], range[2], length.out = n)
.evenAreas <- function(range) function(n) sqrt(.evenSteps(range^2)(n))

.discouraged <- function(make, aesthetic) {
  function(...) {
    .warn("Using ", aesthetic, " for a discrete variable is not advised.")
    make(...)
  }
}

.areaScale <- function(make) {
  function(name = waiver(), ..., max_size = 6, aesthetics = "size") {
    make(aesthetics, NULL, abs_area(max_size), name, ..., rescaler = rescale_max)
  }
}

.onlyDiscrete <- function(aesthetic) {
  function(...) .fail("A continuous variable cannot be mapped to the ", aesthetic, " aesthetic.")
}

scale_size <- .rangeScale("size", c(1, 6), palette = pal_area)
scale_size_binned <- .rangeScale("size", c(1, 6), binned_scale, pal_area)
scale_size_ordinal <- .rangeScale("size", c(2, 6), discrete_scale, .evenAreas)
scale_size_area <- .areaScale(continuous_scale)
scale_size_binned_area <- .areaScale(binned_scale)
scale_radius <- .rangeScale("size", c(1, 6))
scale_alpha <- .rangeScale("alpha", c(0.1, 1))
scale_alpha_binned <- .rangeScale("alpha", c(0.1, 1), binned_scale)
scale_alpha_ordinal <- .rangeScale("alpha", c(0.1, 1), discrete_scale, .evenSteps)
scale_linewidth <- .rangeScale("linewidth", c(1, 6))
scale_linewidth_binned <- .rangeScale("linewidth", c(1, 6), binned_scale)
scale_linewidth_ordinal <- .rangeScale("linewidth", c(2, 6), discrete_scale, .evenSteps)

scale_shape <- function(name = waiver(), ..., solid = TRUE, aesthetics = "shape") {
  discrete_scale(aesthetics, NULL, pal_shape(solid), name, ...)
}

scale_shape_binned <- function(name = waiver(), ..., solid = TRUE, aesthetics = "shape") {
  .extend(binned_scale(aesthetics, NULL, pal_shape(solid), name, ...), countsBins = TRUE)
}

scale_linetype <- function(name = waiver(), ..., aesthetics = "linetype") {
  discrete_scale(aesthetics, NULL, pal_linetype(), name, ...)
}

scale_linetype_binned <- function(name = waiver(), ..., aesthetics = "linetype") {
  .extend(binned_scale(aesthetics, NULL, pal_linetype(), name, ...), countsBins = TRUE)
}

scale_shape_discrete <- scale_shape
scale_shape_ordinal <- scale_shape
scale_shape_continuous <- .onlyDiscrete("shape")
scale_shape_manual <- .manualScale("shape")
scale_shape_identity <- .identityScale("shape", continuous_scale)
scale_linetype_discrete <- scale_linetype
scale_linetype_continuous <- .onlyDiscrete("linetype")
scale_linetype_manual <- .manualScale("linetype")
scale_linetype_identity <- .identityScale("linetype", discrete_scale)
scale_size_continuous <- scale_size
scale_size_discrete <- .discouraged(scale_size_ordinal, "size")
scale_size_manual <- .manualScale("size")
scale_size_identity <- .identityScale("size", continuous_scale)
scale_size_date <- .transformed(scale_size, "date")
scale_size_datetime <- .transformed(scale_size, "time")
scale_alpha_continuous <- scale_alpha
scale_alpha_discrete <- .discouraged(scale_alpha_ordinal, "alpha")
scale_alpha_manual <- .manualScale("alpha")
scale_alpha_identity <- .identityScale("alpha", continuous_scale)
scale_alpha_date <- .transformed(scale_alpha, "date")
scale_alpha_datetime <- .transformed(scale_alpha, "time")
scale_linewidth_continuous <- scale_linewidth
scale_linewidth_discrete <- .discouraged(scale_linewidth_ordinal, "linewidth")
scale_linewidth_manual <- .manualScale("linewidth")
scale_linewidth_identity <- .identityScale("linewidth", continuous_scale)
scale_linewidth_date <- .transformed(scale_linewidth, "date")
scale_linewidth_datetime <- .transformed(scale_linewidth, "time")

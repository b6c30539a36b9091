.axisScale <- function(make, axis, position, sec.axis, ...) {
  aesthetics <- if (axis == "x") .xAesthetics else .yAesthetics
  scale <- make(aesthetics, NULL, ..., position = position %||% if (axis == "x") "bottom" else "left")
  scale$sec.axis <- if (inherits(sec.axis, "formula")) sec_axis(sec.axis) else sec.axis
  scale
}

.positionScale <- function(axis, usual = "identity") {
  function(name = waiver(), breaks = waiver(), minor_breaks = waiver(), n.breaks = NULL, labels = waiver(),
           limits = NULL, expand = waiver(), oob = censor, na.value = NA_real_, transform = usual,
           trans = NULL, guide = waiver(), position = NULL, sec.axis = waiver()) {
    .axisScale(
      continuous_scale, axis, position, sec.axis, identity, name, breaks, minor_breaks, n.breaks, labels,
      limits, rescale, oob, expand, na.value, transform, trans, guide
    )
  }
}

.categoryScale <- function(axis) {
  function(name = waiver(), ..., palette = seq_len, guide = waiver(), position = NULL, sec.axis = waiver()) {
    .axisScale(discrete_scale, axis, position, sec.axis, palette, name, ..., guide = guide)
  }
}

.binnedAxisScale <- function(axis) {
  function(name = waiver(), n.breaks = 10, ..., guide = waiver(), position = NULL) {
    .axisScale(binned_scale, axis, position, NULL, identity, name, n.breaks = n.breaks, ..., guide = guide)
  }
}

.calendarScale <- function(axis, transform) {
  function(name = waiver(), breaks = waiver(), date_breaks = waiver(), labels = waiver(),
           date_labels = waiver(), minor_breaks = waiver(), date_minor_breaks = waiver(), timezone = NULL,
           ...) {
    spaced <- function(breaks) if (is.character(breaks)) breaks_width(breaks) else breaks
    if (!is_waiver(date_labels)) labels <- function(x) format(x, date_labels)
    .positionScale(axis)(
      name, spaced(.unlessWaived(date_breaks, breaks)),
      spaced(.unlessWaived(date_minor_breaks, minor_breaks)),
      labels = labels, transform = if (transform == "time") transform_time(timezone) else transform, ...
    )
  }
}

scale_x_continuous <- .positionScale("x")
scale_x_log10 <- .positionScale("x", "log10")
scale_x_reverse <- .positionScale("x", "reverse")
scale_x_sqrt <- .positionScale("x", "sqrt")
scale_x_discrete <- .categoryScale("x")
scale_x_binned <- .binnedAxisScale("x")
scale_x_date <- .calendarScale("x", "date")
scale_x_datetime <- .calendarScale("x", "time")
scale_x_time <- .calendarScale("x", "hms")
scale_y_continuous <- .positionScale("y")
scale_y_log10 <- .positionScale("y", "log10")
scale_y_reverse <- .positionScale("y", "reverse")
scale_y_sqrt <- .positionScale("y", "sqrt")
scale_y_discrete <- .categoryScale("y")
scale_y_binned <- .binnedAxisScale("y")
scale_y_date <- .calendarScale("y", "date")
scale_y_datetime <- .calendarScale("y", "time")
scale_y_time <- .calendarScale("y", "hms")

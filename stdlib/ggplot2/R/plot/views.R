# A view is an axis as one panel shows it, and a panel takes data coordinates to points on the page.

.expansionOf <- function(scale, coord, axis) {
  discrete <- scale$kind == "discrete"
  usual <- if (discrete) expansion(add = 0.6) else expansion(mult = 0.05)
  if (isTRUE(coord$snug)) usual <- expansion(add = if (discrete && coord$theta == axis) 0.5 else 0)
  sides <- c(top = TRUE, right = TRUE, bottom = TRUE, left = TRUE)
  sides[names(coord$expand) %||% TRUE] <- coord$expand
  wanted <- sides[if ((axis == "x") != (coord$kind == "flip")) c("left", "right") else c("bottom", "top")]
  rep_len(.unlessWaived(scale$expand, usual), 4) * rep(unname(wanted), each = 2)
}

.expanded <- function(limits, amounts) {
  c(expand_range(limits, amounts[1], amounts[2])[1], expand_range(limits, amounts[3], amounts[4])[2])
}

# The stretch of an axis that a panel shows, after the coordinate system's own transformation.
.shownRange <- function(scale, coord, axis, warp) {
  discrete <- scale$kind == "discrete"
  limits <- .limitsOf(scale)
  if (discrete) {
    limits <- if (length(limits) > 0) range(.placesOf(scale, limits)) else scale$spread %||% c(0, 1)
  }
  zoom <- coord$limits[[axis]]
  if (!is.null(zoom)) {
    zoom <- if (discrete) zoom else scale$transform$transform(zoom)
    limits <- ifelse(is.na(zoom), limits, zoom)
  }
  shown <- .expanded(warp$transform(limits), .expansionOf(scale, coord, axis))
  if (discrete && is.null(zoom)) range(shown, scale$spread) else shown
}

.viewOf <- function(scale, coord, axis) {
  warp <- coord$warps[[axis]] %||% transform_identity()
  range <- .shownRange(scale, coord, axis, warp)
  limits <- sort(warp$inverse(range))
  if (length(limits) < 2) limits <- .limitsOf(scale)
  view <- .ticksOf(scale, limits)
  view <- .extend(
    view, breaks = warp$transform(as.numeric(view$breaks)), minor = warp$transform(as.numeric(view$minor)),
    range = if (coord$reverse %in% c(axis, "xy")) rev(range) else range, limits = limits,
    warp = warp$transform, scale = scale, side = scale$position
  )
  view$secondary <- .secondaryView(view)
  view
}

.viewsOf <- function(coord, scales) {
  views <- list(x = .viewOf(scales$x, coord, "x"), y = .viewOf(scales$y, coord, "y"))
  if (coord$kind == "flip") {
    turned <- c(bottom = "left", left = "bottom", top = "right", right = "top")
    views <- lapply(list(x = views$y, y = views$x), function(view) {
      view$side <- turned[[view$side]]
      if (!is.null(view$secondary)) view$secondary$side <- turned[[view$secondary$side]]
      view
    })
  }
  c(views, list(x.range = views$x$range, y.range = views$y$range))
}

# How far along a view some values lie. Infinities are its ends, and `I()` marks ready-made shares.
.along <- function(view, values) {
  if (inherits(values, "AsIs")) return(as.numeric(values))
  values <- as.numeric(values)
  shares <- rescale(view$warp(replace(values, is.infinite(values), NA)), from = view$range)
  replace(shares, is.infinite(values), values[is.infinite(values)] > 0)
}

.polarPlace <- function(coord, box, turn, reach) {
  angle <- coord$arc[1] + turn * diff(coord$arc)
  radius <- coord$radii[1] + reach * diff(coord$radii)
  .withinBox(box, 0.5 + radius * sin(angle), 0.5 + radius * cos(angle))
}

.withinBox <- function(box, across, up) {
  list(x = box[1] + across * (box[2] - box[1]), y = box[3] + up * (box[4] - box[3]))
}

# A panel is what a geom draws on. `place` takes data coordinates to points on the page.
.panel <- function(coord, views, box) {
  if (coord$kind == "flip") views <- list(x = views$y, y = views$x)
  place <- function(x, y) {
    across <- .along(views$x, x)
    up <- .along(views$y, y)
    if (coord$kind == "flip" || identical(coord$theta, "y")) {
      across <- up
      up <- .along(views$x, x)
    }
    if (coord$kind == "polar") .polarPlace(coord, box, across, up) else .withinBox(box, across, up)
  }
  list(
    place = place, box = box, x = views$x, y = views$y, curved = coord$kind %in% c("polar", "transform"),
    turned = coord$kind == "flip"
  )
}

.sidewaysPanel <- function(panel) {
  .extend(panel, place = function(x, y) panel$place(y, x), x = panel$y, y = panel$x, turned = !panel$turned)
}

# The height of a panel over its width, if that is fixed.
.aspectOf <- function(coord, views) {
  if (coord$kind == "polar") return(1)
  ratio <- if (is.function(coord$ratio)) coord$ratio(views$y$range) else coord$ratio
  if (!is.null(ratio)) abs(diff(views$y$range) / diff(views$x$range)) * ratio
}

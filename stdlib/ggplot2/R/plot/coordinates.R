.coord <- function(kind, xlim = NULL, ylim = NULL, expand = TRUE, clip = "on", reverse = "none", ...) {
  parts <- list(
    kind = kind, limits = list(x = xlim, y = ylim), expand = expand, clip = clip, reverse = reverse, ...
  )
  structure(parts, class = c("Coord", "gg"))
}

coord_cartesian <- function(xlim = NULL, ylim = NULL, expand = TRUE, default = FALSE, clip = "on",
                            reverse = "none", ratio = NULL) {
  .coord("cartesian", xlim, ylim, expand, clip, reverse, ratio = ratio)
}

coord_fixed <- function(ratio = 1, ...) coord_cartesian(..., ratio = ratio)
coord_equal <- coord_fixed
coord_flip <- function(xlim = NULL, ylim = NULL, expand = TRUE, clip = "on") {
  .coord("flip", xlim, ylim, expand, clip)
}

# A degree of longitude shrinks with the cosine of the latitude.
coord_quickmap <- function(xlim = NULL, ylim = NULL, expand = TRUE, clip = "on") {
  .coord("cartesian", xlim, ylim, expand, clip, ratio = function(latitudes) 1 / cospi(mean(latitudes) / 180))
}

coord_transform <- function(x = "identity", y = "identity", xlim = NULL, ylim = NULL, clip = "on",
                            expand = TRUE, reverse = "none") {
  .coord(
    "transform", xlim, ylim, expand, clip, reverse, warps = list(x = as.transform(x), y = as.transform(y))
  )
}

coord_trans <- coord_transform

coord_polar <- function(theta = "x", start = 0, direction = 1, clip = "on") {
  .coord(
    "polar", clip = clip, theta = arg_match0(theta, c("x", "y")),
    arc = sign(direction) * (start + c(0, 2 * pi)),
    radii = c(0, 0.4), snug = TRUE
  )
}

coord_radial <- function(theta = "x", start = 0, end = NULL, thetalim = NULL, rlim = NULL, expand = TRUE,
                         clip = "off", inner.radius = 0, reverse = "none") {
  limits <- if (theta == "x") list(thetalim, rlim) else list(rlim, thetalim)
  arc <- c(start, end %||% (start + 2 * pi))
  radii <- 0.4 * c(inner.radius, 1)
  .coord(
    "polar", limits[[1]], limits[[2]], expand, clip, theta = arg_match0(theta, c("x", "y")),
    arc = if (grepl("theta", reverse)) rev(arc) else arc,
    radii = if (endsWith(reverse, "r")) rev(radii) else radii
  )
}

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

# A view is an axis as one panel shows it: its range, breaks and labels.
.viewOf <- function(scale, coord, axis) {
  warp <- coord$warps[[axis]] %||% transform_identity()
  range <- .shownRange(scale, coord, axis, warp)
  limits <- sort(warp$inverse(range))
  if (length(limits) < 2) limits <- .limitsOf(scale)
  view <- .ticksOf(scale, limits)
  view[c("breaks", "minor")] <- lapply(
    view[c("breaks", "minor")], function(at) warp$transform(as.numeric(at))
  )
  if (grepl(axis, coord$reverse)) range <- rev(range)
  view <- c(
    view, list(range = range, limits = limits, warp = warp$transform, scale = scale, side = scale$position)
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

.coord <- function(kind, xlim = NULL, ylim = NULL, expand = TRUE, clip = "on", reverse = "none", ...) {
  parts <- list(
    kind = kind, limits = list(x = xlim, y = ylim), expand = expand, clip = clip, reverse = reverse, ...
  )
  structure(parts, class = c("Coord", "gg"))
}

# Replacing a coordinate system gives no message, so there is none for `default` to prevent.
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
  warps <- list(x = as.transform(x), y = as.transform(y))
  .coord("transform", xlim, ylim, expand, clip, reverse, warps = warps)
}

coord_trans <- coord_transform

coord_polar <- function(theta = "x", start = 0, direction = 1, clip = "on") {
  theta <- arg_match0(theta, c("x", "y"))
  arc <- sign(direction) * (start + c(0, 2 * pi))
  .coord("polar", clip = clip, theta = theta, arc = arc, radii = c(0, 0.4), snug = TRUE)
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

# Making colours from coordinates, and taking them apart.

colors <- function(distinct = FALSE) {
  all <- .colourNames()
  if (distinct) all[all == .colourName(all)] else all
}

colours <- colors

col2rgb <- function(col, alpha = FALSE) {
  if (is.factor(col)) col <- as.character(col)
  if (any(as.character(col) %in% "0")) stop("numerical color values must be positive")
  channels <- matrix(.colourChannels(col), 4L,
                     dimnames = list(c("red", "green", "blue", "alpha"), names(col)))
  if (alpha) channels else channels[1:3, , drop = FALSE]
}

rgb <- function(red, green, blue, alpha, names = NULL, maxColorValue = 1) {
  if (missing(green) && missing(blue)) {
    if (NCOL(red) < 3L) stop("at least 3 columns needed")
    columns <- data.matrix(red)
    red <- columns[, 1L]
    green <- columns[, 2L]
    blue <- columns[, 3L]
  }
  level <- function(x) (if (maxColorValue == 255) trunc(x) else x) / maxColorValue
  made <- .hexColours(level(red), level(green), level(blue),
                      if (!missing(alpha) && !is.null(alpha)) level(alpha))
  names(made) <- names
  made
}

gray <- function(level, alpha = NULL) {
  if (anyNA(level) || any(level < 0 | level > 1)) stop("invalid gray level, must be in [0,1].")
  .hexColours(level, level, level, alpha)
}

grey <- gray

hsv <- function(h = 1, s = 1, v = 1, alpha = NULL) {
  if (any(c(h, s, v, alpha) < 0 | c(h, s, v, alpha) > 1)) stop("invalid hsv color")
  count <- if (length(h) && length(s) && length(v)) max(length(h), length(s), length(v)) else 0L
  position <- rep_len((h * 6) %% 6, count)
  sector <- floor(position)
  within <- position - sector
  v <- rep_len(v, count)
  levels <- cbind(v, v * (1 - s * within), v * (1 - s), v * (1 - s * (1 - within)))
  channel <- function(lag) levels[cbind(seq_len(count), c(1, 2, 3, 3, 4, 1)[(sector - lag) %% 6 + 1])]
  .hexColours(channel(0), channel(2), channel(4), alpha)
}

rgb2hsv <- function(r, g = NULL, b = NULL, maxColorValue = 255) {
  channels <- (if (is.null(g) && is.null(b)) as.matrix(r) else rbind(r, g, b, deparse.level = 0L)) /
    maxColorValue
  if (nrow(channels) != 3L) stop("rgb matrix must have 3 rows")
  if (any(channels < 0 | channels > 1)) stop("rgb values must be in [0, maxColorValue]")
  red <- channels[1L, ]
  green <- channels[2L, ]
  blue <- channels[3L, ]
  value <- pmax(red, green, blue)
  chroma <- value - pmin(red, green, blue)
  sixths <- ifelse(red == value, (green - blue) / chroma,
                   ifelse(green == value, 2 + (blue - red) / chroma, 4 + (red - green) / chroma))
  hue <- ifelse(chroma == 0, 0, sixths / 6 + (sixths < 0))
  hsv <- rbind(h = hue, s = ifelse(chroma == 0, 0, chroma / value), v = value)
  colnames(hsv) <- colnames(channels)
  hsv
}

# Polar coordinates in CIE L*u*v*, under the D65 white.
hcl <- function(h = 0, c = 35, l = 85, alpha = NULL, fixup = TRUE) {
  if (!length(h) || !length(c) || !length(l)) return(character())
  count <- max(length(h), length(c), length(l), length(alpha))
  angle <- rep_len(replace(h, !is.finite(h), 0), count) * pi / 180
  chroma <- rep_len(replace(c, !is.finite(c), 0), count)
  l <- rep_len(l, count)
  if (any(l < 0 | l > 100 + 1e-8 | chroma < 0, na.rm = TRUE)) stop("invalid hcl color")
  y <- ifelse(l > 7.999592, ((l + 16) / 116)^3, l / 903.3)
  u <- chroma * cos(angle) / (13 * l) + 0.1978398
  v <- chroma * sin(angle) / (13 * l) + 0.4683363
  x <- 9 * y * u / (4 * v)
  weights <- c(3.240479, -1.537150, -0.498535, -0.969256, 1.875992, 0.041556, 0.055648, -0.204043, 1.057311)
  linear <- cbind(x, y, -x / 3 - 5 * y + 3 * y / v) %*% matrix(weights, 3L)
  linear[is.na(linear)] <- 0
  levels <- trunc(255 * ifelse(linear > 0.00304, 1.055 * abs(linear)^(1 / 2.4) - 0.055, 12.92 * linear) + 0.5)
  clamped <- pmin(pmax(levels, 0), 255)
  opacity <- if (!is.null(alpha)) replace(alpha, is.na(alpha), 1)
  made <- .hexColours(clamped[, 1L] / 255, clamped[, 2L] / 255, clamped[, 3L] / 255, opacity)
  replace(made, is.na(l) | (!fixup & rowSums(levels != clamped) > 0), NA)
}

adjustcolor <- function(col, alpha.f = 1, red.f = 1, green.f = 1, blue.f = 1, offset = c(0, 0, 0, 0),
                        transform = diag(c(red.f, green.f, blue.f, alpha.f))) {
  levels <- pmin(pmax(transform %*% (col2rgb(col, alpha = TRUE) / 255) + offset, 0), 1)
  .hexColours(levels[1L, ], levels[2L, ], levels[3L, ], levels[4L, ])
}

colorRamp <- function(colors, bias = 1, space = c("rgb", "Lab"), interpolate = c("linear", "spline"),
                      alpha = FALSE) {
  if (bias <= 0) stop("'bias' must be positive")
  inLab <- match.arg(space) == "Lab"
  knots <- t(col2rgb(if (length(colors) == 1L) rep(colors, 2L) else colors, alpha)) / 255
  if (inLab) knots[, 1:3] <- convertColor(knots[, 1:3], "sRGB", "Lab")
  positions <- seq.int(0, 1, length.out = nrow(knots))^bias
  through <- if (match.arg(interpolate) == "linear") stats::approxfun else stats::splinefun
  curves <- lapply(seq_len(ncol(knots)), function(channel) through(positions, knots[, channel]))
  function(x) {
    levels <- do.call(cbind, lapply(curves, function(curve) curve(x)))
    if (inLab) levels[, 1:3] <- convertColor(levels[, 1:3, drop = FALSE], "Lab", "sRGB")
    pmax(pmin(levels, 1), 0) * 255
  }
}

colorRampPalette <- function(colors, ...) {
  ramp <- colorRamp(colors, ...)
  function(n) {
    levels <- ramp(seq.int(0, 1, length.out = n))
    rgb(levels, alpha = if (ncol(levels) == 4L) levels[, 4L], maxColorValue = 255)
  }
}

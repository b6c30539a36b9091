alpha <- function(colour, alpha = NA) {
  if (length(colour) == 0) return(character())
  if (length(colour) != length(alpha) && length(colour) > 1 && length(alpha) > 1) {
    stop("Lengths of `colour` and `alpha` must be the same, or 1.")
  }
  if (length(alpha) == 1 && anyDuplicated(colour)) {
    distinct <- unique(colour)
    return(scales::alpha(distinct, alpha)[match(colour, distinct)])
  }
  colour <- rep_len(colour, max(length(colour), length(alpha)))
  channels <- col2rgb(colour, TRUE)
  opacity <- rep_len(round(255 * pmin(pmax(alpha, 0), 1)), length(colour))
  opacity[is.na(opacity)] <- channels[4, is.na(opacity)]
  text <- rgb(channels[1, ], channels[2, ], channels[3, ], opacity, maxColorValue = 255)
  opaque <- opacity == 255 & all(is.na(alpha))
  text[opaque] <- substr(text[opaque], 1, 7)
  replace(text, is.na(colour), NA)
}

# sRGB primaries and the D65 white point (IEC 61966-2-1).
.primaries <- rbind(
  c(0.4124564, 0.3575761, 0.1804375), c(0.2126729, 0.7151522, 0.072175), c(0.0193339, 0.119192, 0.9503041)
)
.white <- c(0.95047, 1, 1.08883)

.toXyz <- function(colours) {
  encoded <- col2rgb(colours) / 255
  .primaries %*% ifelse(encoded > 0.04045, ((encoded + 0.055) / 1.055)^2.4, encoded / 12.92)
}

.toLab <- function(colours) {
  relative <- .toXyz(colours) / .white
  root <- ifelse(relative > 0.008856, relative^(1 / 3), 7.787 * relative + 16 / 116)
  rbind(116 * root[2, ] - 16, 500 * (root[1, ] - root[2, ]), 200 * (root[2, ] - root[3, ]))
}

.fromLab <- function(lightness, a, b) {
  middle <- (lightness + 16) / 116
  root <- rbind(middle + a / 500, middle, middle - b / 200)
  linear <- solve(.primaries, .white * ifelse(root^3 > 0.008856, root^3, (root - 16 / 116) / 7.787))
  encoded <- ifelse(linear > 0.0031308, 1.055 * abs(linear)^(1 / 2.4) - 0.055, 12.92 * linear)
  encoded <- oob_squish(encoded)
  rgb(encoded[1, ], encoded[2, ], encoded[3, ])
}

colour_ramp <- function(colors, na.color = NA, alpha = TRUE) {
  if (length(colors) == 0) stop("Must provide at least one colour to create a colour ramp")
  if (length(colors) == 1) return(function(x) ifelse(is.na(x), na.color, colors))
  stops <- rbind(.toLab(colors), col2rgb(colors, TRUE)[4, ] / 255)
  places <- seq(0, 1, length.out = length(colors))
  function(x) {
    result <- rep(as.character(na.color), length(x))
    known <- which(x >= 0 & x <= 1)
    if (length(known) == 0) return(result)
    along <- function(row) approx(places, stops[row, ], x[known])$y
    result[known] <- .fromLab(along(1), along(2), along(3))
    if (alpha && any(stops[4, ] < 1)) result[known] <- scales::alpha(result[known], along(4))
    result
  }
}

col2hcl <- function(colour, h = NULL, c = NULL, l = NULL, alpha = NULL) {
  xyz <- cbind(.white, .toXyz(colour))
  total <- pmax(colSums(xyz * base::c(1, 15, 3)), 1e-12)
  u <- 4 * xyz[1, ] / total
  v <- 9 * xyz[2, ] / total
  direction <- complex(real = u[-1] - u[1], imaginary = v[-1] - v[1])
  lightness <- .toLab(colour)[1, ]
  changed <- hcl(
    h %||% (Arg(direction) * 180 / pi), c %||% (13 * lightness * Mod(direction)), l %||% lightness
  )
  if (is.null(alpha)) changed else scales::alpha(changed, alpha)
}

muted <- function(colour, l = 30, c = 70) col2hcl(colour, l = l, c = c)

col_mix <- function(a, b, amount = 0.5) {
  count <- max(length(a), length(b), length(amount))
  share <- rep(rep_len(amount, count), each = 4)
  mixed <- round(col2rgb(rep_len(a, count), TRUE) * (1 - share) + col2rgb(rep_len(b, count), TRUE) * share)
  rgb(mixed[1, ], mixed[2, ], mixed[3, ], mixed[4, ], maxColorValue = 255)
}

show_col <- function(colours, labels = TRUE, borders = NULL, cex_label = 1, ncol = NULL) {
  ncol <- ncol %||% ceiling(sqrt(length(colours)))
  x <- (seq_along(colours) - 1) %% ncol
  y <- -((seq_along(colours) - 1) %/% ncol)
  previous <- par(pty = "s", mar = c(0, 0, 0, 0))
  on.exit(par(previous))
  plot(c(0, ncol), c(0, min(y - 1, -ncol)), type = "n", xlab = "", ylab = "", axes = FALSE)
  rect(x, y, x + 1, y - 1, col = colours, border = borders)
  ink <- ifelse(.toLab(colours)[1, ] > 50, "black", "white")
  if (labels) text(x + 0.5, y - 0.5, colours, cex = cex_label, col = ink)
  invisible()
}

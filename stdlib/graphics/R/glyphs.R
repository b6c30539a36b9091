# Symbols whose shape shows data.

.starOutline <- function(radii) c(radii * exp(2i * pi * (seq_along(radii) - 1) / length(radii)))

# The polygons of one symbol about its centre. `size` scales lengths as x and y.
.symbolParts <- function(kind, values, size) {
  half <- values[c(1L, if (kind == "squares") 1L else 2L)] * size / 2
  block <- function(low, high) complex(real = c(-1, 1, 1, -1) * half[1L],
                                       imaginary = (2 * c(low, low, high, high) - 1) * half[2L])
  switch(kind,
    circles = list(.starOutline(rep(values * size[1L], 72L))),
    stars = list(.starOutline(replace(values, is.na(values), 0) * size[1L] / 2)),
    thermometers = list(block(0, 1), block(values[3L], values[4L] %|NA|% 0)),
    boxplots = list(block(0, 1), block(values[5L], values[5L]),
                    -1i * (half[2L] + c(0, values[3L] * size[2L])),
                    1i * (half[2L] + c(0, values[4L] * size[2L]))),
    list(block(0, 1))
  )
}

symbols <- function(x, y = NULL, circles = NULL, squares = NULL, rectangles = NULL, stars = NULL,
                    thermometers = NULL, boxplots = NULL, inches = TRUE, add = FALSE, fg = par("col"),
                    bg = NA, xlab = NULL, ylab = NULL, main = NULL, xlim = NULL, ylim = NULL, ...) {
  given <- Filter(length, mget(c("circles", "squares", "rectangles", "stars", "thermometers", "boxplots")))
  if (length(given) != 1L) stop("exactly one symbol type must be specified")
  kind <- names(given)
  values <- as.matrix(given[[1L]])
  xy <- xy.coords(x, y, deparse1(substitute(x)), deparse1(substitute(y)))
  if (nrow(values) != length(xy$x)) stop("x/y/parameter length mismatch")
  largest <- max(values[, if (kind == "thermometers") 1:2 else if (kind == "boxplots") 1:4 else TRUE],
                 na.rm = TRUE)
  roomy <- function(at) if (inches) extendrange(at, f = 0.1) else range(at, na.rm = TRUE) + c(-1, 1) * largest
  if (!add) {
    plot(NA, NA, type = "n", xlim = xlim %||% roomy(xy$x), ylim = ylim %||% roomy(xy$y),
         xlab = xlab %||% xy$xlab, ylab = ylab %||% xy$ylab, main = main, ...)
  }
  pen <- .pen(list(...))
  size <- if (inches) rep(72 * inches / largest, 2L) else .sizeOf(pen$plotBox) / abs(.sizeOf(pen$usr))
  if (kind == "squares") size[2L] <- size[1L]
  for (index in seq_along(xy$x)) {
    parts <- .symbolParts(kind, values[index, ], size)
    path <- unlist(lapply(parts, c, NA))
    ink <- rep_len(fg, index)[index]
    .drawPaths(.deviceX(pen, xy$x[index]) + Re(path), .deviceY(pen, xy$y[index]) + Im(path), "polygons", ink,
               list(rep_len(bg, index)[index], ink), pen$lwd, pen$lty)
  }
}

sunflowerplot <- function(x, ...) UseMethod("sunflowerplot")

sunflowerplot.default <- function(x, y = NULL, number = NULL, log = "", digits = 6L, xlab = NULL, ylab = NULL,
                                  xlim = NULL, ylim = NULL, add = FALSE, rotate = FALSE, pch = 16, cex = 0.8,
                                  cex.fact = 1.5, col = par("col"), bg = NA, size = 1 / 8, seg.col = 2,
                                  seg.lwd = 1.5, ...) {
  xy <- xy.coords(x, y, deparse1(substitute(x)), deparse1(substitute(y)), log)
  number <- number %||% if (is.list(x)) x[["number"]]
  flowers <- if (is.null(number)) {
    xyTable(xy, digits = digits)
  } else {
    lapply(c(xy[1:2], list(number = number)), `[`, number > 0)
  }
  if (!add) plot(flowers, xlab = xlab %||% xy$xlab, ylab = ylab %||% xy$ylab, xlim = xlim, ylim = ylim,
                 log = log, type = "n", ...)
  isMany <- flowers$number > 1
  points(flowers, pch = pch, col = col, bg = bg, cex = cex / ifelse(isMany, cex.fact, 1))
  pen <- .pen()
  petals <- flowers$number[isMany]
  owner <- rep(which(isMany), petals)
  turns <- (sequence(petals) + if (rotate) rep(stats::runif(length(petals)), petals) else 0) /
    flowers$number[owner]
  across <- .deviceX(pen, flowers$x[owner])
  up <- .deviceY(pen, flowers$y[owner])
  .strokeSegments(pen, across, up, across + 72 * size * sinpi(2 * turns), up + 72 * size * cospi(2 * turns),
                  seg.col, seg.lwd)
}

sunflowerplot.formula <- function(formula, data = NULL, xlab = NULL, ylab = NULL, ..., subset,
                                  na.action = NULL) {
  frame <- .frameOfCall(match.call(), parent.frame(), formula)
  sunflowerplot(frame[[2L]], frame[[1L]], xlab = xlab %||% names(frame)[2L],
                ylab = ylab %||% names(frame)[1L], ...)
}

stars <- function(x, full = TRUE, scale = TRUE, radius = TRUE, labels = rownames(x), locations = NULL,
                  nrow = NULL, ncol = NULL, len = 1, key.loc = NULL, key.labels = colnames(x), key.xpd = TRUE,
                  xlim = NULL, ylim = NULL, flip.labels = NULL, draw.segments = FALSE,
                  col.segments = seq_along(angles), col.stars = NA, col.lines = NA, axes = FALSE,
                  frame.plot = axes, main = NULL, sub = NULL, xlab = "", ylab = "", cex = 0.8, lwd = 0.25,
                  lty = par("lty"), xpd = FALSE,
                  mar = pmin(par("mar"), 1.1 + c(2 * axes + (xlab != ""), 2 * axes + (ylab != ""), 1, 0)),
                  add = FALSE, plot = TRUE, ...) {
  x <- data.matrix(x)
  count <- NROW(x)
  ncol <- ncol %||% ceiling(count / (nrow %||% ceiling(sqrt(count))))
  nrow <- nrow %||% ceiling(count / ncol)
  spacing <- if (is.null(labels)) 2.1 else 2.3
  locations <- locations %||% expand.grid(spacing * seq_len(ncol), spacing * (nrow:1))
  if (is.null(dim(locations))) labels <- if (!missing(labels)) labels
  if (is.null(dim(locations))) locations <- matrix(locations, count, 2L, byrow = TRUE)
  if (!plot) return(locations)
  centres <- complex(real = locations[, 1L], imaginary = locations[, 2L])
  step <- (if (full) 2 * pi else pi) / (NCOL(x) - (!full && !draw.segments))
  angles <- step * (seq_len(NCOL(x)) - 1)
  if (scale) {
    x[] <- apply(x, 2L, function(values) {
      (values - min(values, na.rm = TRUE)) / diff(range(values, na.rm = TRUE))
    })
  }
  x <- len * replace(x, is.na(x), 0)
  previous <- par(mar = mar, xpd = xpd)
  on.exit(par(previous))
  if (!add) {
    base::plot(0, type = "n", ..., xlim = xlim %||% (range(Re(centres)) + c(-1, 1) * max(x)), main = main,
               sub = sub, ylim = ylim %||% (range(Im(centres)) + c(-1, 1) * max(x)), xlab = xlab, ylab = ylab,
               asp = 1, axes = axes, frame.plot = frame.plot)
  }
  star <- function(centre, radii, fill = NA, ink = NA) {
    tips <- centre + radii * exp(1i * angles)
    wedges <- rbind(centre, centre + outer(exp(1i * seq(0, step, length.out = 20L)), tips - centre), NA)
    if (draw.segments) return(polygon(c(wedges), col = col.segments, lwd = lwd, lty = lty))
    polygon(tips, col = fill, border = ink %|NA|% par("fg"), lwd = lwd, lty = lty)
    if (radius) segments(Re(centre), Im(centre), Re(tips), Im(tips), lwd = lwd, lty = lty)
  }
  for (index in seq_len(count)) star(centres[index], x[index, ], col.stars[index], col.lines[index])
  staggered <- (flip.labels %||% (ncol * mean(nchar(c(labels, ""))) > 30)) * (seq_len(count) %% 2L - 0.5) / 4
  if (length(labels)) text(centres[seq_len(count)] - 1i * max(x) * (1.1 * full + staggered), labels = labels,
                           cex = cex, adj = c(0.5, 1))
  if (length(key.loc)) {
    par(xpd = key.xpd)
    key <- complex(real = key.loc[1L], imaginary = key.loc[2L])
    star(key, len)
    towards <- exp(1i * (angles + draw.segments * step / 2))
    if (length(key.labels)) text(key + len * towards, labels = key.labels, cex = cex,
                                 pos = ifelse(Re(towards) < 0, 2, 4))
  }
  invisible(locations)
}

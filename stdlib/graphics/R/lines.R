# Points and lines.

.strokePath <- function(pen, x, y, col = pen$col, lwd = pen$lwd, lty = pen$lty) {
  .drawPaths(x, y, "lines", col[1L], NA, lwd[1L], lty[1L], pen$lend, pen$ljoin, pen$lmitre)
}

.strokeSegments <- function(pen, x0, y0, x1, y1, col = pen$col, lwd = pen$lwd, lty = pen$lty) {
  if (length(x0) || length(y0) || length(x1) || length(y1)) {
    .drawSegments(x0, y0, x1, y1, col, NA, lwd, lty, pen$lend, pen$ljoin, pen$lmitre)
  }
  invisible()
}

# Lines between neighbours that stop short of both.
.strokeBetween <- function(pen, x, y, ...) {
  last <- length(x)
  across <- x[-1L] - x[-last]
  up <- y[-1L] - y[-last]
  share <- 36 * pen$cex * pen$cin[2L] / sqrt(across^2 + up^2)
  share[share >= 0.5] <- NA
  .strokeSegments(pen, x[-last] + share * across, y[-last] + share * up, x[-1L] - share * across,
                  y[-1L] - share * up, ...)
}

plot.xy <- function(xy, type, pch = pen$pch, lty = pen$lty, col = pen$col, bg = NA, cex = 1, lwd = pen$lwd,
                    ...) {
  pen <- .pen(if (...length()) list(...))
  x <- .deviceX(pen, xy$x)
  y <- .deviceY(pen, xy$y)
  type <- substr(type[1L] %||% "p", 1L, 1L)
  if (!length(col)) col <- pen$col
  if (!length(x)) return(invisible())
  doubled <- function(values, dropped) rep(values, each = 2L)[-dropped]
  switch(type,
    l = , o = .strokePath(pen, x, y, col, lwd, lty),
    b = , c = .strokeBetween(pen, x, y, col[1L], lwd[1L], lty[1L]),
    s = .strokePath(pen, doubled(x, 1L), doubled(y, 2L * length(y)), col, lwd, lty),
    S = .strokePath(pen, doubled(x, 2L * length(x)), doubled(y, 1L), col, lwd, lty),
    h = {
      floor <- if (pen$ylog) pen$plotBox[3L] else .deviceY(pen, 0)
      .strokeSegments(pen, x, floor, x, y, col, lwd[1L], lty[1L])
    },
    p = , n = NULL,
    stop(sprintf("invalid plot type '%s'", type))
  )
  if (type == "p" || type == "b" || type == "o") {
    .drawPoints(x, y, if (length(pch)) pch else pen$pch, pen$ps * pen$cex * (cex %||% 1), col, bg, lwd)
  }
  invisible()
}

points <- function(x, ...) UseMethod("points")
lines <- function(x, ...) UseMethod("lines")

points.default <- function(x, y = NULL, type = "p", ...) plot.xy(xy.coords(x, y), type = type, ...)
lines.default <- function(x, y = NULL, type = "l", ...) plot.xy(xy.coords(x, y), type = type, ...)

segments <- function(x0, y0, x1 = x0, y1 = y0, col = pen$fg, lty = pen$lty, lwd = pen$lwd, ...) {
  if (missing(x1) && missing(y1)) stop("one of 'x1' and 'y1' must be given")
  pen <- .pen(list(...))
  .strokeSegments(pen, .deviceX(pen, x0), .deviceY(pen, y0), .deviceX(pen, x1), .deviceY(pen, y1), col, lwd,
                  lty)
}

arrows <- function(x0, y0, x1 = x0, y1 = y0, length = 0.25, angle = 30, code = 2, col = pen$fg, lty = pen$lty,
                   lwd = pen$lwd, ...) {
  if (missing(x1) && missing(y1)) stop("one of 'x1' and 'y1' must be given")
  if (!(code[1L] %in% 0:3)) stop("invalid arrow head specification")
  pen <- .pen(list(...))
  from <- complex(real = .deviceX(pen, x0), imaginary = .deviceY(pen, y0))
  to <- complex(real = .deviceX(pen, x1), imaginary = .deviceY(pen, y1))
  stroke <- function(start, end) .strokeSegments(pen, Re(start), Im(start), Re(end), Im(end), col, lwd, lty)
  stroke(from, to)
  if (length[1L] == 0 || code[1L] == 0) return(invisible())
  reach <- Mod(to - from)
  if (any(reach < 0.072, na.rm = TRUE)) warning("zero-length arrow is of indeterminate angle and so skipped")
  barb <- 72 * length[1L] * (to - from) / replace(reach, reach < 0.072, NA)
  for (turn in exp(c(1i, -1i) * angle[1L] * pi / 180)) {
    if (code[1L] != 2) stroke(from, from + barb * turn)
    if (code[1L] != 1) stroke(to, to - barb * turn)
  }
}

.lineCoefficients <- function(model) {
  coefficients <- as.vector(stats::coef(model))
  if (length(coefficients) > 2L) {
    warning(sprintf("only using the first two of %d regression coefficients", length(coefficients)),
            call. = FALSE)
  }
  if (length(coefficients) == 1L) c(0, coefficients) else coefficients
}

abline <- function(a = NULL, b = NULL, h = NULL, v = NULL, reg = NULL, coef = NULL, untf = FALSE, ...) {
  if (is.list(a) || isS4(a)) reg <- a
  line <- if (!is.null(reg)) {
    .lineCoefficients(reg)
  } else {
    coef %||% c(a[seq_len(if (length(b)) 1L else length(a))], b)
  }
  pen <- .pen(list(...))
  box <- if (is.na(pen$xpd)) .pageBox(pen) else if (pen$xpd) pen$figureBox else pen$plotBox
  if (length(line)) {
    if (!all(is.finite(line[1:2]))) stop("'a' and 'b' must be finite")
    curved <- untf && (pen$xlog || pen$ylog)
    across <- seq(box[1L], box[2L], length.out = if (curved) 101L else 2L)
    scale <- if (curved) pen else replace(pen, c("xlog", "ylog"), FALSE)
    x <- pen$usr[1L] + (across - pen$plotBox[1L]) * (.sizeOf(pen$usr) / .sizeOf(pen$plotBox))[1L]
    .strokePath(pen, across, .deviceY(scale, line[1L] + line[2L] * if (scale$xlog) 10^x else x))
  }
  # Colours, widths and types carry on from one kind of line to the next.
  stroke <- function(x0, y0, x1, y1, drawn, count) {
    style <- function(values) rep_len(values, drawn + count)[drawn + seq_len(count)]
    if (count) .strokeSegments(pen, x0, y0, x1, y1, style(pen$col), style(pen$lwd), style(pen$lty))
  }
  drawn <- as.integer(length(line) > 0L)
  stroke(box[1L], .deviceY(pen, h), box[2L], .deviceY(pen, h), drawn, length(h))
  stroke(.deviceX(pen, v), box[3L], .deviceX(pen, v), box[4L], drawn + length(h), length(v))
  invisible()
}

grid <- function(nx = NULL, ny = nx, col = "lightgray", lty = "dotted", lwd = par("lwd"), equilogs = TRUE,
                 nintLog = NULL) {
  positions <- function(side, cells) {
    isLog <- par(c("xlog", "ylog")[side])
    if (is.null(cells)) {
      axp <- par(c("xaxp", "yaxp")[side])
      if (isLog && equilogs && axp[3L] > 0) axp[3L] <- 1
      return(axTicks(side, axp, nintLog = nintLog))
    }
    if (is.na(cells) || cells < 1) return(NULL)
    limits <- par("usr")[2L * side - 1:0]
    at <- seq.int(limits[1L], limits[2L], length.out = cells + 1)[-c(1, cells + 1)]
    if (isLog) 10^at else at
  }
  at <- list(atx = positions(1L, nx), aty = positions(2L, ny))
  abline(v = at$atx, h = at$aty, col = col, lty = lty, lwd = lwd)
  invisible(at)
}

rug <- function(x, ticksize = 0.03, side = 1, lwd = 0.5, col = par("fg"), quiet = getOption("warn") < 0,
                ...) {
  x <- as.vector(x)
  x <- x[is.finite(x)]
  shares <- if (side %% 2 == 1) grconvertX(x, to = "npc") else grconvertY(x, to = "npc")
  if (!quiet && !isTRUE(all(abs(shares - 0.5) <= 0.5 + 1e-9))) warning("some values will be clipped")
  axis(side, at = x, labels = FALSE, lwd = 0, lwd.ticks = lwd, col.ticks = col, tck = ticksize, ...)
}

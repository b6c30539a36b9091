# Histograms.

hist <- function(x, ...) UseMethod("hist")

.histogramBreaks <- function(x, breaks) {
  if (is.character(breaks)) {
    rule <- match.arg(tolower(breaks), c("sturges", "freedman-diaconis", "fd", "scott"))
    breaks <- switch(rule, sturges = nclass.Sturges, scott = nclass.scott, nclass.FD)
  }
  if (is.function(breaks)) breaks <- breaks(x)
  if (!is.numeric(breaks)) stop("invalid breakpoints produced by 'breaks(x)'", call. = FALSE)
  if (length(breaks) > 1L) return(sort(breaks))
  if (!length(x) || !is.finite(breaks) || breaks < 1) stop("invalid number of 'breaks'", call. = FALSE)
  pretty(range(x), n = min(breaks, 1e6), min.n = 1)
}

hist.default <- function(x, breaks = "Sturges", freq = NULL, probability = !freq, include.lowest = TRUE,
                         right = TRUE, fuzz = 1e-7, density = NULL, angle = 45, col = "lightgray",
                         border = NULL, main = paste("Histogram of", xname), xlim = range(breaks),
                         ylim = NULL, xlab = xname, ylab, axes = TRUE, plot = TRUE, labels = FALSE,
                         nclass = NULL, warn.unused = TRUE, ...) {
  if (!is.numeric(x)) stop("'x' must be numeric")
  xname <- deparse1(substitute(x))
  x <- x[is.finite(x)]
  breaks <- .histogramBreaks(x, if (missing(breaks) && length(nclass) == 1L) nclass else breaks)
  last <- length(breaks)
  widths <- as.double(diff(breaks))
  # A value that misses a break by rounding error counts as on it.
  slack <- fuzz *
    if (last > 5L) {
      stats::median(widths)
    } else if (last <= 3L) {
      diff(range(x))
    } else {
      min(widths[widths > 0])
    }
  nudges <- rep(if (right) slack else -slack, last)
  if (include.lowest) nudges[if (right) 1L else last] <- -nudges[1L]
  counts <- tabulate(.bincode(x, breaks + nudges, right, include.lowest), last - 1L)
  if (sum(counts) < length(x)) stop("some 'x' not counted; maybe 'breaks' do not span range of 'x'")
  equidist <- diff(range(widths)) < 1e-7 * diff(range(breaks))
  histogram <- structure(class = "histogram", list(
    breaks = breaks, counts = counts, density = counts / (length(x) * widths),
    mids = 0.5 * (breaks[-1L] + breaks[-last]), xname = xname, equidist = equidist
  ))
  if (!plot) return(histogram)
  freq <- freq %||% if (missing(probability)) equidist else !probability
  if (missing(ylab)) ylab <- if (freq) "Frequency" else "Density"
  plot(histogram, freq = freq, col = col, border = border, angle = angle, density = density, main = main,
       xlim = xlim, ylim = ylim, xlab = xlab, ylab = ylab, axes = axes, labels = labels, ...)
  invisible(histogram)
}

plot.histogram <- function(x, freq = x$equidist, density = NULL, angle = 45, col = "lightgray", border = NULL,
                           lty = NULL, main = paste("Histogram of", paste(x$xname, collapse = "\n")),
                           sub = NULL, xlab = x$xname, ylab = if (freq) "Frequency" else "Density",
                           xlim = range(x$breaks), ylim = NULL, log = "", axes = TRUE, labels = FALSE,
                           add = FALSE, ann = TRUE, ...) {
  if (freq && isFALSE(x$equidist)) warning("the AREAS in the plot are wrong -- rather use 'freq = FALSE'")
  heights <- if (freq) x$counts else x$density
  base <- if (grepl("y", log, fixed = TRUE)) min(heights[heights > 0]) / 2 else 0
  if (!add) {
    .newPlot(xlim, ylim %||% range(base, heights[heights > 0]), log, ...)
    if (ann) title(main = main, sub = sub, xlab = xlab, ylab = ylab, ...)
    if (axes) for (side in 1:2) axis(side, ...)
  }
  rect(x$breaks[-length(x$breaks)], base, x$breaks[-1L], heights, col = col, border = border, angle = angle,
       density = density, lty = lty %||% par("lty"))
  if (isTRUE(labels)) labels <- if (freq) heights else round(heights, 3)
  if (!isFALSE(labels)) text(x$mids, heights, labels = labels, adj = c(0.5, -0.5))
  invisible()
}

lines.histogram <- function(x, ...) plot.histogram(x, ..., add = TRUE)

.calendarBreaks <- function(x, unit, start.on.monday, right) {
  starts <- levels(cut(x, unit, start.on.monday = start.on.monday))
  isDate <- inherits(x, "Date")
  first <- if (isDate) as.Date(starts[1L]) else as.POSIXct(starts[1L], tz = attr(x, "tzone")[1L] %||% "")
  breaks <- seq(first, by = unit, length.out = length(starts) + 1L)
  if (right && grepl("month|quarter|year", unit)) breaks - if (isDate) 1 else 86400 else breaks
}

hist.Date <- function(x, breaks, ..., xlab = deparse1(substitute(x)), plot = TRUE, freq = FALSE,
                      start.on.monday = TRUE, format = NULL, right = TRUE) {
  force(xlab)
  if (missing(breaks)) stop("Must specify 'breaks' in hist(<Date>)")
  if (inherits(x, "POSIXlt")) x <- as.POSIXct(x)
  if (is.character(breaks)) breaks <- .calendarBreaks(x, breaks, start.on.monday, right)
  histogram <- hist.default(as.double(x), as.double(breaks), plot = FALSE, right = right)
  histogram[c("xname", "equidist")] <- list(xlab, TRUE)
  draw <- function(..., axes = TRUE, xaxt = "s") {
    plot(histogram, xlab = xlab, freq = freq, axes = axes, xaxt = "n", ...)
    if (axes) .annotate(Axis, x, at = histogram$breaks, side = 1, format = format, xaxt = xaxt)
  }
  if (plot) draw(...)
  invisible(histogram)
}

hist.POSIXt <- hist.Date

# Histograms on the scale of a density, and kernel estimates in two dimensions.

.binWidth <- function(data, count) diff(pretty(data, count))[1L]

.evenBreaks <- function(data, width, origin) {
  origin + width * (floor((min(data) - origin) / width):ceiling((max(data) - origin) / width))
}

.binHeights <- function(data, breaks, density) {
  if (any(diff(breaks) <= 0)) stop("'breaks' must be strictly increasing", call. = FALSE)
  if (min(data) < min(breaks) || max(data) > max(breaks)) {
    stop("'breaks' do not cover the data", call. = FALSE)
  }
  counts <- tabulate(cut(data, breaks, include.lowest = TRUE), length(breaks) - 1L)
  if (density) counts / (diff(breaks) * length(data)) else counts
}

.drawBins <- function(breaks, heights, ...) rect(breaks[-length(breaks)], 0, breaks[-1L], heights, ...)

truehist <- function(data, nbins = "Scott", h, x0 = -h / 1000, breaks, prob = TRUE, xlim = range(breaks),
                     ymax = max(heights), col = "cyan", xlab = deparse(substitute(data)), bty = "n", ...) {
  force(xlab)
  data <- data[is.finite(data)]
  if (missing(breaks)) {
    if (is.character(nbins)) {
      rule <- match.arg(tolower(nbins), c("scott", "freedman-diaconis", "fd"))
      nbins <- if (rule == "scott") nclass.scott(data) else nclass.FD(data)
    }
    if (missing(h)) h <- .binWidth(data, nbins)
    breaks <- .evenBreaks(data, h, x0)
  }
  heights <- .binHeights(data, breaks, prob)
  frame <- function(..., ylab = "", ylim = c(0, ymax)) {
    plot(xlim, ylim, type = "n", xlab = xlab, ylab = ylab, bty = bty, ...)
  }
  frame(...)
  .drawBins(breaks, heights, col = col)
  invisible()
}

ldahist <- function(data, g, nbins = 25, h, x0 = -h / 1000, breaks, xlim = range(breaks), ymax = 0, width,
                    type = c("histogram", "density", "both"), sep = (type != "density"), col = 5L,
                    xlab = deparse(substitute(data)), bty = "n", ...) {
  force(xlab)
  type <- match.arg(type)
  groups <- split(data[!is.na(data)], g[!is.na(data)], drop = TRUE)
  data <- data[!is.na(data)]
  if (missing(h)) h <- .binWidth(data, nbins)
  if (missing(breaks)) breaks <- .evenBreaks(data, h, x0)
  bars <- if (type != "density") lapply(groups, .binHeights, breaks, TRUE)
  bandwidth <- if (missing(width)) "SJ" else width / 4
  curves <- if (type != "histogram") lapply(groups, density, bw = bandwidth)
  ymax <- max(ymax, unlist(bars), unlist(lapply(curves, `[[`, "y")))
  frame <- function(label) plot(xlim, c(0, ymax), type = "n", xlab = label, ylab = "", bty = bty)
  if (sep) {
    previous <- par(mfrow = c(length(groups), 1L))
    on.exit(par(previous))
  } else {
    frame(xlab)
  }
  for (name in names(groups)) {
    if (sep) frame(paste("group", name))
    if (!is.null(bars)) .drawBins(breaks, bars[[name]], col = col, ...)
    if (!is.null(curves)) lines(curves[[name]])
  }
  invisible()
}

bandwidth.nrd <- function(x) 4 * bw.nrd(x)

kde2d <- function(x, y, h, n = 25, lims = c(range(x), range(y))) {
  if (length(x) != length(y)) stop("data vectors must be the same length")
  if (!all(is.finite(x), is.finite(y))) stop("missing or infinite values in the data are not allowed")
  if (!all(is.finite(lims))) stop("only finite values are allowed in 'lims'")
  spread <- if (missing(h)) c(bw.nrd(x), bw.nrd(y)) else rep_len(h, 2L) / 4
  if (any(spread <= 0)) stop("bandwidths must be strictly positive")
  n <- rep_len(n, 2L)
  across <- seq.int(lims[1L], lims[2L], length.out = n[1L])
  up <- seq.int(lims[3L], lims[4L], length.out = n[2L])
  kernel <- function(grid, data, spread) matrix(dnorm(outer(grid, data, "-") / spread), length(grid))
  sums <- tcrossprod(kernel(across, x, spread[1L]), kernel(up, y, spread[2L]))
  list(x = across, y = up, z = sums / (length(x) * prod(spread)))
}

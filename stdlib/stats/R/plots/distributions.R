# Pictures of distributions.

qqnorm <- function(y, ...) UseMethod("qqnorm")

qqnorm.default <- function(y, ylim = NULL, main = "Normal Q-Q Plot", xlab = "Theoretical Quantiles",
                           ylab = "Sample Quantiles", plot.it = TRUE, datax = FALSE, ...) {
  known <- !is.na(y)
  if (!any(known)) stop("y is empty or has only NAs")
  x <- rep(NA_real_, length(y))
  x[known] <- qnorm(ppoints(sum(known)))[order(order(y[known]))]
  if (plot.it && datax) plot(y, x, main = main, xlab = ylab, ylab = xlab, xlim = ylim, ...)
  else if (plot.it) plot(x, y, main = main, xlab = xlab, ylab = ylab, ylim = ylim, ...)
  invisible(if (datax) list(x = y, y = x) else list(x = x, y = y))
}

qqline <- function(y, datax = FALSE, distribution = qnorm, probs = c(0.25, 0.75), qtype = 7, ...) {
  ends <- list(distribution(probs), as.vector(quantile(y, probs, names = FALSE, type = qtype, na.rm = TRUE)))
  if (datax) ends <- rev(ends)
  slope <- diff(ends[[2L]]) / diff(ends[[1L]])
  abline(ends[[2L]][1L] - slope * ends[[1L]][1L], slope, ...)
}

qqplot <- function(x, y, plot.it = TRUE, xlab = deparse1(substitute(x)), ylab = deparse1(substitute(y)), ...,
                   conf.level = NULL, conf.args) {
  if (!is.null(conf.level)) stop("argument 'conf.level' is not supported in Rivet")
  sorted <- list(x = sort(x), y = sort(y))
  count <- min(lengths(sorted))
  thinned <- function(all) if (length(all) > count) approx(seq_along(all), all, n = count)$y else all
  sorted <- lapply(sorted, thinned)
  if (plot.it) plot(sorted$x, sorted$y, xlab = xlab, ylab = ylab, ...)
  invisible(sorted)
}

plot.density <- function(x, main = NULL, xlab = NULL, ylab = "Density", type = "l", zero.line = TRUE, ...) {
  plot.default(x, main = main %||% sub("[.]default", "", deparse(x$call)), ylab = ylab, type = type,
               xlab = xlab %||% paste("N =", x$n, "  Bandwidth =", formatC(x$bw)), ...)
  if (zero.line) abline(h = 0, lwd = 0.25, col = "gray")
  invisible()
}

plot.stepfun <- function(x, xval = knots(x), xlim, ylim = range(heights, x(xval)), xlab = "x", ylab = "f(x)",
                         main = NULL, add = FALSE, verticals = TRUE, do.points = length(xval) < 1000,
                         pch = par("pch"), col = par("col"), col.points = col, cex.points = par("cex"),
                         col.hor = col, col.vert = col, lty = par("lty"), lwd = par("lwd"), ...) {
  main <- main %||% deparse(attr(x, "call") %||% call("ecdf", substitute(x)))
  if (is.numeric(x)) x <- ecdf(x)
  if (missing(xlim)) {
    margin <- if (length(xval) > 1L) max(0.08 * diff(range(xval)), median(diff(xval))) else abs(xval) / 16
    xlim <- range(xval) + c(-margin, margin)
  }
  reach <- xlim + c(-1, 1) * diff(xlim)
  xval <- xval[xval >= reach[1L] & xval <= reach[2L]]
  edges <- c(reach[1L], xval, reach[2L])
  last <- length(edges)
  heights <- x((edges[-1L] + edges[-last]) / 2)
  if (!add) plot(NA, NA, type = "n", xlim = xlim, ylim = ylim, xlab = xlab, ylab = ylab, main = main, ...)
  segments(edges[-last], heights, edges[-1L], heights, col = col.hor, lty = lty, lwd = lwd)
  if (do.points) points(xval, x(xval), pch = pch, cex = cex.points, col = col.points)
  if (verticals) {
    segments(xval, heights[-(last - 1L)], xval, heights[-1L], col = col.vert, lty = lty, lwd = lwd)
  }
  invisible(list(t = edges, y = heights))
}

lines.stepfun <- function(x, ...) plot(x, ..., add = TRUE)

plot.ecdf <- function(x, ..., ylab = "Fn(x)", verticals = FALSE, col.01line = "gray70", pch = 19) {
  plot.stepfun(x, ..., ylab = ylab, verticals = verticals, pch = pch)
  abline(h = c(0, 1), col = col.01line, lty = 2)
}

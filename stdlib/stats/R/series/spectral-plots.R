# Plots of spectra.

# The factors by which an estimate's confidence limits differ from it.
.spectrumLimits <- function(freedom, level) {
  above <- pchisq(freedom, freedom, lower.tail = FALSE)
  freedom / qchisq(c(1 - (1 - level) * above, (1 - level) * (1 - above)), freedom)
}

plot.spec <- function(x, add = FALSE, ci = 0.95, log = c("yes", "dB", "no"), xlab = "frequency", ylab = NULL,
                      type = "l", ci.col = "blue", ci.lty = 3, main = NULL, sub = NULL,
                      plot.type = c("marginal", "coherency", "phase"), ...) {
  plot.type <- match.arg(plot.type)
  if (plot.type != "marginal") {
    draw <- if (plot.type == "phase") plot.spec.phase else plot.spec.coherency
    return(draw(x, ci = ci, xlab = xlab, type = type, main = main, ci.col = ci.col, ci.lty = ci.lty, ...))
  }
  log <- match.arg(log)
  shown <- if (log == "dB") function(power) 10 * log10(power) else identity
  ylab <- ylab %||% if (log == "dB") "spectrum (dB)" else "spectrum"
  matplot(
    x$freq, shown(x$spec), type = type, xlab = xlab, ylab = ylab, log = if (log == "yes") "y" else "",
    add = add, ...
  )
  if (add) return(invisible(x))
  if (ci > 0 && !is.null(x$df) && log != "no") {
    limits <- .spectrumLimits(x$df, ci)
    heights <- shown(max(x$spec) / limits[2L] * c(limits, 1))
    place <- max(x$freq) - x$bandwidth
    lines(c(place, place), heights[1:2], col = ci.col)
    lines(place + c(-0.5, 0.5) * x$bandwidth, heights[c(3L, 3L)], col = ci.col)
  }
  sub <- sub %||% if (!is.null(x$bandwidth)) paste("bandwidth =", format(x$bandwidth, digits = 3L))
  title(main = main %||% paste0("Series: ", x$series, "\n", x$method), sub = sub)
  invisible(x)
}

# `curves` gives the estimate and its limits for one pair of series.
.plotCrossSpectra <- function(x, curves, what, main, type, ci.col, ci.lty, ...) {
  if (is.null(x$coh)) stop("need at least two series", call. = FALSE)
  pairs <- which(upper.tri(diag(ncol(x$spec))), arr.ind = TRUE)
  if (nrow(pairs) > 1L) {
    old <- par(mfrow = n2mfrow(nrow(pairs)))
    on.exit(par(old))
  }
  for (k in seq_len(nrow(pairs))) {
    series <- if (nrow(pairs) > 1L) paste(x$snames[pairs[k, ]], collapse = " & ") else x$series
    values <- curves(pmin(sqrt(x$coh[, k]), 0.99999), x$phase[, k])
    plot(x$freq, values[, 1L], type = type, main = main %||% paste("Series:", series, "-- ", what), ...)
    matlines(x$freq, values[, -1L], lty = ci.lty, col = ci.col)
  }
  invisible()
}

plot.spec.coherency <- function(x, ci = 0.95, xlab = "frequency", ylab = "squared coherency", ylim = c(0, 1),
                                type = "l", main = NULL, ci.col = "blue", ci.lty = 3, ...) {
  margins <- c(0, -1, 1) * qnorm((1 + ci) / 2) / sqrt(x$df)
  curves <- function(coherence, phase) pmax(tanh(outer(atanh(coherence), margins, `+`)), 0)^2
  .plotCrossSpectra(
    x, curves, "Squared Coherency", main, type, ci.col, ci.lty, xlab = xlab, ylab = ylab, ylim = ylim, ...
  )
}

plot.spec.phase <- function(x, ci = 0.95, xlab = "frequency", ylab = "phase", ylim = c(-pi, pi), type = "l",
                            main = NULL, ci.col = "blue", ci.lty = 3, ...) {
  curves <- function(coherence, phase) {
    margin <- asin(pmin(0.9999, qt(ci, x$df - 2) * sqrt((coherence^-2 - 1) / (x$df - 2))))
    phase + outer(margin, c(0, -1, 1))
  }
  .plotCrossSpectra(
    x, curves, "Phase spectrum", main, type, ci.col, ci.lty, xlab = xlab, ylab = ylab, ylim = ylim, ...
  )
}

cpgram <- function(ts, taper = 0.1, main = paste("Series: ", deparse1(substitute(ts))), ci.col = "blue") {
  if (NCOL(ts) > 1L) stop("only implemented for univariate time series")
  x <- ts[!is.na(ts)]
  harmonics <- 0:((length(x) - 1L) %/% 2L)
  power <- c(0, Mod(fft(spec.taper(x - mean(x), taper)))[harmonics[-1L] + 1L]^2)
  top <- frequency(ts) / 2
  old <- par(pty = "s")
  on.exit(par(old))
  plot(
    harmonics * frequency(ts) / length(x), cumsum(power) / sum(power),
    type = "s", xlim = c(0, top), ylim = c(0, 1), xaxs = "i", yaxs = "i", xlab = "frequency", ylab = "",
    main = main
  )
  root <- sqrt(length(harmonics))
  for (side in c(-1, 1)) abline(side * 1.358 / (root + 0.12 + 0.11 / root), 1 / top, col = ci.col, lty = 2)
  invisible()
}

plot.tskernel <- function(x, type = "h", xlab = "k", ylab = "W[k]", main = attr(x, "name"), ...) {
  plot(-x$m:x$m, x[-x$m:x$m], type = type, xlab = xlab, ylab = ylab, main = main, ...)
}

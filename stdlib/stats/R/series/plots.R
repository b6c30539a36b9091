# Plots of time series and of their analyses.

plot.ts <- function(x, y = NULL, plot.type = c("multiple", "single"), xy.labels, xy.lines, panel = lines, nc,
                    yax.flip = FALSE, mar.multi = c(0, 5.1, 0, if (yax.flip) 5.1 else 2.1),
                    oma.multi = c(6, 0, 5, 0), axes = TRUE, ...) {
  label <- deparse1(substitute(x))
  if (!is.null(y)) {
    labelled <- if (missing(xy.labels)) NROW(x) <= 150L else xy.labels
    joined <- if (missing(xy.lines)) !isFALSE(labelled) else xy.lines
    .plotSeriesPair(x, y, c(label, deparse1(substitute(y))), labelled, joined, axes = axes, ...)
  } else if (NCOL(x) > 1L && match.arg(plot.type) == "multiple") {
    if (NCOL(x) > 10L) stop("cannot plot more than 10 series as \"multiple\"")
    if (missing(nc)) nc <- if (NCOL(x) > 4L) 2L else 1L
    old <- par(mar = mar.multi, oma = oma.multi, mfcol = c(ceiling(NCOL(x) / nc), nc))
    on.exit(par(old))
    .plotSeriesPanels(as.ts(x), label, match.fun(panel), yax.flip, axes, ...)
  } else {
    .plotSeriesTogether(as.ts(x), label, axes = axes, ...)
  }
  invisible()
}

# Here and below, leading dots keep the caller's graphical arguments from matching ours by abbreviation.
.plotSeriesTogether <- function(.x, .label, type = "l", xlab = "Time", ylab = .label, col = par("col"),
                                lty = par("lty"), lwd = par("lwd"), pch = par("pch"), cex = 1, bg = NA, ...) {
  times <- c(time(.x))
  values <- .seriesMatrix(.x)
  plot.default(rep(times, ncol(values)), c(values), type = "n", xlab = xlab, ylab = ylab, ...)
  style <- list(type = type, col = col, lty = lty, lwd = lwd, pch = pch, cex = cex, bg = bg)
  for (k in seq_len(ncol(values))) {
    own <- if (ncol(values) == 1L) style else lapply(style, function(choices) rep_len(choices, k)[k])
    do.call(lines, c(list(times, values[, k]), own))
  }
}

# As in GNU R, each panel is labelled with its series' name, whatever `ylab` is.
.plotSeriesPanels <- function(.x, .label, .panel, .flip, .axes, main = .label, xlab = "Time", ylab,
                              type = "l", log = "", xlim = NULL, ylim = NULL, ann = par("ann"),
                              frame.plot = .axes, cex.main = par("cex.main"), ...) {
  names <- colnames(.x) %||% paste("Series", seq_len(ncol(.x)))
  for (k in seq_along(names)) {
    plot.default(.x[, k], type = "n", axes = FALSE, ann = FALSE, log = log, xlim = xlim, ylim = ylim)
    .panel(.x[, k], type = type, ...)
    if (frame.plot) box()
    side <- if (.flip && k %% 2L == 0L) 4L else 2L
    lowest <- k %% par("mfrow")[1L] == 0L || k == length(names)
    if (.axes) for (edge in c(side, if (lowest) 1L)) axis(edge, xpd = NA)
    if (ann) mtext(names[k], side, line = 3)
    if (ann && lowest) mtext(xlab, 1L, line = 3, xpd = NA)
  }
  if (ann && !is.null(main)) mtext(main, 3L, line = 2, outer = TRUE, cex = cex.main, font = par("font.main"))
}

.plotSeriesPair <- function(.x, .y, .labels, .labelled, .joined, xlab = .labels[1L], ylab = .labels[2L],
                            type = if (isFALSE(.labelled)) "p" else "n", col = par("col"), ...) {
  if (NCOL(.x) > 1L || NCOL(.y) > 1L) stop("scatter plots only for univariate time series", call. = FALSE)
  both <- .seriesMatrix(if (is.ts(.x) && is.ts(.y)) ts.intersect(.x, .y) else cbind(c(.x), c(.y)))
  plot.default(both[, 1L], both[, 2L], type = type, xlab = xlab, ylab = ylab, col = col, ...)
  if (!isFALSE(.labelled)) {
    text(both, labels = if (isTRUE(.labelled)) seq_len(nrow(both)) else .labelled, col = col)
  }
  if (.joined) lines(both, type = if (isFALSE(.labelled)) "l" else "c", col = col)
}

lines.ts <- function(x, ...) lines.default(c(time(x)), c(x), ...)

ts.plot <- function(..., gpars = list()) {
  given <- list(...)
  styling <- (names(given) %||% character(length(given))) %in%
    c("xlab", "ylab", "xlim", "ylim", "main", "sub", "type", "log", names(par()))
  labels <- .argumentLabels(substitute(list(...)))[!styling]
  series <- .bindSeries(lapply(given[!styling], as.ts), labels)
  do.call(
    .plotSeriesTogether, c(list(series, if (NCOL(series) == 1L) labels else ""), gpars, given[styling])
  )
  invisible()
}

monthplot <- function(x, ...) UseMethod("monthplot")

monthplot.ts <- function(x, labels = NULL, times = time(x), phase = cycle(x), ylab = deparse1(substitute(x)),
                         ...) {
  if (is.null(labels) && missing(phase)) {
    rate <- frequency(x)
    labels <- if (rate == 12) substr(month.abb, 1L, 1L) else paste0(if (rate == 4) "Q", seq_len(rate))
  }
  monthplot.default(x, labels, ylab, times, phase, ...)
}

monthplot.stl <- function(x, labels = NULL, ylab = choice, choice = "seasonal", ...) {
  monthplot(x$time.series[, choice], labels = labels, ylab = ylab, ...)
}

monthplot.StructTS <- function(x, labels = NULL, ylab = choice, choice = "sea", ...) {
  monthplot(x$fitted[, choice], labels = labels, ylab = ylab, ...)
}

monthplot.default <- function(x, labels = if (missing(phase)) 1:12, ylab = deparse1(substitute(x)),
                              times = seq_along(x), phase = (times - 1L) %% length(labels) + 1L, base = mean,
                              axes = TRUE, type = c("l", "h"), box = TRUE, add = FALSE, col = par("col"),
                              lty = par("lty"), lwd = par("lwd"), col.base = col, lty.base = lty,
                              lwd.base = lwd, xlab = "", xlim = c(0.55, length(labels) + 0.45), ...) {
  if (is.null(labels)) {
    labels <- unique(c(phase))
    phase <- match(phase, labels)
  }
  places <- c(phase) - 0.45 + 0.9 * (c(times) - min(times)) / diff(range(times))
  if (!add) {
    plot(places, c(x), type = "n", xlim = xlim, xlab = xlab, ylab = ylab, axes = FALSE, frame.plot = box, ...)
    if (axes) axis(1L, seq_along(labels), labels)
    if (axes) axis(2L)
  }
  for (season in seq_along(labels)) {
    own <- which(phase == season)
    level <- if (is.null(base)) NA else base(x[own])
    segments(season - 0.45, level, season + 0.45, level, col = col.base, lty = lty.base, lwd = lwd.base)
    draw <- if (match.arg(type) == "h") function(x, y, ...) segments(x, level, x, y, ...) else lines
    draw(places[own], x[own], col = col, lty = lty, lwd = lwd)
  }
  invisible()
}

lag.plot <- function(x, lags = 1, layout = NULL, set.lags = seq_len(lags), main = NULL, asp = 1, diag = TRUE,
                     diag.col = "gray", type = "p", oma = NULL, ask = NULL, do.lines = NROW(x) <= 150,
                     labels = do.lines, ...) {
  names <- colnames(x) %||% rep(deparse1(substitute(x)), NCOL(x))
  values <- .seriesMatrix(as.ts(x))
  old <- par(
    mfrow = layout %||% n2mfrow(length(names) * length(set.lags)), mar = c(3, 3, 0.5, 0.5) + 0.1,
    mgp = c(1.7, 0.6, 0), oma = oma %||% c(1, 1, if (is.null(main)) 1 else 4, 1)
  )
  on.exit(par(old))
  for (k in seq_along(names)) {
    for (shift in set.lags) {
      series <- ts(values[, k])
      titles <- c(paste("lag", shift), names[k])
      .plotSeriesPair(
        lag(series, shift), series, titles, labels, do.lines, asp = asp,
        type = if (isFALSE(labels)) type else "n", ...
      )
      if (diag) abline(0, 1, lty = 2, col = diag.col)
    }
  }
  if (!is.null(main)) title(main, outer = TRUE)
  invisible()
}

plot.acf <- function(x, ci = 0.95, type = "h", xlab = "Lag", ylab = NULL, ylim = NULL, main = NULL,
                     ci.col = "blue", ci.type = c("white", "ma"), max.mfrow = 6, ...) {
  count <- ncol(x$lag)
  ylab <- ylab %||% c(correlation = "ACF", covariance = "ACF (cov)", partial = "Partial ACF")[[x$type]]
  names <- x$snames %||% paste("Series ", if (count == 1L) x$series else seq_len(count))
  shortNames <- if (count > 2L) abbreviate(names) else names
  bound <- if (ci > 0 && x$type != "covariance") qnorm((1 + ci) / 2) / sqrt(x$n.used)
  widening <- match.arg(ci.type) == "ma" && x$lag[1L] == 0
  if (count > 1L) {
    old <- par(mfrow = rep(min(count, max.mfrow), 2L), mar = c(3, 3, 3, 0.8), mgp = c(1.5, 0.6, 0))
    on.exit(par(old))
  }
  for (i in seq_len(count)) {
    for (j in seq_len(count)) {
      lags <- x$lag[, i, j]
      values <- x$acf[, i, j]
      bounds <- if (widening && i == j) bound * sqrt(cumsum(c(1, 2 * values[-1L]^2))) else bound
      title <- main %||% if (i == j) names[i] else paste(shortNames[c(i, j)], collapse = " & ")
      limits <- ylim %||% range(x$acf, bounds, -as.double(bounds), na.rm = TRUE)
      plot(
        lags, values, type = type, xlab = xlab, ylab = if (j == 1L) ylab else "", ylim = limits, main = title,
        ...
      )
      abline(h = 0)
      if (length(bounds) == 1L) abline(h = c(bounds, -bounds), col = ci.col, lty = 2)
      if (length(bounds) > 1L) {
        for (side in c(-1, 1)) lines(lags[-1L], side * head(bounds, -1L), col = ci.col, lty = 2)
      }
    }
  }
  invisible()
}

plot.decomposed.ts <- function(x, ...) {
  parts <- cbind(observed = x$x, trend = x$trend, seasonal = x$seasonal, random = x$random)
  plot(parts, main = paste("Decomposition of", x$type, "time series"), ...)
}

plot.stl <- function(x, labels = colnames(parts),
                     set.pars = list(mar = c(0, 6, 0, 6), oma = c(6, 0, 4, 0), tck = -0.01, mfrow = c(4, 1)),
                     main = NULL, range.bars = TRUE, ..., col.range = "light gray") {
  times <- c(time(x$time.series))
  parts <- cbind(data = rowSums(x$time.series), .seriesMatrix(x$time.series))
  bar <- min(apply(parts, 2L, function(part) diff(range(part))))
  old <- par(as.list(set.pars))
  on.exit(par(old))
  for (k in 1:4) {
    plot(times, parts[, k], type = if (k < 4L) "l" else "h", xlab = "", ylab = "", axes = FALSE, ...)
    right <- max(times) - diff(range(times)) / 64 * c(-1.5, -0.5)
    ends <- mean(range(parts[, k])) + c(-0.5, 0.5) * bar
    if (range.bars) rect(right[1L], ends[1L], right[2L], ends[2L], col = col.range)
    if (k == 1L && !is.null(main)) title(main, line = 2, outer = par("oma")[3L] > 0)
    if (k == 4L) abline(h = 0)
    box()
    for (side in c(2L, 4L)) axis(side, labels = (side == 4L) == (k %% 2L == 0L))
    axis(1L, labels = k == 4L)
    if (length(labels)) mtext(labels[k], 2L, 3)
  }
  mtext("time", 1L, 3, xpd = NA)
  invisible()
}

plot.HoltWinters <- function(x, predicted.values = NA, intervals = TRUE, separator = TRUE, col = 1,
                             col.predicted = 2, col.intervals = 4, col.separator = 1, lty = 1,
                             lty.predicted = 1, lty.intervals = 1, lty.separator = 3,
                             ylab = "Observed / Fitted", main = "Holt-Winters filtering", xlim = NULL,
                             ylim = NULL, ...) {
  ahead <- if (is.ts(predicted.values)) predicted.values
  fitted <- ts(
    c(x$fitted[, 1L], head(c(ahead), NROW(ahead))), start = start(x$fitted), frequency = frequency(x$x)
  )
  ylim <- ylim %||% range(fitted, x$x, if (intervals) ahead, na.rm = TRUE)
  plot(
    fitted, ylab = ylab, main = main, xlim = xlim, ylim = ylim, col = col.predicted, lty = lty.predicted, ...
  )
  if (intervals && NCOL(ahead) > 1L) {
    for (k in 2:3) lines(ahead[, k], col = col.intervals, lty = lty.intervals)
  }
  lines(x$x, col = col, lty = lty)
  if (separator && !is.null(ahead)) abline(v = tsp(x$x)[2L], lty = lty.separator, col = col.separator)
  invisible()
}

tsdiag <- function(object, gof.lag, ...) UseMethod("tsdiag")
tsdiag.Arima <- function(object, gof.lag = 10, ...) {
  .plotResidualChecks(object$residuals / sqrt(object$sigma2), gof.lag)
}
tsdiag.StructTS <- function(object, gof.lag = 10, ...) .plotResidualChecks(object$residuals, gof.lag)

.plotResidualChecks <- function(residuals, lags) {
  old <- par(mfrow = c(3, 1))
  on.exit(par(old))
  plot(residuals, type = "h", main = "Standardized Residuals", ylab = "")
  abline(h = 0)
  acf(residuals, main = "ACF of Residuals", na.action = na.pass)
  pValues <- vapply(seq_len(lags), function(lag) Box.test(residuals, lag, "Ljung-Box")$p.value, 0)
  plot(pValues, xlab = "lag", ylab = "p value", ylim = c(0, 1), main = "p values for Ljung-Box statistic")
  abline(h = 0.05, lty = 2, col = "blue")
}

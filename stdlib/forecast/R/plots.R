# Plots in base graphics.

.bandColours <- function(level) {
  hcl(260, 8 + (95 - pmax(level, 50)) * 0.95, 87 - (95 - level) * 0.6)
}

plot.forecast <- function(x, include = length(x$x), PI = TRUE, shaded = TRUE, shadebars = length(x$mean) < 5,
                          shadecols = NULL, col = 1, fcol = 4, pi.col = 1, pi.lty = 2, ylim = NULL,
                          xlim = NULL, main = NULL, xlab = "", ylab = "", type = "l", flty = 1, flwd = 2,
                          ...) {
  past <- as.ts(x$x)
  times <- as.vector(time(.following(as.vector(x$mean), past)))
  shown <- tail(seq_along(past), include)
  bands <- if (PI) rev(seq_along(x$level))
  plot(time(past)[shown], past[shown], type = type, col = col, xlab = xlab, ylab = ylab,
       xlim = xlim %||% range(time(past)[shown], times), main = main %||% paste("Forecasts from", x$method),
       ylim = ylim %||% range(past[shown], x$mean, if (PI) c(x$lower, x$upper), finite = TRUE), ...)
  half <- 0.5 / frequency(past)
  for (k in bands) {
    lower <- as.vector(x$lower[, k])
    upper <- as.vector(x$upper[, k])
    fill <- (rev(shadecols) %||% .bandColours(x$level))[k]
    if (!shaded) {
      matlines(times, cbind(lower, upper), col = pi.col, lty = pi.lty)
    } else if (shadebars) {
      rect(times - half, lower, times + half, upper, col = fill, border = NA)
    } else {
      polygon(c(times, rev(times)), c(lower, rev(upper)), col = fill, border = NA)
    }
  }
  lines(times, as.vector(x$mean), type = if (shadebars) "p" else "l", pch = 19, col = fcol, lty = flty,
        lwd = flwd)
  invisible(x[c("mean", if (length(bands)) c("lower", "upper"))])
}

.etsParts <- function(model) {
  kept <- c(level = "l", slope = "b", season = "s1")
  kept <- kept[kept %in% colnames(model$states)]
  `colnames<-`(cbind(model$x, model$states[, kept]), c("observed", names(kept)))
}

plot.ets <- function(x, main = paste("Decomposition by", x$method, "method"), ...) {
  plot(.etsParts(x), main = main, ...)
}

seasonplot <- function(x, s = round(frequency(x)), season.labels = NULL, year.labels = FALSE,
                       year.labels.left = FALSE, type = "o",
                       main = paste("Seasonal plot:", deparse1(substitute(x))), xlab = NULL, ylab = "",
                       col = 1, labelgap = 0.1, ...) {
  if (s <= 1) stop("Data are not seasonal")
  places <- seq_along(x) + cycle(x)[1L] - 2
  years <- split(seq_along(x), start(x)[1L] + places %/% s)
  seasons <- places %% s + 1
  col <- rep_len(col, length(years))
  xlab <- xlab %||% if (s == 12) "Month" else if (s == 4) "Quarter" else "Season"
  plot(seasons, as.vector(x), type = "n", xaxt = "n", main = main, xlab = xlab, ylab = ylab,
       xlim = c(1 - year.labels.left * (0.4 + labelgap), s + year.labels * (0.4 + labelgap)), ...)
  axis(1, seq_len(s), season.labels %||% .seasonNames(s))
  for (k in seq_along(years)) {
    rows <- years[[k]]
    lines(seasons[rows], x[rows], type = type, col = col[k], ...)
    if (year.labels) text(seasons[max(rows)] + labelgap, x[max(rows)], names(years)[k], adj = 0, col = col[k])
    if (year.labels.left) {
      text(seasons[rows[1L]] - labelgap, x[rows[1L]], names(years)[k], adj = 1, col = col[k])
    }
  }
}

tsdisplay <- function(x, plot.type = c("partial", "histogram", "scatter", "spectrum"), points = TRUE,
                      lag.max = NULL, na.action = na.contiguous, main = deparse1(substitute(x)), xlab = "",
                      ylab = "", pch = 1, cex = 0.5, ...) {
  saved <- par(mfrow = c(1, 1), mar = c(4.1, 4.1, 3.1, 1.1))
  on.exit(par(saved))
  layout(matrix(c(1, 2, 1, 3), 2L))
  plot(as.ts(x), type = if (points) "o" else "l", main = main, xlab = xlab, ylab = ylab, pch = pch, cex = cex,
       ...)
  Acf(x, lag.max, na.action = na.action, main = "")
  switch(match.arg(plot.type),
    partial = Pacf(x, lag.max, na.action = na.action, main = "", ylab = "PACF"),
    histogram = hist(x, "FD", main = "", xlab = main),
    scatter = plot(head(c(x), -1L), c(x)[-1L], xlab = expression(Y[t - 1]), ylab = expression(Y[t])),
    spectrum = spec.ar(na.action(x), main = "")
  )
  invisible()
}

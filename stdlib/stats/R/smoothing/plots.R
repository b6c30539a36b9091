# Plots of monotone fits, median polishes and profiles.

lines.isoreg <- function(x, col = "red", lwd = 1.5, do.points = FALSE, cex = 1.5, pch = 13, ...) {
  places <- sort(x$x)
  lines(places, x$yf, type = "S", col = col, lwd = lwd, ...)
  if (do.points) points(places[x$iKnots], x$yf[x$iKnots], col = col, cex = cex, pch = pch)
  invisible()
}

plot.isoreg <- function(x, plot.type = c("single", "row.wise", "col.wise"),
                        main = paste("Isotonic regression", deparse1(x$call)),
                        main2 = "Cumulative Data and Convex Minorant", xlab = "x0", ylab = "x$y",
                        par.fit = list(col = "red", cex = 1.5, pch = 13, lwd = 1.5), ...) {
  plot.type <- match.arg(plot.type)
  if (plot.type != "single") {
    old <- par(mfrow = if (plot.type == "row.wise") 2:1 else 1:2)
    on.exit(par(old))
  }
  plot(x$x, x$y, main = main, xlab = xlab, ylab = ylab, ...)
  do.call(lines, c(list(x, do.points = TRUE), par.fit))
  if (plot.type != "single") {
    plot(sort(x$x), x$yc[-1L], main = main2, xlab = xlab, ylab = paste0("cumsum(", ylab, ")"), ...)
    lines(sort(x$x), cumsum(x$yf), col = par.fit$col, lwd = par.fit$lwd)
  }
  invisible()
}

plot.medpolish <- function(x, main = "Tukey Additivity Plot", ...) {
  comparisons <- c(outer(x$row, x$col)) / x$overall
  plot(
    comparisons, c(x$residuals), main = main, xlab = "Diagnostic Comparison Values", ylab = "Residuals", ...
  )
  abline(h = 0, v = 0, lty = "dotted")
}

plot.profile.nls <- function(x, levels = sqrt(qf(conf, 1, freedom)), conf = c(99, 95, 90, 80, 50) / 100,
                             absVal = TRUE, ylab = NULL, lty = 2, ...) {
  freedom <- attr(x, "summary")$df[2L]
  ylab <- ylab %||% if (absVal) expression(abs(tau)) else expression(tau)
  shown <- if (absVal) abs else identity
  for (name in names(x)) {
    curve <- spline(x[[name]]$par.vals[, name], x[[name]]$tau, n = 201L)
    plot(curve$x, shown(curve$y), type = "l", xlab = name, ylab = ylab, ...)
    for (level in levels) {
      ends <- approx(curve$y, curve$x, c(-level, level))$y
      lines(
        rep(ends, each = 2L), shown(c(0, -level, level, 0)), type = if (absVal) "l" else "h", lty = lty,
        col = 6
      )
    }
  }
  invisible()
}

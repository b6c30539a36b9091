# Drawing survival curves.

.curveScale <- function(fun) {
  if (is.function(fun)) return(fun)
  switch(fun %||% "surv", surv = , S = , identity = , log = identity, event = , F = function(surv) 1 - surv,
         cumhaz = function(surv) -log(surv), cloglog = function(surv) log(-log(surv)),
         pct = function(surv) 100 * surv, stop("Unrecognized function argument", call. = FALSE))
}

plot.survfit <- function(x, conf.int = is.null(x$strata) && !is.matrix(x$surv), mark.time = FALSE, pch = 3,
                         col = 1, lty = 1, lwd = 1, cex = 1, log = FALSE, xscale = 1, yscale = 1, xlim = NULL,
                         ylim = NULL, xmax = max(x$time), fun = NULL, xlab = "", ylab = "", mark = NULL,
                         ...) {
  if (is.logical(log)) {
    log <- if (log || identical(fun, "log")) "y" else if (identical(fun, "cloglog")) "x" else ""
  }
  heights <- .curveScale(fun)(c(if (is.null(fun)) 0, 1, x$surv, if (conf.int) c(x$lower, x$upper)))
  heights <- heights[is.finite(heights) & (heights > 0 | !grepl("y", log))]
  xlim <- xlim %||% c(if (grepl("x", log)) min(x$time[x$time > 0]) else x$t0, xmax)
  frame <- function(..., xaxt = "s", yaxt = "s") {
    plot(xlim, ylim %||% range(heights), type = "n", log = log, xlab = xlab, ylab = ylab,
         xaxt = if (xscale != 1) "n" else xaxt, yaxt = if (yscale != 1) "n" else yaxt, ...)
    if (xscale != 1) axis(1, pretty(xlim / xscale) * xscale, pretty(xlim / xscale), xaxt = xaxt)
    if (yscale != 1) axis(2, axTicks(2), axTicks(2) * yscale, yaxt = yaxt)
  }
  frame(...)
  lines(x, conf.int, mark.time || !is.null(mark), mark %||% pch, col, lty, lwd, cex, fun)
}

lines.survfit <- function(x, conf.int = is.null(x$strata) && !is.matrix(x$surv), mark.time = FALSE, pch = 3,
                          col = 1, lty = 1, lwd = 1, cex = 1, fun = NULL, ...) {
  curves <- .eachCurve(x)
  height <- .curveScale(fun)
  for (k in seq_along(curves)) {
    curve <- curves[[k]]
    if (identical(fun, "cumhaz")) curve$surv <- exp(-curve$cumhaz)
    own <- function(setting) rep_len(setting, k)[k]
    kept <- c(!par("xlog"), curve$time > 0 | !par("xlog"))
    start <- x$start[(k - 1L) %/% length(x$n) + 1L] %||% 1
    for (field in intersect(c("surv", if (conf.int) c("lower", "upper")), names(curve))) {
      lines(c(curve$t0, curve$time)[kept], height(c(start, curve[[field]]))[kept], type = "s",
            col = own(col), lwd = own(lwd), lty = if (field == "surv") own(lty) else 2, ...)
    }
    marked <- mark.time & curve$n.censor > 0
    points(curve$time[marked], height(curve$surv[marked]), pch = own(pch), col = own(col), cex = cex)
  }
  invisible()
}

plot.cox.zph <- function(x, resid = TRUE, se = TRUE, df = 4, var = seq_len(ncol(x$y)), xlab = "Time",
                         ylab = NULL, ...) {
  grid <- seq(min(x$x), max(x$x), length.out = 40)
  basis <- splines::ns(c(grid, x$x), df = df, intercept = TRUE)
  decomposition <- qr(basis[-(1:40), ])
  spread <- rowSums((basis[1:40, ] %*% chol2inv(qr.R(decomposition))) * basis[1:40, ])
  for (k in setNames(seq_len(ncol(x$y)), colnames(x$y))[var]) {
    curves <- c(basis[1:40, ] %*% qr.coef(decomposition, x$y[, k])) +
      outer(sqrt(x$var[k, k] * spread), c(0, if (se) c(-2, 2)))
    plot(x$x, x$y[, k], type = if (resid) "p" else "n", ylim = range(curves, if (resid) x$y[, k]), xaxt = "n",
         xlab = xlab, ylab = ylab %||% paste("Beta(t) for", colnames(x$y)[k]), ...)
    ticks <- signif(approx(x$x, x$time, grid[seq(3, 38, 5)], ties = mean)$y, 2)
    axis(1, approx(x$time, x$x, ticks, ties = mean)$y, ticks)
    matlines(grid, curves, lty = c(1, 2, 2), col = 1)
  }
}

# Each predictor against the outcome, a panel for each. As with a lattice plot, it is drawn when printed.

featurePlot <- function(x, y, plot = if (is.factor(y)) "strip" else "scatter", labels = c("Feature", ""),
                        layout = NULL, scales = list(), auto.key = FALSE, type = "p", span = 2 / 3,
                        adjust = 1,
                        jitter = FALSE, ...) {
  plot <- match.arg(plot, c("pairs", if (is.factor(y)) c("strip", "box", "density") else "scatter"))
  structure(list(x = as.data.frame(x), y = y, plot = plot, labels = labels, layout = layout, scales = scales,
                 has_key = !isFALSE(auto.key), type = type, span = span, adjust = adjust, jitter = jitter,
                 style = list(...)), class = "featurePlot")
}

.classColours <- function(y) rep_len(palette.colors(8L)[c(6L, 2L, 4L, 7L, 3L, 5L, 8L)], max(nlevels(y), 1L))

# The limits that all panels share on an axis, or NULL where `scales` frees it.
.sharedLimits <- function(spec, axis, values) {
  if ((spec$scales[[axis]]$relation %||% spec$scales$relation %||% "same") == "same") {
    range(values, finite = TRUE)
  }
}

.classDensities <- function(values, spec) {
  groups <- lapply(split(values, spec$y), na.omit)
  lapply(groups[lengths(groups) > 1L], density, adjust = spec$adjust)
}

.featurePanels <- list(
  box = function(values, spec, ...) {
    boxplot(values ~ spec$y, ylim = .sharedLimits(spec, "y", spec$x), border = .classColours(NULL), col = NA,
            ...)
  },
  strip = function(values, spec, ...) {
    stripchart(values ~ spec$y, vertical = TRUE, method = if (spec$jitter) "jitter" else "overplot",
               xlim = c(0.5, nlevels(spec$y) + 0.5), ylim = .sharedLimits(spec, "y", spec$x),
               col = .classColours(NULL), ...)
  },
  density = function(values, spec, ...) {
    curves <- .classDensities(values, spec)
    coordinates <- function(axis, curves) sapply(curves, `[[`, axis)
    limits <- lapply(c(x = "x", y = "y"), function(axis) {
      .sharedLimits(spec, axis, coordinates(axis, do.call(c, lapply(spec$x, .classDensities, spec))))
    })
    matplot(coordinates("x", curves), coordinates("y", curves), type = "l", lty = 1, xlim = limits$x,
            ylim = limits$y, col = .classColours(spec$y)[match(names(curves), levels(spec$y))], ...)
  },
  scatter = function(values, spec, ...) {
    plot(values, spec$y, col = .classColours(NULL), type = if ("p" %in% spec$type) "p" else "n", ...)
    if ("g" %in% spec$type) grid(lty = 1)
    if ("r" %in% spec$type) abline(lm(spec$y ~ values))
    if ("smooth" %in% spec$type) lines(loess.smooth(values, spec$y, spec$span))
  }
)

print.featurePlot <- function(x, ...) {
  if (x$plot == "pairs") {
    columns <- if (is.factor(x$y)) x$x else cbind(x$x, y = x$y)
    do.call(pairs, c(list(columns, col = .classColours(x$y)[if (is.factor(x$y)) x$y else 1L]), x$style))
    return(invisible(x))
  }
  previous <- par(mfrow = rev(x$layout[1:2]) %||% n2mfrow(ncol(x$x)), mar = c(2.5, 2.5, 2, 0.5),
                  oma = c(1.5, 1.5, 1.5, 0))
  on.exit(par(previous))
  for (name in names(x$x)) {
    do.call(.featurePanels[[x$plot]], c(list(x$x[[name]], x, xlab = "", ylab = ""), x$style))
    mtext(name, line = 0.3)
  }
  mtext(x$labels, 1:2, outer = TRUE)
  if (x$has_key && x$plot == "density") {
    legend("topright", levels(x$y), col = .classColours(x$y), lty = 1, bty = "n")
  }
  invisible(x)
}

plot.featurePlot <- print.featurePlot

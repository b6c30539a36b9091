# Scree plots and the biplots of Gabriel (1971).

screeplot <- function(x, ...) UseMethod("screeplot")
plot.prcomp <- function(x, main = deparse1(substitute(x)), ...) screeplot.default(x, main = main, ...)
plot.princomp <- plot.prcomp

screeplot.default <- function(x, npcs = min(10, length(x$sdev)), type = c("barplot", "lines"),
                              main = deparse1(substitute(x)), ...) {
  variances <- x$sdev[seq_len(npcs)]^2
  if (match.arg(type) == "barplot") {
    barplot(variances, main = main, ylab = "Variances", ...)
  } else {
    plot(unname(variances), type = "b", axes = FALSE, main = main, xlab = "", ylab = "Variances", ...)
    axis(2L)
    axis(1L, seq_len(npcs), names(variances) %||% TRUE)
  }
  invisible()
}

biplot <- function(x, ...) UseMethod("biplot")

biplot.prcomp <- function(x, choices = 1:2, scale = 1, pc.biplot = FALSE, ...) {
  scores <- x[["x"]] %||% x[["scores"]] %||% stop("object '", deparse1(substitute(x)), "' has no scores")
  if (length(choices) != 2L) stop("length of choices must be 2")
  if (scale < 0 || scale > 1) warning("'scale' is outside [0, 1]")
  sizes <- (x$sdev[choices] * sqrt(nrow(scores)))^scale / if (pc.biplot) sqrt(nrow(scores)) else 1
  axes <- unclass(x[["rotation"]] %||% x[["loadings"]])
  biplot.default(.timesScales(scores[, choices], 1 / sizes), .timesScales(axes[, choices], sizes), ...)
}

biplot.princomp <- biplot.prcomp

biplot.default <- function(x, y, var.axes = TRUE, col = 1:2, cex = rep(par("cex"), 2), xlabs = NULL,
                           ylabs = NULL, expand = 1, xlim = NULL, ylim = NULL, arrow.len = 0.1, main = NULL,
                           sub = NULL, xlab = NULL, ylab = NULL, ...) {
  col <- rep_len(col, 2L)
  cex <- rep_len(cex, 2L)
  reach <- function(points) c(-1, 1) * abs(apply(points, 2L, range, na.rm = TRUE))
  own <- reach(x)
  if (is.null(xlim) && is.null(ylim)) own[] <- range(own)
  xlim <- xlim %||% own[, 1L]
  ylim <- ylim %||% own[, 2L]
  ratio <- max(reach(y) / own) / expand
  old <- par(pty = "s", mar = par("mar") + c(0, 0, !is.null(main), 0))
  on.exit(par(old))
  plot(x, type = "n", xlim = xlim, ylim = ylim, xlab = xlab, ylab = ylab, sub = sub, main = main, ...)
  text(x, labels = xlabs %||% rownames(x) %||% seq_len(nrow(x)), cex = cex[1L], col = col[1L])
  plot.window(xlim * ratio, ylim * ratio)
  for (side in 3:4) axis(side, col = col[2L])
  box(col = col[1L])
  text(y, labels = ylabs %||% rownames(y) %||% paste("Var", seq_len(nrow(y))), cex = cex[2L], col = col[2L])
  if (var.axes) arrows(0, 0, 0.8 * y[, 1L], 0.8 * y[, 2L], col = col[2L], length = arrow.len)
  invisible()
}

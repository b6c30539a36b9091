# Ellipses: of a given shape, around data, and for pairs of coefficients.

# The axis with the greater variance goes first in the Cholesky factor, which settles the starting point.
.outline <- function(center, shape, radius, segments) {
  if (!is.numeric(center) || length(center) != 2L) stop("center must be a vector of length 2", call. = FALSE)
  if (!identical(dim(shape), c(2L, 2L))) stop("shape must be a 2 by 2 matrix", call. = FALSE)
  axes <- order(-diag(shape))
  shape <- shape[axes, axes]
  first <- shape[1L, ] / sqrt(shape[1L, 1L])
  root <- rbind(first, c(0, sqrt(max(shape[2L, 2L] - first[2L]^2, 0))))[, axes]
  angles <- 0:segments * 2 * pi / segments
  outline <- radius * cbind(cos(angles), sin(angles)) %*% root + rep(center, each = segments + 1L)
  `dimnames<-`(outline, list(NULL, c("x", "y")))
}

.drawOutlines <- function(outlines, center, center.pch = 19, center.cex = 1.5, col = carPalette()[2L],
                          lwd = 2,
                          lty = 1, fill = FALSE, fill.alpha = 0.3, ...) {
  for (outline in outlines) {
    polygon(outline, border = col, lwd = lwd, lty = lty, col = if (fill) adjustcolor(col, fill.alpha))
  }
  if (!isFALSE(center.pch)) points(center[1L], center[2L], pch = center.pch, cex = center.cex, col = col)
}

# A plot that holds `points`. The arguments that style an ellipse are named to keep them from `plot`.
.ellipseFrame <- function(points, ..., grid = TRUE, center.pch, center.cex, col, lwd, lty, fill, fill.alpha) {
  .scatter(points[, 1L], points[, 2L], grid, type = "n", ...)
}

.outlinesAt <- function(levels, radii, center, shape, segments) {
  lapply(setNames(radii, levels), .outline, center = center, shape = shape, segments = segments)
}

.oneOrAll <- function(outlines) invisible(if (length(outlines) == 1L) outlines[[1L]] else outlines)

ellipse <- function(center, shape, radius, segments = 51, draw = TRUE, add = draw, xlab = "", ylab = "",
                    ...) {
  .refuseInDots("log")
  outline <- .outline(center, shape, radius, segments)
  if (draw && !add) .ellipseFrame(outline, xlab = xlab, ylab = ylab, ...)
  if (draw) .drawOutlines(list(outline), center, ...)
  invisible(outline)
}

dataEllipse <- function(x, y = NULL, groups = NULL, weights = rep(1, nrow(both)), levels = c(0.5, 0.95),
                        draw = TRUE, plot.points = draw, add = !plot.points, segments = 51,
                        xlab = colnames(both)[1L], ylab = colnames(both)[2L], col = carPalette(),
                        pch = seq_along(members), id = FALSE, ...) {
  .refuseInDots("log", "robust", "ellipse.label", "group.labels")
  both <- cbind(as.matrix(x), y)
  if (ncol(both) != 2L) stop("x and y must be vectors, or x must be a 2 column matrix")
  if (!is.null(y)) colnames(both) <- c(deparse1(substitute(x)), deparse1(substitute(y)))
  is_known <- complete.cases(both)
  members <- split(which(is_known), groups[is_known] %||% 1L, drop = TRUE)
  moments <- lapply(members, function(rows) cov.wt(both[rows, ], weights[rows]))
  outlines <- lapply(moments, function(part) {
    .outlinesAt(levels, sqrt(2 * qf(levels, 2, part$n.obs - 1)), part$center, part$cov, segments)
  })
  if (draw && !add) .ellipseFrame(both, xlab = xlab, ylab = ylab, ...)
  for (index in seq_along(members)[draw]) {
    colour <- rep_len(col, index + 1L)[index + c(0L, is.null(groups))]
    center <- moments[[index]]$center
    if (plot.points) points(both[members[[index]], ], col = colour[1L], pch = rep_len(pch, index)[index])
    .drawOutlines(outlines[[index]], center, col = colour[2L], ...)
    if (!is.null(groups)) text(center[1L], center[2L], names(members)[index], col = colour[2L], pos = 3)
  }
  if (draw && !isFALSE(id)) {
    distances <- mahalanobis(both, colMeans(both, TRUE), cov(both[is_known, ]))
    .labelExtremes(both[, 1L], both[, 2L], list(distances), id)
  }
  if (is.null(groups)) .oneOrAll(outlines[[1L]]) else invisible(lapply(outlines, .oneOrAll))
}

confidenceEllipse <- function(model, which.coef = 1:2 + (length(coef(model)) > 2L && hasIntercept),
                              vcov. = vcov, levels = 0.95, Scheffe = FALSE,
                              dfn = if (Scheffe) length(coef(model)) - hasIntercept else 2, segments = 51,
                              xlab = labels[1L], ylab = labels[2L], draw = TRUE, add = !draw, ...) {
  .refuseInDots("L")
  hasIntercept <- "(Intercept)" %in% names(coef(model))
  center <- coef(model)[which.coef]
  labels <- paste(names(center), "coefficient")
  levels <- sort(levels, decreasing = TRUE)
  radii <- sqrt(dfn * qf(levels, dfn, df.residual(model) %||% Inf))
  shape <- .suppliedCovariance(model, vcov.)[which.coef, which.coef]
  outlines <- .outlinesAt(levels, radii, center, shape, segments)
  if (draw && !add) .ellipseFrame(do.call(rbind, outlines), xlab = xlab, ylab = ylab, ...)
  if (draw) .drawOutlines(outlines, center, ...)
  .oneOrAll(outlines)
}

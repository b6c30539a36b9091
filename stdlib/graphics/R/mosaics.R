# Areas in proportion to counts.

mosaicplot <- function(x, ...) UseMethod("mosaicplot")

mosaicplot.formula <- function(formula, data = NULL, ..., main = deparse1(substitute(data)), subset,
                               na.action = stats::na.omit) {
  force(main)
  variables <- all.vars(formula)
  counts <- if (!is.table(data) && length(dim(data)) <= 2L) {
    table(.frameOfCall(match.call(), parent.frame(), formula, na.action = na.action))
  } else if ("." %in% variables) data else marginSums(data, variables)
  mosaicplot(counts, main = main, ...)
}

.independenceResiduals <- function(x, margin, type) {
  expected <- if (!is.null(margin)) {
    stats::loglin(x, margin, fit = TRUE, print = FALSE)$fit
  } else {
    sum(x) * Reduce(outer, lapply(seq_along(dim(x)), function(axis) marginSums(x, axis) / sum(x)))
  }
  switch(type,
    pearson = (x - expected) / sqrt(expected),
    deviance = sign(x - expected) * sqrt(pmax(2 * (ifelse(x > 0, x * log(x / expected), 0) - x + expected),
                                              0)),
    FT = sqrt(x) + sqrt(x + 1) - sqrt(4 * expected + 1)
  )
}

.residualKey <- function(cuts, fills) {
  edges <- seq(0.1, 0.9, length.out = length(fills) + 1L)
  last <- length(cuts)
  rect(1.05, edges[-length(edges)], 1.08, edges[-1L] - 0.01, col = fills,
       lty = rep(2:1, each = length(fills) / 2))
  ranges <- c(paste0("<", cuts[1L]), paste0(cuts[-last], ":", cuts[-1L]), paste0(">", cuts[last]))
  text(1.11, edges[-1L] - diff(edges) / 2, ranges, srt = 90, cex = 0.66)
  text(1.07, 0, "Standardized\nResiduals:", srt = 90, adj = c(0.3, 0.5), cex = 0.66, xpd = TRUE)
}

# The fill and the residual of each tile, and with shading the `cuts` between its colours and their `key`.
.tileLooks <- function(x, color, shade, margin, type) {
  if (isFALSE(shade)) {
    last <- length(dim(x))
    count <- dim(x)[last]
    palette <- if (isTRUE(color)) {
      gray.colors(count)
    } else if (is.null(color) || isFALSE(color)) {
      "grey"
    } else {
      color
    }
    return(list(fills = rep_len(palette, count)[slice.index(x, last)], residuals = numeric(length(x))))
  }
  levels <- if (isTRUE(shade)) c(2, 4) else sort(shade)
  cuts <- c(-rev(levels), 0, levels)
  strengths <- seq(0, 1, length.out = length(levels) + 1L)
  key <- c(hsv(0, rev(strengths)), hsv(2 / 3, strengths))
  residuals <- .independenceResiduals(x, margin, type)
  list(fills = key[findInterval(residuals, cuts) + 1L], residuals = residuals, cuts = cuts, key = key)
}

mosaicplot.default <- function(x, main = deparse1(substitute(x)), sub = NULL, xlab = NULL, ylab = NULL,
                               sort = NULL, off = NULL, dir = NULL, color = NULL, shade = FALSE,
                               margin = NULL, cex.axis = 0.66, las = par("las"), border = NULL,
                               type = c("pearson", "deviance", "FT"), ...) {
  force(main)
  x <- as.table(if (is.data.frame(x)) data.matrix(x) else x)
  if (!is.null(sort)) x <- aperm(x, sort)
  shape <- dim(x)
  depth <- length(shape)
  isAcross <- rep_len(dir %||% c("v", "h"), depth) == "v"
  gaps <- rep_len(off %||% (2 * (shape - 1)), depth) / 100
  looks <- .tileLooks(x, color, shade, margin, match.arg(type))
  previous <- par(mgp = c(1, 1, 0))
  on.exit(par(previous))
  plot.new()
  room <- 1.2 * cex.axis * par("csi") / par("pin")
  par(usr = c(-room[1L] * sum(!isAcross), if (isFALSE(shade)) 1 else 1.14, 0, 1 + room[2L] * sum(isAcross)))
  # A tile is its left, right, top and bottom. Only tiles on the top or left edge are labelled.
  divide <- function(cells, level, tile, onEdge) {
    if (level > depth) {
      return(rect(tile[1L], tile[4L], tile[2L], tile[3L], col = looks$fills[cells], border = border,
                  lty = 1 + isTRUE(looks$residuals[cells] < 0)))
    }
    across <- isAcross[level]
    parts <- split(cells, slice.index(x, level)[cells])
    totals <- vapply(parts, function(part) sum(x[part]), 0)
    shares <- (1 - gaps[level]) *
      if (sum(totals) > 0) totals / sum(totals) else rep(1 / shape[level], shape[level])
    ends <- if (across) 1:2 else 3:4
    starts <- cumsum(shares) - shares + (seq_along(parts) - 1) * gaps[level] / max(1, shape[level] - 1)
    along <- function(share) tile[ends[1L]] + share * diff(tile[ends])
    away <- room[1L + across] * (sum(isAcross[level:depth] == across) - 0.5)
    middles <- along(starts + shares / 2)
    if (onEdge[2L - across]) {
      text(if (across) middles else -away, if (across) 1 + away else middles, dimnames(x)[[level]],
           cex = cex.axis, srt = 90 * (if (across) las >= 2 else las == 0 || las == 3), xpd = NA)
    }
    for (part in seq_along(parts)) {
      divide(parts[[part]], level + 1L, replace(tile, ends, along(starts[part] + c(0, shares[part]))),
             onEdge & (c(across, !across) | part == 1L))
    }
  }
  divide(seq_along(x), 1L, c(0, 1, 1, 0), c(TRUE, TRUE))
  if (!isFALSE(shade)) .residualKey(looks$cuts, looks$key)
  first <- function(which) if (any(which)) names(dimnames(x))[which][1L]
  title(main, sub, xlab %||% first(isAcross), ylab %||% first(!isAcross))
}

spineplot <- function(x, ...) UseMethod("spineplot")

spineplot.formula <- function(formula, data = NULL, xlab = NULL, ylab = NULL, ..., subset = NULL,
                              weights = NULL, drop.unused.levels = FALSE) {
  frame <- .frameOfCall(match.call(), parent.frame(), formula, drop.unused.levels = drop.unused.levels)
  spineplot(frame[[2L]], frame[[1L]], xlab = xlab %||% names(frame)[2L], ylab = ylab %||% names(frame)[1L],
            weights = stats::model.weights(frame), ...)
}

spineplot.default <- function(x, y = NULL, breaks = NULL, tol.ylab = 0.05, off = NULL, ylevels = NULL,
                              col = NULL, main = "", xlab = NULL, ylab = NULL, xaxlabels = NULL,
                              yaxlabels = NULL, xlim = NULL, ylim = c(0, 1), axes = TRUE, weights = NULL,
                              ...) {
  titles <- if (is.null(y)) names(dimnames(x)) else c(deparse1(substitute(x)), deparse1(substitute(y)))
  isBinned <- !is.null(y) && is.numeric(x)
  if (isBinned) breaks <- .histogramBreaks(x[is.finite(x)], breaks %||% "Sturges")
  if (isBinned) x <- cut(x, breaks, include.lowest = TRUE)
  counts <- if (is.null(y)) x else if (is.null(weights)) table(x, y) else stats::xtabs(weights ~ x + y)
  if (!is.null(y)) names(dimnames(counts)) <- c(xlab %||% titles[1L], ylab %||% titles[2L])
  counts <- counts[, ylevels %||% rev(seq_len(ncol(counts))), drop = FALSE]
  gap <- (off %||% if (isBinned) 0 else 2) / 100
  edges <- c(0, cumsum(rowSums(counts) / sum(counts) + gap))
  tops <- apply(proportions(counts, 1L), 1L, cumsum)
  each <- function(values) rep(values, each = ncol(counts))
  .newPlot(xlim %||% c(0, max(edges) - gap), ylim, xaxs = "i", yaxs = "i")
  rect(each(edges[-length(edges)]), rbind(0, tops[-nrow(tops), , drop = FALSE]), each(edges[-1L] - gap), tops,
       col = rep_len(col %||% gray.colors(ncol(counts)), ncol(counts)), ...)
  if (axes) {
    if (isBinned) {
      axis(1, edges, xaxlabels %||% breaks)
    } else {
      axis(1, edges[-1L] - (diff(edges) + gap) / 2, xaxlabels %||% rownames(counts), tick = FALSE)
    }
    .categoryAxes(tops[, 1L], yaxlabels %||% colnames(counts), tol.ylab)
  }
  title(main, xlab = xlab %||% titles[1L], ylab = ylab %||% titles[2L])
  invisible(counts[, ncol(counts):1, drop = FALSE])
}

.categoryAxes <- function(tops, labels, tolerance) {
  middles <- tops - diff(c(0, tops)) / 2
  if (!isTRUE(all(diff(c(0, tops)) >= tolerance))) middles <- (seq_along(tops) - 0.5) / length(tops)
  axis(2, middles, labels, tick = FALSE)
  axis(4)
}

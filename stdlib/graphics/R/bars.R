# Bar charts.

barplot <- function(height, ...) UseMethod("barplot")

# Where each bar starts and ends along the axis of categories.
.barSpans <- function(height, width, space, beside) {
  width <- rep_len(width, if (beside) nrow(height) else ncol(height))
  space <- space * mean(width)
  if (beside && length(space) == 2L) {
    space <- rep(c(space[2L], rep(space[1L], nrow(height) - 1L)), ncol(height))
  }
  if (beside) width <- rep(width, ncol(height))
  ends <- cumsum(space + width)
  list(starts = ends - width, middles = ends - width / 2, ends = ends)
}

.barLegend <- function(labels, col, density, angle, reversed, overrides) {
  inOrder <- function(values) {
    if (length(values)) rep_len(values, length(labels))[order(seq_along(labels), decreasing = reversed)]
  }
  usr <- par("usr")
  corner <- usr[c(2L, 4L)] - xyinch(0.1, warn.log = FALSE)
  corner <- ifelse(c(par("xlog"), par("ylog")), 10^corner, corner)
  arguments <- list(x = corner[1L], y = corner[2L], legend = inOrder(labels), fill = inOrder(col),
                    density = inOrder(density), angle = inOrder(angle), xjust = 1, yjust = 1)
  arguments[names(overrides)] <- overrides
  do.call(legend, arguments)
}

barplot.default <- function(height, width = 1, space = NULL, names.arg = NULL, legend.text = NULL,
                            beside = FALSE, horiz = FALSE, density = NULL, angle = 45, col = NULL,
                            border = par("fg"), main = NULL, sub = NULL, xlab = NULL, ylab = NULL,
                            xlim = NULL, ylim = NULL, xpd = TRUE, log = "", axes = TRUE, axisnames = TRUE,
                            cex.axis = par("cex.axis"), cex.names = par("cex.axis"), inside = TRUE,
                            plot = TRUE, axis.lty = 0, offset = 0, add = FALSE, ann = !add && par("ann"),
                            args.legend = NULL, ...) {
  # GNU R draws the same bars whatever `inside` is, and warns.
  if (!missing(inside)) warning("argument 'inside' is not used (yet)", call. = FALSE)
  isVector <- length(dim(height)) < 2L
  if (!is.atomic(height) || length(dim(height)) > 2L || is.factor(height)) {
    stop("'height' must be a vector or a matrix")
  }
  if (is.character(height)) stop("'height' must be numeric")
  space <- space %||% if (!isVector && beside) c(0, 1) else 0.2
  names.arg <- names.arg %||% if (isVector) names(height) else colnames(height)
  if (isVector) height <- matrix(height, dimnames = list(names(height), NULL))
  beside <- beside || isVector
  col <- col %||% if (isVector) "grey" else gray.colors(nrow(height))
  spans <- .barSpans(height, width, space, beside)
  middles <- if (beside) matrix(spans$middles, ncol = ncol(height)) else spans$middles
  if (!plot) return(middles)
  isLog <- grepl(if (horiz) "x" else "y", log, fixed = TRUE)
  if (isLog && any(height + offset <= 0, na.rm = TRUE)) {
    stop("log scale error: at least one 'height + offset' value <= 0")
  }
  base <- if (!isLog) 0 else (if (horiz) xlim else ylim)[1L] %||% (0.9 * min(height, na.rm = TRUE))
  tops <- if (beside) height else matrix(apply(height, 2L, cumsum), nrow(height))
  bottoms <- if (beside) base else rbind(base, tops[-nrow(tops), , drop = FALSE])
  perBar <- function(values) if (beside) values else rep(values, each = nrow(height))
  offset <- perBar(rep_len(offset, length(spans$starts)))
  if (!add) {
    reach <- range(offset + if (isLog) base else -0.01 * tops, offset + tops, na.rm = TRUE)
    span <- c(min(spans$starts), max(spans$ends))
    previous <- if (horiz) par(xaxs = "i") else par(yaxs = "i")
    on.exit(par(previous))
    .newPlot(xlim %||% if (horiz) reach else span, ylim %||% if (horiz) span else reach, log, ...)
  }
  perPiece <- function(values) if (beside || !length(values)) values else rep_len(values, nrow(height))
  corners <- list(perBar(spans$starts), bottoms + offset, perBar(spans$ends), tops + offset)
  do.call(rect, c(if (horiz) corners[c(2L, 1L, 4L, 3L)] else corners, list(
    density = perPiece(density), angle = perPiece(angle), col = perPiece(col), border = perPiece(border),
    xpd = xpd
  )))
  if (axisnames && length(names.arg)) {
    at <- if (length(names.arg) == length(middles) || !is.matrix(middles)) c(middles) else colMeans(middles)
    if (length(at) != length(names.arg)) stop("incorrect number of names")
    .annotate(axis, 1 + horiz, at = at, labels = names.arg, tick = axis.lty != 0, cex.axis = cex.names, ...)
  }
  if (is.logical(legend.text)) legend.text <- if (legend.text) rownames(height)
  if (length(legend.text)) .barLegend(legend.text, col, density, angle, horiz == beside, args.legend)
  if (ann) title(main = main, sub = sub, xlab = xlab, ylab = ylab, ...)
  if (axes) axis(2 - horiz, cex.axis = cex.axis, ...)
  invisible(middles)
}

barplot.formula <- function(formula, data, subset, na.action, horiz = FALSE, xlab = NULL, ylab = NULL, ...) {
  if (length(formula) != 3L) stop("'formula' missing or incorrect")
  frame <- .frameOfCall(match.call(), parent.frame(), formula)
  groups <- lapply(frame[-1L], as.factor)
  if (!(length(groups) %in% 1:2)) stop("formula must specify one or two categorical variables")
  if (anyDuplicated(frame[-1L])) stop("duplicated categorical values - try collapsing data first")
  response <- frame[[1L]]
  height <- if (is.matrix(response)) t(rowsum(response, groups[[1L]])) else tapply(response, groups, c)
  labels <- c(names(frame)[ncol(frame)], if (is.matrix(response)) "" else names(frame)[1L])
  barplot(height, horiz = horiz, xlab = xlab %||% labels[1L + horiz], ylab = ylab %||% labels[2L - horiz],
          ...)
}

pie <- function(x, labels = names(x), edges = 200, radius = 0.8, clockwise = FALSE,
                init.angle = if (clockwise) 90 else 0, density = NULL, angle = 45, col = NULL, border = NULL,
                lty = NULL, main = NULL, ...) {
  if (!is.numeric(x) || anyNA(x) || any(x < 0)) stop("'x' values must be positive.")
  labels <- .asLabels(labels %||% seq_along(x))
  plot.new()
  stretch <- par("pin") / min(par("pin"))
  plot.window(c(-1, 1) * stretch[1L], c(-1, 1) * stretch[2L], asp = 1)
  col <- col %||%
    if (is.null(density)) {
      c("white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk")
    } else {
      par("fg")
    }
  shares <- c(0, cumsum(as.vector(x)) / sum(x))
  rim <- function(share) radius * exp(1i * ((if (clockwise) -2 else 2) * pi * share + init.angle * pi / 180))
  for (slice in seq_along(x)) {
    own <- function(values) if (length(values)) rep_len(values, slice)[slice]
    ends <- shares[slice + 0:1]
    arc <- rim(seq.int(ends[1L], ends[2L], length.out = max(2, floor(edges * diff(ends)))))
    polygon(c(arc, 0), density = own(density), angle = own(angle), border = own(border), col = own(col),
            lty = own(lty))
    if (slice > length(labels) || is.character(labels) && labels[slice] %in% c(NA, "")) next
    middle <- rim(mean(ends))
    lines(c(1, 1.05) * middle)
    text(1.1 * middle, labels = labels[slice], xpd = TRUE, adj = as.numeric(Re(middle) < 0), ...)
  }
  title(main = main, ...)
}

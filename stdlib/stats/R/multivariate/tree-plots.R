# Plots of trees, and heat maps ordered by them.

plot.hclust <- function(x, labels = NULL, hang = 0.1, check = TRUE, axes = TRUE, frame.plot = FALSE,
                        ann = TRUE, main = "Cluster Dendrogram", sub = NULL, xlab = NULL, ylab = "Height",
                        cex = 1, col = par("col"), lty = par("lty"), lwd = par("lwd"), ...) {
  if (check) .checkMerges(x)
  size <- length(x$order)
  labels <- if (isFALSE(labels)) character(size) else as.character(labels %||% x$labels %||% seq_len(size))
  if (length(labels) != size) stop("invalid dendrogram input")
  leaves <- x$merge < 0
  places <- ends <- matrix(0, size - 1L, 2L)
  places[leaves] <- order(x$order)[-x$merge[leaves]]
  for (step in seq_len(size - 1L)) {
    for (side in which(!leaves[step, ])) places[step, side] <- mean(places[x$merge[step, side], ])
  }
  ends[!leaves] <- x$height[x$merge[!leaves]]
  ends[leaves] <- if (hang < 0) 0 else x$height[row(ends)[leaves]] - hang * diff(range(x$height))
  labels <- labels[-x$merge[leaves]]
  plot.new()
  # Leave room below for the label that reaches lowest.
  shares <- pmin(0.8, (strwidth(labels, "inches", cex) + strwidth("m", "inches", cex)) / par("pin")[2L])
  top <- max(x$height)
  plot.window(c(1, size + 1), c(min(top - (top - ends[leaves]) / (1 - shares)), top))
  segments(
    c(places, places[, 1L]), c(ends, x$height), c(places, places[, 2L]), x$height, col = col, lty = lty,
    lwd = lwd
  )
  text(
    places[leaves], ends[leaves] - strheight("m", cex = cex) / 2, labels, srt = 90, adj = c(1, 0.3),
    cex = cex, col = col, xpd = NA
  )
  if (axes) axis(2L, at = pretty(range(x$height)), ...)
  if (frame.plot) box()
  if (!is.null(x$call)) {
    sub <- sub %||% paste0(deparse1(x$call[[1L]]), " (*, \"", x$method, "\")")
    xlab <- xlab %||% deparse1(x$call[[2L]])
  }
  if (ann) title(main = main, sub = sub, xlab = xlab, ylab = ylab, ...)
  invisible()
}

rect.hclust <- function(tree, k = NULL, which = NULL, x = NULL, h = NULL, border = 2, cluster = NULL) {
  if (length(h) > 1L || length(k) > 1L) stop("'k' and 'h' must be a scalar")
  if (is.null(k) == is.null(h)) stop("specify exactly one of 'k' and 'h'")
  k <- k %||% max(2L, sum(tree$height >= h) + 1L)
  if (k < 2L || k > length(tree$height)) stop("k must be between 2 and ", length(tree$height))
  cluster <- cluster %||% cutree(tree, k)
  runs <- rle(unname(cluster[tree$order]))
  edges <- c(0, cumsum(runs$lengths))
  if (!is.null(x) && !is.null(which)) stop("specify exactly one of 'which' and 'x'")
  chosen <- which %||% if (is.null(x)) seq_len(k) else findInterval(x, edges, left.open = TRUE)
  if (any(chosen > k)) stop("all elements of 'which' must be between 1 and ", k)
  rect(
    edges[chosen] + 0.66, par("usr")[3L], edges[chosen + 1L] + 0.33, mean(rev(tree$height)[k - 1:0]),
    border = border
  )
  invisible(lapply(runs$values[chosen], function(group) base::which(cluster == group)))
}

.nodePlace <- function(node, first, style) {
  first + if (style$center) (.members(node) - 1) / 2 else .midpoint(node)
}

# Coordinates as the first two arguments of a drawing function.
.treePoints <- function(along, height, style) if (style$horiz) list(height, along) else list(along, height)

# A setting with two values has one for inner nodes and one for leaves.
.nodeSettings <- function(settings, names, leaf) {
  lapply(settings[intersect(names, names(settings))], function(values) values[min(length(values), 1L + leaf)])
}

.markNode <- function(node, place, style) {
  height <- attr(node, "height")
  marks <- as.list(attr(node, "nodePar") %||% style$nodePar)
  if (length(marks)) {
    symbol <- .nodeSettings(marks, c("pch", "cex", "col", "bg", "xpd"), is.leaf(node))
    do.call(points, c(.treePoints(place, height, style), modifyList(list(pch = 1L + is.leaf(node)), symbol)))
  }
  if (!is.leaf(node) || style$leaflab == "none") return()
  font <- .nodeSettings(marks, c("lab.cex", "lab.col", "lab.font"), TRUE)
  names(font) <- sub("lab.", "", names(font), fixed = TRUE)
  upright <- style$leaflab == "perpendicular"
  label <- list(
    as.character(attr(node, "label")), xpd = TRUE, srt = if (upright && !style$horiz) 90 else 0,
    adj = if (upright) 1 - style$horiz else c(0.5, 1)
  )
  do.call(text, c(.treePoints(place, height - style$gap, style), label, font))
}

# Draws a node whose leaves start at `first`, and all below it. `style` holds the plot's settings.
.drawNode <- function(node, first, style) {
  place <- .nodePlace(node, first, style)
  .markNode(node, place, style)
  for (child in .children(node)) {
    along <- c(place, rep(.nodePlace(child, first, style), 1L + style$square))
    heights <- c(rep(attr(node, "height"), 1L + style$square), attr(child, "height"))
    edge <- as.list(attr(child, "edgePar") %||% style$edgePar)
    stroke <- .nodeSettings(edge, c("col", "lty", "lwd"), is.leaf(child))
    do.call(lines, c(.treePoints(along, heights, style), stroke))
    note <- attr(child, "edgetext")
    if (!is.null(note)) {
      do.call(text, c(.treePoints(mean(tail(along, 2L)), mean(tail(heights, 2L)), style), list(note)))
    }
    .drawNode(child, first, style)
    first <- first + .members(child)
  }
}

plot.dendrogram <- function(x, type = c("rectangle", "triangle"), center = FALSE,
                            edge.root = is.leaf(x) || !is.null(attr(x, "edgetext")), nodePar = NULL,
                            edgePar = list(), leaflab = c("perpendicular", "textlike", "none"), dLeaf = NULL,
                            xlab = "", ylab = "", xaxt = if (horiz) "s" else "n",
                            yaxt = if (horiz) "n" else "s", horiz = FALSE, frame.plot = FALSE, xlim, ylim,
                            ...) {
  height <- attr(x, "height")
  top <- height + edge.root * if (is.leaf(x)) 1 else height / 16
  across <- c(0.5, .members(x) + 0.5)
  if (missing(xlim)) xlim <- if (horiz) c(top, 0) else across
  if (missing(ylim)) ylim <- if (horiz) across else c(0, top)
  plot(
    0, xlim = xlim, ylim = ylim, type = "n", xlab = xlab, ylab = ylab, xaxt = xaxt, yaxt = yaxt,
    frame.plot = frame.plot, ...
  )
  style <- list(
    square = match.arg(type) == "rectangle", center = center, nodePar = nodePar, edgePar = edgePar,
    horiz = horiz, leaflab = match.arg(leaflab),
    gap = dLeaf %||% (0.75 * abs(if (horiz) strwidth("w") else strheight("x")))
  )
  .drawNode(if (edge.root) structure(.branch(list(x), top), midpoint = .midpoint(x)) else x, 1, style)
  invisible()
}

# The tree for the rows of `x`, or NULL if they keep their order.
.heatmapTree <- function(x, given, distfun, hclustfun, reorderfun, na.rm) {
  if (identical(given, NA)) return(NULL)
  if (inherits(given, "dendrogram")) return(given)
  tree <- as.dendrogram(hclustfun(distfun(x)))
  if (isFALSE(given)) tree else reorderfun(tree, given %||% rowMeans(x, na.rm = na.rm))
}

heatmap <- function(x, Rowv = NULL, Colv = if (symm) "Rowv" else NULL, distfun = dist, hclustfun = hclust,
                    reorderfun = function(d, w) reorder(d, w), add.expr, symm = FALSE,
                    revC = identical(Colv, "Rowv"), scale = c("row", "column", "none"), na.rm = TRUE,
                    margins = c(5, 5), ColSideColors = NULL, RowSideColors = NULL,
                    cexRow = 0.2 + 1 / log10(nrow(x)), cexCol = 0.2 + 1 / log10(ncol(x)), labRow = NULL,
                    labCol = NULL, main = NULL, xlab = NULL, ylab = NULL, keep.dendro = FALSE,
                    verbose = FALSE, ...) {
  if (verbose) stop("argument 'verbose' is not supported")
  scale <- if (symm && missing(scale)) "none" else match.arg(scale)
  if (length(dim(x)) != 2L || !is.numeric(x)) stop("'x' must be a numeric matrix")
  if (any(dim(x) < 2L)) stop("'x' must have at least 2 rows and 2 columns")
  treeFor <- function(x, given) .heatmapTree(x, given, distfun, hclustfun, reorderfun, na.rm)
  rowTree <- treeFor(x, Rowv)
  columnTree <- if (identical(Colv, "Rowv")) rowTree else treeFor(if (symm) x else t(x), Colv)
  rows <- if (is.null(rowTree)) seq_len(nrow(x)) else order.dendrogram(rowTree)
  columns <- if (is.null(columnTree)) seq_len(ncol(x)) else order.dendrogram(columnTree)
  upwards <- if (revC) rev(rows) else rows
  cells <- switch(scale, row = scale(t(x)), column = t(scale(x)), none = t(x))[columns, upwards]
  old <- par(no.readonly = TRUE)
  on.exit(par(old))
  widths <- c(if (is.null(rowTree)) 0.05 else 1, if (length(RowSideColors)) 0.2, 4)
  heights <- c(
    (if (is.null(columnTree)) 0.05 else 1) + 0.2 * !is.null(main), if (length(ColSideColors)) 0.2, 4
  )
  # The map comes first, then the panels to its left, then those above it.
  panels <- matrix(0L, length(heights), length(widths))
  panels[length(heights), ] <- rev(seq_along(widths))
  panels[-length(heights), length(widths)] <- length(widths) + rev(seq_len(length(heights) - 1L))
  layout(panels, widths, heights, respect = TRUE)
  par(mar = c(margins[1L], 0, 0, margins[2L]))
  image(seq_along(columns), seq_along(rows), cells, axes = FALSE, xlab = "", ylab = "", ...)
  labelSide <- function(side, labels, order, size, title, margin) {
    axis(
      side, seq_along(order), (labels %||% seq_along(order))[order], las = 2, line = -0.5, tick = FALSE,
      cex.axis = size
    )
    if (!is.null(title)) mtext(title, side, margin - 1.25)
  }
  labelSide(1L, labCol %||% colnames(x), columns, cexCol, xlab, margins[1L])
  labelSide(4L, labRow %||% rownames(x), upwards, cexRow, ylab, margins[2L])
  if (!missing(add.expr)) add.expr
  drawTree <- function(tree, ...) {
    if (is.null(tree)) frame() else plot(tree, axes = FALSE, leaflab = "none", ...)
  }
  par(mar = c(margins[1L], 0, 0, 0))
  if (length(RowSideColors)) image(rbind(seq_along(rows)), col = RowSideColors[upwards], axes = FALSE)
  drawTree(if (revC) rev(rowTree) else rowTree, horiz = TRUE, yaxs = "i")
  par(mar = c(0, 0, 0, margins[2L]))
  if (length(ColSideColors)) image(cbind(seq_along(columns)), col = ColSideColors[columns], axes = FALSE)
  par(mar = c(0, 0, !is.null(main), margins[2L]))
  drawTree(columnTree, xaxs = "i")
  if (!is.null(main)) title(main, cex.main = 1.5 * old$cex.main, xpd = NA)
  invisible(
    list(
      rowInd = rows, colInd = columns, Rowv = if (keep.dendro) rowTree, Colv = if (keep.dendro) columnTree
    )
  )
}

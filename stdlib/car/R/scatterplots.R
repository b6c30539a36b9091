# Scatter plots with a least squares line and a smooth curve for each group.

.drawGroups <- function(x, y, groups, regLine, smooth, col, pch, ...) {
  for (index in seq_len(nlevels(groups))) {
    rows <- which(as.integer(groups) == index & is.finite(x + y))
    colour <- rep_len(col, index)[index]
    points(x[rows], y[rows], col = colour, pch = rep_len(pch, index)[index], ...)
    if (length(unique(x[rows])) < 2L) next
    ends <- range(x[rows])
    line <- lm.fit(cbind(1, x[rows]), y[rows])$coefficients
    if (!is.null(.settingsFrom(regLine))) lines(ends, line[1L] + line[2L] * ends, col = colour, lwd = 2)
    .drawSmooth(x[rows], y[rows], smooth, colour, lty = 2, spread = nlevels(groups) == 1L)
  }
}

# The model frame of a formula, and the groups that it names after a bar.
.groupedFrame <- function(formula, data) {
  right <- formula[[length(formula)]]
  isGrouped <- is.call(right) && identical(right[[1L]], quote(`|`))
  if (isGrouped) formula[[length(formula)]][[1L]] <- quote(`+`)
  frame <- model.frame(formula, data)
  if (isGrouped) list(frame = frame[-ncol(frame)], groups = frame[ncol(frame)]) else list(frame = frame)
}

# Leaves the main panel as the next one to draw.
.marginalBoxes <- function(x, y, xlim, ylim) {
  margins <- par("mar")
  layout(matrix(c(1, 0, 3, 2), 2L), widths = c(5, 95), heights = c(95, 5))
  par(mar = margins * c(1, 0, 1, 0))
  boxplot(y, ylim = ylim, axes = FALSE, col = NA, boxwex = 1.5)
  par(mar = margins * c(0, 1, 0, 1))
  boxplot(x, ylim = xlim, axes = FALSE, col = NA, boxwex = 1.5, horizontal = TRUE)
  par(mar = margins)
}

scatterplot <- function(x, ...) UseMethod("scatterplot")

sp <- function(x, ...) scatterplot(x, ...)

scatterplot.formula <- function(formula, data = NULL, xlab = names(frame)[2L], ylab = names(frame)[1L], ...) {
  parts <- .groupedFrame(formula, data)
  frame <- parts$frame
  scatterplot.default(frame[[2L]], setNames(frame[[1L]], rownames(frame)), groups = parts$groups, xlab = xlab,
                      ylab = ylab, ...)
}

scatterplot.default <- function(x, y, boxplots = is.null(groups), regLine = TRUE, legend = TRUE, id = FALSE,
                                grid = TRUE, smooth = TRUE, groups = NULL, xlab = deparse1(substitute(x)),
                                ylab = deparse1(substitute(y)), col = carPalette()[-1L], pch = 1:8, cex = 1,
                                xlim = range(x, finite = TRUE), ylim = range(y, finite = TRUE), ...) {
  .refuseInDots("ellipse", "jitter", "log", "by.groups", "subset")
  if (!is.numeric(x)) return(invisible(boxplot(y ~ x, xlab = xlab, ylab = ylab, ...)))
  if (!boxplots %in% c("FALSE", "")) {
    on.exit(layout(1))
    .marginalBoxes(x, y, xlim, ylim)
  }
  .scatter(x, y, grid, type = "n", xlab = xlab, ylab = ylab, xlim = xlim, ylim = ylim, ...)
  members <- interaction(groups %||% numeric(length(x)), drop = TRUE)
  .drawGroups(x, y, members, regLine, smooth, col, pch, cex = cex)
  key <- .settingsFrom(legend, coords = NULL, title = if (is.list(groups)) names(groups))
  if (!is.null(groups) && !is.null(key)) {
    isAbove <- is.null(key$coords)
    graphics::legend(key$coords %||% list(x = par("usr")[1L], y = par("usr")[4L]), legend = levels(members),
                     title = key$title, col = col, pch = pch, horiz = isAbove, yjust = -0.1, xpd = NA)
  }
  both <- cbind(x, y)
  distances <- function() mahalanobis(both, colMeans(both, TRUE), cov(both, use = "complete.obs"))
  chosen <- .labelExtremes(x, y, list(distances()), id)
  if (is.null(chosen)) invisible() else sort(chosen)
}

scatterplotMatrix <- function(x, data = NULL, smooth = TRUE, regLine = TRUE, diagonal = TRUE, groups = NULL,
                              col = carPalette()[-1L], pch = 1:8, ...) {
  .refuseInDots("ellipse", "id", "transform", "by.groups", "subset")
  parts <- if (inherits(x, "formula")) .groupedFrame(x, data) else list(frame = x, groups = groups)
  members <- interaction(parts$groups %||% numeric(nrow(parts$frame)), drop = TRUE)
  distribution <- function(values, ...) {
    curves <- lapply(Filter(function(part) length(part) > 1L, split(values, members)), density, na.rm = TRUE)
    par(usr = c(par("usr")[1:2], 0, 1.2 * max(unlist(lapply(curves, `[[`, "y")))))
    Map(lines, curves, col = rep_len(col, length(curves)))
    rug(values)
  }
  panel <- function(x, y, ...) .drawGroups(x, y, members, regLine, smooth, col, pch, ...)
  pairs(parts$frame, panel = panel, diag.panel = if (!is.null(.settingsFrom(diagonal))) distribution, ...)
}

spm <- scatterplotMatrix

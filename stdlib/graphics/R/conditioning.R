# Scatter plots for ranges of one or two other variables.

co.intervals <- function(x, number = 6, overlap = 0.5) {
  x <- sort(x)
  size <- length(x) / (number * (1 - overlap) + overlap)
  starts <- (seq_len(number) - 1) * (1 - overlap) * size
  ends <- unique(cbind(x[round(1 + starts)], x[round(size + starts)]))
  steps <- diff(x)
  ends + rep(c(-0.5, 0.5) * if (any(steps > 0)) min(steps[steps > 0]) else 0, each = nrow(ends))
}

.conditionBars <- function(intervals, labels, vertical, fill) {
  rank <- seq_len(nrow(intervals))
  turned <- function(...) if (vertical) list(...)[c(2L, 1L, 4L, 3L)[seq_len(...length())]] else list(...)
  do.call(.newPlot, turned(range(intervals), c(0.5, max(rank) + 0.5)))
  do.call(rect, c(turned(intervals[, 1L], rank - 0.3, intervals[, 2L], rank + 0.3), col = unname(fill)))
  if (is.null(labels)) {
    axis(3 + vertical)
  } else {
    do.call(text, c(turned(rank, rank), list(labels, srt = 90 * vertical)))
  }
  box()
}

# The x, y and one or two conditions of a formula such as y ~ x | a * b, named by their code.
.conditionedVariables <- function(formula, data) {
  right <- formula[[length(formula)]]
  if (length(formula) != 3L || !identical(right[[1L]], quote(`|`))) {
    stop("invalid conditioning formula", call. = FALSE)
  }
  isPair <- is.call(right[[3L]]) && deparse1(right[[3L]][[1L]]) %in% c("*", "+")
  code <- c(right[[2L]], formula[[2L]], if (isPair) as.list(right[[3L]])[-1L] else right[[3L]])
  values <- setNames(lapply(code, eval, data, environment(formula)), vapply(code, deparse1, ""))
  lapply(values, function(value) if (is.character(value)) factor(value) else value)
}

# A row for each range of one condition: those chosen, or its levels, or overlapping intervals.
.conditionIntervals <- function(given, chosen, number, overlap) {
  if (is.null(chosen) && !is.factor(given)) return(co.intervals(given, number, overlap))
  if (is.character(chosen)) chosen <- match(chosen, levels(given))
  if (NCOL(chosen) == 2L) chosen else outer(chosen %||% seq_len(nlevels(given)), c(-0.5, 0.5), "+")
}

# Panels fill the rows from the bottom, and the bars of the conditions lie above them and to their right.
.layOutConditions <- function(rows, columns, shown) {
  cells <- matrix(seq_len(rows * columns), rows, byrow = TRUE)[rows:1, , drop = FALSE]
  if (shown[1L]) cells <- rbind(max(cells) + 1L, cells)
  if (shown[2L]) cells <- cbind(cells, c(if (shown[1L]) 0L, rep(max(cells) + 1L, rows)))
  layout(cells, c(rep(1, columns), columns / 4), c(if (shown[1L]) rows / 4, rep(1, rows)))
  par(mar = rep(0.5, 4L), oma = c(5, 5, 5, 5))
}

.conditionedAxes <- function(values, place, axlabels) {
  for (side in which(rev(place) == 1L & place %% 2L == 1L)) {
    along <- values[[side]]
    if (is.factor(along)) axis(side, seq_len(nlevels(along)), axlabels(along)) else axis(side)
  }
  box()
}

coplot <- function(formula, data, given.values, panel = points, rows, columns, show.given = TRUE,
                   col = par("fg"), pch = par("pch"), bar.bg = c(num = gray(0.8), fac = gray(0.95)),
                   xlab = NULL, ylab = NULL, subscripts = FALSE, axlabels = function(f) abbreviate(levels(f)),
                   number = 6, overlap = 0.5, xlim = .finiteRange(x), ylim = .finiteRange(y), ...) {
  values <- .conditionedVariables(formula, if (!missing(data)) data)
  titles <- names(values)
  x <- as.double(values[[1L]])
  y <- as.double(values[[2L]])
  givens <- unname(values[-(1:2)])
  isPair <- length(givens) == 2L
  ranges <- if (missing(given.values)) list(NULL) else given.values
  if (!is.list(ranges)) ranges <- list(ranges)
  intervals <- Map(.conditionIntervals, givens, ranges, number, overlap)[seq_along(givens)]
  counts <- vapply(intervals, nrow, 0L)
  if (isPair) {
    columns <- counts[1L]
    rows <- counts[2L]
  } else {
    if (missing(rows)) rows <- ceiling(counts / if (missing(columns)) ceiling(sqrt(counts)) else columns)
    if (missing(columns)) columns <- ceiling(counts / rows)
  }
  previous <- par(no.readonly = TRUE)
  on.exit(par(previous[c("mfrow", "mar", "oma")]))
  shown <- rep_len(show.given, 2L) & c(TRUE, isPair)
  .layOutConditions(rows, columns, shown)
  for (index in seq_len(rows * columns)) {
    .newPlot(xlim, ylim)
    if (index > prod(counts)) next
    place <- c((index - 1L) %% columns, (index - 1L) %/% columns) + 1L
    within <- function(given, ends, at) as.double(given) >= ends[at, 1L] & as.double(given) <= ends[at, 2L]
    chosen <- Reduce(`&`, Map(within, givens, intervals, if (isPair) place else index)) %in% TRUE
    grid(lty = "solid")
    own <- function(settings) rep_len(settings, length(x))[chosen]
    draw <- function(...) panel(x[chosen], y[chosen], col = own(col), pch = own(pch), ...)
    if (any(chosen)) if (subscripts) draw(subscripts = chosen, ...) else draw(...)
    .conditionedAxes(values, place, axlabels)
  }
  mtext(c(xlab[1L] %||% titles[1L], ylab[1L] %||% titles[2L]), 1:2, 3, outer = TRUE)
  for (which in which(shown)) {
    .conditionBars(intervals[[which]], levels(givens[[which]]), which == 2L,
                   bar.bg[1L + is.factor(givens[[which]])])
    mtext(list(xlab, ylab)[[which]][2L] %|NA|% paste("Given :", titles[2L + which]), 2L + which, 3, xpd = NA)
  }
  absent <- which(!do.call(stats::complete.cases, unname(values)))
  if (length(absent)) cat("\n", sprintf("Missing rows: %s", paste(absent, collapse = ", ")), "\n")
  invisible(if (length(absent)) absent)
}

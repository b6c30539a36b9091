# Arrays of scatter plots.

panel.smooth <- function(x, y, col = par("col"), bg = NA, pch = par("pch"), cex = 1, col.smooth = 2,
                         span = 2 / 3,
                         iter = 3, ...) {
  points(x, y, pch = pch, col = col, bg = bg, cex = cex)
  known <- is.finite(x) & is.finite(y)
  if (any(known)) lines(stats::lowess(x[known], y[known], f = span, iter = iter), col = col.smooth, ...)
}

pairs <- function(x, ...) UseMethod("pairs")

pairs.formula <- function(formula, data = NULL, ..., subset, na.action = stats::na.pass) {
  pairs(.frameOfCall(match.call(), parent.frame(), formula, na.action = na.action), ...)
}

pairs.default <- function(x, labels = colnames(x) %||% paste("var", seq_len(ncol(x))), panel = points, ...,
                          horInd = seq_len(ncol(x)), verInd = seq_len(ncol(x)), lower.panel = panel,
                          upper.panel = panel, diag.panel = NULL,
                          text.panel = function(x, y, label, cex, font) text(x, y, label, cex = cex,
                                                                             font = font),
                          label.pos = 0.5 + (!is.null(diag.panel)) / 3, line.main = 3, cex.labels = NULL,
                          font.labels = 1, row1attop = TRUE, gap = 1, log = "", horOdd = !row1attop,
                          verOdd = !row1attop) {
  x <- if (is.matrix(x)) x else data.matrix(as.data.frame(x))
  if (!is.numeric(x) && !is.logical(x)) stop("non-numeric argument to 'pairs'")
  if (ncol(x) < 2L) stop("only one column in the argument to 'pairs'")
  given <- list(...)
  main <- given[["main"]]
  previous <- par(mfrow = c(length(horInd), length(verInd)), mar = rep(gap / 2, 4L),
                  oma = given[["oma"]] %||% c(4, 4, if (is.null(main)) 4 else 6, 4))
  on.exit(par(previous))
  plain <- function(f, ..., main, oma, font.main, cex.main, xlab, ylab) match.fun(f)(...)
  isLog <- function(axis, column) if (is.numeric(log)) column %in% log else grepl(axis, log, fixed = TRUE)
  rows <- if (row1attop) horInd else rev(horInd)
  for (down in seq_along(rows)) for (across in seq_along(verInd)) {
    i <- rows[down]
    j <- verInd[across]
    .newPlot(given[["xlim"]] %||% .finiteRange(x[, j]), given[["ylim"]] %||% .finiteRange(x[, i]),
             paste0("", if (isLog("x", j)) "x", if (isLog("y", i)) "y"))
    draw <- if (i == j) diag.panel else if ((i < j) == row1attop) upper.panel else lower.panel
    if (i != j && is.null(draw)) next
    box()
    sides <- c(down == length(rows) && across %% 2L == !horOdd, across == 1L && down %% 2L == verOdd,
               down == 1L && across %% 2L == horOdd, across == length(verInd) && down %% 2L == !verOdd)
    for (side in which(sides)) plain(.annotate, axis, side, ...)
    if (i != j) plain(draw, as.vector(x[, j]), as.vector(x[, i]), ...)
    else if (!is.null(draw)) plain(draw, as.vector(x[, i]), ...)
    if (i != j || is.null(labels) || is.null(text.panel)) next
    par(xlog = FALSE, ylog = FALSE, usr = c(0, 1, 0, 1))
    text.panel(0.5, label.pos, labels[i], cex = cex.labels %||% max(0.8, min(2, 0.9 / max(strwidth(labels)))),
               font = font.labels)
  }
  if (!is.null(main)) {
    mtext(main, 3, line.main, outer = TRUE, cex = given[["cex.main"]] %||% par("cex.main"),
          font = given[["font.main"]] %||% par("font.main"))
  }
  invisible()
}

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
  if (is.null(labels)) axis(3 + vertical) else do.call(text,
      c(turned(rank, rank), list(labels, srt = 90 * vertical)))
  box()
}

coplot <- function(formula, data, given.values, panel = points, rows, columns, show.given = TRUE,
                   col = par("fg"),
                   pch = par("pch"), bar.bg = c(num = gray(0.8), fac = gray(0.95)), xlab = NULL, ylab = NULL,
                   subscripts = FALSE, axlabels = function(f) abbreviate(levels(f)), number = 6,
                   overlap = 0.5,
                   xlim = .finiteRange(x), ylim = .finiteRange(y), ...) {
  right <- formula[[length(formula)]]
  if (length(formula) != 3L || !identical(right[[1L]], quote(`|`))) stop("invalid conditioning formula")
  isPair <- is.call(right[[3L]]) && deparse1(right[[3L]][[1L]]) %in% c("*", "+")
  code <- c(right[[2L]], formula[[2L]], if (isPair) as.list(right[[3L]])[-1L] else right[[3L]])
  values <- lapply(code, eval, if (!missing(data)) data, environment(formula))
  values <- lapply(values, function(value) if (is.character(value)) factor(value) else value)
  titles <- vapply(code, deparse1, "")
  x <- as.double(values[[1L]])
  y <- as.double(values[[2L]])
  givens <- values[-(1:2)]
  intervals <- Map(function(given, number, overlap) {
    if (is.factor(given)) outer(seq_len(nlevels(given)), c(-0.5, 0.5), "+")
      else co.intervals(given, number, overlap)
  }, givens, rep_len(number, length(givens)), rep_len(overlap, length(givens)))
  if (!missing(given.values)) {
    asIntervals <- function(chosen, given) {
      if (is.character(chosen)) chosen <- match(chosen, levels(given))
      if (NCOL(chosen) == 2L) chosen else outer(chosen, c(-0.5, 0.5), "+")
    }
    intervals <- Map(asIntervals, if (is.list(given.values)) given.values else list(given.values), givens)
  }
  counts <- vapply(intervals, nrow, 0L)
  if (isPair || missing(rows)) rows <- if (isPair) counts[2L]
    else ceiling(counts / if (missing(columns)) ceiling(sqrt(counts)) else columns)
  if (isPair || missing(columns)) columns <- if (isPair) counts[1L] else ceiling(counts / rows)
  previous <- par(no.readonly = TRUE)
  on.exit(par(previous[c("mfrow", "mar", "oma")]))
  shown <- rep_len(show.given, 2L) & c(TRUE, isPair)
  cells <- matrix(seq_len(rows * columns), rows, byrow = TRUE)[rows:1, , drop = FALSE]
  if (shown[1L]) cells <- rbind(max(cells) + 1L, cells)
  if (shown[2L]) cells <- cbind(cells, c(if (shown[1L]) 0L, rep(max(cells) + 1L, rows)))
  layout(cells, c(rep(1, columns), columns / 4), c(if (shown[1L]) rows / 4, rep(1, rows)))
  par(mar = rep(0.5, 4L), oma = c(5, 5, 5, 5))
  for (index in seq_len(rows * columns)) {
    .newPlot(xlim, ylim)
    if (index > prod(counts)) next
    place <- c((index - 1L) %% columns, (index - 1L) %/% columns) + 1L
    within <- function(given, ends, at) as.double(given) >= ends[at, 1L] & as.double(given) <= ends[at, 2L]
    chosen <- Reduce(`&`, Map(within, givens, intervals, if (isPair) place else index)) %in% TRUE
    grid(lty = "solid")
    own <- function(settings) rep_len(settings, length(x))[chosen]
    if (any(chosen) && subscripts) panel(x[chosen], y[chosen], subscripts = chosen, col = own(col),
                                         pch = own(pch), ...)
    else if (any(chosen)) panel(x[chosen], y[chosen], col = own(col), pch = own(pch), ...)
    for (side in which(rev(place) == 1L & place %% 2L == 1L)) {
      if (!is.factor(values[[side]])) axis(side)
      else axis(side, seq_len(nlevels(values[[side]])), axlabels(values[[side]]))
    }
    box()
  }
  mtext(c(xlab[1L] %||% titles[1L], ylab[1L] %||% titles[2L]), 1:2, 3, outer = TRUE)
  for (which in which(shown)) {
    .conditionBars(intervals[[which]], levels(givens[[which]]), which == 2L,
                   bar.bg[1L + is.factor(givens[[which]])])
    mtext(list(xlab, ylab)[[which]][2L] %|NA|% paste("Given :", titles[2L + which]), 2L + which, 3, xpd = NA)
  }
  absent <- which(!do.call(stats::complete.cases, values))
  if (length(absent)) cat("\n", sprintf("Missing rows: %s", paste(absent, collapse = ", ")), "\n")
  invisible(if (length(absent)) absent)
}

# Arrays of scatter plots.

panel.smooth <- function(x, y, col = par("col"), bg = NA, pch = par("pch"), cex = 1, col.smooth = 2,
                         span = 2 / 3, iter = 3, ...) {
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
    if (i != j) {
      plain(draw, as.vector(x[, j]), as.vector(x[, i]), ...)
    } else if (!is.null(draw)) {
      plain(draw, as.vector(x[, i]), ...)
    }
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

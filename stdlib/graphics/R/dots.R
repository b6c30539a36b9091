# Displays of every single value: strip charts, dot charts and stem-and-leaf plots.

stripchart <- function(x, ...) UseMethod("stripchart")

stripchart.default <- function(x, method = "overplot", jitter = 0.1, offset = 1 / 3, vertical = FALSE,
                               group.names = names(groups), add = FALSE, at = NULL, xlim = NULL, ylim = NULL,
                               ylab = NULL, xlab = NULL, dlab = "", glab = "", log = "", pch = 0,
                               col = par("fg"), cex = par("cex"), axes = TRUE, frame.plot = axes, ...) {
  method <- match.arg(method, c("overplot", "jitter", "stack"))
  groups <- if (is.list(x)) x else list(x)
  count <- length(groups)
  at <- at %||% seq_len(count)
  if (!add) {
    values <- .finiteRange(unlist(groups))
    span <- c(1, count) + switch(method, overplot = 0, jitter = c(-1, 1) * jitter * if (count == 1L) 5 else 2,
                                 stack = if (count == 1L) c(0, 1) else c(0, 0.5))
    .newPlot(xlim %||% if (vertical) span else values, ylim %||% if (vertical) values else span, log, ...)
    if (frame.plot) box()
    if (axes && count > 1L) .annotate(axis, 2 - vertical, at = at, labels = group.names %||% seq_len(count),
                                      ...)
    if (axes) .annotate(axis, 1 + vertical, ...)
    title(xlab = xlab %||% if (vertical) glab else dlab, ylab = ylab %||% if (vertical) dlab else glab, ...)
  }
  step <- offset * cex * xyinch(par("cin"), FALSE)[2L - vertical]
  for (index in seq_len(count)) {
    own <- function(settings) rep_len(settings, index)[index]
    values <- if (method == "stack") sort(groups[[index]]) else groups[[index]]
    across <- at[index] + switch(method, overplot = numeric(length(values)),
                                 jitter = stats::runif(length(values), -jitter, jitter),
                                 stack = (seq_along(values) - match(values, values)) * own(step))
    points(if (vertical) across else values, if (vertical) values else across, col = own(col), pch = own(pch),
           cex = own(cex), ...)
  }
}

stripchart.formula <- function(x, data = NULL, dlab = NULL, ..., subset, na.action = NULL) {
  frame <- .frameOfCall(match.call(), parent.frame(), x, na.action = NULL)
  stripchart(split(frame[[1L]], frame[-1L]), dlab = dlab %||% names(frame)[1L], ...)
}

dotchart <- function(x, labels = NULL, groups = NULL, gdata = NULL, offset = 1 / 8, ann = par("ann"),
                     xaxt = par("xaxt"), frame.plot = TRUE, log = "", cex = par("cex"), pt.cex = cex,
                     pch = 21, gpch = 21, bg = par("bg"), color = par("fg"), gcolor = par("fg"),
                     lcolor = "gray", xlim = range(x[is.finite(x)]), main = NULL, xlab = NULL, ylab = NULL,
                     ...) {
  if (!is.numeric(x)) stop("'x' must be a numeric vector or matrix")
  force(cex)
  previous <- par("mar", "cex", "yaxs")
  on.exit(par(previous))
  par(cex = cex, yaxs = "i")
  labels <- labels %||% if (is.matrix(x)) rownames(x) %||% seq_len(nrow(x)) else names(x)
  if (is.matrix(x)) groups <- groups %||% col(x, as.factor = TRUE)
  headings <- levels(groups)
  plot.new()
  indent <- if (length(headings)) offset else 0
  room <- max(0, strwidth(labels, "inches") + indent, strwidth(headings, "inches"))
  if (room > 0) par(mai = replace(par("mai"), 2L, par("mai")[4L] + room + 0.1 + if (length(ylab)) 0.4 else 0))
  rank <- if (is.null(groups)) seq_along(x) else order(as.integer(groups), decreasing = TRUE)
  rows <- seq_along(x) + if (is.null(groups)) 0 else 2 * cumsum(c(0, diff(as.integer(groups)[rank]) != 0))
  plot.window(xlim, c(0, max(rows) + if (is.null(groups)) 1 else 2), log)
  each <- function(values) rep_len(values, length(x))[rank]
  write <- function(text, at, inches, col) {
    mtext(text, 2, (inches + 0.1) / par("csi"), at = at, adj = 0, col = col, las = 2, cex = cex, ...)
  }
  if (length(labels)) write(each(labels), rows, room - indent, each(color))
  abline(h = rows, lty = "dotted", col = lcolor)
  points(x[rank], rows, pch = each(pch), col = each(color), bg = each(bg), cex = pt.cex / cex)
  if (length(headings)) {
    tops <- tapply(rows, groups[rank], max) + 1
    write(headings[!is.na(tops)], tops[!is.na(tops)], room, gcolor)
    if (length(gdata)) abline(h = tops, lty = "dotted")
    if (length(gdata)) points(gdata, tops, pch = gpch, col = gcolor, bg = bg, cex = pt.cex / cex)
  }
  axis(1, xaxt = xaxt)
  if (frame.plot) box()
  if (ann) title(main = main, xlab = xlab, ...)
  if (ann && length(ylab)) title(ylab = ylab, line = par("mar")[2L] - 1.5, ...)
  invisible()
}

# What values are multiplied by to make leaves whole, and how many leaf values one stem covers.
.stemScale <- function(x, scale, atom) {
  if (x[length(x)] == x[1L]) return(c(10^(1 - floor(log10(atom + abs(x[1L]) / scale))), 10))
  spread <- atom + (x[length(x)] - x[1L]) / scale
  power <- floor(log10(spread))
  # Stems are 0.5, 1, 2, 5, ... wide. Larger samples go down that ladder.
  rung <- 3 * power + min(2, trunc(spread * 10^(1 - power) / 25)) - (length(x) > 25L) - (length(x) > 100L)
  c(10^(1 - rung %/% 3), c(5, 10, 20)[rung %% 3 + 1])
}

stem <- function(x, scale = 1, width = 80, atom = 1e-08) {
  if (!is.numeric(x)) stop("'x' must be numeric")
  x <- sort(as.double(x[is.finite(x)]))
  if (!length(x)) stop("no finite and non-missing values")
  if (scale <= 0) stop("'scale' must be positive")
  if (length(x) == 1L) return(invisible())
  scaling <- .stemScale(x, scale, atom)
  span <- scaling[2L]
  rounded <- trunc(x * scaling[1L] + ifelse(x < 0, -0.5, 0.5))
  # Stems count away from zero on each side, so there is a -0 as well as a 0.
  row <- ifelse(x < 0, -(abs(rounded) %/% span) - 1, rounded %/% span)
  rows <- min(row[1L], max(floor(x[1L] * scaling[1L] / span), row[1L] - (x[1L] >= 0))):max(row)
  stems <- paste0(ifelse(rows < 0, "-", ""),
                  sprintf("%.0f", (ifelse(rows < 0, -rows - 1, rows) * span) %/% 10))
  point <- 1 - floor(log10(scaling[1L]) + 0.5)
  where <- if (point == 0) {
    "at"
  } else {
    sprintf("%d digit(s) to the %s of", abs(point), if (point > 0) "right" else "left")
  }
  leaves <- vapply(split(abs(rounded) %% 10, factor(row, rows)), paste, "", collapse = "")
  shown <- substr(leaves, 1L, width - 2L * max(nchar(stems)) - 2L)
  excess <- ifelse(nchar(leaves) > width, paste0("+", nchar(leaves) - width), "")
  cat("\n  The decimal point is ", where, " the |\n\n", sep = "")
  cat(paste0("  ", format(stems, justify = "right"), " | ", shown, excess, "\n"), "\n", sep = "")
}

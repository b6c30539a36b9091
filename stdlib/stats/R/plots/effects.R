# Pictures of a model's effects.

plot.TukeyHSD <- function(x, ...) {
  for (term in names(x)) {
    intervals <- x[[term]]
    rows <- rev(seq_len(nrow(intervals)))
    plot(c(intervals[, 2:3]), c(rows, rows), type = "n", axes = FALSE, xlab = "", ylab = "", ...)
    axis(1, ...)
    axis(2, rows, rownames(intervals), ...)
    abline(h = rows, lwd = 0.5, col = "lightgray")
    abline(v = 0, lty = 2, lwd = 0.5)
    segments(intervals[, 2L], rows, intervals[, 3L], rows, ...)
    segments(intervals[, 1:3], rows - 0.1, intervals[, 1:3], rows + 0.1, ...)
    title(paste0(format(100 * attr(x, "conf.level"), digits = 2L), "% family-wise confidence level\n"),
          xlab = paste("Differences in mean levels of", term))
    box()
  }
}

interaction.plot <- function(x.factor, trace.factor, response, fun = mean, type = c("l", "p", "b", "o", "c"),
                             legend = TRUE, trace.label = deparse1(substitute(trace.factor)), fixed = FALSE,
                             xlab = deparse1(substitute(x.factor)),
                             ylab = paste(deparse1(substitute(fun)), "of ", deparse1(substitute(response))),
                             ylim = range(cells, na.rm = TRUE), lty = ncol(cells):1, col = 1,
                             pch = c(1L:9, 0, letters), xpd = NULL, leg.bg = par("bg"), leg.bty = "n",
                             xtick = FALSE, xaxt = par("xaxt"), axes = TRUE, xlim = NULL, ...) {
  type <- match.arg(type)
  cells <- tapply(response, list(x.factor, trace.factor), fun)
  at <- if (is.ordered(x.factor)) suppressWarnings(as.numeric(rownames(cells))) else NA
  if (anyNA(at)) at <- seq_len(nrow(cells))
  room <- c(-0.2 / length(at), if (legend) 0.2 + 0.02 * max(nchar(colnames(cells))) else 0.2 / length(at))
  matplot(at, cells, ..., type = type, xlim = xlim %||% (range(at) + room * diff(range(at))), ylim = ylim,
          xlab = xlab, ylab = ylab, axes = axes, xaxt = "n", col = col, lty = lty, pch = pch)
  if (axes) axis(1, at, rownames(cells), tick = xtick, xaxt = xaxt)
  if (!legend) return(invisible())
  rank <- if (fixed) seq_len(ncol(cells)) else order(cells[nrow(cells), ], decreasing = TRUE)
  ranked <- function(values) rep_len(values, ncol(cells))[rank]
  graphics::legend("topright", ranked(colnames(cells)), title = trace.label, col = ranked(col), inset = 0.02,
                   pch = if (type %in% c("p", "b", "o")) ranked(pch), lty = if (type != "p") ranked(lty),
                   bty = leg.bty, bg = leg.bg, xpd = xpd %||% par("xpd"))
  invisible()
}

# The values against which a term is drawn, and their name: its first variable, unless the term is used whole.
.termCarrier <- function(term, frame, data, envir, whole) {
  name <- if (whole) term else all.vars(str2lang(term))[1L]
  values <- if (is.factor(frame[[term]])) frame[[term]] else frame[[name]]
  if (is.null(values)) {
    values <- eval(as.name(name), data, envir)
    values <- values[match(rownames(frame), rownames(data) %||% names(values) %||% seq_along(values))]
  }
  list(name = name, values = if (is.character(values)) factor(values) else values)
}

# A curve for a numeric carrier, and a step for each level of a factor.
.traceTerm <- function(x, y, ...) {
  at <- as.double(x)
  if (is.factor(x)) segments(at - 0.4, y, at + 0.4, y, ...) else lines(at, y, ...)
}

termplot <- function(model, data = NULL, envir = environment(formula(model)), partial.resid = FALSE,
                     rug = FALSE, terms = NULL, se = FALSE, xlabs = NULL, ylabs = NULL, main = NULL,
                     col.term = 2, lwd.term = 1.5, col.se = "orange", lty.se = 2, lwd.se = 1,
                     col.res = "gray", cex = 1, pch = par("pch"), col.smth = "darkred", lty.smth = 2,
                     span.smth = 2 / 3, ask = FALSE, use.factor.levels = TRUE, smooth = NULL,
                     ylim = "common", plot = TRUE, transform.x = FALSE, ...) {
  # Only the cases that were fitted are drawn, so none is padded back in.
  model$na.action <- NULL
  predicted <- predict(model, type = "terms", se.fit = TRUE)
  effects <- predicted$fit[, terms %||% !grepl(":", colnames(predicted$fit)), drop = FALSE]
  errors <- predicted$se.fit[, colnames(effects), drop = FALSE]
  data <- data %||% eval(model$call$data, envir)
  labels <- setNames(nm = colnames(effects))
  carriers <- lapply(labels, .termCarrier, model.frame(model), data, envir, transform.x)
  curves <- lapply(labels, function(term) {
    x <- carriers[[term]]$values
    rows <- match(sort(unique(x)), x)
    curve <- data.frame(x = x[rows], y = unname(effects[rows, term]))
    if (se) curve$se <- unname(errors[rows, term])
    curve
  })
  names(curves) <- vapply(carriers, `[[`, "", "name")
  if (!plot) return(structure(curves, constant = attr(predicted$fit, "constant")))
  partial <- effects + if (partial.resid) residuals(model, "working") else 0
  margins <- if (se) 2 * errors else 0 * effects
  reach <- function(k) range(partial[, k], (effects + margins)[, k], (effects - margins)[, k])
  for (k in seq_along(curves)) {
    curve <- curves[[k]]
    x <- as.double(carriers[[k]]$values)
    discrete <- is.factor(curve$x)
    named <- discrete && use.factor.levels
    heights <- if (is.numeric(ylim)) ylim else reach(if (ylim == "common") TRUE else k)
    base::plot(
      range(x) + discrete * c(-0.5, 0.5), heights, type = "n", xlab = xlabs[k] %||% names(curves)[k],
      ylab = ylabs[k] %||% paste("Partial for", labels[k]), main = main[min(k, length(main))],
      xaxt = if (named) "n" else "s", ...
    )
    if (named) axis(1, as.double(curve$x), as.character(curve$x))
    .traceTerm(curve$x, curve$y, col = col.term, lwd = lwd.term)
    for (multiple in if (se) c(-2, 2)) {
      .traceTerm(curve$x, curve$y + multiple * curve$se, col = col.se, lty = lty.se, lwd = lwd.se)
    }
    if (partial.resid && (discrete || is.null(smooth))) {
      points(x, partial[, k], cex = cex, pch = pch, col = col.res)
    } else if (partial.resid) {
      smooth(
        x, partial[, k], lty = lty.smth, cex = cex, pch = pch, col = col.res, col.smooth = col.smth,
        span = span.smth
      )
    }
    if (rug) graphics::rug(x)
    if (rug && partial.resid) graphics::rug(partial[, k], side = 2L)
  }
  invisible(length(curves))
}

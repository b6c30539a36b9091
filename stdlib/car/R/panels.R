# What the plots share: a grid, labels for unusual points, smooth curves and arrays of panels.

carPalette <- function() c("black", "blue", "magenta", "cyan", "orange", "gray", "green3", "red")

.scatter <- function(x, y, grid, ...) {
  plot(x, y, panel.first = if (grid) graphics::grid(lty = 1, equilogs = FALSE), ...)
}

# A setting that is TRUE, FALSE or a list of changes, as a list of all its parts, or NULL when it is off.
.settingsFrom <- function(given, ...) {
  if (isFALSE(given) || is.null(given)) return(NULL)
  usual <- list(...)
  unknown <- setdiff(names(given), names(usual))
  if (length(unknown)) stop(sprintf("the setting '%s' is not supported in Rivet", unknown[1L]), call. = FALSE)
  replace(usual, names(given), as.list(given)[names(given)])
}

# Labels the points that are largest by each of `measures`, and gives their positions.
.labelExtremes <- function(x, y, measures, id, labels = names(y)) {
  id <- .settingsFrom(id, n = 2, labels = labels %||% seq_along(y), cex = 1, col = "black")
  if (is.null(id) || id$n == 0) return(NULL)
  chosen <- unique(unlist(lapply(measures, function(measure) head(order(-measure), id$n))))
  names <- as.character(id$labels[chosen])
  isRight <- grconvertX(x[chosen], to = "npc") > 0.5
  text(x[chosen], y[chosen], names, pos = ifelse(isRight, 2, 4), offset = 0.25, cex = id$cex, col = id$col,
       xpd = TRUE)
  if (identical(names, as.character(chosen))) chosen else setNames(chosen, names)
}

.drawBand <- function(x, lower, upper, col) {
  polygon(c(x, rev(x)), c(lower, rev(upper)), col = adjustcolor(col, 0.15), border = col)
}

# A local regression, with a band for the typical distance of the points above and below it.
.drawSmooth <- function(x, y, smooth, col, lty = 1, spread = FALSE) {
  smooth <- .settingsFrom(smooth, span = 2 / 3, spread = spread)
  if (is.null(smooth) || length(unique(x)) < 5L) return(invisible())
  at <- seq(min(x), max(x), length.out = 50L)
  curve <- function(rows, values, iterations) {
    fit <- lowess(x[rows], values[rows], smooth$span, iterations)
    approx(fit$x, fit$y, at, rule = 2, ties = mean)$y
  }
  centre <- curve(TRUE, y, 3L)
  errors <- y - approx(at, centre, x, rule = 2)$y
  reach <- function(rows) sqrt(pmax(curve(rows, errors^2, 0L), 0))
  if (smooth$spread && min(table(errors > 0)) >= 5L) {
    .drawBand(at, centre - reach(errors < 0), centre + reach(errors > 0), col)
  }
  lines(at, centre, col = col, lty = lty, lwd = 2)
}

# Calls `draw` for each name, in an array of up to nine panels to a page.
.inPanels <- function(names, layout, main, draw) {
  if (length(names) == 0L) stop("No plots specified", call. = FALSE)
  columns <- min(ceiling(sqrt(length(names))), 3L)
  shape <- layout %||% c(min(ceiling(length(names) / columns), 3L), columns)
  if (length(names) > 1L && !anyNA(shape)) {
    previous <- par(mfrow = shape, oma = c(0, 0, 1.5, 0), mar = c(5, 4, 1, 2) + 0.1)
    on.exit(par(previous))
  }
  results <- lapply(setNames(nm = names), draw)
  if (length(names) > 1L && !anyNA(shape)) mtext(main, outer = TRUE, cex = 1.2)
  invisible(results)
}

# The labels of the model's terms that a formula such as ~ . - x keeps.
.chosenTerms <- function(model, terms) {
  if (is.character(terms)) terms <- reformulate(terms)
  intersect(labels(stats::terms(update(formula(model), terms))), labels(stats::terms(model)))
}

.responseName <- function(model) deparse1(formula(model)[[2L]])

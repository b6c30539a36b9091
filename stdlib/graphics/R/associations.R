# How one variable depends on others, where some are categorical.

cdplot <- function(x, ...) UseMethod("cdplot")

cdplot.formula <- function(formula, data = list(), xlab = NULL, ylab = NULL, ..., subset = NULL,
                           weights = NULL) {
  frame <- .frameOfCall(match.call(), parent.frame(), formula)
  cdplot(frame[[2L]], frame[[1L]], xlab = xlab %||% names(frame)[2L], ylab = ylab %||% names(frame)[1L],
         weights = stats::model.weights(frame), ...)
}

cdplot.default <- function(x, y, plot = TRUE, tol.ylab = 0.05, ylevels = NULL, bw = "nrd0", n = 512,
                           from = NULL, to = NULL, col = NULL, border = 1, main = "",
                           xlab = deparse1(substitute(x)), ylab = deparse1(substitute(y)), yaxlabels = NULL,
                           xlim = range(x), ylim = c(0, 1), weights = NULL, ...) {
  if (!is.factor(y)) stop("dependent variable should be a factor")
  kinds <- if (is.numeric(ylevels)) levels(y)[ylevels] else ylevels %||% rev(levels(y))
  weights <- weights %||% rep(1, length(x))
  overall <- do.call(stats::density, c(list(as.double(x), bw, n = n, ...), from = from, to = to))
  mass <- function(rows) {
    sum(weights[rows]) * stats::density(as.double(x[rows]), overall$bw, n = n, from = overall$x[1L],
                                        to = overall$x[n],
                                        weights = weights[rows] / sum(weights[rows]), ...)$y
  }
  shares <- lapply(seq_along(kinds), function(last) mass(y %in% kinds[seq_len(last)]) / mass(TRUE))
  if (plot) {
    .newPlot(xlim, ylim, xaxs = "i", yaxs = "i")
    fills <- rep_len(col %||% gray.colors(length(kinds)), length(kinds))
    for (kind in rev(seq_along(kinds))) {
      polygon(overall$x[c(1L, seq_len(n), n)], c(0, shares[[kind]], 0), col = fills[kind], border = border)
    }
    Axis(x, side = 1)
    .categoryAxes(vapply(shares, `[`, 0, which.max(overall$x >= xlim[1L])), yaxlabels %||% kinds, tol.ylab)
    box()
    title(main, xlab = xlab, ylab = ylab)
  }
  invisible(setNames(lapply(shares[-length(kinds)], stats::approxfun, x = overall$x, rule = 2), kinds[-1L]))
}

# Cohen (1980) and Friendly (1992): each bar's area is the excess of a count over what independence expects.
assocplot <- function(x, col = c("black", "red"), space = 0.3, main = NULL, xlab = NULL, ylab = NULL) {
  if (length(dim(x)) != 2L) stop("'x' must be a 2-d contingency table")
  x <- x[, ncol(x):1, drop = FALSE]
  width <- sqrt(outer(rowSums(x), colSums(x)) / sum(x))
  height <- x / width - width
  widest <- apply(width, 1L, max)
  above <- apply(height, 2L, max)
  tallest <- above - apply(height, 2L, min)
  across <- cumsum(widest + space * mean(widest)) - (widest + space * mean(widest)) / 2
  base <- cumsum(tallest + space * mean(tallest)) - above - space * mean(tallest) / 2
  .newPlot(c(0, sum(widest) * (1 + space)), c(0, sum(tallest) * (1 + space)))
  abline(h = base, lty = 2)
  rect(across - width / 2, base[base::col(x)], across + width / 2, base[base::col(x)] + height,
       col = col[1L + (height < 0)])
  axis(1, across, rownames(x), tick = FALSE)
  axis(2, base, colnames(x), tick = FALSE)
  title(main, xlab = xlab %||% names(dimnames(x))[1L], ylab = ylab %||% names(dimnames(x))[2L])
}

# A statistic of the response at each level of each factor, against its overall value.
plot.design <- function(x, y = NULL, fun = mean, data = NULL, ..., ylim = NULL, xlab = "Factors", ylab = NULL,
                        main = NULL, xtick = FALSE) {
  statistic <- deparse1(substitute(fun))
  if (inherits(y, "formula")) x <- model.frame(y, x)
  if (inherits(x, "formula")) x <- model.frame(x, data)
  responses <- if (is.numeric(y)) {
    structure(list(y), names = deparse1(substitute(y)))
  } else {
    x[if (is.character(y)) y else vapply(x, is.numeric, NA)]
  }
  factors <- Filter(is.factor, x)
  if (length(factors) == 0L || length(responses) == 0L) stop("there must be a factor and a numeric response")
  for (name in names(responses)) {
    effects <- lapply(factors, function(levels) tapply(responses[[name]], levels, fun))
    places <- seq_along(effects)
    plot(NA, xlim = c(0, length(places) + 1), ylim = ylim %||% range(effects, na.rm = TRUE), xaxt = "n",
         xlab = xlab, ylab = ylab %||% paste(statistic, "of", name), main = main, ...)
    axis(1L, places, names(effects), tick = xtick)
    overall <- fun(responses[[name]])
    segments(0.5, overall, length(places) + 0.5, overall)
    for (place in places) {
      effect <- effects[[place]]
      segments(place, min(effect, na.rm = TRUE), place, max(effect, na.rm = TRUE))
      segments(place - 0.05, effect, place + 0.05, effect)
      text(place - 0.1, effect, names(effect), adj = 1)
    }
  }
}

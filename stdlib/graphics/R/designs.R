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

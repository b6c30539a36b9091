# The legends of continuous and binned colour scales.

# The colours of a bar from its low end, with the places and labels of its ticks.
.barContents <- function(legend) {
  scale <- legend$scale
  limits <- sort(.limitsOf(scale))
  if (legend$guide$kind == "colourbar") {
    colours <- .map(scale, seq(limits[1], limits[2], length.out = legend$guide$nbin %||% 300))
    at <- rescale(legend$key$.value, from = limits)
    return(list(colours = colours, at = at, labels = .labelsIn(legend$key)))
  }
  edges <- .binEdges(scale)
  shown <- if (legend$guide$show.limits %||% isTRUE(scale$show.limits)) {
    edges
  } else {
    intersect(edges, legend$key$.value)
  }
  at <- if (isFALSE(legend$guide$even.steps)) rescale(edges) else seq(0, 1, length.out = length(edges))
  labels <- if (length(shown) == nrow(legend$key)) .labelsIn(legend$key) else .labelsOf(scale, shown)
  colours <- .map(scale, .middles(edges))[findInterval((1:300 - 0.5) / 300, at)]
  list(colours = colours, at = at[match(shown, edges)], labels = labels)
}

.paintBarTicks <- function(at, box, guide, theme, across) {
  if (guide$kind != "colourbar" && is.null(theme$legend.ticks)) return(invisible())
  element <- merge_element(theme$legend.ticks %||% element_line(), element_line("white", 0.5 / .pt))
  if (isFALSE(guide$draw.ulim)) at <- at[-length(at)]
  if (isFALSE(guide$draw.llim)) at <- at[-1]
  for (shares in list(c(0, 0.2), c(0.8, 1))) {
    strip <- replace(box, if (across) 3:4 else 1:2, .placesAlong(box, shares, !across))
    .paintAcross(element, .placesAlong(box, at, across), strip, across)
  }
}

.paintBar <- function(bar, box, guide, theme, across) {
  colours <- .faded(if (across) bar$colours else rev(bar$colours), guide$alpha)
  columns <- if (across) length(colours) else 1
  .drawRaster(colours, columns, box[1], box[3], box[2] - box[1], box[4] - box[3], 0, FALSE)
  if (!is.null(theme$legend.frame)) {
    .paintBackground(.extend(calc_element("legend.frame", theme), fill = NA), box)
  }
  .paintBarTicks(bar$at, box, guide, theme, across)
}

.barBlock <- function(legend, theme, across) {
  bar <- .barContents(legend)
  guide <- legend$guide
  if (guide$reverse) bar <- .extend(bar, colours = rev(bar$colours), at = 1 - bar$at)
  names <- c("legend.key.width", "legend.key.height")
  size <- vapply(names, .lengthOf, 0, theme, USE.NAMES = FALSE)
  if (is.null(guide$theme[[names[2 - across]]])) size[2 - across] <- 5 * size[2 - across]
  ramp <- .block(size[1], size[2], function(box) .paintBar(bar, box, guide, theme, across))
  side <- theme$legend.text.position %||% if (across) "bottom" else "right"
  text <- .textBlock(.legendText("legend.text", side, theme), bar$labels)
  labels <- .extend(text, draw = function(box) {
    at <- .placesAlong(box, bar$at, across)
    if (across) text$draw(box, x = at) else text$draw(box, y = at)
  })
  .layered(list(ramp, labels), side)
}

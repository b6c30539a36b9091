# A key is painted from one row of data, on a panel whose coordinates run from zero to one.

.keyFrom <- function(glyph) {
  if (is.function(glyph)) glyph else get(paste0("draw_key_", glyph), mode = "function")
}

.keyPanel <- function(box, sideways) {
  place <- function(x, y) if (sideways) .withinBox(box, y, x) else .withinBox(box, x, y)
  list(place = place, box = box, curved = FALSE)
}

.filledIn <- function(data, ...) .frameOf(.overlay(list(...), unclass(data)))
.keyLine <- function(x, y, xend, yend) {
  function(data, panel, params) .paintSegments(data, panel, params, x, y, xend, yend)
}

.keyBox <- function(data, panel, left, bottom) {
  .paintRectangles(.set(data, xmin = left, xmax = 1 - left, ymin = bottom, ymax = 1 - bottom), panel)
}

draw_key_blank <- function(data, panel, params) NULL
draw_key_path <- .keyLine(0.1, 0.5, 0.9, 0.5)
draw_key_vpath <- .keyLine(0.5, 0.1, 0.5, 0.9)
draw_key_linerange <- draw_key_vpath
draw_key_vline <- .keyLine(0.5, 0, 0.5, 1)
draw_key_abline <- .keyLine(0, 0, 1, 1)
draw_key_timeseries <- .keyLine(c(0, 0.4, 0.6), c(0.1, 0.6, 0.4), c(0.4, 0.6, 1), c(0.6, 0.4, 0.9))

draw_key_point <- function(data, panel, params) {
  .paintPoints(.filledIn(data, x = 0.5, y = 0.5, shape = 19, size = 1.5), panel)
}

draw_key_dotplot <- function(data, panel, params) {
  draw_key_point(.set(data, shape = 21, size = 3, stroke = 0.5), panel)
}

draw_key_rect <- function(data, panel, params) {
  fill <- if (is.na(data[["fill"]] %||% NA)) data[["colour"]] else data$fill
  .keyBox(.set(data, fill = fill, colour = NA), panel, 0, 0)
}

draw_key_polygon <- function(data, panel, params) {
  inset <- (data[["linewidth"]] %||% 0) * .pt / 2 / diff(panel$box)[-2]
  .keyBox(data, panel, inset[1], inset[2])
}

draw_key_crossbar <- function(data, panel, params) {
  .keyBox(data, panel, 0.125, 0.25)
  .paintSegments(.set(data, alpha = NA), panel, params, 0.125, 0.5, 0.875)
}

draw_key_boxplot <- function(data, panel, params) {
  .paintSegments(.set(data, alpha = NA), panel, params, 0.5, c(0.1, 0.75), yend = c(0.25, 0.9))
  draw_key_crossbar(data, panel, params)
}

draw_key_pointrange <- function(data, panel, params) {
  draw_key_vpath(data, panel, params)
  draw_key_point(.set(data, size = 4 * (data[["size"]] %||% 1.5)), panel)
}

draw_key_smooth <- function(data, panel, params) {
  if (isTRUE(params[["se"]])) .keyBox(.set(data, colour = NA), panel, 0, 0)
  draw_key_path(.set(data, alpha = NA), panel, params)
}

.keyLetter <- function(data) .set(.filledIn(data, label = "a"), x = 0.5, y = 0.5, hjust = 0.5, vjust = 0.5)
draw_key_text <- function(data, panel, params) .geomText$draw(.keyLetter(data), panel, params)
draw_key_label <- function(data, panel, params) {
  .paintLabel(.keyLetter(data), panel, .overlay(.labelParameters, params))
}

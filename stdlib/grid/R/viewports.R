# A box is c(left, right, bottom, top) in points. Each device keeps a stack of viewports with their boxes.

.currentViewport <- function() {
  stack <- .deviceState()$viewports
  if (length(stack) > 0) stack[[length(stack)]] else list(box = c(rbind(0, 72 * dev.size("in"))))
}

.currentBox <- function() .currentViewport()$box

.push <- function(entry) {
  state <- .deviceState()
  state$viewports <- c(state$viewports, list(entry))
}

.inBox <- function(box, code) {
  .push(list(box = box))
  on.exit(popViewport())
  code
}

# No display list is kept, so `recording` changes nothing here or elsewhere.
grid.newpage <- function(recording = TRUE) {
  for (hook in getHook("before.grid.newpage")) try(match.fun(hook)())
  state <- .deviceState()
  state$viewports <- NULL
  .newPage()
  invisible()
}

.justification <- function(just) {
  if (is.numeric(just)) return(rep_len(just, 2))
  0.5 + (c("right", "top") %in% just - c("left", "bottom") %in% just) / 2
}

.withUnits <- function(x, units) if (is.unit(x)) x else unit(x, units)

viewport <- function(x = 0.5, y = 0.5, width = 1, height = 1, default.units = "npc", just = "centre",
                     layout = NULL, layout.pos.row = NULL, layout.pos.col = NULL, name = NULL) {
  place <- lapply(list(x = x, y = y, width = width, height = height), .withUnits, default.units)
  rest <- list(just = just, layout = layout, rows = layout.pos.row, columns = layout.pos.col, name = name)
  structure(c(place, rest), class = "viewport")
}

grid.layout <- function(nrow = 1, ncol = 1, widths = rep_len(1, ncol), heights = rep_len(1, nrow),
                        default.units = "null", respect = FALSE) {
  sized <- function(sizes, count) rep(.withUnits(sizes, default.units), length.out = count)
  parts <- list(widths = sized(widths, ncol), heights = sized(heights, nrow), respect = respect)
  structure(parts, class = "layout")
}

.across <- function(x, box) box[1] + .inPoints(x, box[2] - box[1])
.up <- function(y, box) box[3] + .inPoints(y, box[4] - box[3])

# The edges of something with x, y, width, height and just.
.edgesOf <- function(shape, box) {
  just <- .justification(shape$just)
  width <- .inPoints(shape$width, box[2] - box[1])
  height <- .inPoints(shape$height, box[4] - box[3])
  left <- .across(shape$x, box) - just[1] * width
  bottom <- .up(shape$y, box) - just[2] * height
  list(left, left + width, bottom, bottom + height)
}

# With `respect`, a "null" unit is as long across as it is up.
.cellsOf <- function(layout, rows, columns, box) {
  whole <- diff(box)[-2]
  sizes <- layout[c("widths", "heights")]
  perShare <- mapply(.shareLength, sizes, whole, USE.NAMES = FALSE)
  if (isTRUE(layout$respect)) perShare[] <- min(perShare)
  span <- function(axis, cells) {
    lengths <- .inPoints(sizes[[axis]], whole[axis]) + .sharesOf(sizes[[axis]]) * perShare[axis]
    cells <- cells %||% seq_along(lengths)
    if (max(cells) > length(lengths)) stop("invalid 'layout.pos.row' or 'layout.pos.col'")
    cumsum(c(0, lengths))[range(cells) + 0:1] + (whole[axis] - sum(lengths)) / 2
  }
  c(box[1] + span(1, columns), box[4] - rev(span(2, rows)))
}

pushViewport <- function(..., recording = TRUE) {
  for (child in list(...)) {
    parent <- .currentViewport()
    box <- if (is.null(parent$layout) || is.null(c(child$rows, child$columns))) {
      unlist(.edgesOf(child, parent$box))
    } else {
      .cellsOf(parent$layout, child$rows, child$columns, parent$box)
    }
    .push(list(box = box, layout = child$layout))
  }
}

popViewport <- function(n = 1, recording = TRUE) {
  state <- .deviceState()
  depth <- length(state$viewports)
  if (n > depth) stop("cannot pop the top-level viewport (grid and graphics output mixed?)")
  state$viewports <- state$viewports[seq_len(if (n == 0) 0 else depth - n)]
  invisible()
}

upViewport <- popViewport

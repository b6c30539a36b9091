# The page is put together from blocks. A block is a `size`, its width and height in points, and a function
# that draws it in a box, which is c(left, right, bottom, top).

.block <- function(width = 0, height = 0, draw = function(box) NULL) {
  list(size = unname(c(width, height)), draw = draw)
}
.sides <- c("left", "right", "bottom", "top")
.isAcross <- function(side) side %in% c("bottom", "top")

# How far a block at some side of something sticks out from it.
.depthOf <- function(block, side) block$size[1 + .isAcross(side)]

# The direction that leads away from a box at each of its four edges.
.outward <- function(edge) c(-1, 1, -1, 1)[edge]

# Points at shares of a box's width, or of its height.
.placesAlong <- function(box, shares, across) {
  if (across) box[1] + shares * (box[2] - box[1]) else box[3] + shares * (box[4] - box[3])
}

# The strip beside `box` that begins `offset` away from it.
.beside <- function(box, side, depth, offset = 0) {
  edge <- match(side, .sides)
  outward <- .outward(edge)
  box[c(edge - outward, edge)] <- box[edge] + outward * c(offset, offset + depth)
  box
}

# A margin's points, in the order of a box.
.marginOf <- function(margin) {
  if (is.null(margin)) numeric(4) else rep_len(.inPoints(margin), 4)[c(4, 2, 3, 1)]
}
.inset <- function(box, margins) box + margins * c(1, -1, 1, -1)
.lengthOf <- function(name, theme) .inPoints(calc_element(name, theme) %||% 0)[1]

.paintBackground <- function(element, box) {
  if (.isBlank(element)) return(invisible())
  do.call(.drawRectangles, c(as.list(box[c(1, 3, 2, 4)]), .pen(unclass(element), unclass(element), TRUE)))
}

.paintRules <- function(element, x, y, xend = x, yend = y) {
  if (length(x) > 0 && length(y) > 0 && !.isBlank(element)) {
    .paintSegments(unclass(element), .pagePanel, unclass(element), x, y, xend, yend)
  }
}

# Rules that cross a box, at places along its width or its height.
.paintAcross <- function(element, at, box, across) {
  if (across) .paintRules(element, at, box[3], yend = box[4]) else .paintRules(element, box[1], at, box[2])
}

# How far letters reach below the line, as a share of the font size.
.descent <- 0.21

.fontArguments <- function(element) {
  list(
    size = element$size, font = .fontFace(element$face), family = element$family,
    lineheight = 1.2 * element$lineheight
  )
}

# The upright boxes around labels once they are turned.
.textExtents <- function(element, labels) {
  size <- do.call(.measureText, c(list(labels), .fontArguments(element)))
  height <- size$height + .descent * element$size
  cosine <- abs(cospi(element$angle / 180))
  sine <- abs(sinpi(element$angle / 180))
  list(width = cosine * size$width + sine * height, height = sine * size$width + cosine * height)
}

# Text is justified within its box along its own direction, unless `x` or `y` give its places.
.textBlock <- function(element, labels) {
  if (.isBlank(element) || length(labels) == 0 || inherits(labels, "element_blank")) {
    return(.block(draw = function(box, ...) NULL))
  }
  if (is.language(labels)) labels <- as.expression(labels)
  extents <- .textExtents(element, labels)
  margins <- .marginOf(element$margin)
  just <- c(element$hjust[1], element$vjust[1])
  quarterTurns <- element$angle[1] %% 360 %/% 90
  anchor <- switch(quarterTurns + 1, just, c(1 - just[2], just[1]), 1 - just, c(just[2], 1 - just[1]))
  draw <- function(box, x = NULL, y = NULL) {
    at <- .withinBox(.inset(box, margins), anchor[1], anchor[2])
    place <- list(
      x %||% at$x, y %||% at$y, labels, element$hjust, element$vjust, element$angle, element$colour
    )
    do.call(.drawText, c(place, .fontArguments(element)))
  }
  .block(max(extents$width) + sum(margins[1:2]), max(extents$height) + sum(margins[3:4]), draw)
}

.padded <- function(block, margins, background) {
  .block(block$size[1] + sum(margins[1:2]), block$size[2] + sum(margins[3:4]), function(box) {
    .paintBackground(background, box)
    block$draw(.inset(box, margins))
  })
}

# The box of a block that keeps its own size, at shares of the room that is left over in `box`.
.aligned <- function(block, box, just) {
  corner <- box[c(1, 3)] + just * (diff(box)[-2] - block$size)
  c(rbind(corner, corner + block$size))
}

# Blocks from left to right, or from the top down. Without `just` they stretch across the row.
.lineUp <- function(blocks, across, gap = 0, just = NULL) {
  blocks <- unname(blocks)
  sizes <- vapply(blocks, `[[`, numeric(2), "size")
  lengths <- sizes[2 - across, ]
  starts <- cumsum(c(0, lengths + gap))
  size <- replace(c(max(sizes[1, ]), max(sizes[2, ])), 2 - across, sum(lengths) + gap * (length(blocks) - 1))
  .block(size[1], size[2], function(box) {
    for (index in seq_along(blocks)) {
      span <- starts[index] + c(0, lengths[index])
      cell <- if (across) c(box[1] + span, box[3:4]) else c(box[1:2], box[4] - rev(span))
      blocks[[index]]$draw(if (is.null(just)) cell else .aligned(blocks[[index]], cell, just))
    }
  })
}

# Blocks in order from the inside out, at some side of something.
.layered <- function(blocks, side, gap = 0) {
  if (length(blocks) == 0) return(.block())
  .lineUp(if (side %in% c("left", "top")) rev(blocks) else blocks, !.isAcross(side), gap)
}

# A block at some side of something, made to stick out by `depth`.
.deepened <- function(block, side, depth) {
  block$size[1 + .isAcross(side)] <- depth
  block
}

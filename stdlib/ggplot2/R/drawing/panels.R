.stripBlock <- function(lines, side, theme) {
  element <- .sideElement("strip.text", side, theme)
  if (.isBlank(element)) return(NULL)
  background <- calc_element(if (.isAcross(side)) "strip.background.x" else "strip.background.y", theme)
  blocks <- lapply(lines, function(line) .padded(.textBlock(element, line), numeric(4), background))
  .layered(if (side == "bottom") blocks else rev(blocks), side)
}

# Which panels have no neighbour at a side.
.isOutermost <- function(layout, side) {
  step <- list(left = c(0, -1), right = c(0, 1), bottom = c(1, 0), top = c(-1, 0))[[side]]
  !paste(layout$ROW + step[1], layout$COL + step[2]) %in% paste(layout$ROW, layout$COL)
}

# For each panel, its strips by side.
.stripsOf <- function(built) {
  facet <- built$plot$facet
  layout <- built$layout$layout
  strips <- rep(list(list()), nrow(layout))
  for (part in names(facet$sides)) {
    if (length(facet[[part]]) == 0) next
    side <- facet$sides[[part]]
    panels <- which(facet$kind == "wrap" | .isOutermost(layout, side))
    lines <- .stripLabels(facet, .rows(layout[names(facet[[part]])], panels))
    stripAt <- function(index) .stripBlock(lapply(lines, `[`, index), side, built$theme)
    blocks <- lapply(seq_along(panels), stripAt)
    depth <- max(0, unlist(lapply(blocks, .depthOf, side)))
    for (index in which(lengths(blocks) > 0)) {
      strips[[panels[index]]][[side]] <- .deepened(blocks[[index]], side, depth)
    }
  }
  strips
}

# For each panel, its axes by side.
.axesOf <- function(built) {
  plot <- built$plot
  facet <- plot$facet
  outermost <- sapply(.sides, .isOutermost, layout = built$layout$layout, simplify = FALSE)
  lapply(seq_along(built$layout$panel_params), function(panel) {
    axes <- list()
    for (view in .edgeViews(plot$coordinates, built$layout$panel_params[[panel]])) {
      guide <- .guideOf(view$scale, plot$guides)
      view$side <- .unlessWaived(guide$position, NULL) %||% view$side
      direction <- if (.isAcross(view$side)) "x" else "y"
      isOwn <- facet$kind == "wrap" && facet$free[[view$scale$aesthetics[1]]]
      needed <- isOwn || outermost[[view$side]][panel]
      if (needed || facet$allAxes[[direction]]) {
        axes[[view$side]] <- .axisBlock(view, guide, built$theme, needed || facet$allLabels[[direction]])
      }
    }
    axes
  })
}

# For each panel, the block of axis and strip at each side.
.surroundsOf <- function(built) {
  outside <- identical(built$theme$strip.placement, "outside")
  Map(.axesOf(built), .stripsOf(built), f = function(axes, strips) {
    sapply(.sides, simplify = FALSE, function(side) {
      blocks <- .withoutNulls(list(strips[[side]], axes[[side]]))
      .layered(if (outside) rev(blocks) else blocks, side)
    })
  })
}

# The room that each column or row of panels needs at a side. An axis may hang into an empty cell.
.roomAt <- function(side, surrounds, layout, facet) {
  line <- if (.isAcross(side)) layout$ROW else layout$COL
  depths <- vapply(surrounds, function(blocks) .depthOf(blocks[[side]], side), 0)
  edge <- if (side %in% c("left", "top")) 1 else max(line)
  if (!any(facet$free) && !side %in% facet$sides) depths[line != edge & .isOutermost(layout, side)] <- 0
  vapply(seq_len(max(line)), function(index) max(0, depths[line == index]), 0)
}

.panelWeights <- function(built, axis, line) {
  spans <- vapply(built$layout$panel_params, function(views) abs(diff(views[[axis]]$range)), 0)
  if (built$plot$facet$space[[axis]]) spans[match(seq_len(max(line)), line)] else rep(1, max(line))
}

# Fits the panels into `box`. Gives the box of each, the box around them all, and that with their surrounds.
.arrangePanels <- function(built, surrounds, box) {
  layout <- built$layout$layout
  room <- sapply(.sides, .roomAt, surrounds, layout, built$plot$facet, simplify = FALSE)
  gaps <- c(.lengthOf("panel.spacing.x", built$theme), .lengthOf("panel.spacing.y", built$theme))
  counts <- c(length(room$left), length(room$top))
  fixed <- c(sum(room$left, room$right), sum(room$top, room$bottom)) + gaps * (counts - 1)
  free <- pmax(diff(box)[-2] - fixed, 1)
  widths <- free[1] * proportions(.panelWeights(built, "x", layout$COL))
  heights <- free[2] * proportions(.panelWeights(built, "y", layout$ROW))
  aspect <- built$theme$aspect.ratio %||% .aspectOf(built$plot$coordinates, built$layout$panel_params[[1]])
  if (!is.null(aspect)) {
    excess <- heights[1] / widths[1] / aspect
    if (excess > 1) heights <- heights / excess else widths <- widths * excess
  }
  outer <- .aligned(.block(sum(widths) + fixed[1], sum(heights) + fixed[2]), box, 0.5)
  rights <- outer[1] + cumsum(room$left + widths + room$right + gaps[1]) - room$right - gaps[1]
  bottoms <- outer[4] - cumsum(room$top + heights + room$bottom + gaps[2]) + room$bottom + gaps[2]
  boxes <- cbind(
    (rights - widths)[layout$COL], rights[layout$COL], bottoms[layout$ROW], (bottoms + heights)[layout$ROW]
  )
  list(boxes = boxes, inner = c(range(boxes[, 1:2]), range(boxes[, 3:4])), outer = outer)
}

# A layer's rows that can be drawn, upright and split by panel.
.drawableRows <- function(layer, data) {
  if (.isEmpty(data)) return(list())
  geom <- layer$geom
  sideways <- !is.null(geom$orientation) && isTRUE(data[["flipped_aes"]][1])
  marked <- vapply(data, inherits, NA, "mapped_discrete")
  data <- flip_data(.setAll(data, lapply(unclass(data)[marked], unclass)), sideways)
  # A line that is drawn many times over would look heavier.
  if (isTRUE(geom$distinct)) data <- .distinct(data)
  needed <- c(.alternatives(geom$required), geom$complete)
  if (!isTRUE(geom$keepsGaps)) {
    data <- remove_missing(data, layer$params$na.rm, needed, geom$name)
  } else if (!layer$params$na.rm && !all(complete <- .isComplete(data, needed))) {
    inner <- ave(complete, data$group, FUN = .isWithinRun)
    if (!all(inner)) .warnRemoved(sum(!inner), geom$name)
  }
  list(sideways = sideways, panels = lapply(split(seq_len(nrow(data)), data$PANEL), .rows, data = data))
}

.paintPanel <- function(built, layers, index, box, page) {
  coord <- built$plot$coordinates
  theme <- built$theme
  views <- built$layout$panel_params[[index]]
  polar <- coord$kind == "polar"
  backdrop <- function() {
    .paintBackground(calc_element("panel.background", theme), box)
    if (polar) .paintPolarGrid(coord, views, box, theme) else .paintGrid(views, box, theme)
  }
  .clipTo(if (coord$clip == "off") page else box)
  if (!isTRUE(theme$panel.ontop)) backdrop()
  panel <- .panel(coord, views, box)
  Map(built$plot$layers, layers, f = function(layer, rows) {
    data <- rows$panels[[as.character(index)]]
    if (!.isEmpty(data)) {
      layer$geom$draw(data, if (rows$sideways) .sidewaysPanel(panel) else panel, layer$params)
    }
  })
  if (isTRUE(theme$panel.ontop)) backdrop()
  if (polar) .paintPolarLabels(coord, views, box, theme)
  .paintBackground(.extend(calc_element("panel.border", theme) %||% element_blank(), fill = NA), box)
  .clipTo(page)
}

.sideElement <- function(name, side, theme) {
  calc_element(paste(name, if (.isAcross(side)) "x" else "y", side, sep = "."), theme)
}

# Turned labels end at their ticks.
.turnedLabels <- function(element, angle, side) {
  if (is.null(angle) || .isBlank(element)) return(element)
  facing <- (angle + c(bottom = 0, top = 180, left = 90, right = 270)[[side]]) / 180
  .extend(
    element, angle = angle, hjust = (1 + sign(round(sinpi(facing), 3))) / 2,
    vjust = (1 + sign(round(cospi(facing), 3))) / 2
  )
}

.axisLabels <- function(view, side, guide, theme) {
  element <- .turnedLabels(.sideElement("axis.text", side, theme), .unlessWaived(guide$angle, NULL), side)
  labels <- if (is.character(view$labels)) paste(view$labels) else view$labels
  shares <- rescale(view$breaks, from = view$range)
  across <- .isAcross(side)
  rows <- split(seq_along(labels), (seq_along(labels) - 1) %% (guide$n.dodge %||% 1))
  lapply(rows, function(members) {
    text <- .textBlock(element, labels[members])
    .extend(text, draw = function(box) {
      at <- .placesAlong(box, shares[members], across)
      if (isTRUE(guide$check.overlap) && !.isBlank(element)) {
        extent <- .textExtents(element, labels[members])[[2 - across]]
        first <- unique(c(1, length(at), seq_along(at)))
        at[first[!.withoutOverlap((at - extent / 2)[first], 0 * first, extent[first], 1 + 0 * first)]] <- NA
      }
      if (across) text$draw(box, x = at) else text$draw(box, y = at)
    })
  })
}

# Where an axis has ticks, and the length of each as a multiple of the usual one.
.tickMarks <- function(view, guide) {
  if (!is.null(guide$logLengths)) {
    ticks <- .logTicks(sort(view$scale$transform$inverse(view$limits)), 10, scaled = FALSE)
    lengths <- rep_len(guide$logLengths[ticks$rank], length(ticks$at))
    return(list(at = view$warp(view$scale$transform$transform(ticks$at)), lengths = lengths))
  }
  minor <- if (isTRUE(guide$minor.ticks)) view$minor
  list(at = c(view$breaks, minor), lengths = rep(c(1, 0.75), c(length(view$breaks), length(minor))))
}

# The ends of an axis line, which a cap moves in to the outermost breaks.
.lineEnds <- function(view, cap) {
  capped <- c(cap %in% c("both", "lower", "TRUE"), cap %in% c("both", "upper", "TRUE"))
  if (any(capped)) ifelse(capped, range(view$breaks), view$range) else view$range
}

.tickBlock <- function(view, guide, theme) {
  side <- view$side
  across <- .isAcross(side)
  element <- .sideElement("axis.ticks", side, theme)
  reach <- .inPoints(.sideElement("axis.ticks.length", side, theme))
  ticks <- .tickMarks(view, guide)
  draw <- function(box) {
    edge <- match(side, .sides)
    base <- box[edge - .outward(edge)]
    places <- function(at) .placesAlong(box, rescale(at, from = view$range), across)
    rule <- function(element, from, to, far) {
      if (across) .paintRules(element, from, base, to, far) else .paintRules(element, base, from, far, to)
    }
    ends <- places(.lineEnds(view, as.character(guide$cap %||% "none")))
    rule(.sideElement("axis.line", side, theme), ends[1], ends[2], base)
    at <- places(ticks$at)
    rule(element, at, at, base + .outward(edge) * reach * ticks$lengths)
  }
  .deepened(.block(draw = draw), side, if (.isBlank(element)) 0 else max(reach * c(1, ticks$lengths), 0))
}

.axisBlock <- function(view, guide, theme, labelled = TRUE) {
  if (identical(guide$kind, "none")) return(.block())
  if (length(guide$theme) > 0) theme <- complete_theme(guide$theme, theme)
  labels <- if (labelled) .axisLabels(view, view$side, guide, theme)
  .layered(c(list(.tickBlock(view, guide, theme)), labels), view$side)
}

.paintGrid <- function(views, box, theme) {
  for (level in c("minor", "major")) {
    for (axis in c("y", "x")) {
      view <- views[[axis]]
      breaks <- if (level == "major") view$breaks else setdiff(view$minor, view$breaks)
      at <- .placesAlong(box, rescale(breaks, from = view$range), axis == "x")
      element <- calc_element(paste("panel.grid", level, axis, sep = "."), theme)
      .paintAcross(element, at, box, axis == "x")
    }
  }
}

.paintPolarGrid <- function(coord, views, box, theme) {
  turn <- views[[coord$theta]]
  reach <- views[[.swapAxes(coord$theta)]]
  outer <- rescale(0.45, from = coord$radii)
  element <- function(level, axis) calc_element(paste("panel.grid", level, axis, sep = "."), theme)
  for (level in c("minor", "major")) {
    shares <- rescale(if (level == "major") turn$breaks else turn$minor, from = turn$range)
    spokes <- c(.polarPlace(coord, box, shares, 0), .polarPlace(coord, box, shares, outer))
    do.call(.paintRules, c(list(element(level, coord$theta)), unname(spokes)))
  }
  ring <- element("major", .swapAxes(coord$theta))
  if (.isBlank(ring)) return(invisible())
  for (share in c(rescale(reach$breaks, from = reach$range), outer)) {
    do.call(.drawPaths, c(.polarPlace(coord, box, 0:120 / 120, share), .pen(unclass(ring), NULL)))
  }
}

# Labels go around the circle. Where the last meets the first, the two are joined by a slash.
.paintPolarLabels <- function(coord, views, box, theme) {
  view <- views[[coord$theta]]
  element <- calc_element("axis.text.x", theme)
  labels <- view$labels
  last <- length(labels)
  if (.isBlank(element) || last == 0) return(invisible())
  shares <- rescale(view$breaks, from = view$range)
  if (last > 1 && is.character(labels) && abs(diff(coord$arc) * (shares[last] - shares[1])) > 2 * pi - 0.05) {
    labels[c(1, last)] <- c("", paste0(labels[1], "/", labels[last]))
  }
  at <- .polarPlace(coord, box, shares, rescale(0.45, from = coord$radii))
  .textBlock(.extend(element, hjust = 0.5, vjust = 0.5), labels)$draw(box, at$x, at$y)
}

# The views that have an axis along the edge of a panel. In polar coordinates only the radius does.
.edgeViews <- function(coord, views) {
  if (coord$kind != "polar") {
    return(.withoutNulls(list(views$x, views$y, views$x$secondary, views$y$secondary)))
  }
  view <- views[[.swapAxes(coord$theta)]]
  breaks <- 0.5 + rescale(view$breaks, coord$radii, view$range)
  list(.extend(view, side = "left", breaks = breaks, range = c(0, 1)))
}

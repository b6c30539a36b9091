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
      at <- .withinBox(box, shares[members], shares[members])[[2 - across]]
      if (isTRUE(guide$check.overlap) && !.isBlank(element)) {
        extent <- .textExtents(element, labels[members])[[2 - across]]
        first <- unique(c(1, length(at), seq_along(at)))
        at[first[!.withoutOverlap((at - extent / 2)[first], 0 * first, extent[first], 1 + 0 * first)]] <- NA
      }
      if (across) text$draw(box, x = at) else text$draw(box, y = at)
    })
  })
}

.axisBlock <- function(view, guide, theme, labelled = TRUE) {
  if (identical(guide$kind, "none")) return(.block())
  if (length(guide$theme) > 0) theme <- complete_theme(guide$theme, theme)
  side <- view$side
  across <- .isAcross(side)
  ticks <- .sideElement("axis.ticks", side, theme)
  reach <- .inPoints(.sideElement("axis.ticks.length", side, theme))
  marks <- .block(0, 0, function(box) {
    edge <- match(side, .sides)
    outward <- if (edge %% 2 == 1) -1 else 1
    base <- box[edge - outward]
    places <- function(at) {
      .withinBox(box, rescale(at, from = view$range), rescale(at, from = view$range))[[2 - across]]
    }
    rule <- function(element, from, to, near, far) {
      if (across) .paintRules(element, from, near, to, far) else .paintRules(element, near, from, far, to)
    }
    cap <- as.character(guide$cap %||% "none")
    capped <- c(cap %in% c("both", "lower", "TRUE"), cap %in% c("both", "upper", "TRUE"))
    ends <- places(if (any(capped)) ifelse(capped, range(view$breaks), view$range) else view$range)
    rule(.sideElement("axis.line", side, theme), ends[1], ends[2], base, base)
    rule(ticks, places(view$breaks), places(view$breaks), base, base + outward * reach)
    if (isTRUE(guide$minor.ticks)) {
      rule(ticks, places(view$minor), places(view$minor), base, base + outward * reach * 0.75)
    }
  })
  marks$size[1 + across] <- if (.isBlank(ticks)) 0 else max(reach, 0)
  .layered(c(list(marks), if (labelled) .axisLabels(view, side, guide, theme)), side)
}

.paintGrid <- function(views, box, theme) {
  for (level in c("minor", "major")) {
    for (axis in c("y", "x")) {
      view <- views[[axis]]
      shares <- rescale(
        if (level == "major") view$breaks else setdiff(view$minor, view$breaks), from = view$range
      )
      at <- .withinBox(box, shares, shares)
      element <- calc_element(paste("panel.grid", level, axis, sep = "."), theme)
      if (axis == "x") {
        .paintRules(element, at$x, box[3], yend = box[4])
      } else {
        .paintRules(element, box[1], at$y, box[2])
      }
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
  list(
    .extend(
      view, side = "left", breaks = 0.5 + rescale(view$breaks, coord$radii, view$range), range = c(0, 1)
    )
  )
}

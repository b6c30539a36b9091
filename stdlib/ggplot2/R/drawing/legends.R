# For each layer that a legend shows, the data of its keys and which of them occur in the layer.
.glyphsOf <- function(legend, key, built) {
  glyphs <- Map(built$plot$layers, built$unscaled, f = function(layer, data) {
    shown <- .shownBy(layer, setdiff(names(key), c(".value", ".label")))
    if (is.null(shown)) return(NULL)
    layer$aes_params <- layer$aes_params[lengths(layer$aes_params) == 1 & names(layer$aes_params) != "label"]
    marks <- .withDefaults(layer, .frameOf(c(unclass(key)[shown], list(group = 1)), nrow(key)), built$theme)
    marks <- .frameOf(
      .overlay(marks, .sizeAsLinewidth(.standardised(legend$guide$override.aes), layer$geom)),
      nrow(key)
    )
    values <- unlist(
      lapply(unclass(data)[intersect(shown, names(data))], function(column) as.character(unique(column)))
    )
    always <- legend$scale$kind != "discrete" || isTRUE(layer$show.legend) || is.null(values)
    list(
      layer = layer, marks = marks, occurs = always | key$.value %in% values,
      sideways = isTRUE(data[["flipped_aes"]][1])
    )
  })
  .withoutNulls(glyphs)
}

.keyBlock <- function(glyphs, row, theme) {
  needed <- vapply(glyphs, function(glyph) {
    sum(glyph$marks[["size"]][row], glyph$marks[["linewidth"]][row], na.rm = TRUE) * 72 / 25.4
  }, 0)
  size <- pmax(c(.lengthOf("legend.key.width", theme), .lengthOf("legend.key.height", theme)), max(needed))
  .block(size[1], size[2], function(box) {
    .paintBackground(calc_element("legend.key", theme), box)
    for (glyph in Filter(function(glyph) glyph$occurs[row], glyphs)) {
      glyph$layer$geom$key(.rows(glyph$marks, row), .keyPanel(box, glyph$sideways), glyph$layer$params)
    }
  })
}

# Text at some side of something, which by default keeps a gap from it and is justified towards it.
.legendText <- function(name, side, theme) {
  element <- calc_element(name, theme)
  if (.isBlank(element)) return(element)
  own <- theme[[name]]
  gap <- .lengthOf("legend.key.spacing", theme) * (side == c("bottom", "left", "top", "right"))
  element$margin <- own$margin %||% unit(gap, "bigpts")
  if (name == "legend.text") element$hjust <- own$hjust %||% switch(side, right = 0, left = 1, 0.5)
  element
}

.labelsIn <- function(key) if (is.list(key$.label)) as.expression(key$.label) else key$.label

.keyGrid <- function(count, guide, across, byRow) {
  rows <- guide$nrow
  columns <- guide$ncol
  if (is.null(c(rows, columns))) {
    if (across) rows <- ceiling(count / 5) else columns <- ceiling(count / 20)
  }
  rows <- rows %||% ceiling(count / columns)
  columns <- columns %||% ceiling(count / rows)
  if (rows * columns < count) {
    .fail("`nrow` * `ncol` needs to be larger than the number of breaks (", count, ").")
  }
  index <- seq_len(count) - 1
  if (byRow) cbind(index %/% columns, index %% columns) + 1 else cbind(index %% rows, index %/% rows) + 1
}

.keysBlock <- function(legend, built, theme, across) {
  key <- legend$key
  if (legend$guide$reverse) key <- .rows(key, rev(seq_len(nrow(key))))
  glyphs <- .glyphsOf(legend, key, built)
  side <- theme$legend.text.position %||% "right"
  element <- .legendText("legend.text", side, theme)
  cells <- .keyGrid(nrow(key), legend$guide, across, isTRUE(theme$legend.byrow))
  rows <- seq_len(nrow(key))
  # Keys are as large as the largest in their row and column, and so are labels.
  evened <- function(blocks) {
    sizes <- vapply(blocks, `[[`, numeric(2), "size")
    sizes <- rbind(ave(sizes[1, ], cells[, 2], FUN = max), ave(sizes[2, ], cells[, 1], FUN = max))
    lapply(rows, function(row) .extend(blocks[[row]], size = sizes[, row]))
  }
  keys <- evened(lapply(rows, .keyBlock, glyphs = glyphs, theme = theme))
  labels <- evened(lapply(rows, function(row) .textBlock(element, .labelsIn(key)[row])))
  entries <- Map(function(key, label) .layered(list(key, label), side), keys, labels)
  gap <- if (across || !is.null(theme$legend.key.spacing.y)) .lengthOf("legend.key.spacing.y", theme) else 0
  columns <- lapply(split(entries, cells[, 2]), .lineUp, FALSE, gap)
  .lineUp(columns, TRUE, .lengthOf("legend.key.spacing.x", theme))
}

# The colours of a bar from its low end, with the places and labels of its ticks.
.barContents <- function(legend) {
  scale <- legend$scale
  limits <- sort(.limitsOf(scale))
  if (legend$guide$kind == "colourbar") {
    colours <- .map(scale, seq(limits[1], limits[2], length.out = legend$guide$nbin %||% 300))
    return(
      list(colours = colours, at = rescale(legend$key$.value, from = limits), labels = .labelsIn(legend$key))
    )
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

.barBlock <- function(legend, theme, across) {
  bar <- .barContents(legend)
  guide <- legend$guide
  if (guide$reverse) bar <- .extend(bar, colours = rev(bar$colours), at = 1 - bar$at)
  names <- c("legend.key.width", "legend.key.height")
  size <- vapply(names, .lengthOf, 0, theme, USE.NAMES = FALSE)
  if (is.null(guide$theme[[names[2 - across]]])) size[2 - across] <- 5 * size[2 - across]
  side <- theme$legend.text.position %||% if (across) "bottom" else "right"
  text <- .textBlock(.legendText("legend.text", side, theme), bar$labels)
  places <- function(box) .withinBox(box, bar$at, bar$at)[[2 - across]]
  ramp <- .block(size[1], size[2], function(box) {
    colours <- .faded(if (across) bar$colours else rev(bar$colours), guide$alpha)
    .drawRaster(
      colours, if (across) length(colours) else 1, box[1], box[3], diff(box)[1], diff(box)[3], 0, FALSE
    )
    if (!is.null(theme$legend.frame)) {
      .paintBackground(.extend(calc_element("legend.frame", theme), fill = NA), box)
    }
    ticks <- merge_element(theme$legend.ticks %||% element_line(), element_line("white", 0.5 / .pt))
    if (guide$kind != "colourbar" && is.null(theme$legend.ticks)) return()
    for (share in list(c(0, 0.2), c(0.8, 1))) {
      ends <- .withinBox(box, share, share)
      if (across) {
        .paintRules(ticks, places(box), ends$y[1], yend = ends$y[2])
      } else {
        .paintRules(ticks, ends$x[1], places(box), ends$x[2])
      }
    }
  })
  labels <- .extend(
    text,
    draw = function(box) if (across) text$draw(box, x = places(box)) else text$draw(box, y = places(box))
  )
  .layered(list(ramp, labels), side)
}

.legendBlock <- function(legend, built, position) {
  theme <- if (length(legend$guide$theme) > 0) {
    complete_theme(legend$guide$theme, built$theme)
  } else {
    built$theme
  }
  across <- (
    legend$guide$direction %||% theme$legend.direction %||% if (.isAcross(position)) "horizontal"
  ) %in% "horizontal"
  across <- isTRUE(across)
  isBar <- legend$guide$kind %in% c("colourbar", "coloursteps") && legend$scale$kind != "discrete"
  body <- if (isBar) .barBlock(legend, theme, across) else .keysBlock(legend, built, theme, across)
  side <- theme$legend.title.position %||% if (across) "left" else "top"
  title <- .textBlock(.legendText("legend.title", side, theme), legend$title)
  unstretched <- .extend(body, draw = function(box) body$draw(.aligned(body, box, c(0, 0.5))))
  .padded(
    .layered(list(unstretched, title), side), .marginOf(calc_element("legend.margin", theme)),
    calc_element("legend.background", theme)
  )
}

# The legends of a plot as one block for each place that has any.
.legendBoxes <- function(built) {
  theme <- built$theme
  legends <- .legendsOf(built)
  positions <- vapply(
    legends, function(legend) legend$guide$position %||% theme$legend.position %||% "right", ""
  )
  sapply(intersect(c(.sides, "inside"), positions), simplify = FALSE, function(position) {
    blocks <- lapply(legends[positions == position], .legendBlock, built, position)
    across <- if (is.null(theme$legend.box)) .isAcross(position) else theme$legend.box == "horizontal"
    gap <- .lengthOf(if (across) "legend.spacing.x" else "legend.spacing.y", theme)
    box <- .lineUp(blocks, across, gap, .justificationOf(theme$legend.box.just %||% c("left", "top")))
    .padded(
      box, .marginOf(calc_element("legend.box.margin", theme)), calc_element("legend.box.background", theme)
    )
  })
}

.justificationOf <- function(just) {
  if (is.numeric(just)) return(rep_len(just, 2))
  0.5 + (c("right", "top") %in% just - c("left", "bottom") %in% just) / 2
}

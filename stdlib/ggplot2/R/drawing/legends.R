# For each layer that a legend shows, the data of its keys and which of them occur in the layer.
.glyphsOf <- function(legend, key, built) {
  glyphs <- Map(built$plot$layers, built$unscaled, f = function(layer, data) {
    shown <- .shownBy(layer, setdiff(names(key), c(".value", ".label")))
    if (is.null(shown)) return(NULL)
    layer$aes_params <- layer$aes_params[lengths(layer$aes_params) == 1 & names(layer$aes_params) != "label"]
    marks <- .withDefaults(layer, .frameOf(c(unclass(key)[shown], list(group = 1)), nrow(key)), built$theme)
    marks <- .setAll(marks, .sizeAsLinewidth(.standardised(legend$guide$override.aes), layer$geom))
    columns <- unclass(data)[intersect(shown, names(data))]
    values <- unlist(lapply(columns, function(column) as.character(unique(column))))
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

.legendBlock <- function(legend, built, position) {
  theme <- built$theme
  if (length(legend$guide$theme) > 0) theme <- complete_theme(legend$guide$theme, theme)
  direction <- legend$guide$direction %||% theme$legend.direction
  across <- if (is.null(direction)) .isAcross(position) else direction == "horizontal"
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
.legendBoxes <- function(built, legends = .legendsOf(built)) {
  theme <- built$theme
  usual <- theme$legend.position %||% "right"
  positions <- vapply(legends, function(legend) legend$guide$position %||% usual, "")
  sapply(intersect(c(.sides, "inside"), positions), simplify = FALSE, function(position) {
    blocks <- lapply(legends[positions == position], .legendBlock, built, position)
    across <- if (is.null(theme$legend.box)) .isAcross(position) else theme$legend.box == "horizontal"
    gap <- .lengthOf(if (across) "legend.spacing.x" else "legend.spacing.y", theme)
    box <- .lineUp(blocks, across, gap, .justification(theme$legend.box.just %||% c("left", "top")))
    .padded(
      box, .marginOf(calc_element("legend.box.margin", theme)), calc_element("legend.box.background", theme)
    )
  })
}

# Tables as graphics. A theme styles the `core`, the `colhead` and the `rowhead`, each with its text
# (`fg_params`) and its background (`bg_params`).

.tableTheme <- function(stripes, heading, border) {
  function(base_size = 12, base_colour = "black", base_family = "", padding = unit(c(4, 4), "mm"), ...) {
    part <- function(fill, ...) {
      text <- list(col = base_colour, fontsize = base_size, fontfamily = base_family, ...)
      list(fg_params = text, bg_params = list(fill = fill, col = border, lwd = 1.5), padding = padding)
    }
    parts <- list(
      core = part(stripes), colhead = part(heading, fontface = 2),
      rowhead = part(NA, fontface = 3, hjust = 1, x = 0.95)
    )
    utils::modifyList(parts, list(...))
  }
}

ttheme_default <- .tableTheme(c("grey95", "grey90"), "grey80", "white")
ttheme_minimal <- .tableTheme(NA, NA, NA)

# A rectangle of cells in one style, with the room that each needs, at some `rows` and `columns`.
.cellsIn <- function(labels, style, rows, columns) {
  extent <- do.call(.measureText, c(list(as.character(labels)), .fontOf(style$fg_params)))
  padding <- .inPoints(style$padding)
  list(
    labels = as.character(labels), style = style, row = rep(rows, length(columns)),
    column = rep(columns, each = length(rows)), width = extent$width + padding[1],
    height = extent$height + padding[2]
  )
}

.drawCells <- function(cells, left, bottom, width, height) {
  ground <- cells$style$bg_params
  text <- cells$style$fg_params
  .drawRectangles(left, bottom, left + width, bottom + height, ground$col, ground$fill, ground$lwd)
  place <- list(left + width * (text[["x"]] %||% 0.5), bottom + height / 2, cells$labels)
  do.call(.drawText, c(place, list(text$hjust %||% 0.5, 0.5, text$rot %||% 0, text$col), .fontOf(text)))
}

tableGrob <- function(d, rows = rownames(d), cols = colnames(d), theme = ttheme_default(), vp = NULL) {
  body <- seq_len(nrow(d)) + !is.null(cols)
  across <- seq_len(ncol(d)) + !is.null(rows)
  parts <- list(.cellsIn(as.matrix(d), theme$core, body, across))
  if (!is.null(cols)) parts$heading <- .cellsIn(cols, theme$colhead, 1, across)
  if (!is.null(rows)) parts$margin <- .cellsIn(rows, theme$rowhead, body, 1)
  gathered <- function(field) unlist(lapply(parts, `[[`, field))
  widths <- c(tapply(gathered("width"), gathered("column"), max))
  heights <- c(tapply(gathered("height"), gathered("row"), max))
  .grob(c("gtable", "gTree"), list(vp = vp, extent = c(sum(widths), sum(heights))), function(table, box) {
    lefts <- mean(box[1:2]) - sum(widths) / 2 + cumsum(widths) - widths
    bottoms <- mean(box[3:4]) + sum(heights) / 2 - cumsum(heights)
    for (cells in parts) {
      .drawCells(cells, lefts[cells$column], bottoms[cells$row], widths[cells$column], heights[cells$row])
    }
  })
}

grid.table <- function(...) grid.draw(tableGrob(...))

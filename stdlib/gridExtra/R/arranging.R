.asTitle <- function(title, rot) if (is.character(title)) textGrob(title, rot = rot) else title

# Draws the titles around a box and gives what is left of it.
.drawTitles <- function(titles, padding, box) {
  for (side in rev(which(lengths(titles) > 0))) {
    inward <- if (side %% 2 == 1) 1 else -1
    edge <- box[side] + inward * (.extentOf(titles[[side]])[(side + 1) %/% 2] + .inPoints(padding))
    .inBox(replace(box, side + inward, edge), grid.draw(titles[[side]]))
    box[side] <- edge
  }
  box
}

.drawArrangement <- function(arrangement, box) {
  .inBox(.drawTitles(arrangement$titles, arrangement$padding, box), {
    pushViewport(viewport(layout = arrangement$grid))
    for (index in seq_along(arrangement$grobs)) {
      cells <- arrangement$cells[[index]]
      pushViewport(viewport(layout.pos.row = cells[1:2], layout.pos.col = cells[3:4]))
      tryCatch(grid.draw(arrangement$grobs[[index]]), finally = popViewport())
    }
    popViewport()
  })
}

.fillCells <- function(count, nrow, ncol, as.table) {
  if (is.null(nrow) && is.null(ncol)) nrow <- n2mfrow(count)[1]
  nrow <- nrow %||% ceiling(count / ncol)
  ncol <- ncol %||% ceiling(count / nrow)
  if (nrow * ncol < count) stop("nrow * ncol >= n is not TRUE")
  cells <- matrix(seq_len(nrow * ncol), nrow, ncol, byrow = TRUE)
  if (as.table) cells else cells[nrow:1, , drop = FALSE]
}

arrangeGrob <- function(..., grobs = list(...), layout_matrix = NULL, vp = NULL, name = "arrange",
                        as.table = TRUE, nrow = NULL, ncol = NULL, widths = NULL, heights = NULL, top = NULL,
                        bottom = NULL, left = NULL, right = NULL, padding = unit(0.5, "line")) {
  if (!all(vapply(grobs, inherits, NA, c("grob", "ggplot", "gList")))) {
    stop("only 'grobs' allowed in \"gList\"")
  }
  if (!is.null(widths)) ncol <- ncol %||% length(widths)
  if (!is.null(heights)) nrow <- nrow %||% length(heights)
  places <- layout_matrix %||% .fillCells(length(grobs), nrow, ncol, as.table)
  cells <- lapply(sort(unique(c(places)))[seq_along(grobs)], function(id) {
    c(range(row(places)[which(places == id)]), range(col(places)[which(places == id)]))
  })
  parts <- list(
    grobs = grobs, cells = cells, name = name, vp = vp, padding = padding, draw = .drawArrangement,
    grid = grid.layout(nrow(places), ncol(places), widths %||% 1, heights %||% 1),
    titles = Map(.asTitle, list(left, right, bottom, top), c(90, -90, 0, 0))
  )
  structure(parts, class = c("gtable", "gTree", "grob", "gDesc"))
}

grid.arrange <- function(..., newpage = TRUE) {
  arrangement <- arrangeGrob(...)
  if (newpage) grid.newpage()
  grid.draw(arrangement)
  invisible(arrangement)
}

plot.gtable <- function(x, ...) {
  grid.newpage()
  grid.draw(x)
}

tableGrob <- function(d, rows = rownames(d), cols = colnames(d), vp = NULL) {
  body <- rbind(cols, as.matrix(format(d)))
  cells <- cbind(if (!is.null(rows)) c(if (!is.null(cols)) "", rows), body)
  inHeader <- row(cells) <= !is.null(cols)
  inMargin <- col(cells) <= !is.null(rows)
  font <- ifelse(inMargin, 3, 1 + inHeader)
  widths <- apply(matrix(.measureText(cells, font = font)$width, nrow(cells)), 2, max) + 11.3
  height <- 20
  draw <- function(table, box) {
    right <- (mean(box[1:2]) - sum(widths) / 2 + cumsum(widths))[col(cells)]
    left <- right - widths[col(cells)]
    bottom <- mean(box[3:4]) + height * (nrow(cells) / 2 - row(cells))
    fill <- ifelse(inHeader, "grey80", c("grey95", "grey90")[row(cells) %% 2 + 1])
    .drawRectangles(left, bottom, right, bottom + height, "white", replace(fill, inMargin, NA), 1.5)
    .drawText((left + right) / 2, bottom + height / 2, cells, vjust = 0.5, font = font)
  }
  parts <- list(vp = vp, draw = draw, extent = c(sum(widths), height * nrow(cells)))
  structure(parts, class = c("gtable", "gTree", "grob", "gDesc"))
}

grid.table <- function(...) grid.draw(tableGrob(...))

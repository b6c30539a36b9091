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
                        bottom = NULL, left = NULL, right = NULL, padding = unit(0.5, "line"),
                        respect = FALSE) {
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
    grobs = grobs, cells = cells, name = name, vp = vp, padding = padding,
    grid = grid.layout(nrow(places), ncol(places), widths %||% 1, heights %||% 1, respect = respect),
    titles = Map(.asTitle, list(left, right, bottom, top), c(90, -90, 0, 0))
  )
  .grob(c("gtable", "gTree"), parts, .drawArrangement)
}

grid.arrange <- function(..., newpage = TRUE) {
  arrangement <- arrangeGrob(...)
  if (newpage) grid.newpage()
  grid.draw(arrangement)
  invisible(arrangement)
}

# `top` may be code that mentions the page, `g`, and their number, `npages`. Each page fills by column.
marrangeGrob <- function(grobs, ..., ncol, nrow, layout_matrix = matrix(seq_len(nrow * ncol), nrow, ncol),
                         top = quote(paste("page", g, "of", npages))) {
  pages <- split(grobs, (seq_along(grobs) - 1) %/% max(layout_matrix, na.rm = TRUE))
  caller <- parent.frame()
  arranged <- lapply(seq_along(pages), function(page) {
    title <- eval(top, list(g = page, npages = length(pages)), caller)
    arrangeGrob(grobs = pages[[page]], ..., layout_matrix = layout_matrix, top = title)
  })
  structure(arranged, class = c("arrangelist", "list"))
}

print.arrangelist <- function(x, ...) {
  for (page in x) plot(page)
  invisible(x)
}

plot.gtable <- function(x, ...) {
  grid.newpage()
  grid.draw(x)
}

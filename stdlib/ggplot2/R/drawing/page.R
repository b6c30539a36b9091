.axisTitles <- function(built) {
  plot <- built$plot
  views <- built$layout$panel_params[[1]][c("x", "y")]
  if (plot$coordinates$kind == "polar") {
    theta <- plot$coordinates$theta
    views <- list(.extend(views[[theta]], side = "bottom"), .extend(views[[.swapAxes(theta)]], side = "left"))
  }
  titles <- list()
  for (view in views) {
    guide <- .guideOf(view$scale, plot$guides)
    title <- .titleOf(view$scale, guide, plot$labels)
    titles[[.unlessWaived(guide$position, NULL) %||% view$side]] <- title
    if (!is.null(view$secondary)) titles[[view$secondary$side]] <- .secondaryTitle(view$scale, title)
  }
  elements <- lapply(setNames(nm = names(titles)), .sideElement, name = "axis.title", theme = built$theme)
  Map(.textBlock, elements, titles)
}

.legendJustification <- function(position, theme) {
  .justification(calc_element(paste0("legend.justification.", position), theme) %||% "center")
}

# What stands at each side of the panels, from the inside out.
.marginalia <- function(built, legends, within) {
  theme <- built$theme
  titles <- .axisTitles(built)
  heading <- function(name, placement) {
    text <- .textBlock(calc_element(paste0("plot.", name), theme), built$plot$labels[[name]])
    if (!identical(theme[[placement]], "plot")) return(text)
    .extend(text, draw = function(box) text$draw(c(within[1:2], box[3:4])))
  }
  headings <- list(
    top = list(heading("subtitle", "plot.title.position"), heading("title", "plot.title.position")),
    bottom = list(heading("caption", "plot.caption.position"))
  )
  sapply(.sides, simplify = FALSE, function(side) {
    legend <- legends[[side]]
    gap <- .lengthOf("legend.box.spacing", theme)
    placed <- function(box) legend$draw(.aligned(legend, box, .legendJustification(side, theme)))
    boxed <- if (!is.null(legend)) list(.block(gap, gap), .extend(legend, draw = placed))
    .layered(c(.withoutNulls(list(titles[[side]])), boxed, headings[[side]]), side)
  })
}

# Draws the tag, and gives the part of `box` that it leaves.
.paintTag <- function(built, box) {
  tag <- .textBlock(calc_element("plot.tag", built$theme), built$plot$labels[["tag"]])
  position <- built$theme$plot.tag.position %||% "topleft"
  taken <- if (is.character(position)) vapply(.sides, grepl, NA, position) else logical(4)
  tag$draw(.aligned(tag, box, .justification(if (is.character(position)) .sides[taken] else position)))
  .inset(box, unname(taken) * rep(tag$size, each = 2))
}

.paintPlot <- function(built, box) {
  theme <- built$theme
  page <- c(rbind(0, 72 * dev.size("in")))
  .clipTo(page)
  .paintBackground(calc_element("plot.background", theme), box)
  box <- .paintTag(built, .inset(box, .marginOf(calc_element("plot.margin", theme))))
  legends <- .legendBoxes(built)
  marginalia <- .marginalia(built, legends, box)
  depths <- unlist(Map(.depthOf, marginalia, .sides), use.names = FALSE)
  surrounds <- .surroundsOf(built)
  places <- .arrangePanels(built, surrounds, .inset(box, depths))
  layers <- Map(.drawableRows, built$plot$layers, built$data)
  for (index in seq_along(surrounds)) .paintPanel(built, layers, index, places$boxes[index, ], page)
  for (edge in 1:4) {
    side <- .sides[edge]
    for (index in seq_along(surrounds)) {
      block <- surrounds[[index]][[side]]
      block$draw(.beside(places$boxes[index, ], side, .depthOf(block, side)))
    }
    offset <- abs(places$outer[edge] - places$inner[edge])
    marginalia[[side]]$draw(.beside(places$inner, side, depths[edge], offset))
  }
  if (!is.null(legends$inside)) {
    just <- .legendJustification("inside", theme)
    at <- theme$legend.position.inside %||% just
    anchor <- rep(unlist(.withinBox(places$inner, at[1], at[2]), use.names = FALSE), each = 2)
    legends$inside$draw(.aligned(legends$inside, anchor, just))
  }
}

.plotGrob <- function(built) {
  force(built)
  .grob(c("gtable", "gTree"), list(name = "layout"), function(grob, box) .paintPlot(built, box))
}

# The legends alone, which scripts take out of a plot to share them between several.
.legendGrob <- function(built) {
  legends <- .legendsOf(built)
  if (length(legends) == 0 || identical(built$theme$legend.position, "none")) return(NULL)
  .grob(c("gtable", "gTree"), list(name = "guide-box"), function(grob, box) {
    for (block in .legendBoxes(built, legends)) block$draw(.aligned(block, box, 0.5))
  })
}

ggplot_gtable <- function(data) {
  grobs <- .withoutNulls(list(.legendGrob(data)))
  .extend(.plotGrob(data), grobs = grobs, layout = .frame(name = rep("guide-box", length(grobs))))
}

ggplotGrob <- function(x) ggplot_gtable(ggplot_build(x))
grid.draw.ggplot <- function(x, recording = TRUE) grid.draw(.plotGrob(ggplot_build(x)))

print.ggplot <- function(x, newpage = is.null(vp), vp = NULL, ...) {
  grob <- .plotGrob(ggplot_build(set_last_plot(x)))
  if (newpage) grid.newpage()
  grob$vp <- vp
  grid.draw(grob)
  invisible(x)
}

plot.ggplot <- print.ggplot

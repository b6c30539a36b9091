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
  Map(
    function(title, side) .textBlock(.sideElement("axis.title", side, built$theme), title), titles,
    names(titles)
  )
}

.legendJustification <- function(position, theme) {
  .justificationOf(calc_element(paste0("legend.justification.", position), theme) %||% "center")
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
  tag$draw(.aligned(tag, box, .justificationOf(if (is.character(position)) .sides[taken] else position)))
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
    marginalia[[side]]$draw(
      .beside(places$inner, side, depths[edge], abs(places$outer[edge] - places$inner[edge]))
    )
  }
  if (!is.null(legends$inside)) {
    just <- .legendJustification("inside", theme)
    at <- theme$legend.position.inside %||% just
    anchor <- rep(unlist(.withinBox(places$inner, at[1], at[2]), use.names = FALSE), each = 2)
    legends$inside$draw(.aligned(legends$inside, anchor, just))
  }
}

ggplot_gtable <- function(data) {
  force(data)
  draw <- function(grob, box) .paintPlot(data, box)
  structure(list(name = "layout", draw = draw), class = c("gtable", "gTree", "grob", "gDesc"))
}

ggplotGrob <- function(x) ggplot_gtable(ggplot_build(x))
grid.draw.ggplot <- function(x, recording = TRUE) grid.draw(ggplotGrob(x))

print.ggplot <- function(x, newpage = is.null(vp), vp = NULL, ...) {
  grob <- ggplotGrob(set_last_plot(x))
  if (newpage) grid.newpage()
  grob$vp <- vp
  grid.draw(grob)
  invisible(x)
}

plot.ggplot <- print.ggplot

.openImage <- function(device, filename, inches, dpi, ...) {
  if (is.function(device)) {
    resolution <- if ("res" %in% names(formals(device))) list(units = "in", res = dpi)
    return(do.call(device, c(list(filename, width = inches[1], height = inches[2], ...), resolution)))
  }
  known <- list(
    png = png, jpg = jpeg, jpeg = jpeg, bmp = bmp, tif = tiff, tiff = tiff, pdf = pdf, svg = svg,
    ps = postscript, eps = postscript
  )
  if (!nzchar(device)) {
    .fail(
      "Cannot save to ", filename, ".\nEither supply `filename` with a file extension or supply `device`."
    )
  }
  .openImage(
    known[[device]] %||% .fail("Unknown graphics device \"", device, "\""), filename, inches, dpi, ...
  )
}

.imageInches <- function(size, units, dpi, scale, limitsize) {
  perInch <- c(`in` = 1, cm = 2.54, mm = 25.4, px = dpi)[[units]]
  inches <- size / perInch * scale
  if (anyNA(inches)) {
    inches <- ifelse(is.na(inches), scale * if (is.null(dev.list())) 7 else dev.size("in"), inches)
    message("Saving ", paste(signif(inches * perInch, 3), collapse = " x "), " ", units, " image")
  }
  if (limitsize && any(inches >= 50)) {
    .fail(
      "Dimensions exceed 50 inches (`height` and `width` are specified in '", units, "' not pixels).\n",
      "If you're sure you want a plot that big, use `limitsize = FALSE`."
    )
  }
  inches
}

ggsave <- function(filename, plot = get_last_plot(), device = NULL, path = NULL, scale = 1, width = NA,
                   height = NA, units = c("in", "cm", "mm", "px"), dpi = 300, limitsize = TRUE, bg = NULL,
                   create.dir = FALSE, ...) {
  if (!is.character(filename)) .fail("`filename` must be a single string.")
  if (!is.null(path)) filename <- file.path(path, filename)
  if (create.dir) dir.create(dirname(filename), FALSE, TRUE)
  if (!dir.exists(dirname(filename))) {
    .fail(
      "Cannot find directory '", dirname(filename),
      "'.\nPlease supply an existing directory or use `create.dir = TRUE`."
    )
  }
  if (is.character(dpi)) dpi <- c(screen = 72, print = 300, retina = 320)[[dpi]]
  inches <- .imageInches(c(width, height), match.arg(units), dpi, scale, limitsize)
  # Building comes first, so that a faulty plot leaves an existing file alone.
  pages <- lapply(
    if (is.object(plot)) list(plot) else plot, function(page) if (is_ggplot(page)) ggplotGrob(page) else page
  )
  if (length(pages) == 0) .fail("There is no plot to save.")
  previous <- dev.cur()
  .openImage(
    device %||% tolower(tools::file_ext(filename)), filename, inches, dpi, bg = bg %||% "transparent", ...
  )
  on.exit({
    dev.off()
    if (previous > 1) dev.set(previous)
  })
  for (page in pages) {
    grid.newpage()
    grid.draw(page)
  }
  invisible(filename)
}

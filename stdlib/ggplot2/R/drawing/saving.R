# Writing a plot to a file.

.openImage <- function(device, filename, inches, dpi, ...) {
  if (is.function(device)) {
    resolution <- if ("res" %in% names(formals(device))) list(units = "in", res = dpi)
    return(do.call(device, c(list(filename, width = inches[1], height = inches[2], ...), resolution)))
  }
  known <- list(
    png = png, jpg = jpeg, jpeg = jpeg, bmp = bmp, tif = tiff, tiff = tiff, pdf = pdf, svg = svg,
    ps = postscript, eps = postscript
  )
  if (!nzchar(device)) .fail("Cannot save to ", filename, ". Give it a file extension, or supply `device`.")
  if (is.null(known[[device]])) .fail("Unknown graphics device \"", device, "\"")
  .openImage(known[[device]], filename, inches, dpi, ...)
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
  pages <- if (is.list(plot) && inherits(plot, c("gg", "grob"))) list(plot) else plot
  pages <- lapply(pages, function(page) if (is_ggplot(page)) .plotGrob(ggplot_build(page)) else page)
  if (length(pages) == 0) .fail("There is no plot to save.")
  previous <- dev.cur()
  device <- device %||% tolower(tools::file_ext(filename))
  .openImage(device, filename, inches, dpi, bg = bg %||% "transparent", ...)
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

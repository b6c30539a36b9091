# A chunk's plots: their device, their files and their Markdown.

# Opens a device that writes each page into `folder`, under its number.
.openFigureDevice <- function(options, folder) {
  dir.create(folder)
  pattern <- file.path(folder, "%d")
  if (options$dev == "svg") {
    svg(pattern, options$fig.width, options$fig.height)
  } else {
    png(pattern, options$fig.width, options$fig.height, units = "in", res = options$dpi)
  }
  dev.cur()
}

fig_path <- function(suffix = "", options = opts_current$get(), number = options$fig.cur %||% 1L) {
  paste0(options$fig.path, options$label, "-", number, sub("^([^.])", ".\\1", suffix))
}

fig_chunk <- function(label, ext = "", number = 1L, fig.path = opts_chunk$get("fig.path")) {
  fig_path(ext, list(fig.path = fig.path, label = label), number)
}

# Copies a page to the folder of figures, and gives its path from the output.
.saveFigure <- function(page, options) {
  path <- fig_path(options$dev, options)
  target <- if (grepl("^(/|[A-Za-z]:)", path)) path else file.path(opts_knit$get("output.dir"), path)
  dir.create(dirname(target), showWarnings = FALSE, recursive = TRUE)
  file.copy(page, target, overwrite = TRUE)
  path
}

# Turns plot events into figures. A page appears once, after the last code that drew on it.
.withFigures <- function(events, options, folder) {
  places <- which(.kindsOf(events) == "plot")
  places <- places[!duplicated(vapply(events[places], `[[`, 0L, "text"), fromLast = TRUE)]
  keep <- options$fig.keep
  if (is.character(keep)) keep <- switch(keep, none = FALSE, first = 1L, last = length(places), TRUE)
  places <- places[.chosen(keep, length(places))]
  for (index in seq_along(places)) {
    own <- .figureOptions(options, index, length(places))
    path <- .saveFigure(file.path(folder, events[[places[index]]]$text), own)
    events[[places[index]]] <- .event("figure", knit_hooks$get("plot")(path, own))
  }
  events[.kindsOf(events) != "plot"]
}

# The options for one of a chunk's figures: some may have a value for each.
.figureOptions <- function(options, index, count) {
  names <- c("fig.cap", "fig.alt", "fig.align", "fig.link", "out.width", "out.height", "out.extra")
  given <- Filter(length, options[names])
  options[names(given)] <- lapply(given, function(values) rep_len(values, count)[[index]])
  options[c("fig.cur", "fig.num")] <- list(index, count)
  options
}

.figuresMarkdown <- function(paths, options) {
  one <- function(index) knit_hooks$get("plot")(paths[index], .figureOptions(options, index, length(paths)))
  paste(vapply(seq_along(paths), one, ""), collapse = "")
}

.linked <- function(image, template, options) {
  if (is.null(options$fig.link)) image else sprintf(template, image, options$fig.link)
}

.imageMarkdown <- function(x, options) {
  caption <- options$fig.cap %||% if (.isRendering()) "" else paste("plot of chunk", options$label)
  if (is.na(caption)) caption <- ""
  is_last <- identical(options$fig.cur, options$fig.num)
  is_plain <- !length(unlist(options[c("out.width", "out.height", "out.extra", "fig.alt")]))
  if (!is_plain || options$fig.align != "default") return(.figureHtml(x, caption, is_last, options))
  image <- .linked(paste0("![", caption, "](", gsub(" ", "%20", x), ")"), "[%s](%s)", options)
  if (.isRendering()) return(paste0("\n\n", image, "\n\n"))
  paste0(image, if (nzchar(caption) && !is_last) "\n\n")
}

# Figures that are held share one box and one caption.
.figureHtml <- function(path, caption, is_last, options) {
  margins <- c(left = "auto auto auto 0", center = "auto", right = "auto 0 auto auto")
  side <- setdiff(options$fig.align, "default")
  attribute <- function(name, value) sprintf("%s=\"%s\"", name, .escapeHtml(value))
  attributes <- c(
    attribute("width", options$out.width), attribute("height", options$out.height), options$out.extra,
    if (!nzchar(caption)) attribute("style", sprintf("display: block; margin: %s;", margins[side]))
  )
  source <- paste(attribute("src", path), attribute("alt", options$fig.alt %||% caption))
  image <- paste("<img", source, paste(attributes, collapse = " "), "/>")
  image <- .linked(image, "<a href=\"%2$s\" target=\"_blank\">%1$s</a>", options)
  is_held <- options$fig.show == "hold"
  opens <- !is_held || identical(options$fig.cur, 1L)
  closes <- !is_held || is_last
  # Rivet's Markdown reader, unlike Pandoc, needs blank lines around HTML.
  gap <- if (.isRendering()) "\n\n"
  box <- paste0("<div class=\"figure\"", sprintf(" style=\"text-align: %s\"", side), ">\n")
  paste0(
    if (opens) paste0(gap, if (nzchar(caption)) box), image,
    if (closes) paste0(if (nzchar(caption)) sprintf("\n<p class=\"caption\">%s</p>\n</div>", caption), gap),
    collapse = ""
  )
}

include_graphics <- function(path, auto_pdf = FALSE, dpi = NULL, rel_path = TRUE,
                             error = getOption("knitr.graphics.error", TRUE)) {
  absent <- path[!grepl("^https?://", path) & !file.exists(path)]
  if (error && length(absent)) stop("Cannot find the file(s): ", paste0("\"", absent, "\"", collapse = "; "))
  structure(path, class = c("knit_image_paths", "knit_asis"), dpi = dpi)
}

# Devices. Each has an environment, which starts with its size (inches), pointsize, colours and family.

.startDevice <- function(name, width, height, pointsize = 12, bg = "transparent", fg = "black", family = "",
                         resolution = 72, ...) {
  .openDevice(name, width, height, bg, resolution = resolution, ...)
  settings <- list(size = c(width, height), pointsize = pointsize, bg = bg, fg = fg, family = family,
                   resolution = resolution, ask = FALSE)
  list2env(settings, .deviceState())
  invisible()
}

# Scripts print the name of the default device, which under Rscript is "pdf".
.defaultDevice <- function(width = 7, height = 7, pointsize = 12, bg = "transparent", ...) {
  .startDevice("pdf", width, height, pointsize, bg)
}

dev.new <- function(..., noRStudioGD = FALSE) {
  device <- getOption("device")
  if (is.null(device)) .defaultDevice(...) else match.fun(device)(...)
  invisible()
}

X11 <- function(display = "", width = 7, height = 7, pointsize = 12, gamma, bg = "transparent", ...) {
  .defaultDevice(width, height, pointsize, bg)
}

x11 <- X11

.printOptions <- list2env(list(
  pdf = list(width = 7, height = 7, onefile = TRUE, family = "Helvetica", title = "R Graphics Output",
             fonts = NULL, version = "1.4", paper = "special", encoding = "default", bg = "transparent",
             fg = "black", pointsize = 12, pagecentre = TRUE, colormodel = "srgb", useDingbats = FALSE,
             useKerning = TRUE, fillOddEven = FALSE, compress = TRUE),
  postscript = list(onefile = TRUE, family = "Helvetica", title = "R Graphics Output", fonts = NULL,
                    encoding = "default", bg = "transparent", fg = "black", width = 0, height = 0,
                    horizontal = TRUE, pointsize = 12, paper = "default", pagecentre = TRUE, print.it = FALSE,
                    command = "default", colormodel = "srgb", useKerning = TRUE, fillOddEven = FALSE),
  changed = list()
))

.optionsFor <- function(format, given = list()) {
  settings <- .printOptions[[format]]
  given <- c(.printOptions$changed[[format]], given)
  names(given) <- names(settings)[pmatch(names(given), names(settings), duplicates.ok = TRUE)]
  if (anyNA(names(given))) stop("invalid argument name in the options of ", format, "()", call. = FALSE)
  settings[names(given)] <- given
  settings
}

.changeOptions <- function(format, given, reset) {
  previous <- .optionsFor(format)
  .optionsFor(format, given)
  .printOptions$changed[[format]] <- c(if (!reset) .printOptions$changed[[format]], given)
  if (reset || length(given)) invisible(previous) else previous
}

pdf.options <- function(..., reset = FALSE) .changeOptions("pdf", list(...), reset)

ps.options <- function(..., reset = FALSE, override.check = FALSE) {
  .changeOptions("postscript", list(...), reset)
}

setEPS <- function(...) ps.options(onefile = FALSE, horizontal = FALSE, paper = "special", width = 7,
                                   height = 7, ...)

setPS <- function(...) ps.options(onefile = TRUE, horizontal = TRUE, paper = "default", width = 0,
                                  height = 0, ...)

# In inches.
.paperSizes <- list(a4 = c(21, 29.7) / 2.54, a4r = c(29.7, 21) / 2.54, letter = c(8.5, 11), us = c(8.5, 11),
                    usr = c(11, 8.5), legal = c(8.5, 14), executive = c(7.25, 10.5))

.startPrintDevice <- function(format, file, settings) {
  size <- c(settings$width, settings$height)
  name <- tolower(if (settings$paper == "default") getOption("papersize", "letter") else settings$paper)
  sheet <- NULL
  if (name != "special") {
    paper <- .paperSizes[[name]]
    if (is.null(paper)) {
      stop(simpleError(sprintf("invalid paper type '%s' (%s)", settings$paper, format), sys.call(-1L)))
    }
    if (isTRUE(settings$horizontal)) paper <- sort(paper, decreasing = TRUE)
    # A plot that is unsized or too large leaves a quarter of an inch all round.
    size <- ifelse(size < 0.1 | size > paper - 0.5, paper - 0.5, size)
    sheet <- c(if (settings$pagecentre) 36 * (paper - size) else c(0, 0), floor(72 * paper))
  }
  .startDevice(format, size[1L], size[2L], settings$pointsize, settings$bg, settings$fg, settings$family,
               file = file, format = format, onefile = settings$onefile, title = settings$title,
               sheet = sheet)
}

pdf <- function(file = if (settings$onefile) "Rplots.pdf" else "Rplot%03d.pdf", width, height, ...) {
  given <- c(if (!missing(width)) list(width = width), if (!missing(height)) list(height = height), list(...))
  settings <- .optionsFor("pdf", given)
  .startPrintDevice("pdf", file, settings)
}

postscript <- function(file = if (settings$onefile) "Rplots.ps" else "Rplot%03d.ps", ...) {
  settings <- .optionsFor("postscript", list(...))
  .startPrintDevice("postscript", file, settings)
}

.vectorDevice <- function(name, format, default, paged) {
  function(filename = default, width = 7, height = 7, pointsize = 12, onefile = paged, family = "sans",
           bg = "white", antialias, fallback_resolution, symbolfamily) {
    .startDevice(name, width, height, pointsize, bg, family = family, file = filename, format = format,
                 onefile = onefile && paged)
  }
}

svg <- .vectorDevice("svg", "svg", "Rplot%03d.svg", FALSE)
cairo_pdf <- .vectorDevice("cairo_pdf", "pdf", "Rplots.pdf", TRUE)
cairo_ps <- .vectorDevice("cairo_ps", "postscript", "Rplots.ps", TRUE)

.bitmapDevice <- function(format) {
  function(filename = paste0("Rplot%03d.", format), width = 480, height = 480, units = "px", pointsize = 12,
           bg = "white", res = NA, ..., quality = 75, family = "") {
    # These choose among the ways in which GNU R paints and packs a picture, where Rivet has one.
    unknown <- setdiff(...names(), c("type", "antialias", "compression", "symbolfamily", "restoreConsole"))
    if (length(unknown) > 0L) stop(sprintf("unused argument (%s)", unknown[1L]))
    units <- match.arg(units, c("in", "px", "cm", "mm"))
    if (units != "px" && is.na(res)) stop("'res' must be specified unless 'units = \"px\"'")
    if (is.na(res)) res <- 72
    pixels <- floor(c(width, height) * switch(units, px = 1, `in` = res, cm = res / 2.54, mm = res / 25.4))
    .startDevice(format, pixels[1L] / res, pixels[2L] / res, pointsize, bg, family = family, resolution = res,
                 file = filename, format = format, quality = quality)
  }
}

png <- .bitmapDevice("png")
jpeg <- .bitmapDevice("jpeg")
bmp <- .bitmapDevice("bmp")
tiff <- .bitmapDevice("tiff")

dev.next <- function(which = dev.cur()) {
  open <- dev.list()
  c(open[open > which], open, dev.cur())[1L]
}

dev.prev <- function(which = dev.cur()) {
  open <- rev(dev.list())
  c(open[open < which], open, dev.cur())[1L]
}

graphics.off <- function() {
  for (which in dev.list()) dev.off(which)
}

dev.size <- function(units = c("in", "cm", "px")) {
  device <- .deviceState()
  device$size * switch(match.arg(units), `in` = 1, cm = 2.54, px = device$resolution)
}

dev.interactive <- function(orNone = FALSE) interactive() && (orNone || dev.cur() > 1L)

deviceIsInteractive <- function(name = NULL) c("X11", "X11cairo", "quartz", "windows", "JavaGD", name)

devAskNewPage <- function(ask = NULL) {
  device <- .deviceState()
  previous <- device$ask
  if (is.null(ask)) return(previous)
  device$ask <- isTRUE(ask)
  invisible(previous)
}

# A page is shown only when a command ends, and is always recorded, so these have nothing to change.
dev.hold <- function(level = 1L) invisible(0L)
dev.flush <- function(level = 1L) invisible(0L)

dev.control <- function(displaylist = c("inhibit", "enable")) {
  match.arg(displaylist)
  if (dev.cur() == 1L) stop("dev.control() called without an open graphics device")
}

dev.capabilities <- function(what = NULL) {
  can <- list(semiTransparency = TRUE, transparentBackground = TRUE, rasterImage = "yes", capture = FALSE,
              locator = FALSE, events = character())
  if (is.null(what)) can else can[pmatch(what, names(can), 0L)]
}

recordPlot <- function(load = NULL, attach = NULL) {
  if (dev.cur() == 1L) stop("no current device to record from")
  structure(list(page = .recordPage(), plotting = as.list(.deviceState())$plotting), class = "recordedplot")
}

replayPlot <- function(x, reloadPkgs = FALSE) {
  if (!inherits(x, "recordedplot")) stop("argument is not of class \"recordedplot\"")
  .replayPage(x$page)
  if (!is.null(x$plotting)) graphics:::.restorePlotting(x$plotting)
  invisible()
}

print.recordedplot <- function(x, ...) {
  replayPlot(x)
  invisible(x)
}

recordGraphics <- function(expr, list, env) eval(substitute(expr), list, env)

dev.copy <- function(device, ..., which = dev.next()) {
  if (dev.cur() == 1L) stop("cannot copy from the null device")
  recording <- recordPlot()
  if (!missing(device)) {
    device(...)
  } else if (which == dev.cur()) {
    stop("cannot copy device to itself")
  } else {
    dev.set(which)
  }
  replayPlot(recording)
  dev.cur()
}

dev.print <- function(device = postscript, ...) {
  if (dev.cur() == 1L) stop("no device to print from")
  original <- dev.cur()
  dev.off(dev.copy(device, ...))
  dev.set(original)
}

dev.copy2pdf <- function(..., width = dev.size()[1L], height = dev.size()[2L], out.type = "pdf") {
  dev.print(pdf, ..., width = force(width), height = force(height))
}

dev.copy2eps <- function(file = "Rplot.eps", ..., width = dev.size()[1L], height = dev.size()[2L]) {
  dev.print(postscript, file, ..., width = width, height = height)
}

# Text in the plot.

text <- function(x, ...) UseMethod("text")

text.default <- function(x, y = NULL, labels = seq_along(x$x), adj = NULL, pos = NULL, offset = 0.5,
                         vfont = NULL, cex = 1, col = NULL, font = NULL, ...) {
  if (!missing(y) && missing(labels) && mode(y) != "numeric") {
    labels <- y
    y <- NULL
  }
  .refuseHersheyFont(vfont)
  x <- xy.coords(x, y, recycle = TRUE, setLab = FALSE)
  pen <- .pen(list(...))
  if (!length(x$x)) return(invisible())
  if (!length(labels)) stop("zero-length 'labels' specified")
  across <- .deviceX(pen, x$x)
  up <- .deviceY(pen, x$y)
  horizontal <- adj[1L] %||% pen$adj
  vertical <- if (length(adj) > 1L) adj[2L] else NA
  if (length(pos)) {
    if (!all(pos %in% 1:4)) stop("invalid 'pos' value")
    pos <- rep_len(pos, max(length(across), if (is.call(labels)) 1L else length(labels)))
    distance <- 72 * offset[1L] * pen$cex * pen$cin[2L]
    across <- across + c(0, -1, 0, 1)[pos] * distance
    up <- up + c(-1, 0, 1, 0)[pos] * distance
    horizontal <- c(0.5, 1, 0.5, 0)[pos]
    vertical <- c(5 / 6, 1 / 3, 0, 1 / 3)[pos]
  }
  .drawText(across, up, labels, horizontal, vertical, pen$srt, col %||% pen$col,
            pen$ps * pen$cex * (cex %||% 1),
            font %||% pen$font, .familyOf(pen), 1.2 * pen$lheight)
}

.refuseHersheyFont <- function(vfont) {
  if (!is.null(vfont)) stop("argument 'vfont' is not supported in Rivet", call. = FALSE)
}

.asLabels <- function(labels) if (is.language(labels)) as.expression(labels) else as.character(labels)

# No device has a pointer, and on such devices GNU R answers at once too.
locator <- function(n = 512, type = "n", ...) {
  .pen()
  NULL
}

identify <- function(x, ...) UseMethod("identify")

identify.default <- function(x, y = NULL, labels = seq_along(x), pos = FALSE, ...) {
  .pen()
  if (pos) list(ind = integer(), pos = integer()) else integer()
}

# Text in the plot and its margins.

text <- function(x, ...) UseMethod("text")

text.default <- function(x, y = NULL, labels = seq_along(x$x), adj = NULL, pos = NULL, offset = 0.5,
                         vfont = NULL, cex = 1, col = NULL, font = NULL, ...) {
  if (!missing(y) && missing(labels) && mode(y) != "numeric") {
    labels <- y
    y <- NULL
  }
  if (!is.null(vfont)) stop("argument 'vfont' is not supported in Rivet")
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

.isParallel <- function(side, las) las == 0 || las == 1 && side %% 2 == 1 || las == 3 && side %% 2 == 0

.outwards <- c(-1, -1, 1, 1)

.edgeOf <- function(box, side) box[c(3L, 1L, 4L, 2L)[side]]

.endsAlong <- function(box, side) box[if (side %% 2 == 1) 1:2 else 3:4]

.alongSide <- function(pen, side, at) if (side %% 2 == 1) .deviceX(pen, at) else .deviceY(pen, at)

# Writes at `along` points, `line` lines out from a side of `box`. NA adjustments are the usual ones.
.marginText <- function(pen, labels, side, line, along, adj, padj, las, cex, col, font, box = pen$plotBox) {
  parallel <- .isParallel(side, las)
  if (parallel) line <- line + (if (side == 1 || side == 4) 1 - pen$ylbias else pen$ylbias) / pen$mex
  adj[is.na(adj)] <- if (parallel) 0.5 else if (side <= 2) 1 else 0
  padj[is.na(padj)] <- if (parallel) 0 else 0.5
  away <- .edgeOf(box, side) + .outwards[side] * line * pen$line
  horizontal <- side %% 2 == 1
  .drawText(if (horizontal) along else away, if (horizontal) away else along, labels, adj, padj,
            if (horizontal == parallel) 0 else 90, col, pen$ps * cex, font, .familyOf(pen), 1.2 * pen$lheight)
}

.asLabels <- function(labels) if (is.language(labels)) as.expression(labels) else as.character(labels)

mtext <- function(text, side = 3, line = 0, outer = FALSE, at = NA, adj = NA, padj = NA, cex = NA, col = NA,
                  font = NA, ...) {
  if (!length(text)) stop("zero-length 'text' specified")
  if (!all(side %in% 1:4)) stop("invalid 'side' value")
  pen <- .pen(c(list(...), if (any(outer)) list(xpd = NA)), annotates = TRUE)
  text <- .asLabels(text)
  write <- function(index, side, line, outer, at, adj, padj, cex, col, font) {
    box <- if (outer) pen$innerBox else pen$plotBox
    ends <- .endsAlong(box, side)
    share <- if (!is.na(at)) at else if (.isParallel(side, pen$las)) adj %|NA|% 0.5 else 0.5
    along <- if (is.na(at) || outer) ends[1L] + share * diff(ends) else .alongSide(pen, side, at)
    .marginText(pen, text[index], side, line, along, adj, padj, pen$las, cex %|NA|% 1, col %|NA|% pen$col,
                font %|NA|% pen$font, box)
  }
  settings <- list(seq_along(text), side, line, outer, at %||% NA, adj, padj, cex %||% NA, col %||% NA,
                   font %||% NA)
  do.call(Map, c(write, lapply(settings, rep_len, max(lengths(settings)))))
  invisible()
}

# A title may be a list of its text and cex, col or font.
.titleParts <- function(pen, label, kind) {
  parts <- setNames(pen[paste0(c("cex.", "col.", "font."), kind)], c("cex", "col", "font"))
  if (is.list(label)) {
    styled <- (names(label) %||% character(length(label))) %in% names(parts)
    parts[names(label)[styled]] <- label[styled]
    label <- if (!all(styled)) label[!styled][[1L]]
  }
  c(parts, list(text = .asLabels(label)))
}

.mainTitle <- function(pen, parts, line, outer) {
  box <- if (outer) pen$innerBox else pen$plotBox
  count <- length(parts$text)
  centred <- is.na(line)
  lines <- (if (centred) ((if (outer) pen$oma else pen$mar)[3L] - count + 1) / 2 else line) + (count - 1):0
  .drawText(box[1L] + pen$adj * (box[2L] - box[1L]), box[4L] + lines * pen$line, parts$text, pen$adj,
            if (centred) 0.5 else 0, 0, parts$col, pen$ps * pen$cex * parts$cex, parts$font, .familyOf(pen),
            1.2 * pen$lheight)
}

title <- function(main = NULL, sub = NULL, xlab = NULL, ylab = NULL, line = NA, outer = FALSE, ...) {
  pen <- .pen(c(list(...), if (outer) list(xpd = NA)), annotates = TRUE)
  pen$adj <- pen$adj[1L]
  box <- if (outer) pen$innerBox else pen$plotBox
  write <- function(label, kind, side, usual) {
    parts <- .titleParts(pen, label, kind)
    ends <- .endsAlong(box, side)
    stacked <- seq_along(parts$text) - 1
    .marginText(pen, parts$text, side, (line %|NA|% usual) + if (side == 2) rev(stacked) else stacked,
                ends[1L] + pen$adj * (ends[2L] - ends[1L]), pen$adj, 0, 0, pen$cex * parts$cex, parts$col,
                parts$font, box)
  }
  if (length(main)) .mainTitle(pen, .titleParts(pen, main, "main"), line, outer)
  if (length(sub)) write(sub, "sub", 1, pen$mgp[1L] + 1)
  if (length(xlab)) write(xlab, "lab", 1, pen$mgp[1L])
  if (length(ylab)) write(ylab, "lab", 2, pen$mgp[1L])
  invisible()
}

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

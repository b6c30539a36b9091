# Axes.

.ticksOf <- function(pen, side, axp = NULL, usr = NULL, log = NULL, intervals = NULL) {
  horizontal <- side %% 2 == 1
  axisTicks(usr %||% .endsAlong(pen$usr, side), log %||% if (horizontal) pen$xlog else pen$ylog,
            axp %||% if (horizontal) pen$xaxp else pen$yaxp, intervals %||% pen$lab[2L - horizontal])
}

axTicks <- function(side, axp = NULL, usr = NULL, log = NULL, nintLog = NULL) {
  .ticksOf(.plotting(), side, axp, usr, log, nintLog)
}

.onAxis <- function(pen, side, at) {
  ends <- .endsAlong(pen$plotBox, side)
  along <- .alongSide(pen, side, at)
  is.finite(along) & along >= ends[1L] - 1e-6 & along <= ends[2L] + 1e-6
}

.tickLength <- function(pen, side) {
  if (is.na(pen$tck)) return(pen$tcl * pen$line)
  size <- .sizeOf(pen$plotBox)
  pen$tck * if (abs(pen$tck) > 0.5) size[1L + side %% 2] else min(size)
}

# Which labels there is room for, going along the axis and keeping `gap` between neighbours.
.uncrowded <- function(along, extents, gap) {
  shown <- logical(length(along))
  reached <- -Inf
  for (index in order(along)) {
    if (along[index] - extents[index] / 2 - reached < gap) next
    shown[index] <- TRUE
    reached <- along[index] + extents[index] / 2
  }
  shown
}

.labelTicks <- function(pen, side, along, labels, line, hadj, padj, font, gap, box) {
  parallel <- .isParallel(side, pen$las)
  cex <- pen$cex * pen$cex.axis[1L]
  extent <- function(text) .measureText(text, pen$ps * cex, font, .familyOf(pen))[[2L - parallel]]
  shown <- .uncrowded(along, extent(labels), (gap %|NA|% if (parallel) 1 else 0.25) * extent("m"))
  .marginText(pen, labels[shown], side, line, along[shown], hadj, padj[shown], pen$las, cex, pen$col.axis[1L],
              font, box)
}

axis <- function(side, at = NULL, labels = TRUE, tick = TRUE, line = NA, pos = NA, outer = FALSE, font = NA,
                 lty = "solid", lwd = 1, lwd.ticks = lwd, col = NULL, col.ticks = NULL, hadj = NA, padj = NA,
                 gap.axis = NA, ...) {
  if (!(side[1L] %in% 1:4)) stop(sprintf("invalid axis number %d", as.integer(side[1L])))
  given <- list(...)
  given$xpd <- NA
  pen <- .pen(given)
  labels <- labels %||% TRUE
  if (is.null(at) && !is.logical(labels)) stop("'labels' is supplied and not 'at'")
  at <- as.double(at %||% .ticksOf(pen, side))
  if (is.logical(labels)) {
    labels <- if (isTRUE(labels[1L])) replace(character(length(at)), is.finite(at),
                                              .tickLabels(at[is.finite(at)]))
  } else {
    labels <- if (is.numeric(labels) && !is.object(labels)) vapply(labels, .tickLabels, "")
      else .asLabels(labels)
    if (length(labels) != length(at)) {
      stop(sprintf("'at' and 'labels' lengths differ, %d != %d", length(at), length(labels)))
    }
  }
  horizontal <- side %% 2 == 1
  if ((if (horizontal) pen$xaxt else pen$yaxt) == "n" || !any(is.finite(at))) return(invisible(sort(at)))
  box <- if (outer) pen$innerBox else pen$plotBox
  edge <- .edgeOf(box, side)
  offset <- if (is.na(pos %|NA|% NA)) (line %|NA|% 0) + pen$mgp[3L]
    else .outwards[side] * (.alongSide(pen, side + 1, pos) - edge) / pen$line
  along <- .alongSide(pen, side, at)
  visible <- .onAxis(pen, side, at)
  if (tick) {
    base <- edge + .outwards[side] * offset * pen$line
    stroke <- function(from, start, to, end, colour, width) {
      if (horizontal) .strokeSegments(pen, from, start, to, end, colour[1L], width[1L], lty[1L])
      else .strokeSegments(pen, start, from, end, to, colour[1L], width[1L], lty[1L])
    }
    ends <- .endsAlong(pen$plotBox, side)
    span <- pmin(pmax(range(along, na.rm = TRUE), ends[1L]), ends[2L])
    col <- col %||% pen$fg
    if (lwd[1L] > 0) stroke(span[1L], base, span[2L], base, col, lwd)
    tip <- base - .outwards[side] * .tickLength(pen, side)
    if (lwd.ticks[1L] > 0 && any(visible)) stroke(along[visible], base, along[visible], tip,
                                                  col.ticks %||% col, lwd.ticks)
  }
  if (length(labels)) {
    .labelTicks(pen, side, along[visible], labels[visible], offset + pen$mgp[2L] - pen$mgp[3L], hadj,
                rep_len(padj, length(at))[visible], font %|NA|% pen$font.axis, gap.axis, box)
  }
  invisible(sort(at))
}

.tickLabels <- function(at) format(at, digits = 7L, trim = TRUE)

Axis <- function(x = NULL, at = NULL, ..., side, labels = NULL) {
  if (!is.null(x)) UseMethod("Axis", x)
  else if (!is.null(at)) UseMethod("Axis", at)
  else axis(side = side, at = at, labels = labels, ...)
}

Axis.default <- function(x = NULL, at = NULL, ..., side, labels = NULL) {
  axis(side = side, at = at, labels = labels, ...)
}

Axis.Date <- function(x = NULL, at = NULL, ..., side, labels = TRUE) {
  axis.Date(side = side, x = x, at = at, labels = labels, ...)
}

Axis.POSIXt <- function(x = NULL, at = NULL, ..., side, labels = TRUE) {
  axis.POSIXct(side = side, x = x, at = at, labels = labels, ...)
}

Axis.table <- function(x, at, ..., side = 1, labels) {
  if (length(dim(x)) != 1L) stop("only for 1-D table")
  if (side %% 2 == 1) axis(side, at = .tablePositions(x), labels = names(x), ...) else axis(side, ...)
}

.timeAxis <- function(side, asTime, at, format, labels, ...) {
  state <- .plotting()
  limits <- range(.endsAlong(state$usr, side))
  if (length(at)) {
    at <- asTime(at)
    usual <- grDevices:::.timeFormatFor(at)
  } else {
    at <- pretty(asTime(limits), n = state$lab[2L - side %% 2])
    usual <- attr(at, "format")
    at <- at[as.double(at) >= limits[1L] & as.double(at) <= limits[2L]]
  }
  if (isTRUE(labels %||% TRUE)) labels <- base::format(at, format %||% usual)
  axis(side, at = at, labels = labels, ...)
}

axis.Date <- function(side, x, at = NULL, format = NULL, labels = TRUE, ...) {
  .timeAxis(side, as.Date, at, format, labels, ...)
}

axis.POSIXct <- function(side, x = NULL, at = NULL, format = NULL, labels = TRUE, ...) {
  zone <- attr(x %||% at, "tzone")[1L] %||% ""
  .timeAxis(side, function(times) .POSIXct(as.double(as.POSIXct(times, tz = zone)), zone), at, format,
            labels, ...)
}

# Axes.

.endsAlong <- function(box, side) box[if (side %% 2 == 1) 1:2 else 3:4]

.ticksOf <- function(pen, side, axp = NULL, usr = NULL, log = NULL, intervals = NULL) {
  horizontal <- side %% 2 == 1
  axisTicks(usr %||% .endsAlong(pen$usr, side), log %||% if (horizontal) pen$xlog else pen$ylog,
            axp %||% if (horizontal) pen$xaxp else pen$yaxp, intervals %||% pen$lab[2L - horizontal])
}

axTicks <- function(side, axp = NULL, usr = NULL, log = NULL, nintLog = NULL) {
  .ticksOf(.plotting(), side, axp, usr, log, nintLog)
}

axis <- function(side, at = NULL, labels = TRUE, tick = TRUE, line = NA, pos = NA, outer = FALSE, font = NA,
                 lty = "solid", lwd = 1, lwd.ticks = lwd, col = NULL, col.ticks = NULL, hadj = NA, padj = NA,
                 gap.axis = NA, ...) {
  if (!(side[1L] %in% 1:4)) stop(sprintf("invalid axis number %d", as.integer(side[1L])))
  pen <- .pen(list(...), "page")
  labels <- labels %||% TRUE
  if (is.null(at) && !is.logical(labels)) stop("'labels' is supplied and not 'at'")
  at <- as.double(at %||% .ticksOf(pen, side))
  if (is.logical(labels)) {
    labels <- if (isTRUE(labels[1L])) {
      replace(character(length(at)), is.finite(at), .tickLabels(at[is.finite(at)]))
    }
  } else {
    labels <- if (is.numeric(labels) && !is.object(labels)) {
      vapply(labels, .tickLabels, "")
    } else {
      .asLabels(labels)
    }
    if (length(labels) != length(at)) {
      stop(sprintf("'at' and 'labels' lengths differ, %d != %d", length(at), length(labels)))
    }
  }
  if ((if (side %% 2 == 1) pen$xaxt else pen$yaxt) != "n") {
    col <- col %||% pen$fg
    .drawAxis(pen, side, at, labels, tick, line, pos, outer, font, lty, lwd, lwd.ticks, col,
              col.ticks %||% col, hadj, padj, gap.axis)
  }
  invisible(sort(at))
}

.tickLabels <- function(at) format(at, digits = 7L, trim = TRUE)

Axis <- function(x = NULL, at = NULL, ..., side, labels = NULL) {
  if (!is.null(x)) {
    UseMethod("Axis", x)
  } else if (!is.null(at)) {
    UseMethod("Axis", at)
  } else {
    axis(side = side, at = at, labels = labels, ...)
  }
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

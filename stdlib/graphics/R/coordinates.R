# User coordinates, and their way to the device.

.placeTicks <- function(state) {
  state$xaxp <- as.double(unlist(.axisPars(state$usr[1:2], state$xlog, state$lab[1L]), use.names = FALSE))
  state$yaxp <- as.double(unlist(.axisPars(state$usr[3:4], state$ylog, state$lab[2L]), use.names = FALSE))
  state
}

.checkedLimits <- function(limits, name, isLog) {
  fail <- function(message) stop(simpleError(message, quote(plot.window(...))))
  if (length(limits) != 2L || is.character(limits)) fail(sprintf("invalid '%s' value", name))
  limits <- as.double(limits)
  if (!all(is.finite(limits))) fail(sprintf("need finite '%s' values", name))
  if (!isLog) return(limits)
  if (any(limits < 0)) fail("Logarithmic axis must have positive limits")
  pmax(log10(limits), -307)
}

.axisRange <- function(limits, style) {
  scale <- max(abs(limits))
  if (scale == 0) limits <- c(-1, 1)
  else if (abs(limits[2L] - limits[1L]) < scale * 16 * .Machine$double.eps) {
    limits <- limits + c(-1, 1) * scale * if (limits[1L] == limits[2L]) 0.4 else 0.01
  }
  switch(style, i = limits, r = limits + c(-0.04, 0.04) * (limits[2L] - limits[1L]),
         stop(sprintf("axis style \"%s\" unimplemented", style), call. = FALSE))
}

plot.window <- function(xlim, ylim, log = "", asp = NA, ...) {
  state <- .plotting()
  if (!grepl("^[xy]*$", log)) stop(sprintf("invalid \"log=%s\" specification", log))
  if (nzchar(log)) state[paste0(strsplit(log, "")[[1L]], "log")] <- TRUE
  given <- .withInline(state, list(...))
  limits <- c(.checkedLimits(xlim, "xlim", state$xlog), .checkedLimits(ylim, "ylim", state$ylog))
  spans <- abs(.sizeOf(limits)) / c(asp %||% NA, 1)
  if (!nzchar(log) && all(is.finite(spans)) && asp > 0 && any(spans > 0)) {
    added <- (state$pin * max(spans / state$pin) - spans) * c(asp, 1) / 2
    limits <- limits + c(-1, 1) * rep(ifelse(.sizeOf(limits) < 0, -added, added), each = 2L)
  }
  given$usr <- c(.axisRange(limits[1:2], given$xaxs), .axisRange(limits[3:4], given$yaxs))
  scale <- c("usr", "xaxp", "yaxp")
  state[scale] <- .placeTicks(given)[scale]
  .keep(state)
}

# Readies the device for one drawing function, and gives the state with that call's parameters.
# Annotation is confined to the figure where data is confined to the plot.
.pen <- function(given = NULL, annotates = FALSE) {
  device <- .deviceState()
  pen <- device$plotting
  if (is.null(pen) || !pen$started) stop(simpleError("plot.new has not been called yet", sys.call(-1L)))
  if (pen$new) device$plotting$new <- FALSE
  if (length(given)) pen <- .withInline(pen, given)
  xpd <- pen$xpd[1L]
  .clipTo(if (is.na(xpd)) .pageBox(pen) else if (xpd || annotates) pen$figureBox else pen$clipBox)
  pen
}

.pageBox <- function(pen) c(0, 72 * pen$din[1L], 0, 72 * pen$din[2L])

.familyOf <- function(pen) if (nzchar(pen$family[1L])) pen$family else pen$deviceFamily

.toPoints <- function(values, isLog, from, to, start, end) {
  values <- as.double(values)
  if (isLog) values <- log10(pmax(values, 0))
  start + (values - from) * ((end - start) / (to - from))
}

.deviceX <- function(pen, x) .toPoints(x, pen$xlog, pen$usr[1L], pen$usr[2L], pen$plotBox[1L],
                                       pen$plotBox[2L])
.deviceY <- function(pen, y) .toPoints(y, pen$ylog, pen$usr[3L], pen$usr[4L], pen$plotBox[3L],
                                       pen$plotBox[4L])

.convertUnits <- function(values, from, to, axis) {
  state <- .plotting()
  ends <- 2L * axis - 1:0
  isLog <- if (axis == 1L) state$xlog else state$ylog
  systems <- c("device", "ndc", "nic", "nfc", "user", "inches", "lines", "chars", "npc")
  from <- match.arg(from, systems)
  to <- match.arg(to, systems)
  # The points at which a system reads 0 and 1.
  unit <- function(system) {
    switch(system,
      device = c(0, 72 / .deviceState()$resolution), ndc = .pageBox(state)[ends], nic = state$innerBox[ends],
      nfc = state$figureBox[ends], npc = state$plotBox[ends], inches = c(0, 72), lines = c(0, state$line),
      chars = c(0, 72 * state$cex * state$cin[2L]),
      user = state$plotBox[ends[1L]] + (0:1 - state$usr[ends[1L]]) * diff(state$plotBox[ends]) / diff(state$usr[ends])
    )
  }
  values <- as.double(values)
  if (from == "user" && isLog) values <- log10(values)
  converted <- (unit(from)[1L] + values * diff(unit(from)) - unit(to)[1L]) / diff(unit(to))
  if (to == "user" && isLog) 10^converted else converted
}

grconvertX <- function(x, from = "user", to = "user") .convertUnits(x, from, to, 1L)
grconvertY <- function(y, from = "user", to = "user") .convertUnits(y, from, to, 2L)

xyinch <- function(xy = 1, warn.log = TRUE) {
  if (warn.log && (par("xlog") || par("ylog"))) warning("log scale:  xyinch() is nonsense")
  xy * .sizeOf(par("usr")) / par("pin")
}

xinch <- function(x = 1, warn.log = TRUE) x * xyinch(1, warn.log && par("xlog"))[1L]
yinch <- function(y = 1, warn.log = TRUE) y * xyinch(1, warn.log && par("ylog"))[2L]

clip <- function(x1, x2, y1, y2) {
  pen <- .pen()
  .keep(replace(.plotting(), "clipBox", list(c(.deviceX(pen, c(x1, x2)), .deviceY(pen, c(y1, y2))))))
}

.textExtent <- function(labels, axis, units, cex, font, given) {
  state <- .withInline(.plotting(), given)
  # GNU R's PDF device has fonts in whole points only.
  size <- floor(state$ps * state$cex * (cex[1L] %||% 1) + 0.5)
  extent <- .measureText(labels, size, font %||% state$font, .familyOf(state),
                         1.2 * state$lheight)[[axis]] / 72
  switch(match.arg(units, c("user", "figure", "inches")), inches = extent, figure = extent / state$fin[axis],
         user = extent * .sizeOf(state$usr)[axis] / state$pin[axis])
}

strwidth <- function(s, units = "user", cex = NULL, font = NULL, vfont = NULL, ...) {
  .textExtent(s, 1L, units, cex, font, list(...))
}

strheight <- function(s, units = "user", cex = NULL, font = NULL, vfont = NULL, ...) {
  .textExtent(s, 2L, units, cex, font, list(...))
}

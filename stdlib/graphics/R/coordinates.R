# Units of length, clipping and the size of text.

.pageBox <- function(pen) c(0, 72 * pen$din[1L], 0, 72 * pen$din[2L])

.familyOf <- function(pen) if (nzchar(pen$family[1L])) pen$family else pen$deviceFamily

.convertUnits <- function(values, from, to, axis) {
  state <- .plotting()
  ends <- 2L * axis - 1:0
  isLog <- if (axis == 1L) state$xlog else state$ylog
  systems <- c("device", "ndc", "nic", "nfc", "user", "inches", "lines", "chars", "npc")
  from <- match.arg(from, systems)
  to <- match.arg(to, systems)
  pointsPerUnit <- diff(state$plotBox[ends]) / diff(state$usr[ends])
  # The points at which a system reads 0 and 1.
  unit <- function(system) {
    switch(system,
      device = c(0, 72 / .deviceState()$resolution), ndc = .pageBox(state)[ends], nic = state$innerBox[ends],
      nfc = state$figureBox[ends], npc = state$plotBox[ends], inches = c(0, 72), lines = c(0, state$line),
      chars = c(0, 72 * state$cex * state$cin[2L]),
      user = state$plotBox[ends[1L]] + (0:1 - state$usr[ends[1L]]) * pointsPerUnit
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

.textExtent <- function(labels, axis, units, cex, font, vfont, given) {
  .refuseHersheyFont(vfont)
  state <- .withInline(.plotting(), given)
  # GNU R's PDF device has fonts in whole points only.
  size <- floor(state$ps * state$cex * (cex[1L] %||% 1) + 0.5)
  extent <- .measureText(labels, size, font %||% state$font, .familyOf(state),
                         1.2 * state$lheight)[[axis]] / 72
  switch(match.arg(units, c("user", "figure", "inches")), inches = extent, figure = extent / state$fin[axis],
         user = extent * .sizeOf(state$usr)[axis] / state$pin[axis])
}

strwidth <- function(s, units = "user", cex = NULL, font = NULL, vfont = NULL, ...) {
  .textExtent(s, 1L, units, cex, font, vfont, list(...))
}

strheight <- function(s, units = "user", cex = NULL, font = NULL, vfont = NULL, ...) {
  .textExtent(s, 2L, units, cex, font, vfont, list(...))
}

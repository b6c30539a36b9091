# Points (of 1/72 inch) in each absolute unit. Lines and characters are those of a 12-point font.
.unitSizes <- c(
  points = 72 / 72.27, bigpts = 1, picas = 12 * 72 / 72.27, inches = 72, cm = 72 / 2.54, mm = 72 / 25.4,
  lines = 14.4, char = 12
)
.unitAliases <- c(pt = "points", `in` = "inches", inch = "inches", line = "lines", centimetres = "cm")

unit <- function(x, units) {
  if (length(x) == 0 || length(units) == 0) stop("'x' and 'units' must have length > 0")
  units <- unname(ifelse(units %in% names(.unitAliases), .unitAliases[units], units))
  if (!all(units %in% c(names(.unitSizes), "npc", "snpc", "native", "null"))) stop("Invalid unit")
  count <- max(length(x), length(units))
  structure(rep_len(as.numeric(x), count), units = rep_len(units, count), class = c("simpleUnit", "unit"))
}

is.unit <- function(x) inherits(x, "unit")
unitType <- function(x) attr(x, "units")
unit.c <- function(...) unit(unlist(lapply(list(...), as.numeric)), unlist(lapply(list(...), unitType)))
`[.unit` <- function(x, i) unit(as.numeric(x)[i], unitType(x)[i])
rep.unit <- function(x, ...) x[rep(seq_along(x), ...)]
format.unit <- function(x, digits = getOption("digits"), ...) {
  paste0(round(as.numeric(x), digits), unitType(x))
}
as.character.unit <- function(x, ...) format.unit(x, ...)

print.unit <- function(x, ...) {
  print(format(x, ...), quote = FALSE)
  invisible(x)
}

# Lengths in points, where `whole` is the length of one "npc".
.inPoints <- function(x, whole = 0) {
  if (!is.unit(x)) return(x * whole)
  sizes <- c(.unitSizes, npc = whole, snpc = whole, native = whole, null = 0)
  as.numeric(x) * unname(sizes[unitType(x)]) + (attr(x, "offset") %||% 0)
}

# A sum of unlike units keeps its absolute part as an offset in points.
Ops.unit <- function(e1, e2) {
  if (.Generic %in% c("*", "/")) {
    return(unit(get(.Generic)(as.numeric(e1), as.numeric(e2)), unitType(if (is.unit(e1)) e1 else e2)))
  }
  if (!.Generic %in% c("+", "-")) stop("operator '", .Generic, "' not meaningful for units")
  if (nargs() == 1) return(e1 * get(.Generic)(1))
  if (!is.unit(e1) || !is.unit(e2)) stop("both operands must be units")
  combine <- function(whole) get(.Generic)(.inPoints(e1, whole), .inPoints(e2, whole))
  if (identical(unitType(e1), unitType(e2)) && is.null(c(attr(e1, "offset"), attr(e2, "offset")))) {
    return(unit(get(.Generic)(as.numeric(e1), as.numeric(e2)), unitType(e1)))
  }
  structure(unit(combine(1) - combine(0), "npc"), offset = combine(0))
}

.converter <- function(sides) {
  function(x, unitTo, valueOnly = FALSE) {
    whole <- diff(.currentBox()[sides])
    value <- .inPoints(x, whole) / .inPoints(unit(1, unitTo), whole)
    if (valueOnly) value else unit(value, unitTo)
  }
}

convertWidth <- .converter(1:2)
convertHeight <- .converter(3:4)
convertX <- convertWidth
convertY <- convertHeight
convertUnit <- convertWidth

# "null" units share the room that the others leave.
.sharesOf <- function(sizes) as.numeric(sizes) * (unitType(sizes) == "null")

.shareLength <- function(sizes, whole) {
  shares <- sum(.sharesOf(sizes))
  if (shares == 0) 0 else max(whole - sum(.inPoints(sizes, whole)), 0) / shares
}

# POSIXlt is a list of components that behaves as a vector of date-times.

.POSIXlt <- function(xx, tz = NULL, cl = c("POSIXlt", "POSIXt")) `attr<-`(`class<-`(xx, cl), "tzone", tz)

as.POSIXlt <- function(x, tz = "", ...) UseMethod("as.POSIXlt")

as.POSIXlt.default <- function(x, tz = "", optional = FALSE, ...) {
  if (inherits(x, "POSIXlt")) return(if (missing(tz) || !nzchar(tz)) x else .POSIXlt(x, tz, oldClass(x)))
  if (is.null(x) || (is.logical(x) && all(is.na(x)))) return(as.POSIXlt(as.POSIXct(x), tz = tz))
  if (optional) return(as.POSIXlt(rep.int(NA, length(x)), tz))
  .cannotConvert(substitute(x), "POSIXlt")
}

as.POSIXlt.character <- function(x, tz = "", format,
                                 tryFormats = c("%Y-%m-%d %H:%M:%OS", "%Y/%m/%d %H:%M:%OS", "%Y-%m-%d %H:%M",
                                                "%Y/%m/%d %H:%M", "%Y-%m-%d", "%Y/%m/%d"),
                                 optional = FALSE, ...) {
  if (!missing(format)) return(strptime(x, format, tz = tz))
  given <- !is.na(x)
  first <- x[match(TRUE, given)]
  for (candidate in tryFormats) {
    if (!is.na(first) && is.na(.parseDates(first, candidate))) next
    times <- strptime(x, candidate, tz = tz)
    if (anyNA(times$sec[given])) next
    if (missing(tryFormats)) .refuseYearLast(first)
    return(times)
  }
  if (!optional) stop("character string is not in a standard unambiguous format")
  as.POSIXlt(rep.int(NA, length(x)), tz)
}

as.POSIXlt.factor <- function(x, ...) as.POSIXlt(structure(as.character(x), names = names(x)), ...)

as.POSIXlt.numeric <- function(x, tz = "", origin, ...) as.POSIXlt(as.POSIXct.numeric(x, tz, origin, ...))

balancePOSIXlt <- function(x, fill.only = FALSE, classed = TRUE) {
  balanced <- if (fill.only) .mapComponents(x, identity) else .normaliseComponents(x)
  if (classed) balanced else unclass(balanced)
}

unCfillPOSIXlt <- function(x) balancePOSIXlt(x, fill.only = TRUE, classed = FALSE)

# Applies `change` to each component, once all have been recycled to one length.
.mapComponents <- function(x, change, ...) {
  count <- length.POSIXlt(x)
  fill <- function(component) if (length(component) == count) component else rep_len(component, count)
  changed <- lapply(unclass(x), function(component) change(fill(component), ...))
  attributes(changed) <- attributes(x)
  changed
}

length.POSIXlt <- function(x) max(lengths(unclass(x)))

`length<-.POSIXlt` <- function(x, value) .mapComponents(x, `length<-`, value)

names.POSIXlt <- function(x) names(x$year)

`names<-.POSIXlt` <- function(x, value) {
  parts <- unCfillPOSIXlt(x)
  names(parts$year) <- value
  `oldClass<-`(parts, oldClass(x))
}

`[.POSIXlt` <- function(x, i, j, drop = TRUE) {
  if (!missing(i)) x <- .mapComponents(x, `[`, if (is.character(i)) match(i, names(x)) else i)
  if (missing(j)) x else unCfillPOSIXlt(x)[[j]]
}

`[[.POSIXlt` <- function(x, i, drop = TRUE) {
  if (is.character(i) && !i %in% names(x)) return(unclass(x)[[i]])
  .mapComponents(x, `[[`, if (is.character(i)) match(i, names(x)) else i)
}

`[<-.POSIXlt` <- function(x, i, j, value) {
  if (length(value) == 0L) return(x)
  parts <- unCfillPOSIXlt(x)
  rows <- if (missing(i)) TRUE else if (is.character(i)) match(i, names(x)) else i
  replacements <- if (missing(j)) unCfillPOSIXlt(as.POSIXlt(value)) else structure(list(value), names = j)
  for (name in intersect(names(parts), names(replacements))) parts[[name]][rows] <- replacements[[name]]
  if (!missing(j)) attr(parts, "balanced") <- NULL
  `oldClass<-`(parts, oldClass(x))
}

`[[<-.POSIXlt` <- function(x, i, value) {
  if (is.character(i) && !i %in% names(x)) `$<-.POSIXlt`(x, i, value) else `[<-.POSIXlt`(x, i, value = value)
}

`$<-.POSIXlt` <- function(x, name, value) {
  parts <- unclass(x)
  parts[[name]] <- value
  attr(parts, "balanced") <- NULL
  `oldClass<-`(parts, oldClass(x))
}

rep.POSIXlt <- function(x, ...) .mapComponents(x, rep, ...)

as.list.POSIXlt <- function(x, ...) {
  structure(lapply(seq_len(length(x)), function(at) x[[at]]), names = names(x))
}

as.vector.POSIXlt <- function(x, mode = "any") {
  if (mode %in% c("any", "list")) as.list(x) else as.vector(as.POSIXct(x), mode)
}

as.double.POSIXlt <- function(x, ...) as.double(as.POSIXct(x))

as.matrix.POSIXlt <- function(x, ...) as.matrix(as.data.frame(unCfillPOSIXlt(x)), ...)

as.data.frame.POSIXlt <- function(x, ...) {
  as.data.frame.vector(as.POSIXct(x), ..., nm = deparse1(substitute(x)))
}

c.POSIXlt <- function(..., recursive = FALSE) as.POSIXlt(c.POSIXct(...))

is.na.POSIXlt <- function(x) is.na(as.POSIXct(x))

is.nan.POSIXlt <- function(x) is.nan(as.POSIXct(x))

is.finite.POSIXlt <- function(x) is.finite(as.POSIXct(x))

is.infinite.POSIXlt <- function(x) is.infinite(as.POSIXct(x))

anyNA.POSIXlt <- function(x, recursive = FALSE) anyNA(as.POSIXct(x))

xtfrm.POSIXlt <- function(x) as.double(x)

mtfrm.POSIXlt <- function(x) as.double(x)

duplicated.POSIXlt <- function(x, incomparables = FALSE, ...) duplicated(as.POSIXct(x), incomparables, ...)

unique.POSIXlt <- function(x, incomparables = FALSE, ...) x[!duplicated(x, incomparables, ...)]

sort.POSIXlt <- function(x, decreasing = FALSE, na.last = NA, ...) {
  x[order(as.POSIXct(x), na.last = na.last, decreasing = decreasing)]
}

mean.POSIXlt <- function(x, ...) as.POSIXlt(mean(as.POSIXct(x), ...))

summary.POSIXlt <- function(object, digits = 15L, ...) summary(as.POSIXct(object), digits = digits, ...)

Summary.POSIXlt <- function(..., na.rm = FALSE) {
  as.POSIXlt(.permitted(.Generic, .EXTREMES, "POSIXt")(c.POSIXct(...), na.rm = na.rm))
}

print.POSIXlt <- print.POSIXct

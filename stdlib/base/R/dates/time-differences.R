.UNIT_SECONDS <- c(secs = 1, mins = 60, hours = 3600, days = 86400, weeks = 604800)

.difftime <- function(xx, units, cl = "difftime") `attr<-`(`class<-`(xx, cl), "units", units)

difftime <- function(time1, time2, tz, units = c("auto", "secs", "mins", "hours", "days", "weeks")) {
  convert <- if (missing(tz)) as.POSIXct else function(time) as.POSIXct(time, tz = tz)
  seconds <- .timeOffset(convert(time1), "secs") - .timeOffset(convert(time2), "secs")
  units <- match.arg(units)
  if (units == "auto") {
    sizes <- abs(seconds[is.finite(seconds)])
    units <- names(.UNIT_SECONDS)[1L + sum(length(sizes) > 0L & min(sizes, Inf) >= .UNIT_SECONDS[2:4])]
  }
  .difftime(seconds / .UNIT_SECONDS[[units]], units)
}

as.difftime <- function(tim, format = "%X", units = "auto", tz = "UTC") {
  if (inherits(tim, "difftime")) return(tim)
  if (is.character(tim)) {
    return(difftime(strptime(tim, format, tz = tz), strptime("0:0:0", "%X", tz = tz), units = units))
  }
  if (!is.numeric(tim)) stop("'tim' is not character or numeric")
  if (units == "auto") stop("need explicit units for numeric conversion")
  if (!units %in% names(.UNIT_SECONDS)) stop("invalid units specified")
  .difftime(`storage.mode<-`(tim, "double"), units)
}

units <- function(x) UseMethod("units")

`units<-` <- function(x, value) UseMethod("units<-")

units.difftime <- function(x) attr(x, "units")

`units<-.difftime` <- function(x, value) {
  if (!value %in% names(.UNIT_SECONDS)) stop("invalid units specified")
  from <- attr(x, "units")
  if (from == value) return(x)
  .difftime(unclass(x) * (.UNIT_SECONDS[[from]] / .UNIT_SECONDS[[value]]), value, oldClass(x))
}

as.double.difftime <- function(x, units = "auto", ...) {
  if (units != "auto") units(x) <- units
  as.vector(unclass(x), "double")
}

# The bare numbers, with their names and shape, in `units`. Anything but a difference is left as it is.
.amounts <- function(x, units = attr(x, "units")) {
  if (inherits(x, "difftime")) `attr<-`(unclass(`units<-.difftime`(x, units)), "units", NULL) else x
}

# Differences in unlike units meet in seconds.
.sharedUnits <- function(differences) {
  units <- unique(unlist(lapply(differences, attr, "units")))
  if (length(units) == 1L) units else "secs"
}

format.difftime <- function(x, ..., with.units = TRUE) {
  texts <- format(.amounts(x), ...)
  if (with.units) texts[] <- paste(texts, attr(x, "units"))
  texts
}

print.difftime <- function(x, digits = getOption("digits"), ...) {
  if (length(x) == 0L) {
    cat("difftime of length 0\n")
  } else if (length(x) > 1L || is.array(x)) {
    cat("Time differences in ", attr(x, "units"), "\n", sep = "")
    print(.amounts(x), digits = digits, ...)
  } else {
    cat("Time difference of ", format(.amounts(x), digits = digits), " ", attr(x, "units"), "\n", sep = "")
  }
  invisible(x)
}

Ops.difftime <- function(e1, e2) {
  operator <- .permitted(.Generic, c("+", "-", .COMPARISONS), "difftime")
  if (missing(e2)) return(.asTimeLike(operator(.amounts(e1)), e1))
  units <- .sharedUnits(list(e1, e2))
  result <- operator(.amounts(e1, units), .amounts(e2, units))
  if (.Generic %in% .COMPARISONS) result else .difftime(result, units)
}

`*.difftime` <- function(e1, e2) {
  if (inherits(e1, "difftime") && inherits(e2, "difftime")) {
    stop("both arguments of * cannot be \"difftime\" objects")
  }
  .difftime(.amounts(e1) * .amounts(e2), .sharedUnits(list(e1, e2)))
}

`/.difftime` <- function(e1, e2) {
  if (!inherits(e2, "difftime")) return(.difftime(.amounts(e1) / e2, attr(e1, "units")))
  if (!inherits(e1, "difftime")) stop("second argument of / cannot be a \"difftime\" object")
  .amounts(e1, "secs") / .amounts(e2, "secs")
}

Math.difftime <- function(x, ...) {
  allowed <- c("abs", "sign", "floor", "ceiling", "trunc", "round", "signif")
  .asTimeLike(.permitted(.Generic, allowed, "difftime")(.amounts(x), ...), x)
}

Summary.difftime <- function(..., na.rm = FALSE) {
  summarise <- .permitted(.Generic, c("sum", .EXTREMES), "difftime")
  differences <- c.difftime(...)
  .asTimeLike(summarise(.amounts(differences), na.rm = na.rm), differences)
}

c.difftime <- function(..., recursive = FALSE) {
  units <- .sharedUnits(list(...))
  .difftime(unlist(lapply(list(...), .amounts, units)), units)
}

`[<-.difftime` <- function(x, i, value) {
  value <- .amounts(value, attr(x, "units"))
  NextMethod("[<-")
}

diff.difftime <- function(x, ...) .asTimeLike(diff(.amounts(x), ...), x)

summary.difftime <- function(object, digits = getOption("digits"), ...) summary.Date(object, digits, ...)

`[.difftime` <- `[.Date`
`length<-.difftime` <- `length<-.Date`
rep.difftime <- rep.Date
as.list.difftime <- as.list.Date
mean.difftime <- mean.Date
xtfrm.difftime <- xtfrm.Date
is.numeric.difftime <- is.numeric.Date
as.data.frame.difftime <- as.data.frame.Date

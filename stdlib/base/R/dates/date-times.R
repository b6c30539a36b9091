.POSIXct <- function(xx, tz = NULL, cl = c("POSIXct", "POSIXt")) `attr<-`(`class<-`(xx, cl), "tzone", tz)

as.POSIXct <- function(x, tz = "", ...) UseMethod("as.POSIXct")

as.POSIXct.default <- function(x, tz = "", ...) {
  if (inherits(x, "POSIXct")) return(if (missing(tz)) x else .POSIXct(x, tz, oldClass(x)))
  if (is.null(x)) return(.POSIXct(integer(), tz))
  if (is.character(x) || is.factor(x)) return(as.POSIXct(as.POSIXlt(x, tz, ...), tz))
  if (is.logical(x) && all(is.na(x))) return(.POSIXct(as.numeric(x), tz))
  .cannotConvert(substitute(x), "POSIXct")
}

as.POSIXct.Date <- function(x, tz = "UTC", ...) .POSIXct(unclass(x) * 86400, tz)

as.POSIXct.numeric <- function(x, tz = "", origin, ...) {
  .POSIXct(if (missing(origin)) x else as.numeric(as.POSIXct(origin, tz = "GMT", ...)) + x, tz)
}

ISOdatetime <- function(year, month, day, hour, min, sec, tz = "") {
  text <- paste(year, month, day, hour, min, sec, sep = "-", recycle0 = TRUE)
  as.POSIXct(strptime(text, "%Y-%m-%d-%H-%M-%OS", tz = tz), tz = tz)
}

ISOdate <- function(year, month, day, hour = 12, min = 0, sec = 0, tz = "GMT") {
  ISOdatetime(year, month, day, hour, min, sec, tz)
}

date <- function() format(Sys.time(), "%a %b %e %H:%M:%S %Y")

strftime <- function(x, format = "", tz = "", usetz = FALSE, ...) {
  format(if (missing(tz)) as.POSIXlt(x) else as.POSIXlt(x, tz = tz), format, usetz, ...)
}

print.POSIXct <- function(x, tz = "", usetz = TRUE, max = NULL, digits = getOption("digits.secs"), ...) {
  zone <- if (!missing(tz)) tz
  .printTimes(x, max, function(times) format(times, tz = zone, usetz = usetz, digits = digits), ...)
}

# Unlike `format`, this writes each element with just the precision that it needs.
as.character.POSIXt <- function(x, digits = if (inherits(x, "POSIXlt")) 14L else 6L, OutDec = ".", ...) {
  if (is.character(digits)) return(unname(format(x, digits, ...)))
  if ("format" %in% ...names()) return(unname(format(x, ...)))
  force(digits)
  parts <- as.POSIXlt(x)
  seconds <- round(parts$sec, digits)
  texts <- unname(format(parts, "%Y-%m-%d"))
  timed <- which(parts$hour + parts$min + seconds > 0)
  distinct <- unique(seconds[timed])
  written <- prettyNum(distinct, decimal.mark = OutDec, digits = 15L, scientific = FALSE)
  padded <- paste0(ifelse(distinct < 10, "0", ""), written)
  texts[timed] <- paste0(format(parts[timed], "%Y-%m-%d %H:%M:"), padded[match(seconds[timed], distinct)])
  texts
}

.asInstants <- function(x) if (inherits(x, "POSIXlt") || is.character(x)) as.POSIXct(x) else x

# The zone that all the date-times among `times` have, if there is one.
.sharedZone <- function(times) {
  zones <- unique(vapply(times, function(x) attr(x, "tzone")[1L] %||% "", ""))
  if (length(zones) == 1L && nzchar(zones)) zones
}

`+.POSIXt` <- function(e1, e2) {
  if (missing(e2)) return(e1)
  if (inherits(e1, "POSIXt") && inherits(e2, "POSIXt")) {
    stop("binary '+' is not defined for \"POSIXt\" objects")
  }
  zone <- attr(if (inherits(e1, "POSIXt")) e1 else e2, "tzone")[1L]
  seconds <- function(x) .timeOffset(if (inherits(x, "POSIXlt")) as.POSIXct(x) else x, "secs")
  .POSIXct(seconds(e1) + seconds(e2), zone)
}

`-.POSIXt` <- function(e1, e2) {
  if (!inherits(e1, "POSIXt")) stop("can only subtract from \"POSIXt\" objects")
  if (missing(e2)) stop("unary '-' is not defined for \"POSIXt\" objects")
  if (inherits(e2, "POSIXt")) return(difftime(e1, e2))
  if (is.object(e2) && !inherits(e2, "difftime")) stop("can only subtract numbers from \"POSIXt\" objects")
  e1 + -e2
}

Ops.POSIXt <- function(e1, e2) {
  if (missing(e2)) stop(sprintf("unary '%s' not defined for \"POSIXt\" objects", .Generic))
  seconds <- function(x) .timeOffset(.asInstants(x), "secs")
  .permitted(.Generic, .COMPARISONS, "POSIXt")(seconds(e1), seconds(e2))
}

Math.POSIXt <- function(x, ...) .permitted(.Generic, NULL, "POSIXt")

Summary.POSIXct <- function(..., na.rm = FALSE) {
  times <- c.POSIXct(...)
  .asTimeLike(.permitted(.Generic, .EXTREMES, "POSIXt")(unclass(times), na.rm = na.rm), times)
}

range.POSIXct <- function(..., na.rm = FALSE, finite = FALSE) {
  times <- c.POSIXct(...)
  .asTimeLike(range(unclass(times), na.rm = na.rm, finite = finite), times)
}

c.POSIXct <- function(..., recursive = FALSE) {
  .POSIXct(unlist(lapply(list(...), function(x) unclass(as.POSIXct(x)))), .sharedZone(list(...)))
}

`[<-.POSIXct` <- function(x, ..., value) {
  if (length(value) == 0L) return(x)
  value <- unclass(as.POSIXct(value))
  .asTimeLike(NextMethod("[<-"), x)
}

`[.POSIXct` <- `[.Date`
`[[.POSIXct` <- `[[.Date`
`length<-.POSIXct` <- `length<-.Date`
rep.POSIXct <- rep.Date
as.list.POSIXct <- as.list.Date
split.POSIXct <- split.Date
mean.POSIXct <- mean.Date
xtfrm.POSIXct <- xtfrm.Date
as.data.frame.POSIXct <- as.data.frame.Date
is.numeric.POSIXt <- is.numeric.Date
weekdays.POSIXt <- weekdays.Date
months.POSIXt <- months.Date
quarters.POSIXt <- quarters.Date

summary.POSIXct <- function(object, digits = 15L, ...) summary.Date(object, digits, ...)

diff.POSIXt <- function(x, lag = 1L, differences = 1L, ...) diff.Date(.asInstants(x), lag, differences, ...)

julian.POSIXt <- function(x, origin = as.POSIXct("1970-01-01", tz = "GMT"), ...) {
  origin <- as.POSIXct(origin)
  if (length(origin) != 1L) stop("'origin' must be of length one")
  structure(difftime(x, origin, units = "days"), origin = origin)
}

trunc.POSIXt <- function(x, units = c("secs", "mins", "hours", "days", "months", "years"), ...) {
  level <- match(match.arg(units), c("secs", "mins", "hours", "days", "months", "years"))
  parts <- unclass(as.POSIXlt(x))
  finite <- is.finite(parts$sec)
  parts$sec <- trunc(parts$sec)
  starts <- list(sec = 0, min = 0L, hour = 0L, mday = 1L, mon = 0L)[seq_len(level - 1L)]
  for (name in names(starts)) parts[[name]][finite] <- starts[[name]]
  if (level < 4L) return(.POSIXlt(parts, attr(parts, "tzone")))
  # Midnight may lie on the other side of a change of the clocks.
  parts$isdst[] <- -1L
  as.POSIXlt(as.POSIXct.POSIXlt(parts))
}

round.POSIXt <- function(x, units = c("secs", "mins", "hours", "days", "months", "years")) {
  units <- if (is.numeric(units) && units == 0) "secs" else match.arg(units)
  x <- as.POSIXct(x)
  if (units %in% names(.UNIT_SECONDS)) return(trunc(x + .UNIT_SECONDS[[units]] / 2, units))
  before <- as.POSIXct(trunc(x, units))
  after <- as.POSIXct(trunc(before + 86400 * if (units == "months") 32 else 367, units))
  nearer <- which(as.numeric(after) - as.numeric(x) <= as.numeric(x) - as.numeric(before))
  as.POSIXlt(replace(before, nearer, after[nearer]))
}

# The midnights that followed each leap second, from the IERS's Bulletin C.
.leap.seconds <- .POSIXct(86400 * c(
  912, 1096, 1461, 1826, 2191, 2557, 2922, 3287, 3652, 4199, 4564, 4929, 5660, 6574, 7305, 7670, 8217, 8582,
  8947, 9496, 10043, 10592, 13149, 14245, 15522, 16617, 17167
), "GMT")

mtfrm.POSIXct <- function(x) as.double(x)

all.equal.POSIXt <- function(target, current, ..., tolerance = 1e-3, scale, check.tzone = TRUE) {
  if (!inherits(current, "POSIXt")) return("'current' is not a POSIXt")
  zones <- vapply(list(target, current), function(x) attr(x, "tzone")[1L] %||% "", "")
  zones[zones == "GMT"] <- "UTC"
  values <- all.equal(as.double(target), as.double(current), ..., tolerance = tolerance, scale = 1)
  differences <- c(
    if (check.tzone && zones[1L] != zones[2L]) {
      sprintf("'tzone' attributes are inconsistent ('%s' and '%s')", zones[1L], zones[2L])
    },
    if (!isTRUE(values)) values
  )
  differences %||% TRUE
}

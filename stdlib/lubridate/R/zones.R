origin <- .POSIXct(0, "UTC")
NA_Date_ <- .Date(NA_real_)
NA_POSIXct_ <- .POSIXct(NA_real_, "UTC")

Date <- function(length = 0L) .Date(rep(NA_real_, length))
POSIXct <- function(length = 0L, tz = "UTC") .POSIXct(rep(NA_real_, length), tz)

is.Date <- function(x) inherits(x, "Date")
is.POSIXct <- function(x) inherits(x, "POSIXct")
is.POSIXlt <- function(x) inherits(x, "POSIXlt")
is.POSIXt <- function(x) inherits(x, "POSIXt")
is.instant <- function(x) inherits(x, c("Date", "POSIXt"))
is.timepoint <- is.instant

tz <- function(x) if (is.POSIXt(x) || is.interval(x)) c(attr(x, "tzone"), "")[1] else "UTC"

.zoneName <- function(zone) if (nzchar(zone)) zone else Sys.getenv("TZ", Sys.timezone())

.instant <- function(x) {
  if (is.Date(x)) return(86400 * as.numeric(x))
  if (is.POSIXt(x)) return(as.numeric(as.POSIXct(x)))
  if (inherits(x, "hms")) as.numeric(x) else as.numeric(as.POSIXct(as.POSIXlt(x, tz = "UTC")))
}

# What a clock on the wall shows, in seconds since 1970. All calendar arithmetic is done on this.
.wall <- function(x) if (tz(x) == "UTC") .instant(x) else .wallOfInstant(.instant(x), .zoneName(tz(x)))

.dayCount <- function(x) if (is.Date(x)) floor(as.numeric(x)) else floor(.wall(x) / 86400)

# `skipped` says what becomes of a reading that the start of summer time leaves out.
.fromWall <- function(wall, zone, skipped = "NA") {
  if (zone == "UTC") return(.POSIXct(wall, zone))
  name <- .zoneName(zone)
  instant <- .instantOfWall(wall, name)
  gaps <- which(abs(.wallOfInstant(instant, name) - wall) > 1)
  shifted <- function(wall, days) .instantOfWall(wall + 86400 * days, name) - 86400 * days
  instant[gaps] <- switch(skipped[1],
    post = , xfirst = shifted(wall[gaps], -1),
    pre = , xlast = shifted(wall[gaps], 1),
    boundary = shifted(wall[gaps] %/% 3600 * 3600, -1),
    NA
  )
  .POSIXct(instant, zone)
}

# The time with this wall clock, of the class of `x` if that can hold it.
.likeTime <- function(x, wall, staysDate = TRUE, skipped = "NA") {
  if (is.Date(x) && staysDate) return(.Date(floor(wall / 86400)))
  time <- .fromWall(wall, tz(x), skipped)
  if (is.POSIXlt(x)) as.POSIXlt(time) else time
}

.overTimeColumns <- function(frame, change, ...) {
  isTime <- vapply(frame, is.POSIXt, NA)
  replace(frame, isTime, lapply(frame[isTime], change, ...))
}

with_tz <- function(time, tzone = "", ...) {
  if (is.data.frame(time)) return(.overTimeColumns(time, with_tz, tzone))
  moved <- .POSIXct(.instant(time), tzone)
  if (is.POSIXlt(time)) as.POSIXlt(moved) else moved
}

force_tz <- function(time, tzone = "", ..., roll_dst = c("NA", "post"), roll = FALSE) {
  if (is.data.frame(time)) return(.overTimeColumns(time, force_tz, tzone))
  forced <- .fromWall(.wall(time), tzone, if (roll) "boundary" else roll_dst)
  if (is.POSIXlt(time)) as.POSIXlt(forced) else forced
}

`tz<-` <- function(x, value) force_tz(x, value)

force_tzs <- function(time, tzones, tzone_out = "UTC", ...) {
  forced <- Map(function(wall, zone) force_tz(.POSIXct(wall, "UTC"), zone, ...), .wall(time), tzones)
  .POSIXct(as.numeric(forced), tzone_out)
}

local_time <- function(dt, tz = NULL, units = "secs") {
  walls <- mapply(.wallOfInstant, .instant(dt), vapply(tz %||% lubridate::tz(dt), .zoneName, ""))
  `units<-`(.difftime(walls %% 86400, "secs"), units)
}

dst <- function(x) as.POSIXlt(x)$isdst > 0

now <- function(tzone = "") with_tz(Sys.time(), tzone)

today <- function(tzone = "") as_date(now(tzone))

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

# `roll` says what becomes of a reading that a change of the clocks leaves out, and then of one that it
# repeats.
.fromWall <- function(wall, zone, roll = c("NA", "post")) {
  if (zone == "UTC") return(.POSIXct(wall, zone))
  name <- .zoneName(zone)
  byOffsetAt <- function(days) wall - (.wallOfInstant(wall + 86400 * days, name) - wall - 86400 * days)
  before <- byOffsetAt(-1)
  after <- byOffsetAt(1)
  instant <- before
  for (position in which(abs(before - after) > 1)) {
    candidates <- sort(c(before[position], after[position]))
    fits <- abs(.wallOfInstant(candidates, name) - wall[position]) < 1
    instant[position] <- if (sum(fits) == 1) {
      candidates[fits]
    } else {
      switch(rep_len(roll, 2)[1 + all(fits)],
        pre = , xlast = candidates[1],
        post = , xfirst = candidates[2],
        boundary = candidates[2] - wall[position] %% 3600,
        NA
      )
    }
  }
  .POSIXct(instant, zone)
}

# The time with this wall clock, of the class of `x` if that can hold it.
.likeTime <- function(x, wall, staysDate = TRUE, roll = c("NA", "pre")) {
  if (is.Date(x) && staysDate) return(.Date(floor(wall / 86400)))
  time <- .fromWall(wall, tz(x), roll)
  if (is.POSIXlt(x)) as.POSIXlt(time) else time
}

.overTimeColumns <- function(frame, change, ...) {
  isTime <- vapply(frame, is.POSIXt, NA)
  replace(frame, isTime, lapply(frame[isTime], change, ...))
}

with_tz <- function(time, tzone = "") {
  if (is.data.frame(time)) return(.overTimeColumns(time, with_tz, tzone))
  moved <- .POSIXct(.instant(time), tzone)
  if (is.POSIXlt(time)) as.POSIXlt(moved) else moved
}

force_tz <- function(time, tzone = "", roll_dst = c("NA", "post"), roll = FALSE) {
  if (is.data.frame(time)) return(.overTimeColumns(time, force_tz, tzone, roll_dst, roll))
  forced <- .fromWall(.wall(time), tzone, if (roll) c("boundary", "post") else roll_dst)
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

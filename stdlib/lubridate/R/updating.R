# Changing the components of a time.

# The wall clock with the same day and time in other months. `overflow` says what becomes of a day they lack.
.inMonth <- function(wall, months, overflow) {
  day <- floor(wall / 86400)
  moved <- .startOfMonth(months) + .daysSince(day, 1)
  following <- .startOfMonth(months + 1)
  clock <- wall - 86400 * day
  replacement <- switch(overflow,
    full = 86400 * moved + clock,
    preday = 86400 * (following - 1) + clock,
    postday = 86400 * following + clock,
    boundary = 86400 * following,
    NA_real_
  )
  as.numeric(ifelse(moved >= following, replacement, 86400 * moved + clock))
}

.update <- function(x, year = NULL, month = NULL, day = NULL, mday = day, yday = NULL, wday = NULL,
                    hour = NULL, minute = NULL, second = NULL, tz = NULL, tzone = tz, week_start = 7,
                    roll_month = "full", roll_dst = c("NA", "post")) {
  wall <- .wall(x)
  if (!is.null(c(year, month))) {
    months <- 12 * (year %||% lubridate::year(x)) + (month %||% lubridate::month(x)) - 1
    wall <- .inMonth(wall, months, if (is.null(mday)) roll_month else "full")
  }
  if (!is.null(mday)) wall <- wall + 86400 * (mday - lubridate::mday(x))
  if (!is.null(yday)) wall <- wall + 86400 * (yday - 1 - .daysSince(wall %/% 86400, 12))
  if (!is.null(wday)) wall <- wall + 86400 * (wday - 1 - (wall %/% 86400 + 4 - .weekStart(week_start)) %% 7)
  if (!is.null(hour)) wall <- wall + 3600 * (hour - lubridate::hour(x))
  if (!is.null(minute)) wall <- wall + 60 * (minute - lubridate::minute(x))
  if (!is.null(second)) wall <- wall + (second - lubridate::second(x))
  if (!is.null(tzone)) return(.fromWall(wall, tzone, roll_dst))
  .likeTime(x, wall, is.null(c(hour, minute, second)), roll_dst)
}

update.POSIXt <- function(object, ...) {
  changes <- list(...)
  names(changes) <- sub("(year|month|day|hour|minute|second|tz)s$", "\\1", names(changes))
  do.call(.update, c(list(object), changes))
}

update.Date <- update.POSIXt

.setter <- function(field) {
  function(x, value) {
    if (is.period(x)) return(.period(replace(.fields(x), field, list(value))))
    if (is.character(value)) value <- pmatch(tolower(value), tolower(month.name), duplicates.ok = TRUE)
    do.call(.update, setNames(list(x, value, "NA"), c("x", field, "roll_month")))
  }
}

`year<-` <- .setter("year")
`month<-` <- .setter("month")
`day<-` <- .setter("day")
`mday<-` <- .setter("day")
`yday<-` <- .setter("yday")
`hour<-` <- .setter("hour")
`minute<-` <- .setter("minute")
`second<-` <- .setter("second")
`qday<-` <- function(x, value) x + days(value - qday(x))
`week<-` <- function(x, value) x + weeks(value - week(x))
`date<-` <- function(x, value) x + days(.dayCount(value) - .dayCount(x))

`wday<-` <- function(x, week_start = getOption("lubridate.week.start", 7), value) {
  if (!is.numeric(value)) {
    sinceSunday <- pmatch(tolower(value), tolower(.dayNames), duplicates.ok = TRUE) - 1
    value <- (sinceSunday - .weekStart(week_start)) %% 7 + 1
  }
  .update(x, wday = value, week_start = week_start)
}

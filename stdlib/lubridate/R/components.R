.dayNames <- c("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")

.monthCount <- function(x) .monthOfDay(.dayCount(x))

.daysSince <- function(day, months) day - .startOfMonth(.monthOfDay(day) %/% months * months)

.weekStart <- function(day) {
  if (is.character(day)) pmatch(tolower(day), tolower(.dayNames[c(2:7, 1)])) else day
}

year <- function(x) if (is.period(x)) x$year else .monthCount(x) %/% 12

.requireEnglish <- function(locale) {
  if (!grepl("^(en|C|POSIX)", locale, ignore.case = TRUE)) {
    stop("Rivet has only English names of months and days")
  }
}

month <- function(x, label = FALSE, abbr = TRUE, locale = "en") {
  .requireEnglish(locale)
  if (is.period(x)) return(x$month)
  if (is.numeric(x) && !all(x %in% c(1:12, NA))) stop("Values are not in 1:12")
  number <- if (is.numeric(x)) x else .monthCount(x) %% 12 + 1
  if (label) ordered(number, 1:12, if (abbr) month.abb else month.name) else number
}

day <- function(x) if (is.period(x)) x$day else as.integer(.daysSince(.dayCount(x), 1) + 1)

mday <- day

qday <- function(x) .daysSince(.dayCount(x), 3) + 1

yday <- function(x) .daysSince(.dayCount(x), 12) + 1

wday <- function(x, label = FALSE, abbr = TRUE, week_start = getOption("lubridate.week.start", 7),
                 locale = "en") {
  .requireEnglish(locale)
  start <- .weekStart(week_start)
  number <- ((if (is.numeric(x)) x - 1 else .dayCount(x) + 4) - start) %% 7 + 1
  if (!label) return(number)
  ordered(number, 1:7, substr(.dayNames[(start + 0:6) %% 7 + 1], 1, if (abbr) 3 else 9))
}

hour <- function(x) if (is.period(x)) x$hour else as.integer(.wall(x) %% 86400 %/% 3600)

minute <- function(x) if (is.period(x)) x$minute else as.integer(.wall(x) %% 3600 %/% 60)

second <- function(x) if (is.period(x)) x$second else .wall(x) %% 60

date <- function(x) if (missing(x)) base::date() else .Date(.dayCount(x))

am <- function(x) hour(x) < 12

pm <- function(x) !am(x)

week <- function(x) (yday(x) - 1) %/% 7 + 1

# A week belongs to the year of its middle day.
.midweek <- function(x, start) date(x) + 4 - wday(x, week_start = start)

isoweek <- function(x) week(.midweek(x, 1))
isoyear <- function(x) year(.midweek(x, 1))
epiweek <- function(x) week(.midweek(x, 7))
epiyear <- function(x) year(.midweek(x, 7))

quarter <- function(x, type = "quarter", fiscal_start = 1, with_year = identical(type, "year.quarter")) {
  lead <- (13 - fiscal_start) %% 12
  months <- (if (is.numeric(x)) x - 1 else .monthCount(x)) + lead
  number <- as.integer(months %% 12 %/% 3 + 1)
  if (with_year || isTRUE(type)) return(months %/% 12 + number / 10)
  switch(as.character(type),
    quarter = , "FALSE" = number,
    date_first = .Date(.startOfMonth(months %/% 3 * 3 - lead)),
    date_last = .Date(.startOfMonth(months %/% 3 * 3 - lead + 3) - 1),
    "year_start/end" = sprintf("%d/%02d Q%d", months %/% 12 - 1, months %/% 12 %% 100, number),
    stop("Unsupported type ", type)
  )
}

semester <- function(x, with_year = FALSE) {
  half <- 1L + (month(x) > 6)
  if (with_year) year(x) + half / 10 else half
}

days_in_month <- function(x) {
  months <- .monthCount(x)
  setNames(as.integer(.startOfMonth(months + 1) - .startOfMonth(months)), month.abb[months %% 12 + 1])
}

leap_year <- function(date) {
  year <- if (is.numeric(date)) date else year(date)
  year %% 4 == 0 & (year %% 100 != 0 | year %% 400 == 0)
}

decimal_date <- function(date) {
  start <- as.numeric(make_datetime(year(date), tz = tz(date)))
  year(date) + (.instant(date) - start) / (as.numeric(make_datetime(year(date) + 1, tz = tz(date))) - start)
}

date_decimal <- function(decimal, tz = "UTC") {
  start <- make_datetime(trunc(decimal), tz = tz)
  start + (decimal - trunc(decimal)) * (
    as.numeric(make_datetime(trunc(decimal) + 1, tz = tz)) - as.numeric(start)
  )
}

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
                    hour = NULL,
                    minute = NULL, second = NULL, tz = NULL, tzone = tz, week_start = 7, roll_month = "full",
                    roll_dst = c("NA", "post")) {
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
    value <- (
      pmatch(tolower(value), tolower(.dayNames), duplicates.ok = TRUE) - 1 - .weekStart(week_start)
    ) %% 7 + 1
  }
  .update(x, wday = value, week_start = week_start)
}

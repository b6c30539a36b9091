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

.startOfYear <- function(year, zone) as.numeric(make_datetime(year, tz = zone))
.lengthOfYear <- function(year, zone) .startOfYear(year + 1, zone) - .startOfYear(year, zone)

decimal_date <- function(date) {
  year <- year(date)
  year + (.instant(date) - .startOfYear(year, tz(date))) / .lengthOfYear(year, tz(date))
}

date_decimal <- function(decimal, tz = "UTC") {
  year <- trunc(decimal)
  .POSIXct(.startOfYear(year, tz) + (decimal - year) * .lengthOfYear(year, tz), tz)
}

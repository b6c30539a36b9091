# Numbers lose their leading zero, which is put back.
.timeText <- function(x) {
  if (!is.numeric(x)) return(as.character(x))
  text <- replace(sprintf("%.0f", x), is.na(x), NA)
  ifelse(nchar(text) %% 2 == 1, paste0("0", text), text)
}

.truncations <- function(orders, count) {
  orders <- gsub("[^A-Za-z]", "", gsub("T", "HMS", orders))
  unlist(lapply(0:count, function(lost) substr(orders, 1, pmax(1, nchar(orders) - lost))))
}

# The orders are always tried as given, so `train` changes nothing.
parse_date_time <- function(x, orders, tz = "UTC", truncated = 0, quiet = FALSE, locale = "en", exact = FALSE,
                            train = TRUE) {
  .requireEnglish(locale)
  text <- .timeText(x)
  instants <- .readTimes(text, if (exact) orders else .truncations(orders, truncated), .zoneName(tz), exact)
  isGiven <- !is.na(text) & nzchar(text)
  failures <- sum(is.na(instants) & isGiven)
  if (failures > 0 && !quiet) {
    isAll <- failures == sum(isGiven)
    some <- sprintf(" %d failed to parse.", failures)
    warning(if (isAll) "All formats failed to parse. No formats found." else some, call. = FALSE)
  }
  .POSIXct(instants, tz)
}

parse_date_time2 <- function(x, orders, tz = "UTC", exact = FALSE, lt = FALSE) {
  parsed <- parse_date_time(x, orders, tz, quiet = TRUE, exact = exact)
  if (lt) as.POSIXlt(parsed) else parsed
}

fast_strptime <- function(x, format, tz = "UTC", lt = TRUE) {
  parse_date_time2(x, gsub("%O[uoOz]", "%z", format), tz, exact = TRUE, lt = lt)
}

.allText <- function(...) as.character(unlist(lapply(list(...), .timeText)))

.dateParser <- function(order) {
  function(..., quiet = FALSE, tz = NULL, locale = "en", truncated = 0) {
    parsed <- parse_date_time(.allText(...), order, tz %||% "UTC", truncated, quiet, locale)
    if (is.null(tz)) as_date(parsed) else parsed
  }
}

.timeParser <- function(order) {
  function(..., quiet = FALSE, tz = "UTC", locale = "en", truncated = 0) {
    text <- lapply(list(...), function(x) if (is.POSIXt(x)) format(x, "%Y-%m-%d %H:%M:%S") else x)
    parse_date_time(do.call(.allText, text), order, tz, truncated, quiet, locale)
  }
}

ymd <- .dateParser("ymd")
ydm <- .dateParser("ydm")
mdy <- .dateParser("mdy")
myd <- .dateParser("myd")
dmy <- .dateParser("dmy")
dym <- .dateParser("dym")
ym <- .dateParser("ym")
my <- .dateParser("my")
yq <- .dateParser("yq")

ymd_h <- .timeParser("ymdH")
ymd_hm <- .timeParser("ymdHM")
ymd_hms <- .timeParser("ymdHMS")
ydm_h <- .timeParser("ydmH")
ydm_hm <- .timeParser("ydmHM")
ydm_hms <- .timeParser("ydmHMS")
mdy_h <- .timeParser("mdyH")
mdy_hm <- .timeParser("mdyHM")
mdy_hms <- .timeParser("mdyHMS")
dmy_h <- .timeParser("dmyH")
dmy_hm <- .timeParser("dmyHM")
dmy_hms <- .timeParser("dmyHMS")

.clockParser <- function(units) {
  function(..., quiet = FALSE, roll = FALSE) {
    text <- as.character(c(...))
    numbers <- regmatches(text, gregexpr("(?:(?<![0-9])-)?[0-9]+(?:\\.[0-9]+)?", text, perl = TRUE))
    numbers[lengths(numbers) != length(units)] <- list(NA_character_)
    if (!quiet && anyNA(numbers[!is.na(text)])) warning("Some strings failed to parse", call. = FALSE)
    fields <- lapply(seq_along(units), function(position) as.numeric(vapply(numbers, `[`, "", position)))
    parsed <- .period(setNames(fields, units))
    if (roll) .splitSeconds(period_to_seconds(parsed), "hour") else parsed
  }
}

hms <- .clockParser(c("hour", "minute", "second"))
hm <- .clockParser(c("hour", "minute"))
ms <- .clockParser(c("minute", "second"))

as_date <- function(x, tz = NULL, format = NULL, origin = lubridate::origin) {
  if (is.factor(x) || is.character(x)) return(as_date(as_datetime(x, tz = tz %||% "UTC", format = format)))
  if (is.instant(x)) return(.Date(.dayCount(if (is.null(tz) || is.Date(x)) x else with_tz(x, tz))))
  .Date(as.numeric(x) + .dayCount(origin))
}

as_datetime <- function(x, tz = "UTC", format = NULL, origin = lubridate::origin) {
  if (!is.null(format)) return(as.POSIXct(strptime(x, format, tz)))
  if (is.factor(x) || is.character(x)) return(parse_date_time(x, "ymdHMS", tz, truncated = 3))
  if (is.Date(x)) return(force_tz(x, tz))
  if (is.POSIXt(x)) return(.POSIXct(.instant(x), if (missing(tz)) lubridate::tz(x) else tz))
  .POSIXct(as.numeric(x) + .instant(origin), tz)
}

make_date <- function(year = 1970L, month = 1L, day = 1L) {
  months <- 12 * as.integer(year) + as.integer(month) - 1
  day <- as.integer(day)
  days <- .startOfMonth(months) + day - 1
  .Date(replace(days, which(!as.integer(month) %in% 1:12 | day < 1 | days >= .startOfMonth(months + 1)), NA))
}

make_datetime <- function(year = 1970L, month = 1L, day = 1L, hour = 0L, min = 0L, sec = 0, tz = "UTC") {
  wall <- 86400 * as.numeric(make_date(year, month, day)) + 3600 * hour + 60 * min + sec
  .fromWall(wall, tz, c("boundary", "post"))
}

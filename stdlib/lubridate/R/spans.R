# Periods, durations and intervals hold their seconds as data, and any other fields as attributes.

.secondsPer <- c(
  year = 31557600, month = 2629800, week = 604800, day = 86400, hour = 3600, minute = 60, second = 1
)
.periodUnits <- c("year", "month", "day", "hour", "minute", "second")

.span <- function(kind, seconds, ...) {
  structure(as.numeric(seconds), ..., class = structure(kind, package = "lubridate"))
}

is.period <- function(x) inherits(x, "Period")
is.duration <- function(x) inherits(x, "Duration")
is.interval <- function(x) inherits(x, "Interval")
is.difftime <- function(x) inherits(x, "difftime")
is.timespan <- function(x) inherits(x, c("Period", "Duration", "Interval", "difftime"))

.seconds <- function(x) as.vector(unclass(x))

.unitName <- function(words) {
  codes <- c(
    m = "month", M = "minute", H = "hour", S = "second", s = "second", D = "day", Y = "year", W = "week"
  )
  singular <- sub("(.)s$", "\\1", tolower(words))
  full <- names(.secondsPer)[pmatch(singular, names(.secondsPer), duplicates.ok = TRUE)]
  units <- unname(ifelse(words %in% names(codes), codes[words], full))
  if (anyNA(units)) stop("Invalid period name: ", toString(words[is.na(units)]), call. = FALSE)
  units
}

# Sums counts, named by their units, into a period.
.period <- function(counts) {
  zero <- 0 * as.numeric(Reduce(`+`, counts, 0))
  field <- function(unit) as.numeric(Reduce(`+`, counts[names(counts) == unit], zero))
  fields <- lapply(setNames(nm = .periodUnits[1:5]), field)
  fields$day <- fields$day + 7 * field("week")
  if (any(unlist(fields) %% 1 != 0, na.rm = TRUE)) {
    stop("invalid class \u201cPeriod\u201d object: periods must have integer values", call. = FALSE)
  }
  do.call(.span, c(list("Period", field("second")), fields))
}

.fields <- function(x) c(attributes(x)[.periodUnits[1:5]], list(second = .seconds(x)))

.secondsOfCounts <- function(counts) Reduce(`+`, Map(`*`, counts, .secondsPer[names(counts)]), 0)

period_to_seconds <- function(x) .secondsOfCounts(.fields(x))

.splitSeconds <- function(seconds, largest) {
  units <- c("year", "day", "hour", "minute", "second")
  rest <- abs(seconds)
  counts <- list()
  for (unit in units[seq_along(units) >= match(largest, units)]) {
    counts[[unit]] <- if (unit == "second") rest else rest %/% .secondsPer[[unit]]
    rest <- rest - counts[[unit]] * .secondsPer[[unit]]
  }
  .period(lapply(counts, `*`, sign(seconds)))
}

seconds_to_period <- function(x) .splitSeconds(as.numeric(x), "day")

# Reads text such as "2 days 3H" or ISO 8601's "P1Y2MT4H".
.countsOfText <- function(text) {
  if (grepl("^P[0-9T]|[0-9][YMWD]T", text)) text <- gsub("^P|T", "", sub("^([^T]*[0-9])M", "\\1m", text))
  pieces <- regmatches(text, gregexpr("-?[0-9.]*\\s*[A-Za-z]+", sub("\\(.*", "", text)))[[1]]
  units <- tryCatch(.unitName(sub("^[^A-Za-z]*", "", pieces)), error = function(cause) NULL)
  if (length(units) == 0) return(list(second = NA_real_))
  counts <- trimws(sub("[A-Za-z]+", "", pieces))
  setNames(as.list(ifelse(nzchar(counts), as.numeric(counts), 1)), units)
}

.namedCounts <- function(...) if (...length() > 0) setNames(list(...), .unitName(...names()))

period <- function(num = NULL, units = "second", ...) {
  if (is.character(num)) return(do.call(c, c(list(period()), lapply(lapply(num, .countsOfText), .period))))
  if (is.null(num)) return(.period(.namedCounts(...) %||% list(second = numeric())))
  first <- .period(setNames(if (length(units) == 1) list(num) else as.list(num), .unitName(units)))
  if (...length() > 0) c(first, period(...)) else first
}

duration <- function(num = NULL, units = "seconds", ...) {
  if (is.character(num)) return(dseconds(vapply(lapply(num, .countsOfText), .secondsOfCounts, 0)))
  if (is.null(num) && ...length() == 0) return(dseconds(numeric()))
  dseconds(c(num * .secondsPer[.unitName(units)], if (...length() > 0) .secondsOfCounts(.namedCounts(...))))
}

make_difftime <- function(num = NULL, units = "auto", ...) {
  seconds <- c(num, if (...length() > 0) .secondsOfCounts(.namedCounts(...)))
  short <- c(second = "secs", minute = "mins", hour = "hours", day = "days", week = "weeks")
  difftime(origin + seconds, origin, units = if (units == "auto") units else short[[.unitName(units)]])
}

.periodsOf <- function(unit, scale = 1) function(x = 1) .period(setNames(list(x * scale), unit))

.durationsOf <- function(unit, scale = 1) {
  function(x = 1) .span("Duration", as.numeric(x) * scale * .secondsPer[[unit]])
}

years <- .periodsOf("year")
weeks <- .periodsOf("week")
days <- .periodsOf("day")
hours <- .periodsOf("hour")
minutes <- .periodsOf("minute")
seconds <- .periodsOf("second")
months.numeric <- function(x, abbreviate) .period(list(month = x))
milliseconds <- .periodsOf("second", 1e-3)
microseconds <- .periodsOf("second", 1e-6)
nanoseconds <- .periodsOf("second", 1e-9)
picoseconds <- .periodsOf("second", 1e-12)

dyears <- .durationsOf("year")
dmonths <- .durationsOf("month")
dweeks <- .durationsOf("week")
ddays <- .durationsOf("day")
dhours <- .durationsOf("hour")
dminutes <- .durationsOf("minute")
dseconds <- .durationsOf("second")
dmilliseconds <- .durationsOf("second", 1e-3)
dmicroseconds <- .durationsOf("second", 1e-6)
dnanoseconds <- .durationsOf("second", 1e-9)
dpicoseconds <- .durationsOf("second", 1e-12)

.lengthInSeconds <- function(x) {
  if (is.period(x)) return(period_to_seconds(x))
  if (is.difftime(x)) as.numeric(x, units = "secs") else .seconds(x)
}

as.duration <- function(x, ...) if (is.character(x)) duration(x) else dseconds(.lengthInSeconds(x))

as.period <- function(x, unit = NULL, ...) {
  if (is.character(x)) return(period(x))
  if (!is.null(unit)) unit <- .unitName(unit)
  if (is.interval(x)) return(.periodOfInterval(x, unit %||% "year"))
  if (!is.timespan(x)) return(period(x, unit %||% "second"))
  if (!is.period(x)) return(.splitSeconds(.lengthInSeconds(x), "year"))
  if (is.null(unit) || unit == "year") return(x)
  if (unit != "month") return(.splitSeconds(period_to_seconds(x), unit))
  .period(replace(.fields(x), c("year", "month"), list(0, 12 * x$year + x$month)))
}

time_length <- function(x, unit = "second") {
  unit <- .unitName(unit)
  if (is.interval(x) && unit %in% c("year", "month")) return(x / period(1, unit))
  .lengthInSeconds(as.duration(x)) / .secondsPer[[unit]]
}

.monthsPer <- c(month = 1, bimonth = 2, quarter = 3, season = 3, halfyear = 6, year = 12)

.roundingUnit <- function(unit) {
  if (is.period(unit)) {
    counts <- Filter(function(count) count != 0, .fields(unit))
    if (length(counts) != 1) stop("Rounding with heterogeneous units is not supported.", call. = FALSE)
    return(list(name = names(counts), count = counts[[1]]))
  }
  word <- sub("^[0-9. ]*(a(?=sec|$))?", "", unit[1], perl = TRUE)
  long <- names(.monthsPer)[pmatch(sub("s$", "", word), names(.monthsPer))]
  count <- as.numeric(sub("^([0-9.]*).*", "\\1", unit[1]))
  list(
    name = if (is.na(long) || nchar(word) < 2) .unitName(word) else long,
    count = if (is.na(count)) 1 else count
  )
}

# The wall clocks of the boundary at or before each time, and of the next one. Multiples of a unit are counted
# from the start of the next larger unit.
.boundaries <- function(wall, unit, week_start) {
  day <- floor(wall / 86400)
  if (unit$name %in% names(.monthsPer)) {
    step <- unit$count * .monthsPer[[unit$name]]
    shift <- unit$name == "season"
    months <- .monthOfDay(day) + shift
    first <- months - (if (unit$name == "year") months else months %% 12) %% step - shift
    return(list(below = 86400 * .startOfMonth(first), above = 86400 * .startOfMonth(first + step)))
  }
  step <- unit$count * .secondsPer[[unit$name]]
  elapsed <- switch(unit$name,
    week = wall - 86400 * (day - (day + 4 - .weekStart(week_start)) %% 7),
    day = wall - 86400 * .startOfMonth(.monthOfDay(day)),
    hour = wall %% 86400,
    minute = wall %% 3600,
    second = wall %% 60
  )
  below <- wall - elapsed + floor(elapsed / step + 1e-12) * step
  list(below = below, above = below + step)
}

.rounded <- function(x, unit, week_start, goesUp) {
  if (is.instant(unit)) stop("Rounding to a vector of times is not supported in Rivet.", call. = FALSE)
  unit <- .roundingUnit(unit)
  wall <- .wall(x)
  bounds <- .boundaries(wall, unit, week_start)
  isDaily <- !unit$name %in% c("hour", "minute", "second")
  chosen <- as.numeric(ifelse(goesUp(wall, bounds), bounds$above, bounds$below))
  # Short steps keep the offset from UTC, which tells apart the two runs of a repeated hour.
  if (!isDaily && is.POSIXct(x) && unit$count * .secondsPer[[unit$name]] <= 3600) return(x + (chosen - wall))
  .likeTime(x, chosen, isDaily, c("boundary", "pre"))
}

floor_date <- function(x, unit = "seconds", week_start = getOption("lubridate.week.start", 7)) {
  .rounded(x, unit, week_start, function(wall, bounds) wall < bounds$below)
}

ceiling_date <- function(x, unit = "seconds", change_on_boundary = NULL,
                         week_start = getOption("lubridate.week.start", 7)) {
  isAlwaysUp <- change_on_boundary %||% is.Date(x)
  .rounded(x, unit, week_start, function(wall, bounds) wall > bounds$below | isAlwaysUp)
}

round_date <- function(x, unit = "second", week_start = getOption("lubridate.week.start", 7)) {
  .rounded(x, unit, week_start, function(wall, bounds) bounds$above - wall <= wall - bounds$below)
}

.rolling <- function(ahead) {
  function(dates, roll_to_first = FALSE, preserve_hms = TRUE) {
    day <- .startOfMonth(.monthCount(dates) + ahead) - !roll_to_first
    .likeTime(dates, 86400 * day + preserve_hms * .wall(dates) %% 86400)
  }
}

rollback <- .rolling(0)
rollbackward <- rollback
rollforward <- .rolling(1)

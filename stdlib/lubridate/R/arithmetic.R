.addPeriod <- function(time, period, overflow = "NA") {
  fields <- .fields(period)
  wall <- .wall(time)
  months <- 12 * fields$year + fields$month
  if (any(months != 0, na.rm = TRUE)) wall <- .inMonth(wall, .monthOfDay(wall / 86400) + months, overflow)
  clock <- .secondsOfCounts(fields[c("hour", "minute", "second")])
  .likeTime(time, wall + 86400 * fields$day + clock, all(clock == 0, na.rm = TRUE))
}

.addDuration <- function(time, seconds) {
  if (is.Date(time) && all(seconds %% 86400 == 0, na.rm = TRUE)) return(time + seconds / 86400)
  moved <- .POSIXct(.instant(time) + seconds, tz(time))
  if (is.POSIXlt(time)) as.POSIXlt(moved) else moved
}

add_with_rollback <- function(e1, e2, roll_to_first = FALSE, preserve_hms = TRUE) {
  if (is.period(e1)) return(add_with_rollback(e2, e1, roll_to_first, preserve_hms))
  if (!is.period(e2)) stop("%m+% only handles Period objects as second argument")
  moved <- .addPeriod(e1, e2, if (roll_to_first) "postday" else "preday")
  wasRolled <- is.na(.addPeriod(e1, e2))
  if (!preserve_hms) moved[wasRolled] <- floor_date(moved[wasRolled], "day")
  moved
}

`%m+%` <- function(e1, e2) add_with_rollback(e1, e2)

`%m-%` <- function(e1, e2) add_with_rollback(e1, -e2)

.scaleSpan <- function(span, factor) {
  if (is.period(span)) return(.period(lapply(.fields(span), `*`, factor)))
  if (is.duration(span)) return(dseconds(.seconds(span) * factor))
  interval(int_start(span), int_start(span) + .seconds(span) * factor)
}

.multiplySpans <- function(left, right) {
  if (!is.timespan(left)) return(.scaleSpan(right, left))
  if (!is.timespan(right)) .scaleSpan(left, right)
}

# Undefined sums give NULL.
.addSpans <- function(left, right) {
  if (is.instant(right)) return(if (!is.instant(left)) .addSpans(right, left))
  if (is.interval(left) || is.interval(right)) return(NULL)
  if (is.instant(left)) {
    return(if (is.period(right)) .addPeriod(left, right) else .addDuration(left, .seconds(right)))
  }
  if (!is.period(left) && !is.period(right)) {
    return(dseconds(.lengthInSeconds(left) + .lengthInSeconds(right)))
  }
  if (!is.duration(left) && !is.duration(right)) {
    .period(c(.fields(as.period(left)), .fields(as.period(right))))
  }
}

# How many times a period fits in an interval, going by the calendar.
.periodsWithin <- function(interval, period) {
  after <- function(count) .instant(int_start(interval) %m+% (period * count))
  end <- .instant(int_end(interval))
  count <- floor(.seconds(interval) / period_to_seconds(period))
  if (any(period_to_seconds(period) <= 0, na.rm = TRUE)) {
    return(.seconds(interval) / period_to_seconds(period))
  }
  while (any(isOver <- after(count) > end, na.rm = TRUE)) count <- count - isOver
  while (any(isShort <- after(count + 1) <= end, na.rm = TRUE)) count <- count + isShort
  count + (end - after(count)) / (after(count + 1) - after(count))
}

.divideSpans <- function(left, right) {
  if (!is.timespan(right)) return(.scaleSpan(left, 1 / right))
  if (is.interval(left) && is.period(right)) return(.periodsWithin(left, right))
  .lengthInSeconds(left) / .lengthInSeconds(right)
}

.spanRemainder <- function(left, right) {
  whole <- right * (left %/% right)
  if (!is.interval(left)) return(left - whole)
  interval(if (is.period(whole)) int_start(left) %m+% whole else int_start(left) + whole, int_end(left))
}

.spanArithmetic <- function(operator, left, right) {
  if (missing(right)) return(if (operator == "-") .scaleSpan(left, -1) else left)
  measure <- function(x) .lengthInSeconds(as.duration(x))
  result <- switch(operator,
    "+" = .addSpans(left, right),
    "-" = if (!is.instant(right)) .addSpans(left, -right),
    "*" = .multiplySpans(left, right),
    "/" = .divideSpans(left, right),
    "%/%" = trunc(.divideSpans(left, right)),
    "%%" = .spanRemainder(left, right),
    "==" = , "!=" = , "<" = , ">" = , "<=" = , ">=" = get(operator)(measure(left), measure(right))
  )
  if (!is.null(result)) return(result)
  stop("Incompatible classes: <", class(left)[1], "> ", operator, " <", class(right)[1], ">", call. = FALSE)
}

# Round dates and times.

.timeSteps <- list(
  sec = c(1, 2, 5, 10, 15, 30), min = c(1, 2, 5, 10, 15, 30), hour = c(1, 3, 6, 12), DSTday = c(1, 2),
  week = 1, halfmonth = 1, month = c(1, 3, 6), year = c(1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
)

.secondsIn <- c(sec = 1, min = 60, hour = 3600, DSTday = 86400, week = 604800, halfmonth = 1314900,
                month = 2629800, year = 31557600)

.timeFormatOf <- function(seconds) {
  formats <- c("%S", "%H:%M:%S", "%H:%M", "%b %d %H:%M", "%b %d", "%b", "%Y-%m", "%Y")
  formats[findInterval(seconds, c(0, 30, 60, 6 * 3600, 86400, 28 * 86400, 180 * 86400, 365 * 86400))]
}

.timeFormatFor <- function(times) {
  span <- diff(range(as.double(as.POSIXct(times)), na.rm = TRUE))
  .timeFormatOf(max(span / 5, if (inherits(times, "Date")) 86400))
}

# The multiples of a step, from the last that is not after the range to the first that is not before it.
.timesCovering <- function(limits, count, unit) {
  within <- switch(unit, sec = "mins", min = "hours", halfmonth = "months", month = , year = "years", "days")
  start <- as.POSIXlt(trunc(limits[1L], within))
  if (unit == "week") start$mday <- start$mday - (start$wday + 6L) %% 7L
  if (unit == "year") start$year <- (start$year + 1900L) %/% count * count - 1900L
  start$isdst <- -1L
  start <- as.POSIXct(start)
  steps <- (as.double(limits[2L]) - as.double(start)) / (count * .secondsIn[[unit]]) + 3
  times <- seq(start, by = if (unit == "halfmonth") "month" else paste(count, unit),
               length.out = ceiling(steps))
  if (unit == "halfmonth") times <- sort(c(times, trunc(times + 14.5 * 86400, "days")))
  times[max(1L, which(times <= limits[1L])):min(which(times >= limits[2L]))]
}

pretty.POSIXt <- function(x, n = 5, min.n = n %/% 2, sep = " ", ...) {
  isDate <- inherits(x, "Date")
  limits <- range(if (isDate) .POSIXct(86400 * unclass(x), "GMT") else as.POSIXct(x), na.rm = TRUE)
  least <- if (isDate) 86400 else 1
  lacking <- max(0, round(n - diff(as.double(limits)) / least))
  limits <- limits + least * c(-(lacking %/% 2), lacking - lacking %/% 2)
  units <- rep(names(.timeSteps), lengths(.timeSteps))
  counts <- unlist(.timeSteps, use.names = FALSE)
  seconds <- counts * .secondsIn[units]
  nearest <- which.min(abs(diff(as.double(limits)) / seconds - n))
  covering <- function(step) .timesCovering(limits, counts[step], units[step])
  misfit <- function(step) length(covering(step)) - 1L - n
  other <- min(max(nearest + sign(misfit(nearest)), match(least, seconds)), length(counts))
  isBetter <- abs(misfit(other)) < abs(misfit(nearest)) && misfit(other) + n >= min.n
  step <- if (isBetter) other else nearest
  at <- covering(step)
  format <- .timeFormatOf(seconds[step])
  if (format == "%b" && diff(as.POSIXlt(limits)$year) > 0L) format <- "%b %Y"
  format <- gsub(" ", sep, format, fixed = TRUE)
  structure(if (isDate) as.Date(at) else at, labels = base::format(at, format), format = format)
}

pretty.Date <- pretty.POSIXt

interval <- function(start = NULL, end = NULL, tzone = tz(start)) {
  if (is.character(start) && is.null(end)) return(.intervalOfText(start, tzone))
  instant <- function(x) as.numeric(if (is.POSIXt(x)) as.POSIXct(x) else as_datetime(x, tz = tzone))
  seconds <- instant(end) - instant(start)
  .span("Interval", seconds, start = .POSIXct(rep_len(instant(start), length(seconds)), tzone), tzone = tzone)
}

# ISO 8601 writes two times, or a time and a period, with a slash between them.
.intervalOfText <- function(text, zone) {
  intervals <- lapply(strsplit(text, "/|--"), function(ends) {
    isPeriod <- grepl("^P|^[0-9.]+ ?[A-SU-Za-z]", ends)
    times <- as_datetime(ends[!isPeriod], tz = zone)
    if (!any(isPeriod)) return(interval(times[1], times[2]))
    if (isPeriod[1]) interval(times - period(ends[1]), times) else interval(times, times + period(ends[2]))
  })
  do.call(c, intervals)
}

`%--%` <- function(start, end) interval(start, end)

as.interval <- function(x, start, ...) {
  if (is.interval(x)) return(x)
  if (missing(start)) return(interval(x, x))
  if (!is.instant(start)) start <- as_datetime(start)
  interval(start, if (is.instant(x)) x else start + x)
}

int_start <- function(int) attr(int, "start")

int_end <- function(int) int_start(int) + .seconds(int)

int_length <- function(int) .seconds(int)

`int_start<-` <- function(int, value) interval(value, int_end(int), tz(int))

`int_end<-` <- function(int, value) interval(int_start(int), value)

int_flip <- function(int) interval(int_end(int), int_start(int))

int_shift <- function(int, by) interval(int_start(int) + by, int_end(int) + by)

int_diff <- function(times) interval(times[-length(times)], times[-1])

.earliest <- function(int) int_start(int) + pmin(.seconds(int), 0)

.latest <- function(int) int_start(int) + pmax(.seconds(int), 0)

int_standardize <- function(int) interval(.earliest(int), .latest(int))

int_overlaps <- function(int1, int2) .earliest(int1) <= .latest(int2) & .earliest(int2) <= .latest(int1)

int_aligns <- function(int1, int2) .earliest(int1) == .earliest(int2) | .latest(int1) == .latest(int2)

`%within%` <- function(a, b) {
  if (is.list(b)) return(Reduce(`|`, lapply(b, `%within%`, a = a)))
  if (!is.interval(a)) a <- interval(a, a)
  .instant(.earliest(a)) >= .instant(.earliest(b)) & .instant(.latest(a)) <= .instant(.latest(b))
}

intersect.Interval <- function(x, y, ...) {
  start <- replace(pmax(.earliest(x), .earliest(y)), !int_overlaps(x, y), NA)
  interval(start, pmin(.latest(x), .latest(y)))
}

union.Interval <- function(x, y, ...) interval(pmin(.earliest(x), .earliest(y)), pmax(.latest(x), .latest(y)))

setdiff.Interval <- function(x, y, ...) {
  start <- .earliest(x)
  end <- .latest(x)
  if (any(.earliest(y) > start & .latest(y) < end, na.rm = TRUE)) {
    stop("Cases with an interval inside the other result in discontinuous intervals.")
  }
  coversStart <- which(.earliest(y) <= start & .latest(y) > start)
  coversEnd <- which(.earliest(y) > start & .earliest(y) < end)
  start[coversStart] <- pmin(.latest(y), end)[coversStart]
  end[coversEnd] <- pmin(.earliest(y), end)[coversEnd]
  interval(start, end)
}

# Base R's set functions are not generic.
intersect <- dplyr::intersect
union <- dplyr::union
setdiff <- dplyr::setdiff

.periodOfInterval <- function(x, unit) {
  if (unit %in% c("hour", "minute", "second")) return(.splitSeconds(.seconds(x), unit))
  start <- .wall(.earliest(x))
  end <- .wall(.latest(x))
  if (!unit %in% c("year", "month")) return(.splitSeconds((end - start) * sign(.seconds(x)), unit))
  first <- .monthOfDay(start / 86400)
  months <- .monthOfDay(end / 86400) - first
  months <- months - (.inMonth(start, first + months, "full") > end)
  rest <- .splitSeconds(end - .inMonth(start, first + months, "preday"), "day")
  years <- if (unit == "year") months %/% 12 else 0
  (rest + .period(list(year = years, month = months - 12 * years))) * sign(.seconds(x))
}

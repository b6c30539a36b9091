# Sequences and intervals of dates and date-times.

.DATE_STEPS <- c("days", "weeks", "months", "quarters", "years")
.TIME_STEPS <- c("secs", "mins", "hours", "DSTdays", .DATE_STEPS)
.STEP_MONTHS <- c(months = 1L, quarters = 3L, years = 12L)

# Reads a step such as "2 weeks" as a count and a unit.
.parseStep <- function(text, units, complaint) {
  words <- strsplit(text, " ", fixed = TRUE)[[1L]]
  unit <- units[pmatch(words[length(words)], units)]
  if (!length(words) %in% 1:2 || is.na(unit)) stop(simpleError(complaint, sys.call(-1L)))
  list(count = if (length(words) == 2L) as.integer(words[1L]) else 1L, unit = unit)
}

# `start` moved by each of `counts` calendar days or months, keeping its time of day.
.shiftCalendar <- function(start, field, counts) {
  parts <- as.POSIXlt(start)
  parts[[field]] <- unname(unclass(parts)[[field]]) + as.integer(counts)
  parts$isdst <- -1L
  if (length(counts) == 0L) start[0L] else if (inherits(start, "Date")) as.Date(parts) else as.POSIXct(parts)
}

.calendarSteps <- function(from, to, step, count) {
  field <- if (step$unit == "DSTdays") "mday" else "mon"
  size <- step$count * if (field == "mon") .STEP_MONTHS[[step$unit]] else 1L
  if (is.null(from)) return(.shiftCalendar(to, field, seq.int(to = 0L, by = size, length.out = count)))
  if (is.null(to)) return(.shiftCalendar(from, field, seq.int(0L, by = size, length.out = count)))
  position <- function(time) {
    parts <- as.POSIXlt(time)
    if (field == "mon") 12L * parts$year + parts$mon else as.numeric(as.Date(parts))
  }
  times <- .shiftCalendar(from, field, seq.int(0L, position(to) - position(from), size))
  times[if (size > 0L) times <= to else times >= to]
}

# `unit` is what a bare number of `by` counts, and absent arguments are NULL.
.timeSequence <- function(from, to, by, count, unit, steps) {
  if (length(from) > 1L) stop("'from' must be of length 1")
  if (length(to) > 1L) stop("'to' must be of length 1")
  if (length(by) > 1L) stop("'by' must be of length 1")
  if (is.character(by)) {
    step <- .parseStep(by, steps, "invalid string for 'by'")
    if (!step$unit %in% names(.UNIT_SECONDS)) return(.calendarSteps(from, to, step, count))
    by <- as.integer(step$count * .UNIT_SECONDS[[step$unit]] / .UNIT_SECONDS[[unit]])
  }
  given <- list(from = from, to = to, by = .amounts(by, unit), length.out = count)
  .asTimeLike(do.call(seq.int, lapply(given[lengths(given) > 0L], as.vector)), from %||% to)
}

seq.Date <- function(from, to, by, length.out = NULL, along.with = NULL, ...) {
  count <- if (!missing(along.with)) length(along.with) else if (!is.null(length.out)) ceiling(length.out)
  given <- sum(!missing(from), !missing(to), !is.null(count))
  if (missing(by) && given < 2L) {
    stop("without 'by', when one of 'to', 'from' is missing, 'length.out' / 'along.with' must be specified")
  }
  if (!missing(by) && given != 2L) {
    stop("given 'by', exactly two of 'to', 'from' and 'length.out' / 'along.with' must be specified")
  }
  step <- if (!missing(by)) by else if (given == 2L) "day"
  start <- if (!missing(from)) as.Date(from)
  end <- if (!missing(to)) as.Date(to)
  .timeSequence(start, end, step, count, "days", .DATE_STEPS)
}

seq.POSIXt <- function(from, to, by, length.out = NULL, along.with = NULL, ...) {
  count <- if (!missing(along.with)) length(along.with) else if (!is.null(length.out)) ceiling(length.out)
  if (sum(!missing(from), !missing(to), !missing(by), !is.null(count)) != 3L) {
    stop("exactly three of 'to', 'from', 'by' and 'length.out' / 'along.with' must be specified")
  }
  start <- if (!missing(from)) as.POSIXct(from)
  end <- if (!missing(to)) as.POSIXct(to)
  .timeSequence(start, end, if (!missing(by)) by, count, "secs", .TIME_STEPS)
}

# Breaks from the start of the unit that holds the earliest time to just beyond the latest.
.regularBreaks <- function(x, text, start.on.monday) {
  is_date <- inherits(x, "Date")
  step <- .parseStep(text, if (is_date) .DATE_STEPS else .TIME_STEPS, "invalid specification of 'breaks'")
  span <- range(x, finite = TRUE)
  whole <- switch(step$unit, weeks = , DSTdays = "days", quarters = "months", step$unit)
  start <- trunc(as.POSIXlt(span[1L]), whole)
  if (step$unit == "weeks") start <- .shiftCalendar(start, "mday", -((start$wday - start.on.monday) %% 7L))
  if (step$unit == "quarters") start <- .shiftCalendar(start, "mon", -(start$mon %% 3L))
  start <- if (is_date) as.Date(start) else as.POSIXct(start)
  if (!is_date && step$unit == "weeks") text <- paste(7L * step$count, "DSTdays")
  seq(start, by = text, length.out = length(seq(start, span[2L], by = text)) + 1L)
}

cut.Date <- function(x, breaks, labels = NULL, start.on.monday = TRUE, right = FALSE, ...) {
  x <- .asInstants(x)
  if (is.character(breaks) && length(breaks) == 1L) {
    breaks <- .regularBreaks(x, breaks, start.on.monday)
  } else if (inherits(breaks, c("Date", "POSIXt"))) {
    breaks <- sort(if (inherits(x, "Date")) as.Date(breaks) else as.POSIXct(breaks))
  } else if (!is.numeric(breaks) || length(breaks) != 1L) {
    stop("invalid specification of 'breaks'")
  }
  is_count <- is.numeric(breaks)
  numbered <- seq_len(if (is_count) breaks else length(breaks) - 1L)
  intervals <- cut(as.numeric(x), as.numeric(breaks), labels = labels %||% numbered, right = right, ...)
  if (is.null(labels)) {
    starts <- if (is_count) sort(x)[match(numbered, sort(as.integer(intervals)))] else breaks[numbered]
    levels(intervals) <- format(starts)
  }
  intervals
}

cut.POSIXt <- cut.Date

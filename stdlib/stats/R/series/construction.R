# Time series: making them, and asking about their times.

.timeTolerance <- function() getOption("ts.eps", 1e-5)

# A time given as a number, or as a period and a position within it.
.asTime <- function(time, frequency) if (length(time) > 1L) time[1L] + (time[2L] - 1) / frequency else time

.seriesClass <- function(x) if (NCOL(x) > 1L) c("mts", "ts", "matrix", "array") else "ts"

.withTimes <- function(x, times) {
  attr(x, "tsp") <- times
  if (!inherits(x, "ts")) attr(x, "class") <- .seriesClass(x)
  x
}

.withoutTimes <- function(x) {
  attr(x, "tsp") <- NULL
  oldClass(x) <- setdiff(oldClass(x), c("mts", "ts", "matrix", "array"))
  x
}

.rowsAt <- function(x, rows) if (is.matrix(x)) x[rows, , drop = FALSE] else x[rows]

# A series that carries on from where one with the given times ends.
.continuing <- function(values, times) ts(values, start = times[2L] + 1 / times[3L], frequency = times[3L])

ts <- function(data = NA, start = 1, end = numeric(), frequency = 1, deltat = 1, ts.eps = getOption("ts.eps"),
               class = if (nseries > 1) c("mts", "ts", "matrix", "array") else "ts",
               names = if (!is.null(dimnames(data))) colnames(data) else paste("Series", seq(nseries))) {
  if (is.data.frame(data)) data <- data.matrix(data)
  nseries <- NCOL(data)
  if (is.matrix(data)) dimnames(data) <- list(NULL, names)
  count <- NROW(data)
  if (count == 0L) stop("'ts' object must have one or more observations")
  if (missing(frequency)) frequency <- 1 / deltat
  if (frequency > 1 && abs(frequency - round(frequency)) < (ts.eps %||% 1e-5)) frequency <- round(frequency)
  if (missing(start) && !missing(end)) start <- .asTime(end, frequency) - (count - 1) / frequency
  start <- as.numeric(.asTime(start, frequency))
  end <- if (missing(end)) start + (count - 1) / frequency else as.numeric(.asTime(end, frequency))
  if (start > end) stop("'start' cannot be after 'end'")
  steps <- (end - start) * frequency
  if (abs(steps - round(steps)) > 1e-5 * max(steps, 1)) {
    stop("'end' must be a whole number of cycles after 'start'")
  }
  wanted <- floor(steps + 1.01)
  if (wanted != count) data <- .rowsAt(data, rep_len(seq_len(count), wanted))
  attr(data, "tsp") <- c(start, end, frequency)
  if (!is.null(class) && class[[1L]] != "none") attr(data, "class") <- class
  data
}

tsp <- function(x) attr(x, "tsp")

`tsp<-` <- function(x, value) {
  if (is.null(value)) return(.withoutTimes(x))
  attr(x, "tsp") <- value
  x
}

hasTsp <- function(x) {
  if (is.null(attr(x, "tsp"))) attr(x, "tsp") <- c(1, NROW(x), 1)
  x
}

.timesOf <- function(x) attr(x, "tsp") %||% c(1, NROW(x), 1)

is.ts <- function(x) inherits(x, "ts") && length(x) > 0L
is.mts <- function(x) is.ts(x) && is.matrix(x) && inherits(x, "mts")
as.ts <- function(x, ...) UseMethod("as.ts")

as.ts.default <- function(x, ...) {
  if (is.ts(x)) return(x)
  times <- tsp(x)
  if (is.null(times)) ts(x) else ts(x, times[1L], times[2L], times[3L])
}

start <- function(x, ...) UseMethod("start")
end <- function(x, ...) UseMethod("end")
frequency <- function(x, ...) UseMethod("frequency")
deltat <- function(x, ...) UseMethod("deltat")
time <- function(x, ...) UseMethod("time")
cycle <- function(x, ...) UseMethod("cycle")

.periodAndPosition <- function(time, frequency) {
  tolerance <- .timeTolerance()
  steps <- time * frequency
  if (abs(steps - round(steps)) >= tolerance * frequency) return(time)
  if (abs(frequency - round(frequency)) >= tolerance) return(time)
  period <- floor(time + tolerance)
  c(period, floor(frequency * (time - period) + 1.001))
}

start.default <- function(x, ...) .periodAndPosition(.timesOf(x)[1L], .timesOf(x)[3L])
end.default <- function(x, ...) .periodAndPosition(.timesOf(x)[2L], .timesOf(x)[3L])
frequency.default <- function(x, ...) .timesOf(x)[3L]
deltat.default <- function(x, ...) 1 / .timesOf(x)[3L]

time.default <- function(x, offset = 0, ts.eps = getOption("ts.eps"), ...) {
  times <- .timesOf(x)
  points <- seq.int(times[1L], times[2L], length.out = NROW(x)) + offset / times[3L]
  whole <- abs(points - round(points)) < (ts.eps %||% 1e-5)
  points[whole] <- round(points[whole])
  `attr<-`(points, "tsp", times)
}

cycle.default <- function(x, ...) {
  times <- .timesOf(x)
  before <- round((times[1L] %% 1) * times[3L])
  `attr<-`((seq_len(NROW(x)) + before - 1) %% times[3L] + 1, "tsp", times)
}

time.ts <- function(x, ...) as.ts(time.default(x, ...))
cycle.ts <- function(x, ...) as.ts(cycle.default(x, ...))

`[.ts` <- function(x, i, j, drop = TRUE) {
  picked <- NextMethod("[")
  if (missing(i) && nargs() > 2L) ts(picked, start = tsp(x)[1L], frequency = tsp(x)[3L]) else picked
}

`[<-.ts` <- function(x, i, j, value) {
  changed <- NextMethod("[<-")
  if (NROW(changed) != NROW(x)) stop("only replacement of elements is allowed")
  changed
}

t.ts <- function(x) t(.withoutTimes(x))

as.data.frame.ts <- function(x, ...) {
  if (is.matrix(x)) as.data.frame.matrix(x, ...) else as.data.frame.vector(x, ...)
}

head.ts <- function(x, n = 6L, ...) .partOfSeries(x, head, n, ...)
# The times label the rows, so `keepnums` has nothing to add.
tail.ts <- function(x, n = 6L, keepnums = TRUE, ...) .partOfSeries(x, tail, n, ...)

.partOfSeries <- function(x, take, n, ...) {
  rows <- if (is.na(n[1L])) seq_len(NROW(x)) else take(seq_len(NROW(x)), n[1L])
  if (length(n) > 1L && !is.na(n[2L])) x <- x[, take(seq_len(ncol(x)), n[2L]), drop = FALSE]
  if (length(rows)) .consecutiveRows(x, rows) else .rowsAt(x, rows)
}

.consecutiveRows <- function(x, rows) {
  times <- .timesOf(x)
  .withTimes(.rowsAt(x, rows), c(times[1L] + (range(rows) - 1) / times[3L], times[3L]))
}

.keepingStretch <- function(x, rows) {
  if (length(rows) == NROW(x)) return(x)
  omitted <- structure(seq_len(NROW(x))[-rows], class = "omit")
  kept <- .consecutiveRows(x, rows)
  structure(.withoutTimes(kept), na.action = omitted, tsp = tsp(kept), class = oldClass(x))
}

na.omit.ts <- function(object, ...) {
  rows <- which(complete.cases(unclass(object)))
  if (!length(rows)) stop("all times contain an NA")
  if (any(diff(rows) > 1L)) stop("time series contains internal NAs")
  .keepingStretch(object, rows)
}

na.contiguous <- function(object, ...) UseMethod("na.contiguous")

na.contiguous.default <- function(object, ...) {
  runs <- rle(complete.cases(unclass(object)))
  if (!any(runs$values)) stop("all times contain an NA")
  longest <- which.max(runs$lengths * runs$values)
  .keepingStretch(object, sum(runs$lengths[seq_len(longest - 1L)]) + seq_len(runs$lengths[longest]))
}

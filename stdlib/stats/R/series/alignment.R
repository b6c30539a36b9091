# Cutting, shifting and combining time series.

window <- function(x, ...) UseMethod("window")
window.ts <- function(x, ...) as.ts(window.default(x, ...))

window.default <- function(x, start = NULL, end = NULL, frequency = NULL, deltat = NULL, extend = FALSE,
                           ts.eps = getOption("ts.eps"), ...) {
  times <- .timesOf(x)
  rate <- times[3L]
  slack <- ts.eps %||% 1e-5
  if (!is.null(frequency) && !is.null(deltat) && abs(frequency * deltat - 1) > slack) {
    stop("'frequency' and 'deltat' are both supplied and are inconsistent")
  }
  stride <- rate / (frequency %||% if (is.null(deltat)) rate else 1 / deltat)
  if (stride < 1 - slack || abs(stride - round(stride)) >= slack) {
    warning("'frequency' not changed")
    stride <- 1
  }
  if (length(start) > 2L) stop("bad value for 'start'")
  if (length(end) > 2L) stop("bad value for 'end'")
  limits <- c(.asTime(start %||% times[1L], rate), .asTime(end %||% times[2L], rate))
  outside <- !extend & c(limits[1L] < times[1L] - slack / rate, limits[2L] > times[2L] + slack / rate)
  for (side in c("start", "end")[outside]) warning("'", side, "' value not changed")
  limits[outside] <- times[1:2][outside]
  if (limits[1L] > limits[2L] + slack / rate) stop("'start' cannot be after 'end'")
  offsets <- (limits - times[1L]) * rate
  rows <- seq.int(ceiling(offsets[1L] - slack), floor(offsets[2L] + slack), by = round(stride)) + 1
  covered <- times[1L] + (range(rows) - 1) / rate
  rows[rows < 1 | rows > NROW(x)] <- NA
  `attr<-`(.rowsAt(x, rows), "tsp", c(covered, rate / round(stride)))
}

`window<-` <- function(x, ..., value) UseMethod("window<-")

`window<-.ts` <- function(x, start = NULL, end = NULL, frequency = NULL, deltat = NULL, ..., value) {
  times <- tsp(x)
  wanted <- time(window(x, start, end, frequency, deltat, extend = TRUE))
  span <- range(wanted, times[1:2])
  if (any(abs(span - times[1:2]) > .timeTolerance())) {
    warning("extending time series when replacing values", call. = FALSE)
    x <- window(x, span[1L], span[2L], extend = TRUE)
  }
  rows <- round((c(wanted) - tsp(x)[1L]) * times[3L]) + 1
  if (!length(value)) stop("no replacement values supplied")
  if (NROW(value) > length(rows) * NCOL(x)) stop("too many replacement values supplied")
  if ((length(rows) * NCOL(x)) %% length(value) != 0L) {
    stop("number of values supplied is not a sub-multiple of the number of values to be replaced")
  }
  if (is.matrix(x)) x[rows, ] <- value else x[rows] <- value
  x
}

lag <- function(x, ...) UseMethod("lag")

lag.default <- function(x, k = 1, ...) {
  if (k != round(k)) warning("'k' is not an integer")
  times <- .timesOf(x)
  `attr<-`(x, "tsp", times - round(k) / times[3L] * c(1, 1, 0))
}

diff.ts <- function(x, lag = 1, differences = 1, ...) {
  if (lag < 1 || differences < 1) stop("bad value for 'lag' or 'differences'")
  if (lag * differences >= NROW(x)) return(x[0L])
  times <- tsp(x)
  .withTimes(diff(.withoutTimes(x), lag, differences), times + c(lag * differences / times[3L], 0, 0))
}

diffinv <- function(x, ...) UseMethod("diffinv")

diffinv.default <- function(x, lag = 1L, differences = 1L, xi, ...) {
  if (lag < 1 || differences < 1) stop("bad value for 'lag' or 'differences'")
  if (missing(xi)) xi <- matrix(0, lag * differences, NCOL(x))
  if (NROW(xi) != lag * differences) stop("'xi' does not have the right length")
  if (is.matrix(x)) {
    columns <- lapply(seq_len(ncol(x)), function(j) diffinv(c(x[, j]), lag, differences, xi[, j]))
    return(do.call(cbind, columns))
  }
  if (differences > 1) x <- diffinv.default(x, lag, differences - 1L, diff(c(xi), lag))
  .recursiveFilter(c(xi[seq_len(lag)], x), c(numeric(lag - 1L), 1), numeric(lag))
}

diffinv.ts <- function(x, lag = 1, differences = 1, xi, ...) {
  ts(diffinv.default(.withoutTimes(x), lag, differences, xi), end = tsp(x)[2L], frequency = frequency(x))
}

embed <- function(x, dimension = 1) {
  if (!is.matrix(x) && !is.vector(x) && !is.ts(x)) stop("'x' is not a vector or matrix")
  if (dimension < 1 || dimension > NROW(x)) stop("wrong embedding dimension")
  rows <- dimension:NROW(x)
  shifted <- lapply(seq_len(dimension) - 1L, function(back) .rowsAt(x, rows - back))
  matrix(unlist(shifted, use.names = FALSE), length(rows))
}

.argumentLabels <- function(call) {
  expressions <- as.list(call)[-1L]
  labels <- vapply(expressions, function(expression) deparse(expression)[1L], "", USE.NAMES = FALSE)
  given <- nzchar(names(expressions))
  replace(labels, given, names(expressions)[given])
}

# The times that the series cover together, or NULL if an intersection is empty.
.jointTimes <- function(series, union) {
  times <- vapply(series, tsp, numeric(3L))
  rate <- mean(times[3L, ])
  if (any(abs(times[3L, ] - rate) > .timeTolerance())) {
    stop("not all series have the same frequency", call. = FALSE)
  }
  phases <- (times[1L, ] - times[1L, 1L]) * rate
  if (any(abs(phases - round(phases)) > .timeTolerance() * rate)) {
    stop("not all series have the same phase", call. = FALSE)
  }
  span <- if (union) c(min(times[1L, ]), max(times[2L, ])) else c(max(times[1L, ]), min(times[2L, ]))
  if (span[1L] <= span[2L] + .timeTolerance()) c(span, rate)
}

.valuesDuring <- function(x, times) {
  count <- round((times[2L] - times[1L]) * times[3L]) + 1
  if (is.null(tsp(x))) {
    if (NROW(x) != count && NROW(x) != 1L) stop("non-time series not of the correct length", call. = FALSE)
    return(.rowsAt(x, rep_len(seq_len(NROW(x)), count)))
  }
  rows <- round((times[1L] - tsp(x)[1L]) * times[3L]) + seq_len(count)
  rows[rows < 1 | rows > NROW(x)] <- NA
  .rowsAt(.withoutTimes(x), rows)
}

.bindSeries <- function(series, labels, asFrame = FALSE, union = TRUE) {
  present <- !vapply(series, is.null, NA)
  series <- unname(series[present])
  labels <- labels[present]
  if (!length(series)) return(NULL)
  if (length(series) == 1L) return(if (asFrame) as.data.frame(series[[1L]]) else series[[1L]])
  timed <- Filter(function(x) !is.null(tsp(x)), series)
  if (!length(timed)) stop("no time series supplied")
  times <- .jointTimes(timed, union)
  if (is.null(times)) {
    warning("non-intersecting series", call. = FALSE)
    return(NULL)
  }
  columnNames <- function(x, label) {
    if (NCOL(x) > 1L) paste(label, colnames(x) %||% seq_len(ncol(x)), sep = ".") else label
  }
  values <- lapply(series, .valuesDuring, times)
  if (asFrame) {
    return(do.call(data.frame, c(setNames(lapply(values, .withTimes, times), labels), check.names = FALSE)))
  }
  values <- do.call(cbind, values)
  dimnames(values) <- list(NULL, unlist(Map(columnNames, series, labels)))
  ts(values, start = times[1L], frequency = times[3L])
}

cbind.ts <- function(..., deparse.level = 1) {
  if (deparse.level != 1) stop("argument 'deparse.level' is not used (yet)")
  .bindSeries(list(...), .argumentLabels(substitute(list(...))))
}

ts.union <- function(..., dframe = FALSE) {
  .bindSeries(list(...), .argumentLabels(substitute(list(...))), dframe)
}

ts.intersect <- function(..., dframe = FALSE) {
  .bindSeries(list(...), .argumentLabels(substitute(list(...))), dframe, union = FALSE)
}

Ops.ts <- function(e1, e2) {
  if (missing(e2) || !all(nzchar(.Method))) return(NextMethod(.Generic))
  times <- .jointTimes(list(e1, e2), union = FALSE)
  if (is.null(times)) stop("non-intersecting series")
  operands <- lapply(list(e1, e2), function(x) drop(unname(.valuesDuring(x, times))))
  result <- get(.Generic, baseenv())(operands[[1L]], operands[[2L]])
  if (is.matrix(result)) {
    # GNU R names the columns after the first operand that has several.
    label <- deparse(if (NCOL(e1) > 1L) substitute(e1) else substitute(e2))[1L]
    colnames(result) <- paste(
      label, colnames(if (NCOL(e1) > 1L) e1 else e2) %||% seq_len(ncol(result)), sep = "."
    )
  }
  .withTimes(result, times)
}

aggregate.ts <- function(x, nfrequency = 1, FUN = sum, ndeltat = 1, ts.eps = getOption("ts.eps"), ...) {
  x <- as.ts(x)
  FUN <- match.fun(FUN)
  if (missing(nfrequency)) nfrequency <- 1 / ndeltat
  width <- frequency(x) / nfrequency
  if (width == 1) return(x)
  if (abs(width - round(width)) > (ts.eps %||% 1e-5)) {
    stop("cannot change frequency from ", frequency(x), " to ", nfrequency)
  }
  width <- round(width)
  blocks <- NROW(x) %/% width
  values <- apply(array(.rowsAt(x, seq_len(blocks * width)), c(width, blocks, NCOL(x))), 2:3, FUN, ...)
  if (is.matrix(x)) colnames(values) <- colnames(x) else values <- c(values)
  ts(values, start = tsp(x)[1L], frequency = nfrequency)
}

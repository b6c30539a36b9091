# Printing time series.

print.ts <- function(x, digits = getOption("digits"), quote = FALSE, print.gap = NULL, right = FALSE,
                     calendar, ...) {
  x <- as.ts(x)
  if (missing(calendar)) calendar <- .suitsCalendar(x)
  if (!calendar) {
    shown <- function(time) if (length(time) > 1L) deparse(time) else format(time)
    limits <- if (frequency(x) == 1) as.list(tsp(x)[1:2]) else list(start(x), end(x))
    cat("Time Series:\nStart =", shown(limits[[1L]]), "\nEnd =", shown(limits[[2L]]), "\n")
    cat("Frequency =", deparse(frequency(x)), "\n")
  }
  laidOut <- .preformat.ts(x, calendar, digits = digits)
  print(laidOut, quote = quote, digits = digits, print.gap = print.gap, right = right || calendar, ...)
  invisible(x)
}

.suitsCalendar <- function(x) frequency(x) %in% c(4, 12) && length(start(x)) == 2L

.preformat.ts <- function(x, calendar = .suitsCalendar(x), ...) {
  values <- .withoutTimes(x)
  rate <- frequency(x)
  years <- floor(c(time(x)) + .timeTolerance())
  seasons <- c(cycle(x))
  seasonNames <- function(prefix) {
    if (rate == 12) month.abb else paste0(if (rate == 4) prefix else "p", seq_len(rate))
  }
  if (NCOL(x) > 1L) {
    attr(values, "na.action") <- NULL
    rownames(values) <- if (!calendar || rate == 1) {
      format(c(time(x)))
    } else if (rate == 12) {
      paste(month.abb[seasons], years)
    } else {
      paste(years, if (rate == 4) seasonNames("Q")[seasons] else format(seasons))
    }
    return(values)
  }
  if (!calendar) return(values)
  if (rate == 1) return(setNames(c(values), time(x)))
  cells <- format(c(values), ...)
  columns <- seasonNames("Qtr")
  if (years[1L] == years[length(years)]) {
    table <- matrix(cells, 1L, dimnames = list(years[1L], columns[seasons]))
  } else {
    cells <- c(rep("", seasons[1L] - 1), cells, rep("", rate - seasons[length(seasons)]))
    table <- matrix(cells, ncol = rate, byrow = TRUE, dimnames = list(unique(years), columns))
  }
  extra <- setdiff(names(attributes(values)), c("dim", "dimnames", "names", "na.action"))
  attributes(table) <- c(attributes(table), attributes(values)[extra])
  table
}

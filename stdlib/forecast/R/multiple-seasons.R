# Series with several seasonal periods, such as a day and a week.

.periodsOf <- function(x) attr(x, "msts") %||% frequency(x)

.withPeriods <- function(x, periods) {
  if (length(periods) < 2L) return(x)
  structure(x, class = union("msts", class(x)), msts = sort(periods))
}

msts <- function(data, seasonal.periods, ts.frequency = floor(max(seasonal.periods)), ...) {
  .withPeriods(ts(data, frequency = ts.frequency, ...), seasonal.periods)
}

print.msts <- function(x, ...) {
  cat("Multi-Seasonal Time Series:\n")
  writeLines(c(paste(c("Start:", start(x)), collapse = " "),
               paste(c("Seasonal Periods:", .periodsOf(x)), collapse = " "), "Data:"))
  print(if (is.matrix(x)) matrix(x, nrow(x), dimnames = dimnames(x)) else as.vector(x), ...)
  cat("\n")
  invisible(x)
}

.keepingPeriods <- function(part, x) if (is.ts(part)) .withPeriods(part, .periodsOf(x)) else part

window.msts <- function(x, ...) .keepingPeriods(NextMethod(), x)

`[.msts` <- function(x, ...) .keepingPeriods(NextMethod(), x)

head.msts <- function(x, ...) .keepingPeriods(NextMethod(), x)

tail.msts <- function(x, ...) .keepingPeriods(NextMethod(), x)

# Where axes have their ticks. `axp` is the first tick, the last, and the number of intervals. On a log axis
# that number is 1 for powers of ten, 2 to add fives, 3 to add twos as well, or negative for linear ticks.

.linearTickRange <- function(limits, intervals) {
  found <- base:::.roundIntervals(limits[1L], limits[2L], intervals, 1L, 0.25, 0.8, 1.7, 2L)
  first <- found$ns
  last <- found$nu
  slack <- 1e-10 * found$unit
  if (last > first && first * found$unit < limits[1L] - slack) first <- first + 1
  if (last > first + 1 && last * found$unit > limits[2L] + slack) last <- last - 1
  c(first * found$unit, last * found$unit, last - first)
}

.logTickRange <- function(exponents, intervals) {
  powers <- c(ceiling(exponents[1L]), floor(exponents[2L]))
  if (powers[2L] <= powers[1L] && diff(exponents) > 1) {
    powers <- c(ceiling(exponents[1L] - 0.5), floor(exponents[2L] + 0.5))
  }
  decades <- powers[2L] - powers[1L]
  if (decades <= 0) return(.linearTickRange(10^exponents, intervals) * c(1, 1, -1))
  c(10^powers, if (decades <= 2) 3 else if (decades <= 3) 2 else 1)
}

.axisPars <- function(usr, log = FALSE, nintLog = 5) {
  reversed <- usr[1L] > usr[2L]
  axp <- (if (log) .logTickRange else .linearTickRange)(if (reversed) usr[2:1] else usr, nintLog)
  list(axp = axp[if (reversed) 2:1 else 1:2], n = as.integer(axp[3L]))
}

.logTicks <- function(exponents, axp, intervals) {
  limits <- 10^range(exponents) * (1 + c(-1e-12, 1e-12))
  ends <- log10(range(axp[1:2]))
  ticks <- if (axp[3L] == 1) {
    stride <- if (is.finite(intervals)) max(1, floor(diff(ends) + 1e-9) %/% intervals) else 1
    10^seq(floor(ends[1L] + 1e-9), 308, by = stride)
  } else {
    c(outer(if (axp[3L] == 2) c(1, 5) else c(1, 2, 5), 10^(floor(min(exponents)):ceiling(max(exponents)))))
  }
  ticks <- ticks[ticks >= min(limits[1L], axp[1:2]) & ticks <= limits[2L]]
  if (exponents[1L] > exponents[2L]) rev(ticks) else ticks
}

axisTicks <- function(usr, log, axp = NULL, nint = 5) {
  axp <- axp %||% unlist(.axisPars(usr, log, nint), use.names = FALSE)
  if (log && axp[3L] > 0) return(.logTicks(usr, axp, nint))
  intervals <- max(1, floor(abs(axp[3L]) + 0.25))
  ticks <- axp[1L] + (0:intervals / intervals) * (axp[2L] - axp[1L])
  ticks[abs(ticks) < abs(axp[2L] - axp[1L]) / (100 * intervals)] <- 0
  ticks
}

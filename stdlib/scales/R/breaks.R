breaks_extended <- function(n = 5, Q = c(1, 5, 2, 2.5, 4, 3), only.loose = FALSE) {
  usual <- n
  function(x, n = usual) {
    x <- x[is.finite(x)]
    if (length(x) == 0) numeric() else .searchBreaks(min(x), max(x), n, Q, only.loose)
  }
}

breaks_pretty <- function(n = 5, ...) {
  usual <- n
  function(x, n = usual) {
    if (zero_range(range(x))) return(x[1])
    breaks <- pretty(x, n, ...)
    names(breaks) <- attr(breaks, "labels")
    breaks
  }
}

# "2 weeks" as its count and unit.
.calendarStep <- function(size) {
  words <- strsplit(size, " ", fixed = TRUE)[[1]]
  unit <- sub("^(sec|min).*|s$", "\\1", words[length(words)])
  list(count = if (length(words) > 1) as.numeric(words[1]) else 1, unit = unit)
}

.calendarSequence <- function(range, size) {
  step <- .calendarStep(size)
  seconds <- step$count * c(sec = 1, min = 60, hour = 3600)[step$unit]
  if (!is.na(seconds)) return(.POSIXct(fullseq(as.numeric(range), unname(seconds)), attr(range, "tzone")))
  by <- paste(step$count, step$unit)
  start <- as.character(cut(range[1], by))
  start <- if (inherits(range, "Date")) as.Date(start) else as.POSIXct(start, attr(range, "tzone") %||% "")
  seq(start, by = by, length.out = length(seq(start, range[2], by = by)) + 1)
}

fullseq <- function(range, size, ..., pad = FALSE) {
  if (is.character(size)) return(.calendarSequence(range, size))
  if (zero_range(range)) return(range + size * c(-1, 1) / 2)
  seq((floor(range[1] / size) - pad) * size, (ceiling(range[2] / size) + pad) * size, by = size)
}

breaks_width <- function(width, offset = 0) {
  force(width)
  function(x) {
    breaks <- fullseq(x, width)
    if (is.numeric(offset)) return(breaks + sum(offset))
    for (shift in offset) {
      breaks[] <- vapply(breaks, function(start) seq(start, by = shift, length.out = 2)[2], 0)
    }
    breaks
  }
}

# Adds multiples of the powers, each time the one that leaves the widest smallest gap, until there are enough.
.betweenPowers <- function(range, powers, n, base) {
  multiples <- 1
  unused <- setdiff(seq_len(base - 1), 1)
  while (length(unused) > 0) {
    gaps <- vapply(unused, function(one) min(diff(log(sort(c(one, multiples, base)), base))), 0)
    multiples <- c(multiples, unused[which.max(gaps)])
    unused <- unused[-which.max(gaps)]
    breaks <- sort(outer(base^powers, multiples))
    inside <- which(breaks >= range[1] & breaks <= range[2])
    if (length(inside) >= n - 2) return(breaks[max(min(inside) - 1, 1):min(max(inside) + 1, length(breaks))])
  }
  breaks_extended(n)(range)
}

breaks_log <- function(n = 5, base = 10) {
  usual <- n
  function(x, n = usual) {
    exponents <- suppressWarnings(log(range(x, na.rm = TRUE), base))
    if (!all(is.finite(exponents))) return(numeric())
    low <- floor(exponents[1])
    high <- ceiling(exponents[2])
    if (low == high) return(base^low)
    range <- base^exponents
    for (stride in (floor((high - low) / n) + 1):1) {
      breaks <- base^seq(low, high, by = stride)
      if (sum(breaks >= range[1] & breaks <= range[2]) >= n - 2) return(breaks)
    }
    if (base <= 2) base^(low:high) else .betweenPowers(range, low:high, n, base)
  }
}

# The breaks are sorted first, so a reversed axis needs nothing of `reverse`.
regular_minor_breaks <- function(reverse = FALSE) {
  function(b, limits, n) {
    b <- sort(b)
    if (length(b) < 2) return(NULL)
    gap <- b[2] - b[1]
    b <- c(if (min(limits) < b[1]) b[1] - gap, b, if (max(limits) > max(b)) max(b) + gap)
    c(rep(b[-length(b)], each = n) + outer((seq_len(n) - 1) / n, diff(b)), b[length(b)])
  }
}

.subdivision <- function(between) {
  function(range, breaks) {
    edges <- unique(sort(c(range, breaks)))
    unique(unlist(Map(between, edges[-length(edges)], edges[-1])))
  }
}

minor_breaks_n <- function(n) .subdivision(function(from, to) seq(from, to, length.out = n))
minor_breaks_width <- function(width, offset) {
  .subdivision(function(from, to) breaks_width(width, offset)(c(from, to)))
}

trans_breaks <- function(trans, inv, n = 5, ...) {
  usual <- n
  function(x, n = usual) match.fun(inv)(pretty(match.fun(trans)(x), n, ...))
}

date_breaks <- function(width = "1 month") breaks_width(width)
extended_breaks <- breaks_extended
pretty_breaks <- breaks_pretty
log_breaks <- breaks_log

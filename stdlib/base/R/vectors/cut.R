# Dividing numbers into intervals.

cut <- function(x, ...) UseMethod("cut")

cut.default <- function(x, breaks, labels = NULL, include.lowest = FALSE, right = TRUE, dig.lab = 3L,
                        ordered_result = FALSE, ...) {
  if (!is.numeric(x)) stop("'x' must be numeric")
  if (length(breaks) == 1L) {
    if (is.na(breaks) || breaks < 2L) stop("invalid number of intervals")
    breaks <- .cutBreaks(range(x, na.rm = TRUE), as.integer(breaks + 1))
  } else {
    breaks <- sort.int(as.double(breaks))
  }
  if (anyDuplicated(breaks)) stop("'breaks' are not unique")
  codes <- .bincode(x, breaks, right, include.lowest)
  if (isFALSE(labels)) return(codes)
  if (is.null(labels)) {
    labels <- .intervalLabels(breaks, dig.lab, right, include.lowest)
  } else if (length(labels) != length(breaks) - 1L) {
    stop("number of intervals and length of 'labels' differ")
  }
  labels <- as.character(labels)
  if (anyDuplicated(labels)) return(factor(codes, seq_along(labels), labels, ordered = ordered_result))
  attr(codes, "levels") <- labels
  class(codes) <- c(if (ordered_result) "ordered", "factor")
  codes
}

# The outer breaks move out by a thousandth of the range, so that both extremes fall inside.
.cutBreaks <- function(limits, count) {
  width <- limits[2L] - limits[1L]
  if (width == 0) {
    margin <- (if (limits[1L] == 0) 1 else abs(limits[1L])) / 1000
    return(seq.int(limits[1L] - margin, limits[2L] + margin, length.out = count))
  }
  breaks <- seq.int(limits[1L], limits[2L], length.out = count)
  replace(breaks, c(1L, count), limits + c(-width, width) / 1000)
}

.intervalLabels <- function(breaks, digits, right, include.lowest) {
  count <- length(breaks) - 1L
  for (precision in digits:max(12L, digits)) {
    text <- formatC(breaks + 0, digits = precision, width = 1L)
    if (!anyDuplicated(text)) break
  }
  if (anyDuplicated(text)) return(paste0("Range_", seq_len(count)))
  opening <- rep(if (right) "(" else "[", count)
  closing <- rep(if (right) "]" else ")", count)
  if (include.lowest && right) opening[1L] <- "["
  if (include.lowest && !right) closing[count] <- "]"
  paste0(opening, text[-(count + 1L)], ",", text[-1L], closing)
}

RNGversion <- function(vstr) {
  parts <- suppressWarnings(as.numeric(strsplit(as.character(vstr), ".", fixed = TRUE)[[1L]]))
  if (length(parts) < 2L || anyNA(parts[1:2])) stop("malformed version string")
  before <- function(major, minor) parts[1L] < major || (parts[1L] == major && parts[2L] < minor)
  RNGkind(
    if (before(0, 99)) "Wichmann-Hill" else if (before(1, 7)) "Marsaglia-Multicarry" else "Mersenne-Twister",
    if (before(1, 7)) "Buggy Kinderman-Ramage" else "Inversion",
    if (before(3, 6)) "Rounding" else "Rejection"
  )
}

jitter <- function(x, factor = 1, amount = NULL) {
  if (length(x) == 0L) return(x)
  if (!is.numeric(x)) stop("'x' must be numeric")
  finite <- x[is.finite(x)]
  extents <- c(diff(range(finite)), abs(min(finite)), 1)
  extent <- extents[extents != 0][1L]
  if (is.null(amount)) {
    distinct <- unique(sort(round(finite, 3 - floor(log10(extent)))))
    gap <- if (length(distinct) > 1L) {
      min(diff(distinct))
    } else if (distinct != 0) {
      distinct / 10
    } else {
      extent / 10
    }
    amount <- factor / 5 * abs(gap)
  } else if (amount == 0) {
    amount <- factor * (extent / 50)
  }
  x + stats::runif(length(x), -amount, amount)
}

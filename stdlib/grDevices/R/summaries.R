# The statistics behind histograms and box plots.

nclass.Sturges <- function(x) ceiling(log2(length(x)) + 1)

.classesOfWidth <- function(x, width) if (width > 0) max(1, ceiling(diff(range(x)) / width)) else 1L

nclass.scott <- function(x) .classesOfWidth(x, 3.5 * sqrt(stats::var(x)) * length(x)^(-1 / 3))

# Freedman and Diaconis (1981). Where the quartiles coincide, GNU R moves out to more extreme quantiles.
nclass.FD <- function(x, digits = 5) {
  rounded <- signif(x, digits)
  spread <- 2 * stats::IQR(rounded)
  for (tail in 2^-(3:9)) {
    if (spread == 0) {
      spread <- diff(stats::quantile(rounded, c(tail, 1 - tail), names = FALSE)) / (1 - 2 * tail)
    }
  }
  if (spread == 0) spread <- 3.5 * sqrt(stats::var(x))
  .classesOfWidth(x, spread * length(x)^(-1 / 3))
}

boxplot.stats <- function(x, coef = 1.5, do.conf = TRUE, do.out = TRUE) {
  if (coef < 0) stop("'coef' must not be negative")
  x <- x[!is.na(x)]
  summary <- stats::fivenum(x)
  spread <- summary[4L] - summary[2L]
  beyond <- if (coef == 0) {
    logical(length(x))
  } else if (is.na(spread)) {
    !is.finite(x)
  } else {
    x < summary[2L] - coef * spread | x > summary[4L] + coef * spread
  }
  if (any(beyond, na.rm = TRUE)) summary[c(1L, 5L)] <- range(x[!beyond], na.rm = TRUE)
  notch <- if (do.conf) summary[3L] + c(-1.58, 1.58) * spread / sqrt(length(x))
  list(stats = summary, n = length(x), conf = notch, out = if (do.out && coef > 0) x[beyond] else numeric())
}

# The correlations and weights that an ARMA model implies.

ARMAtoMA <- function(ar = numeric(), ma = numeric(), lag.max) {
  if (lag.max < 1) stop("invalid value of lag.max")
  .recursiveFilter(c(1, ma, numeric(lag.max))[0:lag.max + 1L], ar, numeric(length(ar)))[-1L]
}

ARMAacf <- function(ar = numeric(), ma = numeric(), lag.max = max(length(ar), length(ma) + 1), pacf = FALSE) {
  if (!length(ar) && !length(ma)) stop("empty model supplied")
  most <- if (length(ar)) lag.max else max(lag.max, length(ma))
  covariances <- .armaAutocovariances(ar, ma, most)
  if (pacf) {
    .durbinLevinson(covariances)$partial[seq_len(lag.max)]
  } else {
    setNames(covariances / covariances[1L], 0:most)
  }
}

acf2AR <- function(acf) {
  most <- length(acf) - 1L
  if (most < 1L) stop("'acf' must be of length two or more")
  rows <- lapply(
    .durbinLevinson(unname(acf))$coefficients[-1L], function(row) c(row, numeric(most - length(row)))
  )
  matrix(unlist(rows), most, byrow = TRUE, dimnames = list(paste0("ar(", seq_len(most), ")"), seq_len(most)))
}

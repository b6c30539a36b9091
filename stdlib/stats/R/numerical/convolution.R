convolve <- function(x, y, conj = TRUE, type = c("circular", "open", "filter")) {
  type <- match.arg(type)
  isReal <- is.numeric(x) && is.numeric(y)
  overlap <- length(y):length(x)
  if (type == "circular") {
    if (length(x) != length(y)) stop("length mismatch in convolution")
  } else {
    size <- length(x) + length(y) - 1L
    x <- c(numeric(size - length(x)), x)
    y <- c(y, numeric(size - length(y)))
  }
  result <- fft(fft(x) * if (conj) Conj(fft(y)) else fft(y), inverse = TRUE) / length(x)
  if (type == "filter") result <- result[overlap]
  if (isReal) Re(result) else result
}

nextn <- function(n, factors = c(2, 3, 5)) {
  if (length(factors) == 0L) stop("no factors")
  if (anyNA(factors) || any(factors <= 1)) stop("invalid factors")
  smallestProduct <- function(least) {
    if (is.na(least)) return(NA_real_)
    products <- 1
    for (factor in factors) {
      products <- outer(products, factor^(0:(1 + log(max(least, 1), factor))))
      products <- c(products[products < least], min(products[products >= least]))
    }
    max(products)
  }
  sizes <- vapply(n, smallestProduct, 0, USE.NAMES = FALSE)
  if (all(sizes <= .Machine$integer.max, na.rm = TRUE)) as.integer(sizes) else sizes
}

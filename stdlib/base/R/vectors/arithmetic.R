xor <- function(x, y) (x | y) & !(x & y)

logb <- function(x, base = exp(1)) if (missing(base)) log(x) else log(x, base)

.complexMean <- function(x, na.rm) {
  if (na.rm) x <- x[!is.na(x)]
  complex(real = mean(Re(x)), imaginary = mean(Im(x)))
}

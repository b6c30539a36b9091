# The three usual estimators of skewness and kurtosis (Joanes and Gill 1998).

# `adjust(moment, size)` turns the plain standardised moment into the estimator.
.estimateShape <- function(x, order, na.rm, type, adjust) {
  if (anyNA(x) && !na.rm) return(NA)
  if (!type %in% 1:3) stop("Invalid 'type' argument.", call. = FALSE)
  x <- x[!is.na(x)]
  if (type == 2 && length(x) < order) stop("Need at least ", order, " complete observations.", call. = FALSE)
  deviations <- x - mean(x)
  adjust(mean(deviations^order) / mean(deviations^2)^(order / 2), as.double(length(x)))
}

skewness <- function(x, na.rm = FALSE, type = 3) {
  .estimateShape(x, 3, na.rm, type, function(plain, size) {
    plain * switch(type, 1, sqrt(size * (size - 1)) / (size - 2), (1 - 1 / size)^1.5)
  })
}

kurtosis <- function(x, na.rm = FALSE, type = 3) {
  .estimateShape(x, 4, na.rm, type, function(plain, size) {
    switch(type,
      plain - 3,
      ((size + 1) * (plain - 3) + 6) * (size - 1) / ((size - 2) * (size - 3)),
      plain * (1 - 1 / size)^2 - 3
    )
  })
}

moment <- function(x, order = 1, center = FALSE, absolute = FALSE, na.rm = FALSE) {
  if (na.rm) x <- x[!is.na(x)]
  if (center) x <- x - mean(x)
  mean((if (absolute) abs(x) else x)^order)
}

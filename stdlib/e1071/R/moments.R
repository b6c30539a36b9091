# The three usual estimators of skewness and kurtosis (Joanes and Gill 1998).

.standardMoment <- function(x, order, type) {
  if (!type %in% 1:3) stop("Invalid 'type' argument.", call. = FALSE)
  deviations <- x - mean(x)
  mean(deviations^order) / mean(deviations^2)^(order / 2)
}

skewness <- function(x, na.rm = FALSE, type = 3) {
  if (anyNA(x) && !na.rm) return(NA)
  x <- x[!is.na(x)]
  size <- as.double(length(x))
  plain <- .standardMoment(x, 3, type)
  if (type == 2 && size < 3) stop("Need at least 3 complete observations.")
  plain * switch(type, 1, sqrt(size * (size - 1)) / (size - 2), (1 - 1 / size)^1.5)
}

kurtosis <- function(x, na.rm = FALSE, type = 3) {
  if (anyNA(x) && !na.rm) return(NA)
  x <- x[!is.na(x)]
  size <- as.double(length(x))
  plain <- .standardMoment(x, 4, type)
  if (type == 2 && size < 4) stop("Need at least 4 complete observations.")
  switch(type,
    plain - 3,
    ((size + 1) * (plain - 3) + 6) * (size - 1) / ((size - 2) * (size - 3)),
    plain * (1 - 1 / size)^2 - 3
  )
}

moment <- function(x, order = 1, center = FALSE, absolute = FALSE, na.rm = FALSE) {
  if (na.rm) x <- x[!is.na(x)]
  if (center) x <- x - mean(x)
  mean((if (absolute) abs(x) else x)^order)
}

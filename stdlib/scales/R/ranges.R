expand_range <- function(range, mul = 0, add = 0, zero_width = 1) {
  if (is.null(range)) return(NULL)
  width <- if (zero_range(range)) zero_width else diff(range)
  range + c(-1, 1) * (width * mul + add)
}

rescale <- function(x, to = c(0, 1), from = range(x, na.rm = TRUE, finite = TRUE), ...) {
  if (is.null(x)) return(NULL)
  if (zero_range(from) || zero_range(to)) return(ifelse(is.na(x), NA, mean(to)))
  from <- as.numeric(from)
  if (is.object(x)) x <- as.numeric(x)
  (x - from[1]) / (from[2] - from[1]) * (to[2] - to[1]) + to[1]
}

rescale_mid <- function(x, to = c(0, 1), from = range(x, na.rm = TRUE), mid = 0, ...) {
  if (zero_range(from) || zero_range(to)) return(ifelse(is.na(x), NA, mean(to)))
  (x - mid) / (2 * max(abs(from - mid))) * diff(to) + mean(to)
}

rescale_max <- function(x, to = c(0, 1), from = range(x, na.rm = TRUE)) x / from[2] * to[2]
rescale_none <- function(x, ...) x

oob_censor <- function(x, range = c(0, 1), only.finite = TRUE) {
  replace(x, which((x < range[1] | x > range[2]) & (!only.finite | is.finite(x))), NA)
}

oob_squish <- function(x, range = c(0, 1), only.finite = TRUE) {
  movable <- !only.finite | is.finite(x)
  x[which(movable & x < range[1])] <- range[1]
  replace(x, which(movable & x > range[2]), range[2])
}

oob_squish_infinite <- function(x, range = c(0, 1)) {
  x[which(x == -Inf)] <- range[1]
  replace(x, which(x == Inf), range[2])
}

oob_censor_any <- function(x, range = c(0, 1)) oob_censor(x, range, FALSE)
oob_squish_any <- function(x, range = c(0, 1)) oob_squish(x, range, FALSE)
oob_discard <- function(x, range = c(0, 1)) x[x >= range[1] & x <= range[2]]
oob_keep <- function(x, range = c(0, 1)) x
censor <- oob_censor
squish <- oob_squish
squish_infinite <- oob_squish_infinite
discard <- oob_discard

# Exact for pairs; otherwise from Diaconis and Mosteller, "Methods for studying coincidences", 1989.
pbirthday <- function(n, classes = 365, coincident = 2) {
  if (coincident < 2 || n > classes * (coincident - 1)) return(1)
  if (coincident > n) return(0)
  if (coincident == 2) return(1 - prod((classes - seq_len(n) + 1) / classes))
  logRate <- coincident * log(n) - n / classes - log1p(-n / (classes * (coincident + 1)))
  -expm1(-exp(logRate - (coincident - 1) * log(classes) - lfactorial(coincident)))
}

qbirthday <- function(prob = 0.5, classes = 365, coincident = 2) {
  if (prob <= 0) return(1)
  if (prob >= 1) return(classes * (coincident - 1) + 1)
  enough <- function(n) pbirthday(n, classes, coincident) >= prob
  high <- 1
  while (!enough(high)) high <- 2 * high
  low <- high %/% 2
  while (high - low > 1) {
    middle <- (low + high) %/% 2
    if (enough(middle)) high <- middle else low <- middle
  }
  high
}

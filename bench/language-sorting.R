# A sieve, and sorting by hand: insertion, merge and quick sort.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

sieve <- function(n) {
  prime <- rep(TRUE, n)
  prime[1] <- FALSE
  for (i in 2:floor(sqrt(n))) {
    if (prime[i]) prime[seq(i * i, n, by = i)] <- FALSE
  }
  which(prime)
}
insertion_sort <- function(x) {
  for (i in 2:length(x)) {
    key <- x[i]
    j <- i - 1
    while (j > 0 && x[j] > key) {
      x[j + 1] <- x[j]
      j <- j - 1
    }
    x[j + 1] <- key
  }
  x
}
merge_sort <- function(x) {
  if (length(x) < 2) return(x)
  half <- length(x) %/% 2
  left <- merge_sort(x[1:half])
  right <- merge_sort(x[(half + 1):length(x)])
  i <- j <- 1
  for (k in seq_along(x)) {
    if (j > length(right) || (i <= length(left) && left[i] <= right[j])) {
      x[k] <- left[i]
      i <- i + 1
    } else {
      x[k] <- right[j]
      j <- j + 1
    }
  }
  x
}
quick_sort <- function(x) {
  if (length(x) <= 1) return(x)
  rest <- x[-1]
  c(quick_sort(rest[rest < x[1]]), x[1], quick_sort(rest[rest >= x[1]]))
}
set.seed(205)
x <- runif(round(60000 * size))
cat(length(sieve(3e6 * size)), insertion_sort(x[1:3000])[10], merge_sort(x)[10], quick_sort(x)[10], "\n")

# Dynamic programming and backtracking: edit distance, knapsack and queens.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

edit_distance <- function(a, b) {
  a <- strsplit(a, "")[[1]]
  b <- strsplit(b, "")[[1]]
  d <- matrix(0, length(a) + 1, length(b) + 1)
  d[, 1] <- 0:length(a)
  d[1, ] <- 0:length(b)
  for (i in seq_along(a)) {
    for (j in seq_along(b)) {
      cost <- if (a[i] == b[j]) 0 else 1
      d[i + 1, j + 1] <- min(d[i, j + 1] + 1, d[i + 1, j] + 1, d[i, j] + cost)
    }
  }
  d[nrow(d), ncol(d)]
}
knapsack <- function(weight, value, capacity) {
  best <- numeric(capacity + 1)
  for (item in seq_along(weight)) {
    for (room in capacity:weight[item]) {
      best[room + 1] <- max(best[room + 1], best[room + 1 - weight[item]] + value[item])
    }
  }
  best[capacity + 1]
}
queens <- function(n, placed = integer(0)) {
  if (length(placed) == n) return(1)
  total <- 0
  for (column in setdiff(1:n, placed)) {
    if (all(abs(placed - column) != rev(seq_along(placed)))) total <- total + queens(n, c(placed, column))
  }
  total
}
set.seed(207)
strand <- function(n) paste(sample(c("A", "C", "G", "T"), n, replace = TRUE), collapse = "")
cat(edit_distance(strand(700 * size), strand(700)), queens(9), "\n")
cat(knapsack(sample(50, 300 * size, replace = TRUE), sample(99, 300 * size, replace = TRUE), 3000), "\n")

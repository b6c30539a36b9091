# Gaussian process regression by Cholesky factors.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(213)
n <- 700
x <- sort(runif(n, 0, 10))
y <- sin(x) + rnorm(n, sd = 0.3)
grid <- seq(0, 10, length.out = 200)
for (width in seq(0.5, 2, length.out = ceiling(12 * size))) {
  kernel <- function(a, b) exp(-outer(a, b, "-")^2 / (2 * width^2))
  R <- chol(kernel(x, x) + diag(0.09, n))
  weights <- backsolve(R, forwardsolve(t(R), y))
  spread <- backsolve(R, kernel(x, grid), transpose = TRUE)
  evidence <- -sum(y * weights) / 2 - sum(log(diag(R)))
  cat(sprintf("%.4f", c(evidence, (kernel(grid, x) %*% weights)[50], mean(1 - colSums(spread^2)))), "\n")
}

# Least squares by QR, ridge regression, and gradient descent.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(214)
n <- 3000
p <- 100
for (pass in seq_len(ceiling(5 * size))) {
  X <- matrix(rnorm(n * p), n, p)
  y <- X %*% runif(p) + rnorm(n)
  decomposition <- qr(X)
  leverage <- rowSums(qr.Q(decomposition)^2)
  ridge <- sapply(10^(0:5), function(penalty) solve(crossprod(X) + penalty * diag(p), crossprod(X, y)))
  beta <- numeric(p)
  for (step in 1:40) beta <- beta - 0.3 * t(X) %*% (X %*% beta - y) / n
  cat(sprintf("%.5f", c(qr.coef(decomposition, y)[1], max(leverage), ridge[1, 4], beta[1])), "\n")
}

# A Gibbs sampler for a hierarchical Poisson model, and Monte Carlo games of chance.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(204)
failures <- c(4, 2, 6, 13, 3, 18, 1, 2, 5, 21)
hours <- c(90, 16, 60, 120, 5, 30, 1, 1, 2, 10)
steps <- round(60000 * size)
rates <- matrix(0, steps, length(hours))
beta <- 1
for (step in 1:steps) {
  lambda <- rgamma(length(hours), failures + 1.8, hours + beta)
  beta <- rgamma(1, 18.01, 1 + sum(lambda))
  rates[step, ] <- lambda
}
cat(sprintf("%.4f", colMeans(rates)), "\n")

shared_birthday <- replicate(steps, any(duplicated(sample(365, 23, replace = TRUE))))
highest_walk <- replicate(steps / 2, max(cumsum(sample(c(-1, 1), 100, replace = TRUE))))
cat(mean(shared_birthday), mean(highest_walk), "\n")

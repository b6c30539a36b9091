# Parametric bootstrap of a gamma fit by optim, and a jackknife of a correlation.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(203)
waits <- rgamma(80, shape = 2.5, rate = 0.8)
fit_gamma <- function(x) {
  deviance <- function(p) -sum(dgamma(x, shape = exp(p[1]), rate = exp(p[2]), log = TRUE))
  exp(optim(c(0, 0), deviance)$par)
}
estimate <- fit_gamma(waits)
draws <- t(replicate(round(600 * size), fit_gamma(rgamma(80, estimate[1], estimate[2]))))
cat(sprintf("%.3f", c(estimate, apply(draws, 2, sd))), "\n")

n <- 1000
for (pass in seq_len(ceiling(8 * size))) {
  x <- rnorm(n)
  y <- x + rt(n, 5)
  left_out <- sapply(seq_len(n), function(i) cor(x[-i], y[-i]))
  cat(sprintf("%.6f", sqrt((n - 1) * mean((left_out - mean(left_out))^2))), "")
}
cat("\n")

# Power of the t, Wilcoxon and correlation tests, by simulation.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(201)
one_study <- function(n, effect) {
  x <- rnorm(n)
  y <- rnorm(n, mean = effect)
  c(t.test(x, y)$p.value, wilcox.test(x, y)$p.value, cor.test(x, x + 2 * y)$p.value, shapiro.test(x)$p.value)
}
for (n in c(10, 20, 60)) {
  p <- replicate(round(600 * size), one_study(n, 0.6))
  cat(n, sprintf("%.4f", rowMeans(p < 0.05)), "\n")
}

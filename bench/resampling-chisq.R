# The null distribution of the chi-squared statistic, and the coverage of two intervals.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(202)
B <- round(2500 * size)
statistics <- numeric(B)
covered <- matrix(FALSE, B, 2)
for (b in 1:B) {
  sex <- sample(c("female", "male"), 200, replace = TRUE)
  vote <- sample(c("left", "centre", "right"), 200, replace = TRUE, prob = c(0.4, 0.25, 0.35))
  statistics[b] <- chisq.test(table(sex, vote))$statistic
  left <- sum(vote == "left")
  score <- prop.test(left, 200)$conf.int
  wald <- left / 200 + c(-1, 1) * qnorm(0.975) * sqrt(left * (200 - left) / 200^3)
  covered[b, ] <- c(score[1] < 0.4 && 0.4 < score[2], wald[1] < 0.4 && 0.4 < wald[2])
}
cat(sprintf("%.4f", c(quantile(statistics, c(0.5, 0.95)), colMeans(covered))), "\n")

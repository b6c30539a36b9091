library(boot)
set.seed(1)
average <- function(data, rows) mean(data[rows])
plain <- boot(mtcars$mpg, average, 200)
plain
suppressWarnings(boot.ci(plain))
boot.ci(plain, conf = c(0.9, 0.95), type = c("norm", "perc"))
boot.array(plain)[1:2, 1:8]
both <- boot(precip, function(data, rows) c(mean = mean(data[rows]), var(data[rows]) / 70), 199)
boot.ci(both, conf = c(0.8, 0.9))
unclass(boot.ci(both, h = log, hdot = function(x) 1 / x))
boot(mtcars$mpg, average, 20, strata = mtcars$am)
boot(precip, average, 20, sim = "balanced")$t[1:3]
boot(precip, average, 20, simple = TRUE)$t[1:3]
boot(precip, function(data, rows) data[rows[1]], 20, sim = "permutation")
boot(precip, mean, 20, sim = "parametric", ran.gen = function(data, rate) rexp(5, rate), mle = 1)
ratio <- boot(city, function(data, weights) sum(data$x * weights) / sum(data$u * weights), 199, stype = "w")
boot.ci(ratio, type = "bca", conf = 0.8)
empinf(ratio, type = "jack")
for (size in c(1e-5, 0.003, 0.02, 0.2, 0.5, 20, 200, 1e5)) {
  for (shift in c(0, 20)) {
    limits <- boot.ci(plain, type = c("norm", "perc"), t0 = (plain$t0 - shift) * size, t = (plain$t - shift) * size)
    writeLines(capture.output(limits)[10])
  }
}
fit <- glm(mpg ~ wt, data = mtcars)
cv.glm(mtcars, fit)$delta
cv.glm(mtcars, fit, K = 5)[2:3]

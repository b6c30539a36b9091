set.seed(5)
x <- round(rexp(23), 2)
m <- cbind(a = x, b = rnorm(23), c = rpois(23, 3))
gappy <- m
gappy[c(2, 30, 31)] <- NA
problem <- function(code) tryCatch(code, condition = conditionMessage)

c(var(x), sd(x), median(x), median(x[-1]), IQR(x), mad(x), mad(x[-1], low = TRUE), fivenum(x))
str(list(median(1:3), median(1:4), median(c(1L, NA)), median(numeric()), var(1), sd(c(1, NA)), median(NULL)))
median(c("b", "a", "c"))
sapply(1:9, function(type) quantile(x, c(0, 0.01, 0.25, 1 / 3, 0.5, 0.99, 1), type = type))
sapply(1:9, function(type) quantile(1:10, c(0.7, 0.25, 0.1), type = type))
quantile(c(x, NA, Inf), c(0.9, NA, 1), na.rm = TRUE)
quantile(x, 0:20 / 20, names = FALSE)
quantile(ordered(c("lo", "hi", "hi", "mid"), c("lo", "mid", "hi")), type = 1)
quantile(c(3 + 1i, 1, 2i), c(0.2, 1), names = FALSE)
quantile(letters, 0.3, type = 1)
problem(quantile(c(1, NA)))
problem(median(factor(1)))
for (use in c("everything", "complete", "pairwise")) {
  for (method in c("pearson", "kendall", "spearman")) print(cor(gappy, use = use, method = method))
  print(cov(gappy, m[, 3], use = use))
}
var(as.data.frame(gappy), na.rm = TRUE)
cov(m, method = "kendall")
cov2cor(cov(m))
cov.wt(m, wt = x, cor = TRUE)[-4]
mahalanobis(m[1:3, ], colMeans(m), cov(m))
problem(cor(x, 0 * x))
problem(cor(x, 1:2))
weighted.mean(c(1, NA, 3), c(1, 0, 3))
ppoints(5)

density(x)
for (kernel in c("epan", "rect", "tri", "bi", "cos", "opt")) {
  print(density(x, kernel = kernel, n = 5, cut = 0)$y)
}
density(c(x, NA), 0.3, weights = c(x, 0) / sum(x), na.rm = TRUE, from = 0, to = 2, n = 4, old.coords = TRUE)$y
suppressWarnings(c(bw.nrd(x), bw.ucv(x), bw.bcv(x), bw.SJ(x), bw.SJ(x, method = "dpi"), bw.SJ(rnorm(900))))
steps <- ecdf(x)
steps
summary(steps)
steps(c(-1, 0.5, NA, 9))
quantile(steps, 0.3)
stepfun(1:3, c(2, 4, 3, 1), right = TRUE)
summary(stepfun(1:2, 3:1))
summary(stepfun(1:9, 0:9))

pbirthday(23)
c(pbirthday(80, coincident = 3), qbirthday(), qbirthday(0.9, coincident = 4))
dmultinom(c(1, 2, 0), prob = c(1, 3, 1))
combn(4, 2)
combn(c(a = 1, b = 5, c = 9), 2, sum)
str(combn(letters[1:3], 2, simplify = FALSE))

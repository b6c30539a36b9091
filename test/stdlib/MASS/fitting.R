library(MASS)
set.seed(1)
covariance <- matrix(c(4, 1, 1, 2), 2)
mvrnorm(3, c(a = 0, b = 1), covariance)
mvrnorm(1, c(0, 1), covariance)
mvrnorm(4, c(0, 1), covariance, empirical = TRUE)
ginv(matrix(1:6, 2))
Null(cbind(1:3))
for (family in c("normal", "lognormal", "exponential", "logistic", "cauchy")) print(fitdistr(precip, family))
for (family in c("gamma", "weibull")) print(suppressWarnings(fitdistr(precip, family)), digits = 4)
for (family in c("Poisson", "geometric", "negative binomial")) print(fitdistr(quine$Days, family), digits = 4)
AIC(fitdistr(precip, dnorm, list(mean = 30, sd = 10)))
profile <- boxcox(Volume ~ Height + Girth, data = trees, lambda = seq(-1, 1, 0.5), plotit = FALSE)
profile
str(boxcox(lm(dist ~ speed, cars), plotit = FALSE, interp = TRUE))
kde2d(cars$speed, cars$dist, n = 3)
best <- stepAIC(lm(mpg ~ wt + qsec + drat + disp, mtcars))
best$anova
stepAIC(glm(low ~ 1, binomial, birthwt), ~ age + lwt + smoke, direction = "forward")$anova
fractions(c(a = 0.5, b = 1 / 3, c = 2, d = -0.75))
fractions(solve(matrix(c(2, 1, 1, 3), 2))) * 2
fractions(pi)

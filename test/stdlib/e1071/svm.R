library(e1071)
set.seed(1)
x <- matrix(rnorm(200), ncol = 2)
y <- rep(c(-1, 1), each = 50)
x[y == 1, ] <- x[y == 1, ] + 1.5
cases <- data.frame(x = x, y = factor(y))
for (kernel in c("linear", "polynomial", "radial", "sigmoid")) {
  fit <- svm(y ~ ., data = cases, kernel = kernel, cost = 10, scale = kernel != "linear")
  print(summary(fit))
  print(fit$index)
  print(fit$rho)
  print(predict(fit, cases[c(1, 99), ], decision.values = TRUE))
}
names(fit)
coef(svm(x, factor(y), kernel = "linear", class.weights = c("1" = 3)))
table(fitted(svm(y ~ ., cases, subset = 21:90, class.weights = "inverse")))

# Several classes.
fit <- svm(Species ~ ., iris, cost = 4)
fit
head(fit$coefs)
head(fit$decision.values, 3)
table(fit$fitted, iris$Species)
pdf(NULL)
plot(fit, iris, Petal.Width ~ Petal.Length, slice = list(Sepal.Width = 3, Sepal.Length = 4))
plot(svm(y ~ ., cases), cases)

# Regression, with factors and missing values.
fit <- svm(mpg ~ wt + factor(cyl), mtcars, epsilon = 0.2)
summary(fit)
fit$scaled
head(residuals(fit), 3)
fit <- svm(Ozone ~ Wind + Temp, airquality)
predict(fit, airquality[1:7, ])
predict(fit, airquality[1:7, ], na.action = na.exclude)
predict(svm(cars$speed, cars$dist), c(10, 20))

failure <- function(code) tryCatch(code, error = conditionMessage)
failure(svm(x, y, cost = 0))
failure(svm(x, y, kernel = "round"))
failure(svm(x, factor(y), class.weights = c(other = 2)))
failure(coef(fit))

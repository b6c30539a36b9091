library(e1071)
fit <- naiveBayes(iris[1:2], iris$Species)
fit
predict(fit, iris[c(1, 60, 120), ], type = "raw")
people <- naiveBayes(Survived ~ ., Titanic)
people
predict(people, as.data.frame(Titanic)[1:8, ])
cars <- transform(mtcars, cyl = factor(cyl), heavy = wt > 3, am = ifelse(am == 1, "manual", "automatic"))
mixed <- naiveBayes(am ~ cyl + heavy + mpg, cars, laplace = 1)
mixed
cars$mpg[1] <- NA
predict(mixed, cars[1:3, ], type = "raw")
sapply(1:3, function(type) c(skewness(precip, type = type), kurtosis(precip, type = type)))
skewness(c(1, NA, 4, 9))
moment(precip, 3, center = TRUE)

library(e1071)
set.seed(1)
tuned <- tune(svm, Species ~ ., data = iris, ranges = list(cost = c(0.1, 10), kernel = c("linear", "radial")))
summary(tuned)
summary(tuned$best.model)
tuned <- tune.svm(iris[1:4], iris$Species, gamma = 1:2, tunecontrol = tune.control(sampling = "fix"))
summary(tuned)
tuned$best.model$call
tune(svm, mpg ~ wt, data = mtcars, tunecontrol = tune.control(sampling = "bootstrap", nboot = 3))
tune(svm, mpg ~ wt, data = mtcars, tunecontrol = tune.control(cross = 32))
control <- tune.control(random = 2, cross = 3, error.fun = function(truth, fit) mean(abs(truth - fit)))
summary(tune(svm, mpg ~ wt, data = mtcars, ranges = list(cost = 1:3, gamma = 1:2), tunecontrol = control))
tune(svm, mtcars[1:20, 5:6], mtcars$mpg[1:20], validation.x = mtcars[21:32, 5:6],
  validation.y = mtcars$mpg[21:32], tunecontrol = tune.control(sampling = "fix"))
runif(1)

set.seed(1)
best.svm(Species ~ ., data = iris, cost = c(1, 10))

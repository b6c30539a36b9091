fit <- loess(mpg ~ wt, mtcars)
summary(fit)
predict(fit, data.frame(wt = c(1, 2, 3.3)), se = TRUE)$fit
anova(loess(mpg ~ wt, mtcars, degree = 1, span = 0.5), fit)
plane <- loess(mpg ~ wt + hp, mtcars)
plane
head(fitted(plane))
signif(predict(plane, data.frame(wt = 3, hp = 120), se = TRUE)$se.fit, 5)
loess(dist ~ speed, cars, family = "symmetric")
loess.smooth(cars$speed, cars$dist, evaluation = 4)
lowess(mtcars$wt, mtcars$mpg, f = 0.4)$y

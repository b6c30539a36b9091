library(MASS)
fit <- lda(Species ~ ., iris)
fit
lapply(predict(fit, iris[c(1, 71, 134), ]), function(part) if (is.numeric(part)) round(part, 5) else part)
head(predict(fit, dimen = 1)$x, 2)
lda(type ~ ., fgl, prior = rep(1, 6) / 6, method = "mle")
plain <- lda(iris[, 1:2], iris$Species, subset = 1:140)
plain
table(predict(plain)$class)
predict(plain, c(6, 3))
round(lda(Species ~ ., iris, CV = TRUE)$posterior[c(71, 84, 134), ], 6)
quadratic <- qda(Species ~ ., iris)
quadratic
quadratic$scaling[, , 1]
quadratic$ldet
round(predict(quadratic)$posterior[c(71, 84), ], 6)
round(qda(iris[1:4], iris$Species, CV = TRUE)$posterior[c(71, 84, 134), ], 6)
predict(qda(am ~ wt, mtcars), data.frame(wt = c(2, NA)))
tryCatch(lda(cbind(1, 1:4), c(1, 1, 2, 2)), error = conditionMessage)
tryCatch(qda(Species ~ ., iris[c(1:2, 51:150), ]), error = conditionMessage)

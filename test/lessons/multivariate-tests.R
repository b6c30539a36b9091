# Several responses at once
two <- droplevels(subset(iris, Species != "setosa"))
Y <- as.matrix(two[1:4])
g <- two$Species
means <- rowsum(Y, g) / 50
means
S <- (cov(Y[g == "versicolor", ]) + cov(Y[g == "virginica", ])) / 2
round(S, 3)
T2 <- 25 * mahalanobis(means[1, ], means[2, ], S)
c(T2 = T2, F = T2 * 95 / (98 * 4))
summary(manova(Y ~ g), test = "Hotelling-Lawley")
# Fisher's discriminant by hand
a <- solve(S, means[2, ] - means[1, ])
a
table(g, Y %*% a > sum(a * colMeans(means)))
# multivariate regression
mm <- lm(cbind(mpg, qsec) ~ wt + hp, mtcars)
mm
summary(mm)
anova(mm)
estVar(mm)
predict(mm, data.frame(wt = 3, hp = 120))
# sphericity
W <- matrix(Orange$circumference, 5, byrow = TRUE)[, 1:3]
mauchly.test(lm(W ~ 1), X = ~ 1)

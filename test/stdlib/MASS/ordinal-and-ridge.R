library(MASS)
fit <- polr(Sat ~ Infl + Cont, housing, weights = Freq, Hess = TRUE)
fit
summary(fit)
anova(update(fit, . ~ . - Cont), fit)
round(confint(fit), 4)
predict(fit, housing[c(1, 70), ], type = "probs")
for (method in c("probit", "cloglog", "loglog")) print(coef(update(fit, method = method)), digits = 4)
ridge <- lm.ridge(mpg ~ wt + hp + disp, mtcars, lambda = c(0, 0.5, 4))
ridge
select(ridge)
lm.ridge(mpg ~ wt + hp, mtcars, lambda = 1)
dropterm(lm(mpg ~ wt + hp, mtcars), test = "F", sorted = TRUE)
addterm(glm(am ~ wt, binomial, mtcars), ~ . + hp, test = "Chisq")

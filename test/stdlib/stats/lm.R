problem <- function(code) cat(tryCatch({ code; "fine" }, condition = conditionMessage), "\n")
set.seed(1)
d <- data.frame(x = runif(12), z = rnorm(12), g = gl(3, 4, labels = c("a", "b", "c")), w = c(0, 1:11))
d$y <- 1 + 2 * d$x + as.integer(d$g) + rnorm(12)
fit <- lm(y ~ x + g, d)
fit
names(fit)
summary(fit, correlation = TRUE)
anova(fit)
anova(lm(y ~ x, d), fit)
vcov(fit)
confint(fit, level = 0.9)
logLik(fit)
c(AIC(fit), BIC(fit), nobs(fit), deviance(fit), sigma(fit), extractAIC(fit))
AIC(fit, update(fit, . ~ . + z))
new <- data.frame(x = c(0.5, NA), g = c("a", "c"))
predict(fit, new, interval = "prediction", se.fit = TRUE)
predict(fit, new, type = "terms", se.fit = TRUE)
predict(fit, se.fit = TRUE)$se.fit
head(residuals(fit, "partial"), 3)
effects(fit)
dummy.coef(fit)
simulate(fit, 2, seed = 1)[1:2, ]

weighted <- lm(y ~ poly(x, 2) + offset(z), d, weights = w)
names(weighted)
summary(weighted)
residuals(weighted)
predict(weighted, data.frame(x = 0.3, z = 1), interval = "confidence")
summary(lm(y ~ 0 + x, d[1:5, ]))
summary(lm(y ~ 1, d))
summary(lm(y ~ 0, d))
collinear <- lm(y ~ x + I(2 * x) + z, d)
summary(collinear)
vcov(collinear)
alias(collinear)$Complete[1, ]
d$z[2] <- NA
excluded <- lm(y ~ z, d, na.action = na.exclude)
fitted(excluded)
hatvalues(excluded)
summary(excluded)
lsfit(d$x, d$y)$coefficients
ls.print(lsfit(cbind(u = d$x, v = d$w), d$y))

problem(lm(y ~ x, d[0, ]))
problem(lm(y ~ x, transform(d, x = NA)))
problem(lm(y ~ g, d[1:4, ]))
problem(lm(y ~ log(w), d))
problem(lm(y ~ x, d, weights = -w))
problem(predict(fit, data.frame(x = 1, g = "d")))
problem(predict(fit, data.frame(x = "1", g = "a")))
problem(summary(lm(I(2 * x) ~ x, d)))

# The normal equations would lose every digit here.
x <- 0:20
print(coef(lm(I(sin(x)) ~ poly(x, 10, raw = TRUE))), digits = 6)
print(coef(summary(lm(Employed ~ ., longley)))[, 1:2], digits = 10)

# The intercept is pure rounding error, which matches only if every operation does.
lm(scale(mpg) ~ scale(wt) + scale(hp), mtcars)

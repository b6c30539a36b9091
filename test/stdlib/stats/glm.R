problem <- function(code) cat(tryCatch({ code; "fine" }, condition = conditionMessage), "\n")
set.seed(2)
d <- data.frame(x = runif(24), g = gl(3, 8), size = rep(5:8, 6))
d$hits <- rbinom(24, d$size, plogis(2 * d$x - 1))
d$yes <- factor(d$hits > 2)
d$time <- rgamma(24, 3) * (1 + d$x)

fit <- glm(cbind(hits, size - hits) ~ x + g, binomial, d)
fit
names(fit)
print(summary(fit), show.residuals = TRUE)
anova(fit)
anova(update(fit, . ~ x), fit, test = "Rao")
drop1(fit, test = "LRT")
add1(fit, ~ . + x:g, test = "Rao")
suppressMessages(confint(fit))
confint.default(fit, "x")
predict(fit, data.frame(x = 0.5, g = "2"), type = "response", se.fit = TRUE)
sapply(c("deviance", "pearson", "working", "response"), residuals, object = fit)[1:3, ]
cbind(rstandard(fit), rstudent(fit), cooks.distance(fit), dffits(fit), dfbetas(fit))[1:3, ]
logLik(fit)
simulate(fit, seed = 1)$sim_1[1:2, ]

for (link in c("logit", "probit", "cloglog", "cauchit")) print(coef(glm(yes ~ x, binomial(link), d)))
families <- list(gaussian("log"), Gamma(), inverse.gaussian(), quasi(power(0.5), "mu^2"))
for (family in families) {
  positive <- glm(time ~ x, family, d)
  print(c(coef(positive), AIC(positive), sigma(positive), positive$iter))
}
rates <- glm(hits ~ x + offset(log(size)), quasipoisson, d)
summary(rates)
anova(rates)
drop1(rates, test = "F")
glm(hits ~ 0, poisson, d)
invisible(glm(hits ~ x, poisson, d, trace = TRUE))
poisson(sqrt)

problem(glm(I(x > 0.5) ~ x, binomial, d, maxit = 100))
problem(glm(yes ~ x, binomial, d, maxit = 1))
problem(glm(hits ~ x, binomial, d))
problem(glm(x ~ g, binomial, d))
problem(glm(-hits ~ x, poisson, d))
problem(binomial("cube"))

library(survival)
fit <- survreg(Surv(time, status) ~ age + sex + ph.ecog, lung)
fit
summary(fit)
AIC(fit)
predict(fit, data.frame(age = 60, sex = 1:2, ph.ecog = 1), "quantile", se.fit = TRUE)
head(predict(fit))
for (law in c("exponential", "lognormal", "loglogistic", "gaussian")) {
  print(summary(survreg(Surv(futime, fustat) ~ ecog.ps + rx, ovarian, dist = law)))
}
survreg(Surv(time, status) ~ 1, aml)

# Residuals and likelihood ratio tests
for (law in c("weibull", "lognormal", "loglogistic")) {
  larger <- survreg(Surv(time, status) ~ age + sex, lung, dist = law)
  for (type in c("response", "deviance", "working")) print(head(residuals(larger, type), 4))
}
anova(larger)
anova(update(larger, . ~ age), larger)

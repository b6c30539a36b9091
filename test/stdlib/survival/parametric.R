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

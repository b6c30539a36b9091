# Biostatistics II -- Practical 4: time to death in primary biliary cholangitis
require(survival)
require(splines)

trial <- pbc[!is.na(pbc$trt), c("time", "status", "trt", "age", "sex", "bili", "albumin", "edema")]
trial <- transform(trial,
                   years = time / 365.25,
                   dead  = as.integer(status == 2),
                   arm   = factor(trt, 1:2, c("drug", "placebo")),
                   bili3 = cut(bili, c(0, 1, 3, Inf), c("normal", "raised", "high")))
str(trial)
with(trial, table(bili3, dead))
with(trial, head(Surv(round(years, 1), dead), 12))

# (a) Kaplan-Meier estimates
km0 <- survfit(Surv(years, dead) ~ 1, data = trial)
print(km0, rmean = 10)
km <- survfit(Surv(years, dead) ~ bili3, data = trial, conf.type = "log-log")
km
summary(km, times = c(1, 3, 5, 8))
quantile(km, probs = 0.25)$quantile

plot(km, col = 2:4, mark.time = TRUE, xlab = "Years", ylab = "Survival")
legend("bottomleft", levels(trial$bili3), col = 2:4, lty = 1, title = "Bilirubin")
plot(km, fun = "cloglog", col = 2:4)

# (b) Log-rank tests
survdiff(Surv(years, dead) ~ arm, data = trial)
survdiff(Surv(years, dead) ~ arm + strata(bili3), data = trial, rho = 1)

# (c) Cox regression
cox1 <- coxph(Surv(years, dead) ~ arm + age + log(bili) + albumin + factor(edema), data = trial)
summary(cox1)
anova(cox1)
concordance(cox1)

# (d) Are the hazards proportional?
zph <- cox.zph(cox1)
zph
plot(zph[3])

# (e) Is the effect of age linear?
cox2 <- update(cox1, . ~ . - age + ns(age, df = 3))
anova(cox1, cox2)
termplot(cox2, terms = 5, se = TRUE)
summary(residuals(cox1, type = "deviance"))

# (f) Prognosis for two new patients
patients <- data.frame(arm = "placebo", age = c(40, 62), bili = c(0.8, 4),
                       albumin = c(3.9, 3.1), edema = c(0, 0.5))
predict(cox1, patients, type = "risk")
summary(survfit(cox1, newdata = patients), times = c(2, 5))

# (g) A parametric alternative
wb <- survreg(Surv(years, dead) ~ age + log(bili) + albumin, data = trial)
summary(wb)
exp(-coef(wb)[-1] / wb$scale)
predict(wb, patients, type = "quantile", p = c(0.25, 0.5))
sapply(c("weibull", "exponential", "lognormal"), function(d) AIC(update(wb, dist = d)))

# (h) Transplant is really a competing risk
trial$event <- factor(trial$status, 0:2, c("censored", "transplant", "death"))
cif <- survfit(Surv(years, event) ~ 1, data = trial)
summary(cif, times = c(2, 6, 10))

# Biostatistics II, computer session: time-to-event data
library(survival)
library(splines)
d <- subset(pbc, !is.na(trt), c(time, status, trt, age, sex, bili, albumin, edema))
d$years <- d$time / 365.25
d$dead <- as.numeric(d$status == 2)
d$trt <- factor(d$trt, 1:2, c("drug", "placebo"))
str(d)
with(d, head(Surv(round(years, 1), dead), 12))

# 1. Kaplan-Meier
km0 <- survfit(Surv(years, dead) ~ 1, data = d)
km0
quantile(km0, c(.1, .25))
km <- survfit(Surv(years, dead) ~ trt, data = d, conf.type = "log-log")
print(km, rmean = 10)
summary(km, times = c(1, 5, 10))
plot(km, col = c("red", "blue"), mark.time = TRUE, xlab = "Years")
legend("bottomleft", levels(d$trt), col = c("red", "blue"), lty = 1)

# 2. Log-rank tests
survdiff(Surv(years, dead) ~ trt, d)
survdiff(Surv(years, dead) ~ edema + strata(sex), d, rho = 1)

# 3. Crude rates
py <- pyears(Surv(years, dead) ~ sex, d, scale = 1)
round(100 * py$event / py$pyears, 1)
poisson.test(as.vector(py$event), as.vector(py$pyears))$conf.int

# 4. Cox regression
c1 <- coxph(Surv(years, dead) ~ trt + age, data = d)
c1
c2 <- update(c1, . ~ . + log(bili) + albumin)
summary(c2)
anova(c1, c2)
round(exp(cbind(HR = coef(c2), confint(c2))), 2)
concordance(c2)

# 5. Checking the model
zph <- cox.zph(c2)
zph
plot(zph[3])
mart <- residuals(c1, type = "martingale")
summary(mart)
plot(log(d$bili), mart); lines(lowess(log(d$bili), mart))
c3 <- coxph(Surv(years, dead) ~ trt + ns(age, df = 3) + log(bili) + albumin, d)
AIC(c2, c3)

# 6. Predictions for two patients
pts <- data.frame(trt = "placebo", age = 50, bili = c(1, 6), albumin = 3.5)
predict(c2, pts, type = "risk")
summary(survfit(c2, newdata = pts), times = c(2, 5))
head(basehaz(c2), 4)

# 7. Splitting follow-up
sp <- survSplit(Surv(years, dead) ~ age + bili, d, cut = 4, episode = "period", id = "id")
head(sp)
coxph(Surv(tstart, years, dead) ~ age + log(bili):strata(period), sp)

# 8. A parametric alternative
wb <- survreg(Surv(years, dead) ~ age + log(bili), d, dist = "weibull")
summary(wb)
-coef(wb)[-1] / wb$scale
predict(wb, pts, type = "quantile", p = c(.25, .5))

# 9. Transplant as a competing risk
d$event <- factor(d$status, 0:2, c("censored", "transplant", "death"))
cr <- survfit(Surv(years, event) ~ 1, d)
cr
summary(cr, times = c(3, 6, 9))$pstate

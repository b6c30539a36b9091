library(survival)
times <- with(lung, Surv(time, status))
head(times)
summary(times)
with(heart, Surv(start, stop, event))[1:3]
data.frame(times = times[1:3])
fit <- survfit(Surv(time, status) ~ x, aml)
fit
print(fit, rmean = 40)
summary(fit)
summary(fit, times = c(10, 50))
summary(fit)$table
quantile(fit)
fit[1]
overall <- survfit(times ~ 1, conf.type = "log-log")
overall
summary(overall, times = c(1, 365))
quantile(overall, 0.5)
survfit(Surv(time, status) ~ sex + ph.ecog, lung)
survfit(Surv(futime, fustat) ~ rx, ovarian, conf.type = "plain")
survfit(Surv(start, stop, event) ~ surgery, heart)
survdiff(Surv(time, status) ~ ph.ecog, lung)
survdiff(Surv(time, status) ~ trt + strata(celltype), veteran, rho = 1)

# Other units of time, and a summary as a data frame
bySex <- survfit(Surv(time, status) ~ sex, lung)
quantile(bySex, 0.5, scale = 365)$quantile
summary(bySex, times = c(100, 200), data.frame = TRUE)

# Parametric survival models
library(survival)
v <- transform(veteran, trt = factor(trt, labels = c("standard", "test")))
head(v)
with(v, sum(status) / sum(time))

# Is Weibull plausible?
km <- survfit(Surv(time, status) ~ 1, v)
quantile(km)
plot(km, fun = "cloglog")

wb <- survreg(Surv(time, status) ~ trt + karno + celltype, v)
summary(wb)
exp(coef(wb))
1 / wb$scale

# Other distributions
dists <- c("exponential", "weibull", "lognormal", "loglogistic")
sapply(dists, function(d) {
  AIC(survreg(Surv(time, status) ~ trt + karno + celltype, v, dist = d))
})

# Predicted quartiles
new <- data.frame(trt = "test", karno = c(40, 80), celltype = "adeno")
predict(wb, new, type = "quantile", p = c(.25, .5, .75))

# Same story as Cox
cx <- coxph(Surv(time, status) ~ trt + karno + celltype, v)
round(cbind(weibull = -coef(wb)[-1] / wb$scale, cox = coef(cx)), 3)
logLik(wb)

library(survival)
trial <- transform(pbc[1:312, ], years = time / 365.25,
                   end = factor(status, 0:2, c("alive", "graft", "death")))
with(trial, Surv(round(years, 1), end))[1:8]
overall <- survfit(Surv(years, end) ~ 1, trial)
overall
summary(overall[2], times = 1:2)
by_sex <- survfit(Surv(years, end) ~ sex, trial)
dim(by_sex)
by_sex
print(by_sex, rmean = 5)
print(by_sex, rmean = "none")
by_sex[1, ]
summary(by_sex, times = 2)
summary(by_sex[, "death"], times = c(2, 4))
summary(by_sex, times = c(2, 5), data.frame = TRUE)
plot(by_sex, col = 1:2, lty = c(1, 1, 2, 2), mark.time = TRUE)
plot(overall[, "death"])

few <- data.frame(time = c(1, 2, 2, 3:7), end = factor(c(1, 0, 2, 1, 2, 0, 1, 1)), weight = c(1, 2.5))
small <- survfit(Surv(time, end) ~ 1, few)
summary(small)
unclass(small)[c("std.err", "lower", "upper", "n.censor", "cumhaz", "std.chaz", "std.auc", "transitions")]
survfit(Surv(time, end) ~ 1, few, weights = weight)$std.err

for (law in c("weibull", "exponential", "lognormal", "loglogistic", "gaussian")) {
  cat(survreg(Surv(years, status == 2) ~ age + log(bili) + albumin, trial, dist = law)$iter,
      survreg(Surv(time, status) ~ 1, lung, dist = law)$iter,
      survreg(Surv(futime, fustat) ~ age + rx, ovarian, dist = law)$iter, "\n")
}

set.seed(4)
d <- expand.grid(dose = gl(3, 1, labels = c("low", "mid", "high")), diet = gl(2, 1), block = gl(4, 1))
d$y <- as.integer(d$dose) + rnorm(24)
d$z <- d$y + as.integer(d$diet) + rnorm(24)
d$u <- rnorm(24)
fit <- aov(y ~ dose * diet, d)
fit
summary(fit, split = list(dose = list(L = 1, Q = 2)))
model.tables(fit, "means", se = TRUE)
model.tables(fit, se = TRUE)
TukeyHSD(fit, "dose", ordered = TRUE)
replications(~ dose * diet, d)
with(d, se.contrast(fit, list(dose == "low", dose == "mid")))
head(proj(fit), 2)

unbalanced <- aov(y ~ dose * diet, d[-c(1, 2, 7), ])
model.tables(unbalanced, "means")
TukeyHSD(unbalanced)

plots <- aov(y ~ dose * diet + Error(block / diet), d)
plots
summary(plots)
coef(plots)
model.tables(plots, se = TRUE)

several <- manova(cbind(y, z) ~ dose + diet, d)
several
for (test in c("Pillai", "Wilks", "Hotelling-Lawley", "Roy")) print(summary(several, test = test))
summary.aov(several)
joint <- lm(cbind(y, z, u) ~ diet, d)
joint
summary(joint)[2]
vcov(joint)
predict(joint, data.frame(diet = "2"))
anova(joint, update(joint, ~1))
anova(joint, X = ~1, test = "Spherical")
mauchly.test(joint, X = ~1)$p.value

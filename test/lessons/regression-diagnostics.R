################################################
# Is my regression any good? A checklist
################################################
library(car)
options(digits = 4, show.signif.stars = FALSE)

states <- as.data.frame(state.x77)
names(states) <- make.names(names(states))
head(states)
round(cor(states[, c("Life.Exp", "Murder", "HS.Grad", "Frost", "Income")]), 2)

fit <- lm(Life.Exp ~ Murder + HS.Grad + Frost + Income + Illiteracy, data = states)
summary(fit)
confint(fit)

op <- par(mfrow = c(2, 2))
plot(fit)
par(op)

# 1. Collinearity ------------------------------
vif(fit)
kappa(scale(model.matrix(fit)[, -1]), exact = TRUE)

# 2. Constant variance -------------------------
ncvTest(fit)

# 3. Normal errors -----------------------------
set.seed(2016)
qqPlot(fit, main = "Studentized residuals")
outlierTest(fit)

# 4. Linearity ---------------------------------
residualPlots(fit)
avPlots(fit, terms = ~ Murder + Frost)

# 5. Influence ---------------------------------
X <- model.matrix(fit)
H <- X %*% solve(t(X) %*% X) %*% t(X)
all.equal(diag(H), hatvalues(fit))
diagn <- data.frame(hat = hatvalues(fit), rstud = rstudent(fit),
                    cook = cooks.distance(fit), dffits = dffits(fit))
head(diagn[order(-diagn$cook), ], 5)
summary(influence.measures(fit))

worst <- which.max(diagn$cook)
fit.wo <- update(fit, subset = -worst)
compareCoefs(fit, fit.wo)

# 6. Can we drop anything? ---------------------
linearHypothesis(fit, c("Income = 0", "Illiteracy = 0"))
small <- step(fit, direction = "backward")
anova(small, fit)

# Robust standard errors, just in case
cbind(usual = sqrt(diag(vcov(small))), HC3 = sqrt(diag(hccm(small))))

new <- data.frame(Murder = c(3, 12), HS.Grad = 55, Frost = 100)
predict(small, new, interval = "prediction")

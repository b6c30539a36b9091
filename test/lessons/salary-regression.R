#-------------------------------------------------#
#  SOC 712: Regression diagnostics and remedies   #
#  Academic salaries                              #
#-------------------------------------------------#
library("car")
library("MASS")

Sal <- Salaries
Sal$salary <- Sal$salary/1000
brief(Sal)
summary(Sal)
xtabs(~ rank + sex, data=Sal)
scatterplotMatrix(~ salary + yrs.since.phd + yrs.service, data=Sal, smooth=FALSE)
Boxplot(salary ~ rank, data=Sal)

# A first model
mod.1 <- lm(salary ~ rank + discipline + sex + yrs.since.phd + yrs.service, data=Sal)
S(mod.1)
Anova(mod.1)
vif(mod.1)

# Unusual cases
outlierTest(mod.1)
influencePlot(mod.1)
qqPlot(mod.1, simulate=FALSE)
avPlots(mod.1, terms= ~ yrs.since.phd + yrs.service)

# Non-constant variance and curvature
ncvTest(mod.1)
residualPlots(mod.1)
leveneTest(salary ~ rank, data=Sal)
round(cbind(usual=sqrt(diag(vcov(mod.1))), HC3=sqrt(diag(hccm(mod.1)))), 3)

# Remedy 1: transform the response
bc <- boxcox(mod.1, lambda=seq(-2, 1, 0.05))
with(bc, x[which.max(y)])
summary(powerTransform(mod.1))
mod.2 <- update(mod.1, log(salary) ~ .)
Confint(mod.2)
linearHypothesis(mod.2, "yrs.since.phd + yrs.service = 0")
deltaMethod(mod.2, "100*(exp(sexMale) - 1)")

# Remedy 2: downweight the outliers
mod.3 <- rlm(formula(mod.2), data=Sal)
summary(mod.3)
compareCoefs(mod.2, mod.3)
cbind(Sal, w=round(mod.3$w, 2))[head(order(mod.3$w), 5), ]

# Could a smaller model do?
mod.4 <- stepAIC(mod.2, k=log(nrow(Sal)), trace=FALSE)
mod.4$anova

# Rank is itself an outcome: proportional odds
Sal$career <- recode(Sal$yrs.since.phd, "lo:10='early'; 11:25='mid'; else='late'",
                     as.factor=TRUE, levels=c("early", "mid", "late"))
ftable(sex + career ~ rank, data=Sal)
mod.5 <- polr(rank ~ log(yrs.since.phd) + sex + discipline, data=Sal, Hess=TRUE)
summary(mod.5)
Anova(mod.5)
new <- data.frame(yrs.since.phd=15, sex=c("Female", "Male"), discipline="B")
round(predict(mod.5, new, type="probs"), 3)

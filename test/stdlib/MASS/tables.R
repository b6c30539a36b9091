# Log-linear models and correspondence analysis.
library(MASS)
independent <- loglm(~ Hair + Eye + Sex, HairEyeColor)
independent
joint <- loglm(~ Hair * Eye + Sex, HairEyeColor, fitted = TRUE)
anova(independent, joint)
coef(independent)
extractAIC(joint)
fitted(joint)[, , 1]
residuals(independent)[, , 1]
residuals(joint, "pearson")[, , 2]
loglm(~ (1 + 2 + 3)^2, UCBAdmissions)
loglm(Freq ~ Admit * Dept + Gender * Dept, as.data.frame(UCBAdmissions))
loglm(~ 1 * 2, matrix(c(3, 5, 7, 11), 2))
corresp(caith)
corresp(caith, nf = 2)

# Resistant regression, and further estimates from generalised linear models.
library(MASS)
set.seed(1)
trimmed <- lqs(mpg ~ wt + hp + qsec, mtcars)
trimmed
trimmed[c("crit", "sing", "bestone")]
predict(trimmed, mtcars[1:2, ])
runif(1)
lmsreg(calls ~ year, phones)
lqs(log(brain) ~ log(body), Animals, method = "lqs", adjust = FALSE)
lqs(log(brain) ~ log(body), Animals, method = "S")
set.seed(1)
# The search for the scale stops at a slightly different place, so only five digits or so agree.
round(coef(rlm(stack.loss ~ ., stackloss, method = "MM")), 3)
print(coef(summary(rlm(calls ~ year, phones, method = "MM"))), digits = 3)

dose.p(glm(cbind(Menarche, Total - Menarche) ~ Age, binomial, menarche), p = 1:3 / 4)
gamma.shape(glm(mpg ~ wt, Gamma, mtcars))
contr.sdif(letters[1:3])
parcoord(iris[1:4], col = iris$Species, var.label = TRUE)
par("usr")

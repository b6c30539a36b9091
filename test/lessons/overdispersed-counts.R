### Counting beetles: when Poisson is not enough
require(MASS)

set.seed(77)
n <- 150
traps <- data.frame(habitat = gl(3, n/3, labels = c("field", "hedge", "wood")),
                    moisture = round(runif(n, 10, 60)),
                    nights = sample(2:7, n, replace = TRUE))
traps <- within(traps, {
    mu <- nights * exp(-0.8 + 0.025 * moisture + c(0, 0.6, 0.3)[habitat])
    beetles <- rnegbin(n, mu, theta = 1.8)
    rm(mu)
})
head(traps, 8)
table(traps$beetles)
plot(table(traps$beetles), xlab = "Beetles per trap", ylab = "Traps")

## the variance should equal the mean. Does it?
with(traps, tapply(beetles, habitat, function(x)
    sprintf("mean %1.2f, variance %1.2f", mean(x), var(x))))
fitdistr(traps$beetles, "Poisson")

## Poisson with an offset for trapping effort
pois <- glm(beetles ~ habitat + moisture + offset(log(nights)), poisson, traps)
summary(pois)
phi <- sum(residuals(pois, "pearson")^2) / df.residual(pois)
phi
pchisq(deviance(pois), df.residual(pois), lower.tail = FALSE)

## fix one: inflate the standard errors
quasi <- update(pois, family = quasipoisson)
printCoefmat(coef(summary(quasi)), digits = 3)
anova(quasi, test = "F")

## fix two: a different distribution
nb <- glm.nb(beetles ~ habitat + moisture + offset(log(nights)), data = traps)
summary(nb)
AIC(pois, nb)
exp(cbind(IRR = coef(nb), confint(nb)))
dropterm(nb, test = "Chisq")

se <- function(m) sqrt(diag(vcov(m)))
round(sapply(list(poisson = pois, quasi = quasi, negbin = nb), se), 4)

## how many empty traps does each model expect?
c(observed = sum(traps$beetles == 0),
  poisson = sum(dpois(0, fitted(pois))),
  negbin = sum(dnbinom(0, mu = fitted(nb), size = nb$theta)))
sims <- simulate(pois, nsim = 200)
quantile(colSums(sims == 0), c(0.025, 0.5, 0.975))

nd <- expand.grid(moisture = c(15, 35, 55), habitat = levels(traps$habitat), nights = 1)
nd$rate <- predict(nb, nd, type = "response")
round(xtabs(rate ~ habitat + moisture, nd), 2)

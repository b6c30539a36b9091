library(modelr)
fit <- lm(y ~ x, sim1)
head(add_residuals(add_predictions(sim1, fit), fit), 3)
c(rmse(fit, sim1), mae(fit, sim1), rsquare(fit, sim1))
seq_range(sim1$x, 4, expand = 0.2)
set.seed(1)
resample_partition(sim1, c(test = 0.3, train = 0.7))
crossv_kfold(sim1, 3)
crossv_mc(sim1, 2)$test
bootstrap(sim1, 2)$strap
lapply(formulas(~y, one = ~x1, both = add_predictors(one, ~x2)), deparse)

# Bootstraps of series, and diagnostics of generalised linear models.
library(boot)
set.seed(1)
tsboot(1:10, identity, R = 3, l = 3, sim = "fixed")$t
tsboot(1:10, identity, R = 3, l = 5, sim = "fixed", endcorr = FALSE)$t
tsboot(1:10, identity, R = 3, l = 3, sim = "geom")$t
blocks <- tsboot(lh, mean, R = 200, l = 4, sim = "fixed")
blocks
boot.ci(blocks, type = c("norm", "perc"))
norm.ci(blocks, c(0.9, 0.99))
tsboot(lh, sd, R = 50, l = 4, sim = "geom", orig.t = FALSE)
tsboot(lh, mean, R = 20, ran.gen = function(series, size, args) rnorm(size, args), ran.args = 2)
tsboot(cbind(mdeaths, fdeaths), function(both) cor(both)[1, 2], R = 20, l = 12, sim = "fixed")$t[1:3]

lapply(glm.diag(glm(mpg ~ wt, Gamma, mtcars)), head, 3)
lapply(glm.diag(glm(carb ~ wt, poisson, mtcars)), head, 3)

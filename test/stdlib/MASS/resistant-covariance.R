library(MASS)
set.seed(1)
cov.rob(stackloss, nsamp = 300)
cov.mcd(trees, cor = TRUE, nsamp = 200)
cov.mve(hills[1:20, 1:2])
cov.mcd(faithful, nsamp = 50)[1:4]
cov.rob(cars, method = "classical")
runif(1)

# Parameters at which a series or a rejection loop would never end.
c(dt(1, 1, 1e10), pf(1, 1, 1, 1e20), pbeta(0.5, 1, 1, 1e300))
set.seed(1)
rbeta(2, 1e17, 1e300)
runif(1)

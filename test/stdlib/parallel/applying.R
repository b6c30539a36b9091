library(parallel)
detectCores() >= 1
str(mclapply(c(a = 1, b = 2), rep, times = 2, mc.cores = 2))
mcmapply(function(x, y) x + y, 1:3, 4:6)

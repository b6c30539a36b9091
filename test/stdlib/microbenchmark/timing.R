library(microbenchmark)
set.seed(1)
runs <- 0
timings <- microbenchmark(counted = runs <<- runs + 1, sqrt(2), times = 4)
runs
timings$expr
all(timings$time >= 0)
timings$time <- 1000 * (1:8)^2
timings
print(timings, unit = "relative", order = "max", signif = 3)
summary(timings, unit = "ms")
tryCatch(microbenchmark(1, 2, check = "equal"), error = conditionMessage)

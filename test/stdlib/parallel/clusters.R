# Nodes have their own variables and random streams.
library(parallel)
cl <- makeCluster(2)
cl
offset <- 10
shifted <- function(x) x + offset
tryCatch(parLapply(cl, 1:2, shifted), error = conditionMessage)
clusterExport(cl, "offset")
offset <- 0
parSapply(cl, c(a = 1, b = 2, c = 3), shifted)
clusterEvalQ(cl, offset <- offset + 1)
clusterCall(cl[1], function(x) { print("unseen"); offset * x }, 2)
clusterApply(cl, 1:3, sqrt)
clusterMap(cl, function(x, y) x + y, c(a = 1, b = 2), 3:4)
parApply(cl, matrix(1:6, 2, dimnames = list(c("a", "b"), NULL)), 1, range)
parRapply(cl, matrix(1:6, 2), sum)
splitIndices(7, 4)

set.seed(1)
clusterSetRNGStream(cl, 123)
parSapply(cl, 1:5, function(i) rnorm(1))
parLapply(cl, 1:2, function(i) sample(10, 2))
runif(1)
RNGkind()
stopCluster(cl)

set.seed(1, kind = "L'Ecuyer-CMRG")
nextRNGSubStream(nextRNGStream(.Random.seed))

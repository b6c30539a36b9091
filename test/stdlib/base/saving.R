source("fixtures/objects.R")
for (path in Sys.glob("fixtures/*.rds")) cat(path, identical(readRDS(path), objects), "\n")

load("fixtures/workspace.RData", verbose = TRUE)
c(counter(), counter())
predict(fit, data.frame(speed = 10))
predict(logistic, data.frame(wt = 3), type = "response")
own <- unserialize(serialize(glm(am ~ wt, binomial, mtcars), NULL))
all.equal(residuals(own), residuals(logistic))
steps(3)
c(isS4(point), point@x)

# The bytes are GNU R's own.
serialize(list(a = 1:3, b = c(NA, 0.5), c = quote(f(x = "é"))), NULL)
cat(rawToChar(serialize(c(a = "x y"), NULL, ascii = TRUE)))

for (compress in list(TRUE, FALSE, "bzip2", "xz")) {
  for (version in 2:3) {
    saveRDS(objects, "own.rds", compress = compress, version = version)
    cat(identical(readRDS("own.rds"), objects), "")
  }
}
cat("\n")

shared <- new.env()
shared$self <- shared
makeActiveBinding("active", function() 7, shared)
lockBinding("self", shared)
copy <- unserialize(serialize(list(shared, shared, paste), NULL))
c(identical(copy[[1]], copy[[2]]$self), identical(copy[[1]], shared), bindingIsLocked("self", copy[[1]]))
copy[[3]]("active", copy[[1]]$active)

first <- 1
second <- sqrt(1:5000)
save(first, second, file = "two.RData", compress = FALSE)
writeBin(readBin("two.RData", "raw", 20000), "cut.RData")
first <- "unchanged"
inherits(try(load("cut.RData"), silent = TRUE), "try-error")
first
print(load("two.RData"))
tryCatch(save(absent, file = "two.RData"), error = conditionMessage)

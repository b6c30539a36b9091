f <- function(x) UseMethod("f"); f.a <- function(x) 1; f.default <- function(x) 2
methods(f); methods(class = "a"); methods(class = "zz"); attr(methods("f"), "info")
getAnywhere("f.a"); getAnywhere("zzz"); getS3method("f", "a")(0); isS3method("t.test"); isS3method("f.a")
tryCatch(getS3method("f", "b"), error = conditionMessage)
find("sd"); apropos("^read[.]?RDS"); packageVersion("stats")
trace("f.a", quote(cat("hi\n"))); f.a(1); untrace("f.a"); trace(f.a); f.a(2)
h <- hashtab(); h[[c(1, 2)]] <- "pair"; h[[1:2]]; h[[c(1, 2)]]; length(h); remhash(h, c(1, 2)); numhash(h)

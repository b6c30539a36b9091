# Attributes turn vectors into other things
x <- 1:6
attributes(x)
attr(x, "unit") <- "cm"
x
x * 2
x[1:2]
dim(x) <- c(2, 3)
x
class(x)
is.vector(x)
as.vector(x)
f <- structure(c(2L, 1L, 2L), levels = c("no", "yes"), class = "factor")
f
unclass(f)
d <- list(a = 1:2, b = c("u", "v"))
class(d) <- "data.frame"
row.names(d) <- c("r1", "r2")
d
attributes(d)
typeof(d); mode(d)
y <- c(a = 1, b = 2)
names(y)[2] <- "beta"
dput(y)
structure(19000, class = "Date")

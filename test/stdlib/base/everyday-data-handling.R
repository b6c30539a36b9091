message_of <- function(code) tryCatch(code, condition = conditionMessage)
set.seed(2)
x <- sample(30)
d <- data.frame(g = factor(c("a", "b", "a", "c")), v = c(1.5, 2, NA, 4), s = c("p", "q", "r", "s"),
                t = as.Date("2020-01-01") + 0:3)
dput(sort(x, partial = c(10, 15)))
dput(sort(c(x, NA), partial = 3, na.last = TRUE))
rbind(d, d[2, ])
summary(d)
summary(iris)
summary(airquality)
summary(mtcars$mpg)
summary(Titanic)
aggregate(d["t"], d["g"], max)
aggregate(v ~ g, d, mean, na.action = na.pass)
aggregate(state.x77[, 1:2], list(R = state.region), mean)
aggregate(len ~ ., ToothGrowth, summary)
aggregate(mtcars$mpg, by = list(mtcars$cyl), FUN = "mean")
aggregate(mtcars$mpg ~ mtcars$cyl, FUN = median)
message_of(aggregate(formula = mpg ~ cyl, data = mtcars, FUN = median))
aggregate(s ~ g, d, identity)
by(iris[1:2], iris$Species, colMeans)
by(warpbreaks, warpbreaks[, "tension"], summary)
tapply(d$v, d$g, summary)
tapply(d$t, d$g, min)
tapply(d$s, d$g, toString)
tapply(numeric(), character(), sum)
table(d$t)
table(cut(x, 3), x > 10, dnn = c("a", "b"))
table(d$g, d$v > 1, useNA = "always")
with(d, table(g, s))[, 1:2]
sort(table(mtcars$cyl), decreasing = TRUE)
rev(sort(table(mtcars$carb)))[1:3]
head(table(mtcars$carb), 2)
names(which.max(table(mtcars$cyl)))
round(100 * prop.table(table(mtcars$cyl, mtcars$am), 2), 1)
addmargins(prop.table(xtabs(~cyl + am, mtcars)))
cbind(table(mtcars$cyl))
unique(d$t)
rep(d$t[1], 2)
ifelse(d$v > 1, d$t, NA)
pmin(d$t, as.Date("2020-01-02"))
d$t %in% as.Date("2020-01-02")
d$t %in% "2020-01-02"
d[order(d$t, decreasing = TRUE), ]
split(d$t, d$g)
do.call(rbind, split(d, d$g))
do.call(rbind, lapply(1:2, function(i) data.frame(i, r = "k")))
do.call(rbind.data.frame, list(list(a = 1, b = "x"), list(a = 2, b = "y")))
do.call(rbind.data.frame, list(1:2, 3:4))
rbind(d[1:2], matrix(c("a", 3), 1, dimnames = list(NULL, c("g", "v"))))
rbind(mtcars[1:2, 1:2], mean = colMeans(mtcars[1:2]))
rbind(mtcars[1:2, 1:2], colMeans(mtcars[1:2]))
cbind(id = 1:2, mtcars[1:2, 1:2])
cbind(d[1:2, 1:2], matrix(1:4, 2))
data.frame(mtcars[1:2, 1:2], row.names = NULL)
data.frame(a = 1:2, b = I(matrix(1:4, 2)))[2, ]
data.frame(x = letters[1:2], stringsAsFactors = TRUE, stringAsFactor = FALSE)
as.data.frame(Titanic)[1:2, ]
as.data.frame(t(d[1:2, 1:3]))
data.frame(unclass(summary(x)))
as.data.frame(summary(iris[1]))
as.matrix(d)
d[d$v > 1.6, ]
d[-which(d$v > 10), ]
d[nrow(d):1, c(TRUE, FALSE)]
d[, "v", drop = FALSE]
d[["zz"]]
message_of(d[[7]])
message_of(d[7])
d[1, 7]
d[NULL, ]
d[factor(2), ]
d[matrix(c(TRUE,FALSE,TRUE,FALSE)), ]
message_of(d[list(1), ])
d[d$g == "a", c("v", "s")] <- NA
d
d[2, ] <- NA
d
d[, "z"] <- scale(1:4)
d
d[, c("v", "z")] <- scale(cbind(1:4, 4:1))
d
d[, -1] <- NULL
d
d$l <- list(1, 2:3, "a", NULL)
d
d[2, "l"] <- list(list(7:8))
d
d$e <- data.frame(a = 1:4, b = 2)
d[3:2, ]
e <- data.frame(a = numeric(), b = character())
e[nrow(e) + 1, ] <- c(1, "x")
e[2, ] <- list(2, "y")
e
e <- data.frame(matrix(ncol = 2, nrow = 0))
e <- rbind(e, c(1, 2))
e
e <- data.frame(a = numeric(), b = character())
rbind(e, list(1, "x"))
e <- data.frame()
e[1, 1] <- 2
e[2, 2] <- "k"
e
e <- data.frame()
e[1:2, "a"] <- 1:2
e
e <- mtcars[1:2, 1:3]
e["Total", ] <- colSums(e)
e
e <- mtcars[1:2, 1:3]
e[3, ] <- 1:3
e
e <- mtcars[1:2, 1:3]
e[e > 20] <- 0
e
e <- mtcars[1:2, 1:3]
e[] <- 0
e
e <- mtcars[1:2, 1:3]
e[1, ] <- e[1, ] / 2
e
e <- mtcars[1:2, 1:3]
f <- e
f[1, 1] <- 0
f[2, 1] <- 0
g <- f
k <- f$mpg
f[1, 1] <- 5
f$cyl[1] <- 0
list(e, f, g, k)
e <- mtcars[1:2, 1:3]
rownames(e) <- NULL
colnames(e)[2] <- "k"
e
e <- mtcars[1:2, 1:3]
message_of(rownames(e) <- c("a", "a"))
mtcars[1:2, 1:3] / c(1, 2)
mtcars[1:2, 1:3] - colMeans(mtcars[1:3])
log(mtcars[1:2, 1:3])
!is.na(mtcars[1:2, 1:2])
range(mtcars[1:2])
mean(iris[1:2, 1])
message_of(iris[1:2, 4:5] * 2)
cumsum(mtcars[1:3, 1:2])
rev(mtcars[1:2, 1:3])
message_of(sort(mtcars[1, 1:3]))
message_of(order(mtcars[1]))
unique(iris[5])
duplicated(iris)[140:145]
stack(iris[1:2, 1:2])
subset(airquality, Temp > 95, Ozone:Wind)
subset(iris, Species == "zz")
transform(head(cars, 2), `a b` = 1)
expand.grid(x = seq(0, 1, 0.5), y = c(TRUE, FALSE))
cut(x[1:5], quantile(x), include.lowest = TRUE)
cut(c(1e5, 2e6), c(0, 1e5, 1e7), dig.lab = 8)
levels(droplevels(iris$Species[1:3]))
factor(c("é", "e", "Z", "a"))
as.integer(factor(c(10, 9, 100)))
factor(matrix(1:4, 2))
message_of(factor(list(1, "a")))
message_of(factor(iris[1:2, 1:2]))
factor(c("a", "b"), labels = 1:2, levels = c("b", "a"))
max(factor(1:2, ordered = TRUE))
table(iris$Species == iris$Species)
tail(letters, -23)
tail(mtcars[1:2], 2)
head(list(1, 2), 1)
head(NULL)
tail(1:3, 0)
head(Titanic, c(1, 1, 1))
rank(c(a = 1, b = 1), ties.method = "random")
seq(5, 1)
seq(1, 10, length = 3)
seq_len(0)
seq(2, 11, length.out = 3.2)
seq("1", "3")
rep(c("a", "b"), times = c(2, 0))
rep("a", 0)
rep(1:2, len = 3)
rep_len(1:2, 0)
which(c(NA, TRUE))
unlist(d[1, 1])
unlist(iris[1, ])
rowsum(as.matrix(mtcars[1:2]), mtcars$cyl)
ftable(Titanic, row.vars = 1:2)
ftable(Survived ~ Sex + Class, Titanic)
head(ftable(Titanic), 4)
merge(d[1:2, 1], 1:2)
setdiff(names(mtcars), "mpg")
union(list(1), list(2))

library(MASS)
provinces <- dist(swiss[-1])
map <- isoMDS(provinces)
head(map$points, 3)
map$stress
str(Shepard(provinces, map$points))
isoMDS(eurodist, k = 1, trace = FALSE)$stress
isoMDS(as.matrix(dist(scale(mtcars))), k = 3, maxit = 7)$points[1:2, ]
isoMDS(dist(USArrests, "manhattan"), p = 3)$stress

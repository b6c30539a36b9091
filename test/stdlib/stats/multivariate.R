components <- prcomp(USArrests, scale = TRUE)
components
summary(components)
summary(princomp(~., USArrests, cor = TRUE), loadings = TRUE)
factanal(mtcars[1:7], 2)
factanal(covmat = ability.cov, factors = 2, rotation = "promax")
cancor(mtcars[1:2], mtcars[3:5])
for (method in c("euclidean", "maximum", "manhattan", "canberra", "binary")) {
  print(dist(airquality[4:6, ], method))
}
for (method in c("ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid")) {
  tree <- hclust(dist(iris[1:4]), method)
  cat(method, sum(tree$order * 1:150), sum(tree$merge[, 1]), sum(tree$height), table(cutree(tree, 4)), "\n")
}
tree
cophenetic(hclust(dist(USArrests[1:4, ])))
set.seed(1)
kmeans(iris[1:4], 3, nstart = 2)
for (algorithm in c("Hartigan-Wong", "Lloyd", "MacQueen")) for (k in c(2, 5, 12)) {
  fit <- kmeans(quakes, k, 100, algorithm = algorithm)
  cat(fit$iter, fit$size, fit$tot.withinss, "\n")
}
head(cmdscale(eurodist), 3)
branches <- as.dendrogram(hclust(dist(USArrests[1:6, ])))
branches
str(branches)
str(cut(rev(branches), 70)$upper)
labels(reorder(branches, 6:1))
as.hclust(branches)$merge

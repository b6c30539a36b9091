# Principal components, k-means and hierarchical clustering.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(215)
n <- 2000
for (pass in seq_len(ceiling(3 * size))) {
  centres <- matrix(rnorm(5 * 30), 5, 30)
  X <- centres[sample(5, n, replace = TRUE), ] + matrix(rnorm(n * 30, sd = 1.5), n, 30)
  components <- prcomp(X, scale. = TRUE)
  means <- kmeans(components$x[, 1:10], centers = 5, nstart = 25, iter.max = 50)
  tree <- hclust(dist(X), method = "average")
  far <- mahalanobis(X, colMeans(X), cov(X))
  cat(sprintf("%.4f", c(components$sdev[1], means$tot.withinss, max(tree$height), max(far))), "\n")
  cat(sort(means$size), max(table(cutree(tree, 5))), "\n")
}

tidy.kmeans <- function(x, col.names = colnames(x$centers), ...) {
  centres <- .columnsOf(x$centers, col.names %||% paste0("x", seq_len(ncol(x$centers))))
  .table(centres, list(size = x$size, withinss = x$withinss, cluster = factor(seq_along(x$size))))
}

glance.kmeans <- function(x, ...) .table(x[c("totss", "tot.withinss", "betweenss", "iter")])

augment.kmeans <- function(x, data, ...) .augmented(data, list(.cluster = factor(x$cluster)))

.byComponent <- function(values, label) {
  labels <- rep(rownames(values) %||% seq_len(nrow(values)), each = ncol(values))
  .table(setNames(list(labels), label), list(PC = as.numeric(t(col(values))), value = c(t(values))))
}

tidy.prcomp <- function(x, matrix = "u", ...) {
  if (matrix %in% c("u", "samples", "scores", "x")) return(.byComponent(x$x, "row"))
  if (matrix %in% c("v", "rotation", "loadings", "variables")) return(.byComponent(x$rotation, "column"))
  if (!matrix %in% c("d", "eigenvalues", "pcs")) {
    stop('`matrix` must be "scores", "loadings" or "eigenvalues".')
  }
  importance <- .columnsOf(t(summary(x)$importance), c("std.dev", "percent", "cumulative"))
  .table(list(PC = as.numeric(seq_along(x$sdev))), importance)
}

augment.prcomp <- function(x, data = NULL, newdata = NULL, ...) {
  scores <- if (is.null(newdata)) x$x else predict(x, newdata)
  .augmented(newdata %||% data %||% scores[, 0], .columnsOf(scores, paste0(".fitted", colnames(scores))))
}

tidy.factanal <- function(x, ...) {
  loadings <- .columnsOf(unclass(x$loadings), paste0("fl", seq_len(x$factors)))
  .table(list(variable = names(x$uniquenesses), uniqueness = unname(x$uniquenesses)), loadings)
}

tidy.dist <- function(x, diagonal = attr(x, "Diag"), upper = attr(x, "Upper"), ...) {
  distances <- as.matrix(x)
  items <- factor(rownames(distances), rownames(distances))
  gap <- row(distances) - col(distances)
  kept <- which(gap > 0 | (gap == 0 & diagonal) | (gap < 0 & upper))
  .table(list(item1 = items[col(gap)[kept]], item2 = items[row(gap)[kept]], distance = distances[kept]))
}

tidy.ftable <- function(x, ...) .table(as.data.frame(x))
tidy.table <- function(x, ...) tibble::as_tibble(x)

tidy.density <- function(x, ...) .table(x[c("x", "y")])

tidy.summaryDefault <- function(x, ...) {
  labels <- c("minimum", "q1", "median", "mean", "q3", "maximum", "na")
  .table(setNames(as.list(unclass(x)), labels[seq_along(x)]))
}

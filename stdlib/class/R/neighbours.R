.classifyByNeighbours <- function(train, test, cl, k, l, prob, use.all) {
  if (anyNA(train) || anyNA(test) || anyNA(cl)) stop("no missing values are allowed", call. = FALSE)
  if (length(cl) != nrow(train)) stop("'train' and 'class' have different lengths", call. = FALSE)
  available <- nrow(train) - is.null(test)
  if (k > available) {
    warning(sprintf("k = %d exceeds number %d of patterns", k, available), call. = FALSE)
    k <- available
  }
  if (k < 1) stop(sprintf("k = %d must be at least 1", k), call. = FALSE)
  classes <- as.factor(cl)
  poll <- .pollNeighbours(train, test, unclass(classes), nlevels(classes), k, l, use.all)
  winners <- structure(poll$winners, levels = levels(classes), class = "factor")
  if (prob) attr(winners, "prob") <- poll$shares[cbind(seq_along(winners), max.col(poll$shares, "first"))]
  winners
}

knn <- function(train, test, cl, k = 1, l = 0, prob = FALSE, use.all = TRUE) {
  test <- if (is.null(dim(test))) matrix(test, 1L) else as.matrix(test)
  .classifyByNeighbours(as.matrix(train), test, cl, k, l, prob, use.all)
}

knn.cv <- function(train, cl, k = 1, l = 0, prob = FALSE, use.all = TRUE) {
  .classifyByNeighbours(as.matrix(train), NULL, cl, k, l, prob, use.all)
}

knn1 <- function(train, test, cl) knn(train, test, cl)

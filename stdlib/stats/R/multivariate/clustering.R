# Hierarchical and k-means clustering.

hclust <- function(d, method = "complete", members = NULL) {
  if (identical(method, "ward")) {
    message("The \"ward\" method has been renamed to \"ward.D\"; note new \"ward.D2\"")
    method <- "ward.D"
  }
  methods <- c("ward.D", "single", "complete", "average", "mcquitty", "median", "centroid", "ward.D2")
  if (is.na(pmatch(method, methods))) stop("invalid clustering method ", method)
  method <- methods[pmatch(method, methods)]
  size <- attr(d, "Size")
  if (is.null(size)) stop("invalid dissimilarities")
  if (size < 2L) stop("must have n >= 2 objects to cluster")
  if (length(d) != size * (size - 1) / 2) stop("dissimilarities of improper length")
  if (!is.null(members) && length(members) != size) stop("invalid length of members")
  structure(class = "hclust", c(
    .agglomerate(d, members %||% rep(1, size), method),
    list(labels = attr(d, "Labels"), method = method, call = match.call(), dist.method = attr(d, "method"))
  ))
}

print.hclust <- function(x, ...) {
  if (!is.null(x$call)) cat("\nCall:\n", deparse(x$call), "\n\n", sep = "")
  if (!is.null(x$method)) cat("Cluster method   :", x$method, "\n")
  if (!is.null(x$dist.method)) cat("Distance         :", x$dist.method, "\n")
  cat("Number of objects:", length(x$height) + 1, "\n\n")
  invisible(x)
}

as.hclust <- function(x, ...) UseMethod("as.hclust")

as.hclust.default <- function(x, ...) {
  if (inherits(x, "hclust")) x else stop("argument 'x' cannot be coerced to class ", dQuote("hclust"))
}

cutree <- function(tree, k = NULL, h = NULL) {
  if (is.null(nrow(tree$merge))) stop("invalid 'tree' ('merge' component)")
  size <- nrow(tree$merge) + 1L
  titles <- k %||% h %||% stop("either 'k' or 'h' must be specified")
  if (is.null(k)) {
    if (is.unsorted(tree$height)) stop("the 'height' component of 'tree' is not sorted (increasingly)")
    k <- size - findInterval(h, tree$height)
  }
  if (min(k) < 1 || max(k) > size) stop("elements of 'k' must be between 1 and ", size)
  groups <- vapply(k, .cutTree, integer(size), merge = tree$merge)
  drop(`dimnames<-`(groups, list(tree$labels, if (length(k) > 1L) titles)))
}

cophenetic <- function(x) UseMethod("cophenetic")

cophenetic.default <- function(x) {
  x <- as.hclust(x)
  heights <- matrix(0, length(x$order), length(x$order), dimnames = list(x$labels, NULL))
  members <- list()
  for (step in seq_along(x$height)) {
    sides <- lapply(x$merge[step, ], function(child) if (child < 0) -child else members[[child]])
    heights[sides[[1L]], sides[[2L]]] <- heights[sides[[2L]], sides[[1L]]] <- x$height[step]
    members[[step]] <- unlist(sides)
  }
  as.dist(heights)
}

cophenetic.dendrogram <- function(x) {
  tree <- as.hclust(x)
  as.dist(as.matrix(cophenetic(tree))[tree$order, tree$order])
}

# A function that draws starting centres. GNU R looks for duplicated rows only when it has to.
.centreDrawer <- function(x, count, starts) {
  distinct <- NULL
  function() {
    if (starts == 1L && count <= nrow(x)) {
      centres <- x[sample.int(nrow(x), count), , drop = FALSE]
      if (!anyDuplicated(centres)) return(centres)
    }
    distinct <<- distinct %||% unique(x)
    if (count > nrow(distinct)) stop("more cluster centers than distinct data points.", call. = FALSE)
    distinct[sample.int(nrow(distinct), count), , drop = FALSE]
  }
}

kmeans <- function(x, centers, iter.max = 10L, nstart = 1L,
                   algorithm = c("Hartigan-Wong", "Lloyd", "Forgy", "MacQueen"), trace = FALSE) {
  if (missing(centers)) stop("'centers' must be a number or a matrix")
  if (trace) stop("argument 'trace' is not supported")
  algorithm <- match.arg(algorithm)
  x <- as.matrix(x)
  storage.mode(x) <- "double"
  if (!all(is.finite(x))) stop("NA/NaN/Inf in foreign function call (arg 1)")
  if (!isTRUE(iter.max >= 1)) stop("'iter.max' must be positive")
  if (length(centers) == 1L) {
    count <- centers
    draw <- .centreDrawer(x, count, nstart)
  } else {
    centers <- as.matrix(centers)
    count <- nrow(centers)
    if (anyDuplicated(centers)) stop("initial centers are not distinct")
    if (count > nrow(x)) stop("more cluster centers than data points")
    if (ncol(centers) != ncol(x)) stop("must have same number of columns in 'x' and 'centers'")
    draw <- function() centers
    nstart <- 1L
  }
  if (count == 1L) algorithm <- "MacQueen"
  if (count < 1L || algorithm == "Hartigan-Wong" && count == nrow(x)) {
    stop("number of cluster centres must lie between 1 and nrow(x)")
  }
  best <- NULL
  for (start in seq_len(max(1L, nstart))) {
    run <- .kMeans(x, draw(), algorithm, iter.max)
    if (any(run$size == 0L)) warning("empty cluster: try a better set of initial centers", call. = FALSE)
    if (run$iter > iter.max) {
      warning(
        "did not converge in ", iter.max, ngettext(iter.max, " iteration", " iterations"), call. = FALSE
      )
    }
    if (is.null(best) || sum(run$withinss) < sum(best$withinss)) best <- run
  }
  total <- sum(.centredColumns(x)^2)
  structure(class = "kmeans", list(
    cluster = setNames(best$cluster, rownames(x)),
    centers = `dimnames<-`(best$centers, list(seq_len(count), colnames(x))), totss = total,
    withinss = best$withinss, tot.withinss = sum(best$withinss), betweenss = total - sum(best$withinss),
    size = best$size, iter = best$iter,
    ifault = if (best$iter > iter.max) 2L else if (algorithm == "Hartigan-Wong") 0L
  ))
}

print.kmeans <- function(x, ...) {
  cat("K-means clustering with ", length(x$size), " clusters of sizes ", toString(x$size), "\n", sep = "")
  cat("\nCluster means:\n")
  print(x$centers, ...)
  cat("\nClustering vector:\n")
  print(x$cluster, ...)
  cat("\nWithin cluster sum of squares by cluster:\n")
  print(x$withinss, ...)
  cat(
    sprintf(" (between_SS / total_SS = %5.1f %%)\n\nAvailable components:\n\n", 100 * x$betweenss / x$totss)
  )
  print(names(x))
  if (identical(x$ifault, 2L)) cat("Warning: did *not* converge in specified number of iterations\n")
  invisible(x)
}

fitted.kmeans <- function(object, method = c("centers", "classes"), ...) {
  if (match.arg(method) == "centers") object$centers[object$cluster, , drop = FALSE] else object$cluster
}

# Working along the rows or columns of a matrix.

sweep <- function(x, MARGIN, STATS, FUN = "-", check.margin = TRUE, ...) {
  FUN <- match.fun(FUN)
  MARGIN <- .marginPositions(x, MARGIN)
  problem <- if (check.margin) .recyclingProblem(STATS, dim(x)[MARGIN])
  if (!is.null(problem)) warning(problem)
  FUN(x, .spreadOverMargins(STATS, dim(x), MARGIN), ...)
}

.recyclingProblem <- function(statistics, extents) {
  count <- length(statistics)
  if (count > prod(extents)) return("STATS is longer than the extent of 'dim(x)[MARGIN]'")
  shape <- dim(statistics)
  if (!is.null(shape)) {
    agrees <- identical(as.numeric(shape[shape > 1L]), as.numeric(extents[extents > 1L]))
    return(if (!agrees) "length(STATS) or dim(STATS) do not match dim(x)[MARGIN]")
  }
  if (count == prod(extents)) return(NULL)
  blocks <- cumprod(c(1L, extents))
  if (count && (min(blocks[blocks >= count]) %% count != 0L || count %% max(blocks[blocks <= count]) != 0L)) {
    "STATS does not recycle exactly across MARGIN"
  }
}

scale <- function(x, center = TRUE, scale = TRUE) UseMethod("scale")

scale.default <- function(x, center = TRUE, scale = TRUE) {
  x <- as.matrix(x)
  byColumn <- function(values, name) {
    if (length(values) != ncol(x)) {
      problem <- sprintf("length of '%s' must equal the number of columns of 'x'", name)
      stop(simpleError(problem, sys.call(-1L)))
    }
    rep(as.numeric(values), each = nrow(x))
  }
  if (is.logical(center)) center <- if (center) colMeans(x, na.rm = TRUE)
  if (!is.null(center)) x <- x - byColumn(center, "center")
  if (is.logical(scale)) {
    counts <- if (anyNA(x)) colSums(!is.na(x)) else nrow(x)
    scale <- if (scale) sqrt(colSums(x^2, na.rm = TRUE) / pmax(1, counts - 1))
  }
  if (!is.null(scale)) x <- x / byColumn(scale, "scale")
  if (!is.null(center)) attr(x, "scaled:center") <- center
  if (!is.null(scale)) attr(x, "scaled:scale") <- scale
  x
}

max.col <- function(m, ties.method = c("random", "first", "last")) {
  .largestInRows(as.matrix(m), match.arg(ties.method))
}

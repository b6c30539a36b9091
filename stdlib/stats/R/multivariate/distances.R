# Distance matrices and classical scaling.

dist <- function(x, method = "euclidean", diag = FALSE, upper = FALSE, p = 2) {
  methods <- c("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski")
  method <- if (!is.na(pmatch(method, "euclidian"))) "euclidean" else methods[pmatch(method, methods)]
  if (is.na(method)) stop("invalid distance method")
  if (!is.finite(p) || p <= 0) stop("distance(): invalid p")
  x <- as.matrix(x)
  structure(
    .pairwiseDistances(x, method, p),
    Size = nrow(x), Labels = rownames(x), Diag = diag, Upper = upper, method = method,
    p = if (method == "minkowski") p, call = match.call(), class = "dist"
  )
}

as.dist <- function(m, diag = FALSE, upper = FALSE) UseMethod("as.dist")

as.dist.default <- function(m, diag = FALSE, upper = FALSE) {
  if (!inherits(m, "dist")) {
    m <- as.matrix(m)
    if (!is.numeric(m)) storage.mode(m) <- "double"
    if (nrow(m) != ncol(m)) warning("non-square matrix")
    labels <- rownames(m) %||% colnames(m)
    m <- structure(m[lower.tri(m)], Labels = labels, Size = nrow(m), call = match.call(), class = "dist")
  }
  if (is.null(attr(m, "Diag")) || !missing(diag)) attr(m, "Diag") <- diag
  if (is.null(attr(m, "Upper")) || !missing(upper)) attr(m, "Upper") <- upper
  m
}

as.matrix.dist <- function(x, ...) {
  labels <- attr(x, "Labels") %||% seq_len(attr(x, "Size"))
  `dimnames<-`(.distanceMatrix(x, attr(x, "Size")), list(labels, labels))
}

format.dist <- function(x, ...) format(as.vector(x), ...)
labels.dist <- function(object, ...) attr(object, "Labels")

print.dist <- function(x, diag = NULL, upper = NULL, digits = getOption("digits"), justify = "none",
                       right = TRUE, ...) {
  if (!length(x)) {
    cat(data.class(x), "(0)\n", sep = "")
    return(invisible(x))
  }
  diag <- diag %||% attr(x, "Diag") %||% FALSE
  upper <- upper %||% attr(x, "Upper") %||% FALSE
  cells <- format(as.matrix(x), digits = digits, justify = justify)
  cells[(!upper & upper.tri(cells)) | (!diag & row(cells) == col(cells))] <- ""
  if (!diag && !upper) cells <- cells[-1L, -ncol(cells), drop = FALSE]
  print(cells, quote = FALSE, right = right, ...)
  invisible(x)
}

.doublyCentred <- function(x) .centredColumns(x - rowMeans(x))

# The least constant whose addition makes distances Euclidean (Cailliez 1983).
.additiveConstant <- function(distances) {
  blocks <- rbind(
    cbind(0 * distances, -.doublyCentred(distances^2)),
    cbind(-diag(nrow(distances)), 2 * .doublyCentred(distances))
  )
  max(Re(eigen(blocks, symmetric = FALSE, only.values = TRUE)$values))
}

cmdscale <- function(d, k = 2, eig = FALSE, add = FALSE, x.ret = FALSE, list. = eig || add || x.ret) {
  if (anyNA(d)) stop("NA values not allowed in 'd'")
  labels <- if (inherits(d, "dist")) labels(d) else rownames(as.matrix(d))
  distances <- unname(as.matrix(d))
  size <- nrow(distances)
  if (size != ncol(distances)) stop("distances must be result of 'dist' or a square matrix")
  if (k > size - 1 || k < 1) stop("'k' must be in {1, 2, ..  n - 1}")
  constant <- if (add) .additiveConstant(distances) else 0
  centred <- .doublyCentred((distances + constant * (1 - diag(size)))^2)
  spectrum <- eigen(-centred / 2, symmetric = TRUE)
  values <- spectrum$values
  kept <- which(values[seq_len(k)] > 0)
  if (length(kept) < k) warning("only ", length(kept), " of the first ", k, " eigenvalues are > 0")
  points <- .timesScales(spectrum$vectors[, kept, drop = FALSE], sqrt(values[kept]))
  dimnames(points) <- list(labels, NULL)
  if (!list.) return(points)
  fit <- sum(values[kept]) / c(sum(abs(values)), sum(pmax(values, 0)))
  list(points = points, eig = if (eig) values, x = if (x.ret) centred, ac = constant, GOF = fit)
}

# Non-metric multidimensional scaling: Kruskal (1964), Psychometrika 29.

# The pairs of objects whose dissimilarity is known, from the most alike.
.rankedPairs <- function(d) {
  values <- c(as.dist(d))
  size <- nrow(as.matrix(d))
  ranks <- order(values, na.last = NA)
  list(cells = which(lower.tri(diag(size)), arr.ind = TRUE)[ranks, , drop = FALSE], values = values[ranks],
       size = size)
}

.monotoneFit <- function(pairs, points, p) {
  gaps <- unname(points[pairs$cells[, 1L], , drop = FALSE] - points[pairs$cells[, 2L], , drop = FALSE])
  distances <- rowSums(abs(gaps)^p)^(1 / p)
  fitted <- isoreg(distances)$yf
  list(gaps = gaps, y = distances, yf = fitted, misfit = sum((distances - fitted)^2),
       total = sum(distances^2))
}

.stressOf <- function(fit) 100 * sqrt(fit$misfit / fit$total)

.stressGradient <- function(pairs, fit, p) {
  slopes <- sign(fit$gaps) * (abs(fit$gaps) / fit$y)^(p - 1)
  pulls <- ((fit$y - fit$yf) / fit$misfit - fit$y / fit$total) * slopes
  .stressOf(fit) * c(rowsum(rbind(pulls, -pulls), c(pairs$cells)))
}

isoMDS <- function(d, y = cmdscale(d, k), k = 2, maxit = 50, trace = TRUE, tol = 1e-3, p = 2) {
  if (!all(is.finite(d)) && missing(y)) stop("an initial configuration must be supplied with NA/Infs in 'd'")
  if (!is.matrix(y)) stop("'y' must be a matrix")
  pairs <- .rankedPairs(d)
  if (any(pairs$values <= 0)) {
    stop(sprintf("zero or negative distance between objects %d and %d", pairs$cells[1L, 2L],
                 pairs$cells[1L, 1L]))
  }
  if (any(dim(y) != c(pairs$size, k)) || !all(is.finite(y))) stop("invalid initial configuration")
  fitAt <- function(coordinates) .monotoneFit(pairs, matrix(coordinates, ncol = k), p)
  found <- optim(
    c(y), function(at) .stressOf(fitAt(at)), function(at) .stressGradient(pairs, fitAt(at), p),
    method = "BFGS",
    control = list(maxit = maxit, trace = as.integer(trace), REPORT = 5, abstol = 0.01, reltol = tol)
  )
  list(points = matrix(found$par, ncol = k, dimnames = list(labels(as.dist(d)), NULL)), stress = found$value)
}

Shepard <- function(d, x, p = 2) {
  pairs <- .rankedPairs(d)
  c(list(x = pairs$values), .monotoneFit(pairs, as.matrix(x), p)[c("y", "yf")])
}

# A centre and covariance that up to half the cases cannot spoil: the minimum volume ellipsoid and the minimum
# covariance determinant (Rousseeuw and Leroy 1987), with the concentration steps of Rousseeuw and Van
# Driessen
# (1999).

# The log determinant of the covariance of some rows, and all rows' squared distances. NULL if it is singular.
.ellipsoidOf <- function(x, rows) {
  offsets <- x - rep(colMeans(x[rows, , drop = FALSE]), each = nrow(x))
  decomposition <- qr(offsets[rows, , drop = FALSE])
  if (decomposition$rank < ncol(x)) return(NULL)
  root <- qr.R(decomposition) / sqrt(length(rows) - 1)
  list(size = 2 * sum(log(abs(diag(root)))),
       distances = colSums(backsolve(root, t(offsets), transpose = TRUE)^2))
}

.nearestRows <- function(ellipsoid, count) {
  which(ellipsoid$distances <= sort.int(ellipsoid$distances, partial = count)[count] * (1 + 1e-10))
}

.coverings <- list(
  mve = function(x, ellipsoid, count) {
    rows <- .nearestRows(ellipsoid, count)
    list(crit = ellipsoid$size + ncol(x) * log(ncol(x) * max(ellipsoid$distances[rows])), best = rows)
  },
  mcd = function(x, ellipsoid, count) {
    size <- Inf
    for (step in 1:4) {
      ellipsoid <- .ellipsoidOf(x, .nearestRows(ellipsoid, count)) %||% return(list(crit = Inf))
      if (ellipsoid$size >= size) break
      size <- ellipsoid$size
    }
    list(crit = size, best = .nearestRows(ellipsoid, count))
  }
)

.resistantMoments <- function(x, count, method, nsamp) {
  spreads <- apply(x, 2L, IQR)
  if (any(spreads == 0)) stop("at least one column has IQR 0", call. = FALSE)
  scaled <- unname(x) / rep(spreads, each = nrow(x))
  subsets <- .subsetsToTry(nrow(x), ncol(x) + 1L, nsamp)
  starts <- apply(subsets, 2L, .ellipsoidOf, x = scaled, simplify = FALSE)
  tried <- lapply(starts[lengths(starts) > 0L], .coverings[[method]], x = scaled, count = count)
  criteria <- vapply(tried, `[[`, 0, "crit")
  if (!any(criteria < Inf)) stop("'x' is probably collinear", call. = FALSE)
  best <- tried[[which.min(criteria)]]$best
  distances <- mahalanobis(x, colMeans(x[best, , drop = FALSE]), var(x[best, , drop = FALSE]))
  share <- count / nrow(x)
  limit <- qchisq(0.975, ncol(x)) * quantile(distances, share) / qchisq(share, ncol(x))
  kept <- x[distances < limit, , drop = FALSE]
  note <- paste(sum(lengths(starts) == 0L), "singular samples of size", nrow(subsets), "out of",
                ncol(subsets))
  list(center = colMeans(kept), cov = var(kept), msg = note, crit = min(criteria) + 2 * sum(log(spreads)),
       best = best)
}

cov.rob <- function(x, cor = FALSE, quantile.used = (nrow(x) + ncol(x) + 1) %/% 2,
                    method = c("mve", "mcd", "classical"), nsamp = "best") {
  method <- match.arg(method)
  x <- as.matrix(x)
  if (!all(is.finite(x))) stop("missing or infinite values are not allowed")
  if (nrow(x) <= ncol(x)) stop(sprintf("at least %d cases are needed", ncol(x) + 1L))
  result <- if (method == "classical") {
    list(center = colMeans(x), cov = var(x))
  } else {
    if (quantile.used <= ncol(x)) stop(sprintf("'quantile' must be at least %d", ncol(x) + 1L))
    if (quantile.used >= nrow(x)) stop(sprintf("'quantile' must be at most %d", nrow(x) - 1L))
    .resistantMoments(x, quantile.used, method, nsamp)
  }
  c(result, if (cor) list(cor = cov2cor(result$cov)), n.obs = nrow(x))
}

cov.mve <- function(...) cov.rob(..., method = "mve")

cov.mcd <- function(...) cov.rob(..., method = "mcd")

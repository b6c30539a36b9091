# Sizes at which the blocked and divided algorithms take over, and matrices that are hard for them.
set.seed(1)
isSmall <- function(error, size = 1) max(abs(error)) <= 1e-12 * size
isOrthogonal <- function(q) isSmall(crossprod(q) - diag(ncol(q)))
n <- 90
kinds <- list(
  random = matrix(rnorm(n * n), n), ones = matrix(1, n, n), zero = matrix(0, n, n), identity = diag(n),
  hilbert = 1 / outer(1:n, 1:n, "+"), huge = 1e200 * matrix(rnorm(n * n), n),
  graded = matrix(rnorm(n * n), n) * 10^(-(1:n) / 4), sparse = matrix(rbinom(n * n, 1, 0.02), n)
)
for (kind in names(kinds)) {
  a <- kinds[[kind]]
  s <- svd(a)
  e <- eigen(a + t(a))
  cat(
    kind, isOrthogonal(s$u), isOrthogonal(s$v), isSmall(s$u %*% (s$d * t(s$v)) - a, s$d[1]),
    isOrthogonal(e$vectors), isSmall(e$vectors %*% (e$values * t(e$vectors)) - a - t(a), s$d[1]), "\n"
  )
}
round(svd(kinds$random[, 1:60])$v[1, ], 5)
round(svd(kinds$random[1:53, ])$u[1, ], 5)

tall <- matrix(rnorm(600 * 70), 600)
square <- crossprod(tall)
factor <- chol(square)
c(solve(square)[3, 70], chol2inv(factor)[3, 70], determinant(square)$modulus, factor[69, 70])
backsolve(factor, t(tall), transpose = TRUE)[70, 598:600]
c(qr.Q(qr(tall))[600, 68:70], tcrossprod(tall)[600, 1], (tall[, 1] %*% tall)[70], (tall %*% tall[1, ])[600])
c(cor(tall)[69, 70], cov(tall)[70, 70], dist(tall)[179700])
tryCatch(chol(square - diag(400, 70)), error = conditionMessage)

tall[1:4, 2] <- c(NA, NaN, Inf, 1e308)
head(rowSums(tall))
head(rowMeans(tall, na.rm = TRUE))
head(colMeans(tall), 3)
print(rowSums(matrix(c(0.1, 0.2, -0.3), 50, 3, byrow = TRUE))[50], digits = 17)

tied <- dist(matrix(sample(4, 120, TRUE), 40), "manhattan")
for (method in c("single", "complete", "average", "centroid", "ward.D2")) {
  cat(method, hclust(tied, method)$order, "\n")
}

IQR <- function(x, na.rm = FALSE, type = 7) {
  quartiles <- quantile(as.double(x), c(0.25, 0.75), na.rm = na.rm, names = FALSE, type = type)
  quartiles[2L] - quartiles[1L]
}

mad <- function(x, center = median(x), constant = 1.4826, na.rm = FALSE, low = FALSE, high = FALSE) {
  if (na.rm) x <- x[!is.na(x)]
  distances <- abs(x - center)
  if (!(low || high) || length(x) %% 2L == 1L || anyNA(distances)) return(constant * median(distances))
  if (low && high) stop("'low' and 'high' cannot be both TRUE")
  constant * sort(distances)[length(x) / 2 + high]
}

# Tukey's extremes, hinges and median.
fivenum <- function(x, na.rm = TRUE) {
  if (!na.rm && anyNA(x)) return(rep(NA, 5L))
  x <- sort(x)
  n <- length(x)
  if (n == 0L) return(rep(NA, 5L))
  hinge <- (ceiling(n / 2) + 1) / 2
  depths <- c(1, hinge, (n + 1) / 2, n + 1 - hinge, n)
  0.5 * (x[floor(depths)] + x[ceiling(depths)])
}

weighted.mean <- function(x, w, ...) UseMethod("weighted.mean")

weighted.mean.default <- function(x, w, ..., na.rm = FALSE) {
  if (missing(w)) w <- rep(1, length(x))
  if (length(w) != length(x)) stop("'x' and 'w' must have the same length")
  if (na.rm) {
    w <- w[!is.na(x)]
    x <- x[!is.na(x)]
  }
  sum((x * as.double(w))[w != 0]) / sum(as.double(w))
}

.weightedMeanKeepingClass <- function(x, w, ...) {
  result <- weighted.mean(as.double(x), w, ...)
  attributes(result) <- attributes(unname(x[1L]))
  result
}

weighted.mean.Date <- .weightedMeanKeepingClass

weighted.mean.POSIXct <- .weightedMeanKeepingClass

weighted.mean.difftime <- .weightedMeanKeepingClass

ppoints <- function(n, a = if (n <= 10) 3 / 8 else 1 / 2) {
  if (length(n) > 1L) n <- length(n)
  (seq_len(max(n, 0)) - a) / (n + 1 - 2 * a)
}

cov2cor <- function(V) {
  if (!is.numeric(V) || !is.matrix(V) || nrow(V) != ncol(V)) stop("'V' is not a square numeric matrix")
  scales <- sqrt(1 / diag(V, names = FALSE))
  if (!all(is.finite(scales))) {
    warning("diag(V) had non-positive or NA entries; the non-finite result may be dubious")
  }
  V[] <- scales * V * rep(scales, each = nrow(V))
  diag(V) <- 1
  V
}

cov.wt <- function(x, wt = rep(1 / nrow(x), nrow(x)), cor = FALSE, center = TRUE,
                   method = c("unbiased", "ML")) {
  if (is.data.frame(x)) x <- as.matrix(x)
  if (!is.matrix(x)) stop("'x' must be a matrix or a data frame")
  if (!all(is.finite(x))) stop("'x' must contain finite values only")
  if (length(wt) != nrow(x)) stop("length of 'wt' must equal the number of rows in 'x'")
  if (any(wt < 0) || sum(wt) == 0) stop("weights must be non-negative and not all zero")
  if (!is.logical(center) && length(center) != ncol(x)) {
    stop("length of 'center' must equal the number of columns in 'x'")
  }
  shares <- wt / sum(wt)
  if (is.logical(center)) center <- if (center) colSums(shares * x) else 0
  covariance <- crossprod(sqrt(shares) * (x - rep(center, each = nrow(x))))
  if (match.arg(method) == "unbiased") covariance <- covariance / (1 - sum(shares^2))
  result <- list(cov = covariance, center = center, n.obs = nrow(x))
  if (!missing(wt)) result$wt <- shares
  if (cor) result$cor <- cov2cor(covariance)
  result
}

mahalanobis <- function(x, center, cov, inverted = FALSE, ...) {
  x <- if (is.vector(x)) matrix(x, nrow = 1L) else as.matrix(x)
  if (!isFALSE(center)) x <- sweep(x, 2L, center)
  rowSums((x %*% if (inverted) cov else solve(cov, ...)) * x)
}

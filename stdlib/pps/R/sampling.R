# Sampling with probability proportional to size. Every function gives positions, and strata must be grouped.

stratumsizes <- function(stratum) rle(as.vector(stratum))$lengths

.byStratum <- function(counts, draw) {
  offsets <- cumsum(counts) - counts
  as.double(unlist(lapply(seq_along(counts), function(h) draw(offsets[h] + seq_len(counts[h]), h))))
}

.checkOneEach <- function(counts, wanted) {
  if (length(wanted) != length(counts)) stop("give one sample size for each stratum, with the strata grouped")
  counts
}

stratsrs <- function(stratum, nh) {
  counts <- .checkOneEach(stratumsizes(stratum), nh)
  .byStratum(counts, function(units, h) units[sample.int(length(units), nh[h])])
}

permuteinstrata <- function(stratsizes) {
  .byStratum(stratsizes, function(units, h) units[sample.int(length(units))])
}

.unitsAt <- function(spots, sizes) findInterval(spots, cumsum(as.double(sizes)), left.open = TRUE) + 1

ppswr <- function(sizes, n) .unitsAt(runif(n, 0, sum(sizes)), sizes)

pps1 <- function(sizes) ppswr(sizes, 1L)

ppss <- function(sizes, n) {
  step <- sum(sizes) / n
  .unitsAt(runif(1L, 0, step) + step * (seq_len(n) - 1), sizes)
}

ppssstrat <- function(sizes, stratum, n) {
  .byStratum(.checkOneEach(stratumsizes(stratum), n), function(units, h) units[ppss(sizes[units], n[h])])
}

sizesok <- function(size, n) {
  large <- which(size > sum(size) / n)
  cat(sprintf("Unit %d is too big.\n", large), sep = "")
  as.double(length(large))
}

.refuses <- function(size, n) {
  if (sum(size > 0) < n || any(size < 0)) stop("no size may be negative, and at least 'n' must be positive")
  is_refused <- sizesok(size, n) > 0
  if (is_refused) cat("Some units are too big. Aborting.\n")
  is_refused
}

# Sampford (1967), by rejection.
sampford <- function(size, n) {
  if (.refuses(size, n)) return(invisible())
  weights <- size / (sum(size) - n * size)
  if (!all(is.finite(weights))) stop("a unit is certain to be chosen: set it aside and sample the others")
  repeat {
    chosen <- c(ppswr(weights, n - 1L), pps1(size))
    if (!anyDuplicated(chosen)) return(chosen)
  }
}

# The elementary symmetric polynomials of degree 0 to `most`.
.symmetricSums <- function(values, most) {
  sums <- c(1, numeric(most))
  for (value in values) sums <- sums + value * c(0, sums[-length(sums)])
  sums
}

sampfordpi <- function(sizes, n) {
  if (.refuses(sizes, n)) return(invisible())
  shares <- sizes / sum(sizes)
  if (n < 2) return(diag(n * shares))
  weights <- shares / (1 - n * shares)
  sums <- .symmetricSums(weights, n)
  constant <- 1 / sum(seq_len(n) * sums[n:1] / n^seq_len(n))
  # For every pair at once, the sums without the row's unit, and without both units.
  without_one <- without_both <- 1
  total <- 0
  for (degree in 0:(n - 2)) {
    if (degree > 0) {
      without_one <- sums[degree + 1] - weights * without_one
      without_both <- without_one - rep(weights, each = length(weights)) * without_both
    }
    total <- total + (n - degree - n * outer(shares, shares, "+")) * without_both / n^(n - degree - 2)
  }
  joint <- constant * outer(weights, weights) * total
  joint <- (joint + t(joint)) / 2
  diag(joint) <- n * shares
  joint
}

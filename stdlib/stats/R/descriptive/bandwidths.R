.bandwidthByRule <- function(x, rule) {
  switch(tolower(rule),
    nrd0 = bw.nrd0(x),
    nrd = bw.nrd(x),
    ucv = bw.ucv(x),
    bcv = bw.bcv(x),
    sj = ,
    "sj-ste" = bw.SJ(x),
    "sj-dpi" = bw.SJ(x, method = "dpi"),
    .stopInCaller("unknown bandwidth rule")
  )
}

.checkBandwidthSample <- function(x) {
  if (length(x) < 2L) .stopInCaller("need at least 2 data points")
  if (!is.numeric(x)) .stopInCaller("invalid 'x'")
}

# Silverman's rule of thumb, with the first spread that is not zero.
bw.nrd0 <- function(x) {
  .checkBandwidthSample(x)
  deviation <- sd(x)
  spreads <- c(min(deviation, IQR(x) / 1.34), deviation, abs(x[[1L]]), 1)
  0.9 * spreads[spreads > 0][1L] * length(x)^-0.2
}

bw.nrd <- function(x) {
  .checkBandwidthSample(x)
  1.06 * min(sd(x), IQR(x) / 1.34) * length(x)^-0.2
}

# A function that sums `term` of the squared distance, in bandwidths, over all pairs of binned values
# (Venables and Ripley, "Modern Applied Statistics with S", 2002, section 5.6).
.pairSummer <- function(x, bins) {
  width <- diff(range(x)) * 1.01 / bins
  cells <- trunc(x / width)
  counts <- tabulate(cells - min(cells) + 1, bins)
  pairs <- round(convolve(counts, counts, type = "open"))[bins:(2L * bins - 1L)]
  pairs[1L] <- (pairs[1L] - length(x)) / 2
  function(bandwidth, term) sum(pairs * term(((seq_len(bins) - 1) * width / bandwidth)^2))
}

.minimiseBandwidth <- function(criterion, lower, upper, tolerance) {
  best <- optimize(criterion, c(lower, upper), tol = tolerance)$minimum
  if (best < lower + tolerance || best > upper - tolerance) {
    warning("minimum occurred at one end of the range", call. = FALSE)
  }
  best
}

bw.ucv <- function(x, nb = 1000L, lower = 0.1 * hmax, upper = hmax, tol = 0.1 * lower) {
  .checkBandwidthSample(x)
  n <- length(x)
  hmax <- 1.144 * sd(x) * n^-0.2
  overPairs <- .pairSummer(x, nb)
  term <- function(square) exp(-square / 4) - sqrt(8) * exp(-square / 2)
  .minimiseBandwidth(function(h) (0.5 + overPairs(h, term) / n) / (n * h * sqrt(pi)), lower, upper, tol)
}

bw.bcv <- function(x, nb = 1000L, lower = 0.1 * hmax, upper = hmax, tol = 0.1 * lower) {
  .checkBandwidthSample(x)
  n <- length(x)
  hmax <- 1.144 * sd(x) * n^-0.2
  overPairs <- .pairSummer(x, nb)
  term <- function(square) exp(-square / 4) * (square^2 - 12 * square + 12)
  criterion <- function(h) (1 + overPairs(h, term) / (32 * n)) / (2 * n * h * sqrt(pi))
  .minimiseBandwidth(criterion, lower, upper, tol)
}

# Sheather and Jones, "A reliable data-based bandwidth selection method for kernel density estimation", 1991.
bw.SJ <- function(x, nb = 1000L, lower = 0.1 * hmax, upper = hmax, method = c("ste", "dpi"),
                  tol = 0.1 * lower) {
  .checkBandwidthSample(x)
  n <- as.double(length(x))
  overPairs <- .pairSummer(x, nb)
  roughness <- function(h, order, hermite) {
    total <- 2 * overPairs(h, function(square) exp(-square / 2) * hermite(square)) + n * hermite(0)
    total / (n * (n - 1) * h^(order + 1) * sqrt(2 * pi))
  }
  second <- function(h) roughness(h, 4, function(square) square^2 - 6 * square + 3)
  scale <- min(sd(x), IQR(x) / 1.349)
  third <- -roughness(
    1.23 * scale * n^(-1 / 9), 6, function(square) square^3 - 15 * square^2 + 45 * square - 15
  )
  if (!is.finite(third) || third <= 0) stop("sample is too sparse to find TD")
  plugIn <- function(pilot) (2 * sqrt(pi) * n * second(pilot))^-0.2
  if (match.arg(method) == "dpi") return(plugIn((2.394 / (n * third))^(1 / 7)))
  hmax <- 1.144 * scale * n^-0.2
  factor <- 1.357 * (second(1.24 * scale * n^(-1 / 7)) / third)^(1 / 7)
  excess <- function(h) plugIn(factor * h^(5 / 7)) - h
  ends <- c(lower, upper)
  for (attempt in seq_len(if (missing(lower) || missing(upper)) 100L else 1L)) {
    if (excess(ends[1L]) * excess(ends[2L]) <= 0) {
      return(uniroot(excess, ends, tol = if (missing(tol)) 0.1 * ends[1L] else tol)$root)
    }
    ends <- ends * if (attempt %% 2L == 1L) c(1, 1.2) else c(1 / 1.2, 1)
  }
  stop("no solution in the specified range of bandwidths")
}

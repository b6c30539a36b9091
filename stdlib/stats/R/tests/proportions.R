# Tests on proportions and rates.

# Outcomes whose probabilities differ by less than this factor count as equally likely.
.equallyLikely <- 1 + 1e-7

# The two-sided p-value of a count: the chance of all outcomes that are no more likely.
.unlikelyOutcomes <- function(x, mean, largest, density, probability) {
  if (x == mean) return(1)
  as_rare <- function(counts) sum(density(counts) <= density(x) * .equallyLikely)
  if (x < mean) {
    probability(x) + probability(largest - as_rare(ceiling(mean):largest), lower.tail = FALSE)
  } else {
    probability(as_rare(0:floor(mean)) - 1) + probability(x - 1, lower.tail = FALSE)
  }
}

.countPValue <- function(alternative, x, mean, largest, density, probability) {
  switch(alternative,
    less = probability(x),
    greater = probability(x - 1, lower.tail = FALSE),
    two.sided = min(1, .unlikelyOutcomes(x, mean, largest, density, probability))
  )
}

.areCounts <- function(x) {
  all(is.finite(x) & x >= 0 & abs(x - round(x)) <= 1e-7)
}

# The interval is Clopper and Pearson's, 1934.
binom.test <- function(x, n, p = 0.5, alternative = c("two.sided", "less", "greater"), conf.level = 0.95) {
  data_name <- if (length(x) == 2L) .dataName(substitute(x)) else .dataName(substitute(x), substitute(n))
  if (!.areCounts(x)) stop("'x' must be nonnegative and integer")
  if (!length(x) %in% 1:2) stop("incorrect length of 'x'")
  if (length(x) == 2L) n <- sum(x)
  x <- round(x[[1L]])
  if (length(n) != 1L || !.areCounts(n) || n < max(1, x)) stop("'n' must be a positive integer >= 'x'")
  n <- round(n[[1L]])
  if (length(p) != 1L || is.na(p) || p < 0 || p > 1) stop("'p' must be a single number between 0 and 1")
  alternative <- match.arg(alternative)
  .checkConfidenceLevel(conf.level)
  p_value <- .countPValue(
    alternative, x, n * p, n, function(k) dbinom(k, n, p), function(k, ...) pbinom(k, n, p, ...)
  )
  interval <- .confidenceInterval(
    alternative, conf.level, function(p) qbeta(p, x, n - x + 1), function(p) qbeta(1 - p, x + 1, n - x),
    c(0, 1)
  )
  .htest(
    statistic = c("number of successes" = x), parameter = c("number of trials" = n), p.value = p_value,
    conf.int = interval, estimate = c("probability of success" = x / n),
    null.value = c("probability of success" = unname(p)), alternative = alternative,
    method = "Exact binomial test", data.name = data_name
  )
}

poisson.test <- function(x, T = 1, r = 1, alternative = c("two.sided", "less", "greater"),
                         conf.level = 0.95) {
  data_name <- paste(deparse1(substitute(x)), "time base:", deparse1(substitute(T)))
  if (length(T) != 1L && length(T) != length(x)) stop("'x' and 'T' have incompatible length")
  if (!.areCounts(x)) stop("'x' must be finite, nonnegative, and integer")
  if (anyNA(T) || any(T < 0)) stop("'T' must be nonnegative")
  if (length(x) == 0L) stop("not enough data")
  if (length(x) > 2L) stop("the case k > 2 is unimplemented")
  if (length(r) != 1L || is.na(r) || r < 0) stop("'r' must be a single positive number")
  alternative <- match.arg(alternative)
  x <- unname(round(x))
  exposure <- rep_len(T, length(x))
  if (length(x) == 2L) return(.compareRates(x, exposure, r, alternative, conf.level, data_name))
  expected <- r * exposure
  largest <- ceiling(2 * expected) + 1
  while (dpois(largest, expected) > dpois(x, expected)) largest <- 2 * largest
  p_value <- .countPValue(
    alternative, x, expected, largest, function(k) dpois(k, expected),
    function(k, ...) ppois(k, expected, ...)
  )
  interval <- .confidenceInterval(
    alternative, conf.level, function(p) qgamma(p, x), function(p) qgamma(1 - p, x + 1), c(0, Inf)
  )
  .htest(
    statistic = c("number of events" = x), parameter = c("time base" = exposure), p.value = p_value,
    conf.int = interval / exposure, estimate = c("event rate" = x / exposure),
    null.value = c("event rate" = r), alternative = alternative, method = "Exact Poisson test",
    data.name = data_name
  )
}

# Given their total, the first count is binomial.
.compareRates <- function(x, exposure, ratio, alternative, level, data_name) {
  share <- ratio * exposure[1L] / (ratio * exposure[1L] + exposure[2L])
  conditional <- binom.test(x, p = share, alternative = alternative, conf.level = level)
  .htest(
    statistic = c(count1 = x[1L]), parameter = c("expected count1" = sum(x) * share),
    p.value = conditional$p.value,
    conf.int = conditional$conf.int / (1 - conditional$conf.int) * exposure[2L] / exposure[1L],
    estimate = c("rate ratio" = (x[1L] / exposure[1L]) / (x[2L] / exposure[2L])),
    null.value = c("rate ratio" = ratio), alternative = alternative, method = "Comparison of Poisson rates",
    data.name = data_name
  )
}

# A matrix of successes and failures, with a row for each complete sample.
.successesAndFailures <- function(x, n) {
  if (is.table(x) && length(dim(x)) == 1L) {
    if (length(x) != 2L) .stopInCaller("table 'x' should have 2 entries")
    x <- t(x)
  }
  if (is.matrix(x) && ncol(x) != 2L) .stopInCaller("'x' must have 2 columns")
  if (!is.matrix(x) && length(x) != length(n)) .stopInCaller("'x' and 'n' must have the same length")
  counts <- if (is.matrix(x)) matrix(x, ncol = 2L) else cbind(as.vector(x), as.vector(n - x))
  counts <- counts[!is.na(rowSums(counts)), , drop = FALSE]
  if (nrow(counts) == 0L) .stopInCaller("not enough data")
  if (any(rowSums(counts) <= 0)) .stopInCaller("elements of 'n' must be positive")
  if (any(counts[, 1L] < 0)) .stopInCaller("elements of 'x' must be nonnegative")
  if (any(counts[, 2L] < 0)) .stopInCaller("elements of 'x' must not be greater than those of 'n'")
  counts
}

prop.test <- function(x, n, p = NULL, alternative = c("two.sided", "less", "greater"), conf.level = 0.95,
                      correct = TRUE) {
  data_name <- deparse1(substitute(x))
  if (!is.table(x) && !is.matrix(x)) data_name <- paste(data_name, "out of", deparse1(substitute(n)))
  counts <- .successesAndFailures(x, n)
  samples <- nrow(counts)
  if (samples == 1L) p <- p %||% 0.5
  if (!is.null(p)) {
    null_name <- if (samples == 1L) "null probability" else "null probabilities"
    data_name <- paste0(data_name, ", ", null_name, " ", deparse1(substitute(p)))
    if (length(p) != samples) stop("'p' must have the same length as 'x' and 'n'")
    if (any(p <= 0 | p >= 1)) stop("elements of 'p' must be in (0,1)")
  }
  df <- if (is.null(p)) samples - 1 else samples
  alternative <- if (df == 1) match.arg(alternative) else "two.sided"
  .checkConfidenceLevel(conf.level)
  sizes <- rowSums(counts)
  estimate <- counts[, 1L] / sizes
  null <- p %||% (sum(counts[, 1L]) / sum(sizes))
  expected <- cbind(sizes * null, sizes * (1 - null))
  if (any(expected < 5)) warning("Chi-squared approximation may be incorrect")
  yates <- if (!correct || samples > 2L) 0 else if (df == 1) min(0.5, abs(counts - expected)) else 0.5
  if (yates < 1e-12) yates <- 0
  statistic <- sum((abs(counts - expected) - yates)^2 / expected)
  z <- sign(estimate[1L] - null[1L]) * sqrt(statistic)
  labels <- if (samples == 1L) "p" else paste("prop", seq_len(samples))
  .htest(
    statistic = c("X-squared" = statistic), parameter = c(df = df),
    p.value = if (df == 1) .normalPValue(alternative, z) else pchisq(statistic, df, lower.tail = FALSE),
    estimate = `names<-`(estimate, labels), null.value = if (!is.null(p)) `names<-`(p, labels),
    conf.int = if (df == 1) .proportionInterval(estimate, sizes, yates, alternative, conf.level),
    alternative = alternative, method = .proportionTitle(samples, is.null(p), yates > 0),
    data.name = data_name
  )
}

.proportionTitle <- function(samples, pooled, corrected) {
  question <- if (pooled) "test for equality of proportions" else "test for given proportions"
  if (samples == 1L) question <- "proportions test"
  paste0(samples, "-sample ", question, if (corrected) " with" else " without", " continuity correction")
}

# Wilson's score interval for one proportion, and Wald's for a difference (Newcombe, 1998).
.proportionInterval <- function(estimate, sizes, yates, alternative, level) {
  limit <- function(side) {
    function(outside) {
      z <- side * qnorm(1 - outside)
      shift <- side * yates * sum(1 / sizes)
      if (length(sizes) == 2L) {
        return(max(-1, min(1, -diff(estimate) + shift + z * sqrt(sum(estimate * (1 - estimate) / sizes)))))
      }
      centre <- estimate + shift
      if (side * (centre - 0.5) >= 0.5) return(max(side, 0))
      pull <- z^2 / (2 * sizes)
      (centre + pull + z * sqrt((centre * (1 - centre) + pull / 2) / sizes)) / (1 + 2 * pull)
    }
  }
  .confidenceInterval(alternative, level, limit(-1), limit(1), c(1 - length(sizes), 1))
}

# The Cochran-Armitage test.
prop.trend.test <- function(x, n, score = seq_along(x)) {
  data_name <- paste(
    deparse1(substitute(x)), "out of", deparse1(substitute(n)), ",\n using scores:",
    paste(score, collapse = " ")
  )
  overall <- sum(x) / sum(n)
  centred <- score - sum(n * score) / sum(n)
  statistic <- sum(x * centred)^2 / (overall * (1 - overall) * sum(n * centred^2))
  .chiSquaredHtest(statistic, "X-squared", 1, "Chi-squared Test for Trend in Proportions", data_name)
}

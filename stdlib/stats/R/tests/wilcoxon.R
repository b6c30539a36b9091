wilcox.test <- function(x, ...) UseMethod("wilcox.test")

wilcox.test.default <- function(x, y = NULL, alternative = c("two.sided", "less", "greater"), mu = 0,
                                paired = FALSE, exact = NULL, correct = TRUE, conf.int = FALSE,
                                conf.level = 0.95, tol.root = 1e-4, digits.rank = Inf, ...) {
  alternative <- match.arg(alternative)
  if (length(mu) != 1L || !is.finite(mu)) stop("'mu' must be a single number")
  if (conf.int) .checkConfidenceLevel(conf.level)
  data_name <- if (is.null(y)) .dataName(substitute(x)) else .dataName(substitute(x), substitute(y))
  design <- .wilcoxonDesign(x, y, paired, mu, function(values) rank(signif(values, digits.rank)))
  observed <- design$at(mu)
  exact <- exact %||% all(design$sizes < 50L)
  for (obstacle in if (exact) c(if (observed$ties > 0) "ties", if (design$had_zeroes) "zeroes")) {
    warning("cannot compute exact p-value with ", obstacle)
    if (conf.int) warning("cannot compute exact ", design$intervals, " with ", obstacle)
    exact <- FALSE
  }
  p_value <- if (exact) {
    .pValue(alternative, design$p(observed$statistic), design$p(observed$statistic - 1, lower.tail = FALSE))
  } else {
    .normalPValue(alternative, .wilcoxonZ(observed, alternative, correct))
  }
  result <- .htest(
    statistic = `names<-`(observed$statistic, design$symbol), parameter = NULL, p.value = p_value,
    null.value = `names<-`(mu, if (is.null(y)) "location" else "location shift"), alternative = alternative,
    method = paste0(design$title, if (exact) " exact", " test", if (!exact && correct) .withCorrection),
    data.name = data_name
  )
  if (conf.int) {
    result[c("conf.int", "estimate")] <- if (exact) {
      .exactShift(design, alternative, conf.level)
    } else {
      .approximateShift(design, alternative, conf.level, correct, tol.root)
    }
    names(result$estimate) <- design$estimand
  }
  result
}

.withCorrection <- " with continuity correction"

wilcox.test.formula <- function(formula, data, subset, na.action = na.pass, ...) {
  by_group <- function(x, y, groups) wilcox.test(x, y, ...)
  .testByFormula(formula, match.call(), parent.frame(), by_group, .onResponse(wilcox.test, ...))
}

# A design describes one of the two statistics: `at(shift)` gives it with its null mean and variance.
.wilcoxonDesign <- function(x, y, paired, mu, ranks_of) {
  if (!is.numeric(x)) .stopInCaller("'x' must be numeric")
  if (is.null(y) && paired) .stopInCaller("'y' is missing for paired test")
  if (!is.null(y) && !is.numeric(y)) .stopInCaller("'y' must be numeric")
  if (paired && length(x) != length(y)) .stopInCaller("'x' and 'y' must have the same length")
  if (paired) x <- x - y
  x <- as.vector(x[!is.na(x)])
  if (length(x) == 0L) .stopInCaller("not enough (non-missing) 'x' observations")
  if (paired || is.null(y)) return(.signedRankDesign(x[x != mu], any(x == mu), ranks_of))
  y <- as.vector(y[!is.na(y)])
  if (length(y) == 0L) .stopInCaller("not enough 'y' observations")
  .rankSumDesign(x, y, ranks_of)
}

.signedRankDesign <- function(x, had_zeroes, ranks_of) {
  at <- function(shift) {
    differences <- x[x != shift] - shift
    n <- as.double(length(differences))
    ranks <- ranks_of(abs(differences))
    ties <- .tieCorrection(ranks)
    list(
      statistic = sum(ranks[differences > 0]), mean = n * (n + 1) / 4, ties = ties,
      variance = n * (n + 1) * (2 * n + 1) / 24 - ties / 48
    )
  }
  list(
    title = "Wilcoxon signed rank", symbol = "V", estimand = "(pseudo)median", sizes = length(x), at = at,
    had_zeroes = had_zeroes, intervals = "confidence interval", sample = x, range = function() range(x),
    p = function(q, ...) psignrank(q, length(x), ...), q = function(p) qsignrank(p, length(x)),
    shifts = function() {
      sums <- outer(x, x, "+")
      sums[!lower.tri(sums)] / 2
    }
  )
}

.rankSumDesign <- function(x, y, ranks_of) {
  m <- as.double(length(x))
  n <- as.double(length(y))
  at <- function(shift) {
    ranks <- ranks_of(c(x - shift, y))
    ties <- .tieCorrection(ranks)
    list(
      statistic = sum(ranks[seq_len(m)]) - m * (m + 1) / 2, mean = m * n / 2, ties = ties,
      variance = m * n / 12 * (m + n + 1 - ties / ((m + n) * (m + n - 1)))
    )
  }
  list(
    title = "Wilcoxon rank sum", symbol = "W", estimand = "difference in location", sizes = c(m, n), at = at,
    had_zeroes = FALSE, intervals = "confidence intervals", range = function() range(x) - rev(range(y)),
    p = function(q, ...) pwilcox(q, m, n, ...), q = function(p) qwilcox(p, m, n),
    shifts = function() outer(x, y, "-")
  )
}

.wilcoxonZ <- function(observed, alternative, correct) {
  excess <- observed$statistic - observed$mean
  if (correct) excess <- excess - switch(alternative, two.sided = sign(excess), greater = 1, less = -1) / 2
  excess / sqrt(observed$variance)
}

# The Hodges-Lehmann estimate and its interval (Bauer, "Constructing confidence sets using rank statistics").
.exactShift <- function(design, alternative, level) {
  shifts <- sort(design$shifts())
  sides <- if (alternative == "two.sided") 2 else 1
  depth <- max(design$q((1 - level) / sides), 1)
  achieved <- sides * design$p(depth - 1)
  if (achieved > 1.5 * (1 - level)) {
    warning("requested conf.level not achievable", call. = FALSE)
    level <- 1 - if (length(design$sizes) == 1L) signif(achieved, 2L) else achieved
  }
  interval <- .confidenceInterval(
    alternative, level, function(p) shifts[depth], function(p) rev(shifts)[depth]
  )
  list(interval, median(shifts))
}

# Inverts the normal approximation.
.approximateShift <- function(design, alternative, level, correct, tolerance) {
  ends <- design$range()
  z_at <- function(shift, corrected = correct) .wilcoxonZ(design$at(shift), alternative, corrected)
  extremes <- c(z_at(ends[1L]), z_at(ends[2L]))
  if (!all(is.finite(extremes))) {
    warning("cannot compute confidence interval when all observations are zero or tied", call. = FALSE)
    return(list(.confidenceInterval(alternative, 0, function(p) NaN, function(p) NaN), mean(ends)))
  }
  shift_at <- function(z) {
    if (level == 0) return(median(design$sample))
    if (extremes[1L] <= z) return(ends[1L])
    if (extremes[2L] >= z) return(ends[2L])
    uniroot(function(shift) z_at(shift) - z, ends, tol = tolerance)$root
  }
  if (length(design$sizes) == 1L) level <- .reachableLevel(level, alternative, extremes)
  interval <- .confidenceInterval(
    alternative, level, function(p) shift_at(-qnorm(p)), function(p) shift_at(qnorm(p))
  )
  list(interval, uniroot(z_at, ends, corrected = FALSE, tol = tolerance)$root)
}

# GNU R doubles the error rate of a one-sample interval until its limits fall within the data.
.reachableLevel <- function(level, alternative, extremes) {
  beyond <- pnorm(c(-extremes[1L], extremes[2L]))
  least <- switch(alternative, greater = beyond[1L], less = 2 * beyond[2L], two.sided = 2 * max(beyond))
  if (1 - level >= least) return(level)
  warning("requested conf.level not achievable", call. = FALSE)
  1 - min(1, (1 - level) * 2^ceiling(log2(least / (1 - level))))
}

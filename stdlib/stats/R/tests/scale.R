# Tests that compare the spread of two samples.

# The variance of a sample, or the residual variance of a linear model.
.varianceWithDf <- function(x) {
  if (inherits(x, "lm")) return(c(variance = sum(x$residuals^2) / x$df.residual, df = x$df.residual))
  x <- x[is.finite(x)]
  c(variance = var(x), df = length(x) - 1L)
}

var.test <- function(x, ...) UseMethod("var.test")

var.test.default <- function(x, y, ratio = 1, alternative = c("two.sided", "less", "greater"),
                             conf.level = 0.95, ...) {
  if (length(ratio) != 1L || !is.finite(ratio) || ratio <= 0) stop("'ratio' must be a single positive number")
  alternative <- match.arg(alternative)
  .checkConfidenceLevel(conf.level)
  first <- .varianceWithDf(x)
  second <- .varianceWithDf(y)
  df1 <- as.integer(first[["df"]])
  df2 <- as.integer(second[["df"]])
  if (df1 < 1L) stop("not enough 'x' observations")
  if (df2 < 1L) stop("not enough 'y' observations")
  estimate <- first[["variance"]] / second[["variance"]]
  statistic <- estimate / ratio
  below <- pf(statistic, df1, df2)
  limit <- function(p) estimate / qf(p, df1, df2)
  .htest(
    statistic = c(F = statistic), parameter = c("num df" = df1, "denom df" = df2),
    p.value = .pValue(alternative, below, 1 - below),
    conf.int = .confidenceInterval(alternative, conf.level, function(p) limit(1 - p), limit, c(0, Inf)),
    estimate = c("ratio of variances" = estimate), null.value = c("ratio of variances" = ratio),
    alternative = alternative, method = "F test to compare two variances",
    data.name = .dataName(substitute(x), substitute(y))
  )
}

var.test.formula <- function(formula, data, subset, na.action, ...) {
  .testByFormula(formula, match.call(), parent.frame(), function(x, y, groups) var.test(x, y, ...))
}

mood.test <- function(x, ...) UseMethod("mood.test")

# Tied values share the mean of their scores (Mielke, 1967).
mood.test.default <- function(x, y, alternative = c("two.sided", "less", "greater"), ...) {
  alternative <- match.arg(alternative)
  data_name <- .dataName(substitute(x), substitute(y))
  m <- as.double(sum(is.finite(x)))
  pooled <- c(x[is.finite(x)], y[is.finite(y)])
  total <- length(pooled)
  if (total < 3L) stop("not enough observations")
  scores <- ave((rank(pooled, ties.method = "first") - (total + 1) / 2)^2, match(pooled, pooled))
  # GNU R's allowance for ties depends on their sizes alone, where Mielke's also uses their places.
  ties <- tabulate(match(pooled, pooled))
  lost <- sum(ties * (ties^2 - 1) * (ties^2 - 4 + 15 * (total - ties)^2)) / (total * (total - 1))
  variance <- m * (total - m) * ((total + 1) * (total^2 - 4) - lost) / 180
  z <- (sum(scores[seq_len(m)]) - m * mean(scores)) / sqrt(variance)
  .htest(
    statistic = c(Z = z), p.value = .pValue(alternative, pnorm(z), 1 - pnorm(z)), alternative = alternative,
    method = "Mood two-sample test of scale", data.name = data_name
  )
}

mood.test.formula <- function(formula, data, subset, na.action, ...) {
  .testByFormula(formula, match.call(), parent.frame(), function(x, y, groups) mood.test(x, y, ...))
}

ansari.test <- function(x, ...) UseMethod("ansari.test")

ansari.test.default <- function(x, y, alternative = c("two.sided", "less", "greater"), exact = NULL,
                                conf.int = FALSE, conf.level = 0.95, ...) {
  alternative <- match.arg(alternative)
  if (conf.int) .checkConfidenceLevel(conf.level)
  data_name <- .dataName(substitute(x), substitute(y))
  x <- x[!is.na(x)]
  y <- y[!is.na(y)]
  if (length(x) == 0L) stop("not enough 'x' observations")
  if (length(y) == 0L) stop("not enough 'y' observations")
  observed <- .ansariStatistic(x, y)
  exact <- exact %||% (length(x) < 50L && length(y) < 50L)
  if (exact && anyDuplicated(c(x, y))) {
    warning("cannot compute exact p-value with ties")
    exact <- FALSE
  }
  # A wider first sample has a smaller statistic.
  p_value <- if (exact) {
    masses <- .ansariMasses(length(x), length(x) + length(y))
    totals <- seq_along(masses) - 1
    .pValue(
      alternative, sum(masses[totals >= observed$statistic]), sum(masses[totals <= observed$statistic])
    )
  } else {
    .pValue(alternative, 1 - pnorm(observed$z), pnorm(observed$z))
  }
  result <- .htest(
    statistic = c(AB = observed$statistic), p.value = p_value, null.value = c("ratio of scales" = 1),
    alternative = alternative, method = "Ansari-Bradley test", data.name = data_name
  )
  if (conf.int) {
    result[c("conf.int", "estimate")] <- if (exact) {
      .exactScaleRatio(x, y, alternative, conf.level, masses)
    } else {
      .approximateScaleRatio(x, y, alternative, conf.level)
    }
    names(result$estimate) <- names(result$null.value)
  }
  result
}

ansari.test.formula <- function(formula, data, subset, na.action, ...) {
  .testByFormula(formula, match.call(), parent.frame(), function(x, y, groups) ansari.test(x, y, ...))
}

.ansariStatistic <- function(x, y) {
  m <- as.double(length(x))
  total <- m + length(y)
  from_ends <- function(ranks) pmin(ranks, total + 1 - ranks)
  scores <- from_ends(rank(c(x, y)))
  # GNU R centres on the mean of untied scores, even when there are ties.
  centre <- mean(from_ends(seq_len(total)))
  variance <- m * (total - m) * (mean(scores^2) - centre^2) / (total - 1)
  statistic <- sum(scores[seq_len(m)])
  list(statistic = statistic, z = (statistic - m * centre) / sqrt(variance))
}

# The chance of each total, from 0, of `size` of the scores.
.ansariMasses <- function(size, total) {
  scores <- pmin(seq_len(total), total:1)
  width <- sum(scores) + 1L
  ways <- matrix(0, size + 1L, width)
  ways[1L, 1L] <- 1
  for (score in scores) {
    reached <- (score + 1L):width
    ways[-1L, reached] <- ways[-1L, reached] + ways[-(size + 1L), reached - score]
  }
  ways[size + 1L, ] / choose(total, size)
}

# Follows the statistic across the ratios at which two values swap ranks (Bauer, 1972).
.exactScaleRatio <- function(x, y, alternative, level, masses) {
  ratios <- sort(c(outer(x[x > 0], y[y > 0], "/"), outer(x[x < 0], y[y < 0], "/")))
  beyond <- vapply(ratios * (1 + 1e-12), function(ratio) .ansariStatistic(x / ratio, y)$statistic, 0)
  critical <- function(p) sum(cumsum(masses) < p)
  lower <- function(p) min(ratios[beyond >= critical(p)], Inf)
  upper <- function(p) min(ratios[beyond > critical(1 - p)], Inf)
  centre <- critical(0.5)
  estimate <- (min(ratios[beyond > centre], Inf) + max(ratios[beyond <= centre], 0)) / 2
  list(.confidenceInterval(alternative, level, lower, upper, c(0, Inf)), estimate)
}

# Inverts the normal approximation, over the ratios at which ranks change.
.approximateScaleRatio <- function(x, y, alternative, level) {
  ratios <- function(x, y) if (length(x) > 0L && length(y) > 0L) range(x) / rev(range(y))
  ends <- range(ratios(x[x > 0], y[y > 0]), ratios(x[x <= 0], y[y < 0]))
  ratio_at <- function(z) {
    excess <- function(ratio) .ansariStatistic(x / ratio, y)$z - z
    if (all(is.finite(ends)) && excess(ends[1L]) * excess(ends[2L]) <= 0) {
      return(uniroot(excess, ends, tol = 1e-4)$root)
    }
    warning("samples differ in location: cannot compute confidence set, returning NA", call. = FALSE)
    NA_real_
  }
  limit <- function(sign) function(p) ratio_at(sign * qnorm(p))
  list(.confidenceInterval(alternative, level, limit(1), limit(-1), c(0, Inf)), ratio_at(0))
}

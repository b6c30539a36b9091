ks.test <- function(x, ...) UseMethod("ks.test")

ks.test.default <- function(x, y, ..., alternative = c("two.sided", "less", "greater"), exact = NULL,
                            simulate.p.value = FALSE, B = 2000) {
  alternative <- match.arg(alternative)
  two_samples <- is.numeric(y) || is.ordered(y)
  data_name <- if (two_samples) .dataName(substitute(x), substitute(y)) else .dataName(substitute(x))
  x <- as.double(x[!is.na(x)])
  if (length(x) == 0L) stop("not enough 'x' data")
  if (two_samples) {
    if (...length() > 0L) warning("parameter(s) ", toString(...names()), " ignored")
    test <- .smirnovTest(x, as.double(y[!is.na(y)]), alternative, exact, simulate.p.value, B)
  } else {
    if (is.character(y)) y <- get(y, mode = "function", envir = parent.frame())
    if (!is.function(y)) stop("'y' must be numeric or a function or a string naming a valid function")
    test <- .kolmogorovTest(y(sort(x), ...), anyDuplicated(x) > 0L, alternative, exact)
  }
  if (!is.null(test$caution)) warning(test$caution)
  names(test$statistic) <- switch(alternative, two.sided = "D", greater = "D^+", less = "D^-")
  side <- if (alternative == "less") "below" else "above"
  claim <- paste("the CDF of x lies", side, if (two_samples) "that of y" else "the null hypothesis")
  approach <- if (test$exact) {
    "Exact"
  } else if (two_samples && simulate.p.value) {
    "Monte-Carlo"
  } else {
    "Asymptotic"
  }
  result <- list(
    statistic = test$statistic, p.value = min(1, max(0, test$p.value)),
    alternative = if (alternative == "two.sided") "two-sided" else claim,
    method = paste(approach, if (two_samples) "two-sample" else "one-sample", "Kolmogorov-Smirnov test"),
    data.name = data_name, exact = test$exact
  )
  structure(result, class = c("ks.test", "htest"))
}

ks.test.formula <- function(formula, data, subset, na.action, ...) {
  by_group <- function(x, y, groups) {
    result <- ks.test(x, y, ...)
    result$alternative <- sub("x lies (\\w+) that of y", "%s lies \\1 that of %s", result$alternative)
    if (result$alternative != "two-sided") {
      result$alternative <- sprintf(result$alternative, groups[1L], groups[2L])
    }
    result
  }
  .testByFormula(formula, match.call(), parent.frame(), by_group, function(x) ks.test(x, ...))
}

.largestGap <- function(alternative, above, below = -above) {
  switch(alternative, two.sided = max(above, below), greater = max(above), less = max(below))
}

.kolmogorovTest <- function(probabilities, tied, alternative, exact) {
  n <- length(probabilities)
  exact <- exact %||% (n < 100L && !tied)
  below <- probabilities - (seq_len(n) - 1) / n
  statistic <- .largestGap(alternative, 1 / n - below, below)
  p_value <- if (!exact) {
    .brownianBridgeTail(sqrt(n) * statistic, alternative)
  } else if (alternative == "two.sided") {
    1 - .kolmogorovProbability(statistic, n)
  } else {
    # Birnbaum and Tingey, 1951.
    j <- 0:floor(n * (1 - statistic))
    reach <- pmin(statistic + j / n, 1)
    if (statistic > 0) statistic * sum(dbinom(j, n, reach) / reach) else 1
  }
  caution <- if (tied) "ties should not be present for the one-sample Kolmogorov-Smirnov test"
  list(statistic = statistic, p.value = p_value, exact = exact, caution = caution)
}

# The limiting chance that the scaled statistic exceeds `z`.
.brownianBridgeTail <- function(z, alternative) {
  if (z <= 0) return(1)
  if (alternative != "two.sided") return(exp(-2 * z^2))
  # Below 1, GNU R keeps only the first term of Jacobi's form of the series.
  if (z < 1) return(1 - sqrt(2 * pi) / z * exp(-pi^2 / (8 * z^2)))
  2 * sum(c(1, -1) * exp(-2 * (1:6)^2 * z^2))
}

.smirnovTest <- function(x, y, alternative, exact, simulate, replicates) {
  if (length(y) == 0L) .stopInCaller("not enough 'y' data")
  sizes <- c(length(x), length(y))
  exact <- exact %||% (prod(sizes) < 10000)
  pooled <- c(x, y)
  heights <- cumsum(rep(c(1, -1) / sizes, sizes)[order(pooled)])
  statistic <- .largestGap(alternative, heights[.stepEnds(pooled, sizes)])
  p_value <- psmirnov(statistic, sizes, pooled, alternative, exact, simulate, replicates, lower.tail = FALSE)
  if (simulate && !exact) p_value <- (1 + p_value * replicates) / (1 + replicates)
  approximate <- !exact && !simulate && anyDuplicated(pooled)
  caution <- if (approximate) "p-value will be approximate in the presence of ties"
  list(statistic = statistic, p.value = p_value, exact = exact, caution = caution)
}

# Which of the sorted pooled values are the last of their ties.
.stepEnds <- function(pooled, sizes) {
  if (is.null(pooled)) rep(TRUE, sum(sizes)) else !duplicated(sort(pooled), fromLast = TRUE)
}

psmirnov <- function(q, sizes, z = NULL, alternative = c("two.sided", "less", "greater"), exact = TRUE,
                     simulate = FALSE, B = 2000, lower.tail = TRUE, log.p = FALSE) {
  alternative <- match.arg(alternative)
  if (length(sizes) != 2L || any(sizes < 1)) stop("argument 'sizes' must be a vector of length 2")
  simulated <- if (simulate && !exact) rsmirnov(B, sizes, z, alternative)
  ends <- .stepEnds(z, sizes)
  at <- function(distance) {
    if (is.na(distance)) return(NA_real_)
    if (distance <= 0 || distance > 1) return(as.double((distance > 0) == lower.tail))
    if (exact) {
      ordered <- if (alternative == "less") rev(sizes) else sizes
      return(.smirnovProbability(distance, ordered, ends, alternative == "two.sided", lower.tail))
    }
    upper <- if (simulate) {
      mean(simulated >= distance - sqrt(.Machine$double.eps))
    } else {
      .brownianBridgeTail(sqrt(prod(sizes) / sum(sizes)) * distance, alternative)
    }
    if (lower.tail) 1 - upper else upper
  }
  probabilities <- vapply(q, at, 0)
  if (log.p) log(probabilities) else probabilities
}

qsmirnov <- function(p, sizes, z = NULL, alternative = c("two.sided", "less", "greater"), exact = TRUE,
                     simulate = FALSE, B = 2000) {
  alternative <- match.arg(alternative)
  distances <- if (prod(sizes) < 10000) {
    sort(unique(c(outer(0:sizes[1L] / sizes[1L], 0:sizes[2L] / sizes[2L], "-"))))
  } else {
    (-10000:10000) / 10001
  }
  if (alternative == "two.sided") distances <- abs(distances)
  below <- psmirnov(distances, sizes, z, alternative, exact, simulate, B)
  if (is.null(p)) return(list(stat = distances, prob = below))
  vapply(
    p, function(level) if (is.na(level) || level < 0 || level > 1) NA else min(distances[below >= level]), 0
  )
}

rsmirnov <- function(n, sizes, z = NULL, alternative = c("two.sided", "less", "greater")) {
  alternative <- match.arg(alternative)
  if (alternative == "less") return(rsmirnov(n, rev(sizes), z, "greater"))
  ties <- diff(c(0L, which(.stepEnds(z, sizes))))
  statistic <- function(counts) {
    .largestGap(alternative, cumsum(counts[, 1L]) / sizes[1L] - cumsum(counts[, 2L]) / sizes[2L])
  }
  vapply(r2dtable(n, ties, sizes), statistic, 0)
}

# Tests that compare several independent groups, or treatments within blocks.

# Values with their groups, from a list of samples or from two vectors.
.groupedSample <- function(x, g, x_code, g_code) {
  if (is.list(x)) {
    if (length(x) < 2L) .stopInCaller("'x' must be a list with at least 2 elements")
    if (!missing(g)) warning("'x' is a list, so ignoring argument 'g'", call. = FALSE)
    x <- lapply(x, function(sample) sample[!is.na(sample)])
    if (any(lengths(x) == 0L)) .stopInCaller("all groups must contain data")
    groups <- factor(rep(seq_along(x), lengths(x)))
    return(list(values = unlist(x, use.names = FALSE), groups = groups, name = .dataName(x_code)))
  }
  if (length(x) != length(g)) .stopInCaller("'x' and 'g' must have the same length")
  complete <- !is.na(x) & !is.na(g)
  groups <- factor(g[complete])
  if (nlevels(groups) < 2L) .stopInCaller("all observations are in the same group")
  list(values = x[complete], groups = groups, name = .dataName(x_code, g_code))
}

.testGroupsByFormula <- function(test, formula, call, envir) {
  if (length(formula) != 3L) .stopInCaller("'formula' missing or incorrect")
  frame <- .testFrame(call, envir)
  if (length(frame) != 2L) .stopInCaller("'formula' should be of the form response ~ group")
  result <- test(frame[[1L]], frame[[2L]])
  result$data.name <- paste(names(frame), collapse = " by ")
  result
}

# How far the groups' mean scores are apart, in units of the scores' variance.
.betweenGroups <- function(scores, groups) {
  totals <- vapply(split(scores - mean(scores), groups), sum, 0)
  sum(totals^2 / tabulate(groups)) / var(scores)
}

kruskal.test <- function(x, ...) UseMethod("kruskal.test")

kruskal.test.default <- function(x, g, ...) {
  sample <- .groupedSample(x, g, substitute(x), substitute(g))
  .chiSquaredHtest(
    .betweenGroups(rank(sample$values), sample$groups), "Kruskal-Wallis chi-squared",
    nlevels(sample$groups) - 1L, "Kruskal-Wallis rank sum test", sample$name
  )
}

kruskal.test.formula <- function(formula, data, subset, na.action, ...) {
  .testGroupsByFormula(kruskal.test, formula, match.call(), parent.frame())
}

fligner.test <- function(x, ...) UseMethod("fligner.test")

# The median-centred form of Conover, Johnson and Johnson, 1981.
fligner.test.default <- function(x, g, ...) {
  sample <- .groupedSample(x, g, substitute(x), substitute(g))
  distances <- abs(sample$values - ave(sample$values, sample$groups, FUN = median))
  scores <- qnorm((1 + rank(distances) / (length(distances) + 1)) / 2)
  .chiSquaredHtest(
    .betweenGroups(scores, sample$groups), "Fligner-Killeen:med chi-squared", nlevels(sample$groups) - 1,
    "Fligner-Killeen test of homogeneity of variances", sample$name
  )
}

fligner.test.formula <- function(formula, data, subset, na.action, ...) {
  .testGroupsByFormula(fligner.test, formula, match.call(), parent.frame())
}

bartlett.test <- function(x, ...) UseMethod("bartlett.test")

bartlett.test.default <- function(x, g, ...) {
  data_name <- .dataName(substitute(x))
  if (!is.list(x)) {
    sample <- .groupedSample(x, g, substitute(x), substitute(g))
    data_name <- sample$name
    x <- split(sample$values, sample$groups)
  }
  if (length(x) < 2L) stop("'x' must be a list with at least 2 elements")
  spreads <- vapply(x, .varianceWithDf, c(variance = 0, df = 0))
  df <- spreads["df", ]
  if (any(df <= 0)) stop("there must be at least 2 observations in each group")
  pooled <- sum(df * spreads["variance", ]) / sum(df)
  correction <- 1 + (sum(1 / df) - 1 / sum(df)) / (3 * (length(x) - 1))
  statistic <- (sum(df) * log(pooled) - sum(df * log(spreads["variance", ]))) / correction
  result <- .chiSquaredHtest(
    statistic, "Bartlett's K-squared", length(x) - 1, "Bartlett test of homogeneity of variances", data_name
  )
  do.call(.htest, unclass(result)[c("statistic", "parameter", "p.value", "data.name", "method")])
}

bartlett.test.formula <- function(formula, data, subset, na.action, ...) {
  .testGroupsByFormula(bartlett.test, formula, match.call(), parent.frame())
}

# A matrix with a row for each complete block and a column for each treatment.
.blockDesign <- function(y, groups, blocks) {
  if (!is.matrix(y)) {
    if (anyNA(groups) || anyNA(blocks)) .stopInCaller("NA's are not allowed in 'groups' or 'blocks'")
    if (length(groups) != length(y) || length(blocks) != length(y)) {
      .stopInCaller("'y', 'groups' and 'blocks' must have the same length")
    }
    counts <- table(factor(blocks), factor(groups))
    if (any(counts != 1L)) .stopInCaller("not an unreplicated complete block design")
    y <- matrix(y[order(groups, blocks)], nrow(counts))
  }
  y[rowSums(is.na(y)) == 0, , drop = FALSE]
}

.blockDataName <- function(is_matrix, y, groups, blocks) {
  if (is_matrix) deparse1(y) else paste0(deparse1(y), ", ", .dataName(groups, blocks))
}

.testBlocksByFormula <- function(test, formula, call, envir) {
  if (length(formula) != 3L || !is.call(formula[[3L]]) || !identical(formula[[3L]][[1L]], as.name("|"))) {
    .stopInCaller("incorrect specification for 'formula'")
  }
  formula[[3L]][[1L]] <- as.name("+")
  call$formula <- formula
  frame <- .testFrame(call, envir)
  result <- test(frame[[1L]], frame[[2L]], frame[[3L]])
  result$data.name <- paste(names(frame), collapse = " and ")
  result
}

# Ranks within each block, less their mean.
.centredBlockRanks <- function(y) {
  t(apply(y, 1L, rank)) - (ncol(y) + 1) / 2
}

friedman.test <- function(y, ...) UseMethod("friedman.test")

friedman.test.default <- function(y, groups, blocks, ...) {
  data_name <- .blockDataName(is.matrix(y), substitute(y), substitute(groups), substitute(blocks))
  y <- .blockDesign(y, groups, blocks)
  ranks <- .centredBlockRanks(y)
  df <- ncol(y) - 1
  statistic <- df * sum(colSums(ranks)^2) / sum(ranks^2)
  .chiSquaredHtest(statistic, "Friedman chi-squared", df, "Friedman rank sum test", data_name)
}

friedman.test.formula <- function(formula, data, subset, na.action, ...) {
  .testBlocksByFormula(friedman.test, formula, match.call(), parent.frame())
}

quade.test <- function(y, ...) UseMethod("quade.test")

# Conover, "Practical Nonparametric Statistics", 1999, section 5.8.
quade.test.default <- function(y, groups, blocks, ...) {
  data_name <- .blockDataName(is.matrix(y), substitute(y), substitute(groups), substitute(blocks))
  y <- .blockDesign(y, groups, blocks)
  scores <- rank(apply(y, 1L, function(block) max(block) - min(block))) * .centredBlockRanks(y)
  treatment <- sum(colSums(scores)^2) / nrow(y)
  residual <- sum(scores^2) - treatment
  df <- c("num df" = ncol(y) - 1, "denom df" = (nrow(y) - 1) * (ncol(y) - 1))
  statistic <- (nrow(y) - 1) * treatment / residual
  p_value <- pf(statistic, df[[1L]], df[[2L]], lower.tail = FALSE)
  if (residual == 0) {
    statistic <- NaN
    df[] <- NA
    p_value <- factorial(ncol(y))^(1 - nrow(y))
  }
  .htest(
    statistic = c("Quade F" = statistic), parameter = df, p.value = p_value, method = "Quade test",
    data.name = data_name
  )
}

quade.test.formula <- function(formula, data, subset, na.action, ...) {
  .testBlocksByFormula(quade.test, formula, match.call(), parent.frame())
}

# Welch, "On the comparison of several mean values: an alternative approach", 1951.
oneway.test <- function(formula, data, subset, na.action, var.equal = FALSE) {
  if (missing(formula) || length(formula) != 3L) stop("'formula' missing or incorrect")
  frame <- .testFrame(match.call(), parent.frame())
  samples <- split(frame[[1L]], factor(if (length(frame) > 2L) interaction(frame[-1L]) else frame[[2L]]))
  groups <- length(samples)
  if (groups < 2L) stop("not enough groups")
  sizes <- lengths(samples)
  if (any(sizes < 2L)) stop("not enough observations")
  means <- vapply(samples, mean, 0)
  variances <- vapply(samples, var, 0)
  weights <- if (var.equal) sizes else sizes / variances
  between <- sum(weights * (means - sum(weights * means) / sum(weights))^2) / (groups - 1)
  if (var.equal) {
    df <- sum(sizes) - groups
    statistic <- between / (sum((sizes - 1) * variances) / df)
  } else {
    imbalance <- sum((1 - weights / sum(weights))^2 / (sizes - 1)) / (groups^2 - 1)
    df <- 1 / (3 * imbalance)
    statistic <- between / (1 + 2 * (groups - 2) * imbalance)
  }
  .htest(
    statistic = c(F = statistic), parameter = c("num df" = groups - 1, "denom df" = df),
    p.value = pf(statistic, groups - 1, df, lower.tail = FALSE),
    method = paste0("One-way analysis of means", if (!var.equal) " (not assuming equal variances)"),
    data.name = .dataName(formula[[2L]], formula[[3L]])
  )
}

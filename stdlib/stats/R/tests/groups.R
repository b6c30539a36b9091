# Tests that compare several independent groups, or treatments within blocks.

# Values with their groups, from a list of samples or from two vectors.
.grouped_sample <- function(x, g, x_code, g_code) {
  if (is.list(x)) {
    if (length(x) < 2L) .stop_in_caller("'x' must be a list with at least 2 elements")
    if (!missing(g)) warning("'x' is a list, so ignoring argument 'g'", call. = FALSE)
    x <- lapply(x, function(sample) sample[!is.na(sample)])
    if (any(lengths(x) == 0L)) .stop_in_caller("all groups must contain data")
    groups <- factor(rep(seq_along(x), lengths(x)))
    return(list(values = unlist(x, use.names = FALSE), groups = groups, name = .data_name(x_code)))
  }
  if (length(x) != length(g)) .stop_in_caller("'x' and 'g' must have the same length")
  complete <- !is.na(x) & !is.na(g)
  groups <- factor(g[complete])
  if (nlevels(groups) < 2L) .stop_in_caller("all observations are in the same group")
  list(values = x[complete], groups = groups, name = .data_name(x_code, g_code))
}

.test_groups_by_formula <- function(test, formula, call, envir) {
  if (length(formula) != 3L) .stop_in_caller("'formula' missing or incorrect")
  frame <- .test_frame(call, envir)
  if (length(frame) != 2L) .stop_in_caller("'formula' should be of the form response ~ group")
  result <- test(frame[[1L]], frame[[2L]])
  result$data.name <- paste(names(frame), collapse = " by ")
  result
}

# How far the groups' mean scores are apart, in units of the scores' variance.
.between_groups <- function(scores, groups) {
  totals <- vapply(split(scores - mean(scores), groups), sum, 0)
  sum(totals^2 / tabulate(groups)) / var(scores)
}

kruskal.test <- function(x, ...) UseMethod("kruskal.test")

kruskal.test.default <- function(x, g, ...) {
  sample <- .grouped_sample(x, g, substitute(x), substitute(g))
  .chi_squared_htest(
    .between_groups(rank(sample$values), sample$groups), "Kruskal-Wallis chi-squared",
    nlevels(sample$groups) - 1L, "Kruskal-Wallis rank sum test", sample$name
  )
}

kruskal.test.formula <- function(formula, data, subset, na.action, ...) {
  .test_groups_by_formula(kruskal.test, formula, match.call(), parent.frame())
}

fligner.test <- function(x, ...) UseMethod("fligner.test")

# The median-centred form of Conover, Johnson and Johnson, 1981.
fligner.test.default <- function(x, g, ...) {
  sample <- .grouped_sample(x, g, substitute(x), substitute(g))
  distances <- abs(sample$values - ave(sample$values, sample$groups, FUN = median))
  scores <- qnorm((1 + rank(distances) / (length(distances) + 1)) / 2)
  .chi_squared_htest(
    .between_groups(scores, sample$groups), "Fligner-Killeen:med chi-squared", nlevels(sample$groups) - 1,
    "Fligner-Killeen test of homogeneity of variances", sample$name
  )
}

fligner.test.formula <- function(formula, data, subset, na.action, ...) {
  .test_groups_by_formula(fligner.test, formula, match.call(), parent.frame())
}

bartlett.test <- function(x, ...) UseMethod("bartlett.test")

bartlett.test.default <- function(x, g, ...) {
  data_name <- .data_name(substitute(x))
  if (!is.list(x)) {
    sample <- .grouped_sample(x, g, substitute(x), substitute(g))
    data_name <- sample$name
    x <- split(sample$values, sample$groups)
  }
  if (length(x) < 2L) stop("'x' must be a list with at least 2 elements")
  spreads <- vapply(x, .variance_with_df, c(variance = 0, df = 0))
  df <- spreads["df", ]
  if (any(df <= 0)) stop("there must be at least 2 observations in each group")
  pooled <- sum(df * spreads["variance", ]) / sum(df)
  correction <- 1 + (sum(1 / df) - 1 / sum(df)) / (3 * (length(x) - 1))
  statistic <- (sum(df) * log(pooled) - sum(df * log(spreads["variance", ]))) / correction
  result <- .chi_squared_htest(
    statistic, "Bartlett's K-squared", length(x) - 1, "Bartlett test of homogeneity of variances", data_name
  )
  do.call(.htest, unclass(result)[c("statistic", "parameter", "p.value", "data.name", "method")])
}

bartlett.test.formula <- function(formula, data, subset, na.action, ...) {
  .test_groups_by_formula(bartlett.test, formula, match.call(), parent.frame())
}

# A matrix with a row for each complete block and a column for each treatment.
.block_design <- function(y, groups, blocks) {
  if (!is.matrix(y)) {
    if (anyNA(groups) || anyNA(blocks)) .stop_in_caller("NA's are not allowed in 'groups' or 'blocks'")
    if (length(groups) != length(y) || length(blocks) != length(y)) {
      .stop_in_caller("'y', 'groups' and 'blocks' must have the same length")
    }
    counts <- table(factor(blocks), factor(groups))
    if (any(counts != 1L)) .stop_in_caller("not an unreplicated complete block design")
    y <- matrix(y[order(groups, blocks)], nrow(counts))
  }
  y[rowSums(is.na(y)) == 0, , drop = FALSE]
}

.block_data_name <- function(is_matrix, y, groups, blocks) {
  if (is_matrix) deparse1(y) else paste0(deparse1(y), ", ", .data_name(groups, blocks))
}

.test_blocks_by_formula <- function(test, formula, call, envir) {
  if (length(formula) != 3L || !is.call(formula[[3L]]) || !identical(formula[[3L]][[1L]], as.name("|"))) {
    .stop_in_caller("incorrect specification for 'formula'")
  }
  formula[[3L]][[1L]] <- as.name("+")
  call$formula <- formula
  frame <- .test_frame(call, envir)
  result <- test(frame[[1L]], frame[[2L]], frame[[3L]])
  result$data.name <- paste(names(frame), collapse = " and ")
  result
}

# Ranks within each block, less their mean.
.centred_block_ranks <- function(y) {
  t(apply(y, 1L, rank)) - (ncol(y) + 1) / 2
}

friedman.test <- function(y, ...) UseMethod("friedman.test")

friedman.test.default <- function(y, groups, blocks, ...) {
  data_name <- .block_data_name(is.matrix(y), substitute(y), substitute(groups), substitute(blocks))
  y <- .block_design(y, groups, blocks)
  ranks <- .centred_block_ranks(y)
  df <- ncol(y) - 1
  statistic <- df * sum(colSums(ranks)^2) / sum(ranks^2)
  .chi_squared_htest(statistic, "Friedman chi-squared", df, "Friedman rank sum test", data_name)
}

friedman.test.formula <- function(formula, data, subset, na.action, ...) {
  .test_blocks_by_formula(friedman.test, formula, match.call(), parent.frame())
}

quade.test <- function(y, ...) UseMethod("quade.test")

# Conover, "Practical Nonparametric Statistics", 1999, section 5.8.
quade.test.default <- function(y, groups, blocks, ...) {
  data_name <- .block_data_name(is.matrix(y), substitute(y), substitute(groups), substitute(blocks))
  y <- .block_design(y, groups, blocks)
  scores <- rank(apply(y, 1L, function(block) max(block) - min(block))) * .centred_block_ranks(y)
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
  .test_blocks_by_formula(quade.test, formula, match.call(), parent.frame())
}

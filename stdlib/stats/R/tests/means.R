t.test.formula <- function(formula, data, subset, na.action = na.pass, ...) {
  by_group <- function(x, y, groups) {
    result <- t.test(x, y, ...)
    compared <- paste("group", groups, collapse = " and ")
    names(result$estimate) <- paste("mean in group", groups)
    names(result$null.value) <- paste("difference in means between", compared)
    result
  }
  .testByFormula(formula, match.call(), parent.frame(), by_group, .onResponse(t.test, ...))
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

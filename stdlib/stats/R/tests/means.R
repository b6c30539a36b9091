t.test <- function(x, ...) UseMethod("t.test")

t.test.default <- function(x, y = NULL, alternative = c("two.sided", "less", "greater"), mu = 0,
                           paired = FALSE, var.equal = FALSE, conf.level = 0.95, ...) {
  alternative <- if (missing(alternative)) "two.sided" else match.arg(alternative)
  if (length(mu) != 1L || is.na(mu)) stop("'mu' must be a single number")
  .check_confidence_level(conf.level)
  if (paired && is.null(y)) stop("'y' is missing for paired test")
  data_name <- if (is.null(y)) .data_name(substitute(x)) else .data_name(substitute(x), substitute(y))
  if (paired && length(x) != length(y)) stop("not all arguments have the same length")
  if (paired) x <- x - y
  x <- x[!is.na(x)]
  fit <- if (paired || is.null(y)) .one_mean(x, paired) else .two_means(x, y[!is.na(y)], var.equal)
  if (isTRUE(fit$error < 10 * .Machine$double.eps * max(abs(fit$estimate)))) {
    stop("data are essentially constant")
  }
  df <- fit$df
  t <- (fit$effect - mu) / fit$error
  .htest(
    statistic = c(t = unname(t)), parameter = c(df = df), p.value = .t_p_value(alternative, t, df),
    conf.int = .symmetric_interval(alternative, conf.level, fit$effect, fit$error, function(p) qt(p, df)),
    estimate = fit$estimate, null.value = `names<-`(mu, fit$subject), stderr = fit$error,
    alternative = alternative, method = fit$method, data.name = data_name
  )
}

.one_mean <- function(x, paired) {
  n <- length(x)
  if (n < 2L) .stop_in_caller("not enough 'x' observations")
  effect <- mean(x)
  list(
    effect = effect, error = sqrt(var(x) / n), df = n - 1,
    estimate = if (paired) c("mean difference" = effect) else c("mean of x" = effect),
    subject = if (paired) "mean difference" else "mean",
    method = if (paired) "Paired t-test" else "One Sample t-test"
  )
}

.two_means <- function(x, y, pooled) {
  sizes <- c(length(x), length(y))
  least <- if (pooled) 1L else 2L
  if (sizes[1L] < least) .stop_in_caller("not enough 'x' observations")
  if (sizes[2L] < least) .stop_in_caller("not enough 'y' observations")
  if (sum(sizes) < 3L) .stop_in_caller("not enough observations")
  estimate <- c("mean of x" = mean(x), "mean of y" = mean(y))
  variances <- c(var(x), var(y))
  if (pooled) {
    df <- sum(sizes) - 2
    variances <- sum(((sizes - 1) * variances)[sizes > 1L]) / df
  }
  shares <- variances / sizes
  if (!pooled) df <- sum(shares)^2 / sum(shares^2 / (sizes - 1))
  list(
    effect = estimate[[1L]] - estimate[[2L]], error = sqrt(sum(shares)), df = df, estimate = estimate,
    subject = "difference in means", method = if (pooled) " Two Sample t-test" else "Welch Two Sample t-test"
  )
}

t.test.formula <- function(formula, data, subset, na.action = na.pass, ...) {
  by_group <- function(x, y, groups) {
    result <- t.test(x, y, ...)
    compared <- paste("group", groups, collapse = " and ")
    names(result$estimate) <- paste("mean in group", groups)
    names(result$null.value) <- paste("difference in means between", compared)
    result
  }
  .test_by_formula(formula, match.call(), parent.frame(), by_group, .on_response(t.test, ...))
}

# Welch, "On the comparison of several mean values: an alternative approach", 1951.
oneway.test <- function(formula, data, subset, na.action, var.equal = FALSE) {
  if (missing(formula) || length(formula) != 3L) stop("'formula' missing or incorrect")
  frame <- .test_frame(match.call(), parent.frame())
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
    data.name = .data_name(formula[[2L]], formula[[3L]])
  )
}

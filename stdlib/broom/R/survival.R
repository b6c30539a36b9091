# Proportional hazards models and survival curves.

tidy.coxph <- function(x, exponentiate = FALSE, conf.int = FALSE, conf.level = 0.95, ...) {
  estimates <- coef(summary(x))
  isRobust <- "robust se" %in% colnames(estimates)
  labels <- c("estimate", "std.error", if (isRobust) "robust.se", "statistic", "p.value")
  columns <- .columnsOf(estimates[, -2, drop = FALSE], labels)
  limits <- if (conf.int) .columnsOf(confint(x, level = conf.level), c("conf.low", "conf.high"))
  .exponentiated(.table(list(term = rownames(estimates)), columns, limits), exponentiate)
}

glance.coxph <- function(x, ...) {
  summary <- summary(x)
  test <- function(name, result) {
    values <- if (is.null(result)) c(NA_real_, NA) else result[c("test", "pvalue")]
    setNames(as.list(values), paste0(c("statistic.", "p.value."), name))
  }
  fit <- as.list(c(summary$rsq, summary$concordance))
  .table(
    list(n = x$n, nevent = x$nevent), test("log", summary$logtest), test("sc", summary$sctest),
    test("wald", summary$waldtest), test("robust", summary$robscore),
    setNames(fit, c("r.squared", "r.squared.max", "concordance", "std.error.concordance")), .criteria(x),
    list(nobs = x$nevent)
  )
}

tidy.survreg <- function(x, conf.level = 0.95, conf.int = FALSE, ...) {
  estimates <- summary(x)$table
  intervals <- if (conf.int) .intervalsOf(estimates, conf.level)
  if (conf.int) intervals[!rownames(estimates) %in% names(coef(x)), ] <- NA
  .coefficientTable(estimates, intervals = intervals)
}

tidy.survdiff <- function(x, ...) {
  groups <- names(x$n)
  variables <- sub("=.*", "", strsplit(groups[[1]], ", ")[[1]])
  values <- do.call(rbind, lapply(strsplit(groups, ", "), sub, pattern = "^[^=]*=", replacement = ""))
  total <- function(counts) unname(rowSums(cbind(counts)))
  .table(.columnsOf(values, variables), list(N = as.numeric(x$n), obs = total(x$obs), exp = total(x$exp)))
}

glance.survdiff <- function(x, ...) {
  df <- sum(rowSums(cbind(x$exp)) > 0) - 1
  .table(list(statistic = x$chisq, df = df, p.value = pchisq(x$chisq, df, lower.tail = FALSE)))
}

tidy.survfit <- function(x, ...) {
  if (is.matrix(x$surv)) stop("choose one subject's curve first, as in fit[1]")
  tibble::tibble(
    time = x$time, n.risk = x$n.risk, n.event = x$n.event, n.censor = x$n.censor, estimate = x$surv,
    std.error = x$std.err, conf.high = x$upper, conf.low = x$lower,
    strata = if (!is.null(x$strata)) rep(names(x$strata), x$strata)
  )
}

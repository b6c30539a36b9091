# Proportional hazards models and survival curves.

tidy.coxph <- function(x, exponentiate = FALSE, conf.int = FALSE, conf.level = 0.95, ...) {
  estimates <- coef(summary(x))
  is_robust <- "robust se" %in% colnames(estimates)
  columns <- c(estimate = 1L, std.error = 3L, robust.se = if (is_robust) 4L, statistic = 4L + is_robust,
               p.value = 5L + is_robust)
  table <- tibble::tibble(term = rownames(estimates))
  for (name in names(columns)) table[[name]] <- unname(estimates[, columns[[name]]])
  if (conf.int) table[c("conf.low", "conf.high")] <- as.data.frame(unname(confint(x, level = conf.level)))
  scaled <- intersect(c("estimate", "conf.low", "conf.high"), names(table))
  if (exponentiate) table[scaled] <- lapply(table[scaled], exp)
  table
}

tidy.survfit <- function(x, ...) {
  if (is.matrix(x$surv)) stop("choose one subject's curve first, as in fit[1]")
  tibble::tibble(
    time = x$time, n.risk = x$n.risk, n.event = x$n.event, n.censor = x$n.censor, estimate = x$surv,
    std.error = x$std.err, conf.high = x$upper, conf.low = x$lower,
    strata = if (!is.null(x$strata)) rep(names(x$strata), x$strata)
  )
}

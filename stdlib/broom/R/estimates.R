# Estimates from MASS, boot and `optim`.

tidy.rlm <- function(x, conf.int = FALSE, conf.level = 0.95, ...) {
  estimates <- coef(summary(x))
  .coefficientTable(estimates, intervals = if (conf.int) .intervalsOf(estimates, conf.level))
}

glance.rlm <- function(x, ...) {
  measures <- list(logLik = logLik(x), AIC = AIC(x), BIC = BIC(x), deviance = deviance(x), nobs = nobs(x))
  .table(list(sigma = x$s, converged = x$converged), measures)
}

tidy.polr <- function(x, conf.int = FALSE, conf.level = 0.95, exponentiate = FALSE, ...) {
  estimates <- coef(suppressMessages(summary(x)))
  intervals <- if (conf.int) {
    rbind(suppressMessages(confint(x, level = conf.level)), matrix(NA, length(x$zeta), 2))
  }
  table <- .exponentiated(.coefficientTable(estimates, intervals = intervals), exponentiate)
  .table(table, list(coef.type = ifelse(table$term %in% names(x$zeta), "scale", "coefficient")))
}

glance.polr <- function(x, ...) .table(list(edf = x$edf), .likelihoodMeasures(x))
tidy.fitdistr <- function(x, ...) .coefficientTable(cbind(x$estimate, x$sd))
glance.fitdistr <- function(x, ...) .table(list(logLik = logLik(x), AIC = AIC(x), BIC = BIC(x), nobs = x$n))

tidy.boot <- function(x, conf.int = FALSE, conf.level = 0.95, conf.method = "perc", exponentiate = FALSE,
                      ...) {
  limits <- function(index) tail(c(boot::boot.ci(x, conf.level, conf.method, index)[[4]]), 2)
  intervals <- if (conf.int) t(vapply(seq_along(x$t0), limits, numeric(2)))
  scaled <- if (exponentiate) exp else identity
  .table(
    list(term = names(x$t0), statistic = scaled(unname(x$t0))),
    list(bias = colMeans(x$t, na.rm = TRUE) - unname(x$t0), std.error = apply(x$t, 2, sd, na.rm = TRUE)),
    if (conf.int) .columnsOf(scaled(intervals), c("conf.low", "conf.high"))
  )
}

# What `optim` gives has no class.
.requireOptimum <- function(x, verb) {
  if (!all(c("par", "value", "counts", "convergence") %in% names(x))) .lackingMethod(verb)(x)
}

tidy.list <- function(x, ...) {
  .requireOptimum(x, "tidy")
  errors <- if (!is.null(x$hessian)) unname(sqrt(diag(solve(x$hessian))))
  labels <- names(x$par) %||% paste0("parameter", seq_along(x$par))
  .table(list(parameter = labels, value = unname(x$par), std.error = errors))
}

glance.list <- function(x, ...) {
  .requireOptimum(x, "glance")
  .table(x["value"], list(function.count = x$counts[[1]], gradient.count = x$counts[[2]]), x["convergence"])
}

tidy.numeric <- function(x, ...) .table(list(names = names(x), x = if (is.matrix(x)) x else unname(x)))
tidy.logical <- tidy.numeric

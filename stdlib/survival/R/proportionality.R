# Checking that hazards are proportional.

# The score test for effects that change with time: Grambsch and Therneau (1994).
cox.zph <- function(fit, transform = "km", terms = TRUE, global = TRUE) {
  problem <- attr(fit, "problem")
  steps <- .fittedSteps(fit)
  times <- problem$line$time[steps$at]
  scaled <- if (identical(transform, "km")) {
    curve <- survfit(fit$y ~ 1)
    1 - c(1, curve$surv)[match(times, curve$time)]
  } else if (identical(transform, "rank")) {
    rank(problem$line$time[problem$line$exit])[match(steps$at, problem$line$exit)]
  } else {
    match.fun(transform)(times)
  }
  centred <- scaled - mean(scaled)
  died <- .deathsInOrder(problem)
  residuals <- .schoenfeld(problem, steps)[died, , drop = FALSE]
  score <- colSums(centred * problem$weights[died] * residuals)
  variance <- fit$naive.var %||% fit$var
  mixed <- .information(problem, steps, centred)
  information <- .information(problem, steps, centred^2) - mixed %*% variance %*% mixed
  sets <- if (terms) fit$assign else as.list(setNames(seq_along(score), names(fit$coefficients)))
  test <- function(set) .chiSquaredTest(.quadraticForm(score[set], information[set, set]), length(set))
  table <- t(vapply(c(sets, if (global) list(GLOBAL = seq_along(score))), test, c(chisq = 0, df = 0, p = 0)))
  y <- length(times) * residuals %*% variance + rep(fit$coefficients, each = length(times))
  dimnames(y) <- list(times, names(fit$coefficients))
  structure(list(table = table, x = scaled, time = times, y = y, var = length(times) * variance),
            class = "cox.zph")
}

print.cox.zph <- function(x, digits = max(getOption("digits") - 4, 3), signif.stars = FALSE, ...) {
  printCoefmat(x$table, digits = digits, signif.stars = signif.stars, P.values = TRUE, has.Pvalue = TRUE, ...)
  invisible(x)
}

`[.cox.zph` <- function(x, i, ...) {
  kept <- setNames(seq_len(ncol(x$y)), colnames(x$y))[i]
  modifyList(x, list(table = x$table[kept, , drop = FALSE], y = x$y[, kept, drop = FALSE],
                     var = x$var[kept, kept, drop = FALSE]))
}

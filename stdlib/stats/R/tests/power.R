# Completes `design`, a list in which one entry is NULL, so that `power_of` its entries gives its power.
# `searches` has for each entry the interval to start from and the direction to extend it in.
.solveDesign <- function(design, power_of, searches, tolerance) {
  unknown <- names(design)[vapply(design, is.null, NA)]
  if (length(unknown) != 1L) {
    quoted <- paste0("'", setdiff(names(design), "sig.level"), "', ", collapse = "")
    .stopInCaller(paste0("exactly one of ", quoted, "and 'sig.level' must be NULL"))
  }
  for (name in setdiff(c("sig.level", "power"), unknown)) {
    if (!is.numeric(design[[name]]) || any(design[[name]] < 0 | design[[name]] > 1)) {
      .stopInCaller(sprintf("'%s' must be numeric in [0, 1]", name))
    }
  }
  power_at <- function(value) {
    design[[unknown]] <- value
    do.call(power_of, design[names(design) != "power"])
  }
  design[[unknown]] <- if (unknown == "power") {
    power_at(NA)
  } else {
    search <- searches[[unknown]]
    excess <- function(value) power_at(value) - design$power
    uniroot(excess, search[[1L]], extendInt = search[[2L]], tol = tolerance)$root
  }
  design
}

.significanceSearch <- list(c(1e-10, 1 - 1e-10), "yes")

.powerHtest <- function(design, ...) {
  structure(c(design, list(...)), class = "power.htest")
}

power.t.test <- function(n = NULL, delta = NULL, sd = 1, sig.level = 0.05, power = NULL,
                         type = c("two.sample", "one.sample", "paired"),
                         alternative = c("two.sided", "one.sided"), strict = FALSE,
                         tol = .Machine$double.eps^0.25) {
  type <- match.arg(type)
  alternative <- match.arg(alternative)
  groups <- if (type == "two.sample") 2 else 1
  sides <- if (alternative == "two.sided") 2 else 1
  if (sides == 2 && !is.null(delta)) delta <- abs(delta)
  power_of <- function(n, delta, sd, sig.level) {
    df <- pmax(1e-7, n - 1) * groups
    critical <- qt(sig.level / sides, df, lower.tail = FALSE)
    ncp <- sqrt(n / groups) * delta / sd
    pt(critical, df, ncp, lower.tail = FALSE) + if (strict && sides == 2) pt(-critical, df, ncp) else 0
  }
  searches <- list(
    n = list(c(2, 1e7), "upX"), delta = list(sd * c(1e-7, 1e7), "upX"),
    sd = list(delta * c(1e-7, 1e7), "downX"), sig.level = .significanceSearch
  )
  design <- list(n = n, delta = delta, sd = sd, sig.level = sig.level, power = power)
  design <- .solveDesign(design, power_of, searches, tol)
  note <- switch(type,
    paired = "n is number of *pairs*, sd is std.dev. of *differences* within pairs",
    two.sample = "n is number in *each* group"
  )
  title <- switch(type, one.sample = "One-sample", two.sample = "Two-sample", paired = "Paired")
  .powerHtest(
    design, alternative = alternative, note = note, method = paste(title, "t test power calculation")
  )
}

power.prop.test <- function(n = NULL, p1 = NULL, p2 = NULL, sig.level = 0.05, power = NULL,
                            alternative = c("two.sided", "one.sided"), strict = FALSE,
                            tol = .Machine$double.eps^0.25) {
  alternative <- match.arg(alternative)
  sides <- if (alternative == "two.sided") 2 else 1
  power_of <- function(n, p1, p2, sig.level) {
    critical <- qnorm(sig.level / sides, lower.tail = FALSE) * sqrt((p1 + p2) * (1 - (p1 + p2) / 2))
    beyond <- function(effect) pnorm((effect - critical) / sqrt(p1 * (1 - p1) + p2 * (1 - p2)))
    effect <- sqrt(n) * abs(p1 - p2)
    beyond(effect) + if (strict && sides == 2) beyond(-effect) else 0
  }
  searches <- list(
    n = list(c(1, 1e7), "upX"), p1 = list(c(0, p2), "yes"), p2 = list(c(p1, 1), "yes"),
    sig.level = list(.significanceSearch[[1L]], "upX")
  )
  design <- .solveDesign(
    list(n = n, p1 = p1, p2 = p2, sig.level = sig.level, power = power), power_of, searches, tol
  )
  if (is.null(p1) && design$p1 < 0) warning("No p1 in [0, p2] can be found to achieve the desired power")
  if (is.null(p2) && design$p2 > 1) warning("No p2 in [p1, 1] can be found to achieve the desired power")
  .powerHtest(
    design, alternative = alternative, note = "n is number in *each* group",
    method = "Two-sample comparison of proportions power calculation"
  )
}

power.anova.test <- function(groups = NULL, n = NULL, between.var = NULL, within.var = NULL, sig.level = 0.05,
                             power = NULL) {
  if (any(groups < 2)) stop("number of groups must be at least 2")
  if (any(n < 2)) stop("number of observations in each group must be at least 2")
  power_of <- function(groups, n, between.var, within.var, sig.level) {
    critical <- qf(sig.level, groups - 1, (n - 1) * groups, lower.tail = FALSE)
    pf(
      critical, groups - 1, (n - 1) * groups, (groups - 1) * n * between.var / within.var, lower.tail = FALSE
    )
  }
  searches <- list(
    groups = list(c(2, 100), "no"), n = list(c(2, 1e5), "no"),
    between.var = list(within.var * c(1e-7, 1e7), "no"), within.var = list(between.var * c(1e-7, 1e7), "no"),
    sig.level = .significanceSearch
  )
  design <- list(
    groups = groups, n = n, between.var = between.var, within.var = within.var, sig.level = sig.level,
    power = power
  )
  design <- .solveDesign(design, power_of, searches, .Machine$double.eps^0.25)
  .powerHtest(
    design, note = "n is number in each group",
    method = "Balanced one-way analysis of variance power calculation"
  )
}

print.power.htest <- function(x, digits = getOption("digits"), ...) {
  cat("\n    ", x$method, "\n\n")
  shown <- unclass(x)[setdiff(names(x), c("method", "note"))]
  labels <- format(names(shown), width = 15L, justify = "right")
  cat(paste(labels, "=", format(shown, digits = digits)), sep = "\n")
  cat("\n", if (!is.null(x$note)) c("NOTE: ", x$note, "\n\n"), sep = "")
  invisible(x)
}

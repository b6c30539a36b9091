# Bootstrap confidence intervals (Davison and Hinkley 1997, chapter 5).

.allEqual <- function(t) {
  equal <- all(abs(t - mean(t)) < min(1e-8, mean(t) / 1e6)) || all(t == t[1L])
  if (equal) {
    print(paste("All values of t are equal to ", mean(t), "\n Cannot calculate confidence intervals"))
  }
  equal
}

# Regresses the replicates on how often each case was drawn.
.regressionInfluence <- function(boot.out, t) {
  strata <- boot.out$strata
  finite <- is.finite(t)
  shares <- boot.array(boot.out)[finite, , drop = FALSE] / rep(.stratumSizes(strata), each = sum(finite))
  free <- duplicated(strata)
  influence <- numeric(length(strata))
  influence[free] <- lm.fit(cbind(1, shares[, free, drop = FALSE]), t[finite])$coefficients[-1L]
  influence - ave(influence, strata)
}

.jackknifeInfluence <- function(compute, stype, strata) {
  cases <- seq_along(strata)
  encode <- .encoder(if (stype == "i") "i" else "f", strata)
  rescale <- function(counts) if (stype == "w") counts / ave(counts, strata, FUN = sum) else counts
  without <- vapply(cases, function(case) compute(rescale(encode(cases[-case]))), 0)
  (.stratumSizes(strata) - 1) * (compute(rescale(encode(cases))) - without)
}

.infinitesimalInfluence <- function(compute, strata, eps) {
  weights <- 1 / .stratumSizes(strata)
  step <- eps / length(strata)
  nudged <- vapply(seq_along(strata), function(case) {
    compute(weights * (1 - step * (strata == strata[case])) + step * (seq_along(strata) == case))
  }, 0)
  (nudged - compute(weights)) / step
}

empinf <- function(boot.out = NULL, data = boot.out$data, statistic = boot.out$statistic, type = NULL,
                   stype = boot.out$stype %||% "w", index = 1, t = NULL,
                   strata = boot.out$strata %||% rep(1, NROW(data)), eps = 0.001, ...) {
  if (identical(boot.out$sim, "parametric")) {
    stop("influence values cannot be found from a parametric bootstrap")
  }
  if (is.null(data) || is.null(statistic)) stop("neither 'data' nor bootstrap object specified")
  resampled <- !is.null(boot.out) && boot.out$sim != "permutation"
  type <- type %||% if (!is.null(t)) "reg" else if (stype == "w") "inf" else if (resampled) "reg" else "jack"
  if (type == "inf" && stype != "w") stop("'stype' must be \"w\" for type=\"inf\"")
  compute <- function(cases) statistic(data, cases, ...)[[index[1L]]]
  switch(type,
    reg = .regressionInfluence(boot.out, t %||% boot.out$t[, index[1L]]),
    jack = .jackknifeInfluence(compute, stype, strata),
    inf = .infinitesimalInfluence(compute, strata, eps),
    stop(sprintf("type = \"%s\" is not supported", type))
  )
}

# Ranks and values of order statistics, interpolated on the scale of normal quantiles (their equation 5.8).
.orderStatistics <- function(t, levels) {
  t <- sort(t[is.finite(t)])
  size <- length(t)
  ranks <- (size + 1) * levels
  if (any(ranks <= 1 | ranks >= size)) warning("extreme order statistics used as endpoints", call. = FALSE)
  below <- pmin(pmax(trunc(ranks), 1), size - 1)
  from <- qnorm(below / (size + 1))
  share <- pmin(pmax((qnorm(levels) - from) / (qnorm((below + 1) / (size + 1)) - from), 0), 1)
  values <- t[below] + share * (t[below + 1] - t[below])
  list(ranks = matrix(round(ranks, 2), ncol = 2L), values = matrix(values, ncol = 2L))
}

.acceleratedLevels <- function(t, t0, influence, levels) {
  bias <- qnorm(mean(t < t0))
  if (!is.finite(bias)) stop("estimated adjustment 'w' is infinite", call. = FALSE)
  acceleration <- sum(influence^3) / (6 * sum(influence^2)^1.5)
  if (!is.finite(acceleration)) stop("estimated adjustment 'a' is NA", call. = FALSE)
  shifted <- bias + qnorm(levels)
  pnorm(bias + shifted / (1 - acceleration * shifted))
}

.intervalsOf <- function(kind, original, t0, variances, variance, influence, conf, h, hinv) {
  t <- h(original)
  levels <- (1 + c(-conf, conf)) / 2
  mirrored <- (1 + c(conf, -conf)) / 2
  ends <- function(statistics, limits = identity) {
    cbind(conf, statistics$ranks, hinv(limits(statistics$values)))
  }
  switch(kind,
    normal = {
      centre <- 2 * t0 - mean(t)
      margin <- sd(t) * qnorm((1 + conf) / 2)
      cbind(conf, hinv(centre - margin), hinv(centre + margin))
    },
    basic = ends(.orderStatistics(t, mirrored), function(values) 2 * t0 - values),
    student = ends(
      .orderStatistics((t - t0) / sqrt(variances), mirrored), function(z) t0 - sqrt(variance) * z
    ),
    percent = ends(.orderStatistics(t, levels)),
    bca = ends(.orderStatistics(original, .acceleratedLevels(t, t0, influence, levels)), h)
  )
}

.intervalKinds <- c(norm = "normal", basic = "basic", stud = "student", perc = "percent", bca = "bca")

boot.ci <- function(boot.out, conf = 0.95, type = "all", index = seq_len(min(2L, length(boot.out$t0))),
                    var.t0 = NULL, var.t = NULL, t0 = NULL, t = NULL, L = NULL, h = function(t) t,
                    hdot = function(t) rep(1, length(t)), hinv = function(t) t, ...) {
  if (is.null(t) != is.null(t0)) stop("'t' and 't0' must be supplied together")
  givenReplicates <- t
  if (is.null(t) && length(index) > 1L) {
    var.t0 <- var.t0 %||% boot.out$t0[index[2L]]
    var.t <- var.t %||% boot.out$t[, index[2L]]
  }
  t0 <- t0 %||% boot.out$t0[index[1L]]
  t <- t %||% boot.out$t[, index[1L]]
  if (length(t) != boot.out$R) stop(sprintf("'t' must of length %d", boot.out$R))
  finite <- is.finite(t) & is.finite(var.t %||% 0)
  t <- t[finite]
  if (.allEqual(t)) return(NULL)
  kinds <- .intervalKinds[names(.intervalKinds) %in% type | "all" %in% type]
  if ("student" %in% kinds && (is.null(var.t0) || is.null(var.t))) {
    warning("bootstrap variances needed for studentized intervals")
    kinds <- kinds[kinds != "student"]
  }
  if ("bca" %in% kinds && .isSeriesBootstrap(boot.out)) {
    warning("BCa intervals not defined for time series bootstraps")
    kinds <- kinds[kinds != "bca"]
  }
  if ("bca" %in% kinds) L <- L %||% empinf(boot.out, index = index, t = givenReplicates, ...)
  variance <- if (!is.null(var.t0)) var.t0 * hdot(t0)^2
  intervals <- lapply(
    setNames(nm = kinds), .intervalsOf, t, h(t0), var.t[finite] * hdot(t)^2, variance, L, conf, h, hinv
  )
  structure(c(list(R = length(t), t0 = hinv(h(t0)), call = match.call()), intervals), class = "bootci")
}

norm.ci <- function(boot.out = NULL, conf = 0.95, index = 1, var.t0 = NULL, t0 = boot.out$t0[index],
                    t = boot.out$t[, index]) {
  if (is.null(t0) || is.null(var.t0 %||% t)) stop("give a bootstrap, or else 't0' and 'var.t0'")
  t <- t[is.finite(t)]
  centre <- if (length(t)) 2 * t0 - mean(t) else t0
  margin <- sqrt(var.t0 %||% var(t)) * qnorm((1 + conf) / 2)
  cbind(conf, centre - margin, centre + margin)
}

.intervalTitles <- c(
  normal = "     Normal        ", basic = "     Basic         ", student = "   Studentized     ",
  percent = "    Percentile     ", bca = "      BCa          "
)

# GNU R rounds to four digits of the estimate, and pads the limits to the width of the level.
.formatIntervals <- function(intervals, estimate, hinv) {
  limits <- lapply(intervals, function(table) hinv(table[, ncol(table) - 1:0, drop = FALSE]))
  decimals <- min(4, max(0, 4 - ceiling(log10(abs(hinv(estimate))))))
  cells <- format(round(c(95, unlist(limits)), decimals))[-1L]
  cells <- array(cells, c(nrow(limits[[1L]]), 2L, length(limits)))
  matrix(paste0("(", cells[, 1L, ], ", ", cells[, 2L, ], " )  "), ncol = length(limits))
}

.noteUnstableIntervals <- function(x) {
  titles <- c(basic = "Basic", student = "Studentized", percent = "Percentile", bca = "BCa")
  for (kind in intersect(names(titles), names(x))) {
    margin <- min(x[[kind]][, 2:3], x$R + 1 - x[[kind]][, 2:3])
    if (margin <= 1) cat("Warning :", titles[[kind]], "Intervals used Extreme Quantiles\n")
    if (margin <= 10) {
      cat("Some", if (kind == "bca") "BCa" else tolower(titles[[kind]]), "intervals may be unstable\n")
    }
  }
}

print.bootci <- function(x, hinv = NULL, ...) {
  cat("BOOTSTRAP CONFIDENCE INTERVAL CALCULATIONS\nBased on", x$R, "bootstrap replicates\n\nCALL : \n")
  dput(x$call, control = NULL)
  kinds <- intersect(.intervalKinds, names(x))
  if (length(kinds) == 0L) return(invisible(x))
  cells <- .formatIntervals(x[kinds], x$t0, hinv %||% identity)
  levels <- paste0(100 * x[[kinds[1L]]][, 1L], "%  ")
  cat("\nIntervals : ")
  firstLine <- if (length(kinds) == 4L) 2L else 3L
  for (columns in split(seq_along(kinds), seq_along(kinds) > firstLine)) {
    cat("\nLevel", .intervalTitles[kinds[columns]])
    rows <- apply(cbind(levels, cells[, columns, drop = FALSE]), 1L, paste, collapse = " ")
    cat("\n", paste(rows, collapse = " \n"), "\n", sep = "")
  }
  transformed <- !is.null(x$call$h)
  restored <- !is.null(x$call$hinv) || !is.null(hinv)
  scales <- c(
    "Calculations and Intervals on Original Scale", "Calculations and Intervals on  Transformed Scale",
    "Calculations on Original Scale but Intervals Transformed",
    "Calculations on Transformed Scale;  Intervals on Original Scale"
  )
  cat(scales[1L + transformed + 2L * restored], "\n", sep = "")
  .noteUnstableIntervals(x)
  invisible(x)
}

# Inference on the odds ratio common to the 2 x 2 tables of a three-way array.

# The null distribution, given all margins, of the total of the first cells.
.firstCellDistribution <- function(x) {
  least <- 0
  for (stratum in seq_len(dim(x)[3L])) {
    columns <- colSums(x[, , stratum])
    row <- sum(x[1L, , stratum])
    counts <- max(0, row - columns[[2L]]):min(row, columns[[1L]])
    own <- dhyper(counts, columns[[1L]], columns[[2L]], row, log = TRUE)
    log_masses <- if (stratum == 1L) own else log(.distributionOfSum(exp(log_masses), exp(own)))
    least <- least + counts[1L]
  }
  list(counts = least + seq_along(log_masses) - 1, log_masses = log_masses)
}

.distributionOfSum <- function(first, second) {
  masses <- numeric(length(first) + length(second) - 1L)
  for (shift in seq_along(second)) {
    reached <- seq_along(first) + shift - 1L
    masses[reached] <- masses[reached] + first * second[shift]
  }
  masses
}

# The exact test, conditional maximum likelihood estimate and, given a level, interval (Cornfield, 1956).
.conditionalOdds <- function(x, null, alternative, level) {
  observed <- sum(x[1L, 1L, ])
  distribution <- .firstCellDistribution(x)
  counts <- distribution$counts
  masses_at <- function(odds) {
    if (odds == 0 || odds == Inf) return(as.double(counts == if (odds == 0) min(counts) else max(counts)))
    tilted <- distribution$log_masses + log(odds) * counts
    weights <- exp(tilted - max(tilted))
    weights / sum(weights)
  }
  # The odds at which `values` has the given mean, which must rise or fall with them.
  odds_where <- function(values, target) {
    excess <- function(odds) sum(values * masses_at(odds)) - target
    if (excess(1) == 0) return(1)
    if (excess(0) * excess(1) < 0) return(uniroot(excess, c(0, 1))$root)
    1 / uniroot(function(inverse) excess(1 / inverse), c(.Machine$double.eps, 1))$root
  }
  at_least <- observed == min(counts)
  at_most <- observed == max(counts)
  masses <- masses_at(null)
  extreme <- switch(alternative,
    less = counts <= observed,
    greater = counts >= observed,
    # The margin lets outcomes that are equally likely count as such in spite of rounding.
    two.sided = masses <= masses[counts == observed] * (1 + 1e-7)
  )
  lower <- function(p) if (at_least) 0 else odds_where(counts >= observed, p)
  upper <- function(p) if (at_most) Inf else odds_where(counts <= observed, p)
  list(
    p.value = min(1, sum(masses[extreme])),
    conf.int = if (!is.null(level)) .confidenceInterval(alternative, level, lower, upper, c(0, Inf)),
    estimate = if (at_least) 0 else if (at_most) Inf else odds_where(counts, observed)
  )
}

mantelhaen.test <- function(x, y = NULL, z = NULL, alternative = c("two.sided", "less", "greater"),
                            correct = TRUE, exact = FALSE, conf.level = 0.95) {
  data_name <- deparse1(substitute(x))
  if (!is.array(x)) {
    if (is.null(y)) stop("if 'x' is not an array, 'y' must be given")
    if (is.null(z)) stop("if 'x' is not an array, 'z' must be given")
    if (length(y) != length(x) || length(z) != length(x)) stop("'x', 'y', and 'z' must have the same length")
    data_name <- paste(data_name, "and", .dataName(substitute(y), substitute(z)))
    x <- table(factor(x), factor(y), factor(z))
  }
  if (length(dim(x)) != 3L) stop("'x' must be a 3-dimensional array")
  if (anyNA(x)) stop("NAs are not allowed")
  if (any(dim(x) < 2L)) stop("each dimension in table must be >= 2")
  x <- array(as.double(x), dim(x))
  if (any(colSums(x, dims = 2L) < 2)) stop("sample size in each stratum must be > 1")
  if (any(dim(x)[1:2] > 2L)) return(.generalAssociation(x, data_name))
  alternative <- match.arg(alternative)
  .checkConfidenceLevel(conf.level)
  if (exact) {
    odds <- .conditionalOdds(x, 1, alternative, conf.level)
    odds$statistic <- c(S = sum(x[1L, 1L, ]))
    odds$method <- "Exact conditional test of independence in 2 x 2 x k tables"
  } else {
    odds <- .mantelHaenszelOdds(x, alternative, conf.level, correct)
  }
  .compactHtest(
    statistic = odds$statistic, parameter = odds$parameter, p.value = odds$p.value, conf.int = odds$conf.int,
    estimate = c("common odds ratio" = odds$estimate), null.value = c("common odds ratio" = 1),
    alternative = alternative, method = odds$method, data.name = data_name
  )
}

# The departure from independence of all but the last row and column, summed over strata, with its variance.
.stratifiedDeparture <- function(x) {
  departure <- 0
  variance <- 0
  spread <- function(margin) (diag(margin) - outer(margin, margin))[-length(margin), -length(margin)]
  for (stratum in seq_len(dim(x)[3L])) {
    counts <- x[, , stratum]
    total <- sum(counts)
    rows <- rowSums(counts) / total
    columns <- colSums(counts) / total
    departure <- departure + c((counts - total * outer(rows, columns))[-length(rows), -length(columns)])
    variance <- variance + kronecker(spread(columns), spread(rows)) * total^2 / (total - 1)
  }
  list(departure = departure, variance = variance)
}

# Landis, Heyman and Koch, 1978.
.generalAssociation <- function(x, data_name) {
  total <- .stratifiedDeparture(x)
  .chiSquaredHtest(
    sum(total$departure * solve(total$variance, total$departure)), "Cochran-Mantel-Haenszel M^2",
    as.double(length(total$departure)), "Cochran-Mantel-Haenszel test", data_name
  )
}

# The estimate's variance is that of Robins, Breslow and Greenland, 1986.
.mantelHaenszelOdds <- function(x, alternative, level, correct) {
  total <- .stratifiedDeparture(x)
  corrected <- correct && abs(total$departure) >= 0.5
  statistic <- (abs(total$departure) - corrected / 2)^2 / c(total$variance)
  sizes <- colSums(x, dims = 2L)
  agreeing <- x[1L, 1L, ] * x[2L, 2L, ] / sizes
  opposing <- x[1L, 2L, ] * x[2L, 1L, ] / sizes
  diagonal <- (x[1L, 1L, ] + x[2L, 2L, ]) / sizes
  weights <- agreeing / sum(agreeing) + opposing / sum(opposing)
  error <- sqrt(sum(weights * (diagonal / sum(agreeing) + (1 - diagonal) / sum(opposing))) / 2)
  estimate <- sum(agreeing) / sum(opposing)
  z <- sign(total$departure) * sqrt(statistic)
  limit <- function(p) estimate * exp(qnorm(p) * error)
  list(
    statistic = c("Mantel-Haenszel X-squared" = statistic), parameter = c(df = 1),
    p.value = .pValue(alternative, pnorm(z), pnorm(-z)), estimate = estimate,
    conf.int = .confidenceInterval(alternative, level, limit, function(p) limit(1 - p), c(0, Inf)),
    method = paste(
      "Mantel-Haenszel chi-squared test", if (corrected) "with" else "without", "continuity correction"
    )
  )
}

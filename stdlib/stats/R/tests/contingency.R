# Tests on two-way tables and on counts.

.crossClassify <- function(x, y, labels = c("x", "y")) {
  if (is.null(y)) .stopInCaller("if 'x' is not a matrix, 'y' must be given")
  if (length(x) != length(y)) .stopInCaller("'x' and 'y' must have the same length")
  complete <- !is.na(x) & !is.na(y)
  counts <- table(factor(x[complete]), factor(y[complete]), dnn = labels)
  if (any(dim(counts) < 2L)) .stopInCaller("'x' and 'y' must have at least 2 levels")
  counts
}

.checkCounts <- function(x) {
  if (anyNA(x) || min(x, 0) < 0 || max(x, 0) == Inf) {
    .stopInCaller("all entries of 'x' must be nonnegative and finite")
  }
}

.simulationNote <- function(replicates) {
  paste("with simulated p-value\n\t (based on", replicates, "replicates)")
}

# The share of tables, the observed one included, whose statistic is at least as large.
.simulatedPValue <- function(simulated, observed) {
  (1 + sum(simulated >= observed * (1 - 64 * .Machine$double.eps))) / (length(simulated) + 1)
}

# Random tables with the margins of `x`, one in each column.
.tablesLike <- function(x, replicates) {
  matrix(unlist(r2dtable(replicates, rowSums(x), colSums(x))), ncol = replicates)
}

chisq.test <- function(x, y = NULL, correct = TRUE, p = rep(1 / length(x), length(x)), rescale.p = FALSE,
                       simulate.p.value = FALSE, B = 2000) {
  data_name <- .dataName(substitute(x))
  if (is.data.frame(x)) x <- as.matrix(x)
  if (is.matrix(x) && min(dim(x)) == 1L) x <- as.vector(x)
  if (!is.matrix(x) && !is.null(y)) {
    labels <- c(data_name, .dataName(substitute(y)))
    data_name <- paste(labels, collapse = " and ")
    x <- .crossClassify(x, y, ifelse(nchar(labels) > 30L, "", labels))
  }
  .checkCounts(x)
  if (sum(x) == 0) stop("at least one entry of 'x' must be positive")
  p <- if (!is.matrix(x)) .cellProbabilities(x, p, rescale.p)
  if (simulate.p.value && is.null(p) && any(c(rowSums(x), colSums(x)) == 0)) {
    warning("cannot compute simulated p-value with zero marginals")
    simulate.p.value <- FALSE
  }
  test <- .pearsonTest(x, p, correct && !simulate.p.value)
  method <- if (is.null(p)) "Pearson's Chi-squared test" else "Chi-squared test for given probabilities"
  if (test$corrected) method <- paste(method, "with Yates' continuity correction")
  if (simulate.p.value) {
    simulated <- if (is.null(p)) .tablesLike(x, B) else .multinomialCounts(sum(x), p, B)
    expected <- c(test$expected)
    test$parameter <- c(df = NA)
    test$p.value <- .simulatedPValue(colSums((simulated - expected)^2 / expected), test$statistic)
    method <- paste(method, .simulationNote(B))
  } else if (test$sparse) {
    warning("Chi-squared approximation may be incorrect")
  }
  .htest(
    statistic = test$statistic, parameter = test$parameter, p.value = test$p.value, method = method,
    data.name = data_name, observed = x, expected = test$expected, residuals = test$residuals,
    stdres = test$stdres
  )
}

.cellProbabilities <- function(x, p, rescale) {
  if (length(dim(x)) > 2L) .stopInCaller("invalid 'x'")
  if (length(x) == 1L) .stopInCaller("'x' must at least have 2 elements")
  if (length(x) != length(p)) .stopInCaller("'x' and 'p' must have the same number of elements")
  if (any(p < 0)) .stopInCaller("probabilities must be non-negative.")
  if (abs(sum(p) - 1) <= sqrt(.Machine$double.eps)) return(p)
  if (!rescale) .stopInCaller("probabilities must sum to 1.")
  p / sum(p)
}

# One set of counts in each column, from the same draws as GNU R's.
.multinomialCounts <- function(total, p, replicates) {
  cells <- sample.int(length(p), replicates * total, replace = TRUE, prob = p)
  offsets <- rep(length(p) * (seq_len(replicates) - 1L), each = total)
  matrix(tabulate(cells + offsets, length(p) * replicates), ncol = replicates)
}

mcnemar.test <- function(x, y = NULL, correct = TRUE) {
  data_name <- if (is.matrix(x)) .dataName(substitute(x)) else .dataName(substitute(x), substitute(y))
  if (!is.matrix(x)) {
    if (is.null(y)) stop("if 'x' is not a matrix, 'y' must be given")
    if (length(x) != length(y)) stop("'x' and 'y' must have the same length")
    x <- table(x, y)
    if (nrow(x) < 2L || nrow(x) != ncol(x)) {
      stop("'x' and 'y' must have the same number of levels (minimum 2)")
    }
  }
  if (nrow(x) < 2L || nrow(x) != ncol(x)) stop("'x' must be square with at least two rows and columns")
  .checkCounts(x)
  above <- upper.tri(x)
  gaps <- abs(x - t(x))[above]
  corrected <- correct && nrow(x) == 2L && gaps != 0
  .chiSquaredHtest(
    sum((gaps - corrected)^2 / (x + t(x))[above]), "McNemar's chi-squared", as.double(sum(above)),
    paste0("McNemar's Chi-squared test", if (corrected) " with continuity correction"), data_name
  )
}

fisher.test <- function(x, y = NULL, workspace = 200000, hybrid = FALSE,
                        hybridPars = c(expect = 5, percent = 80, Emin = 1), control = list(), or = 1,
                        alternative = "two.sided", conf.int = TRUE, conf.level = 0.95,
                        simulate.p.value = FALSE, B = 2000) {
  is_table <- is.matrix(x) || is.data.frame(x)
  data_name <- if (is_table) .dataName(substitute(x)) else .dataName(substitute(x), substitute(y))
  x <- if (is_table) as.matrix(x) else .crossClassify(x, y)
  if (any(dim(x) < 2L)) stop("'x' must have at least 2 rows and columns")
  .checkCounts(if (is.numeric(x)) x else NA)
  if (any(abs(x - round(x)) > 1e-7)) warning("'x' has been rounded to integer: ", all.equal(x, round(x)))
  x <- round(x)
  alternative <- match.arg(alternative, c("two.sided", "less", "greater"))
  title <- "Fisher's Exact Test for Count Data"
  if (all(dim(x) == 2L)) {
    .checkConfidenceLevel(conf.level)
    if (length(or) != 1L || is.na(or) || or < 0) stop("'or' must be a single number between 0 and Inf")
    odds <- .conditionalOdds(array(x, c(2L, 2L, 1L)), or, alternative, if (conf.int) conf.level)
    return(.compactHtest(
      p.value = odds$p.value, conf.int = odds$conf.int, estimate = c("odds ratio" = odds$estimate),
      null.value = c("odds ratio" = or), alternative = alternative, method = title, data.name = data_name
    ))
  }
  if (simulate.p.value) {
    x <- x[rowSums(x) > 0, colSums(x) > 0, drop = FALSE]
    if (nrow(x) < 2L) stop("need 2 or more non-zero row marginals")
    if (ncol(x) < 2L) stop("need 2 or more non-zero column marginals")
    p_value <- .simulatedPValue(colSums(lfactorial(.tablesLike(x, B))), sum(lfactorial(x)))
    title <- paste(title, .simulationNote(B))
  } else {
    if (hybrid) stop("argument 'hybrid' is not supported in Rivet")
    p_value <- .fisherExact(x, rowSums(x), colSums(x))
  }
  .htest(p.value = p_value, alternative = alternative, method = title, data.name = data_name)
}

# The Cochran-Armitage test.
prop.trend.test <- function(x, n, score = seq_along(x)) {
  data_name <- paste(
    deparse1(substitute(x)), "out of", deparse1(substitute(n)), ",\n using scores:",
    paste(score, collapse = " ")
  )
  overall <- sum(x) / sum(n)
  centred <- score - sum(n * score) / sum(n)
  statistic <- sum(x * centred)^2 / (overall * (1 - overall) * sum(n * centred^2))
  .chiSquaredHtest(statistic, "X-squared", 1, "Chi-squared Test for Trend in Proportions", data_name)
}

cor.test <- function(x, ...) UseMethod("cor.test")

cor.test.default <- function(x, y, alternative = c("two.sided", "less", "greater"),
                             method = c("pearson", "kendall", "spearman"), exact = NULL, conf.level = 0.95,
                             continuity = FALSE, ...) {
  alternative <- match.arg(alternative)
  method <- match.arg(method)
  data_name <- .dataName(substitute(x), substitute(y))
  if (!is.numeric(x)) stop("'x' must be a numeric vector")
  if (!is.numeric(y)) stop("'y' must be a numeric vector")
  if (length(x) != length(y)) stop("'x' and 'y' must have the same length")
  .checkConfidenceLevel(conf.level)
  complete <- !is.na(x) & !is.na(y)
  x <- x[complete]
  y <- y[complete]
  n <- length(x)
  if (n < if (method == "pearson") 3L else 2L) stop("not enough finite observations")
  r <- cor(x, y, method = method)
  exact <- method != "pearson" && !is.na(r) && (exact %||% (method == "spearman" || n < 50L))
  if (exact && (anyDuplicated(x) || anyDuplicated(y))) {
    warning("Cannot compute exact p-value with ties")
    exact <- FALSE
  }
  test <- switch(method,
    pearson = .pearsonTest(r, n, alternative),
    kendall = .kendallTest(r, x, y, alternative, exact, continuity),
    spearman = .spearmanTest(r, n, alternative, exact, continuity)
  )
  result <- .htest(
    statistic = test$statistic, parameter = test$parameter, p.value = test$p.value,
    estimate = `names<-`(r, test$symbol), null.value = `names<-`(0, test$subject %||% test$symbol),
    alternative = alternative, method = test$method, data.name = data_name
  )
  if (method == "pearson" && n > 3L) {
    result$conf.int <- tanh(.symmetricInterval(alternative, conf.level, atanh(r), 1 / sqrt(n - 3)))
  }
  result
}

cor.test.formula <- function(formula, data, subset, na.action, ...) {
  if (missing(formula) || length(formula) != 2L) stop("'formula' missing or invalid")
  frame <- .testFrame(match.call(), parent.frame())
  if (length(frame) != 2L) stop("invalid formula")
  result <- cor.test(frame[[1L]], frame[[2L]], ...)
  result$data.name <- paste(names(frame), collapse = " and ")
  result
}

.pearsonTest <- function(r, n, alternative) {
  t <- sqrt(n - 2) * r / sqrt(1 - r^2)
  list(
    statistic = c(t = t), parameter = c(df = n - 2L), p.value = .tPValue(alternative, t, n - 2),
    symbol = "cor", subject = "correlation", method = "Pearson's product-moment correlation"
  )
}

.kendallTest <- function(tau, x, y, alternative, exact, continuity) {
  n <- as.double(length(x))
  test <- list(symbol = "tau", method = "Kendall's rank correlation tau")
  if (exact) {
    concordant <- round((tau + 1) * n * (n - 1) / 4)
    below <- cumsum(.inversionMasses(n))
    p_value <- .pValue(alternative, below[concordant + 1], rev(below)[concordant + 1])
    return(c(test, list(statistic = c(T = concordant), p.value = p_value)))
  }
  # Kendall, "Rank Correlation Methods", 1970, formula 4.3.
  moments <- function(t) c(sum(t * (t - 1)), sum(t * (t - 1) * (t - 2)), sum(t * (t - 1) * (2 * t + 5)))
  all <- moments(n)
  x_ties <- moments(tabulate(match(x, x)))
  y_ties <- moments(tabulate(match(y, y)))
  joint <- x_ties * y_ties / all
  variance <- (all[3L] - x_ties[3L] - y_ties[3L]) / 18 + joint[1L] / 2 + joint[2L] / 9
  score <- tau * sqrt((all[1L] - x_ties[1L]) * (all[1L] - y_ties[1L])) / 2
  z <- (score - continuity * sign(score)) / sqrt(variance)
  c(test, list(statistic = c(z = z), p.value = .normalPValue(alternative, z)))
}

# The chance of each number of inversions, from 0, in a random permutation.
.inversionMasses <- function(n) {
  masses <- 1
  for (item in seq_len(n)[-1L]) {
    totals <- cumsum(c(masses, numeric(item - 1L)))
    masses <- (totals - c(numeric(item), totals)[seq_along(totals)]) / item
  }
  masses
}

.spearmanTest <- function(rho, n, alternative, exact, continuity) {
  centre <- (n^3 - n) / 6
  statistic <- centre * (1 - rho)
  p_value <- if (exact && n < 1290L) {
    at_least <- function(s) .spearmanUpperTail(round(s), n)
    .pValue(alternative, at_least(statistic), at_least(2 * centre - statistic))
  } else {
    r <- 1 - statistic / (centre + continuity)
    .tPValue(alternative, r / sqrt((1 - r^2) / (n - 2)), n - 2)
  }
  list(
    statistic = c(S = statistic), p.value = p_value, symbol = "rho",
    method = "Spearman's rank correlation rho"
  )
}

# Exact up to nine pairs, then the Edgeworth series of Best and Roberts (Algorithm AS 89, 1975).
.spearmanUpperTail <- function(s, n) {
  if (s <= 0) return(1)
  if (n <= 9L) {
    counts <- .spearmanCounts(n)
    return(sum(counts[seq_along(counts) > s]) / sum(counts))
  }
  x <- (6 * (s - 1) / (n * (n^2 - 1)) - 1) * sqrt(n - 1)
  terms <- rbind(
    c(0.2274, -0.0758, 0, 0, 0, 0),
    c(0.2531, 0.1033, -0.0879, 0.0072, 0, 0),
    c(0.1745, 0.3932, -0.0151, -0.0831, 0.0131, -0.00046)
  )
  series <- sum(terms * outer(n^-(1:3), x^(2 * (1:6) - 1)))
  max(0, min(1, series / exp(x^2 / 2) + pnorm(-x)))
}

p.adjust.methods <- c("holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none")

p.adjust <- function(p, method = p.adjust.methods, n = length(p)) {
  method <- match.arg(method)
  adjusted <- `names<-`(as.double(p), names(p))
  ascending <- order(adjusted, na.last = NA)
  p <- adjusted[ascending]
  stopifnot(n >= length(p))
  if (n <= 1L || method == "none") return(adjusted)
  ranks <- seq_along(p)
  step_up <- function(bounds) rev(cummin(rev(bounds)))
  adjusted[ascending] <- pmin(1, switch(method,
    bonferroni = n * p,
    holm = cummax((n + 1 - ranks) * p),
    hochberg = step_up((n + 1 - ranks) * p),
    hommel = .hommelBounds(c(p, rep(1, n - length(p))))[ranks],
    BH = ,
    fdr = step_up(n / ranks * p),
    BY = step_up(sum(1 / seq_len(n)) * n / ranks * p)
  ))
  adjusted
}

# For sorted p-values, the largest Simes p-value of any set that holds each (Wright, 1992).
.hommelBounds <- function(p) {
  bounds <- p
  for (size in seq_along(p)[-1L]) {
    largest <- p[seq(to = length(p), length.out = size)]
    bounds <- pmax(bounds, pmin(size * p, min(size * largest / seq_len(size))))
  }
  bounds
}

pairwise.table <- function(compare.levels, level.names, p.adjust.method) {
  count <- length(level.names)
  table <- matrix(NA_real_, count - 1L, count - 1L, dimnames = list(level.names[-1L], level.names[-count]))
  cells <- lower.tri(table, diag = TRUE)
  table[cells] <- p.adjust(mapply(compare.levels, row(table)[cells] + 1L, col(table)[cells]), p.adjust.method)
  table
}

.pairwiseHtest <- function(method, data_name, compare, levels, adjustment) {
  p_values <- pairwise.table(compare, levels, adjustment)
  result <- list(method = method, data.name = data_name, p.value = p_values, p.adjust.method = adjustment)
  structure(result, class = "pairwise.htest")
}

pairwise.t.test <- function(x, g, p.adjust.method = p.adjust.methods, pool.sd = !paired, paired = FALSE,
                            alternative = c("two.sided", "less", "greater"), ...) {
  if (paired && pool.sd) stop("pooling of SD is incompatible with paired tests")
  p.adjust.method <- match.arg(p.adjust.method)
  alternative <- match.arg(alternative)
  samples <- split(x, factor(g))
  if (pool.sd) {
    method <- "t tests with pooled SD"
    means <- vapply(samples, mean, 0, na.rm = TRUE)
    sizes <- vapply(samples, function(sample) sum(!is.na(sample)), 0)
    df <- sum(sizes - 1)
    variance <- sum(vapply(samples, var, 0, na.rm = TRUE) * (sizes - 1)) / df
    compare <- function(i, j) {
      .tPValue(alternative, (means[[i]] - means[[j]]) / sqrt(variance * sum(1 / sizes[c(i, j)])), df)
    }
  } else {
    method <- if (paired) "paired t tests" else "t tests with non-pooled SD"
    compare <- function(i, j) {
      t.test(samples[[i]], samples[[j]], paired = paired, alternative = alternative, ...)$p.value
    }
  }
  .pairwiseHtest(method, .dataName(substitute(x), substitute(g)), compare, names(samples), p.adjust.method)
}

pairwise.wilcox.test <- function(x, g, p.adjust.method = p.adjust.methods, paired = FALSE, ...) {
  p.adjust.method <- match.arg(p.adjust.method)
  samples <- split(x, factor(g))
  test <- function(i, j) wilcox.test(samples[[i]], samples[[j]], paired = paired, ...)
  .pairwiseHtest(
    suppressWarnings(test(2L, 1L))$method, .dataName(substitute(x), substitute(g)),
    function(i, j) test(i, j)$p.value, names(samples), p.adjust.method
  )
}

pairwise.prop.test <- function(x, n, p.adjust.method = p.adjust.methods, ...) {
  p.adjust.method <- match.arg(p.adjust.method)
  data_name <- deparse1(substitute(x))
  if (!is.matrix(x)) data_name <- paste(data_name, "out of", deparse1(substitute(n)))
  if (is.matrix(x) && ncol(x) != 2L) stop("'x' must have 2 columns")
  if (!is.matrix(x) && length(x) != length(n)) stop("'x' and 'n' must have the same length")
  counts <- if (is.matrix(x)) x else cbind(x, n - x)
  counts <- counts[complete.cases(counts), , drop = FALSE]
  if (nrow(counts) < 2L) stop("too few groups")
  labels <- rownames(counts) %||% seq_len(nrow(counts))
  compare <- function(i, j) prop.test(counts[c(i, j), ], ...)$p.value
  .pairwiseHtest("Pairwise comparison of proportions", data_name, compare, labels, p.adjust.method)
}

print.pairwise.htest <- function(x, digits = max(1L, getOption("digits") - 5L), ...) {
  cat("\n\tPairwise comparisons using", x$method, "\n\n")
  cat("data: ", x$data.name, "\n\n")
  shown <- format.pval(x$p.value, digits = digits, na.form = "-")
  attributes(shown) <- attributes(x$p.value)
  print(shown, quote = FALSE, ...)
  cat("\nP value adjustment method:", x$p.adjust.method, "\n")
  invisible(x)
}

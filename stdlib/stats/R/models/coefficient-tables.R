# Printing tables of estimates and tests.

printCoefmat <- function(x, digits = max(3L, getOption("digits") - 2L),
                         signif.stars = getOption("show.signif.stars"), signif.legend = signif.stars,
                         dig.tst = max(1L, min(5L, digits - 1L)), cs.ind = 1:k, tst.ind = k + 1,
                         zap.ind = integer(), P.values = NULL, has.Pvalue = .endsWithPValues(x),
                         eps.Pvalue = .Machine$double.eps, na.print = "NA", quote = FALSE, right = TRUE,
                         ...) {
  if (length(dim(x)) != 2L) stop("'x' must be coefficient matrix/data frame")
  if (is.null(P.values)) P.values <- has.Pvalue && getOption("show.coef.Pvalues", TRUE)
  if (P.values && !has.Pvalue) stop("'P.values' is TRUE, but 'has.Pvalue' is not")
  numbers <- data.matrix(x)
  if (has.Pvalue && !P.values) numbers <- numbers[, -ncol(numbers), drop = FALSE]
  k <- ncol(numbers) - P.values - if (missing(tst.ind)) 1L else length(tst.ind)
  if (!missing(cs.ind) && length(cs.ind) > k) stop("wrong k / cs.ind")
  cells <- .formatStatistics(numbers, cs.ind, tst.ind, zap.ind, P.values, digits, dig.tst)
  starred <- FALSE
  if (P.values) {
    probabilities <- numbers[, ncol(numbers)]
    known <- !is.na(probabilities)
    cells[known, ncol(cells)] <- format.pval(probabilities[known], digits = dig.tst, eps = eps.Pvalue)
    starred <- isTRUE(signif.stars) && any(probabilities[known] < 0.1)
  }
  cells[is.na(numbers) & !is.nan(numbers)] <- na.print
  cells[is.nan(numbers)] <- "NaN"
  if (starred) cells <- cbind(cells, format(.significanceStars(probabilities)))
  print.default(cells, quote = quote, right = right, na.print = na.print, ...)
  if (starred && signif.legend) .printSignificanceLegend()
  invisible(x)
}

.endsWithPValues <- function(x) {
  ncol(x) >= 4L && length(colnames(x)) && substr(colnames(x)[ncol(x)], 1L, 3L) %in% c("Pr(", "p-v")
}

# Estimates share their decimals with their standard errors; test statistics get `testDigits` decimals.
.formatStatistics <- function(numbers, estimates, tests, zapped, hasPValues, digits, testDigits) {
  cells <- array("", dim(numbers), dimnames(numbers))
  for (column in zapped) numbers[, column] <- zapsmall(numbers[, column], digits)
  sizes <- abs(numbers[, estimates])
  if (any(is.finite(sizes))) {
    sizes <- sizes[is.finite(sizes) & sizes != 0]
    leading <- if (length(sizes)) 1 + floor(log10(min(sizes))) else 1
    rounded <- round(numbers[, estimates], max(1L, digits - leading))
    cells[, estimates] <- format(rounded, digits = digits)
  }
  if (length(tests)) cells[, tests] <- format(round(numbers[, tests], testDigits), digits = digits)
  columns <- seq_len(ncol(numbers) - hasPValues)
  for (column in setdiff(columns, c(estimates, tests))) {
    cells[, column] <- format(numbers[, column], digits = digits)
  }
  shown <- suppressWarnings(as.numeric(chartr(getOption("OutDec"), ".", cells)))
  lost <- which(shown == 0 & numbers != 0 & col(numbers) %in% setdiff(columns, tests))
  cells[lost] <- format(numbers[lost], digits = max(1L, digits - 1L))
  cells
}

.significanceStars <- function(probabilities) {
  stars <- c("***", "**", "*", ".", " ")[1L + rowSums(outer(probabilities, c(0.001, 0.01, 0.05, 0.1), `>`))]
  ifelse(is.na(stars), "", stars)
}

.printSignificanceLegend <- function() {
  legend <- paste(c(0, 0.001, 0.01, 0.05, 0.1), sQuote(c("***", "**", "*", ".", " ")), collapse = " ")
  legend <- paste(legend, 1)
  title <- "Signif. codes:  "
  width <- getOption("width")
  if (width < nchar(legend)) legend <- strwrap(legend, width = width - 2L, prefix = "  ")
  writeLines(
    c("---", if (nchar(title) + sum(nchar(legend)) > width) c(title, legend) else paste0(title, legend))
  )
}

.anovaTable <- function(table, heading) structure(table, heading = heading, class = c("anova", "data.frame"))

print.anova <- function(x, digits = max(getOption("digits") - 2L, 3L),
                        signif.stars = getOption("show.signif.stars"), ...) {
  if (!is.null(attr(x, "heading"))) cat(attr(x, "heading"), sep = "\n")
  headings <- colnames(x) %||% stop("'anova' object must have colnames")
  hasPValues <- grepl("^(P|Pr)\\(", headings[length(headings)])
  tests <- which(substr(headings, 2L, 7L) == " value" | headings %in% c("F", "Cp", "Chisq"))
  zapped <- setdiff(seq_len(length(headings) - hasPValues), c(tests, grep("Df$", headings)))
  printCoefmat(x,
    digits = digits, signif.stars = signif.stars, has.Pvalue = hasPValues, P.values = hasPValues,
    cs.ind = NULL, zap.ind = zapped, tst.ind = tests, na.print = "", ...
  )
  invisible(x)
}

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
  width <- getOption("width")
  if (width < nchar(legend)) legend <- strwrap(legend, width = width - 2L, prefix = "  ")
  # GNU R leaves room for the quotes as if each took its three bytes.
  cat(
    "---\nSignif. codes:  ", legend, sep = "", fill = width + 4L + max(nchar(legend, "bytes") - nchar(legend))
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

symnum <- function(x, cutpoints = c(0.3, 0.6, 0.8, 0.9, 0.95),
                   symbols = if (numeric.x) c(" ", ".", ",", "+", "*", "B") else c(".", "|"),
                   legend = length(symbols) >= 3, na = "?", eps = 1e-5, numeric.x = is.numeric(x),
                   corr = missing(cutpoints) && numeric.x, show.max = if (corr) "1", show.min = NULL,
                   abbr.colnames = !is.null(colnames(x)), lower.triangular = corr && is.matrix(x),
                   diag.lower.tri = corr && !is.null(show.max)) {
  if (!length(x)) return(noquote(if (is.null(dim(x))) character() else array("", dim(x))))
  force(corr)
  if (numeric.x) {
    cutpoints <- sort(if (corr) unique(c(0, cutpoints, 1)) else cutpoints)
    marks <- .markIntervals(if (corr) abs(x) else x, cutpoints, symbols, show.min, show.max, eps)
    key <- paste(
      c(rbind(vapply(cutpoints, format, ""), c(sQuote(symbols), "")))[-2L * length(cutpoints)], collapse = " "
    )
  } else {
    if (length(symbols) != 2L) stop("must have 2 'symbols' for logical 'x' argument")
    marks <- symbols[x + 1L]
    key <- paste(c("FALSE", "TRUE"), sQuote(symbols), collapse = " ")
  }
  marks[is.na(x)] <- if (is.character(na)) na else ""
  attributes(marks) <- attributes(x)
  if (lower.triangular) marks[!lower.tri(x, diag = diag.lower.tri)] <- ""
  if (length(dim(x)) >= 2L) colnames(marks) <- .symbolHeadings(x, abbr.colnames)
  if (anyNA(x) && is.character(na)) key <- paste(key, "\t    ## NA:", sQuote(na))
  if (legend) attr(marks, "legend") <- key
  noquote(marks)
}

.markIntervals <- function(x, cutpoints, symbols, lowest, highest, tolerance) {
  limits <- range(cutpoints)
  if (any(x < limits[1L] - tolerance | x > limits[2L] + tolerance, na.rm = TRUE)) {
    stop(sprintf("'x' must be between %s and %s", format(limits[1L]), format(limits[2L])), call. = FALSE)
  }
  if (length(cutpoints) != length(symbols) + 1L) {
    stop("number of 'cutpoints' must be one more than number of symbols", call. = FALSE)
  }
  marks <- symbols[findInterval(x, cutpoints, left.open = TRUE, all.inside = TRUE)]
  if (!is.null(highest)) {
    marks[x >= limits[2L] - tolerance] <- if (is.character(highest)) highest
  } else {
    format(limits[2L])
  }
  if (!is.null(lowest)) {
    marks[x <= limits[1L] + tolerance] <- if (is.character(lowest)) lowest
  } else {
    format(limits[1L])
  }
  marks
}

.symbolHeadings <- function(x, abbreviation) {
  if (is.null(abbreviation) || is.null(colnames(x))) return(character(ncol(x)))
  if (abbreviation) unname(abbreviate(colnames(x), minlength = as.integer(abbreviation))) else colnames(x)
}

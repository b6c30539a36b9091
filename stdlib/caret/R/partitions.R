# Splits and resamples that keep the distribution of the outcome.

.numbered <- function(prefix, count) paste0(prefix, formatC(seq_len(count), width = nchar(count), flag = "0"))

.quantileGroups <- function(y, breaks) {
  limits <- unique(quantile(y, seq(0, 1, length.out = max(2, breaks))))
  if (length(limits) < 2L) factor(y) else cut(y, limits, include.lowest = TRUE)
}

.asResamples <- function(samples, list) {
  names(samples) <- .numbered("Resample", length(samples))
  if (list) samples else do.call(cbind, samples)
}

createDataPartition <- function(y, times = 1, p = 0.5, list = TRUE, groups = min(5, length(y))) {
  if (length(y) < 2L) stop("y must have at least 2 data points")
  strata <- split(seq_along(y), addNA(if (is.numeric(y)) .quantileGroups(y, groups) else y, ifany = TRUE))
  note <- function(size, problem, outcome) {
    affected <- paste(names(strata)[lengths(strata) == size], collapse = ", ")
    if (nzchar(affected)) {
      warning(paste("Some classes have", problem, "(", affected, ")", outcome), call. = FALSE)
    }
  }
  if (!is.numeric(y)) {
    note(0L, "no records", "and these will be ignored")
    note(1L, "a single record", "and these will be selected for the sample")
  }
  choose <- function(rows) if (length(rows) < 2L) rows else sample(rows, ceiling(length(rows) * p))
  .asResamples(
    lapply(seq_len(times), function(time) sort(unlist(lapply(strata, choose), FALSE, FALSE))), list
  )
}

createResample <- function(y, times = 10, list = TRUE) {
  .asResamples(lapply(seq_len(times), function(time) sort(sample.int(length(y), replace = TRUE))), list)
}

# Deals out folds as evenly as the size allows.
.dealFolds <- function(size, k) {
  if (size < k) return(sample.int(k, size))
  folds <- c(rep(seq_len(k), size %/% k), sample.int(k, size %% k))
  folds[sample.int(size)]
}

createFolds <- function(y, k = 10, list = TRUE, returnTrain = FALSE) {
  folds <- seq_along(y)
  if (k < length(y)) {
    if (is.numeric(y)) y <- .quantileGroups(y, min(5, length(y) %/% k))
    # GNU R visits the groups in the order of their labels as text.
    for (rows in split(seq_along(y), as.character(y))) folds[rows] <- .dealFolds(length(rows), k)
  }
  if (!list) return(folds)
  held <- split(seq_along(y), folds)
  names(held) <- .numbered("Fold", length(held))
  if (returnTrain) lapply(held, function(rows) seq_along(y)[-rows]) else held
}

createMultiFolds <- function(y, k = 10, times = 5) {
  repeats <- lapply(.numbered("Rep", times), function(label) {
    folds <- createFolds(y, k, returnTrain = TRUE)
    setNames(folds, paste(names(folds), label, sep = "."))
  })
  unlist(repeats, recursive = FALSE)
}

# Gives every class as many rows as `pick` takes from it.
.balanceClasses <- function(x, y, list, yname, pick) {
  if (!is.factor(y)) stop("balancing the classes needs a factor as the outcome", call. = FALSE)
  strata <- split(seq_along(y), y, drop = TRUE)
  rows <- unlist(lapply(strata, pick, lengths(strata)), use.names = FALSE)
  balanced <- as.data.frame(x)[rows, , drop = FALSE]
  rownames(balanced) <- NULL
  if (list) return(list(x = balanced, y = y[rows]))
  balanced[[yname]] <- y[rows]
  balanced
}

downSample <- function(x, y, list = FALSE, yname = "Class") {
  .balanceClasses(x, y, list, yname, function(rows, sizes) rows[sample.int(length(rows), min(sizes))])
}

upSample <- function(x, y, list = FALSE, yname = "Class") {
  .balanceClasses(x, y, list, yname, function(rows, sizes) {
    c(rows, rows[sample.int(length(rows), max(sizes) - length(rows), replace = TRUE)])
  })
}

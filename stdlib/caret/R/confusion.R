confusionMatrix <- function(data, ...) UseMethod("confusionMatrix")

confusionMatrix.default <- function(data, reference, positive = NULL, dnn = c("Prediction", "Reference"),
                                    prevalence = NULL, mode = "sens_spec", ...) {
  if (!is.factor(data) || !is.factor(reference)) {
    stop("`data` and `reference` should be factors with the same levels.", call. = FALSE)
  }
  if (nlevels(data) > nlevels(reference)) stop("the data cannot have more levels than the reference")
  if (!all(levels(droplevels(data)) %in% levels(reference))) {
    stop("The data must contain some levels that overlap the reference.")
  }
  if (!identical(levels(data), levels(reference))) {
    warning("Levels are not in the same order for reference and data. Refactoring data to match.")
    data <- factor(data, levels(reference))
  }
  confusionMatrix.table(table(data, reference, dnn = dnn, ...), positive, prevalence, mode)
}

confusionMatrix.matrix <- function(data, ...) confusionMatrix.table(as.table(data), ...)

.overallScores <- function(counts) {
  correct <- sum(diag(counts))
  total <- sum(counts)
  baseline <- max(colSums(counts)) / total
  c(
    .agreement(counts),
    AccuracyLower = qbeta(0.025, correct, total - correct + 1),
    AccuracyUpper = qbeta(0.975, correct + 1, total - correct),
    AccuracyNull = baseline, AccuracyPValue = pbinom(correct - 1, total, baseline, lower.tail = FALSE),
    McnemarPValue = mcnemar.test(counts)$p.value
  )
}

confusionMatrix.table <- function(data, positive = NULL, prevalence = NULL, mode = "sens_spec", ...) {
  if (!mode %in% c("sens_spec", "prec_recall", "everything")) {
    stop("`mode` should be either 'sens_spec', 'prec_recall', or 'everything'")
  }
  if (length(dim(data)) != 2L) stop("the table must have two dimensions")
  if (nrow(data) != ncol(data)) stop("the table must nrow = ncol")
  classes <- rownames(data)
  if (!identical(classes, colnames(data))) stop("the table must the same classes in the same order")
  if (length(classes) < 2L) stop("there must be at least 2 factors levels in the data")
  if (!is.null(positive) && !is.character(positive)) stop("positive argument must be character")
  if (length(classes) == 2L) {
    positive <- positive %||% classes[1L]
    if (!positive %in% classes) stop("'positive' must be one of the classes")
    byClass <- .classScores(data, positive, prevalence)
  } else {
    byClass <- t(vapply(classes, function(class) .classScores(data, class, prevalence[class]), numeric(11L)))
    rownames(byClass) <- paste("Class:", classes)
  }
  result <- list(
    positive = positive, table = data, overall = .overallScores(data), byClass = byClass, mode = mode,
    dots = list(...)
  )
  structure(result, class = "confusionMatrix")
}

.printLabelled <- function(values) {
  labels <- format(ifelse(nzchar(names(values)), paste(names(values), ":"), ""), justify = "right")
  cells <- matrix(c(labels, values), ncol = 2L, dimnames = list(character(length(values)), c("", "")))
  print(cells, quote = FALSE)
}

.overallLines <- function(overall, digits) {
  rounded <- round(overall, digits)
  tests <- format.pval(overall[c("AccuracyPValue", "McnemarPValue")], digits = digits)
  c(
    Accuracy = paste(rounded[["Accuracy"]]),
    "95% CI" = paste0("(", rounded[["AccuracyLower"]], ", ", rounded[["AccuracyUpper"]], ")"),
    "No Information Rate" = paste(rounded[["AccuracyNull"]]), "P-Value [Acc > NIR]" = tests[[1L]], "",
    Kappa = paste(rounded[["Kappa"]]), "", "Mcnemar's Test P-Value" = tests[[2L]]
  )
}

print.confusionMatrix <- function(x, mode = x$mode, digits = max(3, getOption("digits") - 3),
                                  printStats = TRUE, ...) {
  cat("Confusion Matrix and Statistics\n\n")
  print(x$table, ...)
  if (!printStats) return(invisible(x))
  hidden <- switch(mode, sens_spec = -(5:7), prec_recall = -(1:4), TRUE)
  overall <- .overallLines(x$overall, digits)
  if (is.matrix(x$byClass)) {
    cat("\nOverall Statistics\n")
    .printLabelled(overall)
    cat("\nStatistics by Class:\n\n")
    print(t(x$byClass[, hidden]), digits = digits)
  } else {
    .printLabelled(c(
      overall,
      "",
      format(x$byClass[hidden], digits = digits),
      "",
      "'Positive' Class" = x$positive,
      ""
    ))
  }
  invisible(x)
}

as.table.confusionMatrix <- function(x, ...) x$table

as.matrix.confusionMatrix <- function(x, what = c("xtabs", "overall", "classes"), ...) {
  switch(match.arg(what),
    xtabs = matrix(x$table, nrow(x$table), dimnames = unname(dimnames(x$table))),
    overall = as.matrix(x$overall),
    classes =
      if (is.matrix(x$byClass)) `colnames<-`(t(x$byClass), rownames(x$table)) else as.matrix(x$byClass)
  )
}

confusionMatrix.train <- function(data, norm = c("overall", "average", "none"),
                                  dnn = c("Prediction", "Reference"), ...) {
  if (is.null(data$heldOutCounts)) stop("confusion matrices need a classification model that was resampled")
  norm <- match.arg(norm)
  counts <- data$heldOutCounts
  names(dimnames(counts)) <- dnn
  resamples <- length(data$control$index)
  table <- switch(norm, overall = 100 * counts / sum(counts), average = counts / resamples, none = counts)
  text <- paste(.describeResampling(data$control), "Confusion Matrix")
  structure(list(table = table, norm = norm, B = resamples, text = text), class = "confusionMatrix.train")
}

print.confusionMatrix.train <- function(x, digits = 1, ...) {
  entries <- switch(x$norm,
    overall = "percentual average cell counts across resamples",
    average = "average cell counts across resamples",
    none = "un-normalized aggregated counts"
  )
  cat(x$text, " \n\n(entries are ", entries, ")\n \n", sep = "")
  print(round(x$table, digits))
  .printLabelled(c("Accuracy (average)" = formatC(sum(diag(x$table)) / sum(x$table))))
  cat("\n")
  invisible(x)
}

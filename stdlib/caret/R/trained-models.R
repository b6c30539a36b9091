# What can be done with the result of `train`.

predict.train <- function(object, newdata = NULL, type = "raw", na.action = na.omit, ...) {
  if (!type %in% c("raw", "prob")) stop("type must be either \"raw\" or \"prob\"")
  if (type == "prob" && object$modelType != "Classification") {
    stop("only classification models that produce probabilities are allowed")
  }
  newdata <- newdata %||% object$trainingData %||% stop("please specify data via newdata")
  x <- .codePredictors(object, newdata, na.action)
  .predictWith(object, if (all(object$xNames %in% colnames(x))) x[, object$xNames, drop = FALSE] else x, type)
}

summary.train <- function(object, ...) summary(object$finalModel, ...)
fitted.train <- function(object, ...) fitted(object$finalModel) %||% predict(object)

residuals.train <- function(object, ...) {
  if (object$modelType != "Regression") stop("train() only produces residuals on numeric outcomes")
  object$trainingData$.outcome - predict(object)
}

getTrainPerf <- function(x) {
  scores <- x$results[rownames(x$bestTune), x$perfNames, drop = FALSE]
  data.frame(setNames(scores, paste0("Train", x$perfNames)), method = x$method, row.names = NULL)
}

.describeResampling <- function(control) {
  count <- length(control$index)
  switch(tolower(control$method),
    boot = sprintf("Bootstrapped (%d reps)", count),
    cv = sprintf("Cross-Validated (%d fold)", control$number),
    repeatedcv = sprintf("Cross-Validated (%d fold, repeated %d times)", control$number, control$repeats),
    loocv = "Leave-One-Out Cross-Validation",
    lgocv = sprintf("Repeated Train/Test Splits Estimated (%d reps, %s%%)", count, round(100 * control$p, 1)),
    none = "None"
  )
}

.describeSettings <- function(settings) paste(names(settings), "=", format(settings), collapse = " and ")

.describeTrainingData <- function(x) {
  classes <- length(x$levels)
  counts <- format(c(x$dim, classes))
  # GNU R uses the singular whenever the count is padded.
  plural <- x$dim[2L] > 1L && !startsWith(counts[2L], " ")
  cat(counts[1L], " samples\n", counts[2L], " predictor", if (plural) "s", "\n", sep = "")
  if (classes > 0L) cat(counts[3L], "classes:", toString(paste0("'", x$levels, "'")), "\n")
  steps <- Filter(length, x$preProcess$method)
  if (length(steps) == 0L) return(cat("\nNo pre-processing\n"))
  titles <- replace(.stepTitles, c("ignore", "remove"), c("ignore", "remove"))[names(steps)]
  text <- paste("Pre-processing:", toString(paste0(titles, " (", lengths(steps), ")")))
  cat("\n", paste(strwrap(text, getOption("width"), exdent = 1L), collapse = "\n"), " \n", sep = "")
}

print.train <- function(x, showSD = FALSE, digits = getOption("digits"), ...) {
  .refuseInDots("printCall", "details", "selectCol")
  cat(x$modelInfo$label, "\n\n")
  .describeTrainingData(x)
  cat("Resampling:", .describeResampling(x$control), "\n")
  if (is.null(x$results)) return(invisible(x))
  sizes <- lengths(x$control$index)
  cat("Summary of sample sizes:", toString(c(head(sizes, 6L), if (length(sizes) > 5L) "...")), "\n")
  tuned <- nrow(x$results) > 1L
  cat("Resampling results", if (tuned) " across tuning parameters", ":\n\n", sep = "")
  columns <- c(if (tuned) names(x$bestTune), x$perfNames, if (showSD) paste0(x$perfNames, "SD"))
  cells <- as.matrix(format(x$results[intersect(columns, names(x$results))], digits = digits))
  print(`rownames<-`(cells, character(nrow(cells))), quote = FALSE, print.gap = 2L)
  cat("\n")
  if (tuned) {
    rule <- if (x$control$selectionFunction == "oneSE") " the one SE rule" else "the %s value"
    rule <- sub("%s", if (x$maximize) "largest" else "smallest", rule, fixed = TRUE)
    cat(x$metric, " was used to select the optimal model using ", rule, ".\n", sep = "")
    cat("The final value used for the model was ", .describeSettings(x$bestTune), ".\n", sep = "")
  } else if (names(x$bestTune) != "parameter") {
    cat(sprintf("Tuning parameter '%s' was held constant at a value of %s\n", names(x$bestTune), x$bestTune))
  }
  invisible(x)
}

plot.train <- function(x, metric = x$metric, xlab = NULL, ylab = NULL, ...) {
  if (NROW(x$results) < 2L) stop("There are no tuning parameters with more than 1 value.")
  resampling <- switch(x$control$method,
    boot = "Bootstrap", cv = "Cross-Validation", repeatedcv = "Repeated Cross-Validation",
    LGOCV = "Repeated Train/Test Splits", "Leave-One-Out Cross-Validation"
  )
  xlab <- xlab %||% if (x$method == "knn") "#Neighbors" else names(x$bestTune)
  ylab <- ylab %||% sprintf("%s (%s)", metric, resampling)
  plot(x$results[[1L]], x$results[[metric]], type = "o", xlab = xlab, ylab = ylab, panel.first = grid(), ...)
  invisible(x)
}

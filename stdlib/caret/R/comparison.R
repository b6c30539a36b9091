# Trained models side by side, resample by resample.

resamples <- function(x, modelNames = names(x) %||% .numbered("Model", length(x))) {
  if (length(x) < 2L) stop("at least two train objects are needed")
  scores <- lapply(x, function(fit) {
    if (is.null(fit$resample)) stop("every model needs scores for its resamples", call. = FALSE)
    chosen <- if (fit$control$returnResamp == "all") merge(fit$bestTune, fit$resample) else fit$resample
    chosen[order(chosen$Resample), ]
  })
  if (length(unique(lapply(scores, `[[`, "Resample"))) > 1L) {
    stop("There are different numbers of resamples in each model")
  }
  metrics <- sort(Reduce(intersect, lapply(x, `[[`, "perfNames")))
  columns <- Map(
    function(table, name) setNames(table[metrics], paste0(name, "~", metrics)), scores, modelNames
  )
  values <- list2DF(c(list(Resample = scores[[1L]]$Resample), unlist(unname(columns), recursive = FALSE)))
  call <- match.call()
  call[[1L]] <- quote(resamples.default)
  comparison <- list(call = call, values = values, models = modelNames, metrics = metrics)
  structure(c(comparison, list(methods = vapply(x, `[[`, "", "method"))), class = "resamples")
}

.printComparisonHeading <- function(x) {
  cat("\nCall:\n", paste(deparse(x$call, 500L), collapse = "\n"), "\n\n", sep = "")
  cat("Models:", toString(x$models), "\nNumber of resamples:", nrow(x$values), "\n")
}

print.resamples <- function(x, ...) {
  .printComparisonHeading(x)
  cat("Performance metrics:", toString(x$metrics), "\n")
  invisible(x)
}

summary.resamples <- function(object, metric = object$metrics, ...) {
  describe <- function(values) c(summary(values[!is.na(values)]), "NA's" = sum(is.na(values)))
  object$statistics <- lapply(setNames(nm = metric), function(name) {
    `rownames<-`(t(sapply(object$values[paste0(object$models, "~", name)], describe)), object$models)
  })
  object$call <- match.call()
  structure(object, class = "summary.resamples")
}

print.summary.resamples <- function(x, ...) {
  .printComparisonHeading(x)
  cat("\n")
  for (name in names(x$statistics)) {
    cat(name, "\n")
    print(x$statistics[[name]], ...)
    cat("\n")
  }
  invisible(x)
}

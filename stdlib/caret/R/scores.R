# Measures of how well predictions agree with what was observed.

RMSE <- function(pred, obs, na.rm = FALSE) sqrt(mean((pred - obs)^2, na.rm = na.rm))
MAE <- function(pred, obs, na.rm = FALSE) mean(abs(pred - obs), na.rm = na.rm)

R2 <- function(pred, obs, formula = "corr", na.rm = FALSE) {
  if (match.arg(formula, c("corr", "traditional")) == "corr") {
    return(cor(obs, pred, use = if (na.rm) "complete.obs" else "everything")^2)
  }
  1 - sum((obs - pred)^2, na.rm = na.rm) / ((sum(complete.cases(pred)) - 1) * var(obs, na.rm = na.rm))
}

# Accuracy and Cohen's kappa.
.agreement <- function(counts) {
  total <- sum(counts)
  observed <- sum(diag(counts)) / total
  expected <- sum(rowSums(counts) / total * colSums(counts) / total)
  c(Accuracy = observed, Kappa = (observed - expected) / (1 - expected))
}

postResample <- function(pred, obs) {
  obs <- obs[!is.na(pred)]
  pred <- pred[!is.na(pred)]
  if (is.numeric(obs)) {
    varies <- length(unique(pred)) > 1L && length(unique(obs)) > 1L
    correlation <- if (varies) cor(pred, obs, use = "pairwise.complete.obs") else NA
    scores <- c(RMSE = RMSE(pred, obs), Rsquared = correlation^2, MAE = MAE(pred, obs))
  } else {
    obs <- as.factor(obs)
    scores <- .agreement(table(obs, factor(pred, levels(obs))))
  }
  replace(scores, is.nan(scores), NA)
}

defaultSummary <- function(data, lev = NULL, model = NULL) postResample(data$pred, data$obs)

# The area under the ROC curve is the Mann-Whitney statistic.
twoClassSummary <- function(data, lev = NULL, model = NULL) {
  if (length(lev) != 2L) {
    stop("Your outcome has ", length(lev), " levels. The twoClassSummary() function isn't appropriate.")
  }
  if (is.null(data[[lev[1L]]])) stop("Class probabilities are needed: use trainControl(classProbs = TRUE)")
  event <- data$obs == lev[1L]
  area <- (mean(rank(data[[lev[1L]]])[event]) - (sum(event) + 1) / 2) / sum(!event)
  c(
    ROC = area,
    Sens = sensitivity(data$pred, data$obs, lev[1L]),
    Spec = specificity(data$pred, data$obs, lev[2L])
  )
}

.crossTabulate <- function(data, reference) {
  if (is.table(data) || is.matrix(data)) return(data)
  if (!is.factor(data) || !is.factor(reference)) stop("inputs must be factors", call. = FALSE)
  levels <- union(levels(reference), levels(data))
  table(factor(data, levels), factor(reference, levels))
}

# The statistics of some classes against the rest, from predictions in rows and the truth in columns.
.classScores <- function(counts, positive, prevalence = NULL, beta = 1) {
  event <- rownames(counts) %in% positive
  share <- function(part, whole) if (whole > 0) part / whole else NA_real_
  hits <- sum(counts[event, event])
  recall <- share(hits, sum(counts[, event]))
  specificity <- share(sum(counts[!event, !event]), sum(counts[, !event]))
  precision <- share(hits, sum(counts[event, ]))
  prevalence <- unname(prevalence %||% (sum(counts[, event]) / sum(counts)))
  found <- recall * prevalence
  cleared <- specificity * (1 - prevalence)
  c(
    Sensitivity = recall, Specificity = specificity,
    "Pos Pred Value" = found / (found + (1 - specificity) * (1 - prevalence)),
    "Neg Pred Value" = cleared / ((1 - recall) * prevalence + cleared),
    Precision = precision, Recall = recall,
    F1 = (1 + beta^2) * precision * recall / (beta^2 * precision + recall),
    Prevalence = prevalence, "Detection Rate" = hits / sum(counts),
    "Detection Prevalence" = sum(counts[event, ]) / sum(counts),
    "Balanced Accuracy" = (recall + specificity) / 2
  )
}

# For a table, the second argument is the class rather than the truth.
.oneScore <- function(name, data, reference, class, isNegative = FALSE, ...) {
  counts <- .crossTabulate(data, reference)
  if (!is.factor(data)) class <- class %||% reference
  positive <- if (is.null(class)) {
    rownames(counts)[1L]
  } else if (isNegative) {
    setdiff(rownames(counts), class)
  } else {
    class
  }
  .classScores(counts, positive, ...)[[name]]
}

sensitivity <- function(data, reference = NULL, positive = NULL, ...) {
  .oneScore("Sensitivity", data, reference, positive)
}
specificity <- function(data, reference = NULL, negative = NULL, ...) {
  .oneScore("Specificity", data, reference, negative, TRUE)
}
posPredValue <- function(data, reference = NULL, positive = NULL, prevalence = NULL, ...) {
  .oneScore("Pos Pred Value", data, reference, positive, prevalence = prevalence)
}
negPredValue <- function(data, reference = NULL, negative = NULL, prevalence = NULL, ...) {
  .oneScore("Neg Pred Value", data, reference, negative, TRUE, prevalence = prevalence)
}
precision <- function(data, reference = NULL, relevant = NULL, ...) {
  .oneScore("Precision", data, reference, relevant)
}
recall <- function(data, reference = NULL, relevant = NULL, ...) {
  .oneScore("Recall", data, reference, relevant)
}
F_meas <- function(data, reference = NULL, relevant = NULL, beta = 1, ...) {
  .oneScore("F1", data, reference, relevant, beta = beta)
}

# The naive Bayes classifier: normal densities for numbers, and frequencies for everything else.

naiveBayes <- function(x, ...) UseMethod("naiveBayes")

.conditionalTable <- function(values, classes, laplace) {
  if (is.numeric(values)) {
    groups <- split(values, classes)
    return(cbind(vapply(groups, mean, 0, na.rm = TRUE), vapply(groups, sd, 0, na.rm = TRUE)))
  }
  counts <- table(classes, if (is.logical(values)) factor(values, c(FALSE, TRUE)) else values)
  (counts + laplace) / (rowSums(counts) + laplace * ncol(counts))
}

naiveBayes.default <- function(x, y, laplace = 0, ...) {
  label <- deparse1(substitute(y))
  x <- as.data.frame(x)
  classes <- if (is.logical(y)) factor(y, c(FALSE, TRUE)) else as.factor(y)
  if (length(classes) != nrow(x)) stop("'x' and 'y' must have the same number of cases")
  tables <- lapply(x, .conditionalTable, classes, laplace)
  for (index in seq_along(tables)) names(dimnames(tables[[index]])) <- c(label, names(x)[index])
  fit <- list(
    apriori = table(classes, dnn = label), tables = tables, levels = levels(classes),
    isnumeric = vapply(x, is.numeric, NA), call = match.call()
  )
  structure(fit, class = "naiveBayes")
}

.fromContingencyTable <- function(formula, data, laplace, call) {
  response <- as.character(formula[[2L]])
  variables <- attr(terms(formula, data = as.data.frame(data)[seq_along(dim(data))]), "term.labels")
  totals <- marginSums(data, response)
  tables <- lapply(setNames(nm = variables), function(variable) {
    counts <- marginSums(data, c(response, variable))
    (counts + laplace) / (as.vector(totals) + laplace * ncol(counts))
  })
  isNumeric <- setNames(logical(length(variables)), variables)
  fit <- list(apriori = totals, tables = tables, levels = names(totals), isnumeric = isNumeric, call = call)
  structure(fit, class = "naiveBayes")
}

naiveBayes.formula <- function(formula, data, laplace = 0, ..., subset, na.action = na.pass) {
  call <- match.call()
  if (is.array(data)) return(.fromContingencyTable(formula, data, laplace, call))
  if (!is.data.frame(data)) stop("naiveBayes formula interface handles data frames or arrays only")
  request <- as.call(list(
    quote(stats::model.frame),
    formula,
    data,
    subset = call$subset,
    na.action = na.action
  ))
  frame <- eval(request, parent.frame())
  terms <- attr(frame, "terms")
  if (any(attr(terms, "order") > 1L)) stop("naiveBayes cannot handle interaction terms")
  # These two names show in the printed model.
  Y <- model.response(frame)
  X <- frame[rowSums(attr(terms, "factors")) > 0]
  naiveBayes.default(X, Y, laplace = laplace)
}

print.naiveBayes <- function(x, ...) {
  cat("\nNaive Bayes Classifier for Discrete Predictors\n\nCall:\n")
  print(x$call)
  cat("\nA-priori probabilities:\n")
  print(x$apriori / sum(x$apriori))
  cat("\nConditional probabilities:\n")
  for (table in x$tables) {
    print(table)
    cat("\n")
  }
  invisible(x)
}

# One row to a class and one column to a case, with NA where the case's value is missing.
.likelihoods <- function(table, values, isNumeric, threshold, eps) {
  if (!isNumeric) return(unclass(table)[, match(as.character(values), colnames(table)), drop = FALSE])
  spread <- ifelse(table[, 2L] <= eps, threshold, table[, 2L])
  matrix(dnorm(rep(as.numeric(values), each = nrow(table)), table[, 1L], spread), nrow(table))
}

predict.naiveBayes <- function(object, newdata, type = c("class", "raw"), threshold = 0.001, eps = 0, ...) {
  type <- match.arg(type)
  newdata <- as.data.frame(newdata)
  scores <- matrix(log(object$apriori), length(object$apriori), nrow(newdata))
  for (name in intersect(names(object$tables), names(newdata))) {
    values <- newdata[[name]]
    if (object$isnumeric[[name]] != is.numeric(values)) {
      warning(sprintf("Type mismatch between training and new data for variable '%s'.", name))
    }
    likelihoods <- .likelihoods(object$tables[[name]], values, object$isnumeric[[name]], threshold, eps)
    likelihoods[which(likelihoods <= eps)] <- threshold
    likelihoods[is.na(likelihoods)] <- 1
    scores <- scores + log(likelihoods)
  }
  scores <- t(scores)
  best <- max.col(scores, "first")
  if (type == "class") return(factor(object$levels[best], object$levels))
  odds <- exp(scores - scores[cbind(seq_along(best), best)])
  dimnames(odds) <- list(NULL, object$levels)
  odds / rowSums(odds)
}

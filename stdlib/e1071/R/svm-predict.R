# Predictions and coefficients of support vector machines.

# The weight of each support vector in each machine: one for regression, or one for each pair of classes.
.machineWeights <- function(model) {
  if (.isRegression(model)) return(structure(model$coefs, dimnames = list(NULL, "/")))
  pairs <- utils::combn(model$nclasses, 2L)
  group <- rep(seq_len(model$nclasses), model$nSV)
  weights <- apply(pairs, 2L, function(pair) {
    (group == pair[1L]) * model$coefs[, pair[2L] - 1L] + (group == pair[2L]) * model$coefs[, pair[1L]]
  })
  classes <- model$levels[model$labels]
  colnames(weights) <- paste(classes[pairs[1L, ]], classes[pairs[2L, ]], sep = "/")
  weights
}

# The cases `x` are already scaled.
.decisionValues <- function(model, x) {
  if (model$tot.nSV < 1L) stop("Model is empty!", call. = FALSE)
  weights <- .machineWeights(model)
  sums <- .kernelSums(
    t(x), t(model$SV), weights, model$kernel, model$degree[1L], model$gamma[1L], model$coef0[1L]
  )
  values <- sums - rep(model$rho, each = nrow(x))
  matrix(values, nrow(x), ncol(weights), dimnames = list(rownames(x), colnames(weights)))
}

.decide <- function(model, values, chances = NULL) {
  if (.isRegression(model)) {
    result <- as.vector(values)
    if (!is.null(model$y.scale)) result <- result * model$y.scale[[2L]] + model$y.scale[[1L]]
  } else {
    pairs <- utils::combn(model$nclasses, 2L)
    ballots <- diag(model$nclasses)
    votes <- (values > 0) %*% ballots[pairs[1L, ], , drop = FALSE] +
      (values <= 0) %*% ballots[pairs[2L, ], , drop = FALSE]
    result <- factor(model$levels[model$labels[max.col(chances %||% votes, "first")]], model$levels)
  }
  setNames(result, rownames(values))
}

predict.svm <- function(object, newdata, decision.values = FALSE, probability = FALSE, ...,
                        na.action = na.omit) {
  if (missing(newdata)) return(fitted(object))
  if (probability && !object$compprob) {
    warning("SVM has not been trained using `probability = TRUE`, ",
            "probabilities not available for predictions.")
  }
  if (inherits(object, "svm.formula")) {
    terms <- delete.response(object$terms)
    # As in GNU R, a missing value drops a row even when the model does not use that column.
    newdata <- na.action(as.data.frame(newdata))
    x <- model.matrix(terms, model.frame(terms, newdata, xlev = object$xlevels))
  } else {
    newdata <- as.matrix(newdata)
    if (is.null(rownames(newdata))) rownames(newdata) <- seq_len(nrow(newdata))
    x <- newdata <- na.action(newdata)
  }
  if (!all(is.finite(x))) stop("NA/NaN/Inf in 'newdata'")
  omitted <- attr(newdata, "na.action")
  if (ncol(x) != ncol(object$SV)) stop("test data does not match model !")
  values <- .decisionValues(object, .applyScaling(x, object))
  chances <- if (probability && !is.null(object$probB)) .classProbabilities(object, values)
  result <- napredict(omitted, .decide(object, values, chances))
  if (decision.values) attr(result, "decision.values") <- napredict(omitted, values)
  if (!is.null(chances)) attr(result, "probabilities") <- napredict(omitted, chances)
  result
}

coef.svm <- function(object, ...) {
  if (object$kernel != 0 || object$nclasses > 2L) {
    stop("Only implemented for regression or binary classification with linear kernel.")
  }
  c("(Intercept)" = -object$rho, colSums(object$coefs[, 1L] * object$SV))
}

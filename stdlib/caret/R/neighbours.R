# Nearest neighbour models, which keep their training data.

knnreg <- function(x, ...) UseMethod("knnreg")
knn3 <- function(x, ...) UseMethod("knn3")

# The outcome and the predictors, coded as numbers, of the formula that a matched call holds.
.modelData <- function(call, formula, environment, contrasts = NULL) {
  call <- call[c(1L, which(names(call) %in% c("data", "subset", "weights", "na.action")))]
  call[[1L]] <- quote(stats::model.frame)
  call$formula <- formula
  frame <- eval(call, environment)
  terms <- attr(frame, "terms")
  design <- model.matrix(terms, frame, contrasts)
  coding <- list(terms = terms, contrasts = attr(design, "contrasts"), xlevels = .getXlevels(terms, frame))
  list(x = .withoutIntercept(design), y = model.response(frame), frame = frame, coding = coding)
}

.withoutIntercept <- function(design) design[, colnames(design) != "(Intercept)", drop = FALSE]

.codePredictors <- function(object, newdata, na.action = na.omit) {
  if (is.null(object$terms)) return(newdata)
  terms <- delete.response(object$terms)
  frame <- model.frame(terms, as.data.frame(newdata), na.action = na.action, xlev = object$xlevels)
  .withoutIntercept(model.matrix(terms, frame, object$contrasts))
}

.neighbourModel <- function(class, x, y, k, coding = NULL) {
  if (class == "knnreg" && !is.numeric(y)) stop("y must be numeric", call. = FALSE)
  if (class == "knn3" && !is.factor(y)) stop("y must be a factor", call. = FALSE)
  structure(c(list(learn = list(y = y, X = as.matrix(x)), k = k), coding), class = class)
}

knnreg.default <- function(x, y, k = 5, ...) .neighbourModel("knnreg", x, y, k)
knn3.default <- function(x, y, k = 5, ...) .neighbourModel("knn3", x, y, k)

knnreg.formula <- function(formula, data, subset, na.action, k = 5, ...) {
  model <- .modelData(match.call(), formula, parent.frame())
  .neighbourModel("knnreg", model$x, model$y, k, model$coding)
}

knn3.formula <- function(formula, data, subset, na.action, k = 5, ...) {
  model <- .modelData(match.call(), formula, parent.frame())
  .neighbourModel("knn3", model$x, as.factor(model$y), k, model$coding)
}

.usableK <- function(object) {
  size <- length(object$learn$y)
  if (object$k > size) warning(sprintf("k = %d exceeds number %d of patterns", object$k, size), call. = FALSE)
  min(object$k, size)
}

predict.knnreg <- function(object, newdata, ...) {
  x <- if (missing(newdata)) object$learn$X else as.matrix(.codePredictors(object, newdata))
  class:::.averageNeighbours(object$learn$X, x, object$learn$y, .usableK(object), TRUE)
}

predict.knn3 <- function(object, newdata, type = c("prob", "class"), ...) {
  x <- if (missing(newdata)) object$learn$X else as.matrix(.codePredictors(object, newdata))
  classes <- levels(object$learn$y)
  codes <- unclass(object$learn$y)
  shares <- class:::.pollNeighbours(
    object$learn$X, x, codes, length(classes), .usableK(object), 0, TRUE
  )$shares
  winners <- max.col(shares, "first")
  leading <- shares == shares[cbind(seq_along(winners), winners)]
  for (case in which(rowSums(leading) > 1)) winners[case] <- sample(which(leading[case, ]), 1L)
  if (match.arg(type) == "class") factor(classes[winners], classes) else `colnames<-`(shares, classes)
}

print.knnreg <- function(x, ...) {
  cat(x$k, "-nearest neighbor regression model\n", sep = "")
  invisible(x)
}

print.knn3 <- function(x, ...) {
  cat(x$k, "-nearest neighbor model\nTraining set outcome distribution:\n", sep = "")
  print(table(x$learn$y))
  cat("\n")
  invisible(x)
}

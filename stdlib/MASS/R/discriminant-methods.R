# Prediction, printing and plots for lda and qda.

model.frame.lda <- function(formula, ...) {
  call <- formula$call
  call$formula <- formula$terms
  .callFrame(call, environment(formula$terms))
}
model.frame.qda <- model.frame.lda

# The fit keeps no data, so its call is evaluated again.
.trainingData <- function(object, environment) {
  if (!is.null(object$terms)) {
    frame <- model.frame(object)
    return(list(x = .withoutIntercept(model.matrix(object$terms, frame)), grouping = model.response(frame)))
  }
  call <- match.call(function(x, grouping, ...) NULL, object$call)
  rows <- if (is.null(call$subset)) TRUE else eval(call$subset, environment)
  x <- as.matrix(eval(call$x, environment))[rows, , drop = FALSE]
  grouping <- eval(call$grouping, environment)[rows]
  complete <- complete.cases(x, grouping)
  list(x = x[complete, , drop = FALSE], grouping = grouping[complete])
}

.predictorsFor <- function(object, newdata, prior, method, environment) {
  if (method != "plug-in") stop(sprintf("method = \"%s\" is not supported", method), call. = FALSE)
  if (any(prior < 0) || round(sum(prior), 5) != 1) stop("invalid 'prior'", call. = FALSE)
  if (length(prior) != length(object$prior)) stop("'prior' is of incorrect length", call. = FALSE)
  if (missing(newdata)) return(.trainingData(object, environment)$x)
  if (is.null(object$terms)) {
    x <- if (is.null(dim(newdata))) matrix(newdata, 1L) else as.matrix(newdata)
  } else {
    terms <- delete.response(object$terms)
    frame <- model.frame(terms, newdata, na.action = na.pass, xlev = object$xlevels)
    x <- .withoutIntercept(model.matrix(terms, frame))
  }
  if (ncol(x) != ncol(object$means)) stop("wrong number of variables", call. = FALSE)
  if (any(colnames(x) != colnames(object$means))) {
    warning("variable names in 'newdata' do not match those in 'object'", call. = FALSE)
  }
  x
}

predict.lda <- function(object, newdata, prior = object$prior, dimen,
                        method = c("plug-in", "predictive", "debiased"), ...) {
  x <- .predictorsFor(object, newdata, prior, match.arg(method), parent.frame())
  scaling <- object$scaling
  if (!missing(dimen)) scaling <- scaling[, seq_len(min(dimen, ncol(scaling))), drop = FALSE]
  centre <- colSums(prior * object$means)
  scores <- .centred(x, centre) %*% scaling
  means <- .centred(object$means, centre) %*% scaling
  costs <- .centred(-scores %*% t(means), log(prior) - rowSums(means^2) / 2)
  c(.classify(costs, names(object$prior), object$lev, rownames(x)), list(x = scores))
}

predict.qda <- function(object, newdata, prior = object$prior,
                        method = c("plug-in", "predictive", "debiased", "looCV"), ...) {
  x <- .predictorsFor(object, newdata, prior, match.arg(method), parent.frame())
  costs <- .centred(.quadraticDistances(object, x) / 2, log(prior) - object$ldet / 2)
  .classify(costs, names(object$prior), object$lev, rownames(x))
}

coef.lda <- function(object, ...) object$scaling

print.qda <- function(x, ...) {
  call <- x$call
  if (!is.null(call)) {
    names(call)[2L] <- ""
    cat("Call:\n")
    dput(call, control = NULL)
  }
  cat("\nPrior probabilities of groups:\n")
  print(x$prior, ...)
  cat("\nGroup means:\n")
  print(x$means, ...)
  invisible(x)
}

print.lda <- function(x, ...) {
  print.qda(x, ...)
  cat("\nCoefficients of linear discriminants:\n")
  print(x$scaling, ...)
  if (length(x$svd) > 1L) {
    cat("\nProportion of trace:\n")
    print(setNames(round(x$svd^2 / sum(x$svd^2), 4L), colnames(x$scaling)), ...)
  }
  invisible(x)
}

plot.lda <- function(x, panel, ..., cex = 0.7, dimen, abbrev = FALSE, xlab = "LD1", ylab = "LD2") {
  training <- .trainingData(x, parent.frame())
  scores <- .centred(training$x, colMeans(x$means)) %*% x$scaling
  if (!missing(dimen)) scores <- scores[, seq_len(min(dimen, ncol(scores))), drop = FALSE]
  labels <- as.character(training$grouping)
  if (abbrev) labels <- abbreviate(labels, abbrev)
  if (missing(panel)) panel <- function(x, y, ...) text(x, y, labels, cex = cex, ...)
  if (ncol(scores) == 1L) {
    ldahist(scores[, 1L], training$grouping, xlab = xlab, ...)
  } else if (ncol(scores) == 2L) {
    eqscplot(scores, xlab = xlab, ylab = ylab, type = "n", ...)
    panel(scores[, 1L], scores[, 2L], ...)
  } else {
    pairs(scores, panel = panel, ...)
  }
  invisible(NULL)
}

# Fitting support vector machines: C-classification, one class against one, and eps-regression.

# A model stores its type and kernel as positions in these, counted from zero.
.svmTypes <- c(
  "C-classification", "nu-classification", "one-classification", "eps-regression", "nu-regression"
)
.svmKernels <- c("linear", "polynomial", "radial", "sigmoid")

.isRegression <- function(model) model$type == 3

svm <- function(x, ...) UseMethod("svm")

svm.formula <- function(formula, data = NULL, ..., subset, na.action = na.omit, scale = TRUE) {
  call <- match.call()
  call[[1L]] <- quote(svm)
  request <- call[c(1L, match(c("formula", "data", "subset"), names(call), 0L))]
  request[[1L]] <- quote(stats::model.frame)
  request$formula <- formula
  request$data <- if (is.matrix(data)) as.data.frame(data) else data
  request$na.action <- na.action
  frame <- eval(request, parent.frame())
  terms <- attr(frame, "terms")
  attr(terms, "intercept") <- 0
  x <- model.matrix(terms, frame)
  if (isTRUE(scale) && length(attr(x, "contrasts"))) {
    # A factor's own columns keep their zeros and ones; its interactions are scaled.
    categorical <- gsub("`", "", labels(terms)) %in% names(attr(x, "contrasts"))
    scale <- !categorical[attr(x, "assign")]
  }
  model <- svm.default(x, model.response(frame), scale = scale, ..., na.action = na.action)
  model$call <- call
  model["na.action"] <- list(attr(frame, "na.action"))
  model["xlevels"] <- list(.getXlevels(terms, frame))
  model$terms <- terms
  if (!is.null(model$fitted)) model$fitted <- napredict(model$na.action, model$fitted)
  class(model) <- c("svm.formula", "svm")
  model
}

.svmTypeCode <- function(type, y) {
  if (is.null(type)) {
    type <- if (is.null(y)) "one-classification" else if (is.factor(y)) "C-class" else "eps-regression"
  }
  code <- pmatch(type, .svmTypes) - 1
  if (is.na(code)) stop("wrong type specification!", call. = FALSE)
  if (!code %in% c(0, 3)) stop("svm type '", .svmTypes[code + 1], "' is not supported", call. = FALSE)
  code
}

.checkSvmSettings <- function(model, tolerance) {
  for (name in c("cost", "degree", "gamma", "coef0", "epsilon")) {
    if (length(model[[name]]) == 0L) stop(sQuote(name), " must not be NULL!", call. = FALSE)
    if (!all(is.finite(model[[name]]))) stop(sQuote(name), " must be finite", call. = FALSE)
  }
  if (is.na(model$kernel)) stop("wrong kernel specification!", call. = FALSE)
  if (model$cost[1L] <= 0) stop("C <= 0!", call. = FALSE)
  if (model$gamma[1L] < 0) stop("gamma < 0!", call. = FALSE)
  if (.isRegression(model) && model$epsilon[1L] < 0) stop("p < 0!", call. = FALSE)
  if (tolerance <= 0) stop("eps <= 0!", call. = FALSE)
}

.columnsToScale <- function(x, scale) {
  scaled <- rep_len(scale, ncol(x))
  constant <- scaled & apply(x, 2L, function(column) all(column == column[1L]))
  if (!any(constant)) return(scaled)
  listed <- paste(sQuote(colnames(x)[constant]), collapse = " and ")
  warning(simpleWarning(paste("Variable(s)", listed, "constant. Cannot scale data."), sys.call(-1L)))
  logical(ncol(x))
}

.scalingOf <- function(x) attributes(scale(x))[c("scaled:center", "scaled:scale")]

.applyScaling <- function(x, model) {
  if (any(model$scaled)) {
    x[, model$scaled] <- scale(x[, model$scaled, drop = FALSE], model$x.scale[[1L]], model$x.scale[[2L]])
  }
  x
}

.classWeights <- function(weights, y) {
  if (identical(weights, "inverse")) return(1 / tabulate(y, nlevels(y)))
  result <- rep(1, nlevels(y))
  if (is.null(weights)) return(result)
  if (is.null(names(weights))) {
    stop("Weights have to be specified along with their according level names !", call. = FALSE)
  }
  positions <- match(names(weights), levels(y))
  if (anyNA(positions)) stop("At least one level name is missing or misspelled.", call. = FALSE)
  replace(result, positions, weights)
}

# Classes are numbered in order of appearance. A case has a coefficient against each class but its own.
.fitClassifier <- function(y, costs, solve) {
  labels <- unique(as.integer(y))
  if (length(labels) < 2L) stop("Model is empty!", call. = FALSE)
  group <- match(as.integer(y), labels)
  pairs <- utils::combn(length(labels), 2L)
  coefs <- matrix(0, length(y), length(labels) - 1L)
  rho <- numeric(ncol(pairs))
  for (machine in seq_along(rho)) {
    pair <- pairs[, machine]
    rows <- c(which(group == pair[1L]), which(group == pair[2L]))
    first <- group[rows] == pair[1L]
    signs <- ifelse(first, 1, -1)
    solution <- solve(rows, signs, signs * costs[labels[group[rows]]])
    rho[machine] <- -solution[1L]
    coefs[cbind(rows, ifelse(first, pair[2L] - 1L, pair[1L]))] <- solution[-1L]
  }
  index <- which(rowSums(coefs != 0) > 0)
  list(
    levels = levels(y), labels = labels, nSV = tabulate(group[index], length(labels)),
    index = index[order(group[index])], rho = rho, coefs = coefs
  )
}

.fitRegression <- function(y, cost, epsilon, solve) {
  solution <- solve(seq_along(y), c(y - epsilon, y + epsilon), rep(c(cost, -cost), each = length(y)))
  coefs <- rowSums(matrix(solution[-1L], ncol = 2L))
  list(
    levels = y, labels = integer(2L), nSV = integer(2L), index = which(coefs != 0), rho = -solution[1L],
    coefs = matrix(coefs)
  )
}

# The response and predictors of the cases to fit, as one data frame.
.svmFrame <- function(x, y, subset, na.action) {
  x <- as.matrix(x)
  if (!is.numeric(x) && !is.logical(x)) stop("'x' must be numeric", call. = FALSE)
  if (NROW(y) != nrow(x)) stop("x and y don't match.", call. = FALSE)
  if (is.null(colnames(x))) colnames(x) <- seq_len(ncol(x))
  frame <- data.frame(y = unname(y), x, check.names = FALSE)
  na.action(if (missing(subset)) frame else frame[subset, , drop = FALSE])
}

.regressionResponse <- function(y, model, class.weights) {
  if (!is.null(class.weights)) {
    warning(
      sQuote("class.weights"), " are set to NULL for regression mode. For classification, use a _factor_ ",
      "for ", sQuote("y"), ", or specify the correct ", sQuote("type"), " argument.", call. = FALSE
    )
  }
  response <- if (any(model$scaled)) scale(y) else y
  if (anyNA(response)) stop("a constant response cannot be scaled", call. = FALSE)
  as.vector(response)
}

.classResponse <- function(y) {
  if (is.numeric(y) && any(y != trunc(y))) {
    stop("dependent variable has to be of factor or integer type for classification mode.", call. = FALSE)
  }
  as.factor(y)
}

.trainMachine <- function(model, cases, response, rows, costs, solve) {
  fit <- if (.isRegression(model)) {
    .fitRegression(response[rows], costs, model$epsilon[1L], solve)
  } else {
    .fitClassifier(response[rows], costs, solve)
  }
  structure(class = "svm", c(model, list(
    nclasses = length(fit$labels), levels = fit$levels, tot.nSV = length(fit$index), nSV = fit$nSV,
    labels = fit$labels, SV = cases[rows[fit$index], , drop = FALSE], index = fit$index, rho = fit$rho,
    compprob = FALSE, probA = NULL, probB = NULL, sigma = NULL, coefs = fit$coefs[fit$index, , drop = FALSE],
    na.action = NULL, xlevels = NULL
  )))
}

.withFittedValues <- function(model, x, y) {
  values <- .decisionValues(model, .applyScaling(x, model))
  model$fitted <- napredict(model$na.action, .decide(model, values))
  model$decision.values <- values
  if (.isRegression(model)) model$residuals <- naresid(model$na.action, y - .decide(model, values))
  model
}

svm.default <- function(x, y = NULL, scale = TRUE, type = NULL, kernel = "radial", degree = 3,
                        gamma = if (is.vector(x)) 1 else 1 / ncol(x), coef0 = 0, cost = 1, nu = 0.5,
                        class.weights = NULL, cachesize = 40, tolerance = 0.001, epsilon = 0.1,
                        shrinking = TRUE, cross = 0, probability = FALSE, fitted = TRUE, ..., subset,
                        na.action = na.omit) {
  type <- .svmTypeCode(type, y)
  if (!is.numeric(y) && type == 3) stop("Need numeric dependent variable for regression.")
  frame <- .svmFrame(x, y, subset, na.action)
  y <- frame[[1L]]
  x <- as.matrix(frame[-1L], rownames.force = TRUE)
  if (anyNA(y) || !all(is.finite(x)) || any(is.infinite(y))) stop("NA/NaN/Inf in the data")
  if (cross > nrow(x)) stop(sQuote("cross"), " cannot exceed the number of observations!")
  model <- list(
    call = match.call(), type = type, kernel = pmatch(kernel, .svmKernels) - 1, cost = cost, degree = degree,
    gamma = gamma, coef0 = coef0, nu = nu, epsilon = epsilon, sparse = FALSE, scaled = FALSE,
    x.scale = NULL, y.scale = NULL
  )
  model$call[[1L]] <- quote(svm.default)
  .checkSvmSettings(model, tolerance)
  model$scaled <- .columnsToScale(x, scale)
  if (any(model$scaled)) model$x.scale <- .scalingOf(x[, model$scaled, drop = FALSE])
  cases <- .applyScaling(x, model)
  solver <- function(used) function(rows, targets, bounds) {
    .solveMargin(
      t(cases[used[rows], , drop = FALSE]), targets, bounds, model$kernel, degree[1L], gamma[1L], coef0[1L],
      tolerance, shrinking, cachesize
    )
  }
  response <- if (.isRegression(model)) .regressionResponse(y, model, class.weights) else .classResponse(y)
  if (.isRegression(model) && any(model$scaled)) model$y.scale <- .scalingOf(y)
  costs <- cost[1L] * if (.isRegression(model)) 1 else .classWeights(class.weights, response)
  settings <- model
  train <- function(rows) .trainMachine(settings, cases, response, rows, costs, solver(rows))
  problem <- list(train = train, cases = cases, response = response, is_calibrated = probability)
  model <- .calibratedMachine(problem, seq_along(y))
  model["na.action"] <- list(attr(frame, "na.action"))
  if (cross > 0) model <- .withValidation(model, problem, cross)
  if (fitted) .withFittedValues(model, x, y) else model
}

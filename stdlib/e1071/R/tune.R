# Choosing a model's parameters from a grid, by resampling.

tune.control <- function(random = FALSE, nrepeat = 1, repeat.aggregate = mean,
                         sampling = c("cross", "fix", "bootstrap"), sampling.aggregate = mean,
                         sampling.dispersion = sd, cross = 10, fix = 2 / 3, nboot = 10, boot.size = 9 / 10,
                         best.model = TRUE, performances = TRUE, error.fun = NULL) {
  sampling <- match.arg(sampling)
  structure(mget(names(formals())), class = "tune.control")
}

.trainingSets <- function(size, control) {
  if (control$sampling == "cross") {
    if (control$cross > size) stop(sQuote("cross"), " must not exceed sampling size!", call. = FALSE)
    if (control$cross < 2) stop(sQuote("cross"), " must be greater than 1!", call. = FALSE)
  }
  shuffled <- sample(size)
  switch(control$sampling,
    cross = tapply(seq_len(size), cut(seq_len(size), control$cross), function(fold) shuffled[-fold],
      simplify = FALSE
    ),
    fix = list(shuffled[seq_len(trunc(size * control$fix))]),
    bootstrap = replicate(control$nboot, sample(size, size * control$boot.size, TRUE), simplify = FALSE)
  )
}

.samplingLabel <- function(size, control) {
  switch(control$sampling,
    cross = if (control$cross == size) "leave-one-out" else paste0(control$cross, "-fold cross validation"),
    fix = "fixed training/validation set",
    bootstrap = "bootstrapping"
  )
}

.predictionError <- function(truth, predicted) {
  if (is.numeric(truth) && is.numeric(predicted)) return(sum((predicted - truth)^2) / length(predicted))
  if (is.numeric(truth) || is.numeric(predicted)) {
    stop("Dependent variable has wrong type!", call. = FALSE)
  }
  if (length(truth) != length(predicted)) stop("all arguments must have the same length", call. = FALSE)
  1 - mean(as.character(predicted) == as.character(truth), na.rm = TRUE)
}

.parameterGrid <- function(ranges, random) {
  grid <- if (is.null(ranges)) data.frame(dummyparameter = 0) else expand.grid(ranges)
  if (isFALSE(random)) return(grid)
  if (random < 1) stop("random must be a strictly positive integer", call. = FALSE)
  grid[sample(nrow(grid), min(random, nrow(grid))), , drop = FALSE]
}

tune <- function(METHOD, train.x, train.y = NULL, data = list(), validation.x = NULL, validation.y = NULL,
                 ranges = NULL, predict.func = predict, tunecontrol = tune.control(), ...) {
  call <- match.call()
  method <- if (is.character(METHOD)) METHOD else deparse1(substitute(METHOD))
  METHOD <- if (is.character(METHOD)) get(METHOD, parent.frame(), mode = "function") else METHOD
  byFormula <- inherits(train.x, "formula")
  if (byFormula && length(data) == 0L) data <- get_all_vars(train.x)
  cases <- if (byFormula) as.data.frame(data) else if (is.null(dim(train.x))) as.matrix(train.x) else train.x
  responseOf <- function(cases) model.response(model.frame(train.x, cases, na.action = NULL))
  response <- if (byFormula) responseOf(cases) else train.y
  size <- nrow(cases)
  validated <- !is.null(validation.x) && tunecontrol$sampling == "fix"
  if (!is.null(validation.x) && !validated) warning("'validation.x' is used only with sampling = \"fix\"")
  if (validated) tunecontrol$fix <- 1
  sets <- .trainingSets(size, tunecontrol)
  grid <- .parameterGrid(ranges, tunecontrol$random)
  extras <- list(...)
  fit <- function(combination, rows) {
    training <- cases[rows, , drop = FALSE]
    given <- if (byFormula) alist(train.x, data = training) else alist(training, y = response[rows])
    parameters <- lapply(grid[combination, names(ranges), drop = FALSE], function(value) {
      if (is.factor(value)) as.character(value) else value[[1L]]
    })
    do.call(METHOD, c(given, parameters, extras))
  }
  score <- function(rows, combination) {
    held <- if (validated) validation.x else cases[-rows, , drop = FALSE]
    truth <- if (!validated) response[-rows] else validation.y %||% responseOf(held)
    errors <- vapply(seq_len(tunecontrol$nrepeat), function(attempt) {
      (tunecontrol$error.fun %||% .predictionError)(truth, predict.func(fit(combination, rows), held))
    }, 0)
    tunecontrol$repeat.aggregate(errors)
  }
  errors <- lapply(seq_len(nrow(grid)), function(combination) unname(vapply(sets, score, 0, combination)))
  error <- vapply(errors, tunecontrol$sampling.aggregate, 0)
  dispersion <- vapply(errors, tunecontrol$sampling.dispersion, 0)
  best <- which.min(error)
  model <- if (tunecontrol$best.model) fit(best, seq_len(size))
  call[[1L]] <- quote(best.tune)
  if (is.list(model)) model$call <- call
  structure(class = "tune", list(
    best.parameters = grid[best, , drop = FALSE], best.performance = error[best], method = method,
    nparcomb = nrow(grid), train.ind = sets, sampling = .samplingLabel(size, tunecontrol),
    performances = if (tunecontrol$performances) cbind(grid, error, dispersion), best.model = model
  ))
}

best.tune <- function(...) {
  model <- tune(...)$best.model
  model$call <- match.call()
  model
}

tune.svm <- function(x, y = NULL, data = NULL, degree = NULL, gamma = NULL, coef0 = NULL, cost = NULL,
                     nu = NULL, class.weights = NULL, epsilon = NULL, ...) {
  call <- match.call()
  call[[1L]] <- quote(best.svm)
  ranges <- mget(c("degree", "gamma", "coef0", "cost", "nu", "class.weights", "epsilon"))
  ranges <- ranges[lengths(ranges) > 0L]
  result <- tune("svm", x, y, data, ranges = if (length(ranges)) ranges, ...)
  if (!is.null(result$best.model)) result$best.model$call <- call
  result
}

best.svm <- function(x, tunecontrol = tune.control(), ...) {
  model <- tune.svm(x, ..., tunecontrol = tunecontrol)$best.model
  model$call <- match.call()
  model
}

print.tune <- function(x, ...) {
  if (x$nparcomb == 1L) {
    cat("\nError estimation of ", sQuote(x$method), " using ", x$sampling, ": ", sep = "")
    cat(format(x$best.performance), "\n\n", sep = "")
    return(invisible(x))
  }
  cat("\nParameter tuning of ", sQuote(x$method), ":\n\n", sep = "")
  cat("- sampling method:", x$sampling, "\n\n- best parameters:\n")
  print(x$best.parameters, row.names = FALSE)
  cat("\n- best performance:", x$best.performance, "\n\n")
  invisible(x)
}

summary.tune <- function(object, ...) structure(object, class = "summary.tune")

print.summary.tune <- function(x, ...) {
  print.tune(x)
  if (x$nparcomb > 1L && !is.null(x$performances)) {
    cat("- Detailed performance results:\n")
    print(x$performances)
    cat("\n")
  }
  invisible(x)
}

# Chooses a model's tuning parameters by resampling, then fits it to all the data.

trainControl <- function(method = "boot", number = if (grepl("cv", method)) 10 else 25,
                         repeats = if (method == "repeatedcv") 1 else NA, p = 0.75, search = "grid",
                         verboseIter = FALSE, returnData = TRUE, returnResamp = "final",
                         savePredictions = FALSE, classProbs = FALSE, summaryFunction = defaultSummary,
                         selectionFunction = "best", preProcOptions = list(), index = NULL, indexOut = NULL,
                         seeds = NA, allowParallel = TRUE) {
  if (!tolower(method) %in% c("boot", "cv", "repeatedcv", "loocv", "lgocv", "none")) {
    stop(sprintf("resampling method \"%s\" is not supported", method))
  }
  if (search != "grid") stop("only search = \"grid\" is supported")
  if (!is.na(repeats) && method != "repeatedcv") {
    warning("`repeats` has no meaning for this resampling method.", call. = FALSE)
  }
  selectionFunction <- match.arg(selectionFunction, c("best", "oneSE"))
  mget(names(formals()))
}

.withSeed <- function(seed, code) {
  force(seed)
  before <- get(".Random.seed", globalenv())
  on.exit(assign(".Random.seed", before, globalenv()))
  set.seed(seed)
  code
}

.trainingRows <- function(y, control) {
  switch(tolower(control$method),
    boot = createResample(y, control$number),
    cv = createFolds(y, control$number, returnTrain = TRUE),
    repeatedcv = createMultiFolds(y, control$number, control$repeats),
    loocv = createFolds(y, length(y), returnTrain = TRUE),
    lgocv = createDataPartition(y, control$number, control$p),
    none = list(Resample1 = seq_along(y))
  )
}

# GNU R tries the summary function on made-up rows, and without resampling no later seed hides those draws.
.skipTrialDraws <- function(y, control) {
  rows <- min(10L, length(y))
  replicate(2L, sample.int(length(y), rows))
  if (control$classProbs) runif(rows * nlevels(y))
  sample.int(length(y), rows)
}

# Draws the resamples, and a seed for every fit, in the order in which GNU R does.
.completeControl <- function(control, y, candidates) {
  seed <- sample.int(.Machine$integer.max, 1L)
  control$index <- control$index %||% .withSeed(seed, .trainingRows(y, control))
  count <- length(control$index)
  names(control$index) <- names(control$index) %||% .numbered("Resample", count)
  control$indexOut <- control$indexOut %||% lapply(control$index, function(rows) seq_along(y)[-rows])
  if (control$method == "none") {
    .skipTrialDraws(y, control)
    control$seeds <- NULL
  } else if (identical(control$seeds, NA)) {
    seeds <- sample.int(1000000L, count * candidates + 1L)
    control$seeds <- unname(split(seeds, (seq_along(seeds) - 1L) %/% candidates))
  }
  if (isTRUE(control$savePredictions)) control$savePredictions <- "all"
  if (isFALSE(control$savePredictions)) control$savePredictions <- "none"
  control
}

.fitCandidate <- function(task, rows, candidate) {
  x <- task$x[rows, , drop = FALSE]
  preparation <- if (!is.null(task$steps)) {
    options <- task$control$preProcOptions
    do.call(preProcess, c(list(x, task$steps), options[names(options) %in% names(formals(preProcess))]))
  }
  if (!is.null(preparation)) x <- predict(preparation, x)
  model <- task$fit(x, task$y[rows], task$weights[rows], candidate)
  list(modelInfo = task$method, finalModel = model, preProcess = preparation, levels = levels(task$y))
}

.predictWith <- function(fit, x, type) {
  if (!is.null(fit$preProcess)) x <- predict(fit$preProcess, x)
  if (type == "prob") return(setNames(as.data.frame(fit$modelInfo$prob(fit$finalModel, x)), fit$levels))
  predicted <- fit$modelInfo$predict(fit$finalModel, x)
  if (is.character(fit$levels)) factor(as.character(predicted), fit$levels) else predicted
}

# The predictions of one candidate for the rows that one resample holds out.
.heldOutPredictions <- function(task, resample, index) {
  control <- task$control
  candidate <- lapply(task$grid, `[`, index)
  report <- function(sign) {
    settings <- paste0(names(candidate), "=", vapply(candidate, format, ""), collapse = ", ")
    if (control$verboseIter) cat(sign, " ", names(control$index)[resample], ": ", settings, " \n", sep = "")
  }
  report("+")
  if (!is.null(control$seeds)) set.seed(control$seeds[[resample]][index])
  fit <- .fitCandidate(task, control$index[[resample]], candidate)
  rows <- control$indexOut[[resample]]
  x <- task$x[rows, , drop = FALSE]
  columns <- list(pred = unname(.predictWith(fit, x, "raw")), obs = unname(task$y[rows]))
  if (control$classProbs) columns <- c(columns, .predictWith(fit, x, "prob"))
  report("-")
  labels <- c(candidate, if (!task$pooled) list(Resample = names(control$index)[resample]))
  list2DF(c(columns, list(rowIndex = rows), lapply(labels, rep, length(rows))))
}

.stackFrames <- function(frames) {
  list2DF(lapply(setNames(nm = names(frames[[1L]])), function(name) unlist(lapply(frames, `[[`, name))))
}

# Leave-one-out predictions are pooled and scored once; other resamples are scored one by one.
.resampleCandidates <- function(task) {
  control <- task$control
  runs <- expand.grid(candidate = seq_len(nrow(task$grid)), resample = seq_along(control$index))
  predictions <- Map(.heldOutPredictions, list(task), runs$resample, runs$candidate)
  byCandidate <- lapply(unname(split(predictions, runs$candidate)), .stackFrames)
  score <- function(frames) do.call(rbind, lapply(frames, control$summaryFunction, levels(task$y), task$name))
  scores <- score(if (task$pooled) byCandidate else predictions)
  outcome <- list(
    predictions = .stackFrames(predictions), byCandidate = byCandidate, names = colnames(scores)
  )
  if (task$pooled) return(c(outcome, list(results = cbind(task$grid, scores))))
  if (anyNA(scores)) warning("There were missing values in resampled performance measures.", call. = FALSE)
  across <- function(statistic) {
    do.call(
      rbind, unname(lapply(split(as.data.frame(scores), runs$candidate), vapply, statistic, 0, na.rm = TRUE))
    )
  }
  outcome$results <- cbind(task$grid, across(mean), `colnames<-`(across(sd), paste0(colnames(scores), "SD")))
  settings <- task$grid[runs$candidate, , drop = FALSE]
  outcome$scores <- data.frame(
    scores, settings, Resample = names(control$index)[runs$resample], row.names = NULL
  )
  outcome
}

.chooseCandidate <- function(task, results, metric, maximize) {
  order <- if (is.null(task$method$simplestFirst)) {
    seq_len(nrow(results))
  } else {
    task$method$simplestFirst(results)
  }
  merit <- results[[metric]][order] * if (maximize) 1 else -1
  if (all(is.na(merit))) stop(sprintf("all the %s metric values are missing", metric), call. = FALSE)
  best <- which.max(merit)
  if (task$control$selectionFunction == "best") return(order[best])
  error <- results[[paste0(metric, "SD")]][order[best]] / sqrt(length(task$control$index))
  order[which.max(merit >= merit[best] - error)]
}

.tune <- function(task, metric, maximize) {
  if (task$control$method == "none") {
    if (nrow(task$grid) > 1L) {
      stop("Only one model should be specified in tuneGrid with no resampling", call. = FALSE)
    }
    return(list(bestTune = task$grid, metric = metric))
  }
  control <- task$control
  outcome <- .resampleCandidates(task)
  if (!metric %in% outcome$names) {
    template <- "The metric \"%s\" was not in the result set. %s will be used instead."
    warning(sprintf(template, metric, outcome$names[1L]), call. = FALSE)
    metric <- outcome$names[1L]
  }
  if (control$verboseIter) {
    cat("Aggregating results\n", if (nrow(task$grid) > 1L) "Selecting tuning parameters\n", sep = "")
  }
  best <- .chooseCandidate(task, outcome$results, metric, maximize)
  bestTune <- task$grid[best, , drop = FALSE]
  saved <- if (task$pooled && control$savePredictions == "none") "all" else control$savePredictions
  kept <- if (task$pooled) "none" else control$returnResamp
  list(
    results = outcome$results, bestTune = bestTune, metric = metric, perfNames = outcome$names,
    pred = switch(saved, all = outcome$predictions, final = merge(bestTune, outcome$predictions)),
    resample = switch(
      kept, all = outcome$scores, final = merge(bestTune, outcome$scores)[-seq_along(bestTune)]
    ),
    heldOutCounts = if (is.factor(task$y)) table(outcome$byCandidate[[best]][c("pred", "obs")])
  )
}

.candidateGrid <- function(method, grid, length) {
  expected <- method$grid(length)
  if (is.null(grid)) return(expected)
  names(grid) <- sub("^[.]", "", names(grid))
  if (!setequal(names(grid), names(expected))) {
    stop("The tuning parameter grid should have columns ", toString(names(expected)), call. = FALSE)
  }
  grid <- unique(grid)
  data.frame(grid[do.call(order, unname(grid)), , drop = FALSE], row.names = NULL)
}

train <- function(x, ...) UseMethod("train")

train.default <- function(x, y, method = "rf", preProcess = NULL, ..., weights = NULL,
                          metric = if (is.factor(y)) "Accuracy" else "RMSE",
                          maximize = !metric %in% c("RMSE", "logLoss", "MAE"), trControl = trainControl(),
                          tuneGrid = NULL, tuneLength = if (trControl$method == "none") 1 else 3) {
  if (is.null(colnames(x))) stop("Please use column names for `x`", call. = FALSE)
  if (is.character(y)) y <- factor(y)
  if (!is.factor(y) && !is.numeric(y)) {
    stop("Please make sure that the outcome column is a factor or numeric.")
  }
  if (nrow(x) != length(y)) stop("'x' and 'y' must have the same number of cases")
  info <- .methodNamed(method)
  type <- if (is.factor(y)) "Classification" else "Regression"
  if (!type %in% info$type) stop("wrong model type for ", tolower(type), call. = FALSE)
  trControl$classProbs <- trControl$classProbs && is.factor(y)
  grid <- .candidateGrid(info, tuneGrid, tuneLength)
  control <- .completeControl(trControl, y, nrow(grid))
  task <- list(
    x = x, y = y, weights = weights, name = method, method = info, steps = preProcess, grid = grid,
    control = control, pooled = toupper(control$method) == "LOOCV",
    fit = function(x, y, weights, candidate) info$fit(x, y, weights, candidate, ...)
  )
  tuning <- .tune(task, metric, maximize)
  if (control$verboseIter) {
    chosen <- if (nrow(grid) > 1L) {
      paste(.describeSettings(tuning$bestTune), "on full")
    } else {
      "final model on full"
    }
    cat("Fitting", chosen, "training set\n")
  }
  if (!is.null(control$seeds)) set.seed(control$seeds[[length(control$seeds)]][1L])
  details <- list(
    call = match.call(), control = control, maximize = maximize, dim = dim(x), xNames = colnames(x),
    trainingData = if (control$returnData) .outcomeFrame(x, y)
  )
  fit <- .fitCandidate(task, seq_along(y), tuning$bestTune)
  structure(c(list(method = method, modelType = type), tuning, fit, details), class = "train")
}

train.formula <- function(form, data, ..., weights, subset, na.action = na.fail, contrasts = NULL) {
  request <- call <- match.call()
  request$na.action <- na.action
  model <- .modelData(request, form, parent.frame(), contrasts)
  fit <- train.default(model$x, model$y, weights = model.weights(model$frame), ...)
  fit$call <- call
  fit$coefnames <- colnames(model$x)
  variables <- intersect(all.vars(delete.response(model$coding$terms)), colnames(data))
  fit$dim[2L] <- length(variables)
  if (!is.null(fit$trainingData)) {
    predictors <- as.data.frame(data)[rownames(model$frame), variables, drop = FALSE]
    fit$trainingData <- cbind(.outcome = unname(model$y), predictors)
  }
  structure(c(fit, model$coding), class = c("train", "train.formula"))
}

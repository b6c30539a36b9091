# What a support vector machine learns by cross-validation: its error, and probabilities for its predictions.
# A problem holds the scaled `cases`, their `response`, and `train`, which fits a machine to some of the rows.

# Positions from 1 to `count`, shuffled with GNU R's draws and cut into runs.
.shuffledFolds <- function(count, folds) {
  order <- seq_len(count)
  partners <- order + floor(runif(count) * count:1)
  for (place in order) order[c(place, partners[place])] <- order[c(partners[place], place)]
  split(order, rep(seq_len(folds), diff((0:folds * count) %/% folds)))
}

# What `predict` says of each of `rows` when it is given the other folds to learn from.
.heldOut <- function(rows, folds, predict) {
  results <- numeric(length(rows))
  for (fold in seq_along(folds)) {
    results[folds[[fold]]] <- predict(rows[unlist(folds[-fold], use.names = FALSE)], rows[folds[[fold]]])
  }
  results
}

# The sigmoid of Platt (1999), by the Newton's method of Lin, Lin and Weng (2007).
.fitSigmoid <- function(values, is_first) {
  counts <- c(sum(is_first), sum(!is_first))
  targets <- ifelse(is_first, (counts[1L] + 1) / (counts[1L] + 2), 1 / (counts[2L] + 2))
  design <- cbind(values, 1, deparse.level = 0)
  loss <- function(line) sum((targets - 1) * design %*% line - plogis(-design %*% line, log.p = TRUE))
  line <- c(0, log((counts[2L] + 1) / (counts[1L] + 1)))
  for (iteration in 1:100) {
    chances <- plogis(-c(design %*% line))
    gradient <- colSums(design * (targets - chances))
    if (all(abs(gradient) < 1e-5)) break
    step <- -solve(crossprod(design, design * chances * (1 - chances)) + diag(1e-12, 2L), gradient, tol = 0)
    isEnough <- function(size) loss(line + size * step) < loss(line) + 1e-4 * size * sum(gradient * step)
    size <- Find(isEnough, 2^-(0:33))
    if (is.null(size)) break
    line <- line + size * step
  }
  line
}

.pairSigmoid <- function(problem, rows, labels) {
  classes <- as.integer(problem$response)
  rows <- c(rows[classes[rows] == labels[1L]], rows[classes[rows] == labels[2L]])
  values <- .heldOut(rows, .shuffledFolds(length(rows), 5L), function(known, unknown) {
    is_first <- classes[known] == labels[1L]
    if (all(is_first) || !any(is_first)) return(any(is_first) - any(!is_first))
    .decisionValues(problem$train(known[order(!is_first)]), problem$cases[unknown, , drop = FALSE])
  })
  .fitSigmoid(values, classes[rows] == labels[1L])
}

# The scale of a Laplace distribution for the errors, leaving out wild ones: Lin and Weng (2004).
.errorScale <- function(problem, rows) {
  predicted <- .heldOut(rows, .shuffledFolds(length(rows), 5L), function(known, unknown) {
    .decisionValues(problem$train(known), problem$cases[unknown, , drop = FALSE])
  })
  errors <- abs(problem$response[rows] - predicted)
  mean(errors[errors <= 5 * sqrt(2) * mean(errors)])
}

.calibratedMachine <- function(problem, rows) {
  model <- problem$train(rows)
  if (!problem$is_calibrated) return(model)
  model$compprob <- TRUE
  if (.isRegression(model)) return(replace(model, c("probA", "sigma"), .errorScale(problem, rows)))
  lines <- apply(utils::combn(model$labels, 2L), 2L, .pairSigmoid, problem = problem, rows = rows)
  replace(model, c("probA", "probB"), list(lines[1L, ], lines[2L, ]))
}

# One case's class probabilities from those within each pair: the second method of Wu, Lin and Weng (2004).
.coupleChances <- function(wins) {
  count <- nrow(wins)
  form <- diag(colSums(wins^2)) - wins * t(wins)
  chances <- rep(1 / count, count)
  for (iteration in seq_len(max(100L, count))) {
    slopes <- c(form %*% chances)
    if (max(abs(slopes - sum(chances * slopes))) < 0.005 / count) break
    for (class in seq_len(count)) {
      slopes <- c(form %*% chances)
      chances[class] <- chances[class] + (sum(chances * slopes) - slopes[class]) / form[class, class]
      chances <- chances / sum(chances)
    }
  }
  chances
}

.classProbabilities <- function(model, values) {
  pairwise <- pmin(pmax(plogis(-t(values) * model$probA - model$probB), 1e-7), 1 - 1e-7)
  pairs <- t(utils::combn(model$nclasses, 2L))
  couple <- function(firsts) {
    .coupleChances(replace(diag(0, model$nclasses), rbind(pairs, pairs[, 2:1]), c(firsts, 1 - firsts)))
  }
  chances <- if (model$nclasses == 2L) rbind(pairwise, 1 - pairwise) else apply(pairwise, 2L, couple)
  structure(t(chances), dimnames = list(rownames(values), model$levels[model$labels]))
}

.withValidation <- function(model, problem, count) {
  if (count < 2) stop("'cross' must be at least 2", call. = FALSE)
  folds <- unname(.shuffledFolds(nrow(problem$cases), count))
  predicted <- .heldOut(seq_along(problem$response), folds, function(known, unknown) {
    machine <- .calibratedMachine(problem, known)
    values <- .decisionValues(machine, problem$cases[unknown, , drop = FALSE])
    if (.isRegression(model)) values else as.integer(.decide(machine, values))
  })
  inFolds <- function(scores) list(vapply(folds, function(fold) mean(scores[fold]), 0), mean(scores))
  if (!.isRegression(model)) {
    model[c("accuracies", "tot.accuracy")] <- inFolds(100 * (predicted == as.integer(problem$response)))
    return(model)
  }
  model[c("MSE", "tot.MSE")] <- inFolds(((predicted - problem$response) * (model$y.scale[[2L]] %||% 1))^2)
  model$scorrcoeff <- cor(predicted, problem$response)^2
  model
}

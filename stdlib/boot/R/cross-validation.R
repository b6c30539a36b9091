# The second estimate is corrected for the smaller size of the training sets (Burman 1989).
cv.glm <- function(data, glmfit, cost = function(y, yhat) mean((y - yhat)^2), K = n) {
  n <- nrow(data)
  if (K > n || K <= 1) stop("'K' outside allowable range")
  seed <- .randomSeed()
  possible <- unique(round(n / seq_len(n %/% 2L)))
  count <- possible[which.min(abs(possible - round(K)))]
  if (count != K) warning(sprintf("'K' has been set to %f", count))
  labels <- rep(seq_len(count), ceiling(n / count))
  folds <- labels[sample.int(length(labels), n)]
  observed <- glmfit$y
  estimate <- 0
  correction <- cost(observed, fitted(glmfit))
  refit <- glmfit$call
  for (held in split(seq_len(n), folds)) {
    refit$data <- data[-held, , drop = FALSE]
    predicted <- predict(eval.parent(refit), data, type = "response")
    share <- length(held) / n
    estimate <- estimate + share * cost(observed[held], predicted[held])
    correction <- correction - share * cost(observed, predicted)
  }
  list(call = match.call(), K = count, delta = as.numeric(c(estimate, estimate + correction)), seed = seed)
}

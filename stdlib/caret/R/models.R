# The kinds of model that `train` can tune. A grid lists its candidates; `simplestFirst` orders them for ties.

.outcomeFrame <- function(x, y) `$<-`(as.data.frame(x), ".outcome", y)

.noParameters <- function(length) data.frame(parameter = "none")

.neighbourMethod <- list(
  label = "k-Nearest Neighbors",
  type = c("Classification", "Regression"),
  grid = function(length) data.frame(k = 3L + 2L * seq_len(length)),
  simplestFirst = function(grid) order(-grid$k),
  fit = function(x, y, weights, candidate, ...) {
    if (!is.null(weights)) stop("this model does not take case weights", call. = FALSE)
    if (is.factor(y)) knn3(x, y, candidate$k, ...) else knnreg(x, y, candidate$k, ...)
  },
  predict = function(fit, x) predict(fit, x, type = "class"),
  prob = function(fit, x) predict(fit, x, type = "prob")
)

# The names `dat` and `wts` show in the printed call.
.linearMethod <- list(
  label = "Linear Regression",
  type = "Regression",
  grid = function(length) data.frame(intercept = TRUE),
  fit = function(x, y, wts, candidate, ...) {
    dat <- .outcomeFrame(x, y)
    call <- call(
      "lm", if (candidate$intercept) quote(.outcome ~ .) else quote(.outcome ~ 0 + .), data = quote(dat)
    )
    if (!is.null(wts)) call$weights <- quote(wts)
    eval(as.call(c(as.list(call), list(...))))
  },
  predict = function(fit, x) predict(fit, as.data.frame(x))
)

.generalisedMethod <- list(
  label = "Generalized Linear Model",
  type = c("Classification", "Regression"),
  grid = .noParameters,
  fit = function(x, y, weights, candidate, family = if (is.factor(y)) binomial() else gaussian(), ...) {
    if (nlevels(y) > 2L) stop("glm models can only use 2-class outcomes", call. = FALSE)
    fit <- do.call(glm, list(.outcome ~ ., family, .outcomeFrame(x, y), weights = weights, ...))
    fit$call <- NULL
    fit$obsLevels <- levels(y)
    fit
  },
  predict = function(fit, x) {
    response <- predict(fit, as.data.frame(x), type = "response")
    if (is.null(fit$obsLevels)) response else fit$obsLevels[1L + (response >= 0.5)]
  },
  prob = function(fit, x) {
    response <- predict(fit, as.data.frame(x), type = "response")
    cbind(1 - response, response)
  }
)

.discriminantMethod <- function(label, fit) {
  list(
    label = label, type = "Classification", grid = .noParameters,
    fit = function(x, y, weights, candidate, ...) {
      if (!is.null(weights)) stop("this model does not take case weights", call. = FALSE)
      fit(x, y, ...)
    },
    predict = function(fit, x) predict(fit, x)$class,
    prob = function(fit, x) predict(fit, x)$posterior
  )
}

.methodNamed <- function(method) {
  switch(if (is.character(method)) method else "",
    knn = .neighbourMethod,
    lm = .linearMethod,
    glm = .generalisedMethod,
    lda = .discriminantMethod("Linear Discriminant Analysis", function(x, y, ...) MASS::lda(x, y, ...)),
    qda = .discriminantMethod("Quadratic Discriminant Analysis", function(x, y, ...) MASS::qda(x, y, ...)),
    stop("this 'method' is not supported: use \"knn\", \"lm\", \"glm\", \"lda\" or \"qda\"", call. = FALSE)
  )
}

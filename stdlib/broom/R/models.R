tidy <- function(x, ...) UseMethod("tidy")

glance <- function(x, ...) UseMethod("glance")

augment <- function(x, ...) UseMethod("augment")

.lackingMethod <- function(verb) {
  function(x, ...) {
    if (is.null(x)) return(tibble::tibble())
    stop("No `", verb, "()` method for objects of class <", class(x)[1], ">.", call. = FALSE)
  }
}

tidy.default <- .lackingMethod("tidy")
glance.default <- .lackingMethod("glance")
augment.default <- .lackingMethod("augment")

# A tibble of the arguments that are not NULL.
.table <- function(...) tibble::as_tibble(Filter(Negate(is.null), c(list(), ...)))

.columnsOf <- function(matrix, labels = colnames(matrix)) {
  setNames(lapply(seq_along(labels), function(column) unname(matrix[, column])), labels)
}

# Aliased terms, which a summary leaves out, get a row of NA.
.coefficientTable <- function(estimates, terms = rownames(estimates), intervals = NULL) {
  estimates <- estimates[match(terms, rownames(estimates)), , drop = FALSE]
  limits <- if (!is.null(intervals)) .columnsOf(matrix(intervals, ncol = 2), c("conf.low", "conf.high"))
  .table(
    list(term = terms),
    .columnsOf(estimates, c("estimate", "std.error", "statistic", "p.value")),
    limits
  )
}

tidy.lm <- function(x, conf.int = FALSE, conf.level = 0.95, exponentiate = FALSE, ...) {
  intervals <- if (conf.int) suppressMessages(confint(x, level = conf.level))
  table <- .coefficientTable(coef(summary(x)), names(coef(x)), intervals)
  scaled <- intersect(c("estimate", "conf.low", "conf.high"), names(table))
  if (exponentiate) table[scaled] <- lapply(table[scaled], exp)
  table
}

tidy.nls <- tidy.lm

tidy.summary.lm <- function(x, conf.int = FALSE, conf.level = 0.95, ...) {
  estimates <- coef(x)
  intervals <- if (conf.int) estimates[, 1] + estimates[, 2] %o% qt((1 + c(-1, 1) * conf.level) / 2, x$df[2])
  .coefficientTable(estimates, intervals = intervals)
}

.likelihoodMeasures <- function(x) {
  list(
    logLik = as.numeric(logLik(x)), AIC = AIC(x), BIC = BIC(x), deviance = deviance(x),
    df.residual = df.residual(x), nobs = nobs(x)
  )
}

.varianceMeasures <- function(summary) {
  test <- summary$fstatistic %||% rep(NA_real_, 3)
  c(
    summary[c("r.squared", "adj.r.squared", "sigma")],
    list(statistic = test[1], p.value = pf(test[1], test[2], test[3], lower.tail = FALSE), df = test[2])
  )
}

glance.lm <- function(x, ...) .table(.varianceMeasures(summary.lm(x)), .likelihoodMeasures(x))

glance.summary.lm <- function(x, ...) {
  .table(.varianceMeasures(x), list(df.residual = x$df[2], nobs = as.numeric(sum(x$df[1:2]))))
}

glance.glm <- function(x, ...) .table(x[c("null.deviance", "df.null")], .likelihoodMeasures(x))

glance.aov <- function(x, ...) glance.lm(x)[c("logLik", "AIC", "BIC", "deviance", "nobs", "r.squared")]

glance.nls <- function(x, ...) {
  .table(list(sigma = summary(x)$sigma), x$convInfo[c("isConv", "finTol")], .likelihoodMeasures(x))
}

# The data as a tibble with further columns, and with any row names as the first.
.augmented <- function(data, ...) {
  if (is.matrix(data)) data <- data.frame(data)
  hasNames <- !identical(rownames(data), as.character(seq_len(nrow(data))))
  columns <- if (hasNames) c(list(.rownames = rownames(data)), data) else c(data)
  added <- lapply(Filter(Negate(is.null), c(list(), ...)), unname)
  .table(columns[!names(columns) %in% names(added)], added)
}

.unexplained <- function(x, data, fitted) {
  response <- formula(x)[[2]]
  if (deparse1(response) %in% names(data)) return(data[[deparse1(response)]] - fitted)
  if (all(all.vars(response) %in% names(data))) eval(response, data, environment(formula(x))) - fitted
}

.influenceColumns <- function(x, ...) {
  measures <- influence(x, do.coef = FALSE)
  list(
    .hat = measures$hat, .sigma = measures$sigma, .cooksd = cooks.distance(x), .std.resid = rstandard(x, ...)
  )
}

augment.lm <- function(x, data = model.frame(x), newdata = NULL, se_fit = FALSE,
                       interval = c("none", "confidence", "prediction"), conf.level = 0.95, ...) {
  interval <- match.arg(interval)
  predicted <- suppressWarnings(predict(x, newdata, se.fit = TRUE, interval = interval, level = conf.level))
  labels <- c(".fitted", if (interval != "none") c(".lower", ".upper"))
  columns <- c(.columnsOf(as.matrix(predicted$fit), labels), list(.se.fit = if (se_fit) predicted$se.fit))
  if (is.null(newdata)) return(.augmented(data, columns, list(.resid = residuals(x)), .influenceColumns(x)))
  .augmented(newdata, columns, list(.resid = .unexplained(x, newdata, columns$.fitted)))
}

augment.glm <- function(x, data = model.frame(x), newdata = NULL,
                        type.predict = c("link", "response", "terms"),
                        type.residuals = c("deviance", "pearson"), se_fit = FALSE, ...) {
  predicted <- predict(x, newdata, type = match.arg(type.predict), se.fit = TRUE)
  columns <- list(.fitted = predicted$fit, .se.fit = if (se_fit) predicted$se.fit)
  if (!is.null(newdata)) return(.augmented(newdata, columns))
  type <- match.arg(type.residuals)
  .augmented(data, columns, list(.resid = residuals(x, type)), .influenceColumns(x, type = type))
}

.withFitted <- function(x, data) {
  fitted <- as.vector(predict(x, data))
  .augmented(data, list(.fitted = fitted, .resid = .unexplained(x, data, fitted)))
}

augment.loess <- function(x, data = model.frame(x), newdata = NULL, ...) .withFitted(x, newdata %||% data)

augment.nls <- function(x, data = NULL, newdata = NULL, ...) {
  variables <- setdiff(all.vars(formula(x)), names(coef(x)))
  .withFitted(x, newdata %||% data %||% as.data.frame(mget(variables, x$m$getEnv(), inherits = TRUE)))
}

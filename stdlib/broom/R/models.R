# Linear, generalised linear and nonlinear models.
tidy.lm <- function(x, conf.int = FALSE, conf.level = 0.95, exponentiate = FALSE, ...) {
  intervals <- if (conf.int) suppressMessages(confint(x, level = conf.level))
  .exponentiated(.coefficientTable(coef(summary(x)), names(coef(x)), intervals), exponentiate)
}

tidy.nls <- tidy.lm

tidy.summary.lm <- function(x, conf.int = FALSE, conf.level = 0.95, ...) {
  .coefficientTable(coef(x), intervals = if (conf.int) .intervalsOf(coef(x), conf.level, x$df[2]))
}

tidy.mlm <- function(x, ...) {
  tables <- lapply(summary(x), tidy.summary.lm, ...)
  dplyr::bind_rows(setNames(tables, sub("^Response ", "", names(tables))), .id = "response")
}

.likelihoodMeasures <- function(x) {
  c(.criteria(x), list(deviance = deviance(x), df.residual = df.residual(x), nobs = nobs(x)))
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

.withFitted <- function(x, data, errors = NULL) {
  fitted <- as.vector(predict(x, data))
  .augmented(data, list(.fitted = fitted, .se.fit = errors, .resid = .unexplained(x, data, fitted)))
}

augment.loess <- function(x, data = model.frame(x), newdata = NULL, se_fit = FALSE, ...) {
  data <- newdata %||% data
  .withFitted(x, data, if (se_fit) predict(x, data, se = TRUE)$se.fit)
}

augment.nls <- function(x, data = NULL, newdata = NULL, ...) {
  variables <- setdiff(all.vars(formula(x)), names(coef(x)))
  .withFitted(x, newdata %||% data %||% as.data.frame(mget(variables, x$m$getEnv(), inherits = TRUE)))
}

augment.smooth.spline <- function(x, data = x$data, ...) {
  .augmented(as.data.frame(data), list(.fitted = fitted(x), .resid = residuals(x)))
}

glance.smooth.spline <- function(x, ...) {
  .table(x[c("df", "lambda", "cv.crit", "pen.crit", "crit", "spar")], list(nobs = length(x$x)))
}

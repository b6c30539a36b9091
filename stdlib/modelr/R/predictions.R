.predictions <- function(model, data, type = NULL) {
  if (is.null(type)) predict(model, data) else predict(model, data, type = type)
}

.response <- function(model, data) eval(formula(model)[[2]], as.data.frame(data), environment(formula(model)))

.residuals <- function(model, data) .response(model, data) - predict(model, data)

add_predictions <- function(data, model, var = "pred", type = NULL) {
  data[[var]] <- .predictions(model, data, type)
  data
}

add_residuals <- function(data, model, var = "resid") {
  data[[var]] <- .residuals(model, data)
  data
}

.namedModels <- function(...) lapply(rlang::enquos(..., .named = TRUE), rlang::eval_tidy)

spread_predictions <- function(data, ..., type = NULL) {
  models <- .namedModels(...)
  Reduce(function(data, name) add_predictions(data, models[[name]], name, type), names(models), data)
}

spread_residuals <- function(data, ...) {
  models <- .namedModels(...)
  Reduce(function(data, name) add_residuals(data, models[[name]], name), names(models), data)
}

gather_predictions <- function(data, ..., .pred = "pred", .model = "model", type = NULL) {
  copies <- lapply(.namedModels(...), add_predictions, data = data, var = .pred, type = type)
  dplyr::bind_rows(copies, .id = .model)
}

gather_residuals <- function(data, ..., .resid = "resid", .model = "model") {
  dplyr::bind_rows(lapply(.namedModels(...), add_residuals, data = data, var = .resid), .id = .model)
}

mse <- function(model, data) mean(.residuals(model, data)^2, na.rm = TRUE)

rmse <- function(model, data) sqrt(mse(model, data))

mae <- function(model, data) mean(abs(.residuals(model, data)), na.rm = TRUE)

mape <- function(model, data) mean(abs(.residuals(model, data) / .response(model, data)), na.rm = TRUE)

rsae <- function(model, data) {
  sum(abs(.residuals(model, data)), na.rm = TRUE) / sum(abs(.response(model, data)), na.rm = TRUE)
}

qae <- function(model, data, probs = c(0.05, 0.25, 0.5, 0.75, 0.95)) {
  quantile(abs(.residuals(model, data)), probs, na.rm = TRUE)
}

rsquare <- function(model, data) {
  1 - var(.residuals(model, data), na.rm = TRUE) / var(.response(model, data), na.rm = TRUE)
}

na.warn <- function(object) {
  dropped <- sum(!complete.cases(object))
  if (dropped > 0) warning("Dropping ", dropped, " rows with missing values", call. = FALSE)
  na.exclude(object)
}

geom_ref_line <- function(h, v, size = 2, colour = "white") {
  if (missing(h) == missing(v)) stop("Must supply exactly one of `h` and `v`.", call. = FALSE)
  if (missing(v)) return(ggplot2::geom_hline(yintercept = h, linewidth = size, colour = colour))
  ggplot2::geom_vline(xintercept = v, linewidth = size, colour = colour)
}

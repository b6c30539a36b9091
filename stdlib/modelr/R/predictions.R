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
  dplyr::bind_rows(
    lapply(.namedModels(...), add_predictions, data = data, var = .pred, type = type),
    .id = .model
  )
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

typical <- function(x, ...) {
  if (is.numeric(x)) return(median(x, na.rm = TRUE))
  if (is.logical(x)) return(mean(x, na.rm = TRUE) >= 0.5)
  if (is.ordered(x)) return(as.character(quantile(x, 0.5, type = 1, na.rm = TRUE)))
  counts <- table(x)
  names(counts)[counts == max(counts)]
}

data_grid <- function(data, ..., .model = NULL) {
  grid <- tidyr::expand(data, ...)
  if (is.null(.model)) return(grid)
  others <- setdiff(all.vars(delete.response(terms(.model))), names(grid))
  do.call(tidyr::expand_grid, c(if (ncol(grid) > 0) list(grid), lapply(data[others], typical)))
}

seq_range <- function(x, n, by, trim = NULL, expand = NULL, pretty = FALSE) {
  if (!missing(n) && !missing(by)) stop("May only specify one of `n` and `by`", call. = FALSE)
  ends <- if (is.null(trim)) range(x, na.rm = TRUE) else unname(
    quantile(x, c(trim / 2, 1 - trim / 2), na.rm = TRUE)
  )
  if (!is.null(expand)) ends <- ends + c(-1, 1) * expand / 2 * diff(ends)
  if (!missing(n)) return(if (pretty) base::pretty(ends, n) else seq(ends[1], ends[2], length.out = n))
  if (pretty) ends <- by * c(floor(ends[1] / by), ceiling(ends[2] / by))
  seq(ends[1], ends[2], by = by)
}

model_matrix <- function(data, formula, ...) {
  tibble::as_tibble(as.data.frame(model.matrix(formula, data, ...)))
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

add_predictors <- function(f, ..., fun = "+") {
  sides <- lapply(list(f, ...), function(formula) formula[[length(formula)]])
  f[[length(f)]] <- Reduce(function(left, right) call(fun, left, right), sides)
  f
}

formulas <- function(.response, ...) {
  # Each formula may be built from those before it.
  sides <- list()
  codes <- rlang::enquos(...)
  for (position in seq_along(codes)) {
    sides[[position]] <- rlang::eval_tidy(codes[[position]], sides[nzchar(names(sides))])
    names(sides) <- names(codes)[seq_len(position)]
  }
  lapply(sides, function(formula) {
    as.formula(call("~", .response[[2]], formula[[length(formula)]]), environment(formula))
  })
}

formulae <- formulas

fit_with <- function(data, .f, .formulas, ...) {
  lapply(.formulas, function(formula) .f(formula, data = data, ...))
}

# Grids of values to predict at, and families of formulas to fit.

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
  ends <- range(x, na.rm = TRUE)
  if (!is.null(trim)) ends <- quantile(x, c(trim / 2, 1 - trim / 2), na.rm = TRUE, names = FALSE)
  if (!is.null(expand)) ends <- ends + c(-1, 1) * expand / 2 * diff(ends)
  if (!missing(n)) return(if (pretty) base::pretty(ends, n) else seq(ends[1], ends[2], length.out = n))
  if (pretty) ends <- by * c(floor(ends[1] / by), ceiling(ends[2] / by))
  seq(ends[1], ends[2], by = by)
}

model_matrix <- function(data, formula, ...) {
  tibble::as_tibble(as.data.frame(model.matrix(formula, data, ...)))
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

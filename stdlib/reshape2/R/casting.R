# From long to wide.

.splitOn <- function(expression, operator) {
  if (!is.call(expression) || !identical(expression[[1L]], as.name(operator))) return(list(expression))
  unlist(lapply(as.list(expression)[-1L], .splitOn, operator))
}

# For each dimension, the named values of its variables. "..." is all the others, and "." is none.
.castVariables <- function(data, formula, value.var) {
  if (is.character(formula)) formula <- as.formula(formula)
  if (!inherits(formula, "formula")) stop("'formula' must be a formula or a string", call. = FALSE)
  others <- lapply(setdiff(names(data), c(all.vars(formula), value.var)), as.name)
  lapply(.splitOn(formula, "~"), function(side) {
    terms <- unlist(lapply(.splitOn(side, "+"), function(term) {
      if (identical(term, as.name("..."))) others else term
    }))
    terms <- Filter(function(term) !identical(term, quote(.)), terms)
    setNames(lapply(terms, eval, data, environment(formula)), vapply(terms, deparse1, ""))
  })
}

# Adds a copy of the rows for each total, in which the variables that are summed over read "(all)".
.withMargins <- function(sides, values, margins) {
  sides <- lapply(sides, lapply, function(key) {
    factor(key, c(levels(addNA(key, TRUE)), "(all)"), exclude = NULL)
  })
  starts <- lapply(sides, function(side) c(Inf, which(isTRUE(margins) | names(side) %in% margins)))
  copies <- expand.grid(starts)
  sides <- Map(function(side, start) {
    Map(function(key, position) {
      replace(rep(key, length(start)), rep(position >= start, each = length(key)), "(all)")
    }, side, seq_along(side))
  }, sides, copies)
  list(sides = sides, values = rep(values, nrow(copies)))
}

# The combinations of a dimension's variables, in order, and which one each row has.
.castAxis <- function(keys, size, drop) {
  if (length(keys) == 0L) return(list(labels = data.frame(. = "."), index = rep(1L, size)))
  distinct <- lapply(keys, function(key) {
    seen <- sort(unique(key), na.last = TRUE)
    if (drop || !is.factor(key)) seen else factor(union(levels(key), as.character(seen)), levels(key))
  })
  index <- 1
  for (position in seq_along(keys)) {
    index <- (index - 1) * length(distinct[[position]]) + match(keys[[position]], distinct[[position]])
    if (drop) index <- match(index, sort(unique(index)))
  }
  if (!drop) return(list(labels = rev(expand.grid(rev(distinct), stringsAsFactors = FALSE)), index = index))
  list(labels = list2DF(lapply(keys, `[`, match(seq_len(max(0L, index)), index))), index = index)
}

.aggregateCells <- function(values, cells, count, aggregate, fill) {
  if (is.null(aggregate)) {
    result <- values[match(seq_len(count), cells)]
    if (!is.null(fill)) result[is.na(result)] <- fill
    return(result)
  }
  filled <- sort(unique(cells))
  summaries <- lapply(split(values, match(cells, filled)), aggregate)
  if (any(lengths(summaries) != 1L)) stop("the aggregation function must give one value", call. = FALSE)
  empty <- if (length(filled) < count) list(fill %||% aggregate(values[0L]))
  unlist(c(summaries, empty), use.names = FALSE)[match(seq_len(count), filled, length(filled) + 1L)]
}

.valueColumn <- function(data) {
  if ("value" %in% names(data)) return("value")
  last <- names(data)[ncol(data)]
  message("Using ", last, " as value column: use value.var to override.")
  last
}

.cast <- function(data, formula, fun.aggregate, ..., margins, subset, fill, drop, value.var) {
  if (!is.null(subset)) stop("'subset' is not supported: filter the data first", call. = FALSE)
  if (!value.var %in% names(data)) stop("value.var (", value.var, ") not found in input", call. = FALSE)
  long <- list(sides = .castVariables(data, formula, value.var), values = data[[value.var]])
  if (is.factor(long$values)) long$values <- as.character(long$values)
  if (!is.null(margins) && !isFALSE(margins)) long <- .withMargins(long$sides, long$values, margins)
  axes <- lapply(long$sides, .castAxis, length(long$values), drop)
  labels <- lapply(axes, `[[`, "labels")
  extents <- vapply(labels, nrow, 0L)
  strides <- cumprod(c(1, extents))[seq_along(extents)]
  cells <- 1 + Reduce(`+`, Map(function(axis, stride) (axis$index - 1) * stride, axes, strides))
  if (is.null(fun.aggregate) && anyDuplicated(cells)) {
    message("Aggregation function missing: defaulting to length")
    fun.aggregate <- length
  }
  aggregate <- if (!is.null(fun.aggregate)) function(values) match.fun(fun.aggregate)(values, ...)
  names <- lapply(labels, function(frame) do.call(paste, c(unname(frame), sep = "_")))
  list(
    cells = array(.aggregateCells(long$values, cells, prod(extents), aggregate, fill), extents, names),
    labels = labels
  )
}

acast <- function(data, formula, fun.aggregate = NULL, ..., margins = NULL, subset = NULL, fill = NULL,
                  drop = TRUE, value.var = .valueColumn(data)) {
  .cast(data, formula, fun.aggregate, ...,
    margins = margins, subset = subset, fill = fill, drop = drop, value.var = value.var
  )$cells
}

dcast <- function(data, formula, fun.aggregate = NULL, ..., margins = NULL, subset = NULL, fill = NULL,
                  drop = TRUE, value.var = .valueColumn(data)) {
  wide <- .cast(data, formula, fun.aggregate, ...,
    margins = margins, subset = subset, fill = fill, drop = drop, value.var = value.var
  )
  if (length(wide$labels) != 2L) stop("Dataframes have at most two output dimensions")
  columns <- lapply(seq_len(ncol(wide$cells)), function(column) unname(wide$cells[, column]))
  list2DF(c(wide$labels[[1L]], setNames(columns, colnames(wide$cells))))
}

recast <- function(data, formula, ..., id.var, measure.var) {
  roles <- list()
  if (!missing(id.var)) roles$id.vars <- id.var
  if (!missing(measure.var)) roles$measure.vars <- measure.var
  dcast(do.call(melt, c(list(data), roles)), formula, ...)
}

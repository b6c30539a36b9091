.interval <- function(middle, ends) .frame(y = middle, ymin = ends[[1]], ymax = ends[[2]])

mean_se <- function(x, mult = 1) {
  x <- x[!is.na(x)]
  .interval(mean(x), mean(x) + c(-1, 1) * mult * sqrt(var(x) / length(x)))
}

.present <- function(x, na.rm) if (na.rm || !anyNA(x)) x[!is.na(x)] else NA_real_
mean_sdl <- function(x, mult = 2, na.rm = TRUE) {
  x <- .present(x, na.rm)
  .interval(mean(x), mean(x) + c(-1, 1) * mult * sd(x))
}
mean_cl_normal <- function(x, conf.int = 0.95, mult = qt((1 + conf.int) / 2, sum(!is.na(x)) - 1),
                           na.rm = TRUE) {
  mean_se(.present(x, na.rm), mult)
}

mean_cl_boot <- function(x, conf.int = 0.95, B = 1000, na.rm = TRUE) {
  x <- .present(x, na.rm)
  means <- replicate(B, mean(x[sample.int(length(x), replace = TRUE)]))
  .interval(mean(x), quantile(means, (1 + c(-1, 1) * conf.int) / 2, na.rm = TRUE))
}

median_hilow <- function(x, conf.int = 0.95, na.rm = TRUE) {
  x <- .present(x, na.rm)
  .interval(median(x), quantile(x, (1 + c(-1, 1) * conf.int) / 2, na.rm = TRUE))
}

.summaryFunction <- function(fun, arguments) {
  if (is.null(fun)) return(function(values) NA_real_)
  fun <- if (is.character(fun)) {
    get0(fun, globalenv(), "function") %||% get(fun, mode = "function")
  } else {
    as_function(fun)
  }
  function(values) do.call(fun, c(list(values), arguments))
}

.withSummariser <- function(data, scales, params) {
  single <- params[c("fun", "fun.min", "fun.max")]
  if (is.null(params$fun.data) && length(.withoutNulls(single)) == 0) {
    message("No summary function supplied, defaulting to `mean_se()`")
    params$fun.data <- mean_se
  }
  whole <- .summaryFunction(params$fun.data, params$fun.args)
  parts <- lapply(setNames(single, c("y", "ymin", "ymax")), .summaryFunction, params$fun.args)
  params$summarise <- function(y) {
    if (!is.null(params$fun.data)) return(.frameOf(as.list(whole(y))))
    .frameOf(lapply(parts, function(part) unname(part(y))))
  }
  params
}

.statSummary <- .stat(
  required = c("x", "y"), orientation = "category", prepare = .withSummariser, perPanel = TRUE,
  parameters = list(fun.data = NULL, fun = NULL, fun.min = NULL, fun.max = NULL, fun.args = list()),
  compute = function(data, scales, params) {
    .byPiece(data, c("group", "x"), function(rows) {
      .keepConstants(.frameOf(c(list(x = rows$x[1], group = rows$group[1]), params$summarise(rows$y))), rows)
    })
  }
)

.statSummaryBin <- .extend(
  .statSummary, parameters = c(.statSummary$parameters, .binParameters), perPanel = FALSE,
  compute = function(data, scales, params) {
    edges <- .edgesFor(data$x, scales$x, params)
    binned <- .frame(y = data$y, bin = .binOf(data$x, edges, params$closed))
    .byPiece(.rows(binned, !is.na(binned$bin)), "bin", function(rows) {
      bin <- rows$bin[1]
      width <- if (scales$x$kind == "discrete") 0.9 else diff(edges)[bin]
      .set(params$summarise(rows$y), bin = bin, x = .middles(edges)[bin], width = width)
    })
  }
)

stat_summary <- .statLayer("summary", "pointrange")
stat_summary_bin <- .statLayer("summary_bin", "pointrange")

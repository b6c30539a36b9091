# A stat's `compute(data, scales, params)` sees one group, or one panel if `perPanel`. Before it, `prepare`
# settles the parameters and `arrange` the data of the whole layer, and `finish` sees all that was computed.
.stat <- function(...) {
  blank <- list(
    required = character(), defaults = list(), parameters = list(), optional = "weight", orientation = NULL,
    perPanel = FALSE, retransform = TRUE, consumes = "weight", complete = NULL, arrange = NULL, finish = NULL,
    prepare = function(data, scales, params) params, compute = NULL
  )
  .extend(blank, ...)
}

.weightsOf <- function(data) data[["weight"]] %||% rep(1, nrow(data))

# The numbers that an axis spans so far.
.spanOf <- function(scale) {
  if (scale$kind != "discrete") return(sort(.limitsOf(scale)))
  range(seq_along(.limitsOf(scale)), scale$spread)
}

.oneAxisOnly <- function(name, data) {
  if (.has(data, c("x", "y"))) .fail("`", name, "()` must only have an x or y aesthetic.")
}

.countDefaults <- aes(x = after_stat(count), y = after_stat(count))

.statIdentity <- .stat()
.statUnique <- .stat(
  perPanel = TRUE, consumes = NULL, compute = function(data, scales, params) .distinct(data)
)

.statManual <- .stat(
  parameters = list(fun = identity, args = list()),
  compute = function(data, scales, params) {
    .frameOf(do.call(as_function(params$fun), c(list(data), params$args)))
  }
)

.statCount <- .stat(
  required = "x|y", defaults = .countDefaults, orientation = "value", parameters = list(width = NULL),
  prepare = function(data, scales, params) {
    .oneAxisOnly("stat_count", data)
    .withUsualWidth(0.9)(data, scales, params)
  },
  compute = function(data, scales, params) {
    count <- as.vector(rowsum(as.numeric(.weightsOf(data)), data$x))
    .frame(count = count, prop = count / sum(abs(count)), x = sort(unique(data$x)), width = params$width)
  }
)

.statSum <- .stat(
  required = c("x", "y"), defaults = aes(size = after_stat(n)), perPanel = TRUE,
  compute = function(data, scales, params) {
    places <- .without(data, "weight")
    ids <- .rowRanks(places)
    counted <- .set(.firstOfEach(places, ids), n = as.vector(rowsum(.weightsOf(data), ids)))
    .set(counted, prop = counted$n / ave(counted$n, counted$group, FUN = sum))
  }
)

.statEcdf <- .stat(
  required = "x|y", defaults = aes(x = after_stat(ecdf), y = after_stat(ecdf)), orientation = "value",
  parameters = list(n = NULL, pad = TRUE),
  compute = function(data, scales, params) {
    x <- if (is.null(params[["n"]])) unique(data$x) else seq(min(data$x), max(data$x), length.out = params$n)
    if (params$pad) x <- c(-Inf, x, Inf)
    below <- c(0, cumsum(.weightsOf(data)[order(data$x)]))
    share <- below[findInterval(x, sort(data$x)) + 1] / below[length(below)]
    .frame(x = x, y = share, ecdf = share)
  }
)

.statFunction <- .stat(
  titles = list(x = "x", y = "y"), parameters = list(fun = NULL, xlim = NULL, n = 101, args = list()),
  compute = function(data, scales, params) {
    transform <- scales$x$transform %||% transform_identity()
    range <- if (!is.null(params$xlim)) {
      transform$transform(params$xlim)
    } else if (is.null(scales$x)) {
      c(0, 1)
    } else {
      .spanOf(scales$x)
    }
    x <- seq(range[1], range[2], length.out = params$n)
    y <- do.call(as_function(params$fun, globalenv()), c(list(transform$inverse(x)), params$args))
    .frame(x = x, y = (scales$y$transform$transform %||% identity)(y))
  }
)

.theoreticalQuantiles <- function(probabilities, params) {
  do.call(params$distribution, c(list(p = probabilities), params$dparams))
}

.statQq <- .stat(
  required = "sample", defaults = aes(x = after_stat(theoretical), y = after_stat(sample)),
  parameters = list(distribution = qnorm, dparams = list(), quantiles = NULL),
  compute = function(data, scales, params) {
    probabilities <- params$quantiles %||% ppoints(nrow(data))
    .frame(sample = sort(data$sample), theoretical = .theoreticalQuantiles(probabilities, params))
  }
)

.statQqLine <- .extend(
  .statQq, defaults = aes(x = after_stat(x), y = after_stat(y)),
  parameters = c(.statQq$parameters, list(line.p = c(0.25, 0.75), fullrange = FALSE)),
  compute = function(data, scales, params) {
    across <- .theoreticalQuantiles(params$line.p, params)
    up <- unname(quantile(data$sample, params$line.p))
    slope <- diff(up) / diff(across)
    intercept <- up[1] - slope * across[1]
    x <- range(.statQq$compute(data, scales, params)$theoretical)
    if (params$fullrange && !is.null(scales$x)) x <- .spanOf(scales$x)
    .frame(x = x, y = slope * x + intercept, slope = slope, intercept = intercept)
  }
)

# Gives every group of an area chart a point at each x of any group, so that they stack. A pair of points
# close on either side of each x lets a group begin or end abruptly.
.statAlign <- .stat(
  required = c("x", "y"), orientation = "asked", perPanel = TRUE,
  compute = function(data, scales, params) {
    if (length(unique(data$group)) == 1) return(data)
    groups <- .pieces(data, "group")
    crossings <- lapply(groups, function(rows) {
      before <- which(diff(rows$y < 0) != 0)
      rows$x[before] - rows$y[before] * diff(rows$x)[before] / diff(rows$y)[before]
    })
    shared <- sort(unique(c(data$x, unlist(crossings))))
    nudge <- min(diff(range(shared)) * 0.001, diff(shared) / 3)
    shared <- sort(unique(c(shared - nudge, shared, shared + nudge)))
    .bindRows(lapply(groups, function(rows) {
      if (length(unique(rows$x)) == 1) return(NULL)
      y <- approx(rows$x, rows$y, shared, ties = mean)$y
      x <- shared[!is.na(y)]
      aligned <- .frame(x = c(min(x) - nudge, x, max(x) + nudge), y = c(0, y[!is.na(y)], 0))
      .set(.keepConstants(aligned, rows), align_padding = c(TRUE, logical(length(x)), TRUE))
    }))
  }
)

# Location and scatter of a multivariate t with five degrees of freedom, by reweighting (Kent, Tyler and
# Vardi 1994), stopped as early as MASS stops it.
.robustScatter <- function(points, weights) {
  centre <- colSums(weights * points) / sum(weights)
  current <- weights * (1 + 2 / 5)
  for (iteration in 1:25) {
    previous <- current
    deviations <- sweep(points, 2, centre)
    scatter <- crossprod(sqrt(current / sum(current)) * deviations)
    current <- weights * 7 / (5 + mahalanobis(points, centre, scatter))
    centre <- colSums(current * points) / sum(current)
    if (all(abs(current - previous) < 0.01)) break
  }
  list(center = centre, cov = crossprod(sqrt(current) * deviations) / sum(weights))
}

.statEllipse <- .stat(
  required = c("x", "y"), parameters = list(type = "t", level = 0.95, segments = 51),
  compute = function(data, scales, params) {
    if (nrow(data) < 4) return(message("Too few points to calculate an ellipse"))
    points <- cbind(data$x, data$y)
    type <- arg_match0(params$type, c("t", "norm", "euclid"))
    fit <- if (type == "t") .robustScatter(points, .weightsOf(data)) else cov.wt(points, .weightsOf(data))
    shape <- if (type == "euclid") {
      params$level * diag(2)
    } else {
      sqrt(2 * qf(params$level, 2, nrow(data) - 1)) * chol(fit$cov)
    }
    angles <- (0:params$segments) * 2 * pi / params$segments
    outline <- cbind(cos(angles), sin(angles)) %*% shape
    .frame(x = fit$center[[1]] + outline[, 1], y = fit$center[[2]] + outline[, 2])
  }
)

stat_identity <- .statLayer("identity", "point")
stat_unique <- .statLayer("unique", "point")
stat_manual <- .statLayer("manual", "point")
stat_count <- .statLayer("count", "bar", "stack")
stat_sum <- .statLayer("sum", "point")
stat_ecdf <- .statLayer("ecdf", "step")
stat_qq <- .statLayer("qq", "point")
stat_qq_line <- .statLayer("qq_line", "abline")
stat_align <- .statLayer("align", "area")
stat_ellipse <- .statLayer("ellipse", "path")
geom_qq <- stat_qq
geom_qq_line <- stat_qq_line

# A curve needs no data, but a layer without rows is never computed.
.withSomeRow <- function(data) {
  data %||% function(plotted) if (.isEmpty(plotted)) .frame(group = 1) else plotted
}

stat_function <- function(mapping = NULL, data = NULL, geom = "function", ...) {
  .statLayer("function", geom)(mapping, .withSomeRow(data), ...)
}

geom_function <- function(mapping = NULL, data = NULL, ...) stat_function(mapping, data, ...)

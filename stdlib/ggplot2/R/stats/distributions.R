.densityParameters <- list(bw = "nrd0", adjust = 1, kernel = "gaussian", bounds = c(-Inf, Inf))

# With finite bounds, the mass beyond them is reflected back in.
.densityOf <- function(x, weights, range, n, params) {
  inside <- x >= params$bounds[1] & x <= params$bounds[2]
  x <- x[inside]
  weights <- weights[inside]
  if (length(x) < 2) {
    .warn("Groups with fewer than two data points have been dropped.")
    return(NULL)
  }
  bandwidth <- if (is.character(params$bw)) density(x, params$bw, n = 2)$bw else params$bw
  estimate <- function(...) {
    density(x, bandwidth, params$adjust, params$kernel, weights / sum(weights), n = n, ...)
  }
  if (any(is.finite(params$bounds))) {
    whole <- estimate()
    height <- function(at) approx(whole$x, whole$y, at, yleft = 0, yright = 0)$y
    at <- seq(max(range[1], params$bounds[1]), min(range[2], params$bounds[2]), length.out = n)
    fit <- list(
      x = at, y = height(at) + height(2 * params$bounds[1] - at) + height(2 * params$bounds[2] - at)
    )
  } else {
    fit <- estimate(from = range[1], to = range[2])
  }
  .frame(
    x = fit$x, density = fit$y, scaled = fit$y / max(fit$y), ndensity = fit$y / max(fit$y),
    count = fit$y * length(x), wdensity = fit$y * sum(weights), n = length(x)
  )
}

.statDensity <- .stat(
  required = "x|y", defaults = aes(x = after_stat(density), y = after_stat(density)), orientation = "value",
  parameters = c(.densityParameters, list(n = 512, trim = FALSE)),
  compute = function(data, scales, params) {
    range <- if (params$trim) range(data$x) else .spanOf(scales$x)
    .densityOf(data$x, .weightsOf(data), range, params$n, params)
  }
)

.withSomeX <- function(data, params) if (.has(data, "x")) data else .set(data, x = 0)

.withUsualWidth <- function(share) {
  function(data, scales, params) {
    spacing <- if (is.null(scales$x) || scales$x$kind == "discrete") 1 else resolution(data[["x"]] %||% 0)
    .extend(params, width = params[["width"]] %||% (spacing * share))
  }
}

.widthOfGroup <- function(data, params) {
  if (length(unique(data$x)) > 1) diff(range(data$x)) * 0.9 else params$width
}

.statYdensity <- .stat(
  required = c("x", "y"), orientation = "spread", prepare = .withUsualWidth(0.9),
  parameters = c(
    .densityParameters,
    list(trim = TRUE, scale = "area", width = NULL, quantiles = c(0.25, 0.5, 0.75))
  ),
  compute = function(data, scales, params) {
    bandwidth <- if (is.character(params$bw) && nrow(data) > 1) {
      density(data$y, params$bw, n = 2)$bw
    } else {
      params$bw
    }
    reach <- if (params$trim || nrow(data) < 2) 0 else 3 * bandwidth
    curve <- .densityOf(data$y, .weightsOf(data), range(data$y) + c(-reach, reach), 512, params)
    if (is.null(curve)) return(NULL)
    marked <- unname(quantile(data$y, params$quantiles))
    marks <- lapply(curve, function(column) approx(curve$x, column, marked, ties = "ordered")$y)
    marks <- .frameOf(.extend(marks, x = marked, quantile = params$quantiles))
    curve <- .bindRows(list(.rows(curve, !curve$x %in% marked), marks))
    .set(curve, y = curve$x, x = mean(range(data$x)), width = .widthOfGroup(data, params))
  },
  finish = function(data, params) {
    relative <- function(values) values / ave(values, data$PANEL, FUN = function(own) max(own, 0))
    .set(data, violinwidth = switch(arg_match0(params$scale, c("area", "count", "width")),
      area = relative(data$density),
      count = relative(data$density) * relative(data$n),
      width = data$scaled
    ))
  }
)

.weightedQuantiles <- function(values, weights, probabilities) {
  reached <- cumsum(weights[order(values)]) / sum(weights)
  sort(values)[pmin(findInterval(probabilities, reached, left.open = TRUE) + 1, length(values))]
}

.statBoxplot <- .stat(
  required = "y|x", orientation = "spread", prepare = .withUsualWidth(0.75), arrange = .withSomeX,
  parameters = list(coef = 1.5, quantile.type = 7, width = NULL), consumes = c("y", "weight"),
  compute = function(data, scales, params) {
    y <- data$y
    quartiles <- if (.has(data, "weight")) {
      .weightedQuantiles(y, data$weight, 1:3 / 4)
    } else {
      quantile(y, 1:3 / 4, names = FALSE, type = params$quantile.type)
    }
    spread <- quartiles[3] - quartiles[1]
    far <- y < quartiles[1] - params$coef * spread | y > quartiles[3] + params$coef * spread
    whiskers <- range(quartiles, y[!far])
    root <- sqrt(sum(.weightsOf(data)))
    .frame(
      ymin = whiskers[1], lower = quartiles[1], middle = quartiles[2], upper = quartiles[3],
      ymax = whiskers[2], outliers = list(y[far]), notchupper = quartiles[2] + 1.58 * spread / root,
      notchlower = quartiles[2] - 1.58 * spread / root, x = mean(range(data$x)),
      width = .widthOfGroup(data, params), relvarwidth = root
    )
  }
)

stat_density <- .statLayer("density", "area", "stack")
stat_ydensity <- .statLayer("ydensity", "violin", "dodge")
stat_boxplot <- .statLayer("boxplot", "boxplot", "dodge2")

.edgesByWidth <- function(range, width, center = NULL, boundary = NULL) {
  if (!is.null(center) && !is.null(boundary)) .fail("Only one of `boundary` and `center` may be specified.")
  if (!isTRUE(width > 0)) .fail("`binwidth` must be a number larger than 0.")
  width <- as.numeric(width)
  boundary <- as.numeric(boundary %||% if (is.null(center)) width / 2 else center - width / 2)
  origin <- boundary + floor((range[1] - boundary) / width) * width
  if ((range[2] - origin) / width > 1e6) {
    .fail("The number of histogram bins must be less than 1,000,000.\nDid you make `binwidth` too small?")
  }
  edges <- seq(origin, range[2] + (1 - 1e-8) * width, width)
  if (length(edges) == 1) c(edges, edges + width) else edges
}

.edgesByCount <- function(range, bins, center, boundary) {
  if (zero_range(range)) return(.edgesByWidth(range, 0.1, center, boundary))
  if (bins == 1) return(range)
  width <- diff(range) / (bins - 1)
  if (is.null(center)) boundary <- boundary %||% (range[1] - width / 2)
  if (!is.null(boundary) && any(range %% width == boundary %% width)) width <- diff(range) / bins
  .edgesByWidth(range, width, center, boundary)
}

.edgesFor <- function(x, scale, params) {
  given <- lapply(params[c("breaks", "binwidth", "bins")], function(one) {
    one <- .asFunctionIfFormula(one)
    if (is.function(one)) one(x) else one
  })
  if (!is.null(given$breaks)) return(sort((scale$transform$transform %||% identity)(given$breaks)))
  if (scale$kind == "discrete") return(seq(0.5, length(.limitsOf(scale)) + 0.5))
  if (!is.null(given$binwidth)) {
    return(.edgesByWidth(.spanOf(scale), given$binwidth, params$center, params$boundary))
  }
  .edgesByCount(.spanOf(scale), given$bins %||% 30, params$center, params$boundary)
}

# Edges move by a hair so that rounding does not put a value on the wrong side.
.binOf <- function(x, edges, closed) {
  right <- closed[1] == "right"
  fuzz <- rep(if (right) 1 else -1, length(edges))
  fuzz[c(1, length(edges))] <- c(-1, 1)
  widths <- diff(edges)
  .bincode(x, edges + fuzz * 1e-8 * median(widths[is.finite(widths)]), right, TRUE)
}

.middles <- function(edges) (edges[-1] + edges[-length(edges)]) / 2
.binParameters <- list(
  binwidth = NULL, bins = NULL, center = NULL, boundary = NULL, breaks = NULL, closed = "right"
)

.checkBinnable <- function(data, scales, params) {
  .oneAxisOnly("stat_bin", data)
  if (scales$x$kind == "discrete") {
    .fail(
      "`stat_bin()` requires a continuous x aesthetic.\nThe x aesthetic is discrete.\n",
      "Perhaps you want `stat=\"count\"`?"
    )
  }
  if (is.null(c(params$breaks, params$binwidth, params$bins))) {
    message("`stat_bin()` using `bins = 30`. Pick better value `binwidth`.")
  }
  params
}

.countInBins <- function(data, scales, params) {
  edges <- .edgesFor(data$x, scales$x, params)
  bin <- .binOf(data$x, edges, params$closed)
  count <- as.numeric(tabulate(bin, length(edges) - 1))
  if (.has(data, "weight")) count[count > 0] <- rowsum(as.numeric(data$weight[!is.na(bin)]), bin[!is.na(bin)])
  if (params$pad) {
    count <- c(0, count, 0)
    edges <- c(2 * edges[1] - edges[2], edges, sum(tail(edges, 2) * c(-1, 2)))
  }
  x <- .middles(edges)
  width <- diff(edges)
  density <- count / width / sum(abs(count))
  bins <- .frame(
    count = count, x = x, xmin = x - width / 2, xmax = x + width / 2, width = width, density = density,
    ncount = count / max(abs(count)), ndensity = density / max(abs(density))
  )
  switch(as.character(params$drop),
    all = , `TRUE` = .rows(bins, count != 0),
    extremes = .rows(bins, .isWithinRun(count != 0)),
    bins
  )
}

.statBin <- .stat(
  required = "x|y", defaults = .countDefaults, orientation = "value", prepare = .checkBinnable,
  parameters = c(.binParameters, list(pad = FALSE, drop = "none")), compute = .countInBins
)

stat_bin <- .statLayer("bin", "bar", "stack")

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

.statBin <- .stat(
  required = "x|y", defaults = .countDefaults, orientation = "value",
  parameters = c(.binParameters, list(pad = FALSE, drop = "none")),
  prepare = function(data, scales, params) {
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
  },
  compute = function(data, scales, params) {
    edges <- .edgesFor(data$x, scales$x, params)
    bin <- .binOf(data$x, edges, params$closed)
    count <- as.numeric(tabulate(bin, length(edges) - 1))
    if (.has(data, "weight")) {
      count[count > 0] <- rowsum(as.numeric(data$weight[!is.na(bin)]), bin[!is.na(bin)])
    }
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
    inner <- cumsum(count != 0) > 0 & rev(cumsum(rev(count != 0))) > 0
    switch(
      as.character(params$drop), all = , `TRUE` = .rows(bins, count != 0), extremes = .rows(bins, inner), bins
    )
  }
)

# The parameters for one axis of a stat that bins both.
.axisParameters <- function(params, index) {
  lapply(setNames(nm = names(.binParameters)), function(name) {
    value <- params[[name]]
    if (is.list(value) && !is.null(names(value))) return(value[[c("x", "y")[index]]])
    if (is.list(value) || length(value) == 2 && name != "breaks") value[[index]] else value
  })
}

.rectangularCells <- function(data, scales, params) {
  axes <- lapply(1:2, function(index) {
    axis <- c("x", "y")[index]
    own <- .axisParameters(params, index)
    if (is.null(own$center)) own$boundary <- own$boundary %||% 0
    edges <- .edgesFor(data[[axis]], scales[[axis]], own)
    bin <- .binOf(data[[axis]], edges, own$closed)
    list(bin = bin, middle = .middles(edges)[bin], size = diff(edges)[bin])
  })
  .frame(
    xbin = axes[[1]]$bin, ybin = axes[[2]]$bin, x = axes[[1]]$middle, y = axes[[2]]$middle,
    width = axes[[1]]$size, height = axes[[2]]$size
  )
}

# Each point goes to the nearer of two staggered lattices (Carr and others 1987).
.hexagonalCells <- function(data, scales, params) {
  size <- rep_len(
    params$binwidth %||% (c(diff(.spanOf(scales$x)), diff(.spanOf(scales$y))) / (params$bins %||% 30)), 2
  )
  origin <- floor(c(min(data$x), min(data$y)) / size) * size
  across <- (data$x - origin[1]) / size[1]
  up <- (data$y - origin[2]) / (size[2] * sqrt(3))
  distance <- function(shift) {
    (across - round(across - shift) - shift)^2 + 3 * (up - round(up - shift) - shift)^2
  }
  shift <- 0.5 * (distance(0.5) < distance(0))
  .frame(
    x = origin[1] + size[1] * (round(across - shift) + shift),
    y = origin[2] + size[2] * sqrt(3) * (round(up - shift) + shift), width = size[1], height = size[2]
  )
}

.summariseCells <- function(cells, values, summary) {
  inside <- .isComplete(cells, c("x", "y"))
  cells <- .rows(cells, inside)
  ids <- .rowIds(list(cells$y, cells$x))
  .set(
    .rows(cells, match(seq_len(max(ids)), ids)), value = unname(sapply(split(values[inside], ids), summary))
  )
}

.cellCounter <- function(locate) {
  .stat(
    required = c("x", "y"), defaults = aes(fill = after_stat(count)),
    parameters = c(.binParameters, drop = TRUE),
    compute = function(data, scales, params) {
      cells <- .summariseCells(locate(data, scales, params), .weightsOf(data), sum)
      count <- cells$value
      .set(
        cells, count = count, ncount = count / max(count), density = count / sum(count),
        ndensity = count / max(count)
      )
    }
  )
}

.cellSummariser <- function(locate) {
  .stat(
    required = c("x", "y", "z"), defaults = aes(fill = after_stat(value)), consumes = "z",
    parameters = c(.binParameters, list(drop = TRUE, fun = "mean", fun.args = list())),
    compute = function(data, scales, params) {
      cells <- .summariseCells(
        locate(data, scales, params), data$z, .summaryFunction(params$fun, params$fun.args)
      )
      if (params$drop) .rows(cells, !is.na(cells$value)) else cells
    }
  )
}

.statBin2d <- .cellCounter(.rectangularCells)
.statBinhex <- .cellCounter(.hexagonalCells)
.statBinHex <- .statBinhex
.statSummary2d <- .cellSummariser(.rectangularCells)
.statSummaryHex <- .cellSummariser(.hexagonalCells)

# Dots gather from the smallest value up, each stack as wide as a dot (Wilkinson 1999, "Dot plots").
.dotStacks <- function(values, width) {
  values <- sort(values)
  stack <- integer(length(values))
  limit <- -Inf
  for (index in seq_along(values)) {
    stack[index] <- values[index] >= limit
    if (stack[index]) limit <- values[index] + width
  }
  members <- unname(split(values, cumsum(stack)))
  .frame(x = vapply(members, function(one) mean(range(one)), 0), binwidth = width, count = lengths(members))
}

.statBindot <- .stat(
  required = "x", defaults = aes(y = after_stat(count)),
  parameters = list(
    binwidth = NULL, binaxis = "x", method = "dotdensity", binpositions = "bygroup", origin = NULL,
    right = TRUE
  ),
  prepare = function(data, scales, params) {
    if (is.null(params$binwidth)) {
      message("Bin width defaults to 1/30 of the range of the data. Pick better value with `binwidth`.")
    }
    params$binwidth <- params$binwidth %||% (diff(.spanOf(scales[[params$binaxis]])) / 30)
    if (params$binpositions == "all") params$shared <- .dotStacks(data[[params$binaxis]], params$binwidth)$x
    params
  },
  compute = function(data, scales, params) {
    values <- rep(data[[params$binaxis]], .weightsOf(data))
    if (params$method == "histodot") {
      edges <- .edgesByWidth(.spanOf(scales[[params$binaxis]]), params$binwidth, NULL, params$origin)
      values <- .middles(edges)[.binOf(values, edges, if (params$right) "right" else "left")]
    } else if (!is.null(params$shared)) {
      values <- params$shared[findInterval(values, .middles(params$shared)) + 1]
    }
    snapped <- params$method == "histodot" || !is.null(params$shared)
    stacks <- .set(.dotStacks(values, params$binwidth * if (snapped) 1e-6 else 1), binwidth = params$binwidth)
    stacks <- .set(stacks, ncount = stacks$count / max(stacks$count))
    if (params$binaxis == "y") .set(stacks, y = stacks$x, x = mean(range(data$x))) else stacks
  }
)

stat_bin <- .statLayer("bin", "bar", "stack")
stat_bin_2d <- .statLayer("bin2d", "tile")
stat_bin2d <- stat_bin_2d
stat_bin_hex <- .statLayer("binhex", "hex")
stat_binhex <- stat_bin_hex
stat_summary_2d <- .statLayer("summary_2d", "tile")
stat_summary_hex <- .statLayer("summary_hex", "hex")

# Counting and summarising in rectangular and hexagonal cells.

# The parameters for one axis of a stat that bins both.
.axisParameters <- function(params, index) {
  lapply(setNames(nm = names(.binParameters)), function(name) {
    value <- params[[name]]
    if (is.list(value) && !is.null(names(value))) return(value[[c("x", "y")[index]]])
    if (is.list(value) || length(value) == 2 && name != "breaks") value[[index]] else value
  })
}

.cellEdges <- function(data, scales, params, index) {
  axis <- c("x", "y")[index]
  own <- .axisParameters(params, index)
  if (is.null(own$center)) own$boundary <- own$boundary %||% 0
  .edgesFor(data[[axis]], scales[[axis]], own)
}

.rectangularCells <- function(data, scales, params) {
  axes <- lapply(1:2, function(index) {
    edges <- .cellEdges(data, scales, params, index)
    bin <- .binOf(data[[c("x", "y")[index]]], edges, .axisParameters(params, index)$closed)
    list(bin = bin, middle = .middles(edges)[bin], size = diff(edges)[bin])
  })
  .frame(
    xbin = axes[[1]]$bin, ybin = axes[[2]]$bin, x = axes[[1]]$middle, y = axes[[2]]$middle,
    width = axes[[1]]$size, height = axes[[2]]$size
  )
}

# A weightless point in each rectangle keeps those that are empty.
.withEveryCell <- function(data, scales, params) {
  middles <- lapply(c(x = 1, y = 2), function(index) .middles(.cellEdges(data, scales, params, index)))
  .bindRows(list(.set(data, weight = .weightsOf(data)), .set(expand.grid(middles), weight = 0)))
}

# Each point goes to the nearer of two staggered lattices (Carr and others 1987).
.hexagonalCells <- function(data, scales, params) {
  spans <- c(diff(.spanOf(scales$x)), diff(.spanOf(scales$y)))
  size <- rep_len(params$binwidth %||% (spans / (params$bins %||% 30)), 2)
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
  ids <- .rowRanks(list(cells$y, cells$x))
  .set(.firstOfEach(cells, ids), value = unname(sapply(split(values[inside], ids), summary)))
}

.cellCounter <- function(locate, ...) {
  .stat(
    required = c("x", "y"), defaults = aes(fill = after_stat(count)),
    parameters = c(.binParameters, ...),
    compute = function(data, scales, params) {
      if (isFALSE(params[["drop"]])) data <- .withEveryCell(data, scales, params)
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
      summary <- .summaryFunction(params$fun, params$fun.args)
      cells <- .summariseCells(locate(data, scales, params), data$z, summary)
      if (params$drop) .rows(cells, !is.na(cells$value)) else cells
    }
  )
}

.statBin2d <- .cellCounter(.rectangularCells, drop = TRUE)
.statBinhex <- .cellCounter(.hexagonalCells)
.statBinHex <- .statBinhex
.statSummary2d <- .cellSummariser(.rectangularCells)
.statSummaryHex <- .cellSummariser(.hexagonalCells)
stat_bin_2d <- .statLayer("bin2d", "tile")
stat_bin2d <- stat_bin_2d
stat_bin_hex <- .statLayer("binhex", "hex")
stat_binhex <- stat_bin_hex
stat_summary_2d <- .statLayer("summary_2d", "tile")
stat_summary_hex <- .statLayer("summary_hex", "hex")

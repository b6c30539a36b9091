# How the page is divided: outer margins, a grid of figures, and in each figure margins and a plot region.

.regularGrid <- function(shape, byRow) {
  list(cells = matrix(seq_len(prod(shape)), shape[1L], byrow = byRow), count = shape[1L] * shape[2L],
       widths = rep(1, shape[2L]), heights = rep(1, shape[1L]), respect = FALSE)
}

.useGrid <- function(state, grid) {
  shape <- dim(grid$cells)
  state[c("grid", "figure", "figureIn", "mex")] <- list(grid, grid$count, "grid", 1)
  state$cex <- if (max(shape) > 2L) 0.66 else if (min(shape) == 2L) 0.83 else 1
  .arrange(state)
}

.selectFigure <- function(state, position) {
  cells <- state$grid$cells
  if (position[1L] > nrow(cells)) stop("parameter \"i\" in \"mfg\" is out of range", call. = FALSE)
  if (position[2L] > ncol(cells)) stop("parameter \"j\" in \"mfg\" is out of range", call. = FALSE)
  .arrange(replace(state, c("figure", "new"), list(cells[position[1L], position[2L]], TRUE)))
}

# The edges of the grid's columns and rows as shares of `room`. Negative sizes are centimetres.
.gridEdges <- function(grid, room) {
  sizes <- list(grid$widths, grid$heights)
  free <- room - vapply(sizes, function(size) -sum(size[size < 0]) / 2.54, 0)
  unit <- free / vapply(sizes, function(size) sum(size[size > 0]), 0)
  if (grid$respect) unit[] <- min(unit)
  lapply(1:2, function(axis) {
    size <- sizes[[axis]]
    shares <- ifelse(size < 0, -size / 2.54, size * unit[axis]) / room[axis]
    (1 - sum(shares)) / 2 + c(0, cumsum(shares))
  })
}

.figureInGrid <- function(grid, figure, room) {
  if (length(grid$cells) == 1L && !grid$respect && grid$widths > 0 && grid$heights > 0) return(c(0, 1, 0, 1))
  edges <- .gridEdges(grid, room)
  held <- grid$cells == figure
  shares <- c(edges[[1L]][range(col(held)[held]) + 0:1], 1 - edges[[2L]][range(row(held)[held])[2:1] + 1:0])
  pmin(pmax(shares, 0), 1)
}

.sizeOf <- function(box) box[c(2L, 4L)] - box[c(1L, 3L)]

plot.new <- function() {
  for (hook in getHook("before.plot.new")) try(match.fun(hook)())
  state <- .plotting()
  if (!state$new || !state$started) {
    if (!state$new) state$figure <- state$figure %% state$grid$count + 1L
    if (state$figure == 1L || !state$started) .newPage(state$bg)
  }
  state[c("xlog", "ylog", "usr")] <- list(FALSE, FALSE, c(-0.04, 1.04, -0.04, 1.04))
  state <- .placeTicks(.arrange(state))
  state$started <- all(state$pin > 0) && all(state$fin > 0)
  state$new <- FALSE
  .keep(state)
  if (any(.sizeOf(state$omd) <= 0)) stop("outer margins too large (figure region too small)")
  if (!state$started) stop("figure margins too large")
  for (hook in getHook("plot.new")) try(match.fun(hook)())
  invisible()
}

frame <- plot.new

lcm <- function(x) paste(x, "cm")

layout <- function(mat, widths = rep.int(1, ncol(mat)), heights = rep.int(1, nrow(mat)), respect = FALSE) {
  mat <- as.matrix(mat)
  count <- as.integer(max(mat))
  if (!all(seq_len(count) %in% mat)) {
    stop(sprintf("layout matrix must contain at least one reference\nto each of the values {1 ... %d}",
                 count))
  }
  sizes <- function(given, wanted) {
    values <- as.numeric(sub("cm", "", given, fixed = TRUE)) * ifelse(grepl("cm", given, fixed = TRUE), -1, 1)
    c(values, rep(1, wanted))[seq_len(wanted)]
  }
  grid <- list(cells = mat, count = count, widths = sizes(widths, ncol(mat)),
               heights = sizes(heights, nrow(mat)),
               respect = any(respect != 0))
  .keep(.useGrid(.plotting(), grid))
  invisible(count)
}

layout.show <- function(n = 1) {
  previous <- par(oma = rep(2.1, 4L), mar = rep(0, 4L))
  on.exit(par(previous))
  for (figure in seq_len(n)) {
    plot.new()
    box()
    text(0.5, 0.5, figure)
  }
}

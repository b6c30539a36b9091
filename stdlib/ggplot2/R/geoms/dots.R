# Dot plots.

.stackOffsets <- function(index, count, direction) {
  switch(arg_match0(direction, c("up", "down", "center", "centerwhole")),
    up = index - 0.5, down = 0.5 - index, center = index - 1 - (count - 1) / 2,
    centerwhole = index - 1 - floor((count - 1) / 2)
  )
}

# A row for each dot, with its place in its stack.
.stackDots <- function(data, params) {
  dots <- .rows(data, rep(seq_len(nrow(data)), data$count))
  stack <- .rowRanks(unclass(dots)[c("PANEL", "x", params$binaxis, if (!params$stackgroups) "group")])
  index <- ave(stack, stack, FUN = seq_along)
  offsets <- .stackOffsets(index, tabulate(stack)[stack], params$stackdir)
  dots <- .set(dots, countidx = index, stackpos = offsets)
  reach <- switch(params$stackdir, up = c(0, 1), down = c(-1, 0), c(-0.5, 0.5))
  half <- dots$binwidth / 2
  if (params$binaxis == "x") {
    return(.set(dots, y = 0, xmin = dots$x - half, xmax = dots$x + half, ymin = reach[1], ymax = reach[2]))
  }
  reach <- reach * (params[["width"]] %||% 0.9)
  .set(dots, ymin = dots$y - half, ymax = dots$y + half, xmin = dots$x + reach[1], xmax = dots$x + reach[2])
}

.paintDots <- function(data, panel, params) {
  view <- panel[[params$binaxis]]
  upward <- (params$binaxis == "x") != panel$turned
  diameter <- params$dotsize * data$binwidth / abs(diff(view$range)) * diff(panel$box)[if (upward) 1 else 3]
  offset <- data$stackpos * diameter * params$stackratio
  at <- panel$place(data$x, data$y)
  pen <- .extend(.pen(data, params), lwd = data$stroke)
  do.call(.drawCircles, c(list(at$x + offset * !upward, at$y + offset * upward, diameter / 2), pen))
}

.geomDotplot <- .geom(
  defaults = alist(
    colour = ink, fill = ink, alpha = NA, stroke = borderwidth * 2, linetype = linetype, weight = 1,
    width = 0.9
  ),
  parameters = list(stackdir = "up", stackratio = 1, dotsize = 1, stackgroups = FALSE), sizing = "width",
  setup = .stackDots, draw = .paintDots, key = draw_key_dotplot
)

geom_dotplot <- .geomLayer("dotplot", "bindot")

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

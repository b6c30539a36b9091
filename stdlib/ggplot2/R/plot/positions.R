# A position adjusts a whole layer. It gets the layer's data and the plot's scales.

.position <- function(name, adjust) {
  structure(list(name = paste0("position_", name), adjust = adjust), class = c("Position", "gg"))
}

# Runs `adjust` on each panel of a layer that has been turned upright.
.panelwise <- function(data, adjust, sideways = FALSE) {
  sideways <- sideways || isTRUE(data[["flipped_aes"]][1])
  flip_data(.byPiece(flip_data(data, sideways), "PANEL", adjust), sideways)
}

.hasCategoriesOnY <- function(data, scales) {
  !.has(data, "flipped_aes") && scales$y$kind == "discrete" && scales$x$kind != "discrete"
}

.shifted <- function(data, across, up) {
  for (name in intersect(names(data), .xAesthetics)) data[[name]] <- data[[name]] + across
  for (name in intersect(names(data), .yAesthetics)) data[[name]] <- data[[name]] + up
  data
}

position_identity <- function() .position("identity", function(data, scales) data)

position_nudge <- function(x = NULL, y = NULL) {
  .position("nudge", function(data, scales) {
    data <- .set(data, nudge_x = x %||% data[["nudge_x"]] %||% 0, nudge_y = y %||% data[["nudge_y"]] %||% 0)
    .shifted(data, data$nudge_x, data$nudge_y)
  })
}

.withSeed <- function(seed, code) {
  if (is.null(seed)) return(code)
  if (!exists(".Random.seed", globalenv())) runif(1)
  saved <- get(".Random.seed", globalenv())
  on.exit(assign(".Random.seed", saved, globalenv()))
  set.seed(seed)
  code
}

# Jittering takes one seed from the generator and leaves it otherwise untouched, as ggplot2 does.
.jitterSeed <- function(seed) {
  if (!is.null(seed) && is.na(seed)) sample.int(.Machine$integer.max, 1L) else seed
}

.jittered <- function(data, width, height, seed) {
  noise <- function(amount) if (amount > 0) runif(nrow(data), -amount, amount) else 0
  offsets <- .withSeed(seed, lapply(c(width, height), noise))
  .shifted(data, offsets[[1]], offsets[[2]])
}

.spacing <- function(data, axis, discrete) {
  if (discrete) 1 else min(vapply(split(data[[axis]], as.integer(data$PANEL)), resolution, 0, zero = FALSE))
}

position_jitter <- function(width = NULL, height = NULL, seed = NA) {
  .position("jitter", function(data, scales) {
    usual <- function(axis) 0.4 * .spacing(data, axis, scales[[axis]]$kind == "discrete")
    amounts <- c(width %||% usual("x"), height %||% usual("y"))
    chosen <- .jitterSeed(seed)
    .byPiece(data, "PANEL", function(rows) .jittered(rows, amounts[1], amounts[2], chosen))
  })
}

.withExtent <- function(data, width) {
  if (.has(data, c("xmin", "xmax"))) return(data)
  .set(data, xmin = data$x - width / 2, xmax = data$x + width / 2)
}

.stacked <- function(data, vjust, reverse, fill) {
  anchor <- .withExtent(data, 0)$xmin
  if (!fill && vjust == 1 && !anyDuplicated(anchor)) return(data)
  rank <- if (reverse) xtfrm(data$group) else -xtfrm(data$group)
  height <- if (.has(data, "ymax")) data$ymax else data$y
  if (.has(data, c("ymin", "ymax"))) height <- ifelse(data$ymax == 0, data$ymin, data$ymax)
  negative <- height < 0 & !is.na(height)
  if (.has(data, "align_padding")) negative <- ave(negative, data$group, FUN = any)
  pile <- .rowRanks(list(anchor, negative))
  sequence <- order(pile, rank)
  amount <- replace(height, is.na(height), 0)
  top <- amount
  top[sequence] <- ave(amount[sequence], pile[sequence], FUN = cumsum)
  bottom <- top
  bottom[sequence] <- ifelse(duplicated(pile[sequence]), c(0, top[sequence][-length(top)]), 0)
  total <- if (fill) abs(ave(amount, pile, FUN = sum)) else 1
  total[total < sqrt(.Machine$double.eps)] <- 1
  low <- replace(pmin(bottom, top) / total, is.na(height), NA)
  high <- replace(pmax(bottom, top) / total, is.na(height), NA)
  .withExtent(.set(data, y = (1 - vjust) * low + vjust * high, ymin = low, ymax = high), 0)
}

.stacking <- function(name, fill) {
  function(vjust = 1, reverse = FALSE) {
    .position(name, function(data, scales) {
      .panelwise(data, function(rows) .stacked(rows, vjust, reverse, fill), .hasCategoriesOnY(data, scales))
    })
  }
}

position_stack <- .stacking("stack", FALSE)
position_fill <- .stacking("fill", TRUE)

.slotsOf <- function(data) .rowRanks(list(data$PANEL, if (.has(data, "xmin")) data$xmin else data$x))
.mostGroups <- function(data) max(tapply(data$group, .slotsOf(data), function(groups) length(unique(groups))))

.dodged <- function(data, width, count, reverse) {
  if (is.null(width) && !.has(data, c("xmin", "xmax"))) {
    .warn("Width not defined\nSet with `position_dodge(width = ...)`")
  }
  data <- .withExtent(data, width %||% 0)
  slot <- .slotsOf(data)
  width <- width %||% na.omit(data$xmax - data$xmin)[1]
  rank <- if (reverse) -xtfrm(data$group) else xtfrm(data$group)
  place <- data[["order"]] %||% ave(rank, slot, FUN = function(groups) match(groups, sort(unique(groups))))
  count <- count %||% ave(place, slot, FUN = max)
  own <- ave(data$xmax - data$xmin, slot, FUN = max) / count
  x <- (data[["x"]] %||% ((data$xmin + data$xmax) / 2)) + width * ((place - 0.5) / count - 0.5)
  data <- .set(data, order = place, xend = if (.has(data, "xend")) data$xend + x - data$x)
  .set(data, x = x, xmin = x - own / 2, xmax = x + own / 2, ymax = data[["ymax"]] %||% data[["y"]])
}

position_dodge <- function(width = NULL, preserve = "total", orientation = "x", reverse = FALSE) {
  single <- arg_match0(preserve, c("total", "single")) == "single"
  .position("dodge", function(data, scales) {
    sideways <- orientation == "y" || .hasCategoriesOnY(data, scales)
    count <- if (single) .mostGroups(flip_data(data, sideways || isTRUE(data[["flipped_aes"]][1])))
    .panelwise(data, function(rows) .dodged(rows, width, count, reverse), sideways)
  })
}

# Numbers the runs of intervals that overlap.
.overlaps <- function(data) {
  sequence <- order(data$xmin)
  reach <- cummax(replace(data$xmax, is.na(data$xmax), -Inf)[sequence])
  starts <- c(TRUE, data$xmin[sequence][-1] >= reach[-length(reach)] & diff(data$xmin[sequence]) != 0)
  replace(sequence, sequence, cumsum(starts %in% TRUE))
}

.packed <- function(data, count, padding, reverse) {
  rank <- if (reverse) -xtfrm(data$group) else xtfrm(data$group)
  data <- .rows(data, order(data[["x"]] %||% data$xmin, rank))
  run <- .overlaps(data)
  middle <- (ave(data$xmin, run, FUN = min) + ave(data$xmax, run, FUN = max)) / 2
  width <- (data$xmax - data$xmin) / (count %||% tabulate(run)[run])
  x <- middle - ave(width, run, FUN = sum) / 2 + ave(width, run, FUN = cumsum) - width / 2
  if (anyDuplicated(run)) width <- width * (1 - padding)
  data <- .set(
    data, x = x, xmin = x - width / 2, xmax = x + width / 2, order = ave(run, run, FUN = seq_along)
  )
  # ggplot2 leaves these working columns in when nothing overlaps.
  if (anyDuplicated(run)) data else .set(data, xid = run, newx = x, new_width = width)
}

position_dodge2 <- function(width = NULL, preserve = "total", padding = 0.1, reverse = FALSE) {
  single <- arg_match0(preserve, c("total", "single")) == "single"
  .position("dodge2", function(data, scales) {
    upright <- .withExtent(flip_data(data), width %||% 0)
    count <- if (single) {
      max(vapply(.pieces(upright, "PANEL"), function(rows) max(tabulate(.overlaps(rows))), 0))
    }
    .panelwise(data, function(rows) .packed(.withExtent(rows, width %||% 0), count, padding, reverse))
  })
}

position_jitterdodge <- function(jitter.width = NULL, jitter.height = 0, dodge.width = 0.75, reverse = FALSE,
                                 seed = NA) {
  seed <- .jitterSeed(seed)
  .position("jitterdodge", function(data, scales) {
    sideways <- .hasCategoriesOnY(data, scales)
    upright <- flip_data(data, sideways)
    usual <- 0.4 * .spacing(upright, "x", .upright(scales, sideways)$x$kind == "discrete")
    width <- (jitter.width %||% usual) / (.mostGroups(upright) + 2)
    .panelwise(data, sideways = sideways, function(rows) {
      .jittered(.without(.dodged(rows, dodge.width, NULL, reverse), "order"), width, jitter.height, seed)
    })
  })
}

# Screens: figure regions that can be visited in any order, each with its own parameters.

.screenParameters <- function() {
  setdiff(c("fig", "mar", "cex", "pty", "xlog", "ylog", "usr", .inlineParameters()),
          c("bg", "tck"))
}

.partOf <- function(box, shares) box[c(1L, 1L, 3L, 3L)] + shares * rep(.sizeOf(box), each = 2L)

split.screen <- function(figs, screen = device$screen, erase = TRUE) {
  device <- .deviceState()
  if (missing(figs)) return(close.screen())
  if (!is.matrix(figs)) {
    column <- rep(seq_len(figs[2L]), figs[1L])
    row <- rep(figs[1L]:1, each = figs[2L])
    figs <- cbind((column - 1) / figs[2L], column / figs[2L], (row - 1) / figs[1L], row / figs[1L])
  }
  isFirst <- !length(device$screens)
  if (isFirst && erase) plot.new()
  whole <- if (isFirst) c(0, 1, 0, 1) else device$screens[[as.character(screen)]]$fig
  numbers <- max(0L, as.integer(names(device$screens))) + seq_len(nrow(figs))
  settings <- par(.screenParameters())
  device$screens[as.character(numbers)] <- lapply(asplit(figs, 1L), function(shares) {
    replace(settings, "fig", list(.partOf(whole, as.vector(shares))))
  })
  graphics::screen(numbers[1L], new = FALSE)
  numbers
}

screen <- function(n = device$screen, new = TRUE) {
  device <- .deviceState()
  if (!length(device$screens)) return(FALSE)
  if (missing(n) && missing(new)) return(n)
  if (!(n %in% names(device$screens))) stop("invalid screen number")
  if (any(device$screen %in% names(device$screens))) device$screens[[as.character(device$screen)]] <-
    par(.screenParameters())
  par(device$screens[[as.character(n)]])
  device$screen <- as.integer(n)
  if (new) erase.screen(n)
  par(new = TRUE)
  invisible(device$screen)
}

erase.screen <- function(n = .deviceState()$screen) {
  state <- .plotting()
  area <- .partOf(state$innerBox, .deviceState()$screens[[as.character(n)]]$fig %||% c(0, 1, 0, 1))
  .clipTo(area)
  .drawRectangles(area[1L], area[3L], area[2L], area[4L], NA, state$bg)
}

close.screen <- function(n = NULL, all.screens = FALSE) {
  device <- .deviceState()
  left <- if (!all.screens) setdiff(as.integer(names(device$screens)), n)
  if (length(left) && !(device$screen %in% left)) screen(c(left[left > device$screen], left)[1L], new = FALSE)
  if (!length(left) && length(device$screens)) par(mfrow = c(1L, 1L), new = FALSE)
  device$screens <- device$screens[as.character(left)]
  if (length(left)) left else if (all.screens) invisible(FALSE) else FALSE
}

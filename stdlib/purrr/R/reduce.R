# Folds from the left. `step` gets the value so far and a position in `x`. Gives every value if `keepsAll`.
.fold <- function(x, initial, step, keepsAll) {
  if (length(x) + length(initial) == 0) {
    return(if (keepsAll) list() else stop("Must supply `.init` when `.x` is empty.", call. = FALSE))
  }
  value <- if (length(initial) > 0) initial[[1]] else x[[1]]
  positions <- if (length(initial) > 0) seq_along(x) else seq_along(x)[-1]
  values <- list(value)
  for (position in positions) {
    result <- step(value, position)
    isDone <- is.list(result) && inherits(result, "rlang_box_done")
    if (isDone && isTRUE(attr(result, "empty"))) break
    value <- if (isDone) result[[1]] else result
    if (keepsAll) values[length(values) + 1] <- list(value)
    if (isDone) break
  }
  if (!keepsAll) return(value)
  if (!is.null(names(x))) names(values) <- c(if (length(initial) > 0) ".init", names(x))[seq_along(values)]
  values
}

.foldInDirection <- function(.x, .f, .initial, .dir, .keepsAll, ...) {
  fn <- as_mapper(.f, ...)
  # The arguments are evaluated first, in case `fn` keeps them in a closure.
  apply <- function(first, second) {
    force(first)
    force(second)
    fn(first, second, ...)
  }
  forward <- function(out, i) apply(out, .x[[i]])
  backward <- function(out, i) apply(.x[[i]], out)
  if (.dir == "forward") {
    return(.fold(.x, .initial, forward, .keepsAll))
  }
  .x <- rev(.x)
  folded <- .fold(.x, .initial, backward, .keepsAll)
  if (!.keepsAll) return(folded)
  # With `.init`, purrr does not turn the names around with the values.
  if (!is.null(names(folded)) && length(.initial) > 0) names(folded)[-1] <- rev(names(folded)[-1])
  rev(folded)
}

.foldPairs <- function(.x, .y, .f, .initial, .keepsAll, ...) {
  fn <- as_mapper(.f, ...)
  lag <- 1 - length(.initial)
  if (length(.y) != length(.x) - lag) stop("`.y` must have length ", length(.x) - lag, ".", call. = FALSE)
  .fold(.x, .initial, function(out, i) forceAndCall(3, fn, out, .x[[i]], .y[[i - lag]], ...), .keepsAll)
}

reduce <- function(.x, .f, ..., .init, .dir = c("forward", "backward")) {
  .foldInDirection(.x, .f, if (!missing(.init)) list(.init), match.arg(.dir), FALSE, ...)
}

reduce2 <- function(.x, .y, .f, ..., .init) {
  .foldPairs(.x, .y, .f, if (!missing(.init)) list(.init), FALSE, ...)
}

accumulate <- function(.x, .f, ..., .init, .dir = c("forward", "backward"), .simplify = NA, .ptype = NULL) {
  values <- .foldInDirection(.x, .f, if (!missing(.init)) list(.init), match.arg(.dir), TRUE, ...)
  .simplifyIf(values, .simplify, .ptype)
}

accumulate2 <- function(.x, .y, .f, ..., .init, .simplify = NA, .ptype = NULL) {
  .simplifyIf(.foldPairs(.x, .y, .f, if (!missing(.init)) list(.init), TRUE, ...), .simplify, .ptype)
}

done <- function(x) {
  structure(list(if (!missing(x)) x), empty = missing(x), class = c("rlang_box_done", "rlang_box"))
}

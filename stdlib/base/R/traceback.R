# The calls that led to the last error.

.traceback <- function(x = NULL, max.lines = -1L) {
  calls <- if (is.null(x)) .lastCalls() else if (is.numeric(x)) .lastCalls(x + 1L) else x
  if (max.lines > 0L && length(calls)) lapply(calls, utils::head, max.lines) else calls
}

traceback <- function(x = NULL, max.lines = -1L) {
  # As in GNU R, a script keeps no record of its errors.
  calls <- if (interactive() || !is.null(x)) .traceback(if (is.numeric(x)) x + 1L else x, max.lines)
  if (length(calls) == 0L) cat("No traceback available \n")
  for (index in seq_along(calls)) {
    lines <- if (is.character(calls[[index]])) calls[[index]] else deparse(calls[[index]])
    label <- paste0(length(calls) - index + 1L, ": ")
    cat(paste0(c(label, rep(strrep(" ", nchar(label)), length(lines) - 1L)), lines), sep = "\n")
  }
  invisible(calls)
}

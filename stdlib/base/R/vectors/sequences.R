# Sequences, and rearranging a vector's elements.

sequence <- function(nvec, ...) UseMethod("sequence")

sequence.default <- function(nvec, from = 1L, by = 1L, ...) {
  runs <- if (length(nvec)) max(length(nvec), length(from), length(by)) else 0L
  nvec <- rep_len(as.integer(nvec), runs)
  if (anyNA(nvec) || any(nvec < 0L)) stop("'nvec' must be a vector of non-negative integers")
  steps <- seq_len(sum(nvec)) - rep.int(cumsum(nvec) - nvec, nvec) - 1L
  rep.int(rep_len(as.integer(from), runs), nvec) + steps * rep.int(rep_len(as.integer(by), runs), nvec)
}

replace <- function(x, list, values) {
  x[list] <- values
  x
}

unname <- function(obj, force = FALSE) {
  if (!is.null(names(obj))) names(obj) <- NULL
  if (!is.null(dimnames(obj)) && (force || !is.data.frame(obj))) dimnames(obj) <- NULL
  obj
}

arrayInd <- function(ind, .dim, .dimnames = NULL, useNames = FALSE) {
  .dim <- as.integer(.dim)
  rank <- length(.dim)
  coordinates <- matrix(0L, length(ind), rank)
  remaining <- ind - 1L
  for (axis in seq_len(rank)) {
    coordinates[, axis] <- as.integer(remaining %% .dim[axis]) + 1L
    remaining <- remaining %/% .dim[axis]
  }
  if (useNames) {
    titles <- names(.dimnames)
    if (!any(nzchar(titles))) titles <- if (rank == 2L) c("row", "col") else paste0("dim", seq_len(rank))
    dimnames(coordinates) <- list(.dimnames[[1L]][coordinates[, 1L]], titles)
  }
  coordinates
}

# `pmax` and `pmin` for objects, by their own comparison and replacement methods.
.parallelExtreme <- function(greatest, na.rm, ...) {
  operands <- list(...)
  count <- max(lengths(operands))
  fit <- function(x) if (length(x) == count || is.data.frame(x)) x else rep(x, length.out = count)
  best <- fit(operands[[1L]])
  for (operand in lapply(operands[-1L], fit)) {
    wins <- if (greatest) best < operand else best > operand
    replaced <- (wins & !is.na(wins)) | (if (na.rm) is.na(best) else is.na(operand))
    best[replaced] <- if (is.data.frame(best) && !is.list(operand)) operand[1L] else operand[replaced]
  }
  best
}


inverse.rle <- function(x, ...) {
  if (is.null(x$lengths) || is.null(x$values) || length(x$lengths) != length(x$values)) {
    stop("invalid 'rle' structure")
  }
  rep(x$values, x$lengths)
}

print.rle <- function(x, digits = getOption("digits"), prefix = "", ...) {
  parts <- vapply(unclass(x), function(part) utils::capture.output(utils::str(part, digits.d = digits))[1L],
                  "")
  labels <- c("Run Length Encoding", "  lengths:", "  values :")
  writeLines(paste0(prefix, labels, c("", parts)))
  invisible(x)
}

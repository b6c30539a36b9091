# Joining two data frames.

merge <- function(x, y, ...) UseMethod("merge")

merge.default <- function(x, y, ...) merge(as.data.frame(x), as.data.frame(y), ...)

merge.data.frame <- function(x, y, by = intersect(names(x), names(y)), by.x = by, by.y = by, all = FALSE,
                             all.x = all, all.y = all, sort = TRUE, suffixes = c(".x", ".y"), no.dups = TRUE,
                             incomparables = NULL, ...) {
  x <- as.data.frame(x)
  y <- as.data.frame(y)
  keys_x <- .keyPositions(by.x, x)
  keys_y <- .keyPositions(by.y, y)
  if (length(keys_x) != length(keys_y)) stop("'by.x' and 'by.y' specify different numbers of columns")
  if (length(keys_x) == 0L) return(.crossJoin(x, y, suffixes))
  if (length(keys_x) > 1L && !is.null(incomparables)) {
    stop("'incomparables' is supported only for merging on a single column")
  }
  left <- .splitKeys(x, keys_x)
  right <- .splitKeys(y, keys_y)
  pairs <- .matchingRows(.keyValues(left$keys), .keyValues(right$keys), sort, incomparables)
  only_x <- if (all.x) pairs$only_x
  only_y <- if (all.y) pairs$only_y
  keys <- .takeFrameRows(left$keys, c(pairs$x, only_x))
  if (length(only_y)) keys <- rbind(keys, `names<-`(.takeFrameRows(right$keys, only_y), names(keys)))
  joined <- c(
    keys,
    .takeFrameRows(left$others, c(pairs$x, only_x, rep(NA, length(only_y)))),
    .takeFrameRows(right$others, c(pairs$y, rep(NA, length(only_x)), only_y))
  )
  names(joined) <- .joinedNames(names(keys), names(left$others), names(right$others), suffixes, no.dups)
  if (!sort) return(.plainDataFrame(joined, nrow(keys)))
  if (all.x || all.y) joined <- c(.takeFrameRows(joined, .orderBy(keys)))
  .newDataFrame(joined, nrow(keys))
}

# The positions of the key columns, where zero stands for the row names.
.keyPositions <- function(by, frame) {
  by <- as.vector(by)
  invalid <- function(message) stop(message, call. = FALSE)
  if (is.character(by)) {
    candidates <- c("row.names", names(frame))
    unclear <- sum(!by %in% candidates | by %in% candidates[duplicated(candidates)])
    if (unclear == 1L) invalid("'by' must specify a uniquely valid column")
    if (unclear > 1L) invalid("'by' must specify uniquely valid columns")
    by <- match(by, candidates) - 1L
  } else if (is.logical(by)) {
    if (length(by) != length(frame)) invalid("'by' must match number of columns")
    by <- which(by)
  } else if (!is.numeric(by) && !is.null(by)) {
    invalid("'by' must specify one or more columns as numbers, names or logical")
  }
  if (any(by < 0L | by > length(frame))) invalid("'by' must match numbers of columns")
  unique(by)
}

.splitKeys <- function(frame, positions) {
  if (any(positions == 0L)) {
    frame <- cbind(Row.names = row.names(frame), frame)
    positions <- positions + 1L
  }
  others <- frame[-positions]
  names(others) <- names(frame)[-positions]
  list(keys = frame[positions], others = others)
}

# One value for each row. GNU R joins several keys as text, which decides the order of the result.
.keyValues <- function(keys) {
  if (length(keys) == 1L) return(keys[[1L]])
  ids <- .frameRowIds(keys, nrow(keys))
  do.call(paste, c(unname(as.list(.takeFrameRows(keys, which(!duplicated(ids))))), sep = "\r"))[ids]
}

# The rows of each side that share a key, by sorted key or else by its first appearance in x, and the rest.
.matchingRows <- function(x, y, sort, incomparables) {
  ids <- .frameRowIds(list(x), length(x))
  distinct <- x[!duplicated(ids)]
  found <- match(distinct, y, 0L, incomparables) > 0L
  shared <- distinct[found]
  ids <- (cumsum(found) * found)[ids]
  pairs <- .joinIds(ids, match(y, shared, 0L), length(shared))
  if (sort) {
    sorted <- order(order(order(shared))[ids[pairs$x]])
    pairs[c("x", "y")] <- list(pairs$x[sorted], pairs$y[sorted])
  }
  pairs
}

.joinedNames <- function(keys, left, right, suffixes, no.dups) {
  clashing_left <- left %in% right
  clashing_right <- right %in% c(left, if (no.dups) keys)
  left[clashing_left] <- paste0(left[clashing_left], suffixes[1L])
  right[clashing_right] <- paste0(right[clashing_right], suffixes[2L])
  joined <- c(keys, left, right)
  repeated <- sQuote(joined[duplicated(joined)])
  if (length(repeated) == 1L) warning("column name ", repeated, " is duplicated in the result", call. = FALSE)
  if (length(repeated) > 1L) {
    warning("column names ", toString(repeated), " are duplicated in the result", call. = FALSE)
  }
  joined
}

.crossJoin <- function(x, y, suffixes) {
  joined <- c(
    .takeFrameRows(x, rep(seq_len(nrow(x)), nrow(y))),
    .takeFrameRows(y, rep(seq_len(nrow(y)), each = nrow(x)))
  )
  names(joined) <- .joinedNames(character(), names(x), names(y), suffixes, FALSE)
  .plainDataFrame(joined, nrow(x) * nrow(y))
}

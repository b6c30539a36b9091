# Summaries of a data frame's columns by group.

aggregate <- function(x, ...) UseMethod("aggregate")

aggregate.default <- function(x, ...) {
  if (inherits(x, "ts")) aggregate.ts(x, ...) else aggregate.data.frame(as.data.frame(x), ...)
}

aggregate.data.frame <- function(x, by, FUN, ..., simplify = TRUE, drop = TRUE) {
  if (inherits(by, "formula")) return(aggregate.formula(x = by, data = x, FUN = FUN, ...))
  if (!is.data.frame(x)) x <- as.data.frame(x)
  FUN <- match.fun(FUN)
  if (nrow(x) == 0L) stop("no rows to aggregate")
  if (length(x) == 0L) x <- data.frame(x = rep(1, nrow(x)))[0L]
  keys <- .groupingKeys(by, nrow(x))
  complete <- which(complete.cases(keys))
  if (length(complete) < nrow(x)) {
    x <- .takeFrameRows(x, complete)
    keys <- .takeFrameRows(keys, complete)
  }
  groups <- .sortedGroups(keys, drop)
  summaries <- lapply(x, function(column) {
    results <- lapply(X = unname(split(column, groups$membership)), FUN = FUN, ...)
    if (simplify) results <- .simplifySummaries(results)
    if (drop) results else .takeFrameRows(list(results), groups$placement)[[1L]]
  })
  .newDataFrame(c(groups$keys, summaries), nrow(groups$keys))
}

.groupingKeys <- function(by, rows) {
  if (!is.list(by)) stop(simpleError("'by' must be a list", sys.call(-1L)))
  if (any(lengths(by) != rows)) stop(simpleError("arguments must have same length", sys.call(-1L)))
  headings <- names(by) %||% character(length(by))
  headings[!nzchar(headings)] <- paste0("Group.", which(!nzchar(headings)))
  .newDataFrame(setNames(lapply(by, unname), headings), rows)
}

# Groups are ordered with the first key varying fastest. Without `drop`, absent combinations are listed too.
.sortedGroups <- function(keys, drop) {
  factors <- lapply(keys, as.factor)
  ids <- .frameRowIds(factors, nrow(keys))
  firsts <- which(!duplicated(ids))
  if (length(keys)) firsts <- firsts[.orderBy(rev(lapply(factors, `[`, firsts)))]
  membership <- structure(order(ids[firsts])[ids], levels = as.character(seq_along(firsts)), class = "factor")
  if (drop) return(list(keys = .takeFrameRows(keys, firsts), membership = membership))
  everyValue <- function(key, codes) {
    if (is.factor(key)) factor(levels(key), levels(key)) else key[match(levels(codes), codes)]
  }
  grid <- expand.grid(Map(everyValue, keys, factors), KEEP.OUT.ATTRS = FALSE, stringsAsFactors = FALSE)
  placement <- match(seq_len(nrow(grid)), tapply(ids, factors)[firsts])
  list(keys = grid, membership = membership, placement = placement)
}

# Results of one length become a vector, or a matrix with a row for each group.
.simplifySummaries <- function(results) {
  size <- unique(lengths(results))
  if (length(size) != 1L || size == 0L) return(results)
  cells <- unlist(results, recursive = FALSE, use.names = size == 1L)
  if (size > 1L) {
    headings <- names(results[[1L]])
    return(matrix(cells, ncol = size, byrow = TRUE, dimnames = if (!is.null(headings)) list(NULL, headings)))
  }
  classed <- is.object(results[[1L]]) && length(unique(lapply(results, oldClass))) == 1L
  if (classed && !is.factor(cells)) cells <- do.call(c, results)
  if (is.atomic(cells)) unname(cells) else cells
}

aggregate.formula <- function(x, data, FUN, ..., subset, na.action = na.omit) {
  if (missing(x)) stop("argument 'x' is  missing -- it has been renamed from 'formula'")
  if (!inherits(x, "formula")) stop("argument 'x' must be a formula")
  if (length(x) != 3L) stop("argument 'x' must have both left and right hand sides")
  FUN <- match.fun(FUN)
  if (missing(data)) data <- NULL else if (is.array(data)) data <- as.data.frame(data)
  if (identical(x[[2L]], quote(.))) {
    x[[2L]] <- as.call(c(quote(cbind), sapply(setdiff(names(data), all.vars(x[[3L]])), as.name)))
  }
  frame <- .frameFor(x, data, if (!missing(subset)) substitute(subset), na.action)
  responses <- if (is.matrix(frame[[1L]])) as.data.frame(frame[[1L]]) else frame[1L]
  aggregate.data.frame(responses, frame[-1L], FUN = FUN, ...)
}

# The model frame, given the code of the `subset` argument.
.frameFor <- function(formula, data, subset, na.action) {
  eval(bquote(model.frame(formula, data, subset = .(subset), na.action = na.action)))
}

# Labels of rows, columns and other margins.

rownames <- function(x, do.NULL = TRUE, prefix = "row") {
  labels <- dimnames(x)[[1L]]
  if (do.NULL || !is.null(labels)) labels else paste0(prefix, seq_len(NROW(x)), recycle0 = TRUE)
}

colnames <- function(x, do.NULL = TRUE, prefix = "col") {
  if (is.data.frame(x) && do.NULL) return(names(x))
  labels <- dimnames(x)[[2L]]
  if (do.NULL || !is.null(labels)) labels else paste0(prefix, seq_len(NCOL(x)), recycle0 = TRUE)
}

`rownames<-` <- function(x, value) {
  if (is.data.frame(x)) return(`row.names<-`(x, value))
  labels <- .relabelMargin(x, 1L, value, "attempt to set 'rownames' on an object with no dimensions")
  if (!is.null(labels)) dimnames(x) <- labels
  x
}

`colnames<-` <- function(x, value) {
  if (is.data.frame(x)) return(`names<-`(x, value))
  problem <- "attempt to set 'colnames' on an object with less than two dimensions"
  labels <- .relabelMargin(x, 2L, value, problem)
  if (!is.null(labels)) dimnames(x) <- labels
  x
}

# The dimnames of `x` with one margin replaced, or NULL when there is nothing to change.
.relabelMargin <- function(x, margin, value, problem) {
  labels <- dimnames(x)
  if (is.null(labels)) {
    if (is.null(value)) return(NULL)
    labels <- vector("list", length(dim(x)))
  }
  if (length(labels) < margin) stop(simpleError(problem, sys.call(-1L)))
  labels[margin] <- list(value)
  labels
}

provideDimnames <- function(x, sep = "", base = list(LETTERS), unique = TRUE) {
  extents <- dim(x)
  labels <- dimnames(x) %||% vector("list", length(extents))
  unlabelled <- which(vapply(labels, is.null, NA))
  for (margin in unlabelled) {
    supplied <- rep_len(base[[(margin - 1L) %% length(base) + 1L]], extents[margin])
    labels[[margin]] <- if (unique) make.unique(supplied, sep = sep) else supplied
  }
  if (length(unlabelled)) dimnames(x) <- labels
  x
}

# Margins may be given by the names of the dimnames.
.marginPositions <- function(x, margins) {
  if (!is.character(margins)) return(margins)
  known <- names(dimnames(x))
  if (is.null(known)) stop(simpleError("'x' must have named dimnames", sys.call(-1L)))
  positions <- match(margins, known)
  if (anyNA(positions)) {
    stop(simpleError("not all elements of 'MARGIN' are names of dimensions", sys.call(-1L)))
  }
  positions
}

labels <- function(object, ...) UseMethod("labels")

labels.default <- function(object, ...) {
  complete <- function(given, count) {
    if (is.null(given)) as.character(seq_len(count)) else ifelse(nzchar(given), given, seq_len(count))
  }
  if (is.null(dim(object))) return(complete(names(object), length(object)))
  Map(complete, dimnames(object) %||% vector("list", length(dim(object))), dim(object))
}

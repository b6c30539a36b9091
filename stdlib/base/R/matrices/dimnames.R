# Labels of rows, columns and other margins.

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

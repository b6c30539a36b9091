# Naming elements, reordering a factor's levels, and statistics within its groups.

setNames <- function(object = nm, nm) {
  names(object) <- nm
  object
}

relevel <- function(x, ref, ...) UseMethod("relevel")

relevel.default <- function(x, ref, ...) stop("'relevel' only for (unordered) factors")

relevel.ordered <- function(x, ref, ...) stop("'relevel' only for unordered factors")

relevel.factor <- function(x, ref, ...) {
  if (length(ref) != 1L) stop("'ref' must be of length one")
  count <- nlevels(x)
  first <- if (is.character(ref)) match(ref, levels(x)) else ref
  if (is.na(first)) stop("'", ref, "' must be an existing level")
  if (first < 1 || first > count) stop("ref = ", first, " must be in 1L:", count)
  factor(x, levels = c(levels(x)[first], levels(x)[-first]), exclude = NULL)
}

reorder <- function(x, ...) UseMethod("reorder")

reorder.default <- function(x, X, FUN = mean, ..., order = is.ordered(x), decreasing = FALSE) {
  scores <- tapply(X = X, INDEX = as.factor(x), FUN = FUN, ...)
  ranked <- names(sort(scores, decreasing = decreasing, na.last = TRUE))
  structure(factor(x, levels = ranked, ordered = order), scores = scores)
}

ave <- function(x, ..., FUN = mean) {
  if (...length() == 0L) return(replace(x, TRUE, FUN(x)))
  groups <- interaction(..., drop = TRUE)
  split(x, groups) <- lapply(split(x, groups), FUN)
  x
}

# Updating lists, and moving between nested, stacked and flat forms.

modifyList <- function(x, val, keep.null = FALSE) {
  stopifnot(is.list(x), is.list(val))
  for (name in names(val)[nzchar(names(val))]) {
    entry <- val[[name]]
    if (is.list(entry) && is.list(x[[name]])) entry <- modifyList(x[[name]], entry, keep.null)
    if (keep.null) x[name] <- list(entry) else x[[name]] <- entry
  }
  x
}

as.relistable <- function(x) {
  if (!is.relistable(x)) class(x) <- c("relistable", class(x))
  x
}

is.relistable <- function(x) inherits(x, "relistable")

unlist.relistable <- function(x, recursive = TRUE, use.names = TRUE) {
  if (!recursive) warning("relist() requires recursively unlisted objects.")
  flat <- unlist(structure(x, class = setdiff(class(x), "relistable")), recursive, use.names)
  structure(flat, skeleton = x)
}

relist <- function(flesh, skeleton = attr(flesh, "skeleton")) {
  if (is.null(skeleton)) {
    stop("The 'flesh' argument does not contain a skeleton attribute.\n",
         "Either ensure you unlist a relistable object, or specify the skeleton separately.")
  }
  UseMethod("relist", skeleton)
}

relist.default <- function(flesh, skeleton = attr(flesh, "skeleton")) `names<-`(flesh, names(skeleton))

relist.list <- function(flesh, skeleton = attr(flesh, "skeleton")) {
  used <- 0L
  for (position in seq_along(skeleton)) {
    size <- length(unlist(skeleton[[position]]))
    if (size > 0L) skeleton[[position]] <- relist(flesh[used + seq_len(size)], skeleton[[position]])
    used <- used + size
  }
  skeleton
}

relist.matrix <- function(flesh, skeleton = attr(flesh, "skeleton")) {
  cells <- if (is.list(skeleton)) relist.list(flesh, c(skeleton)) else flesh
  matrix(cells, nrow(skeleton), ncol(skeleton), dimnames = dimnames(skeleton))
}

relist.factor <- function(flesh, skeleton = attr(flesh, "skeleton")) as.factor(levels(skeleton)[flesh])

stack <- function(x, ...) UseMethod("stack")

stack.data.frame <- function(x, select, drop = FALSE, ...) {
  if (!missing(select)) x <- x[.columnsSelected(substitute(select), names(x), parent.frame())]
  stack.default(x, drop)
}

stack.default <- function(x, drop = FALSE, ...) {
  x <- as.list(x)
  usable <- vapply(x, is.vector, NA)
  if (!any(usable)) stop("at least one vector element is required")
  if (!all(usable)) warning("non-vector elements will be ignored")
  x <- x[usable]
  origin <- rep(factor(names(x), levels = unique(names(x))), lengths(x))
  data.frame(values = unlist(unname(x)), ind = if (drop) droplevels(origin) else origin)
}

unstack <- function(x, ...) UseMethod("unstack")

unstack.data.frame <- function(x, form, ...) {
  unstack.default(x, if (missing(form)) stats::formula(x) else form)
}

unstack.default <- function(x, form, ...) {
  form <- stats::as.formula(form)
  if (length(form) < 3L) stop("'form' must be a two-sided formula")
  groups <- split(eval(form[[2L]], as.list(x)), eval(form[[3L]], as.list(x)))
  if (length(groups) > 1L && length(unique(lengths(groups))) > 1L) groups else data.frame(groups)
}

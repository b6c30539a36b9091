# The generics of sorting. The ordering itself is native.

sort.list <- function(x, partial = NULL, na.last = TRUE, decreasing = FALSE,
                      method = c("auto", "shell", "quick", "radix")) {
  if (is.list(x) && !is.object(x)) {
    stop("'x' must be atomic for 'sort.list', method \"shell\" and \"quick\"\n",
         "Have you called 'sort' on a list?")
  }
  if (!is.null(partial)) stop("argument 'partial' is not used (yet)")
  method <- if (match.arg(method) == "radix") "radix" else "auto"
  order(x, na.last = na.last, decreasing = decreasing, method = method)
}

sort_by <- function(x, y, ...) UseMethod("sort_by")

sort_by.default <- function(x, y, ...) x[.orderBy(y, ...)]

sort_by.data.frame <- function(x, y, ...) {
  if (inherits(y, "formula")) y <- .formulaVariables(y, x)
  x[.orderBy(y, ...), , drop = FALSE]
}

.orderBy <- function(keys, ...) {
  do.call(order, c(if (is.list(keys)) unname(as.list(keys)) else list(keys), list(...)))
}

# The values of the terms that `+` joins on the right of a formula, named by their code.
.formulaVariables <- function(formula, data) {
  summands <- function(code) {
    joined <- is.call(code) && is.name(code[[1L]]) && as.character(code[[1L]]) %in% c("+", "list")
    if (joined) do.call(c, lapply(as.list(code)[-1L], summands)) else list(code)
  }
  terms <- summands(formula[[length(formula)]])
  names(terms) <- vapply(terms, deparse1, "")
  lapply(terms, eval, data, environment(formula))
}

xtfrm <- function(x) UseMethod("xtfrm")

xtfrm.default <- function(x) {
  if (is.numeric(x)) unclass(x) else as.vector(rank(x, ties.method = "min", na.last = "keep"))
}

xtfrm.factor <- function(x) as.integer(x)

xtfrm.AsIs <- function(x) xtfrm(.withoutClass(x, "AsIs"))

xtfrm.data.frame <- function(x) stop("cannot xtfrm data frames")

# Terms objects: formulas with their expansion attached.

terms.default <- function(x, ...) {
  x$terms %||% attr(x, "terms") %||% stop("no terms component nor attribute")
}

terms.terms <- function(x, ...) x

print.terms <- function(x, ...) {
  print.default(unclass(x), ...)
  invisible(x)
}

labels.terms <- function(object, ...) attr(object, "term.labels")

.termVariables <- function(terms) as.list(attr(terms, "variables"))[-1L]

drop.terms <- function(termobj, dropx = NULL, keep.response = FALSE) {
  if (!length(dropx)) return(if (keep.response) termobj else delete.response(termobj))
  if (!inherits(termobj, "terms")) stop("'termobj' must be a object of class \"terms\"")
  .selectTerms(termobj, -dropx, keep.response)
}

`[.terms` <- function(termobj, i) .selectTerms(termobj, i, TRUE)

.selectTerms <- function(terms, positions, withResponse) {
  offsets <- vapply(.termVariables(terms)[attr(terms, "offset")], deparse1, "")
  labels <- c(attr(terms, "term.labels")[positions], offsets)
  response <- if (withResponse && attr(terms, "response")) terms[[2L]]
  reduced <- reformulate(
    if (length(labels)) labels else "1", response, attr(terms, "intercept"), environment(terms)
  )
  selected <- terms.formula(reduced, specials = names(attr(terms, "specials")))
  kept <- match(vapply(.termVariables(selected), deparse1, ""), vapply(.termVariables(terms), deparse1, ""))
  attr(selected, "predvars") <- attr(terms, "predvars")[c(1L, kept + 1L)]
  attr(selected, "dataClasses") <- attr(terms, "dataClasses")[kept]
  selected
}

drop.scope <- function(terms1, terms2) {
  lower <- if (!missing(terms2)) attr(terms(terms2), "factors")
  factor.scope(attr(terms(terms1), "factors"), list(lower = lower))$drop
}

add.scope <- function(terms1, terms2) {
  factor.scope(attr(terms(terms1), "factors"), list(upper = attr(terms(terms2), "factors")))$add
}

# The terms that can leave or join a model while every interaction keeps its margins.
factor.scope <- function(factor, scope) {
  current <- .variablesByTerm(factor)
  lower <- .variablesByTerm(scope$lower)
  upper <- .variablesByTerm(scope$upper)
  .requireTerms(lower, current, "lower scope has %s not included in model")
  if (length(upper)) .requireTerms(current, upper, "upper scope has %s not included in model")
  isMargin <- function(inner, outer) length(inner) < length(outer) && all(inner %in% outer)
  optional <- current[!current %in% lower]
  absent <- upper[!upper %in% current]
  droppable <- vapply(optional, function(term) !any(vapply(optional, isMargin, NA, inner = term)), NA)
  addable <- vapply(absent, function(term) !any(vapply(absent, isMargin, NA, outer = term)), NA)
  list(drop = as.character(names(optional)[droppable]), add = as.character(names(absent)[addable]))
}

.variablesByTerm <- function(factors) {
  if (!length(factors)) return(list())
  sapply(colnames(factors), function(term) sort(rownames(factors)[factors[, term] > 0L]), simplify = FALSE)
}

.requireTerms <- function(needed, available, problem) {
  absent <- names(needed)[!needed %in% available]
  if (!length(absent)) return()
  listed <- paste(if (length(absent) > 1L) "terms" else "term", paste(sQuote(absent), collapse = ", "))
  stop(simpleError(sprintf(problem, listed), sys.call(-1L)))
}

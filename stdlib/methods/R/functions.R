# Small questions about functions.

formalArgs <- function(def) names(formals(def))
functionBody <- body
existsFunction <- function(name, generic = TRUE, where = parent.frame()) {
  exists(name, where, mode = "function")
}

getFunction <- function(name, generic = TRUE, mustFind = TRUE, where = parent.frame()) {
  get0(name, where, mode = "function") %||% if (mustFind) stop(sprintf("no function %s found", sQuote(name)))
}

hasArg <- function(name) {
  name <- as.character(substitute(name))
  frame <- parent.frame()
  formals <- names(formals(sys.function(sys.parent())))
  if (name %in% formals) return(!eval(call("missing", as.name(name)), frame))
  "..." %in% formals && name %in% eval(quote(...names()), frame)
}

allNames <- function(x) names(x) %||% character(length(x))
el <- function(object, where) object[where][[1L]]

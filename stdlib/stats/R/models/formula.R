# Making, printing and changing formulas.

formula <- function(x, ...) UseMethod("formula")

formula.formula <- function(x, ...) x

formula.default <- function(x = NULL, env = parent.frame(), ...) {
  if (is.null(x)) return(structure(list(), class = "formula", .Environment = env))
  if (is.call(x)) {
    # Evaluating `~` is what attaches the class and the environment.
    found <- eval(x, env)
  } else if (is.list(x) || is.environment(x)) {
    found <- x$formula %||% x$terms %||% x$call$formula %||% attr(x, "formula")
    found <- if (inherits(found, "terms")) formula.terms(found) else eval(found, env)
  } else {
    found <- attr(x, "formula")
  }
  if (!inherits(found, "formula")) stop("invalid formula")
  found
}

formula.character <- function(x, env = parent.frame(), ...) {
  if (length(x) > 1L) {
    warning(
      "Using formula(x) is deprecated when x is a character vector of length > 1.\n",
      "  Consider formula(paste(x, collapse = \" \")) instead.",
      call. = FALSE
    )
  }
  parsed <- str2expression(x)[[1L]]
  if (!is.call(parsed)) stop(sprintf("invalid formula %s: not a call", deparse1(x)), call. = FALSE)
  if (identical(parsed[[1L]], quote(`(`)) || identical(parsed[[1L]], quote(`{`))) parsed <- parsed[[2L]]
  if (!is.call(parsed) || !identical(parsed[[1L]], quote(`~`))) stop("invalid formula: ", x, call. = FALSE)
  .newFormula(parsed, env)
}

formula.terms <- function(x, ...) .newFormula(x, environment(x) %||% globalenv())

formula.data.frame <- function(x, env = parent.frame(), ...) {
  if (is.null(attr(x, "terms"))) DF2formula(x, env) else formula.terms(attr(x, "terms"))
}

formula.lm <- function(x, ...) formula.terms(x$terms)

.newFormula <- function(call, env) {
  attributes(call) <- list(class = "formula", .Environment = env)
  call
}

.sumOfTerms <- function(terms) Reduce(function(left, right) call("+", left, right), terms)

DF2formula <- function(x, env = parent.frame()) {
  variables <- lapply(names(x), as.name)
  if (!length(variables)) stop("cannot create a formula from a zero-column data frame")
  if (length(variables) == 1L) return(.newFormula(call("~", variables[[1L]]), env))
  .newFormula(call("~", variables[[1L]], .sumOfTerms(variables[-1L])), env)
}

as.formula <- function(object, env = parent.frame()) {
  if (inherits(object, "formula")) object else formula(object, env = env)
}

asOneSidedFormula <- function(object) {
  if (is.expression(object)) object <- object[[1L]]
  if (is.character(object)) object <- as.name(object)
  if (!is.language(object) && !is.numeric(object)) {
    stop(sprintf("'%s' cannot be of mode '%s'", deparse1(substitute(object)), mode(object)))
  }
  if (!.isCallOf(object, "~")) return(.newFormula(call("~", object), globalenv()))
  if (length(object) != 2L) stop(sprintf("formula '%s' must be of the form '~expr'", deparse1(object)))
  as.formula(object, globalenv())
}

print.formula <- function(x, showEnv = !identical(e, .GlobalEnv), ...) {
  e <- environment(x)
  print.default(`attributes<-`(x, NULL), ...)
  if (showEnv) print(e)
  invisible(x)
}

`[.formula` <- function(x, i) {
  parts <- `attributes<-`(x, NULL)[i]
  if (length(parts) && identical(parts[[1L]], quote(`~`))) .newFormula(parts, environment(x)) else parts
}

reformulate <- function(termlabels, response = NULL, intercept = TRUE, env = parent.frame()) {
  if (!is.character(termlabels)) stop("'termlabels' must be a character vector")
  right <- if (length(termlabels)) paste(termlabels, collapse = "+") else if (intercept) "1" else "0"
  if (!intercept && length(termlabels)) right <- paste(right, "- 1")
  if (is.null(response)) return(.newFormula(call("~", str2lang(right)), env))
  if (is.character(response)) {
    if (length(response) != 1L) stop("'response' must be a character string, or a symbol or call")
    response <- tryCatch(str2lang(response), error = function(condition) as.name(response))
  }
  .newFormula(call("~", response, str2lang(right)), env)
}

update <- function(object, ...) UseMethod("update")

update.formula <- function(object, new, ...) {
  object <- as.formula(object)
  formula.terms(terms.formula(.fillFormula(object, as.formula(new)), simplify = TRUE))
}

update.default <- function(object, formula., ..., evaluate = TRUE) {
  call <- getCall(object)
  if (is.null(call)) stop("need an object with call component")
  if (!missing(formula.)) call$formula <- update(formula(object), formula.)
  changes <- match.call(expand.dots = FALSE)$...
  for (position in seq_along(changes)) {
    name <- names(changes)[position] %||% ""
    if (nzchar(name) && name %in% names(call)) {
      call[[name]] <- changes[[position]]
    } else {
      call <- as.call(c(as.list(call), changes[position]))
    }
  }
  if (evaluate) eval(call, parent.frame()) else call
}

getCall <- function(x, ...) UseMethod("getCall")

getCall.default <- function(x, ...) getElement(x, "call")

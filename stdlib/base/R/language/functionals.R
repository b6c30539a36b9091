Map <- function(f, ...) {
  f <- match.fun(f)
  mapply(FUN = f, ..., SIMPLIFY = FALSE)
}

.mapply <- function(FUN, dots, MoreArgs) {
  do.call(mapply, c(list(FUN = FUN), dots, list(MoreArgs = MoreArgs, SIMPLIFY = FALSE, USE.NAMES = FALSE)))
}

Filter <- function(f, x) {
  f <- match.fun(f)
  x[which(as.logical(unlist(sapply(x, f, USE.NAMES = FALSE))))]
}

Position <- function(f, x, right = FALSE, nomatch = NA_integer_) {
  f <- match.fun(f)
  for (position in if (right) rev(seq_along(x)) else seq_along(x)) {
    if (f(x[[position]])) return(position)
  }
  nomatch
}

Find <- function(f, x, right = FALSE, nomatch = NULL) {
  position <- Position(match.fun(f), x, right, nomatch = 0L)
  if (position > 0L) x[[position]] else nomatch
}

Negate <- function(f) {
  f <- match.fun(f)
  function(...) !f(...)
}

Vectorize <- function(FUN, vectorize.args = arg.names, SIMPLIFY = TRUE, USE.NAMES = TRUE) {
  arg.names <- setdiff(names(formals(FUN)), "...")
  vectorize.args <- as.character(vectorize.args)
  if (length(vectorize.args) == 0L) return(FUN)
  if (!all(vectorize.args %in% arg.names)) stop("must specify names of formal arguments for 'vectorize'")
  settings <- list(FUN = FUN, SIMPLIFY = SIMPLIFY, USE.NAMES = USE.NAMES)
  vectorised <- function() .mapOverCall(match.call(), parent.frame(), vectorize.args, settings)
  formals(vectorised) <- formals(FUN)
  vectorised
}

.mapOverCall <- function(call, envir, varying, settings) {
  given <- lapply(as.list(call)[-1L], eval, envir)
  varies <- (names(given) %||% character(length(given))) %in% varying
  do.call(mapply, c(settings, given[varies], list(MoreArgs = given[!varies])), quote = TRUE)
}

eapply <- function(env, FUN, ..., all.names = FALSE, USE.NAMES = TRUE) {
  results <- lapply(as.list.environment(env, all.names = all.names), match.fun(FUN), ...)
  if (USE.NAMES) results else unname(results)
}

rapply <- function(object, f, classes = "ANY", deflt = NULL, how = c("unlist", "replace", "list"), ...) {
  how <- match.arg(how)
  f <- match.fun(f)
  if (!is.list(object) && !is.expression(object)) stop("'object' must be a list or expression")
  visit <- function(item) {
    if (is.list(item) || is.expression(item)) {
      visited <- lapply(unclass(item), visit)
      if (how != "replace") return(visited)
      if (is.expression(item)) visited <- as.expression(visited)
      attributes(visited) <- attributes(item)
      return(visited)
    }
    if (identical(classes, "ANY") || any(.class2(item) %in% classes)) return(f(item, ...))
    if (how == "replace") item else deflt
  }
  if (how == "unlist") unlist(visit(object)) else visit(object)
}

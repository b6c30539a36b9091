identity <- function(x) x

as.function <- function(x, ...) UseMethod("as.function")

as.list.function <- function(x, ...) c(as.list(formals(x)), list(body(x)))

`body<-` <- function(fun, envir = environment(fun), value) {
  if (is.expression(value)) value <- value[[1L]]
  as.function(c(as.list(formals(fun)), list(value)), envir)
}

`formals<-` <- function(fun, envir = environment(fun), value) {
  as.function(c(as.list(value), list(body(fun))), envir)
}

eval.parent <- function(expr, n = 1) {
  envir <- parent.frame(n + 1)
  eval(expr, envir)
}

enquote <- function(cl) as.call(list(quote(base::quote), cl))

forceAndCall <- function(n, FUN, ...) {
  for (position in seq_len(min(n, ...length()))) ...elt(position)
  FUN(...)
}

dynGet <- function(x, ifnotfound = stop(gettextf("%s not found", sQuote(x))), minframe = 1L,
                   inherits = FALSE) {
  for (depth in rev(seq_len(sys.nframe() - 1L))) {
    if (depth < minframe) break
    frame <- sys.frame(depth)
    if (exists(x, envir = frame, inherits = inherits)) return(get(x, envir = frame, inherits = inherits))
  }
  ifnotfound
}

pos.to.env <- function(x) if (x == -1) parent.frame(2L) else as.environment(x)

.Primitive <- function(name) {
  found <- get0(name, baseenv())
  if (!is.primitive(found)) stop("no such primitive function")
  found
}

.Internal <- function(call) stop(".Internal() reaches into GNU R's C code, which Rivet does not have")

.S3method <- function(generic, class, method) {
  if (missing(method)) method <- get(paste(generic, class, sep = "."), parent.frame())
  registerS3method(generic, class, method)
  invisible(method)
}

dontCheck <- identity

callCC <- function(fun) {
  leave <- function(value) invokeRestart(restart, value)
  withRestarts(
    {
      restart <- findRestart("leave")
      fun(leave)
    },
    leave = identity
  )
}

Tailcall <- function(FUN, ...) {
  call <- sys.call()[-1L]
  if (is.character(call[[1L]])) call[[1L]] <- as.name(call[[1L]])
  .tailCall(call, parent.frame(), parent.frame())
}

Exec <- function(expr, envir = parent.frame()) {
  .tailCall(if (is.expression(expr)) expr[[1L]] else expr, envir, parent.frame())
}

sys.status <- function() list(sys.calls = sys.calls(), sys.parents = sys.parents(), sys.frames = sys.frames())

builtins <- function(internal = FALSE) {
  if (internal) stop("argument 'internal' is not supported in Rivet")
  rev(ls(baseenv(), all.names = TRUE))
}

# For a method whose original has arguments that ours lacks, and that would otherwise vanish into `...`.
.refuseInDots <- function(...) {
  given <- intersect(eval(quote(...names()), parent.frame()), c(...))
  if (length(given) == 0L) return(invisible())
  stop(simpleError(sprintf("argument '%s' is not supported in Rivet", given[1L]), sys.call(-1L)))
}

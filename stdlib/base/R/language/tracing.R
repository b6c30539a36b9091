# `trace` replaces a function by one that runs extra code, and keeps the original in an attribute.

trace <- function(what, tracer = NULL, exit = NULL, at = numeric(), print = TRUE,
                  where = topenv(parent.frame())) {
  name <- if (is.character(what)) what else deparse(substitute(what))
  original <- .untraced(get(name, where, mode = "function"))
  announcing <- function(code, moment) {
    code <- if (is.language(code)) code else as.call(list(match.fun(code)))
    bquote({
      if (.(print) && tracingState()) cat("Tracing", deparse(sys.call())[1L], .(moment), "\n")
      if (tracingState()) .(code)
    })
  }
  code <- body(original) %||% as.call(c(original, lapply(names(formals(args(original))), as.name)))
  isPlain <- is.null(tracer) && is.null(exit)
  if (isPlain) {
    code <- call("{", quote(if (tracingState()) cat("trace: ", deparse(sys.call())[1L], "\n", sep = "")),
                 code)
  }
  for (step in at) code[[step]] <- call("{", announcing(tracer, paste("step", step)), code[[step]])
  if (!is.null(tracer) && length(at) == 0L) code <- call("{", announcing(tracer, "on entry"), code)
  if (!is.null(exit)) code <- call("{", call("on.exit", announcing(exit, "on exit")), code)
  traced <- as.function(c(formals(args(original)), code), environment(original) %||% globalenv())
  .rebind(name, structure(traced, original = original), where)
  if (isPlain) invisible() else name
}

.rebind <- function(name, value, where) {
  while (!exists(name, where, mode = "function", inherits = FALSE)) where <- parent.env(where)
  if (bindingIsLocked(name, where)) {
    unlockBinding(name, where)
    on.exit(lockBinding(name, where))
  }
  assign(name, value, where)
}

.untraced <- function(fun) attr(fun, "original") %||% fun

untrace <- function(what, where = topenv(parent.frame())) {
  name <- if (is.character(what)) what else deparse(substitute(what))
  .rebind(name, .untraced(get(name, where, mode = "function")), where)
  invisible()
}

.tracing <- list2env(list(on = TRUE))

tracingState <- function(on = NULL) {
  previous <- .tracing$on
  if (!is.null(on)) assign("on", on, .tracing)
  previous
}

# Rivet compiles whatever runs often, so asking for it changes neither results nor speed.

cmpfun <- function(f, options = NULL) if (is.function(f)) f else stop("cannot compile a non-function")

.settings <- list2env(list(level = 3L))

enableJIT <- function(level) {
  previous <- .settings$level
  if (level >= 0) assign("level", as.integer(level), .settings)
  previous
}

# The JavaScript engine collects garbage when it sees fit, so this only reports, in GNU R's units.
gc <- function(verbose = getOption("verbose"), reset = FALSE, full = TRUE) {
  bytes <- .memoryInUse()
  usage <- cbind(round(bytes / c(56, 8)), round(bytes / 2^20, 1))
  report <- cbind(usage, NA, NA, usage)
  dimnames(report) <- list(c("Ncells", "Vcells"), c("used", "(Mb)", "gc trigger", "(Mb)", "max used", "(Mb)"))
  report
}

gcinfo <- function(verbose) {
  if (isTRUE(verbose)) stop("Rivet cannot report on garbage collection, which the JavaScript engine does")
  invisible(FALSE)
}

# Since collection cannot be seen, the end of the session is the one moment at which a finalizer can run.
reg.finalizer <- function(e, f, onexit = FALSE) {
  if (!is.environment(e)) stop("first argument must be environment or external pointer")
  if (!is.function(f)) stop("second argument must be a function")
  if (onexit) .atExit(function() f(e))
  NULL
}

untracemem <- function(x) invisible()
retracemem <- function(x, previous = NULL) invisible(tracemem(x))

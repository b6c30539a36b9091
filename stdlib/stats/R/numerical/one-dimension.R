# Roots, minima and integrals of functions of one variable.

uniroot <- function(f, interval, ..., lower = min(interval), upper = max(interval), f.lower = f(lower, ...),
                    f.upper = f(upper, ...), extendInt = c("no", "yes", "downX", "upX"), check.conv = FALSE,
                    tol = .Machine$double.eps^0.25, maxiter = 1000, trace = 0) {
  f <- match.fun(f)
  if (!missing(interval) && length(interval) != 2L) stop("'interval' must be a vector of length 2")
  if (!is.numeric(lower) || !is.numeric(upper) || lower >= upper) stop("lower < upper  is not fulfilled")
  if (is.na(f.lower)) stop("f.lower = f(lower) is NA")
  if (is.na(f.upper)) stop("f.upper = f(upper) is NA")
  at <- function(x) f(x, ...)
  bracket <- list(ends = c(lower, upper), values = c(f.lower, f.upper), steps = NA_integer_)
  extension <- match.arg(extendInt)
  if (extension != "no") bracket <- .extendBracket(at, bracket, extension, maxiter, trace)
  if (!isTRUE(prod(sign(bracket$values)) <= 0)) {
    if (is.na(bracket$steps)) stop("f() values at end points not of opposite sign")
    stop("did not succeed extending the interval endpoints for f(lower) * f(upper) <= 0")
  }
  found <- .brentRoot(at, bracket$ends, bracket$values, tol, maxiter)
  if (!found$converged) (if (check.conv) stop else warning)("_NOT_ converged in ", maxiter, " iterations")
  list(
    root = found$root, f.root = at(found$root), iter = sum(found$steps, bracket$steps, na.rm = TRUE),
    init.it = bracket$steps, estim.prec = found$precision
  )
}

# Moves ends outwards, by steps that double, until the function changes sign between them.
.extendBracket <- function(f, bracket, extension, mostSteps, trace) {
  slope <- switch(extension, upX = 1, downX = -1, yes = 0)
  wrongEnds <- function() {
    if (slope == 0) return(if (isTRUE(prod(bracket$values) > 0)) which(is.finite(bracket$ends)))
    which(slope * c(1, -1) * bracket$values > 0 & is.finite(bracket$ends))[1L]
  }
  if (!any(wrongEnds() > 0L, na.rm = TRUE)) return(bracket)
  if (trace) {
    cat(sprintf("search in [%g,%g]%s", bracket$ends[1L], bracket$ends[2L], if (trace >= 2) "\n" else " ... "))
  }
  strides <- c(-0.01, 0.01) * pmax(1e-4, abs(bracket$ends))
  bracket$steps <- 0L
  while (any(wrongEnds() > 0L, na.rm = TRUE)) {
    bracket$steps <- bracket$steps + 1L
    if (bracket$steps > mostSteps) {
      .stopInCaller(paste("no sign change found in", mostSteps, "iterations"))
    }
    for (end in wrongEnds()) {
      value <- f(bracket$ends[end] + strides[end])
      if (!is.na(value)) {
        bracket$ends[end] <- bracket$ends[end] + strides[end]
        bracket$values[end] <- value
      }
      strides[end] <- strides[end] * if (is.na(value)) 0.5 else 2
    }
    if (trace >= 2) .traceExtension(bracket$ends, if (slope != 0) end)
  }
  if (trace == 1) {
    cat(sprintf("extended to [%g, %g] in %d steps\n", bracket$ends[1L], bracket$ends[2L], bracket$steps))
  }
  bracket
}

.traceExtension <- function(ends, moved) {
  if (is.null(moved)) return(cat(sprintf(" .. modified lower,upper: (%15g,%15g)\n", ends[1L], ends[2L])))
  cat(sprintf(" .. modified %s: %g\n", c("lower", "upper")[moved], ends[moved]))
}

optimize <- function(f, interval, ..., lower = min(interval), upper = max(interval), maximum = FALSE,
                     tol = .Machine$double.eps^0.25) {
  f <- match.fun(f)
  if (!is.finite(lower)) stop("invalid 'xmin' value")
  if (!is.finite(upper)) stop("invalid 'xmax' value")
  if (lower >= upper) stop("'xmin' not less than 'xmax'")
  best <- .brentMinimum(if (maximum) function(x) -f(x, ...) else function(x) f(x, ...), lower, upper, tol)
  `names<-`(list(best, f(best, ...)), c(if (maximum) "maximum" else "minimum", "objective"))
}

optimise <- optimize

integrate <- function(f, lower, upper, ..., subdivisions = 100L, rel.tol = .Machine$double.eps^0.25,
                      abs.tol = rel.tol, stop.on.error = TRUE, keep.xy = FALSE, aux = NULL) {
  f <- match.fun(f)
  if (subdivisions < 1L || (abs.tol <= 0 && rel.tol < 50 * .Machine$double.eps)) {
    stop("invalid parameter values")
  }
  stopifnot(length(lower) == 1, length(upper) == 1)
  if (is.na(lower) || is.na(upper)) stop("a limit is NA or NaN")
  result <- .adaptiveIntegral(function(x) f(x, ...), lower, upper, abs.tol, rel.tol, subdivisions)
  if (stop.on.error && result$message != "OK") stop(result$message)
  result$call <- match.call()
  structure(result, class = "integrate")
}

print.integrate <- function(x, digits = getOption("digits"), ...) {
  if (x$message == "OK") {
    cat(
      format(x$value, digits = digits), " with absolute error < ", format(x$abs.error, digits = 2L), "\n",
      sep = ""
    )
  } else {
    cat("failed with message ", sQuote(x$message), "\n", sep = "")
  }
  invisible(x)
}

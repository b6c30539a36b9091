.checkAgreement <- function(values, check) {
  agree <- if (is.function(check)) {
    check(values)
  } else {
    same <- switch(match.arg(check, c("equal", "equivalent", "identical")),
      equal = all.equal,
      equivalent = function(first, other) all.equal(first, other, check.attributes = FALSE),
      identical = identical
    )
    all(vapply(values[-1L], function(value) isTRUE(same(values[[1L]], value)), NA))
  }
  if (!isTRUE(agree)) stop("Input expressions are not equivalent.", call. = FALSE)
}

microbenchmark <- function(..., list = NULL, times = 100L, unit = NULL, check = NULL, control = NULL,
                           setup = NULL) {
  expressions <- c(as.list(substitute(list(...)))[-1L], list)
  labels <- vapply(expressions, function(code) paste(deparse(code), collapse = " "), "", USE.NAMES = FALSE)
  named <- nzchar(names(expressions) %||% character(length(labels)))
  labels[named] <- names(expressions)[named]
  setup <- substitute(setup)
  scope <- new.env(parent = parent.frame())
  if (!is.null(check)) {
    eval(setup, scope)
    .checkAgreement(lapply(expressions, eval, scope), check)
  }
  turns <- rep(seq_along(expressions), times)
  order <- match.arg(control$order, c("random", "inorder", "block"))
  turns <- switch(order, random = turns[sample.int(length(turns))], inorder = turns, block = sort(turns))
  timings <- data.frame(expr = factor(labels[turns], unique(labels)))
  timings$time <- .timeEach(expressions[turns], setup, scope)
  structure(timings, class = c("microbenchmark", "data.frame"), unit = unit %||% "t")
}

.nanosecondsIn <- c(nanoseconds = 1, microseconds = 1e3, milliseconds = 1e6, seconds = 1e9)

# The default, "t", is the largest unit in which the quickest time is at least one.
.unitNamed <- function(unit, times) {
  if (unit == "t") return(names(.nanosecondsIn)[max(1L, findInterval(min(times), .nanosecondsIn))])
  short <- c(ns = "nanoseconds", us = "microseconds", ms = "milliseconds", s = "seconds")
  match.arg(if (unit %in% names(short)) short[[unit]] else unit, c(unname(short), "relative"))
}

summary.microbenchmark <- function(object, unit = attr(object, "unit") %||% "t", ...) {
  unit <- .unitNamed(unit, object$time)
  times <- split(object$time, object$expr)
  figures <- t(vapply(times, function(time) append(fivenum(time), mean(time), 2L), numeric(6L)))
  colnames(figures) <- c("min", "lq", "mean", "median", "uq", "max")
  divisor <- if (unit == "relative") figures[which.min(figures[, "median"]), ] else .nanosecondsIn[[unit]]
  figures <- t(t(figures) / divisor)
  expr <- factor(names(times), names(times))
  structure(data.frame(expr, figures, neval = as.double(lengths(times)), row.names = NULL), unit = unit)
}

print.microbenchmark <- function(x, unit = attr(x, "unit") %||% "t", order = NULL, signif = NULL, ...) {
  table <- summary(x, unit = unit)
  cat("Unit: ", attr(table, "unit"), "\n", sep = "")
  if (!is.null(signif)) table[2:7] <- lapply(table[2:7], base::signif, signif)
  if (!is.null(order)) table <- table[base::order(table[[order]]), ]
  print(table, ..., row.names = FALSE)
  invisible(x)
}

boxplot.microbenchmark <- function(x, unit = "t", log = TRUE, xlab = "Expression", ylab = NULL, ...) {
  unit <- .unitNamed(unit, x$time)
  times <- split(pmax(x$time, 1) / .nanosecondsIn[[unit]], x$expr)
  boxplot(times, log = if (log) "y" else "", xlab = xlab, ylab = ylab %||% sprintf("Time (%s)", unit), ...)
}

# Time at risk and events, summed within groups.

pyears <- function(formula, data, weights, subset, na.action, rmap, ratetable, scale = 365.25,
                   data.frame = FALSE) {
  if (!missing(rmap) || !missing(ratetable)) stop("rate tables are not supported in Rivet")
  call <- match.call()
  frame <- .frameOfCall(call, parent.frame())
  response <- unclass(as.matrix(frame[[1L]]))
  is_survival <- inherits(frame[[1L]], "Surv")
  time <- if (is_survival && ncol(response) == 3L) response[, 2L] - response[, 1L] else response[, 1L]
  if (any(time < 0)) stop("Negative follow up time")
  weights <- model.weights(frame) %||% 1
  groups <- frame[setdiff(names(frame)[-1L], "(weights)")]
  total <- function(values) {
    if (length(groups)) tapply(values, lapply(groups, as.factor), sum, default = 0) else sum(values)
  }
  tables <- list(pyears = total(weights * time) / scale, n = total(rep(1, length(time))))
  events <- if (ncol(response) > 1L) list(event = total(weights * response[, ncol(response)]))
  fixed <- list(offtable = 0, tcut = FALSE)
  parts <- if (data.frame) {
    c(list(data = .occupiedCells(groups, c(tables, events))), fixed)
  } else {
    c(tables, fixed, events)
  }
  result <- c(list(call = call), parts, observations = nrow(frame), terms = attr(frame, "terms"))
  result$na.action <- attr(frame, "na.action")
  structure(result, class = "pyears")
}

.occupiedCells <- function(groups, tables) {
  cells <- expand.grid(lapply(groups, function(group) sort(unique(group))), KEEP.OUT.ATTRS = FALSE)
  is_occupied <- c(tables$n) > 0
  is_seen <- if (length(groups)) do.call(paste, cells) %in% do.call(paste, unname(groups))
  keys <- cells[is_seen, , drop = FALSE]
  data.frame(c(keys, lapply(tables, function(table) c(table, use.names = FALSE)[is_occupied])))
}

print.pyears <- function(x, ...) {
  .printHeadedCall(x$call)
  totals <- x$data %||% x
  if (!is.null(totals$event)) cat("Total number of events:", format(sum(totals$event)), "\n")
  cat("Total number of person-years tabulated:", format(sum(totals$pyears)), "\n")
  cat("Total number of person-years off table:", format(x$offtable), "\n")
  cat("Observations in the data set:", x$observations, "\n")
  if (length(x$na.action)) cat("  (", naprint(x$na.action), ")\n", sep = "")
  cat("\n")
  invisible(x)
}

summary.pyears <- function(object, ...) {
  stop("summary() of person-years is not supported in Rivet: print its $pyears, $event and $n")
}

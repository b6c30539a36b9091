# The model frames of survival models, and who is at risk when.

cluster <- function(x) x

strata <- function(..., shortlabel, sep = ", ") {
  variables <- list(...)
  labels <- vapply(as.list(substitute(list(...)))[-1L], deparse1, "")
  if (length(variables) == 1L && is.list(variables[[1L]])) {
    variables <- as.list(variables[[1L]])
    labels <- names(variables)
  }
  if (missing(shortlabel)) {
    shortlabel <- is.null(names(variables)) &&
      all(vapply(variables, function(x) is.factor(x) || is.character(x), NA))
  }
  factors <- lapply(seq_along(variables), function(k) {
    groups <- factor(variables[[k]])
    if (!shortlabel) {
      levels(groups) <- paste0(labels[k], "=", if (k > 1L) format(levels(groups)) else levels(groups))
    }
    groups
  })
  if (length(factors) == 1L) factors[[1L]] else interaction(factors, sep = sep, lex.order = TRUE, drop = TRUE)
}

.frameOfCall <- function(call, caller) {
  passed <- c("formula", "data", "subset", "weights", "na.action", "cluster")
  call <- call[c(1L, match(passed, names(call), 0L))]
  call[[1L]] <- quote(stats::model.frame)
  eval(call, caller)
}

.survivalFrame <- function(call, formula, caller, takes_states = FALSE) {
  # The specials must be found even if the package is not attached.
  environment(formula) <- list2env(list(Surv = Surv, strata = strata, cluster = cluster),
                                   parent = environment(formula))
  call$formula <- formula
  frame <- .frameOfCall(call, caller)
  if (nrow(frame) == 0L) stop("No (non-missing) observations", call. = FALSE)
  if (!is.Surv(frame[[1L]])) stop("Response must be a survival object", call. = FALSE)
  if (.hasStates(frame[[1L]]) && !takes_states) {
    stop("only survfit supports a factor as the status: give a logical or numeric one", call. = FALSE)
  }
  frame
}

.isSpecial <- function(labels, special) grepl(paste0("^(survival::)?", special, "\\([^:]*\\)$"), labels)

.strataOf <- function(frame) {
  columns <- frame[.isSpecial(names(frame), "strata")]
  if (length(columns) > 0L) strata(columns, shortlabel = TRUE)
}

# Numbers the distinct times of each stratum in turn. A subject is at risk at the numbers in (enter, exit].
.timeline <- function(y, groups = NULL) {
  y <- unname(as.matrix(y))
  ends <- y[, ncol(y) - 1L]
  group <- if (is.null(groups)) rep(1L, nrow(y)) else as.integer(groups)
  times <- sort(unique(ends))
  base <- (group - 1) * length(times)
  keys <- base + match(ends, times)
  used <- sort(unique(keys))
  list(
    enter = findInterval(base + if (ncol(y) == 3L) findInterval(y[, 1L], times) else 0, used),
    exit = match(keys, used), count = length(used), status = y[, ncol(y)],
    time = times[(used - 1) %% length(times) + 1], stratum = (used - 1) %/% length(times) + 1
  )
}

.atRisk <- function(line, values) .riskSums(values, line$enter, line$exit, line$count)

.sumsAtExit <- function(line, values) .riskSums(values, line$exit - 1L, line$exit, line$count)

.whileAtRisk <- function(line, increments) .spanSums(increments, line$enter, line$exit)

.withinStrata <- function(values, stratum, cumulate = cumsum) {
  unlist(lapply(split(values, stratum), cumulate), FALSE, FALSE)
}

# Tables and plots of the chance of being in each state.

.stateFields <- c("n.risk", "n.event", "n.censor", "pstate", "std.err", "std.auc", "lower", "upper")
.transitionFields <- c("n.transition", "cumhaz", "std.chaz")

.mapFields <- function(fit, fields, change) {
  fields <- intersect(fields, names(fit))
  replace(fit, fields, lapply(fit[fields], change))
}

.takeStateTimes <- function(fit, rows) {
  fit$time <- fit$time[rows]
  .mapFields(fit, c(.stateFields, .transitionFields), function(values) values[rows, , drop = FALSE])
}

dim.survfitms <- function(x) c(strata = if (!is.null(x$strata)) length(x$strata), states = length(x$states))

`[.survfitms` <- function(x, i = TRUE, j = TRUE) {
  fit <- unclass(x)
  if (is.null(fit$strata) && nargs() == 2L) return(x[, i])
  strata <- setNames(seq_along(fit$n), names(fit$strata))[i]
  states <- setNames(seq_along(fit$states), fit$states)[j]
  if (anyNA(c(strata, states))) stop("subscript out of bounds")
  fit <- .takeStateTimes(fit, unlist(.stratumRows(fit)[strata], use.names = FALSE))
  fit <- .mapFields(fit, c("n", "strata"), function(values) values[strata])
  fit <- .mapFields(fit, c("states", "p0"), function(values) values[states])
  fit <- .mapFields(fit, .stateFields, function(values) values[, states, drop = FALSE])
  if (length(states) < length(x$states)) fit[c(.transitionFields, "transitions")] <- NULL
  structure(fit, class = class(x))
}

.stateTable <- function(fit, limit, scale) {
  fit <- unclass(fit)
  tables <- Map(.stratumRows(fit), fit$n, f = function(rows, size) {
    part <- .takeStateTimes(fit, rows)
    times <- c(fit$t0, part$time)
    errorAt <- function(errors) approx(times, c(0, errors), limit, rule = 2, ties = max)$y
    cbind(n = size, nevent = colSums(part$n.event),
          rmean = colSums(diff(pmin(c(times, limit), limit)) * rbind(fit$p0, part$pstate)) / scale,
          "se(rmean)" = apply(part$std.auc, 2L, errorAt) / scale)
  })
  table <- do.call(rbind, tables)[order(rep(seq_along(fit$states), length(tables))), , drop = FALSE]
  if (length(tables) > 1L) rownames(table) <- outer(names(tables), fit$states, paste, sep = ", ")
  table
}

print.survfitms <- function(x, scale = 1, rmean = "common", ...) {
  .printHeadedCall(x$call, "Call: ")
  if (length(x$na.action)) cat("  ", naprint(x$na.action), "\n")
  limit <- .meanLimit(x, rmean)
  table <- .stateTable(x, limit, scale)
  colnames(table)[4L] <- "se(rmean)*"
  print(table[, if (rmean == "none") 1:2 else 1:4, drop = FALSE], ...)
  if (rmean != "none") cat("   *restricted mean time in state (max time =", format(limit / scale, ...), ")\n")
  invisible(x)
}

# One stratum at chosen times. Events and censorings are counted since the time before.
.statesAt <- function(fit, times) {
  past <- findInterval(times, fit$time) + 1L
  since <- function(counts) diff(rbind(0, apply(rbind(0, counts), 2L, cumsum)[past, , drop = FALSE]))
  latest <- function(start) function(values) rbind(start, values, deparse.level = 0)[past, , drop = FALSE]
  fit <- .mapFields(fit, c("n.event", "n.censor", "n.transition"), since)
  fit <- .mapFields(fit, c("pstate", "lower", "upper"), latest(fit$p0))
  fit <- .mapFields(fit, c("std.err", "std.auc", "cumhaz", "std.chaz"), latest(0))
  fit$n.risk <- rbind(fit$n.risk, 0)[findInterval(times, fit$time, left.open = TRUE) + 1L, , drop = FALSE]
  replace(fit, "time", list(times))
}

summary.survfitms <- function(object, times, censored = FALSE, scale = 1, extend = FALSE, rmean = "common",
                              data.frame = FALSE, ...) {
  fit <- unclass(object)
  wanted <- if (!missing(times)) sort(times)
  parts <- lapply(.stratumRows(fit), function(rows) {
    part <- .takeStateTimes(fit, rows)
    if (is.null(wanted)) return(.statesAt(part, part$time[censored | rowSums(part$n.event) > 0]))
    .statesAt(part, wanted[extend | wanted <= max(part$time)])
  })
  for (field in intersect(c(.stateFields, .transitionFields), names(fit))) {
    fit[[field]] <- do.call(rbind, lapply(parts, `[[`, field))
  }
  times <- lapply(parts, `[[`, "time")
  fit$time <- unlist(times, use.names = FALSE) / scale
  if (!is.null(fit$strata)) fit$strata <- factor(rep(names(parts), lengths(times)), names(parts))
  if (data.frame) {
    columns <- lapply(fit[intersect(c("time", setdiff(.stateFields, "std.auc"), "strata"), names(fit))], c)
    return(as.data.frame(c(columns, list(state = rep(fit$states, each = length(fit$time))))))
  }
  limit <- .meanLimit(object, rmean)
  structure(c(fit, list(table = .stateTable(object, limit, scale), rmean.endtime = limit)),
            class = "summary.survfitms")
}

print.summary.survfitms <- function(x, digits = max(getOption("digits") - 4, 3), ...) {
  .printHeadedCall(x$call, "Call: ")
  if (length(x$na.action)) cat(naprint(x$na.action), "\n")
  estimates <- `colnames<-`(x$pstate, sprintf("Pr(%s)", x$states))
  if (length(x$states) == 1L) {
    estimates <- cbind(estimates, x$std.err, x$lower, x$upper)
    labels <- c("P", "std.err", paste0(c("lower ", "upper "), 100 * x$conf.int, "% CI"))
    colnames(estimates) <- labels[seq_len(ncol(estimates))]
  }
  table <- cbind(time = x$time, n.risk = rowSums(x$n.risk), n.event = rowSums(x$n.event), estimates)
  .printByStratum(table, x$strata, digits)
  invisible(x)
}

# The states as survival curves, whose complements are what to draw.
.asSurvivalCurves <- function(x, noplot) {
  shown <- !x$states %in% noplot
  fit <- unclass(if (any(shown)) x[, shown] else x)
  fit$n.censor <- rowSums(x$n.censor)
  fit$surv <- fit$pstate
  fit <- .mapFields(fit, c("surv", "lower", "upper"), function(chances) drop(1 - chances))
  fit$start <- 1 - fit$p0
  kept <- c("n", "time", "n.censor", "surv", "lower", "upper", "strata", "t0", "start")
  structure(fit[intersect(kept, names(fit))], class = "survfit")
}

plot.survfitms <- function(x, ..., noplot = "(s0)", fun = "event") {
  if (!identical(fun, "event")) stop("'fun' is not supported for competing risks")
  plot(.asSurvivalCurves(x, noplot), ..., fun = fun)
}

lines.survfitms <- function(x, ..., noplot = "(s0)") lines(.asSurvivalCurves(x, noplot), ..., fun = "event")

quantile.survfitms <- function(x, ...) {
  stop("quantiles are not a well defined quantity for multi-state models")
}

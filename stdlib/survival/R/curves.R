# Survival curves: Kaplan and Meier (1958), with the variance of Greenwood (1926).

survfit <- function(formula, ...) UseMethod("survfit")

survfit.Surv <- function(formula, ...) stop("the survfit function requires a formula as its first argument")

survfit.formula <- function(formula, data, weights, subset, na.action, stype = 1, type = NULL,
                            conf.int = 0.95,
                            conf.type = c("log", "log-log", "plain", "none", "logit", "arcsin"),
                            se.fit = TRUE) {
  call <- match.call()
  call[[1L]] <- quote(survfit)
  frame <- .survivalFrame(call, formula, parent.frame(), takes_states = TRUE)
  variables <- frame[-1L][names(frame)[-1L] != "(weights)"]
  groups <- if (length(variables) > 0L) strata(variables)
  weights <- model.weights(frame) %||% rep(1, nrow(frame))
  scale <- if (se.fit) match.arg(conf.type) else "none"
  if (.hasStates(frame[[1L]])) {
    if (stype != 1 || !is.null(type)) stop("competing risks have only the Aalen-Johansen estimate")
    fit <- .stateCurves(frame[[1L]], weights, groups, conf.int, scale)
    fit$na.action <- attr(frame, "na.action")
    return(structure(c(fit, call = call), class = c("survfitms", "survfit")))
  }
  if (any(weights != round(weights))) stop("weights that are not whole numbers are not supported")
  if (!is.null(type)) {
    stype <- match(match.arg(type, c("kaplan-meier", "fleming-harrington")), "fleming-harrington", 0L) + 1
  }
  line <- .timeline(frame[[1L]], groups)
  fit <- .curveCounts(line, weights, groups)
  hazard <- fit$n.event / fit$n.risk
  cumulate <- function(values, ...) .withinStrata(values, line$stratum, ...)
  cumhaz <- cumulate(hazard)
  std.chaz <- sqrt(cumulate(hazard / fit$n.risk))
  fit$surv <- if (stype == 1) cumulate(1 - hazard, cumprod) else exp(-cumhaz)
  fit$std.err <- if (stype == 1) sqrt(cumulate(hazard / (fit$n.risk - fit$n.event))) else std.chaz
  fit[c("cumhaz", "std.chaz")] <- list(cumhaz, std.chaz)
  fit <- .finishCurves(fit, line, groups, attr(frame[[1L]], "type"), conf.int, scale)
  fit$na.action <- attr(frame, "na.action")
  structure(c(fit, call = call), class = "survfit")
}

.curveCounts <- function(line, weights, groups) {
  list(n = if (is.null(groups)) length(weights) else tabulate(groups), time = line$time,
       n.risk = c(.atRisk(line, weights)), n.event = c(.sumsAtExit(line, weights * line$status)),
       n.censor = c(.sumsAtExit(line, weights * (1 - line$status))))
}

.finishCurves <- function(fit, line, groups, type, level, scale) {
  if (!is.null(groups)) fit$strata <- setNames(tabulate(line$stratum), levels(groups))
  fit <- c(fit, type = type, logse = TRUE, conf.int = level, conf.type = scale)
  c(fit, .probabilityLimits(fit$surv, fit$std.err, level, scale), t0 = min(0, fit$time))
}

# `error` is that of the logarithm of the estimate.
.probabilityLimits <- function(estimate, error, level, scale) {
  surv <- replace(estimate, estimate == 0, NA)
  limit <- function(margin) switch(scale,
    log = pmin(surv * exp(margin), 1),
    plain = pmin(pmax(estimate * (1 + margin), 0), 1),
    "log-log" = replace(surv^exp(margin / log(surv)), surv == 1, NA),
    logit = plogis(qlogis(surv) + margin / (1 - surv)),
    arcsin = sin(pmin(pmax(asin(sqrt(surv)) + margin * sqrt(surv / (1 - surv)) / 2, 0), pi / 2))^2
  )
  margin <- qnorm(0.5 + level / 2) * error
  if (scale != "none") list(lower = limit(-margin), upper = limit(margin))
}

.countFields <- c("time", "n.risk", "n.event", "n.censor")
.estimateFields <- c("surv", "std.err", "cumhaz", "std.chaz", "lower", "upper")

.stratumRows <- function(fit) {
  sizes <- fit$strata %||% length(fit$time)
  setNames(split(seq_along(fit$time), rep(seq_along(sizes), sizes)), names(sizes))
}

.takeTimes <- function(fit, rows, columns = TRUE) {
  for (field in intersect(c(.countFields, .estimateFields), names(fit))) {
    values <- fit[[field]]
    fit[[field]] <- if (is.matrix(values)) {
      values[rows, columns, drop = length(columns) == 1L && !isTRUE(columns)]
    } else {
      values[rows]
    }
  }
  fit
}

`[.survfit` <- function(x, i, ...) {
  fit <- unclass(x)
  if (is.null(fit$strata)) return(structure(.takeTimes(fit, TRUE, i), class = class(x)))
  i <- setNames(seq_along(fit$strata), names(fit$strata))[i]
  if (anyNA(i)) stop("subscript out of bounds")
  fit <- .takeTimes(fit, unlist(.stratumRows(fit)[i], use.names = FALSE))
  fit$n <- fit$n[i]
  fit$strata <- if (length(i) > 1L) fit$strata[i]
  structure(fit, class = class(x))
}

# Each curve as a plain list of vectors.
.eachCurve <- function(fit) {
  fit <- unclass(fit)
  rows <- .stratumRows(fit)
  curves <- lapply(seq_len(NCOL(fit$surv)), function(column) {
    Map(function(kept, size) replace(.takeTimes(fit, kept, column), "n", size), rows, fit$n)
  })
  is_by_column <- is.matrix(fit$surv) && length(rows) == 1L
  setNames(do.call(c, curves), if (is_by_column) colnames(fit$surv) else rep(names(rows), length(curves)))
}

# Where a curve is flat at the height itself, the answer is the middle of that stretch.
.crossing <- function(height, time, curve) {
  reached <- which(curve < height + 1e-8)[1L]
  passed <- which(curve < height - 1e-8)[1L]
  if (is.na(passed)) time[reached] else (time[reached] + time[passed]) / 2
}

.restrictedMean <- function(curve, limit) {
  kept <- curve$time <= limit
  areas <- diff(c(curve$t0, curve$time[kept], limit)) * c(1, curve$surv[kept])
  spread <- ifelse(curve$n.risk == curve$n.event, 0,
                   curve$n.event / (curve$n.risk * (curve$n.risk - curve$n.event)))
  c(rmean = sum(areas), "se(rmean)" = sqrt(sum(rev(cumsum(rev(areas)))[-1L]^2 * spread[kept])))
}

.curveTable <- function(fit, limit, scale = 1) {
  row <- function(curve) {
    limits <- curve[intersect(c("lower", "upper"), names(curve))]
    medians <- vapply(c(curve["surv"], limits), .crossing, 0, height = 0.5, time = curve$time)
    names(medians) <- c("median", paste0(curve$conf.int, c("LCL", "UCL")))[seq_along(medians)]
    c(records = curve$n, n.max = max(curve$n.risk), n.start = curve$n.risk[1L], events = sum(curve$n.event),
      c(.restrictedMean(curve, limit), medians) / scale)
  }
  do.call(rbind, lapply(.eachCurve(fit), row))
}

.meanLimit <- function(fit, rmean) {
  if (is.numeric(rmean)) return(rmean)
  if (!rmean %in% c("none", "common")) stop("rmean must be \"none\", \"common\" or a time", call. = FALSE)
  max(fit$time)
}

print.survfit <- function(x, scale = 1, digits = max(getOption("digits") - 4, 3), print.rmean = FALSE,
                          rmean = if (print.rmean) "common" else "none", ...) {
  .printHeadedCall(x$call, "Call: ")
  if (length(x$na.action)) cat("  ", naprint(x$na.action), "\n")
  limit <- .meanLimit(x, rmean)
  table <- .curveTable(x, limit, scale)
  repeats <- c(all(table[, 1L] == table[, 2L]), FALSE, all(table[, 2L] == table[, 3L]))
  if (repeats[3L]) colnames(table)[2L] <- "n"
  colnames(table)[5L] <- "rmean*"
  print(table[, setdiff(seq_len(ncol(table)), c(which(repeats), if (rmean == "none") 5:6)), drop = FALSE],
        digits = digits)
  if (rmean != "none") {
    cat("    * restricted mean with upper limit = ", format(limit / scale, digits = digits), "\n")
  }
  invisible(x)
}

quantile.survfit <- function(x, probs = c(0.25, 0.5, 0.75), conf.int = TRUE, scale = 1, ...) {
  curves <- .eachCurve(x)
  at <- function(field) {
    row <- function(curve) {
      setNames(vapply(1 - probs, .crossing, 0, curve$time / scale, curve[[field]]), format(100 * probs))
    }
    if (length(curves) == 1L) row(curves[[1L]]) else do.call(rbind, lapply(curves, row))
  }
  if (conf.int && !is.null(x$lower)) {
    list(quantile = at("surv"), lower = at("lower"), upper = at("upper"))
  } else {
    at("surv")
  }
}

median.survfit <- function(x, ...) quantile(x, 0.5, conf.int = FALSE)

# One stratum at chosen times. Events and censorings are counted since the time before.
.curveAt <- function(fit, times) {
  past <- findInterval(times, fit$time) + 1L
  for (field in intersect(.estimateFields, names(fit))) {
    fit[[field]] <- rbind(field %in% c("surv", "lower", "upper"),
                          as.matrix(fit[[field]]))[past, , drop = FALSE]
  }
  for (field in c("n.event", "n.censor")) fit[[field]] <- diff(c(0, cumsum(c(0, fit[[field]]))[past]))
  fit$n.risk <- c(fit$n.risk, 0)[findInterval(times, fit$time, left.open = TRUE) + 1L]
  fit$time <- times
  fit
}

summary.survfit <- function(object, times, censored = FALSE, scale = 1, extend = FALSE, rmean = "common",
                            data.frame = FALSE, ...) {
  .refuseInDots("dosum")
  fit <- unclass(object)
  wanted <- if (!missing(times)) sort(times)
  parts <- lapply(.stratumRows(fit), function(rows) {
    part <- .takeTimes(fit, rows)
    if (is.null(wanted)) return(.curveAt(part, part$time[censored | part$n.event > 0]))
    .curveAt(part, wanted[extend | wanted <= max(part$time)])
  })
  for (field in intersect(c(.countFields, .estimateFields), names(fit))) {
    joined <- do.call(rbind, lapply(parts, function(part) as.matrix(part[[field]])))
    fit[[field]] <- if (ncol(joined) == 1L) c(joined) else joined
  }
  fit$time <- fit$time / scale
  fit$std.err <- fit$std.err * fit$surv
  if (!is.null(fit$strata)) {
    fit$strata <- factor(rep(names(parts), lengths(lapply(parts, `[[`, "time"))), names(parts))
  }
  if (data.frame) {
    fields <- c(.countFields, "surv", "cumhaz", "std.err", "std.chaz", "lower", "upper", "strata")
    return(as.data.frame(fit[intersect(fields, names(fit))]))
  }
  limit <- .meanLimit(object, rmean)
  structure(c(fit, list(table = drop(.curveTable(object, limit, scale)), rmean.endtime = limit)),
            class = "summary.survfit")
}

print.summary.survfit <- function(x, digits = max(getOption("digits") - 4, 3), ...) {
  .printHeadedCall(x$call, "Call: ")
  if (length(x$na.action)) cat(naprint(x$na.action), "\n")
  estimates <- cbind(x$surv, if (!is.matrix(x$surv)) cbind(x$std.err, x$lower, x$upper))
  colnames(estimates) <- if (is.matrix(x$surv)) paste0("survival", seq_len(ncol(estimates))) else {
    c("survival", "std.err", paste0(c("lower ", "upper "), 100 * x$conf.int,
                                    "% CI"))[seq_len(ncol(estimates))]
  }
  table <- cbind(time = x$time, n.risk = x$n.risk, n.event = x$n.event, estimates)
  .printByStratum(table, x$strata, digits)
  invisible(x)
}

.printByStratum <- function(table, strata, digits) {
  rownames(table) <- character(nrow(table))
  if (is.null(strata)) print(table, digits = digits)
  for (level in levels(strata)) {
    cat("               ", level, "\n")
    print(table[strata == level, , drop = sum(strata == level) == 1L], digits = digits)
    cat("\n")
  }
}

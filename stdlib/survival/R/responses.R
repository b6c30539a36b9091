# Censored times, and the model frames and risk sets made from them.

Surv <- function(time, time2, event, type = c("right", "counting")) {
  if (!missing(type) && !type %in% c("right", "counting")) {
    stop("only right-censored and counting data are supported")
  }
  if (inherits(time, "difftime")) time <- as.numeric(time)
  if (!is.numeric(time)) stop("Time variable is not numeric")
  is_counting <- !missing(time2) && !missing(event)
  status <- if (!missing(event)) event else if (!missing(time2)) time2 else rep(1, length(time))
  if (length(status) != length(time)) stop("Time and status are different lengths")
  if (is.factor(status)) stop("multi-state outcomes are not supported: give a logical or numeric status")
  if (!is.numeric(status) && !is.logical(status)) stop("Invalid status value, must be logical or numeric")
  status <- as.numeric(status) - any(status == 2, na.rm = TRUE) * all(status <= 2, na.rm = TRUE)
  if (!all(status %in% c(0, 1, NA))) warning("Invalid status value, converted to NA")
  status[!status %in% 0:1] <- NA
  time <- as.numeric(time)
  if (!is_counting) return(structure(cbind(time, status), type = "right", class = "Surv"))
  if (any(time >= time2, na.rm = TRUE)) warning("Stop time must be > start time, NA created")
  time[time >= time2] <- NA
  structure(cbind(start = time, stop = as.numeric(time2), status), type = "counting", class = "Surv")
}

is.Surv <- function(x) inherits(x, "Surv")
length.Surv <- function(x) nrow(x)
is.na.Surv <- function(x) as.vector(rowSums(is.na(unclass(x))) > 0)
as.matrix.Surv <- function(x, ...) unclass(x)[, , drop = FALSE]
summary.Surv <- function(object, ...) summary(as.matrix(object), ...)
head.Surv <- function(x, ...) x[head(seq_len(nrow(x)), ...)]
tail.Surv <- function(x, ...) x[tail(seq_len(nrow(x)), ...)]
format.Surv <- function(x, ...) format(as.character(x), ...)
plot.Surv <- function(x, ...) plot(survfit(x ~ 1), ...)

as.data.frame.Surv <- function(x, ..., optional = FALSE) {
  structure(list(x), names = if (!optional) "x", row.names = seq_len(nrow(x)), class = "data.frame")
}

`[.Surv` <- function(x, i, j, drop = TRUE) {
  if (!missing(j)) return(unclass(x)[i, j, drop = drop])
  structure(unclass(x)[i, , drop = FALSE], type = attr(x, "type"), class = "Surv")
}

as.character.Surv <- function(x, ...) {
  status <- x[, "status"]
  mark <- ifelse(is.na(status), "?", ifelse(status == 0, "+", if (ncol(x) == 2L) " " else ""))
  if (ncol(x) == 2L) {
    trimws(paste0(format(x[, 1L]), mark), "right")
  } else {
    paste0("(", format(x[, 1L]), ",", format(x[, 2L]), mark, "]")
  }
}

print.Surv <- function(x, quote = FALSE, ...) {
  print(as.character(x), quote = quote, ...)
  invisible(x)
}

survSplit <- function(formula, data, cut, start = "tstart", id, zero = 0, episode) {
  response <- match.call(Surv, formula[[2L]])[-1L]
  y <- as.matrix(eval(formula[[2L]], data, list2env(list(Surv = Surv), parent = environment(formula))))
  labels <- c(if (ncol(y) == 2L) start, vapply(as.list(response), function(part) all.vars(part)[1L], ""))
  begins <- if (ncol(y) == 3L) y[, 1L] else rep(zero, nrow(y))
  ends <- y[, ncol(y) - 1L]
  cut <- sort(unique(cut))
  first <- findInterval(begins, cut) + 1L
  last <- findInterval(ends, cut, left.open = TRUE) + 1L
  if (anyNA(last - first) || any(ends <= begins)) stop("every time must be known, and later than its start")
  rows <- rep(seq_len(nrow(y)), last - first + 1L)
  period <- sequence(last - first + 1L, first)
  kept <- all.vars(formula[[3L]])
  result <- data[rows, setdiff(if ("." %in% kept) names(data) else kept, labels), drop = FALSE]
  if (!missing(id)) result[[id]] <- rows
  result[labels] <- list(pmax(begins[rows], c(-Inf, cut)[period]), pmin(ends[rows], c(cut, Inf)[period]),
                         y[rows, ncol(y)] * (period == last[rows]))
  if (!missing(episode)) result[[episode]] <- period
  `rownames<-`(result, NULL)
}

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

.survivalFrame <- function(call, formula, caller) {
  call <- call[c(1L, match(c("data", "subset", "weights", "na.action", "cluster"), names(call), 0L))]
  # The specials must be found even if the package is not attached.
  environment(formula) <- list2env(list(Surv = Surv, strata = strata, cluster = cluster),
                                   parent = environment(formula))
  call[[1L]] <- quote(stats::model.frame)
  call$formula <- formula
  frame <- eval(call, caller)
  if (nrow(frame) == 0L) stop("No (non-missing) observations", call. = FALSE)
  if (!is.Surv(frame[[1L]])) stop("Response must be a survival object", call. = FALSE)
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

# The log-rank test, weighted as in Harrington and Fleming (1982).
survdiff <- function(formula, data, subset, na.action, rho = 0) {
  frame <- .survivalFrame(match.call(), formula, parent.frame())
  compared <- frame[-1L][!.isSpecial(names(frame)[-1L], "strata")]
  if (length(compared) == 0L) stop("No groups to test")
  groups <- strata(compared)
  if (nlevels(groups) < 2L) stop("There is only 1 group")
  line <- .timeline(frame[[1L]], .strataOf(frame))
  members <- diag(nlevels(groups))[as.integer(groups), ]
  present <- .atRisk(line, members)
  died <- .sumsAtExit(line, members * line$status)
  size <- rowSums(present)
  deaths <- rowSums(died)
  weight <- .withinStrata(1 - deaths / size, line$stratum,
                           function(kept) cumprod(c(1, kept))[seq_along(kept)])^rho
  shares <- present / size
  spread <- weight^2 * deaths * (size - deaths) / pmax(size - 1, 1)
  result <- list(n = table(groups), obs = colSums(weight * died), exp = colSums(weight * deaths * shares),
                 var = diag(colSums(spread * shares)) - crossprod(shares, spread * shares))
  kept <- which(result$exp > 0)[-1L]
  excess <- (result$obs - result$exp)[kept]
  result$chisq <- sum(solve(result$var[kept, kept], excess) * excess)
  result$pvalue <- pchisq(result$chisq, length(kept), lower.tail = FALSE)
  result$na.action <- attr(frame, "na.action")
  structure(c(result, call = match.call()), class = "survdiff")
}

.printHeadedCall <- function(call, heading = "Call:\n") {
  cat(heading)
  dput(call)
  cat("\n")
}

print.survdiff <- function(x, digits = max(getOption("digits") - 4, 3), ...) {
  .printHeadedCall(x$call)
  if (length(x$na.action)) cat("n=", sum(x$n), ", ", naprint(x$na.action), ".\n\n", sep = "")
  squares <- (x$obs - x$exp)^2
  table <- cbind(N = c(x$n), Observed = x$obs, Expected = x$exp, "(O-E)^2/E" = squares / x$exp,
                 "(O-E)^2/V" = squares / diag(x$var))
  print(table, digits = digits)
  cat("\n Chisq=", format(round(x$chisq, 1), digits = digits), " on", sum(x$exp > 0) - 1,
      "degrees of freedom, p=", format.pval(x$pvalue, digits = max(1, digits - 4)), "\n")
  invisible(x)
}

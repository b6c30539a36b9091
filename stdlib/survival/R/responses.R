# Censored times.

Surv <- function(time, time2, event, type = c("right", "counting")) {
  if (!missing(type) && !type %in% c("right", "counting", "mstate")) {
    stop("only right-censored and counting data are supported")
  }
  if (inherits(time, "difftime")) time <- as.numeric(time)
  if (!is.numeric(time)) stop("Time variable is not numeric")
  is_counting <- !missing(time2) && !missing(event)
  status <- if (!missing(event)) event else if (!missing(time2)) time2 else rep(1, length(time))
  if (length(status) != length(time)) stop("Time and status are different lengths")
  if (is.factor(status) || identical(type, "mstate")) {
    if (is_counting) stop("multi-state outcomes with start times are not supported")
    return(.competingOutcomes(as.numeric(time), as.factor(status)))
  }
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
  rows <- unclass(x)[i, , drop = FALSE]
  `attributes<-`(rows, c(attributes(rows), attributes(x)[!names(attributes(x)) %in% c("dim", "dimnames")]))
}

as.character.Surv <- function(x, ...) {
  status <- x[, "status"]
  mark <- ifelse(is.na(status), "?", ifelse(status == 0, "+", if (ncol(x) == 2L) " " else ""))
  if (.hasStates(x)) mark <- ifelse(is.na(status), "?", paste0(":", .outcomeLabels(x)[status + 1]))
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

.printHeadedCall <- function(call, heading = "Call:\n") {
  cat(heading)
  dput(call)
  cat("\n")
}

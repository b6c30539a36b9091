# Resistant methods built on medians (Tukey 1977).

.middle <- function(a, b, c) pmax(pmin(a, b), pmin(pmax(a, b), c))

# Tukey's end-point rule.
.extrapolatedEnds <- function(y) {
  last <- length(y)
  y[1L] <- .middle(y[1L], y[2L], 3 * y[2L] - 2 * y[3L])
  y[last] <- .middle(y[last], y[last - 1L], 3 * y[last - 1L] - 2 * y[last - 2L])
  y
}

smoothEnds <- function(y, k = 3L) {
  if (k < 0L || k %% 2L == 0L) stop("bandwidth 'k' must be >= 1 and odd!")
  if (k < 3L || length(y) < 3L) return(y)
  smoothed <- y
  for (place in seq_len(min(k %/% 2L, length(y) %/% 2L))[-1L]) {
    smoothed[place] <- median(head(y, 2L * place - 1L), na.rm = TRUE)
    smoothed[length(y) + 1L - place] <- median(tail(y, 2L * place - 1L), na.rm = TRUE)
  }
  smoothed[] <- as.vector(.extrapolatedEnds(c(smoothed)), typeof(smoothed))
  smoothed
}

runmed <- function(x, k, endrule = c("median", "keep", "constant"), algorithm = NULL,
                   na.action = c("+Big_alternate", "-Big_alternate", "na.omit", "fail"), print.level = 0) {
  if (print.level > 0) stop("argument 'print.level' is not supported")
  if (k < 0) stop("'k' must be positive")
  # Both algorithms give the same medians.
  match.arg(algorithm, c("Stuetzle", "Turlach"))
  na.action <- match.arg(na.action)
  absent <- is.na(x)
  if (any(absent) && na.action == "fail") stop("runmed(x, .., na.action=\"na.fail\"): have NAs in x")
  big <- 8.8888888888e300 * if (na.action == "-Big_alternate") c(-1, 1) else c(1, -1)
  values <- if (na.action == "na.omit") x[!absent] else replace(x, absent, rep_len(big, sum(absent)))
  width <- as.integer(1 + 2 * min(k %/% 2, max(0, length(values) - 1) %/% 2))
  if (k %% 2 == 0) warning("'k' must be odd!  Changing 'k' to ", 1 + 2 * (k %/% 2))
  if (k > length(x) && length(x)) warning("'k' is bigger than 'n'!  Changing 'k' to ", width)
  medians <- .runningMedian(values, width)
  medians <- if (na.action == "na.omit") {
    replace(as.double(x), !absent, medians)
  } else {
    replace(medians, absent & medians %in% big, NA)
  }
  half <- width %/% 2L
  medians <- switch(match.arg(endrule),
    median = smoothEnds(medians, width),
    constant = medians[pmin(pmax(seq_along(x), half + 1L), length(x) - half)],
    keep = medians
  )
  structure(medians, k = width)
}

.repeatedMedians <- function(y, ends) {
  for (rounds in seq_along(y) - 1L) {
    smoothed <- .runningMedian(y, 3L)
    if (identical(smoothed, y)) break
    y <- smoothed
  }
  finished <- ends(y)
  list(y = finished, rounds = if (rounds > 0L) rounds else as.integer(!identical(finished, y)))
}

# Splits each peak or valley that is two points wide, and treats both halves as ends.
.splitPlateaus <- function(y) {
  result <- y
  for (i in seq_len(max(0L, length(y) - 5L)) + 2L) {
    if (y[i] != y[i + 1L] || (y[i] - y[i - 1L]) * (y[i + 2L] - y[i]) >= 0) next
    left <- .middle(y[i], y[i - 1L], 3 * y[i - 1L] - 2 * y[i - 2L])
    right <- .middle(y[i], y[i + 2L], 3 * y[i + 2L] - 2 * y[i + 3L])
    result[i + 0:1] <- c(left, right)
  }
  result
}

smooth <- function(x, kind = c("3RS3R", "3RSS", "3RSR", "3R", "3", "S"), twiceit = FALSE,
                   endrule = c("Tukey", "copy"), do.ends = FALSE) {
  if (!is.numeric(x)) stop("attempt to smooth non-numeric values")
  if (anyNA(x)) stop("attempt to smooth NA values")
  if (do.ends) stop("argument 'do.ends' is not supported")
  kind <- match.arg(kind)
  endrule <- match.arg(endrule)
  ends <- if (endrule == "Tukey" && length(x) > 2L) .extrapolatedEnds else identity
  run <- function(y) {
    if (kind == "S") return(list(y = .splitPlateaus(y)))
    if (kind == "3") return(list(y = ends(.runningMedian(y, 3L)), rounds = 1L))
    state <- .repeatedMedians(y, ends)
    for (round in if (kind != "3R") seq_along(y)) {
      split <- .splitPlateaus(state$y)
      changed <- !identical(split, state$y)
      if (!changed && kind != "3RSR") break
      if (kind == "3RSS") {
        following <- list(y = .splitPlateaus(split))
        extra <- as.integer(!identical(following$y, split))
      } else {
        following <- .repeatedMedians(split, ends)
        extra <- if (kind == "3RS3R") following$rounds else 0L
      }
      state <- list(y = following$y, rounds = state$rounds + 1L + extra)
      if (kind != "3RSR" || !changed && following$rounds == 0L) break
    }
    state
  }
  state <- run(as.double(x))
  y <- state$y + if (twiceit) run(as.double(x) - state$y)$y else 0
  structure(
    y,
    tsp = tsp(x), kind = kind, twiced = twiceit, iter = state$rounds, endrule = if (kind != "S") endrule,
    changed = if (kind == "S") any(state$y != x),
    call = match.call(), class = c("tukeysmooth", if (is.ts(x)) "ts")
  )
}

print.tukeysmooth <- function(x, ...) {
  cat(attr(x, "kind"), "Tukey smoother resulting from ", deparse(attr(x, "call")), "\n")
  if (attr(x, "twiced")) cat("__twiced__ ")
  if (!is.null(attr(x, "iter"))) cat(" used", attr(x, "iter"), "iterations\n")
  if (isTRUE(attr(x, "changed"))) cat(" changed\n")
  print(if (is.ts(x)) .withTimes(as.vector(x), tsp(x)) else as.vector(x), ...)
  invisible(x)
}

summary.tukeysmooth <- function(object, ...) {
  cat(
    attr(object, "kind"), "Tukey smoother resulting from\n", deparse(attr(object, "call")), ";  n =",
    length(object), "\n"
  )
  if (attr(object, "twiced")) cat("__twiced__ ")
  if (!is.null(attr(object, "iter"))) cat(" used", attr(object, "iter"), "iterations\n")
  summary(as.vector(object), ...)
}

medpolish <- function(x, eps = 0.01, maxiter = 10L, trace.iter = TRUE, na.rm = FALSE) {
  rest <- as.matrix(x)
  effects <- lapply(dim(rest), numeric)
  overall <- former <- 0
  for (round in seq_len(maxiter)) {
    for (margin in 1:2) {
      medians <- apply(rest, margin, median, na.rm = na.rm)
      rest <- sweep(rest, margin, medians)
      effects[[margin]] <- effects[[margin]] + medians
      common <- median(effects[[3L - margin]], na.rm = na.rm)
      effects[[3L - margin]] <- effects[[3L - margin]] - common
      overall <- overall + common
    }
    size <- sum(abs(rest), na.rm = na.rm)
    converged <- size == 0 || abs(size - former) < eps * size
    if (trace.iter) cat(if (converged) "Final" else round, ": ", size, "\n", sep = "")
    if (converged) break
    former <- size
  }
  if (!converged) warning("medpolish() did not converge in ", maxiter, " iterations")
  structure(class = "medpolish", list(
    overall = overall, row = effects[[1L]], col = effects[[2L]], residuals = rest,
    name = deparse1(substitute(x))
  ))
}

print.medpolish <- function(x, digits = getOption("digits"), ...) {
  cat("\nMedian Polish Results (Dataset: \"", x$name, "\")\n\nOverall: ", x$overall, "\n\n", sep = "")
  titles <- c(row = "Row Effects:", col = "Column Effects:", residuals = "Residuals:")
  for (part in names(titles)) {
    writeLines(titles[[part]])
    print(x[[part]], digits = if (part == "residuals") max(2L, digits - 2L) else digits, ...)
    cat("\n")
  }
  invisible(x)
}

line <- function(x, y = NULL, iter = 1) {
  points <- xy.coords(x, y, setLab = FALSE)
  present <- complete.cases(points$x, points$y)
  x <- points$x[present]
  y <- points$y[present]
  if (length(x) < 2L) stop("insufficient observations")
  third <- function(share) mean(sort(x)[1 + c(floor(share), ceiling(share))])
  left <- x <= third((length(x) - 1) / 3)
  right <- x >= third(2 * (length(x) - 1) / 3)
  rise <- function(values) median(values[right]) - median(values[left])
  slope <- 0
  for (round in seq_len(iter)) slope <- slope + rise(y - slope * x) / rise(x)
  intercept <- median(y - slope * x)
  fitted <- intercept + slope * x
  structure(class = "tukeyline", list(
    call = sys.call(), coefficients = c(intercept, slope), residuals = y - fitted, fitted.values = fitted
  ))
}

print.tukeyline <- function(x, ...) print.lm(x, ...)

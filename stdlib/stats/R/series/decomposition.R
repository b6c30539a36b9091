# Splitting a series into trend and season.

decompose <- function(x, type = c("additive", "multiplicative"), filter = NULL) {
  type <- match.arg(type)
  period <- frequency(x)
  if (period <= 1 || length(na.omit(x)) < 2 * period) stop("time series has no or less than 2 periods")
  remove <- if (type == "additive") `-` else `/`
  window <- if (period %% 2 == 0) c(0.5, rep(1, period - 1), 0.5) else rep(1, period)
  trend <- filter(x, filter %||% (window / period))
  detrended <- c(remove(x, trend))
  figure <- vapply(seq_len(period), function(season) {
    mean(detrended[seq.int(season, length(x), by = period)], na.rm = TRUE)
  }, 0)
  figure <- remove(figure, mean(figure))
  seasonal <- ts(rep_len(figure, length(x)), start = start(x), frequency = period)
  structure(class = "decomposed.ts", list(
    x = x, seasonal = seasonal, trend = trend, random = remove(remove(x, seasonal), trend), figure = figure,
    type = type
  ))
}

.nextOdd <- function(x) as.integer(round(x) + (round(x) %% 2 == 0))

stl <- function(x, s.window, s.degree = 0, t.window = NULL, t.degree = 1, l.window = .nextOdd(period),
                l.degree = t.degree, s.jump = ceiling(s.window / 10), t.jump = ceiling(t.window / 10),
                l.jump = ceiling(l.window / 10), robust = FALSE, inner = if (robust) 1 else 2,
                outer = if (robust) 15 else 0, na.action = na.fail) {
  x <- na.action(as.ts(x))
  if (is.matrix(x)) stop("only univariate series are allowed")
  period <- frequency(x)
  if (period < 2 || length(x) <= 2 * period) stop("series is not periodic or has less than two periods")
  periodic <- is.character(s.window)
  if (periodic) {
    if (is.na(pmatch(s.window, "periodic"))) stop("unknown string value for s.window")
    s.window <- 10 * length(x) + 1
    s.degree <- 0
  }
  t.window <- t.window %||% .nextOdd(ceiling(1.5 * period / (1 - 1.5 / s.window)))
  widths <- c(s = s.window, t = t.window, l = l.window)
  degrees <- c(s = as.integer(s.degree), t = as.integer(t.degree), l = as.integer(l.degree))
  if (!all(degrees %in% 0:1)) stop("degrees must be 0 or 1")
  jumps <- c(s = s.jump, t = t.jump, l = l.jump)
  parts <- .seasonalTrend(x, period, widths, degrees, jumps, inner, outer)
  seasonal <- if (periodic) ave(parts$seasonal, c(cycle(x))) else parts$seasonal
  components <- cbind(seasonal, trend = parts$trend, remainder = c(x) - seasonal - parts$trend)
  structure(class = "stl", list(
    time.series = ts(components, start = start(x), frequency = period), weights = parts$weights,
    call = match.call(), win = widths, deg = degrees, jump = jumps, inner = as.integer(inner),
    outer = as.integer(outer)
  ))
}

print.stl <- function(x, ...) {
  cat(" Call:\n ")
  dput(x$call, control = NULL)
  cat("\nComponents\n")
  print(x$time.series, ...)
  invisible(x)
}

summary.stl <- function(object, digits = getOption("digits"), ...) {
  cat(" Call:\n ")
  dput(object$call, control = NULL)
  cat("\n Time.series components:\n")
  print(summary(object$time.series, ...), digits = max(3L, digits - 3L))
  cat(" IQR:\n")
  parts <- .seriesMatrix(object$time.series)
  spreads <- apply(cbind(parts, rowSums(parts)), 2L, IQR)
  names(spreads) <- c(paste0("STL.", colnames(parts)), "data")
  shares <- format(round(100 * spreads / spreads[["data"]], 1))
  print(rbind(format(spreads, digits = max(2L, digits - 3L)), `   %` = shares), quote = FALSE)
  cat("\n Weights:")
  if (all(object$weights == 1)) cat(" all == 1\n") else {
    cat("\n")
    print(summary(object$weights, digits = digits, ...))
  }
  cat("\n Other components: ")
  str(unclass(object)[-(1:3)], give.attr = FALSE)
  invisible(object)
}

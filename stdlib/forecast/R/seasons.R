# Smoothing, decomposing and taking parts of a series.

ma <- function(x, order, centre = TRUE) {
  if (abs(order - round(order)) > 1e-8) stop("order must be an integer")
  stats::filter(
    x, if (order %% 2 == 0 && centre) c(0.5, rep(1, order - 1), 0.5) / order else rep(1, order) / order
  )
}

# Each season in turn is estimated by STL from what the others leave (Bandara, Hyndman and Bergmeir 2021).
.seasonsAndTrend <- function(values, periods, rounds, windows, ...) {
  seasons <- matrix(0, length(values), length(periods))
  colnames(seasons) <- paste0("Seasonal", round(periods, 2))
  for (k in rep(seq_along(periods), if (length(periods) > 1L) rounds else 1L)) {
    rest <- ts(values - rowSums(seasons[, -k, drop = FALSE]), frequency = periods[k])
    fit <- stl(rest, rep_len(windows, k)[[k]], ...)$time.series
    seasons[, k] <- fit[, "seasonal"]
  }
  cbind(Trend = c(fit[, "trend"]), seasons)
}

mstl <- function(x, lambda = NULL, biasadj = FALSE, iterate = 2, s.window = 7 + 4 * seq(6), ...) {
  x <- as.ts(x)
  lambda <- .chosenLambda(x, lambda, biasadj)
  values <- as.vector(.transform(na.interp(x), lambda))
  periods <- Filter(function(period) period > 1 && length(x) > 2 * period, .periodsOf(x))
  parts <- if (length(periods) > 0L) {
    .seasonsAndTrend(values, periods, iterate, s.window, ...)
  } else {
    cbind(Trend = supsmu(seq_along(x), values)$y)
  }
  parts <- cbind(Data = c(x), parts, Remainder = c(values) - rowSums(parts))
  parts <- ts(parts, start = tsp(x)[1L], frequency = frequency(x))
  if (inherits(x, "msts")) parts <- .withPeriods(parts, periods)
  structure(parts, lambda = lambda, class = c("mstl", class(parts)))
}

.component <- function(object, classical, name) {
  if (inherits(object, "decomposed.ts")) return(object[[classical]])
  if (inherits(object, "stl")) return(object$time.series[, name])
  if (!inherits(object, "mstl")) stop("Object of unknown class", call. = FALSE)
  object[, startsWith(tolower(colnames(object)), name)]
}

seasonal <- function(object) .component(object, "seasonal", "seasonal")
trendcycle <- function(object) .component(object, "trend", "trend")
remainder <- function(object) .component(object, "random", "remainder")

seasadj <- function(object, ...) {
  if (!inherits(object, "decomposed.ts")) return(trendcycle(object) + remainder(object))
  if (object$type == "additive") object$x - object$seasonal else object$x / object$seasonal
}

forecast.stl <- function(object, method = c("ets", "arima", "naive", "rwdrift"), etsmodel = "ZZN",
                         forecastfunction = NULL, h = 2 * frequency(seasonal(object)), level = c(80, 95),
                         fan = FALSE, lambda = attr(object, "lambda"), biasadj = FALSE, ...) {
  adjusted <- seasadj(object)
  season <- seasonal(object)
  level <- .levels(level, fan)
  inner <- if (!is.null(forecastfunction)) forecastfunction(adjusted, h = h, level = level, ...) else switch(
    match.arg(method),
    ets = forecast(ets(adjusted, etsmodel, ...), h = h, level = level),
    arima = forecast(auto.arima(adjusted, seasonal = FALSE, ...), h = h, level = level),
    naive = rwf(adjusted, h, level = level),
    rwdrift = rwf(adjusted, h, drift = TRUE, level = level)
  )
  lastCycle <- function(k, period) rep_len(tail(as.matrix(season)[, k], round(period)), h)
  pattern <- Reduce(`+`, Map(lastCycle, seq_len(NCOL(season)), .periodsOf(season)))
  season <- rowSums(as.matrix(season))
  limits <- lapply(inner[c("lower", "upper")], function(limit) matrix(limit, h) + pattern)
  limits$variance <- ((limits$upper - limits$lower)[, 1L] / (2 * qnorm(0.5 + level[1L] / 200)))^2
  known <- list(x = .untransform(adjusted + season, lambda),
                fitted = .untransform(inner$fitted + season, lambda), residuals = inner$residuals)
  result <- .newForecast(paste("STL + ", inner$method), known, inner$mean + pattern, limits, level, lambda,
                         biasadj)
  result$model <- inner$model
  result
}

forecast.mstl <- function(object, ...) forecast.stl(object, ...)

stlf <- function(y, h = frequency(x) * 2, s.window = 7 + 4 * seq(6), t.window = NULL, robust = FALSE,
                 lambda = NULL, biasadj = FALSE, x = y, ...) {
  if (frequency(x) <= 1) stop("y is not a seasonal ts object")
  parts <- mstl(x, lambda, s.window = s.window, t.window = t.window, robust = robust)
  forecast.stl(parts, h = h, biasadj = biasadj, ...)
}

# Gaps are bridged by straight lines, in the seasonally adjusted series if there is a season.
na.interp <- function(x, linear = frequency(x) <= 1 || sum(!is.na(x)) <= 2 * frequency(x)) {
  if (inherits(x, "msts") && anyNA(x)) return(.withPeriods(na.interp(.like(x, x), linear), .periodsOf(x)))
  x <- as.ts(x)
  gaps <- is.na(x)
  if (!any(gaps)) return(x)
  times <- seq_along(x)
  season <- 0 * times
  if (!linear) {
    design <- cbind(1, fourier(x, min(frequency(x) %/% 2, 5)), poly(times, min(max(length(x) %/% 10, 1), 6)))
    rough <- design[gaps, , drop = FALSE] %*% lm.fit(design[!gaps, ], x[!gaps])$coefficients
    season <- as.vector(seasonal(mstl(replace(x, gaps, rough), robust = TRUE)))
  }
  replace(x, gaps, approx(times[!gaps], (x - season)[!gaps], times[gaps], rule = 2)$y + season[gaps])
}

subset.ts <- function(x, subset = NULL, month = NULL, quarter = NULL, season = NULL, start = NULL, end = NULL,
                      ...) {
  rows <- function(kept) if (is.matrix(x)) x[kept, , drop = FALSE] else x[kept]
  if (!is.null(subset)) return(rows(subset))
  if (!is.null(c(start, end))) {
    return(ts(rows((start %||% 1):(end %||% NROW(x))), start = time(x)[start %||% 1],
              frequency = frequency(x)))
  }
  if (is.character(month)) month <- pmatch(tolower(month), tolower(month.name), duplicates.ok = TRUE)
  if (is.character(quarter)) quarter <- match(toupper(quarter), .seasonNames(4))
  season <- unique(c(month, quarter, season))
  if (length(season) == 0L || !all(season %in% seq_len(frequency(x)))) stop("No valid subset specified")
  kept <- which(cycle(x) %in% season)
  first <- c(floor(time(x)[kept[1L]] + 1e-8), match(cycle(x)[kept[1L]], sort(season)))
  ts(rows(kept), start = first, frequency = length(season))
}

monthdays <- function(x) {
  if (!frequency(x) %in% c(4, 12)) stop("Not monthly or quarterly data")
  months <- 12 / frequency(x)
  first <- as.Date(sprintf("%d-%d-01", start(x)[1L], (start(x)[2L] - 1) * months + 1))
  .like(diff(as.numeric(seq(first, by = paste(months, "months"), length.out = length(x) + 1L))), x)
}

sindexf <- function(object, h) {
  season <- seasonal(object)
  .following(rep_len(tail(as.vector(season), frequency(season)), h), season)
}

# Outliers lie more than three interquartile ranges beyond the quartiles of what a smooth curve leaves.
tsoutliers <- function(x, iterate = 2) {
  x <- as.ts(x)
  index <- integer()
  for (round in seq_len(iterate)) {
    filled <- na.interp(replace(x, index, NA))
    if (frequency(x) > 1 && length(x) > 2 * frequency(x)) {
      parts <- mstl(filled, robust = TRUE)
      if (1 - var(remainder(parts)) / var(filled - trendcycle(parts)) >= 0.6) filled <- seasadj(parts)
    }
    errors <- replace(as.vector(filled) - supsmu(seq_along(x), filled)$y, is.na(x), NA)
    quartiles <- quantile(errors, c(0.25, 0.75), na.rm = TRUE)
    reach <- 3 * diff(quartiles)
    if (reach > 1e-14) {
      index <- sort(union(index, which(errors < quartiles[1L] - reach | errors > quartiles[2L] + reach)))
    }
  }
  list(index = index, replacements = na.interp(replace(x, index, NA))[index])
}

tsclean <- function(x, replace.missing = TRUE, iterate = 2) {
  outliers <- tsoutliers(x, iterate)
  x[outliers$index] <- outliers$replacements
  if (replace.missing && anyNA(x)) na.interp(x) else x
}

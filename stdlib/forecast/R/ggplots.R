# Plots made with ggplot2.

.longSeries <- function(x, labels = colnames(x)) {
  data.frame(x = as.vector(time(x)), y = as.vector(x), series = factor(rep(labels, each = NROW(x)), labels))
}

autolayer.ts <- function(object, colour = TRUE, series = NULL, ...) {
  data <- .longSeries(object, series %||% colnames(object) %||% deparse1(substitute(object)))
  mapping <- if (isTRUE(colour)) aes(x, y, group = series, colour = series) else aes(x, y, group = series)
  do.call(geom_line, c(list(mapping, data, inherit.aes = FALSE, na.rm = TRUE, ...),
                       if (is.character(colour)) list(colour = colour)))
}

autoplot.ts <- function(object, series = NULL, xlab = "Time", ylab = deparse1(substitute(object)),
                        main = NULL, ...) {
  mapping <- if (!is.null(series)) aes(colour = series)
  ggplot(.longSeries(object, series %||% ""), aes(x, y)) + geom_line(mapping, na.rm = TRUE, ...) +
    labs(x = xlab, y = ylab, title = main)
}

autoplot.mts <- function(object, colour = TRUE, facets = FALSE, xlab = "Time",
                         ylab = deparse1(substitute(object)), main = NULL, ...) {
  is_coloured <- colour && (!facets || !missing(colour))
  ggplot(.longSeries(object), aes(x, y, group = series)) +
    geom_line(if (is_coloured) aes(colour = series), na.rm = TRUE, ...) +
      labs(x = xlab, y = ylab, title = main) +
    if (facets) facet_grid(series ~ ., scales = "free_y")
}

.panels <- function(parts, main = NULL) autoplot.mts(parts, facets = TRUE, ylab = "", main = main)

.decomposition <- function(object) {
  cbind(trend = trendcycle(object), seasonal = seasonal(object), remainder = remainder(object))
}

autoplot.decomposed.ts <- function(object, ...) {
  parts <- `colnames<-`(cbind(object$x, .decomposition(object)), c("data", "trend", "seasonal", "remainder"))
  .panels(parts, paste("Decomposition of", object$type, "time series"))
}

autoplot.stl <- function(object, ...) {
  parts <- .decomposition(object)
  .panels(`colnames<-`(cbind(rowSums(parts), parts), c("data", colnames(parts))))
}

autoplot.mstl <- function(object, ...) .panels(object)

autoplot.ets <- function(object, ...) {
  .panels(.etsParts(object), paste("Components of", object$method, "method"))
}

.forecastLayers <- function(object, has_bands, series, colour, ...) {
  data <- data.frame(x = as.vector(time(.following(as.vector(object$mean), as.ts(object$x)))),
                     y = as.vector(object$mean))
  data$series <- series
  band <- function(k) {
    limits <- cbind(data, lower = as.vector(object$lower[, k]), upper = as.vector(object$upper[, k]))
    if (nrow(limits) == 1L) {
      limits <- transform(limits[c(1L, 1L), ], x = x + c(-0.25, 0.25) / frequency(object$x))
    }
    if (is.null(series)) {
      geom_ribbon(aes(x, ymin = lower, ymax = upper), limits, fill = colour, alpha = 0.22,
                  inherit.aes = FALSE)
    } else {
      mapping <- aes(x, ymin = lower, ymax = upper, colour = series, fill = after_scale(colour))
      geom_ribbon(mapping, limits, alpha = 0.25, linetype = 0, inherit.aes = FALSE)
    }
  }
  draw <- if (nrow(data) == 1L) geom_point else geom_line
  centre <- if (is.null(series)) {
    draw(aes(x, y), data, colour = colour, inherit.aes = FALSE, ...)
  } else {
    draw(aes(x, y, colour = series), data, inherit.aes = FALSE, ...)
  }
  c(if (has_bands) lapply(rev(seq_along(object$level)), band), list(centre))
}

autolayer.forecast <- function(object, series = NULL, PI = TRUE, colour = "#0000AA", ...) {
  .forecastLayers(object, PI, series, colour, ...)
}

autoplot.forecast <- function(object, include = length(object$x), PI = TRUE, fcol = "#0000AA", xlab = "Time",
                              ylab = object$series, main = paste("Forecasts from", object$method), ...) {
  past <- as.ts(object$x)
  autoplot.ts(subset.ts(past, start = max(length(past) - include, 0) + 1), xlab = xlab, ylab = ylab,
              main = main) +
    .forecastLayers(object, PI, NULL, fcol, ...)
}

autoplot.acf <- function(object, ci = 0.95, main = paste("Series:", object$series), ...) {
  if (dim(object$acf)[2L] > 1L) stop("only the correlogram of one series can be drawn")
  data <- data.frame(lag = c(object$lag), value = c(object$acf))
  ggplot(data[data$lag != 0, ], aes(lag, value)) + geom_hline(yintercept = 0) +
    geom_segment(aes(xend = lag, yend = 0), ...) +
    geom_hline(yintercept = c(-1, 1) * qnorm(0.5 + ci / 2) / sqrt(object$n.used), colour = "blue",
               linetype = "dashed") +
    labs(x = "Lag", y = if (object$type == "partial") "PACF" else "ACF", title = main)
}

ggAcf <- function(x, lag.max = NULL, type = c("correlation", "covariance", "partial"), plot = TRUE,
                  na.action = na.contiguous, demean = TRUE, ...) {
  result <- .correlogram(x, deparse1(substitute(x)), lag.max, match.arg(type), FALSE, na.action, demean)
  if (plot) autoplot(result, ...) else result
}

ggPacf <- function(x, lag.max = NULL, plot = TRUE, na.action = na.contiguous, demean = TRUE, ...) {
  result <- .correlogram(x, deparse1(substitute(x)), lag.max, "partial", FALSE, na.action, demean)
  if (plot) autoplot(result, ...) else result
}

ggtsdisplay <- function(x, main = "", ...) tsdisplay(x, main = main, ...)

gghistogram <- function(x, bins = min(500, nclass.FD(na.omit(as.vector(x))))) {
  ggplot(data.frame(value = as.vector(x)), aes(value)) + geom_histogram(bins = bins, na.rm = TRUE) +
    labs(x = deparse1(substitute(x)))
}

.bySeason <- function(x) {
  if (frequency(x) <= 1) stop("Data are not seasonal", call. = FALSE)
  labels <- .seasonNames(round(frequency(x)))
  data.frame(y = as.vector(x), year = floor(as.vector(time(x)) + 1e-8),
             season = factor(labels[cycle(x)], labels))
}

ggseasonplot <- function(x, year.labels = FALSE, year.labels.left = FALSE, polar = FALSE, continuous = FALSE,
                         main = paste("Seasonal plot:", deparse1(substitute(x))), xlab = "Season",
                         ylab = NULL, ...) {
  data <- .bySeason(x)
  if (!continuous) data$year <- factor(data$year)
  naming <- function(is_last) {
    geom_text(aes(label = year), data[!duplicated(data$year, fromLast = is_last), ],
              hjust = if (is_last) -0.1 else 1.1)
  }
  ggplot(data, aes(season, y, group = year, colour = year)) + geom_line(na.rm = TRUE, ...) +
    labs(x = xlab, y = ylab, title = main) +
    scale_x_discrete(expand = expansion(add = 0.3 + frequency(x) / 12 * c(year.labels.left, year.labels))) +
    list(if (year.labels) naming(TRUE), if (year.labels.left) naming(FALSE), if (polar) coord_polar(),
         if (year.labels || year.labels.left) guides(colour = "none"))
}

ggsubseriesplot <- function(x, ...) {
  data <- .bySeason(x)
  data$average <- ave(data$y, data$season, FUN = function(values) mean(values, na.rm = TRUE))
  data$place <- as.integer(data$season) + 0.9 * ((data$year - min(data$year)) / diff(range(data$year)) - 0.5)
  ggplot(data, aes(place, y, group = season)) + geom_line(na.rm = TRUE, ...) +
    geom_line(aes(y = average), colour = "#0000AA") +
    scale_x_continuous(breaks = seq_len(nlevels(data$season)), labels = levels(data$season)) +
    labs(x = "Season", y = deparse1(substitute(x)))
}

ggmonthplot <- ggsubseriesplot

gglagplot <- function(x, lags = if (frequency(x) > 9) 16 else 9, set.lags = seq_len(lags)) {
  values <- as.vector(x)
  pairs <- function(lag) {
    data.frame(now = values[-seq_len(lag)], before = head(values, -lag),
               season = factor(cycle(x)[-seq_len(lag)]),
               lag = factor(paste("lag", lag), paste("lag", set.lags)))
  }
  ggplot(do.call(rbind, lapply(set.lags, pairs)), aes(before, now)) +
    geom_abline(colour = "grey", linetype = "dashed") +
    geom_path(if (frequency(x) > 1) aes(colour = season)) + facet_wrap(~lag) + labs(x = NULL, y = NULL)
}

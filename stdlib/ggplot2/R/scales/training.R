# A scale is a list. Training records in it what the data hold, and mapping gives the values to draw.

.scaleFor <- function(aesthetic, column) {
  for (type in scale_type(column)) {
    name <- paste0("scale_", aesthetic, "_", type)
    make <- get0(name, globalenv(), "function") %||% get0(name, topenv(), "function")
    if (!is.null(make)) return(make())
  }
}

scale_type <- function(x) UseMethod("scale_type")

scale_type.default <- function(x) {
  if (inherits(x, "AsIs") || is.list(x)) return(character())
  if (is.ordered(x)) return(c("ordinal", "discrete"))
  if (.isDiscrete(x)) return("discrete")
  if (!is.object(x)) return("continuous")
  c(c("date", "datetime", "time")[inherits(x, c("Date", "POSIXt", "hms"), which = TRUE) > 0], "continuous")
}

.addScales <- function(build, columns) {
  for (name in names(columns)) {
    family <- .family(name)
    if (.has(build$scales, family)) next
    scale <- .scaleFor(family, columns[[name]])
    palette <- build$theme[[paste("palette", family, scale$kind, sep = ".")]]
    if (!is.null(palette)) {
      scale$palette <- if (scale$kind == "discrete") .paletteFrom(palette) else .rampFrom(palette)
    }
    build$scales[[family]] <- scale
  }
}

.discreteError <- function(scale, column) {
  if (scale$kind == "discrete") .fail("Continuous value supplied to a discrete scale.")
  examples <- toString(head(unique(column), 5))
  .fail("Discrete value supplied to a continuous scale.\nExample values: ", examples, ".")
}

.transformColumns <- function(data, scales, direction = "transform") {
  for (family in names(scales)) {
    transform <- scales[[family]]$transform
    if (is.null(transform) || transform$name == "identity") next
    for (name in .scaledColumns(data, names(data)[.family(names(data)) == family])) {
      column <- data[[name]]
      if (.isDiscrete(column) && !all(is.na(column))) .discreteError(scales[[family]], column)
      if (direction == "transform" && transform$name %in% c("date", "time") && !is.object(column)) next
      data[[name]] <- transform[[direction]](column)
      if (any(is.finite(column) & !is.finite(data[[name]]))) {
        .warn(transform$name, " transformation introduced infinite values.")
      }
    }
  }
  data
}

.trainLevels <- function(scale, column) {
  found <- if (!is.factor(column)) {
    as.character(sort(unique(column)))
  } else if (scale$drop) {
    levels(column)[tabulate(column, nlevels(column)) > 0]
  } else {
    levels(column)
  }
  if (anyNA(column) && scale$na.translate) found <- c(found, NA)
  scale$ordered <- isTRUE(scale$ordered) || is.factor(column)
  known <- union(scale$trained, found)
  scale$trained <- if (scale$ordered || is.null(scale$trained)) known else sort(known, na.last = TRUE)
  scale
}

.train <- function(scale, column) {
  if (length(column) == 0) return(scale)
  if (scale$kind != "discrete") {
    if (.isDiscrete(column) && !all(is.na(column))) .discreteError(scale, column)
    scale$trained <- .finiteRange(scale$trained, column)
  } else if (.isDiscrete(column)) {
    scale <- .trainLevels(scale, column)
  } else if (scale$isAxis) {
    scale$spread <- .finiteRange(scale$spread, column)
  } else {
    .discreteError(scale, column)
  }
  scale
}

.limitsOf <- function(scale) {
  limits <- scale$limits
  if (scale$kind == "discrete") {
    return(if (is.function(limits)) limits(scale$trained) else limits %||% scale$trained)
  }
  trained <- scale$trained %||% c(0, 1)
  if (is.function(limits)) return(scale$transform$transform(limits(scale$transform$inverse(trained))))
  if (is.null(limits)) trained else ifelse(is.na(limits), trained, limits)
}

.placesOf <- function(scale, values) {
  limits <- .limitsOf(scale)
  as.numeric(scale$palette(length(limits))[match(as.character(values), as.character(limits))])
}

.mapLevels <- function(scale, column) {
  if (is.null(scale$palette)) return(as.vector(column))
  limits <- .limitsOf(scale)
  limits <- as.character(limits[!is.na(limits)])
  values <- if (length(limits) > 0) scale$palette(length(limits))
  keys <- if (is.null(names(values))) limits else replace(names(values), !names(values) %in% limits, "")
  index <- match(as.character(column), keys)
  mapped <- unname(values[index]) %||% rep(NA, length(column))
  if (scale$na.translate) mapped[is.na(index)] <- scale$na.value
  mapped
}

.mapNumbers <- function(scale, column, limits = .limitsOf(scale)) {
  if (is.null(scale$palette)) return(column)
  shares <- scale$rescaler(scale$oob(as.numeric(column), range = sort(limits)), from = limits)
  distinct <- unique(shares)
  mapped <- scale$palette(distinct)[match(shares, distinct)]
  replace(mapped, is.na(mapped), scale$na.value)
}

.binEdges <- function(scale) {
  limits <- sort(.limitsOf(scale))
  breaks <- .breaksOf(scale)
  sort(unique(c(limits, breaks[which(breaks > limits[1] & breaks < limits[2])])))
}

# Bins are as wide as their neighbours unless limits were given, as in ggplot2.
.settleBins <- function(scale) {
  breaks <- sort(.breaksOf(scale))
  limits <- sort(.limitsOf(scale))
  inside <- breaks[breaks > limits[1] & breaks < limits[2]]
  count <- length(inside)
  if (is.null(scale$limits) && is_waiver(scale$breaks) && count >= 2) {
    scale$limits <- c(2 * inside[1] - inside[2], 2 * inside[count] - inside[count - 1])
    scale$breaks <- scale$transform$inverse(inside)
  }
  scale
}

.mapBins <- function(scale, column) {
  edges <- .binEdges(scale)
  if (length(edges) < 2) edges <- rep(edges, 2)
  bin <- findInterval(scale$oob(as.numeric(column), range(edges)), edges, TRUE, left.open = scale$right)
  middles <- .middles(edges)
  if (scale$isAxis) return(middles[bin])
  if (!isTRUE(scale$countsBins)) return(.mapNumbers(scale, middles[bin]))
  replace(scale$palette(length(middles))[bin], is.na(bin), scale$na.value)
}

.map <- function(scale, column) {
  switch(scale$kind, discrete = .mapLevels, continuous = .mapNumbers, binned = .mapBins)(scale, column)
}

.mapPosition <- function(scale, column, again) {
  if (scale$kind == "discrete") return(if (.isDiscrete(column)) .placesOf(scale, column) else column)
  if (scale$kind == "binned") return(if (again) column else .mapBins(scale, column))
  if (is.null(scale$limits)) return(as.numeric(column))
  mapped <- scale$oob(as.numeric(column), sort(.limitsOf(scale)))
  replace(mapped, is.na(mapped), scale$na.value)
}

# Applies `visit(scale index, values)` to each position column, split among the scales of free facets.
.eachPositionColumn <- function(data, aesthetics, scaleOfPanel, visit) {
  lapply(data, function(layer) {
    if (.isEmpty(layer)) return(layer)
    members <- if (max(scaleOfPanel) > 1) split(seq_len(nrow(layer)), scaleOfPanel[as.integer(layer$PANEL)])
    for (name in .scaledColumns(layer, aesthetics)) {
      column <- layer[[name]]
      if (is.null(members)) {
        layer[[name]] <- visit(1, column)
      } else {
        parts <- Map(function(index, rows) visit(as.integer(index), column[rows]), names(members), members)
        layer[[name]] <- do.call(c, unname(parts))[order(unlist(members))]
      }
    }
    layer
  })
}

# Positions are mapped before the stats, and `again` once layers have been placed.
.mapPositions <- function(build, data, again = FALSE) {
  force(data)
  for (axis in intersect(c("x", "y"), names(build$scales))) {
    aesthetics <- build$scales[[axis]]$aesthetics
    scaleOfPanel <- build$layout[[paste0("SCALE_", toupper(axis))]]
    scales <- build$axes[[axis]] %||% rep(build$scales[axis], max(scaleOfPanel))
    if (again && build$plot$facet$shrink) {
      scales <- lapply(scales, function(scale) {
        scale[[if (scale$kind == "continuous") "trained" else "spread"]] <- NULL
        scale
      })
    }
    .eachPositionColumn(data, aesthetics, scaleOfPanel, function(index, values) {
      scales[[index]] <<- .train(scales[[index]], values)
      values
    })
    if (scales[[1]]$kind == "binned") scales <- lapply(scales, .settleBins)
    build$axes[[axis]] <- scales
    data <- .eachPositionColumn(data, aesthetics, scaleOfPanel, function(index, values) {
      .mapPosition(scales[[index]], values, again)
    })
  }
  data
}

.mapOthers <- function(build, data) {
  for (family in setdiff(names(build$scales), c("x", "y"))) {
    scale <- build$scales[[family]]
    for (layer in data) {
      for (name in .scaledColumns(layer, scale$aesthetics)) scale <- .train(scale, layer[[name]])
    }
    build$scales[[family]] <- if (scale$kind == "binned") .settleBins(scale) else scale
  }
  lapply(data, function(layer) {
    for (name in .scaledColumns(layer, setdiff(names(build$scales), c("x", "y")))) {
      layer[[name]] <- .map(build$scales[[name]], layer[[name]])
    }
    layer
  })
}

.levelBreaks <- function(scale) {
  limits <- .limitsOf(scale)
  breaks <- .unlessWaived(scale$breaks, limits)
  if (is.function(breaks)) breaks <- breaks(limits)
  kept <- which(as.character(breaks) %in% as.character(limits))
  structure(as.character(breaks[kept]), names = names(breaks)[kept], kept = kept)
}

# Breaks on the transformed scale. Some may lie outside `limits`.
.breaksOf <- function(scale, limits = .limitsOf(scale)) {
  if (is.null(scale$breaks)) return(NULL)
  if (scale$kind == "discrete") return(.levelBreaks(scale))
  if (is.null(scale$trained) && is.null(scale$limits)) return(numeric())
  if (identical(scale$breaks, NA)) .fail("Invalid `breaks` specification. Use `NULL`, not `NA`.")
  transform <- scale$transform
  domain <- if (any(is.finite(transform$domain))) sort(transform$transform(transform$domain))
  if (length(domain) == 2 && domain[1] < domain[2]) limits <- oob_squish(limits, domain)
  breaks <- .unlessWaived(scale$breaks, transform$breaks)
  if (is.function(breaks)) {
    if (zero_range(limits)) return(limits[1])
    counted <- !is.null(scale$n.breaks) && "n" %in% names(formals(breaks))
    original <- transform$inverse(limits)
    breaks <- if (counted) breaks(original, n = scale$n.breaks) else breaks(original)
  }
  if (length(breaks) == 0) numeric() else suppressWarnings(transform$transform(breaks))
}

.levelLabels <- function(scale, breaks) {
  labels <- scale$labels
  values <- as.vector(breaks)
  if (is_waiver(labels)) return(names(breaks) %||% values)
  if (is.function(labels)) return(labels(values))
  if (is.null(names(labels))) {
    return(if (is_waiver(scale$breaks)) labels[seq_along(values)] else labels[attr(breaks, "kept")])
  }
  named <- values %in% names(labels)
  if (is.expression(labels)) values <- as.expression(values)
  replace(values, named, labels[as.vector(breaks)[named]])
}

.labelsOf <- function(scale, breaks) {
  if (is.null(scale$labels) || length(breaks) == 0) return(NULL)
  if (scale$kind == "discrete") {
    labels <- .levelLabels(scale, breaks)
  } else {
    labels <- .unlessWaived(scale$labels, scale$transform$format)
    if (is.function(labels)) labels <- labels(setNames(scale$transform$inverse(breaks), names(breaks)))
    if (length(labels) != length(breaks)) .fail("`breaks` and `labels` have different lengths.")
  }
  if (is.list(labels) && any(vapply(labels, is.language, NA))) return(as.expression(labels))
  if (is.expression(labels)) labels else as.character(unlist(labels))
}

.minorBreaksOf <- function(scale, breaks, limits) {
  minor <- scale$minor_breaks
  if (is.null(minor) || scale$kind != "continuous" || zero_range(limits)) return(NULL)
  transform <- scale$transform
  if (is_waiver(minor)) {
    minor <- if (length(breaks) > 0) transform$minor_breaks(breaks[is.finite(breaks)], limits, 2)
  } else {
    if (is.function(minor)) {
      given <- list(transform$inverse(limits), transform$inverse(breaks[!is.na(breaks)]))
      minor <- do.call(minor, given[seq_len(min(length(setdiff(names(formals(minor)), "n")), 2))])
    }
    minor <- transform$transform(minor)
  }
  minor[which(minor >= limits[1] & minor <= limits[2])]
}

# The breaks of an axis that lie within `limits`, with their labels.
.ticksOf <- function(scale, limits) {
  values <- .breaksOf(scale, if (scale$kind == "binned") .limitsOf(scale) else limits)
  discrete <- scale$kind == "discrete"
  places <- oob_censor_any(if (discrete) .placesOf(scale, values) else values %||% numeric(), limits)
  labels <- .labelsOf(scale, if (discrete) values else places)
  kept <- which(!is.na(places))
  list(
    breaks = unname(places[kept]), values = as.vector(values)[kept], labels = labels[kept], kept = kept,
    minor = .minorBreaksOf(scale, places, limits)
  )
}

derive <- function() structure(list(), class = "derived")

sec_axis <- function(transform = NULL, name = waiver(), breaks = waiver(), labels = waiver(),
                     guide = waiver(), trans = NULL) {
  transform <- trans %||% transform
  if (is.null(transform)) .fail("Transformation for secondary axes must be a function.")
  list(
    transform = as_function(transform), name = name, breaks = breaks, labels = .asFunctionIfFormula(labels),
    guide = guide
  )
}

dup_axis <- function(transform = identity, name = derive(), breaks = derive(), labels = derive(),
                     guide = derive(), trans = NULL) {
  sec_axis(transform, name, breaks, labels, guide, trans)
}

.secondaryTitle <- function(scale, primary) {
  name <- .unlessWaived(scale$sec.axis, NULL)[["name"]]
  if (inherits(name, "derived")) primary else .unlessWaived(name, NULL)
}

# The second axis is tabulated along the first, which needs no inverse of its transformation.
.secondaryView <- function(view) {
  scale <- view$scale
  second <- .unlessWaived(scale$sec.axis, NULL)
  if (is.null(second)) return(NULL)
  for (part in c("breaks", "labels")) if (!inherits(second[[part]], "derived")) scale[part] <- second[part]
  view$side <- c(bottom = "top", top = "bottom", left = "right", right = "left")[[view$side]]
  if (scale$kind == "discrete") return(.overlay(view, .ticksOf(scale, view$limits)))
  along <- seq(view$limits[1], view$limits[2], length.out = 1000)
  values <- second$transform(scale$transform$inverse(along))
  if (length(unique(sign(diff(as.numeric(values))))) != 1) {
    .fail("Transformation for secondary axes must be strictly monotonic.")
  }
  if (!is.object(values) && !startsWith(scale$transform$name, "log") || any(as.numeric(values) <= 0)) {
    scale$transform <- transform_identity()
  }
  values <- scale$transform$transform(values)
  ticks <- .ticksOf(.extend(scale, minor_breaks = NULL), range(values))
  ticks$breaks <- view$warp(approx(values, along, ticks$breaks)$y)
  .overlay(view, ticks)
}

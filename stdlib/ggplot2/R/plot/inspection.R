get_layer_data <- function(plot = get_last_plot(), i = 1L) {
  index <- if (is.character(i)) match(i, names(plot$layers)) else i
  if (is.na(index) || index > max(length(plot[["layers"]] %||% plot$data), 1)) {
    .fail("The plot has no layer ", i, ".")
  }
  (if (is_ggplot(plot)) .buildLayers(plot) else ggplot_build(plot))$data[[index]]
}

# A trained scale with the methods and fields through which scripts look into one.
.withAccessors <- function(scale) {
  .extend(
    scale, range = list(range = scale$trained), get_limits = function() .limitsOf(scale),
    get_breaks = function() .breaksOf(scale), get_labels = function() .labelsOf(scale, .breaksOf(scale))
  )
}

get_panel_scales <- function(plot = get_last_plot(), i = 1L, j = 1L) {
  build <- ggplot_build(plot)$layout
  lapply(.panelScales(build, which(build$layout$ROW == i & build$layout$COL == j)), .withAccessors)
}

layer_data <- get_layer_data
layer_scales <- get_panel_scales

.titleOf <- function(scale, guide, labels) {
  default <- Find(Negate(is.null), labels[intersect(scale$aesthetics, names(labels))])
  if (.has(labels, scale$aesthetics[1])) default <- labels[[scale$aesthetics[1]]]
  for (given in list(scale$name, if (is.null(guide)) waiver() else guide$title)) {
    default <- if (is.function(given)) given(default) else .unlessWaived(given, default)
  }
  default
}

get_labs <- function(plot = get_last_plot()) {
  built <- ggplot_build(plot)
  labels <- built$plot$labels
  titles <- lapply(built$scales, function(scale) .titleOf(scale, .guideOf(scale, plot$guides), labels))
  second <- lapply(titles[c("x", "y")], function(title) NULL)
  for (axis in c("x", "y")) second[axis] <- list(.secondaryTitle(built$scales[[axis]], titles[[axis]]))
  axes <- list(x.sec = second$x, x = titles[["x"]], y = titles[["y"]], y.sec = second$y)
  all <- c(titles[!names(titles) %in% c("x", "y")], axes, labels, list(alt = ""))
  all[!duplicated(names(all))]
}

get_guide_data <- function(plot = get_last_plot(), aesthetic, panel = 1L) {
  built <- ggplot_build(plot)
  aesthetic <- standardise_aes_names(aesthetic)
  axis <- sub(".sec", "", aesthetic, fixed = TRUE)
  if (!axis %in% c("x", "y")) {
    return(Find(function(legend) .has(legend$key, aesthetic), .legendsOf(built))$key)
  }
  view <- built$layout$panel_params[[panel]][[axis]]
  if (aesthetic != axis) view <- view$secondary
  if (length(view$breaks) == 0) return(NULL)
  edge <- as.numeric(view$side %in% c("bottom", "right"))
  key <- .frame(rescale(view$breaks, from = view$range), .value = view$values, .label = view$labels, edge)
  structure(key, names = c(axis, ".value", ".label", .swapAxes(axis)), row.names = view$kept)
}

get_strip_labels <- function(plot = get_last_plot()) {
  built <- ggplot_build(plot)
  facet <- built$plot$facet
  strips <- function(variables) {
    if (length(variables) > 0) .frameOf(.stripLabels(facet, .distinct(built$layout$layout[names(variables)])))
  }
  if (facet$kind == "wrap") return(list(facets = strips(facet$columns)))
  if (facet$kind == "grid") .withoutNulls(list(cols = strips(facet$columns), rows = strips(facet$rows)))
}

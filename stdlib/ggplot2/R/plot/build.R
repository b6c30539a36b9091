# Building turns a plot into a data frame for each layer, with trained scales and a table of panels. Its steps
# share an environment, `build`, that holds `scales` by aesthetic and the panels' position scales, `axes`.

.layerSource <- function(layer, plot) {
  data <- if (is.function(layer$data)) layer$data(plot$data) else layer$data %||% plot$data
  if (is.function(layer$data) && !is.data.frame(data)) .fail("`layer_data()` must return a <data.frame>.")
  data
}

.withStages <- function(layer, plot) {
  mapping <- unclass(layer$mapping) %||% list()
  if (layer$inherit.aes) {
    mapping <- c(mapping, unclass(plot$mapping)[!names(plot$mapping) %in% names(mapping)])
  }
  if (!"linewidth" %in% names(layer$aes_params)) mapping <- .sizeAsLinewidth(mapping, layer$geom)
  layer$given <- names(mapping)
  mapping <- c(mapping, unclass(layer$stat$defaults)[!names(layer$stat$defaults) %in% names(mapping)])
  layer$stages <- .byStage(mapping[!names(mapping) %in% names(layer$aes_params)])
  layer
}

.defaultLabels <- function(plot, sources) {
  labels <- list()
  fallbacks <- list()
  for (index in seq_along(plot$layers)) {
    stages <- plot$layers[[index]]$stages
    parts <- c(stages$stat, stages$start, stages$scale)
    fallbacks <- .overlay(fallbacks, plot$layers[[index]]$stat$titles %||% list())
    for (name in setdiff(names(parts), names(labels))) {
      label <- .labelOf(parts[[name]], name, sources[[index]])
      isOwn <- is.language(parts[[name]]) && name %in% plot$layers[[index]]$given
      if (isOwn) labels[[name]] <- label else fallbacks[[name]] <- label
    }
  }
  labels <- c(labels, fallbacks[!names(fallbacks) %in% names(labels)])
  dictionary <- plot$labels[["dictionary"]]
  labels <- lapply(labels, function(label) if (label %in% names(dictionary)) dictionary[[label]] else label)
  given <- unclass(plot$labels)
  for (name in names(Filter(is.function, given[names(given) != "alt"]))) {
    given[[name]] <- given[[name]](labels[[name]] %||% "")
  }
  .overlay(labels, given)
}

.groupIds <- function(data) {
  if (.has(data, "group")) return(.rowRanks(list(data$group)))
  discrete <- vapply(data, .isDiscrete, NA) & !names(data) %in% c("label", "PANEL")
  if (any(discrete)) .rowRanks(unclass(data)[discrete]) else -1L
}

.mapAesthetics <- function(layer, source, build) {
  placed <- .assignPanels(source, build$plot$facet, build$layout)
  if (!is.null(placed$rows)) source <- source[placed$rows, , drop = FALSE]
  columns <- .evaluate(layer$stages$start, source, layer)
  count <- if (is.null(source)) max(lengths(columns), 0) else nrow(source)
  if (identical(dim(source), c(0L, 0L))) count <- max(lengths(columns), 0)
  .checkLengths(columns, count)
  if (!is.null(layer$aes_params[["group"]])) columns$group <- layer$aes_params$group
  data <- .frameOf(c(columns, list(PANEL = placed$panel)), count)
  if (is.null(source) && nrow(build$layout) > 1) {
    data <- .bindRows(lapply(build$layout$PANEL, function(panel) .set(data, PANEL = panel)))
  }
  .addScales(build, columns)
  .transformColumns(.set(data, group = .groupIds(data)), build$scales)
}

.panelScales <- function(build, panel) {
  panel <- as.integer(panel[1])
  list(x = build$axes$x[[build$layout$SCALE_X[panel]]], y = build$axes$y[[build$layout$SCALE_Y[panel]]])
}

.upright <- function(scales, sideways) if (sideways) list(x = scales$y, y = scales$x) else scales

.computeStat <- function(layer, data, build) {
  stat <- layer$stat
  if (.isEmpty(data) || is.null(stat$compute)) return(data)
  sideways <- .isSideways(stat$orientation, data, layer$params, build$scales)
  data <- flip_data(data, sideways)
  .checkRequired(stat, c(names(data), names(layer$aes_params)))
  scalesOf <- function(rows) .upright(.panelScales(build, rows$PANEL), sideways)
  params <- stat$prepare(data, scalesOf(data), layer$params)
  if (!is.null(stat$arrange)) data <- stat$arrange(data, params)
  needed <- c(.alternatives(stat$required), "weight", stat$complete)
  data <- remove_missing(data, params$na.rm, needed, stat$name, finite = TRUE)
  result <- tryCatch(
    .byPiece(data, c("PANEL", if (!stat$perPanel) "group"), function(rows) {
      computed <- stat$compute(rows, scalesOf(rows), params)
      if (.isEmpty(computed)) return(NULL)
      if (!is.null(stat$orientation)) computed <- .set(computed, flipped_aes = sideways)
      .keepConstants(computed, .without(rows, stat$consumes))
    }),
    error = function(error) {
      .warn("Computation failed in `", stat$name, "()`.\nCaused by error:\n! ", conditionMessage(error))
      .frame()
    }
  )
  if (!is.null(stat$finish) && !.isEmpty(result)) result <- stat$finish(result, params)
  flip_data(result, sideways)
}

.mapComputed <- function(layer, data, build) {
  if (.isEmpty(data) || length(layer$stages$stat) == 0) return(data)
  mapping <- layer$stages$stat
  if (isTRUE(data[["flipped_aes"]][1]) && !any(c("x", "y") %in% intersect(names(mapping), layer$given))) {
    mapping <- mapping[!names(mapping) %in% names(data)]
  }
  columns <- .evaluate(mapping, .transformColumns(data, build$scales, "inverse"), layer)
  .addScales(build, columns)
  if (layer$stat$retransform) columns <- .transformColumns(columns, build$scales)
  .setAll(data, columns)
}

.placeLayer <- function(layer, data, build) {
  if (.isEmpty(data)) return(data)
  geom <- layer$geom
  fixed <- layer$aes_params[names(layer$aes_params) %in% geom$sizing]
  sideways <- .isSideways(geom$orientation, .setAll(data, fixed), layer$params, build$scales)
  present <- c(names(data), names(layer$aes_params))
  .checkRequired(geom, if (sideways) .swapAxes(present) else present)
  if (!is.null(geom$orientation)) data <- .set(data, flipped_aes = sideways)
  scales <- .upright(build$scales, sideways)
  params <- c(.overlay(layer$params, fixed), list(discrete = c(scales$x$kind, scales$y$kind) == "discrete"))
  data <- geom$setup(flip_data(data, sideways), params)
  nudges <- layer$aes_params[names(layer$aes_params) %in% c("nudge_x", "nudge_y")]
  if (length(nudges) > 0) data <- .setAll(data, nudges)
  layer$position$adjust(flip_data(data, sideways), build$scales)
}

.withDefaults <- function(layer, data, theme) {
  if (.isEmpty(data)) return(data)
  defaults <- get_geom_defaults(layer$geom, theme)
  .checkLengths(layer$aes_params, nrow(data))
  columns <- c(unclass(data), defaults[!names(defaults) %in% names(data)])
  asColumn <- function(value) if (is.language(value)) as.list(as.expression(value)) else value
  fixed <- lapply(layer$aes_params, asColumn)
  columns <- .overlay(columns, fixed[names(fixed) != "group"])
  if (length(layer$stages$scale) > 0) {
    mask <- c(columns, list(color = columns[["colour"]]), unclass(calc_element("geom", theme)))
    columns <- .overlay(columns, .evaluate(layer$stages$scale, mask[!duplicated(names(mask))], layer))
  }
  .frameOf(columns, nrow(data))
}

# ggplot2 gives positions on a discrete axis a class, which shows when they are printed.
.markCategories <- function(data, scales) {
  for (scale in Filter(function(scale) scale$kind == "discrete", scales[c("x", "y")])) {
    for (name in .scaledColumns(data, scale$aesthetics)) {
      class(data[[name]]) <- c("mapped_discrete", "numeric")
    }
  }
  data
}

`[.mapped_discrete` <- function(x, ...) structure(NextMethod(), class = class(x))

# All of a built plot but the breaks and labels of its panels.
.buildLayers <- function(plot) {
  if (length(plot$layers) == 0) plot <- ggplot_add(geom_blank(), plot)
  layers <- plot$layers <- lapply(unname(plot$layers), .withStages, plot)
  sources <- lapply(layers, .layerSource, plot)
  plot$labels <- .defaultLabels(plot, sources)
  theme <- if (length(plot$theme) == 0) .usualTheme() else complete_theme(plot$theme)
  panels <- .layOutPanels(plot$facet, c(list(plot$data), sources))
  build <- list2env(list(plot = plot, theme = theme, scales = list(), layout = panels))
  for (scale in plot$scales) build$scales[unique(.family(scale$aesthetics))] <- list(scale)
  each <- function(step, data, context = build) Map(step, layers, data, list(context))

  data <- .mapPositions(build, each(.mapAesthetics, sources))
  data <- each(.mapComputed, each(.computeStat, data))
  .addScales(build, list(x = 0, y = 0))
  unscaled <- .mapPositions(build, each(.placeLayer, data), again = TRUE)
  data <- lapply(each(.withDefaults, .mapOthers(build, unscaled), theme), .markCategories, build$scales)

  layout <- list(layout = build$layout, axes = build$axes)
  list(data = data, layout = layout, plot = plot, scales = build$scales, theme = theme, unscaled = unscaled)
}

ggplot_build <- function(plot, ...) UseMethod("ggplot_build")
ggplot_build.ggplot_built <- function(plot, ...) plot

ggplot_build.ggplot <- function(plot, ...) {
  built <- .buildLayers(plot)
  built$layout$panel_params <- lapply(built$layout$layout$PANEL, function(panel) {
    .viewsOf(plot$coordinates, .panelScales(built$layout, panel))
  })
  built$layout$panel_scales_x <- lapply(unname(built$layout$axes$x), .withAccessors)
  built$layout$panel_scales_y <- lapply(unname(built$layout$axes$y), .withAccessors)
  structure(built, class = c("ggplot2::ggplot_built", "ggplot_built", "gg"))
}

# A layer is data and a mapping with a stat, a geom and a position. Each of those three is a list of defaults
# and functions that see only the upright case: a sideways layer has its axes swapped on the way in and out.

.extend <- function(.parent, ...) .overlay(.parent, list(...))

# "bin_2d" names the stat `.statBin2d`.
.component <- function(x, kind) {
  if (is_ggproto(x)) return(.fromPrototype(x, kind))
  if (!is.character(x)) return(x)
  found <- get0(paste0(".", kind, gsub("(^|_)(.)", "\\U\\2", x, perl = TRUE)), topenv(), inherits = FALSE)
  if (!is.list(found)) .fail("Can't find ", kind, " called \"", x, "\".")
  .extend(found, name = paste0(kind, "_", x))
}

.positionFrom <- function(position) {
  if (is_position(position)) return(position)
  make <- if (is.function(position)) position else get0(paste0("position_", position[1]), mode = "function")
  if (is.null(make)) .fail("Can't find position called \"", position[1], "\".")
  # Named by a string, this one draws straight from the generator, as in ggplot2.
  if (identical(position, "jitterdodge")) make(seed = NULL) else make()
}

.alternatives <- function(required) unlist(strsplit(required, "|", fixed = TRUE))

.aestheticsOf <- function(geom) {
  c(
    .alternatives(geom$required), .swapAxes(.alternatives(geom$required)), names(geom$defaults),
    geom$optional, "group"
  )
}

# Before there was `linewidth`, lines took their width from `size`.
.sizeAsLinewidth <- function(values, geom) {
  known <- names(geom$defaults)
  isOld <- .has(values, "size") && (!"size" %in% known || isTRUE(geom$sizeIsWidth))
  if (isOld && "linewidth" %in% setdiff(known, names(values))) {
    names(values)[names(values) == "size"] <- "linewidth"
  }
  values
}

.renamedParameters <- c(
  fun.y = "fun", fun.ymin = "fun.min", fun.ymax = "fun.max", draw_quantiles = "quantiles"
)

# The parameters under their present names.
.modernised <- function(params, geom) {
  params <- .sizeAsLinewidth(.standardised(params), geom)
  if (.has(params, "draw_quantiles")) params$quantile.linetype <- params[["quantile.linetype"]] %||% 1
  old <- names(params) %in% names(.renamedParameters)
  names(params)[old] <- .renamedParameters[names(params)[old]]
  params
}

layer <- function(geom = NULL, stat = NULL, data = NULL, mapping = NULL, position = NULL, params = list(),
                  inherit.aes = TRUE, check.aes = TRUE, check.param = TRUE, show.legend = NA,
                  key_glyph = NULL, name = NULL) {
  if (is.null(geom) || is.null(stat)) .fail("Can't create layer without a geom and a stat.")
  if (!is.null(mapping) && !is_mapping(mapping)) {
    hint <- if (is_ggplot(mapping)) "\nDid you use `%>%` or `|>` instead of `+`?"
    .fail("`mapping` must be created by `aes()`.", hint)
  }
  geom <- .component(geom, "geom")
  stat <- .component(stat, "stat")
  name <- name %||% geom$name
  key_glyph <- key_glyph %||% params[["key_glyph"]]
  if (!is.null(key_glyph)) geom$key <- .keyFrom(key_glyph)
  params <- .modernised(params, geom)
  aesthetics <- c(.aestheticsOf(geom), "nudge_x", "nudge_y")
  options <- c(list(na.rm = FALSE, orientation = NA), geom$parameters, stat$parameters)
  unknown <- setdiff(names(params), c(aesthetics, names(options), "key_glyph"))
  if (check.param && length(unknown) > 0) {
    .warn("In `", name, "()`: Ignoring unknown parameters: ", .quoted(unknown))
  }
  unknown <- setdiff(names(.sizeAsLinewidth(mapping, geom)), c(aesthetics, .aestheticsOf(stat)))
  if (check.aes && length(unknown) > 0) {
    .warn("In `", name, "()`: Ignoring unknown aesthetics: ", toString(unknown))
  }
  parts <- list(
    name = name, geom = geom, stat = stat, position = .positionFrom(position %||% "identity"),
    data = fortify(data), mapping = mapping,
    aes_params = .withoutNulls(params[names(params) %in% aesthetics]),
    params = .overlay(options, .withoutNulls(params[names(params) %in% names(options)])),
    written = names(params), inherit.aes = inherit.aes, show.legend = show.legend
  )
  structure(parts, class = c("LayerInstance", "Layer", "gg"))
}

# Makes a `geom_*()` function. `presets` are parameters that the caller may override.
.geomLayer <- function(geom, stat = "identity", position = "identity", name = geom, presets = list()) {
  make <- function(mapping = NULL, data = NULL, stat, position, ..., show.legend = NA, inherit.aes = TRUE) {
    params <- .overlay(presets, dots_list(...))
    layer(
      geom, stat, data, mapping, position, params, inherit.aes, show.legend = show.legend,
      name = paste0("geom_", name)
    )
  }
  formals(make)[c("stat", "position")] <- list(stat, position)
  make
}

.statLayer <- function(stat, geom, position = "identity") {
  make <- function(mapping = NULL, data = NULL, geom, position, ..., show.legend = NA, inherit.aes = TRUE) {
    layer(
      geom, stat, data, mapping, position, dots_list(...), inherit.aes,
      show.legend = show.legend, name = paste0("stat_", stat)
    )
  }
  formals(make)[c("geom", "position")] <- list(geom, position)
  make
}

.checkRequired <- function(component, present) {
  lacking <- Filter(function(choice) !any(.alternatives(choice) %in% present), component$required)
  if (length(lacking) == 0) return(invisible())
  listed <- paste(sub("|", " or ", lacking, fixed = TRUE), collapse = " and ")
  .fail("`", component$name, "()` requires the following missing aesthetics: ", listed, ".")
}

# Whether a layer lies on its side. `rule` says which clue counts: "value" when the lone axis is the one
# that is counted along, "spread" when it is the one that is summarised, "range" for intervals, "category"
# when only a discrete y counts, and "asked" when nothing but `orientation` does.
.isSideways <- function(rule, data, params, scales) {
  if (is.null(rule)) return(FALSE)
  if (.has(data, "flipped_aes")) return(isTRUE(data$flipped_aes[1]))
  if (!is.na(params$orientation)) return(params$orientation == "y")
  has <- c(x = .has(data, "x"), y = .has(data, "y"))
  if (rule == "value") return(has[["y"]] && !has[["x"]])
  if (rule == "range") {
    ranged <- c(any(c("xmin", "xmax") %in% names(data)), any(c("ymin", "ymax") %in% names(data)))
    if (ranged[1] != ranged[2]) return(ranged[1])
  }
  if (rule == "asked") return(FALSE)
  if (sum(has) == 1) return(rule == "spread" && has[["x"]])
  discrete <- c(identical(scales$x$kind, "discrete"), identical(scales$y$kind, "discrete"))
  if (discrete[1] != discrete[2]) return(discrete[2])
  constant <- function(axis) max(.rowRanks(list(data$group, data[[axis]]))) == length(unique(data$group))
  rule == "spread" && all(has) && constant("y") && !constant("x")
}

qplot <- function(x, y, ..., data, facets = NULL, margins = FALSE, geom = "auto", xlim = c(NA, NA),
                  ylim = c(NA, NA), log = "", main = NULL, xlab = NULL, ylab = NULL, asp = NA) {
  given <- Filter(Negate(quo_is_missing), .standardised(unclass(enquos(x = x, y = y, ...))))
  if (missing(data)) {
    variables <- all.vars(facets)
    data <- .frameOf(mget(variables[variables != "."], parent.frame(), inherits = TRUE))
  }
  aesthetics <- c(.xAesthetics, .yAesthetics, .mappable)
  isSetting <- !names(given) %in% aesthetics | vapply(given, quo_is_call, NA, "I")
  settings <- lapply(given[isSetting], function(part) unclass(eval_tidy(part, data)))
  mapping <- given[!isSetting]
  if (.has(mapping, "y") && !.has(mapping, "x")) mapping$x <- quo(seq_along(!!mapping$y))
  geom[geom == "auto"] <- if (.has(mapping, "sample")) {
    "qq"
  } else if (.has(mapping, "y")) {
    "point"
  } else if (.isDiscrete(eval_tidy(mapping$x, data))) {
    "bar"
  } else {
    "histogram"
  }
  plot <- ggplot(data, .mapping(mapping)) + labs(!!!.withoutNulls(list(title = main, x = xlab, y = ylab)))
  for (name in geom) plot <- plot + do.call(paste0("geom_", name), settings)
  if (length(facets) == 2) plot <- plot + facet_wrap(facets)
  if (length(facets) == 3) plot <- plot + facet_grid(facets, margins = margins)
  if (!is.na(asp)) plot <- plot + theme(aspect.ratio = asp)
  axis <- function(name, limits) {
    if (all(is.na(limits))) limits <- NULL
    if (grepl(name, log)) return(.positionScale(name)(limits = limits, transform = "log10"))
    if (!is.null(limits)) .limitedScale(name, limits)
  }
  plot + axis("x", xlim) + axis("y", ylim)
}

quickplot <- qplot

.mappable <- c(
  "alpha", "angle", "colour", "fill", "group", "hjust", "label", "linetype", "linewidth", "radius", "sample",
  "shape", "size", "vjust", "weight", "width", "z"
)

annotate <- function(geom, x = NULL, y = NULL, xmin = NULL, xmax = NULL, ymin = NULL, ymax = NULL,
                     xend = NULL, yend = NULL, ..., na.rm = FALSE) {
  places <- .withoutNulls(
    list(x = x, xmin = xmin, xmax = xmax, xend = xend, y = y, ymin = ymin, ymax = ymax, yend = yend)
  )
  params <- list(..., na.rm = na.rm)
  isVectorised <- standardise_aes_names(names(params)) %in% .mappable & !vapply(params, is.call, NA)
  sizes <- lengths(c(places, params[isVectorised]))
  if (length(setdiff(sizes, 1)) > 1) {
    .fail("Unequal parameter lengths: ", toString(paste0(names(sizes), " (", sizes, ")")))
  }
  data <- .frameOf(places, max(sizes, 1))
  layer(
    geom, "identity", data, aes_all(names(data)), "identity", params, FALSE, show.legend = FALSE,
    name = "annotate"
  )
}

expand_limits <- function(...) {
  columns <- do.call(c, lapply(seq_len(...length()), function(index) {
    if (is.data.frame(...elt(index))) unclass(...elt(index)) else list(...)[index]
  }))
  geom_blank(aes_all(names(columns)), .frameOf(columns), inherit.aes = FALSE)
}

borders <- function(database = "world", ...) map_data(database)
annotation_borders <- borders

map_data <- function(map, region = ".", exact = FALSE, ...) {
  .fail("The package \"maps\" is required for `map_data()`, and Rivet does not have it.")
}

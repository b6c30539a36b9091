# A geom's `setup(data, params)` adds the columns that positions and scales need, `draw(data, panel, params)`
# paints one panel, and `key` paints a legend key in the unit square. `defaults` are evaluated in the theme's
# `geom` element. `sizing` names the aesthetics that `setup` needs even when they are set and not mapped.
.geom <- function(...) {
  blank <- list(
    required = c("x", "y"), defaults = list(), optional = NULL, parameters = list(), orientation = NULL,
    sizing = NULL, complete = NULL, setup = function(data, params) data,
    draw = function(data, panel, params) NULL, key = draw_key_blank
  )
  .extend(blank, ...)
}

.lineDefaults <- alist(colour = ink, linewidth = linewidth, linetype = linetype, alpha = NA)
.accentDefaults <- c(weight = 1, .extend(.lineDefaults, colour = quote(accent)))
.lineParameters <- list(lineend = "butt", linejoin = NULL, linemitre = 10, arrow = NULL, arrow.fill = NULL)

.areaDefaults <- function(shade) {
  list(
    colour = NA, fill = bquote(col_mix(ink, paper, .(shade))), linewidth = quote(borderwidth),
    linetype = quote(bordertype), alpha = NA
  )
}

get_geom_defaults <- function(geom, theme = get_theme()) {
  if (is.function(geom)) geom <- geom()
  fixed <- if (is_layer(geom)) geom$aes_params
  geom <- .component(if (is_layer(geom)) geom$geom else geom, "geom")
  look <- unclass(calc_element("geom", theme))
  defaults <- .remembered(theme, paste0(".", geom$name), lapply(geom$defaults, eval, look, topenv()))
  themed <- look[names(look) %in% c("colour", "fill") & names(look) %in% names(defaults)]
  changed <- lapply(.memory$geomDefaults[[geom$name]], eval_tidy, look)
  .overlay(defaults, c(themed, changed, fixed))
}

update_geom_defaults <- function(geom, new) {
  name <- .component(geom, "geom")$name
  old <- .memory$geomDefaults[[name]]
  .memory$geomDefaults[[name]] <- if (!is.null(new)) .overlay(old, .standardised(unclass(new)))
  invisible(old)
}

reset_geom_defaults <- function() invisible(.memory$geomDefaults <- list())

.geomBlank <- .geom(required = character())

.geomPoint <- .geom(
  defaults = alist(
    shape = pointshape, colour = ink, fill = NA, size = pointsize, alpha = NA, stroke = borderwidth
  ),
  complete = c("size", "shape", "colour"), draw = .paintPoints, key = draw_key_point
)

geom_blank <- function(mapping = NULL, data = NULL, stat = "identity", position = "identity", ...,
                       show.legend = NA, inherit.aes = TRUE) {
  layer("blank", stat, data, mapping, position, list(...), inherit.aes, FALSE, show.legend = show.legend)
}

geom_point <- .geomLayer("point")
geom_count <- .geomLayer("point", "sum", name = "count")

geom_jitter <- function(mapping = NULL, data = NULL, stat = "identity",
                        position = position_jitter(width, height), ..., width = NULL, height = NULL) {
  if (!missing(position) && !is.null(c(width, height))) {
    .fail("Both `position` and `width`/`height` were supplied. Choose one.")
  }
  .geomLayer("point", name = "jitter")(mapping, data, stat, position, ...)
}

# A geom's `setup(data, params)` adds the columns that positions and scales need, `draw(data, panel, params)`
# paints one panel, and `key` paints a legend key in the unit square. `defaults` are evaluated in the theme's
# `geom` element. `sizing` names the aesthetics that `setup` needs even when they are set and not mapped.
.geom <- function(...) {
  blank <- list(
    required = c("x", "y"), defaults = list(), optional = NULL, parameters = list(), orientation = NULL,
    sizing = NULL, complete = NULL, setup = function(data, params) data,
    draw = function(data, panel, params) NULL,
    key = draw_key_blank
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
  defaults <- lapply(geom$defaults, eval, look, topenv())
  themed <- look[intersect(names(look), intersect(c("colour", "fill"), names(defaults)))]
  changed <- lapply(.memory$geomDefaults[[geom$name]], eval_tidy, look)
  Reduce(.overlay, list(themed, changed, fixed), defaults)
}

update_geom_defaults <- function(geom, new) {
  name <- .component(geom, "geom")$name
  old <- .memory$geomDefaults[[name]]
  .memory$geomDefaults[name] <- list(
    if (!is.null(new)) .overlay(old %||% list(), .standardised(unclass(new)))
  )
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
    .fail(
      "Both `position` and `width`/`height` were supplied.\nChoose a single approach to alter the position."
    )
  }
  .geomLayer("point", name = "jitter")(mapping, data, stat, position, ...)
}

.stackOffsets <- function(index, count, direction) {
  switch(arg_match0(direction, c("up", "down", "center", "centerwhole")),
    up = index - 0.5, down = 0.5 - index, center = index - 1 - (count - 1) / 2,
    centerwhole = index - 1 - floor((count - 1) / 2)
  )
}

.geomDotplot <- .geom(
  defaults = alist(
    colour = ink, fill = ink, alpha = NA, stroke = borderwidth * 2, linetype = linetype, weight = 1,
    width = 0.9
  ),
  parameters = list(stackdir = "up", stackratio = 1, dotsize = 1, stackgroups = FALSE), sizing = "width",
  key = draw_key_dotplot,
  setup = function(data, params) {
    dots <- .rows(data, rep(seq_len(nrow(data)), data$count))
    stack <- .rowIds(
      c(unclass(dots)[c("PANEL", "x", params$binaxis)], if (!params$stackgroups) list(dots$group))
    )
    index <- ave(stack, stack, FUN = seq_along)
    dots <- .set(
      dots, countidx = index, stackpos = .stackOffsets(index, tabulate(stack)[stack], params$stackdir)
    )
    reach <- switch(params$stackdir, up = c(0, 1), down = c(-1, 0), c(-0.5, 0.5))
    half <- dots$binwidth / 2
    if (params$binaxis == "x") {
      return(.set(dots, y = 0, xmin = dots$x - half, xmax = dots$x + half, ymin = reach[1], ymax = reach[2]))
    }
    reach <- reach * (params[["width"]] %||% 0.9)
    .set(dots, ymin = dots$y - half, ymax = dots$y + half, xmin = dots$x + reach[1], xmax = dots$x + reach[2])
  },
  draw = function(data, panel, params) {
    view <- panel[[params$binaxis]]
    upward <- (params$binaxis == "x") != panel$turned
    diameter <- params$dotsize * data$binwidth / abs(diff(view$range)) * diff(panel$box)[if (upward) 1 else 3]
    offset <- data$stackpos * diameter * params$stackratio
    at <- panel$place(data$x, data$y)
    pen <- .extend(.pen(data, params), lwd = data$stroke)
    do.call(.drawCircles, c(list(at$x + offset * !upward, at$y + offset * upward, diameter / 2), pen))
  }
)

geom_dotplot <- .geomLayer("dotplot", "bindot")

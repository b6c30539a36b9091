# Each function here makes the `scale_colour_*()` or `scale_fill_*()` functions of one family. A `kind` is
# "continuous" or "binned".

.rampScale <- function(kind, aesthetics, palette, name, ..., guide = NULL, na.value = "grey50") {
  make <- if (kind == "binned") binned_scale else continuous_scale
  guide <- guide %||% if (kind == "binned") "coloursteps" else "colourbar"
  make(aesthetics, NULL, palette, name, ..., guide = guide, na.value = na.value)
}

.gradientScale <- function(aesthetic, kind) {
  function(name = waiver(), ..., low = "#132B43", high = "#56B1F7", space = "Lab", aesthetics = aesthetic) {
    .rampScale(kind, aesthetics, pal_seq_gradient(low, high, space), name, ...)
  }
}

.divergingScale <- function(aesthetic, kind) {
  function(name = waiver(), ..., low = muted("red"), mid = "white", high = muted("blue"), midpoint = 0,
           space = "Lab", aesthetics = aesthetic) {
    scale <- .rampScale(kind, aesthetics, pal_div_gradient(low, mid, high, space), name, ...)
    middle <- scale$transform$transform(midpoint)
    scale$rescaler <- function(x, from) rescale_mid(x, from = from, mid = middle)
    scale
  }
}

.multiGradientScale <- function(aesthetic, kind) {
  function(name = waiver(), ..., colours = colors, values = NULL, space = "Lab", aesthetics = aesthetic,
           colors) {
    .rampScale(kind, aesthetics, pal_gradient_n(colours, values, space), name, ...)
  }
}

.hueScale <- function(aesthetic) {
  function(name = waiver(), ..., h = base::c(15, 375), c = 100, l = 65, h.start = 0, direction = 1,
           na.value = "grey50", aesthetics = aesthetic) {
    discrete_scale(aesthetics, NULL, pal_hue(h, c, l, h.start, direction), name, ..., na.value = na.value)
  }
}

.greyScale <- function(aesthetic) {
  function(name = waiver(), ..., start = 0.2, end = 0.8, na.value = "red", aesthetics = aesthetic) {
    discrete_scale(aesthetics, NULL, pal_grey(start, end), name, ..., na.value = na.value)
  }
}

.brewerScale <- function(aesthetic, kind) {
  function(name = waiver(), ..., type = "seq", palette = 1, direction = if (kind == "discrete") 1 else -1,
           values = NULL, space = "Lab", aesthetics = aesthetic) {
    colours <- pal_brewer(type, palette, direction)
    switch(kind,
      discrete = discrete_scale(aesthetics, NULL, colours, name, ...),
      continuous = .rampScale(kind, aesthetics, pal_gradient_n(colours(7), values, space), name, ...),
      binned = .extend(.rampScale(kind, aesthetics, colours, name, ...), countsBins = TRUE)
    )
  }
}

.viridisScale <- function(aesthetic, kind) {
  function(name = waiver(), ..., alpha = 1, begin = 0, end = 1, direction = 1, option = "D", values = NULL,
           space = "Lab", aesthetics = aesthetic) {
    colours <- pal_viridis(alpha, begin, end, direction, option)
    switch(kind,
      discrete = discrete_scale(aesthetics, NULL, colours, name, ...),
      continuous = .rampScale(kind, aesthetics, pal_gradient_n(colours(6), values, space), name, ...),
      binned = .extend(.rampScale(kind, aesthetics, colours, name, ...), countsBins = TRUE)
    )
  }
}

# A function that gives `n` colours, from a palette's name, its colours or such a function.
.paletteFrom <- function(palette) {
  if (is.function(palette)) return(palette)
  if (length(palette) > 1) return(pal_manual(palette))
  if (palette == "hue") return(pal_hue())
  if (palette %in% rownames(RColorBrewer::brewer.pal.info)) return(pal_brewer(palette = palette))
  if (palette %in% getNamespaceExports("viridisLite")) return(pal_viridis(option = palette))
  if (palette %in% palette.pals()) {
    pal_manual(palette.colors(NULL, palette))
  } else {
    function(n) hcl.colors(n, palette)
  }
}

.rampFrom <- function(palette) {
  if (is.function(palette)) return(palette)
  pal_gradient_n(if (length(palette) > 1) palette else .paletteFrom(palette)(7))
}

.usualDiscreteScale <- function(aesthetic) {
  function(..., palette = NULL, aesthetics = aesthetic, na.value = "grey50",
           type = getOption(paste0("ggplot2.discrete.", aesthetic))) {
    if (is.function(type)) return(type(...))
    if (!is.null(palette)) {
      return(discrete_scale(aesthetics, NULL, .paletteFrom(palette), ..., na.value = na.value))
    }
    scale <- .hueScale(aesthetics)(..., na.value = na.value)
    hues <- scale$palette
    choices <- if (is.list(type)) type[order(lengths(type))] else list(type)
    scale$palette <- function(n) Find(function(colours) length(colours) >= n, choices) %||% hues(n)
    scale
  }
}

.usualRampScale <- function(aesthetic, kind) {
  function(name = waiver(), ..., palette = NULL, aesthetics = aesthetic,
           type = getOption(paste0("ggplot2.", kind, ".", aesthetic), "gradient")) {
    if (is.function(type)) return(type(name = name, ...))
    if (!is.null(palette)) return(.rampScale(kind, aesthetics, .rampFrom(palette), name, ...))
    family <- switch(arg_match0(type, c("gradient", "viridis")), gradient = .gradientScale, .viridisScale)
    family(aesthetics, kind)(name, ...)
  }
}

.transformed <- function(make, transform) function(...) make(..., transform = transform)

scale_colour_continuous <- .usualRampScale("colour", "continuous")
scale_colour_binned <- .usualRampScale("colour", "binned")
scale_colour_discrete <- .usualDiscreteScale("colour")
scale_colour_hue <- .hueScale("colour")
scale_colour_grey <- .greyScale("colour")
scale_colour_gradient <- .gradientScale("colour", "continuous")
scale_colour_gradient2 <- .divergingScale("colour", "continuous")
scale_colour_gradientn <- .multiGradientScale("colour", "continuous")
scale_colour_steps <- .gradientScale("colour", "binned")
scale_colour_steps2 <- .divergingScale("colour", "binned")
scale_colour_stepsn <- .multiGradientScale("colour", "binned")
scale_colour_brewer <- .brewerScale("colour", "discrete")
scale_colour_distiller <- .brewerScale("colour", "continuous")
scale_colour_fermenter <- .brewerScale("colour", "binned")
scale_colour_viridis_d <- .viridisScale("colour", "discrete")
scale_colour_viridis_c <- .viridisScale("colour", "continuous")
scale_colour_viridis_b <- .viridisScale("colour", "binned")
scale_colour_ordinal <- .viridisScale("colour", "discrete")
scale_colour_manual <- .manualScale("colour", "grey50")
scale_colour_identity <- .identityScale("colour", discrete_scale)
scale_colour_date <- .transformed(scale_colour_gradient, "date")
scale_colour_datetime <- .transformed(scale_colour_gradient, "time")

scale_fill_continuous <- .usualRampScale("fill", "continuous")
scale_fill_binned <- .usualRampScale("fill", "binned")
scale_fill_discrete <- .usualDiscreteScale("fill")
scale_fill_hue <- .hueScale("fill")
scale_fill_grey <- .greyScale("fill")
scale_fill_gradient <- .gradientScale("fill", "continuous")
scale_fill_gradient2 <- .divergingScale("fill", "continuous")
scale_fill_gradientn <- .multiGradientScale("fill", "continuous")
scale_fill_steps <- .gradientScale("fill", "binned")
scale_fill_steps2 <- .divergingScale("fill", "binned")
scale_fill_stepsn <- .multiGradientScale("fill", "binned")
scale_fill_brewer <- .brewerScale("fill", "discrete")
scale_fill_distiller <- .brewerScale("fill", "continuous")
scale_fill_fermenter <- .brewerScale("fill", "binned")
scale_fill_viridis_d <- .viridisScale("fill", "discrete")
scale_fill_viridis_c <- .viridisScale("fill", "continuous")
scale_fill_viridis_b <- .viridisScale("fill", "binned")
scale_fill_ordinal <- .viridisScale("fill", "discrete")
scale_fill_manual <- .manualScale("fill", "grey50")
scale_fill_identity <- .identityScale("fill", discrete_scale)
scale_fill_date <- .transformed(scale_fill_gradient, "date")
scale_fill_datetime <- .transformed(scale_fill_gradient, "time")

scale_color_continuous <- scale_colour_continuous
scale_color_binned <- scale_colour_binned
scale_color_discrete <- scale_colour_discrete
scale_color_hue <- scale_colour_hue
scale_color_grey <- scale_colour_grey
scale_color_gradient <- scale_colour_gradient
scale_color_gradient2 <- scale_colour_gradient2
scale_color_gradientn <- scale_colour_gradientn
scale_color_steps <- scale_colour_steps
scale_color_steps2 <- scale_colour_steps2
scale_color_stepsn <- scale_colour_stepsn
scale_color_brewer <- scale_colour_brewer
scale_color_distiller <- scale_colour_distiller
scale_color_fermenter <- scale_colour_fermenter
scale_color_viridis_d <- scale_colour_viridis_d
scale_color_viridis_c <- scale_colour_viridis_c
scale_color_viridis_b <- scale_colour_viridis_b
scale_color_ordinal <- scale_colour_ordinal
scale_color_manual <- scale_colour_manual
scale_color_identity <- scale_colour_identity
scale_color_date <- scale_colour_date
scale_color_datetime <- scale_colour_datetime

# What the package remembers between plots.
.memory <- new.env()

waiver <- function() structure(list(), class = "waiver")
is_waiver <- function(x) inherits(x, "waiver")
.unlessWaived <- function(x, otherwise) if (inherits(x, "waiver")) otherwise else x
.isClass <- function(class) function(x) inherits(x, class)

is_ggplot <- .isClass("ggplot")
is_layer <- .isClass("Layer")
is_mapping <- .isClass("uneval")
is_scale <- .isClass("Scale")
is_coord <- .isClass("Coord")
is_facet <- .isClass("Facet")
is_position <- .isClass("Position")
is_theme <- .isClass("theme")
is.ggplot <- is_ggplot
is.theme <- is_theme

fortify <- function(model, data, ...) UseMethod("fortify")
fortify.formula <- function(model, data, ...) as_function(model)

fortify.default <- function(model, data, ...) {
  if (is.null(model) || is.function(model) || is.data.frame(model)) return(model)
  if (length(dim(model)) == 2 && !is.null(colnames(model))) return(as.data.frame(model))
  .fail(
    "`data` must be a <data.frame>, or an object coercible by `fortify()`, not <", class(model)[1], ">.",
    if (is_mapping(model)) "\nDid you accidentally pass `aes()` to the `data` argument?"
  )
}

fortify.lm <- function(model, data = model$model, ...) {
  influence <- influence(model, do.coef = FALSE)
  data[c(".hat", ".sigma", ".cooksd", ".fitted", ".resid", ".stdresid")] <- list(
    influence$hat, influence$sigma, cooks.distance(model), predict(model), resid(model), rstandard(model)
  )
  data
}

ggplot <- function(data = NULL, mapping = aes(), ..., environment = parent.frame()) UseMethod("ggplot")

# Mappings carry their own environments, so `environment` is unused, as it is in ggplot2.
ggplot.default <- function(data = NULL, mapping = aes(), ..., environment = parent.frame()) {
  if (is.function(data)) {
    .fail("`data` cannot be a function.\nHave you misspelled the `data` argument in `ggplot()`?")
  }
  if (!is_mapping(mapping)) .fail("`mapping` must be created with `aes()`.")
  parts <- list(
    data = fortify(data, ...), layers = list(), scales = list(), guides = list(), mapping = mapping,
    theme = theme(), coordinates = coord_cartesian(), facet = facet_null(), labels = labs()
  )
  set_last_plot(structure(parts, class = c("ggplot2::ggplot", "ggplot", "ggplot2::gg", "S7_object", "gg")))
}

set_last_plot <- function(value) {
  .memory$plot <- value
  value
}

get_last_plot <- function() .memory$plot
last_plot <- get_last_plot
`@.gg` <- function(object, name) object[[name]]

`+.gg` <- function(e1, e2) {
  if (missing(e2)) {
    .fail("Cannot use `+` with a single argument.\nDid you accidentally put `+` on a new line?")
  }
  if (is_theme(e1)) return(.addThemes(e1, e2))
  if (!is_ggplot(e1)) {
    .fail("Cannot add <ggproto> objects together.\nDid you forget to add this object to a <ggplot> object?")
  }
  set_last_plot(ggplot_add(e2, e1, deparse1(substitute(e2))))
}

`%+%` <- `+.gg`
add_gg <- `+.gg`

ggplot_add <- function(object, plot, ...) UseMethod("ggplot_add")

ggplot_add.default <- function(object, plot, object_name = "this", ...) {
  if (is.null(object)) return(plot)
  .fail(
    "Can't add `", object_name, "` to a <ggplot> object.",
    if (is.function(object)) paste0("\nDid you forget to add parentheses, as in `", object_name, "()`?")
  )
}

.changing <- function(part, combine = function(old, new) new) {
  function(object, plot, ...) {
    plot[[part]] <- combine(plot[[part]], object)
    plot
  }
}

ggplot_add.list <- function(object, plot, ...) {
  Reduce(function(plot, part) ggplot_add(part, plot), object, plot)
}
ggplot_add.data.frame <- .changing("data")
ggplot_add.Coord <- .changing("coordinates")
ggplot_add.Facet <- .changing("facet")
ggplot_add.theme <- .changing("theme", .addThemes)
ggplot_add.labels <- .changing("labels", .overlay)
ggplot_add.Guides <- .changing("guides", .overlay)
ggplot_add.uneval <- .changing("mapping", function(old, new) .mapping(.overlay(unclass(old), unclass(new))))

ggplot_add.Layer <- .changing("layers", function(layers, layer) {
  name <- if (layer$name %in% names(layers)) paste0(layer$name, "...", length(layers) + 1) else layer$name
  c(layers, setNames(list(layer), name))
})

ggplot_add.Scale <- .changing("scales", function(scales, scale) {
  replaced <- vapply(scales, function(old) any(old$aesthetics %in% scale$aesthetics), NA)
  if (any(replaced)) {
    name <- scale$aesthetics[1]
    message("Scale for ", name, " is already present.")
    message("Adding another scale for ", name, ", which will replace the existing scale.")
  }
  c(scales[!replaced], list(scale))
})

labs <- function(..., title = waiver(), subtitle = waiver(), caption = waiver(), tag = waiver(),
                 dictionary = waiver(), alt = waiver()) {
  labels <- c(
    dots_list(...),
    list(title = title, subtitle = subtitle, caption = caption, tag = tag, dictionary = dictionary, alt = alt)
  )
  labels <- labels[nzchar(names(labels)) & !vapply(labels, is_waiver, NA)]
  structure(.standardised(labels), class = c("ggplot2::labels", "labels", "gg"))
}

xlab <- function(label) labs(x = label)
ylab <- function(label) labs(y = label)
ggtitle <- function(label, subtitle = waiver()) labs(title = label, subtitle = subtitle)
update_labels <- function(p, labels) p + labs(!!!labels)

get_alt_text <- function(p, ...) {
  text <- p$labels[["alt"]] %||% ""
  if (is.function(text)) text(p + labs(alt = NULL)) else text
}

.noMethod <- function(generic, object) {
  .fail("Objects of class <", paste(class(object), collapse = "/"), "> are not supported by ", generic, ".")
}

autoplot <- function(object, ...) UseMethod("autoplot")
autoplot.default <- function(object, ...) .noMethod("autoplot", object)
autolayer <- function(object, ...) UseMethod("autolayer")
autolayer.default <- function(object, ...) .noMethod("autolayer", object)

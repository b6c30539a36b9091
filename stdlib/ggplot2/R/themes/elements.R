.pt <- 72.27 / 25.4
.stroke <- 96 / 25.4

.element <- function(kind, parts) {
  parts <- .withoutNulls(parts)
  names(parts)[names(parts) == "color"] <- "colour"
  if (kind == "line" || kind == "rect") names(parts)[names(parts) == "size"] <- "linewidth"
  class(parts) <- c(
    paste0(c("ggplot2::element_", "element_"), kind), "ggplot2::element", "S7_object", "element"
  )
  parts
}

element_blank <- function() .element("blank", list(inherit.blank = NULL))

element_rect <- function(fill = NULL, colour = NULL, linewidth = NULL, linetype = NULL, color = NULL,
                         linejoin = NULL, inherit.blank = FALSE, size = NULL) {
  .element("rect", as.list(environment()))
}

element_line <- function(colour = NULL, linewidth = NULL, linetype = NULL, lineend = NULL, color = NULL,
                         linejoin = NULL, arrow = NULL, arrow.fill = NULL, inherit.blank = FALSE,
                         size = NULL) {
  .element("line", as.list(environment()))
}

element_text <- function(family = NULL, face = NULL, colour = NULL, size = NULL, hjust = NULL, vjust = NULL,
                         angle = NULL, lineheight = NULL, color = NULL, margin = NULL, debug = NULL,
                         inherit.blank = FALSE) {
  .element("text", as.list(environment()))
}

element_geom <- function(ink = NULL, paper = NULL, accent = NULL, linewidth = NULL, borderwidth = NULL,
                         linetype = NULL, bordertype = NULL, family = NULL, fontsize = NULL, pointsize = NULL,
                         pointshape = NULL, colour = NULL, color = NULL, fill = NULL) {
  if (!is.null(fontsize)) fontsize <- fontsize / .pt
  .element("geom", as.list(environment()))
}

# A part that is not set must not match another by its first letters.
`$.element` <- function(x, name) .subset2(x, name)
`@.element` <- `$.element`
.isBlank <- function(element) is.null(element) || inherits(element, "element_blank")

rel <- function(x) structure(x, class = "rel")
print.rel <- function(x, ...) print(noquote(paste0(unclass(x), " *")))

margin <- function(t = 0, r = 0, b = 0, l = 0, unit = "pt") {
  sides <- grid::unit(c(t, r, b, l), unit)
  structure(sides, class = c("margin", class(sides)))
}

margin_part <- function(t = NA, r = NA, b = NA, l = NA, unit = "pt") margin(t, r, b, l, unit)
margin_auto <- function(t = 0, r = t, b = t, l = r, unit = "pt") margin(t, r, b, l, unit)

theme <- function(..., complete = FALSE, validate = TRUE) {
  elements <- dots_list(...)
  if (is.numeric(elements[["legend.position"]])) {
    elements[c("legend.position", "legend.position.inside")] <- list("inside", elements[["legend.position"]])
  }
  roots <- "^(axis|legend|panel|plot|strip|geom|aspect|line|rect|text|title|spacing|margins|palette)\\b"
  for (name in grep(roots, names(elements), value = TRUE, invert = TRUE)) {
    if (validate) .warn("The `", name, "` theme element is not defined in the element hierarchy.")
  }
  for (index in which(complete & vapply(elements, inherits, NA, "element"))) {
    elements[[index]]$inherit.blank <- TRUE
  }
  structure(elements, class = c("theme", "ggplot2::theme", "gg", "S7_object"), complete = complete)
}

`$.theme` <- function(x, name) .subset2(x, name)

merge_element <- function(new, old) {
  if (!inherits(new, "element") || .isBlank(new) || !identical(class(new), class(old))) return(new)
  .overlay(old, unclass(new))
}

.addThemes <- function(old, new) {
  if (is.null(new)) return(old)
  if (!is_theme(new)) .fail("Can't add this object to a theme object.")
  if (attr(new, "complete")) return(new)
  for (index in seq_along(new)) {
    old[names(new)[index]] <- list(merge_element(new[[index]], old[[names(new)[index]]]))
  }
  old
}

`%+replace%` <- function(e1, e2) {
  if (!is_theme(e1) || !is_theme(e2)) .fail("`%+replace%` requires two theme objects")
  .overlay(e1, unclass(e2))
}

get_theme <- function() .memory$theme %||% (.memory$theme <- theme_grey())
.usualTheme <- function() .memory$completed %||% (.memory$completed <- complete_theme())

set_theme <- function(new = NULL) {
  if (!is.null(new) && !is_theme(new)) .fail("`new` must be a <theme> object.")
  old <- get_theme()
  .memory$theme <- new
  .memory$completed <- NULL
  invisible(old)
}

update_theme <- function(...) set_theme(get_theme() + theme(...))
replace_theme <- function(...) set_theme(get_theme() %+replace% theme(...))
theme_get <- get_theme
theme_set <- set_theme
theme_update <- update_theme
theme_replace <- replace_theme

# The complete theme carries a table of the elements that have been worked out.
complete_theme <- function(theme = NULL, default = get_theme()) {
  theme <- .addThemes(default, theme)
  basics <- c("geom", "spacing", "margins")
  if (!.has(theme, basics)) theme <- .overlay(theme_grey(), unclass(theme))
  structure(theme, resolved = new.env())
}

.themeSection <- function(prefix, suffix = "") {
  function(...) {
    elements <- list(...)
    theme(!!!setNames(elements, paste0(prefix, names(elements), suffix)))
  }
}

theme_sub_axis <- .themeSection("axis.")
theme_sub_axis_x <- .themeSection("axis.", ".x")
theme_sub_axis_y <- .themeSection("axis.", ".y")
theme_sub_axis_bottom <- .themeSection("axis.", ".x.bottom")
theme_sub_axis_top <- .themeSection("axis.", ".x.top")
theme_sub_axis_left <- .themeSection("axis.", ".y.left")
theme_sub_axis_right <- .themeSection("axis.", ".y.right")
theme_sub_legend <- .themeSection("legend.")
theme_sub_panel <- .themeSection("panel.")
theme_sub_plot <- .themeSection("plot.")
theme_sub_strip <- .themeSection("strip.")

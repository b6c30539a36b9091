# Working out an element from those that it inherits from.

# An element inherits from the one whose name is its own without the last word, except for these.
.elementParents <- c(
  title = "text", axis.line = "line", axis.ticks = "line", axis.text = "text", axis.title = "title",
  axis.ticks.length = "spacing", axis.minor.ticks.length = "axis.ticks.length", legend.background = "rect",
  legend.box.background = "rect", legend.box.margin = "margins", legend.box.spacing = "spacing",
  legend.frame = "rect", legend.key = "panel.background", legend.key.size = "spacing",
  legend.key.width = "legend.key.size", legend.key.height = "legend.key.size", legend.key.spacing = "spacing",
  legend.margin = "margins", legend.spacing = "spacing", legend.text = "text", legend.title = "title",
  panel.background = "rect", panel.border = "rect", panel.grid = "line", panel.spacing = "spacing",
  plot.background = "rect", plot.caption = "text", plot.margin = "margins", plot.subtitle = "text",
  plot.tag = "text", plot.title = "title", strip.background = "rect", strip.text = "text"
)

.parentElement <- function(name) {
  if (name %in% names(.elementParents)) return(.elementParents[[name]])
  if (grepl("\\.(x|y|top|bottom|left|right|major|minor|inside|theta|r)$", name)) sub("\\.[a-z]+$", "", name)
}

.inheritValue <- function(own, inherited) {
  if (inherits(own, "rel") && !is.null(inherited)) return(inherited * unclass(own))
  if (inherits(own, "margin") && anyNA(own) && !is.null(inherited)) {
    return(unit(ifelse(is.na(own), .inPoints(inherited), .inPoints(own)), "bigpts"))
  }
  own %||% inherited
}

.resolveElement <- function(name, theme, skipBlank) {
  own <- .subset2(theme, name)
  if (inherits(own, "element_blank")) {
    if (!skipBlank) return(own)
    own <- NULL
  }
  parent <- .parentElement(name)
  if (is.null(parent)) return(own)
  isElement <- inherits(own, "element")
  skipBlank <- skipBlank || isElement && !isTRUE(own$inherit.blank)
  inherited <- if (skipBlank) .resolveElement(parent, theme, TRUE) else calc_element(parent, theme)
  if (!isElement) return(.inheritValue(own, inherited))
  if (.isBlank(inherited)) return(inherited %||% own)
  own <- unclass(own)
  for (part in intersect(names(own), c("size", "linewidth", "margin"))) {
    own[[part]] <- .inheritValue(own[[part]], .subset2(inherited, part))
  }
  .overlay(inherited, own)
}

# `value` is worked out only if a complete theme does not have it under `key` already.
.remembered <- function(theme, key, value) {
  table <- attr(theme, "resolved")
  if (is.null(table)) return(value)
  if (is.null(table[[key]])) table[[key]] <- list(value)
  table[[key]][[1]]
}

calc_element <- function(element, theme) .remembered(theme, element, .resolveElement(element, theme, FALSE))

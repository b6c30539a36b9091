# Describing plots and their parts in text.

.mappingText <- function(mapping) {
  parts <- vapply(mapping, function(part) paste0(if (is.language(part)) "~", as_label(part)), "")
  paste(names(mapping), "=", parts, collapse = ", ")
}

# The parameters that ggplot2 lists for the common layers, where they are not just the geom's, in its order.
.listedByGeom <- c(
  geom_abline = "", geom_hline = "", geom_vline = "", geom_bar = "just lineend linejoin",
  geom_col = "just lineend linejoin", geom_histogram = "orientation lineend linejoin",
  geom_area = "orientation outline.type lineend linejoin linemitre",
  geom_density = "outline.type lineend linejoin linemitre", geom_errorbar = "orientation lineend",
  geom_line = "orientation arrow arrow.fill lineend linejoin linemitre",
  geom_path = "arrow arrow.fill lineend linejoin linemitre", geom_pointrange = "orientation",
  geom_segment = "arrow arrow.fill lineend linejoin",
  geom_ribbon = "orientation lineend linejoin linemitre outline.type", geom_smooth = "orientation se"
)

# A stat also lists those that the caller gave.
.listedByStat <- c(
  geom_area = "orientation", geom_boxplot = "orientation", geom_histogram = "binwidth bins orientation",
  geom_smooth = "orientation se"
)

.describePart <- function(part, params, listed) {
  params$linejoin <- params[["linejoin"]] %||% "round"
  shown <- params[unique(c("na.rm", unlist(strsplit(listed, " "))))]
  values <- vapply(shown, function(value) if (is_string(value)) value else deparse1(value), "")
  paste0(part$name, ": ", paste(names(shown), "=", values, collapse = ", "))
}

print.Layer <- function(x, ...) {
  if (!is.null(x$mapping)) cat("mapping:", .mappingText(x$mapping), "\n")
  listed <- function(table) if (x$name %in% names(table)) table[[x$name]]
  written <- intersect(x$written, names(x$stat$parameters))
  writeLines(c(
    .describePart(x$geom, x$params, listed(.listedByGeom) %||% as.character(names(x$geom$parameters))),
    .describePart(x$stat, x$params, c(listed(.listedByStat), written, character())),
    paste0(x$position$name, " ")
  ))
  invisible(x)
}

print.labels <- function(x, ...) {
  cat("<ggplot2::labels> ")
  str(unclass(x))
  invisible(x)
}

.elementDefaults <- list(
  element_text = list(italic = NA_character_, fontweight = NA_real_, fontwidth = NA_real_),
  element_line = list(arrow = FALSE)
)

str.element <- function(object, ..., indent.str = "", nest.lev = 0) {
  kind <- class(object)[2]
  cat(if (nest.lev > 0) " ", "<ggplot2::", kind, ">\n", sep = "")
  names <- setdiff(names(formals(kind)), c("color", if (kind != "element_text") "size"))
  if (kind == "element_text") names <- append(names, names(.elementDefaults$element_text), 2)
  values <- .overlay(.elementDefaults[[kind]], unclass(object))
  for (label in format(names)) {
    cat(if (nest.lev > 0) indent.str else " ", "@ ", label, ":", sep = "")
    str(values[[trimws(label)]], give.attr = FALSE)
  }
}

print.element <- function(x, ...) {
  str(x)
  invisible(x)
}

print.theme <- function(x, ...) {
  cat("<theme> ")
  str(c(unclass(x)))
  cat(" @ complete: logi ", attr(x, "complete"), "\n @ validate: logi TRUE\n", sep = "")
  invisible(x)
}

summary.ggplot <- function(object, ...) {
  data <- object$data
  if (!is.null(data)) {
    text <- paste0("data:     ", toString(names(data)), " [", nrow(data), "x", ncol(data), "] ")
    writeLines(strwrap(text, exdent = 2))
  }
  if (length(object$mapping) > 0) cat("mapping:  ", .mappingText(object$mapping), "\n", sep = "")
  scaled <- unlist(lapply(object$scales, `[[`, "aesthetics"))
  if (length(scaled) > 0) cat("scales:  ", toString(scaled), "\n")
  facets <- vapply(c(object$facet$rows, object$facet$columns), as_label, "")
  cat("faceting: ", if (length(facets) == 0) "<empty>" else paste0("~", facets, collapse = ", "), "\n")
  if (length(object$layers) > 0) cat("-----------------------------------\n")
  for (layer in object$layers) {
    print(layer)
    cat("\n")
  }
  invisible()
}

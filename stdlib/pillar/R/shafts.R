# A shaft is a column's cells. It may shrink to `min_width`, using `short` cells where it has them.

pillar_shaft <- function(x, ...) UseMethod("pillar_shaft")

new_pillar_shaft_simple <- function(formatted, ..., align = "left", min_width = NULL, na = "NA",
                                    short = NULL) {
  formatted[is.na(formatted)] <- na
  width <- get_max_extent(formatted)
  list(cells = formatted, short = short, align = align, width = width, min_width = min(width, min_width))
}

# These options have moved from dplyr to tibble to pillar, and scripts use all three names.
.setting <- function(name, default) {
  for (option in paste0(c("pillar.", "tibble.", "dplyr."), name)) {
    value <- getOption(option)
    if (!is.null(value)) return(value)
  }
  default
}

pillar_shaft.default <- function(x, ...) {
  if (is.list(x) && !inherits(x, "POSIXlt")) return(pillar_shaft.list(x))
  if (typeof(x) %in% c("character", "integer", "double") && inherits(x, c("AsIs", "ts", "glue"))) {
    return(pillar_shaft(as.vector(unclass(x))))
  }
  new_pillar_shaft_simple(as.vector(format(x)), min_width = if (is.character(x)) 3L)
}

pillar_shaft.logical <- function(x, ...) new_pillar_shaft_simple(as.character(x))
pillar_shaft.Date <- function(x, ...) new_pillar_shaft_simple(format(x))
pillar_shaft.POSIXt <- function(x, ...) new_pillar_shaft_simple(format(x, "%Y-%m-%d %H:%M:%S"))

pillar_shaft.numeric <- function(x, ...) {
  figures <- .setting("sigfig", 3L)
  fixed <- .alignNumbers(x, figures, FALSE)
  scientific <- .alignNumbers(x, figures, TRUE)
  if (get_max_extent(fixed) > .setting("max_dec_width", 13L)) fixed <- scientific
  new_pillar_shaft_simple(fixed, align = "right", min_width = get_max_extent(scientific), short = scientific)
}

pillar_shaft.character <- function(x, ...) {
  cells <- encodeString(x, na.encode = FALSE)
  needsQuotes <- any(grepl('^$|^ | $|[\\\\"]', cells))
  if (needsQuotes) cells <- encodeString(x, quote = '"', na.encode = FALSE)
  # NA lines up with the text inside the quotes, if there is room.
  na <- if (needsQuotes && get_max_extent(cells) > 4L) " <NA>" else "<NA>"
  new_pillar_shaft_simple(cells, min_width = .setting("min_chars", 3L), na = na)
}

pillar_shaft.factor <- function(x, ...) pillar_shaft.character(as.character(x))

pillar_shaft.list <- function(x, ...) {
  if (inherits(x, "vctrs_list_of")) {
    return(new_pillar_shaft_simple(vapply(x, size_sum, ""), align = "right"))
  }
  short <- sprintf("<%s>", vapply(x, .namedType, ""))
  new_pillar_shaft_simple(
    sprintf("<%s>", vapply(x, obj_sum, "")), min_width = get_max_extent(short), short = short
  )
}

# The pillars of one column: several for a matrix or a data frame.
.pillarsOf <- function(column, title) {
  if (length(dim(column)) == 2L && ncol(column) > 0L) {
    labels <- if (is.data.frame(column)) {
      paste0("$", .quoteNames(names(column)))
    } else {
      places <- if (is.null(colnames(column))) seq_len(ncol(column)) else dQuote(colnames(column), FALSE)
      sprintf("[,%s]", places)
    }
    labels[[1L]] <- paste0(title, labels[[1L]])
    parts <- if (is.data.frame(column)) c(column) else lapply(seq_along(labels), function(j) column[, j])
    return(unlist(unname(Map(.pillarsOf, parts, labels)), recursive = FALSE))
  }
  pillar <- pillar_shaft(if (length(dim(column)) == 1L && !is.object(column)) as.vector(column) else column)
  pillar$title <- title
  pillar$type <- .columnType(column)
  titleWidth <- get_max_extent(title)
  pillar$widest <- max(pillar$width, titleWidth, nchar(pillar$type))
  typeWidth <- min(nchar(pillar$type), 5L)
  pillar$narrowest <- max(pillar$min_width, min(titleWidth, .setting("min_title_chars", 20L) + 2L), typeWidth)
  list(pillar)
}

.drawPillar <- function(pillar, width) {
  cells <- if (width < pillar$width && !is.null(pillar$short)) pillar$short else pillar$cells
  # Short cells on the left give back the room that they do not need.
  if (!is.null(pillar$short) && pillar$align == "left") {
    width <- min(width, get_max_extent(c(pillar$title, pillar$type, cells)))
  }
  type <- if (nchar(pillar$type) > width) paste0(substr(pillar$type, 1L, width - 1L), ">") else pillar$type
  .fitCells(c(pillar$title, type, cells), width, pillar$align)
}

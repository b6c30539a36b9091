# The line that str writes for an atomic vector: its type and extents, then its first elements.

.TYPE_ABBREVIATIONS <- c(
  logical = "logi", integer = "int", double = "num", complex = "cplx", character = "chr", raw = "raw"
)

.extentsText <- function(object, style) {
  extents <- dim(object)
  ranges <- ifelse(extents > 1L, paste0("1:", extents), ifelse(extents == 0L, "0 ", "1"))
  if (length(extents) == 1L) return(paste0("[", ranges, "(1d)]"))
  if (length(extents) > 1L) return(paste0("[", paste(ranges, collapse = ", "), "]"))
  if (length(object) == 1L) "" else if (style$give.length) sprintf("[1:%.0f]", length(object)) else ""
}

.vectorHeading <- function(object, style) {
  if (!style$give.head) return("")
  if (is.factor(object)) return(.factorHeading(object, style))
  extents <- .extentsText(object, style)
  if (inherits(object, "ts")) {
    times <- vapply(attr(object, "tsp")[1:2], style$formatNum, "", digits = style$digits.d)
    return(sprintf(" Time-Series %s from %s to %s: ", extents, times[1L], times[2L]))
  }
  named <- if (!is.null(names(object)) && is.null(dim(object))) " Named"
  class <- if (is.object(object)) sprintf(" '%s'", class(object)[1L])
  type <- paste0(class, named, " ", .TYPE_ABBREVIATIONS[[typeof(object)]])
  if (length(object) == 0L) {
    return(paste0(type, if (is.array(object)) extents else if (style$give.length) "(0)", " "))
  }
  paste0(type, if (length(object) > 1L || is.array(object)) " ", extents, " ")
}

.factorHeading <- function(object, style) {
  labels <- .shorten(encodeString(levels(object), quote = "\""), style)
  count <- length(labels)
  # The levels share about thirteen columns, and the one that overflows them is still shown.
  ends <- cumsum(nchar(labels, "width") + 1L)
  shown <- if (count <= 1L || ends[count] <= 13L) count else which.max(ends > 13L)
  ordered <- is.ordered(object)
  listed <- paste(c(labels[seq_len(shown)], if (shown < count) ".."), collapse = if (ordered) "<" else ",")
  noun <- if (count == 1L) " level" else " levels"
  paste0(if (ordered) " Ord.factor" else " Factor", " w/ ", count, noun, if (count > 0L) " ", listed, ": ")
}

.shorten <- function(texts, style) {
  long <- nchar(texts, "width") > style$nchar.max
  note <- ifelse(startsWith(texts[long], "\""), "\"| __truncated__", "| __truncated__")
  replace(texts, long, paste0(strtrim(texts[long], style$nchar.max - nchar(note)), note))
}

# More elements are shown of the types that are short to write.
.previewLength <- function(values, style) {
  scale <- switch(typeof(values), logical = 1.5, integer = 2.5, double = 1.25, complex = 0.75, 1)
  if (is.double(values)) {
    first <- values[seq_len(min(length(values), round(2.5 * style$vec.len)))]
    sizes <- abs(first[is.finite(first) & first != 0])
    is_round <- abs(sizes - signif(sizes, style$digits.d)) <= 9e-16 * sizes
    if (all(is_round & sizes > 1e-10 & sizes < 1e10)) scale <- 2.5
  }
  round(scale * style$vec.len)
}

# How many strings fit on the line, leaving room for the ellipsis.
.stringsFitting <- function(object, style) {
  heading <- if (style$give.head) .vectorHeading(object, style) else " chr "
  widths <- nchar(unclass(object)[seq_len(min(length(object), style$width))], "width")
  quotes <- 2L * !is.na(object)[seq_along(widths)]
  max(1L, sum(cumsum(widths + quotes + 1L) < style$width - 3L - nchar(heading)))
}

# Whether a class formats its elements in its own way, as a measurement with a unit does.
.keepsOwnFormat <- function(object) {
  if (!is.object(object) || isS4(object) || !is.numeric(object) || inherits(object, "AsIs")) return(FALSE)
  !is.null(getS3method("format", class(object)[1L], optional = TRUE, envir = globalenv()))
}

.vectorPreview <- function(object, style, fill_line) {
  values <- as.vector(unclass(object))
  most <- if (is.character(values) && fill_line) {
    .stringsFitting(object, style)
  } else if (is.numeric(values) && !is.numeric(object) && !is.factor(object)) {
    style$vec.len
  } else {
    .previewLength(values, style)
  }
  shown <- values[seq_len(min(length(values), most))]
  texts <- if (is.character(values)) {
    .shorten(encodeString(shown, quote = "\""), style)
  } else if (inherits(object, c("roman", "hexmode", "octmode"))) {
    format(object[seq_along(shown)])
  } else if (.keepsOwnFormat(object)) {
    style$formatNum(object[seq_along(shown)], digits = style$digits.d)
  } else {
    style$formatNum(shown, digits = style$digits.d)
  }
  if (inherits(object, "AsIs") && !is.character(values)) texts <- format(texts, justify = "right")
  paste(c(texts, if (length(values) > most) "..."), collapse = " ")
}

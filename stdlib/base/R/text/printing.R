print.factor <- function(x, quote = FALSE, max.levels = NULL, width = getOption("width"), ...) {
  if (length(x) == 0L) {
    cat(if (inherits(x, "ordered")) "ordered" else "factor", "()\n", sep = "")
  } else {
    print(.factorLabels(x), quote = quote, max = list(...)$max, na.print = list(...)$na.print)
  }
  if (is.null(max.levels) || max.levels > 0) {
    labels <- encodeString(levels(x), quote = if (quote) "\"" else "")
    .printLevels(labels, if (inherits(x, "ordered")) " < " else " ", max.levels, width)
  }
  invisible(x)
}

# The labels of a factor, with its other attributes.
.factorLabels <- function(x) {
  labels <- as.character(x)
  kept <- attributes(x)
  attributes(labels) <- kept[!names(kept) %in% c("levels", "class")]
  labels
}

.printLevels <- function(labels, separator, most, width) {
  count <- length(labels)
  if (is.null(most)) {
    # Fifteen columns are kept for the count, the heading and the ellipsis.
    most <- max(1L, sum(cumsum(nchar(labels, "width") + nchar(separator)) <= width - 15L))
  }
  if (count > most) {
    labels <- c(labels[seq_len(max(1L, most - 1L))], "...", if (most > 1L) labels[count])
    cat(count, "")
  }
  cat("Levels: ", paste(labels, collapse = separator), "\n", sep = "")
}

format.factor <- function(x, ...) format(.factorLabels(x), ...)

print.table <- function(x, digits = getOption("digits"), quote = FALSE, na.print = "", zero.print = "0",
                        right = is.numeric(x) || is.complex(x), justify = "none", ...) {
  if (length(x) == 0L) {
    cat("< table of extent", paste(dim(x), collapse = " x "), ">\n")
    return(invisible(x))
  }
  values <- unclass(x)
  texts <- format(values, digits = digits, justify = justify)
  texts[is.na(values)] <- na.print
  if (zero.print != "0") texts[!is.na(values) & values == 0] <- zero.print
  print(texts, quote = quote, right = right, ...)
  invisible(x)
}

print.function <- function(x, useSource = TRUE, ...) print.default(x, useSource = useSource, ...)

print.listof <- function(x, nl = TRUE, ...) {
  labels <- names(x) %||% paste("Component", seq_along(x))
  for (index in seq_along(x)) {
    cat(labels[index], ":\n")
    print(x[[index]], ...)
    if (nl) cat("\n")
  }
  invisible(x)
}

print.simple.list <- function(x, ...) print(noquote(cbind(`_` = unlist(x))), ...)

`[.listof` <- function(x, i, ...) structure(NextMethod("["), class = class(x))

`[.simple.list` <- `[.listof`

`[.Dlist` <- `[.listof`

print.Dlist <- function(x, ...) {
  if (!is.list(x) && !is.matrix(x) && is.null(names(x))) return(NextMethod())
  cat(formatDL(x, ...), sep = "\n")
  invisible(x)
}

noquote <- function(obj, right = FALSE) {
  if (!is.null(obj) && !inherits(obj, "noquote")) {
    class(obj) <- c(oldClass(obj), if (right) c(right = "noquote") else "noquote")
  }
  obj
}

print.noquote <- function(x, quote = FALSE, right = FALSE, ...) {
  classes <- oldClass(x)
  if (missing(right)) right <- "right" %in% names(classes)
  plain <- x
  oldClass(plain) <- unname(classes[classes != "noquote"])
  print(plain, quote = quote, right = right, ...)
  invisible(x)
}

`[.noquote` <- function(x, ...) {
  part <- unclass(x)[...]
  oldClass(part) <- oldClass(x)
  part
}

c.noquote <- function(..., recursive = FALSE) {
  noquote(c(unlist(lapply(list(...), unclass), recursive = recursive)))
}

as.matrix.noquote <- function(x, ...) noquote(NextMethod("as.matrix"))

format.AsIs <- function(x, width = 12, ...) {
  oldClass(x) <- setdiff(oldClass(x), "AsIs")
  if (!is.list(x) || is.object(x)) return(format(x, ...))
  summarise <- function(item) {
    if (is.null(item)) "" else toString(trimws(format(unlist(item), ...)), width = width)
  }
  structure(vapply(x, summarise, "", USE.NAMES = FALSE), dim = dim(x), dimnames = dimnames(x))
}

toString <- function(x, ...) UseMethod("toString")

toString.default <- function(x, width = NULL, collapse = ", ", ...) {
  text <- paste(x, collapse = collapse)
  if (is.null(width) || width == 0 || nchar(text, "width") <= width) return(text)
  if (width < 0) stop("'width' must be positive")
  paste0(strtrim(text, max(6, width) - 4), "....")
}

prmatrix <- function(x, rowlab = rownames(x), collab = colnames(x), quote = TRUE, right = FALSE,
                     na.print = NULL) {
  x <- as.matrix(x)
  print.default(`dimnames<-`(x, list(rowlab, collab)), quote = quote, right = right, na.print = na.print)
  invisible(x)
}

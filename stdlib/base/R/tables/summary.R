# Summaries of vectors, factors, matrices and data frames.

summary <- function(object, ...) UseMethod("summary")

summary.default <- function(object, ..., digits, quantile.type = 7) {
  if (is.factor(object)) return(summary.factor(object, ...))
  if (is.matrix(object)) {
    if (missing(digits)) return(summary.matrix(object, quantile.type = quantile.type, ...))
    return(summary.matrix(object, digits = digits, quantile.type = quantile.type, ...))
  }
  figures <- if (is.logical(object)) {
    counts <- c(`FALSE` = sum(!object, na.rm = TRUE), `TRUE` = sum(object, na.rm = TRUE),
                `NA's` = sum(is.na(object)))
    c(Mode = "logical", counts[counts > 0L])
  } else if (is.numeric(object)) {
    .summariseNumbers(object, if (!missing(digits)) digits, quantile.type)
  } else if (is.recursive(object) && !is.language(object) && length(object)) {
    .summariseComponents(object)
  } else {
    c(Length = length(object), Class = class(object), Mode = mode(object))
  }
  class(figures) <- c("summaryDefault", "table")
  figures
}

.summariseNumbers <- function(x, digits, quantile.type) {
  absent <- is.na(x)
  x <- x[!absent]
  quartiles <- stats::quantile(x, names = FALSE, type = quantile.type)
  figures <- c(quartiles[1:3], mean(x), quartiles[4:5])
  if (!is.null(digits)) figures <- signif(figures, digits)
  names(figures) <- c("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
  if (any(absent)) c(figures, `NA's` = sum(absent)) else figures
}

.summariseComponents <- function(x) {
  parts <- if (is.environment(x)) mget(names(x), x) else lapply(seq_along(x), function(at) x[[at]])
  classes <- vapply(parts, function(part) c(oldClass(part), "-none-")[1L], "")
  sizes <- format(vapply(parts, function(part) as.integer(length(part)), 0L))
  labels <- list(if (!is.null(names(x))) format(names(x)), c("Length", "Class", "Mode"))
  matrix(c(sizes, classes, vapply(parts, mode, "")), ncol = 3L, dimnames = labels)
}

format.summaryDefault <- function(x, digits = max(3L, getOption("digits") - 3L), zdigits = 4L, ...) {
  figures <- unclass(x)
  if (!is.numeric(figures)) return(format(figures, ...))
  is_count <- names(figures) == "NA's"
  absent <- c(figures[is_count], `NA's` = attr(x, "NAs"))
  figures <- figures[!is_count]
  text <- if (inherits(x, c("Date", "POSIXct", "difftime"))) {
    times <- .withoutClass(x, c("summaryDefault", "table"))[!is_count]
    format(times, digits = if (inherits(x, "difftime")) digits else 0L, ...)
  } else {
    finite <- is.finite(figures)
    if (!is.null(digits)) figures[finite] <- zapsmall(figures[finite], digits + zdigits)
    format(figures, digits = digits, ...)
  }
  c(text, structure(as.character(as.integer(absent)), names = names(absent)))
}

print.summaryDefault <- function(x, digits = max(3L, getOption("digits") - 3L), zdigits = 4, quote = FALSE,
                                 ...) {
  shown <- unclass(x)
  if (inherits(x, c("Date", "POSIXct"))) {
    shown <- format.summaryDefault(x)
    quote <- quote || missing(quote)
  } else if (inherits(x, "difftime")) {
    cat("Time differences in ", attr(x, "units"), "\n", sep = "")
    shown <- format.summaryDefault(x, digits, with.units = FALSE)
  } else if (is.numeric(shown) && (length(shown) > 6L || !all(is.na(shown)))) {
    shown <- format.summaryDefault(x, digits, zdigits)
  }
  print.table(shown, digits = digits, quote = quote, ...)
  invisible(x)
}

summary.factor <- function(object, maxsum = 100L, ...) {
  absent <- sum(is.na(object))
  room <- maxsum - (absent > 0L)
  counts <- structure(tabulate(object, nlevels(object)), names = levels(object))
  if (length(counts) > room) {
    counts <- counts[order(counts, decreasing = TRUE)]
    others <- room:length(counts)
    counts <- c(counts[-others], `(Other)` = sum(counts[others]))
  }
  if (absent > 0L) c(counts, `NA's` = absent) else counts
}

summary.matrix <- function(object, ...) summary.data.frame(as.data.frame.matrix(object), ...)

summary.data.frame <- function(object, maxsum = 7L, digits = max(3L, getOption("digits") - 3L), ...) {
  if (length(object) == 0L) return(structure(character(), dim = c(0L, 0L), class = "table"))
  summaries <- lapply(X = as.list(object), FUN = summary, maxsum = maxsum, digits = 12L, ...)
  height <- max(vapply(summaries, function(each) NROW(each) + length(attr(each, "NAs")), 0L))
  blocks <- Map(.summaryColumn, summaries, names(object), MoreArgs = list(height = height, digits = digits))
  headings <- unlist(lapply(blocks, attr, "heading"), use.names = FALSE)
  cells <- matrix(unlist(blocks, use.names = FALSE), height, dimnames = list(character(height), headings))
  structure(cells, class = "table")
}

# One variable's cells, and a heading that is centred on the colons. A matrix has its columns side by side.
.summaryColumn <- function(figures, name, height, digits) {
  width <- function(text) nchar(text, "width")
  if (is.matrix(figures)) {
    headings <- paste(name, trimws(colnames(figures), "left"), sep = ".")
    padding <- strrep(" ", max(0, floor((width(figures[[1L]]) - width(headings[1L])) / 2)))
    cells <- apply(figures, 1L, paste, collapse = "  ")[seq_len(height)]
    return(structure(cells, heading = paste0(padding, headings, padding, collapse = "  ")))
  }
  text <- format(figures, digits = digits)
  labels <- format(names(text))
  cells <- paste0(labels, ":", text, "  ")[seq_len(height)]
  indent <- max(0, floor(width(labels[1L]) - width(name) / 2), na.rm = TRUE)
  structure(cells, heading = paste0(strrep(" ", indent), name))
}

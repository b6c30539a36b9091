# A short view of data: its first and last rows and columns.

brief <- function(object, ...) UseMethod("brief")

brief.default <- function(object, rows = c(2, 1), elided = TRUE) {
  if (!is.atomic(object)) return(print(object))
  lines <- capture.output(print(object))
  footer <- if (is.factor(object)) lines[max(grep("Levels: ", lines)):length(lines)]
  body <- paste0(" ", head(lines, length(lines) - length(footer)))
  if (length(body) <= sum(rows)) return(print(object))
  cat(length(object), "element", class(object)[1L])
  cat(if (!is.factor(object)) " vector", "\n", sep = "")
  gap <- if (elided) sprintf("\n. . . (%d lines omitted)\n", length(body) - sum(rows)) else ". . ."
  writeLines(c(head(body, rows[1L]), gap))
  # GNU R ends the values with a space, and leaves a factor's last line open.
  cat(paste(tail(body, rows[2L]), collapse = "\n"), " \n", paste(footer, collapse = "\n"), sep = "")
  invisible(object)
}

# How many columns fit at the left and the right, given the width of the row names and of each column.
.fittingColumns <- function(margin, widths) {
  room <- getOption("width") - margin
  if (sum(widths) <= room || length(widths) < 4L) return(c(length(widths), 0L))
  c(max(sum(cumsum(widths) <= room - sum(tail(widths, 2L)) - 6L), 1L), 2L)
}

.endsOf <- function(count, ends) unique(c(head(seq_len(count), ends[1L]), tail(seq_len(count), ends[2L])))

# `cells` is the text of the rows that are shown, after `extra` rows of headings.
.printEnds <- function(object, cells, rows, cols, elided, extra = 0L) {
  widths <- apply(nchar(rbind(colnames(cells), cells), "width"), 2L, max) + 1L
  cols <- cols %||% .fittingColumns(max(nchar(rownames(cells), "width")), widths)
  cells <- cells[, .endsOf(ncol(cells), cols), drop = FALSE]
  omitted <- c(rows = nrow(object) + extra - nrow(cells), columns = ncol(object) - ncol(cells))
  note <- paste(paste(omitted, names(omitted))[omitted > 0L], collapse = " and ")
  kind <- if (is.matrix(object)) "matrix" else class(object)[1L]
  if (elided) {
    cat(nrow(object), " x ", ncol(object), " ", kind, sub("(.+)", " (\\1 omitted)", note), "\n", sep = "")
  }
  columns <- lapply(unname(asplit(rbind(colnames(cells), cells), 2L)), format, justify = "right")
  if (omitted[[2L]] > 0L) {
    columns <- append(columns, list(format(c(". . .", character(nrow(cells))))), cols[1L])
  }
  # GNU R pads the dots that stand for rows, in a way that depends on where they fall.
  margin <- format(c("", rownames(cells)), width = if (rows[1L] == 0L) 5L else 0L)
  lines <- do.call(paste, c(list(margin), columns))
  gap <- format(". . .", width = if (rows[2L] > 0L) nchar(lines[1L], "width") + 5L * (rows[1L] > 0L) else 0L)
  writeLines(append(lines, if (omitted[[1L]] > 0L) gap, 1L + extra + rows[1L]))
  invisible(object)
}

brief.data.frame <- function(object, rows = if (nrow(object) <= 10) c(nrow(object), 0) else c(3, 2),
                             cols = NULL,
                             head = FALSE, tail = FALSE, elided = TRUE, classes = TRUE) {
  if (head || tail) rows <- vapply(list(head, tail), function(count) if (isTRUE(count)) 6 else +count, 0)
  shown <- as.data.frame(object)[.endsOf(nrow(object), rows), , drop = FALSE]
  isText <- vapply(shown, function(column) is.factor(column) || is.character(column), NA)
  shown[isText] <- lapply(shown[isText], function(column) format(as.character(column), width = 3L))
  cells <- as.matrix(format(shown), rownames.force = TRUE)
  kinds <- sprintf("[%s]", vapply(object, function(column) substr(class(column)[1L], 1L, 1L), ""))
  .printEnds(object, rbind(if (classes) kinds, cells, deparse.level = 0), rows, cols, elided, +classes)
}

brief.matrix <- function(object, rows = if (nrow(object) <= 10) c(nrow(object), 0) else c(3, 2), cols = NULL,
                         elided = TRUE) {
  kept <- .endsOf(nrow(object), rows)
  asText <- if (is.character(object)) function(column) encodeString(column, quote = "\"") else format
  cells <- matrix(apply(object[kept, , drop = FALSE], 2L, asText), length(kept))
  dimnames(cells) <- list(rownames(object)[kept] %||% format(sprintf("[%d,]", kept), justify = "right"),
                          colnames(object) %||% sprintf("[,%d]", seq_len(ncol(object))))
  .printEnds(object, cells, rows, cols, elided)
}

# Tables for reports: the cells are formatted here, and laid out in layouts.R.

kable <- function(x, format, digits = getOption("digits"), row.names = NA, col.names = NA, align,
                  caption = opts_current$get("tab.cap"), label = NULL, format.args = list(), escape = TRUE,
                  ...) {
  format <- .tableFormat(if (!missing(format)) format)
  if (missing(align)) align <- NULL
  if (inherits(x, "list")) {
    tables <- lapply(x, kable, format, digits, row.names, col.names, align, NULL, NULL, format.args,
                     escape, ...)
    return(kables(tables, format, caption))
  }
  if (!is.matrix(x)) x <- as.data.frame(x)
  header <- if (identical(col.names, NA)) colnames(x) else col.names
  columns <- .tableColumns(x)
  if (length(header) && !length(header) %in% (length(columns) + 0:1)) {
    stop("'col.names' must have one name for each of the ", length(columns), " columns")
  }
  if (length(align) == 1L && format != "latex" || isTRUE(grepl("^[lcr]+$", align))) {
    align <- strsplit(align, "")[[1L]]
  }
  if (is.null(align)) align <- ifelse(vapply(columns, is.numeric, NA), "r", "l")
  align <- rep_len(align, length(columns))
  cells <- Map(.formatCells, columns, rep_len(digits, length(columns)), list(format.args))
  if (is.na(row.names)) {
    row.names <- !is.null(rownames(x)) && !identical(rownames(x), as.character(seq_len(nrow(x))))
  }
  if (row.names) {
    cells <- c(list(rownames(x) %||% character(nrow(x))), cells)
    align <- c("l", align)
  }
  if (length(header) && length(header) < length(cells)) header <- c(" ", header)
  if (length(caption) && is.na(caption[1L])) caption <- NULL
  if (length(caption) && format == "html" && escape) caption <- .escapeHtml(caption)
  label <- label %||% opts_current$get("label")
  if (length(caption) && format == "latex" && length(label) && !is.na(label)) {
    caption <- sprintf("\\label{tab:%s}%s", label, caption)
  }
  table <- list(cells = unname(cells), header = header, align = align, caption = caption, escape = escape)
  structure(.tableLayouts[[format]](table, ...), format = format, class = "knitr_kable")
}

kables <- function(x, format, caption = NULL, label = NULL) {
  format <- .tableFormat(if (!missing(format)) format)
  tables <- vapply(x, paste, "", collapse = "\n")
  text <- if (format == "html" || format == "pipe" && .isKnitting()) {
    .sideBySide(tables, caption)
  } else {
    c(if (format != "latex") .captionLines(caption), paste(tables, collapse = "\n\n"))
  }
  structure(text, format = format, class = "knitr_kable")
}

.sideBySide <- function(tables, caption) {
  paste(collapse = "\n", c(
    "<table class=\"kable_wrapper\">", sprintf("<caption>%s</caption>", .guardMarkup(caption)), "<tbody>",
    "  <tr>", sprintf("   <td> \n\n%s\n\n </td>", tables), "  </tr>", "</tbody>", "</table>"
  ))
}

.tableFormat <- function(format) {
  format <- format %||% getOption("knitr.table.format") %||% "pipe"
  if (is.function(format)) format <- format()
  format <- switch(format, markdown = "pipe", pandoc = "simple", format)
  if (!format %in% names(.tableLayouts)) {
    stop("table format '", format, "' is not implemented yet!", call. = FALSE)
  }
  format
}

.tableColumns <- function(x) {
  lapply(seq_len(ncol(x)), function(index) if (is.matrix(x)) unname(unclass(x)[, index]) else x[[index]])
}

.formatCells <- function(column, digits, settings) {
  text <- if (is.numeric(column)) {
    # knitr leaves a column made by tapply() unrounded.
    if (!is.array(column)) column <- round(column, digits)
    do.call(format, c(list(column), modifyList(list(trim = TRUE), settings)))
  } else if (is.list(column)) {
    format(column)
  } else {
    as.character(column)
  }
  text[is.na(column)] <- getOption("knitr.kable.NA", "NA")
  trimws(as.vector(text))
}

.setApart <- function(table) c(if (!attr(table, "format") %in% c("html", "latex")) c("", ""), table)

print.knitr_kable <- function(x, ...) {
  cat(.setApart(x), sep = "\n")
  invisible(x)
}

knit_print.knitr_kable <- function(x, ...) asis_output(paste(c(.setApart(x), "\n"), collapse = "\n"))

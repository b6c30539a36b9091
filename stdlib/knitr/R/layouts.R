# Each layout takes a list of cells (by column), header, align, caption and escape, and gives lines.

.tableLayouts <- list(
  pipe = .pipeTable, simple = .simpleTable, rst = .rstTable, jira = .jiraTable, org = .orgTable,
  html = .htmlTable, latex = .latexTable
)

.captionLines <- function(caption, label = "Table:") if (length(caption)) c(paste(label, caption), "")

.changeText <- function(table, change) {
  table$cells <- lapply(table$cells, change)
  if (length(table$header)) table$header <- change(table$header)
  table
}

.joinColumns <- function(columns, separator) do.call(paste, c(columns, sep = separator))

.pad <- function(text, width, align) {
  spare <- width - nchar(text, "width")
  left <- switch(align, l = 0L, r = spare, c = spare %/% 2L, stop("'align' must be 'l', 'r' or 'c'"))
  paste0(strrep(" ", left), text, strrep(" ", spare - left))
}

# The columns at their full widths, each with its header on top.
.paddedColumns <- function(table, padding) {
  Map(function(cells, name, align) {
    text <- c(if (is.na(name)) "NA" else name, cells)
    .pad(text, max(nchar(text, "width") + padding * (1L + (align == "c")), 3L), align)
  }, table$cells, table$header %||% "", table$align, USE.NAMES = FALSE)
}

.columnWidths <- function(columns) vapply(columns, function(column) nchar(column[1L], "width"), 0L)

.pipeRows <- function(table, padding) {
  protect <- function(text) gsub("|", "&#124;", .guardMarkup(text, table$escape), fixed = TRUE)
  columns <- .paddedColumns(.changeText(table, protect), padding)
  list(lines = paste0("|", .joinColumns(columns, "|"), "|"), widths = .columnWidths(columns))
}

.barred <- function(parts, separator = "|") paste0("|", paste(parts, collapse = separator), "|")

.pipeTable <- function(table, padding = 1L, caption.label = "Table:", ...) {
  rows <- .pipeRows(table, padding)
  rule <- paste0(
    ifelse(table$align == "r", "-", ":"), strrep("-", rows$widths - 2L), ifelse(table$align == "l", "-", ":")
  )
  c(.captionLines(table$caption, caption.label), append(rows$lines, .barred(rule), 1L))
}

.jiraTable <- function(table, padding = 1L, ...) {
  lines <- .pipeRows(table, padding)$lines
  c(.captionLines(table$caption), gsub("|", "||", lines[1L], fixed = TRUE), lines[-1L])
}

.orgTable <- function(table, padding = 1L, ...) {
  rows <- .pipeRows(table, padding)
  cookies <- mapply(.pad, paste0("<", table$align, ">"), rows$widths, table$align)
  rules <- c(.barred(cookies), .barred(strrep("-", rows$widths), "+"))
  c(.captionLines(table$caption, "#+CAPTION:"), append(rows$lines, rules, 1L))
}

.simpleTable <- function(table, padding = 1L, ...) {
  if (.isRendering()) return(.pipeTable(table))
  columns <- .paddedColumns(table, padding)
  lines <- .joinColumns(columns, "  ")
  rule <- paste(strrep("-", .columnWidths(columns)), collapse = "  ")
  ruled <- if (length(table$header)) append(lines, rule, 1L) else c(rule, lines[-1L], rule)
  c(.captionLines(table$caption), ruled)
}

.rstTable <- function(table, padding = 0L, ...) {
  if (identical(table$header[1L], " ")) table$header[1L] <- "\\"
  columns <- .paddedColumns(table, padding)
  lines <- .joinColumns(columns, "  ")
  rule <- paste(strrep("=", .columnWidths(columns)), collapse = "  ")
  c(if (length(table$header)) c(rule, lines[1L]), rule, lines[-1L], rule)
}

.escapeHtml <- function(text) {
  entities <- c("&" = "&amp;", "<" = "&lt;", ">" = "&gt;", "\"" = "&quot;")
  for (mark in names(entities)) text <- gsub(mark, entities[[mark]], text, fixed = TRUE)
  text
}

# On its way to a web page, a value that looks like a tag must stay text.
.guardMarkup <- function(text, escape = TRUE) {
  if (escape && .isRendering()) gsub("<(?=[[:alpha:]/!?])", "&lt;", text, perl = TRUE) else text
}

.htmlTable <- function(table, table.attr = getOption("knitr.table.html.attr", ""), ...) {
  if (table$escape) table <- .changeText(table, .escapeHtml)
  sides <- c(l = "left", c = "center", r = "right")[table$align]
  rows <- function(columns, tag) {
    cell <- function(text, side) sprintf("   <%s style=\"text-align:%s;\"> %s </%s>", tag, side, text, tag)
    sprintf("  <tr>\n%s\n  </tr>", .joinColumns(unname(Map(cell, columns, sides)), "\n"))
  }
  paste(collapse = "\n", c(
    paste0("<table", if (nzchar(table.attr)) " ", table.attr, ">"),
    if (length(table$caption)) paste0("<caption>", table$caption, "</caption>"),
    if (length(table$header)) c(" <thead>", rows(as.list(table$header), "th"), " </thead>"),
    "<tbody>", rows(table$cells, "td"), "</tbody>", "</table>"
  ))
}

.escapeLatex <- function(text) {
  text <- gsub("([#$%&_{}])", "\\\\\\1", gsub("\\", "\r", text, fixed = TRUE))
  words <- c("\r" = "\\textbackslash{}", "~" = "\\textasciitilde{}", "^" = "\\textasciicircum{}")
  for (mark in names(words)) text <- gsub(mark, words[[mark]], text, fixed = TRUE)
  text
}

.latexTable <- function(table, booktabs = FALSE, longtable = FALSE, position = "", centering = TRUE,
                        valign = if (length(table$caption)) "[t]" else "", vline = if (booktabs) "" else "|",
                        toprule = if (booktabs) "\\toprule" else "\\hline",
                        bottomrule = if (booktabs) "\\bottomrule" else "\\hline",
                        midrule = if (booktabs) "\\midrule" else "\\hline",
                        linesep = if (booktabs) c("", "", "", "", "\\addlinespace") else "\\hline",
                        table.envir = if (length(table$caption)) "table", ...) {
  if (table$escape) table <- .changeText(table, .escapeLatex)
  rows <- sprintf("%s\\\\", .joinColumns(table$cells, " & "))
  between <- c(rep_len(linesep, max(length(rows) - 1L, 0L)), "")
  kind <- if (longtable) "longtable" else "tabular"
  caption <- if (length(table$caption)) sprintf("\\caption{%s}", table$caption)
  lines <- c(
    sprintf("\\begin{%s}%s{%s}", kind, valign, paste(table$align, collapse = vline)),
    if (longtable) sprintf("%s\\\\", caption),
    toprule,
    if (length(table$header)) c(paste0(paste(table$header, collapse = " & "), "\\\\"), midrule),
    paste0(rows, ifelse(nzchar(between), "\n", ""), between),
    bottomrule,
    sprintf("\\end{%s}", kind)
  )
  if (longtable || is.null(table.envir)) return(paste(c("", lines), collapse = "\n"))
  opening <- sprintf("\\begin{%s}%s", table.envir, if (nzchar(position)) sprintf("[%s]", position) else "")
  closing <- sprintf("\\end{%s}", table.envir)
  paste(c(opening, "", caption, if (centering) "\\centering", lines, closing), collapse = "\n")
}

# Writing text and tables.

# The ending of a file's name chooses its compression.
.writeTo <- function(target, content, ending, append) {
  force(content)
  if (is.character(target)) {
    opener <- switch(sub(".*\\.", "", target), gz = gzfile, bz2 = bzfile, xz = xzfile, file)
    target <- opener(target, if (append) "ab" else "wb")
    on.exit(close(target))
  }
  if (is.raw(content)) writeBin(content, target) else writeLines(content, target, sep = ending)
}

write_file <- function(x, file, append = FALSE, path = file) {
  .writeTo(path, x, "", append)
  invisible(x)
}

write_lines <- function(x, file, sep = "\n", na = "NA", append = FALSE, num_threads = 1, path = file) {
  lines <- if (is.list(x)) vapply(x, rawToChar, "") else as.character(x)
  .writeTo(path, replace(lines, is.na(lines), na), sep, append)
  invisible(x)
}

output_column <- function(x, name) {
  if (inherits(x, "POSIXt")) return(format(as.POSIXct(x), "%Y-%m-%dT%H:%M:%OSZ", tz = "UTC"))
  if (is.list(x) || NCOL(x) > 1) stop("`x` must not contain list or matrix columns.", call. = FALSE)
  if (is.object(x) && !inherits(x, "AsIs") && !identical(class(x), "difftime")) as.character(x) else x
}

.delimitedLines <- function(x, delim, na = "NA", col_names = TRUE, quote = "needed", escape = "double",
                            decimal = ".") {
  if (!is.data.frame(x)) stop("is.data.frame(x) is not TRUE", call. = FALSE)
  quote <- match.arg(quote, c("needed", "all", "none"))
  escapes <- c(double = '""', backslash = '\\"', none = '"')
  escaped <- escapes[[match.arg(escape, names(escapes))]]
  cells <- function(column) {
    column <- output_column(column)
    text <- if (is.double(column)) .formatDoubles(column) else as.character(column)
    if (is.double(column) && decimal != ".") text <- chartr(".", decimal, text)
    if (is.character(column)) {
      isAmbiguous <- grepl('["\n\r]', text) | grepl(delim, text, fixed = TRUE)
      isQuoted <- switch(quote, all = TRUE, needed = isAmbiguous, none = FALSE)
      text <- gsub('"', escaped, text, fixed = TRUE)
      text[isQuoted] <- paste0('"', text[isQuoted], '"')
    }
    replace(text, is.na(column), na)
  }
  header <- if (col_names) paste(cells(names(x)), collapse = delim)
  c(header, do.call(paste, c(unname(lapply(x, cells)), sep = delim)))
}

format_delim <- function(x, delim, na = "NA", append = FALSE, col_names = !append, ..., eol = "\n") {
  paste0(.delimitedLines(x, delim, na, col_names, ...), eol, collapse = "")
}

format_csv <- function(x, ...) format_delim(x, ",", ...)
format_csv2 <- function(x, ...) format_delim(x, ";", ..., decimal = ",")
format_tsv <- function(x, ...) format_delim(x, "\t", ...)

write_delim <- function(x, file, delim = " ", na = "NA", append = FALSE, col_names = !append, ..., eol = "\n",
                        num_threads = 1, progress = FALSE, path = file, .mark = "") {
  lines <- .delimitedLines(x, delim, na, col_names, ...)
  if (!append && length(lines) > 0) lines[1] <- paste0(.mark, lines[1])
  .writeTo(path, lines, eol, append)
  invisible(x)
}

write_csv <- function(x, file, ...) write_delim(x, file, ",", ...)
write_csv2 <- function(x, file, ...) write_delim(x, file, ";", ..., decimal = ",")
write_tsv <- function(x, file, ..., quote = "none") write_delim(x, file, "\t", ..., quote = quote)

write_excel_csv <- function(x, file, ..., delim = ",", quote = "all") {
  isTime <- vapply(x, inherits, NA, "POSIXt")
  written <- replace(x, isTime, lapply(x[isTime], format, "%Y/%m/%d %H:%M:%S"))
  write_delim(written, file, delim, ..., quote = quote, .mark = "\ufeff")
  invisible(x)
}

write_excel_csv2 <- function(x, file, ..., delim = ";") {
  write_excel_csv(x, file, ..., delim = delim, decimal = ",")
}

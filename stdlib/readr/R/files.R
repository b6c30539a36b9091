read_lines <- function(file, skip = 0, skip_empty_rows = FALSE, n_max = Inf, locale = default_locale(),
                       na = character(), lazy = FALSE, num_threads = 1, progress = FALSE) {
  source <- .sourceOf(file)
  lines <- if (is.null(source$file)) {
    strsplit(paste0(source$text, "\n"), "\r?\n")[[1]]
  } else {
    iconv(readLines(source$file, warn = FALSE), locale$encoding, "UTF-8")
  }
  lines <- lines[seq_along(lines) > skip]
  if (skip_empty_rows) lines <- lines[nzchar(trimws(lines))]
  if (n_max >= 0) lines <- head(lines, n_max)
  replace(lines, lines %in% na, NA)
}

read_lines_raw <- function(file, skip = 0, n_max = -1L, ...) {
  lapply(read_lines(file, skip, FALSE, n_max), charToRaw)
}

read_file_raw <- function(file) {
  if (is.raw(file)) return(file)
  if (.isLiteral(file)) return(charToRaw(paste(file, collapse = "\n")))
  source <- .sourceOf(file)$file
  if (is.character(source)) source <- if (file.exists(source)) gzfile(source) else url(source)
  if (!isOpen(source)) {
    open(source, "rb")
    on.exit(close(source))
  }
  chunks <- list(raw())
  while (length(chunk <- readBin(source, "raw", 2^20)) > 0) chunks[[length(chunks) + 1]] <- chunk
  unlist(chunks)
}

read_file <- function(file, locale = default_locale()) {
  iconv(list(read_file_raw(file)), locale$encoding, "UTF-8")
}

read_rds <- function(file, refhook = NULL) {
  readRDS(if (grepl("://", file)) gzcon(url(file)) else file, refhook)
}

write_rds <- function(x, file, compress = c("none", "gz", "bz2", "xz"), version = 2, refhook = NULL,
                      text = FALSE,
                      path = file) {
  compress <- switch(match.arg(compress), none = FALSE, gz = "gzip", bz2 = "bzip2", xz = "xz")
  saveRDS(x, path, ascii = text, version = version, compress = compress, refhook = refhook)
  invisible(x)
}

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
  escaped <- c(
    double = '""',
    backslash = '\\"',
    none = '"'
  )[[match.arg(escape, c("double", "backslash", "none"))]]
  cells <- function(column) {
    column <- output_column(column)
    text <- if (is.double(column)) .formatDoubles(column) else as.character(column)
    if (is.double(column) && decimal != ".") text <- chartr(".", decimal, text)
    if (is.character(column)) {
      isQuoted <- quote == "all" | (
        quote == "needed" & (grepl('["\n\r]', text) | grepl(delim, text, fixed = TRUE))
      )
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

# The samples are stored as a data set, and become files when asked for.
readr_example <- function(file = NULL) {
  samples <- readr::example_files
  if (is.null(file)) return(names(samples))
  if (!all(file %in% names(samples))) stop("no file found")
  folder <- file.path(tempdir(), "readr")
  dir.create(folder, showWarnings = FALSE)
  for (name in file) writeBin(samples[[name]], file.path(folder, name))
  file.path(folder, file)
}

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

read_lines_raw <- function(file, skip = 0, n_max = -1L, num_threads = 1, progress = FALSE) {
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
                      text = FALSE, path = file) {
  compress <- switch(match.arg(compress), none = FALSE, gz = "gzip", bz2 = "bzip2", xz = "xz")
  saveRDS(x, path, ascii = text, version = version, compress = compress, refhook = refhook)
  invisible(x)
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

.isLiteral <- function(file) {
  inherits(file, "AsIs") || (is.character(file) && any(grepl("\n", file, fixed = TRUE)))
}

# Where to read from: a list with either `text` or `file`.
.sourceOf <- function(file) {
  if (is.raw(file)) return(list(text = sub("\r?\n$", "", rawToChar(file))))
  if (.isLiteral(file)) return(list(text = sub("\r?\n$", "", paste(file, collapse = "\n"))))
  if (!is.character(file) || grepl("^(http|ftp|file)s?://", file)) return(list(file = file))
  if (!file.exists(file)) {
    place <- if (!grepl("^[/~]", file)) paste0(" in current working directory: '", getwd(), "'")
    stop("'", file, "' does not exist", place, ".", call. = FALSE)
  }
  list(file = if (endsWith(file, ".zip")) unz(file, unzip(file, list = TRUE)$Name[1]) else file)
}

.guessDelimiter <- function(file, skip, comment, locale) {
  lines <- read_lines(file, skip, skip_empty_rows = TRUE, n_max = 20, locale = locale)
  lines <- gsub('"[^"]*"', "", lines[!nzchar(comment) | !startsWith(lines, comment)])
  candidates <- c(",", "\t", " ", "|", ":", ";")
  counts <- vapply(candidates, function(delim) {
    found <- nchar(lines) - nchar(gsub(delim, "", lines, fixed = TRUE))
    if (length(unique(found)) == 1) found[1] else 0L
  }, 0L)
  if (max(counts) == 0) stop("Could not guess the delimiter. Give `delim`.", call. = FALSE)
  candidates[which.max(counts)]
}

# The splitter knows marks of one character and no backslashes, so control characters stand in for the rest.
# Gives the text that each stands for.
.standIns <- function(delim, comment, escape_backslash) {
  c(
    if (escape_backslash) c("\x1b" = "\\\\", "\x1c" = '\\"', "\x1d" = paste0("\\", delim)),
    if (nchar(comment) > 1) c("\x1e" = comment),
    if (nchar(delim) > 1) c("\x1f" = delim)
  )
}

.withStandIns <- function(text, standIns) {
  for (mark in names(standIns)) text <- gsub(standIns[[mark]], mark, text, fixed = TRUE)
  text
}

.withoutStandIns <- function(text, standIns, escape_backslash) {
  if (!is.character(text)) return(text)
  if (escape_backslash) {
    text <- gsub("\\", "", text, fixed = TRUE)
    standIns[1:3] <- substring(standIns[1:3], 2)
  }
  for (mark in names(standIns)) text <- gsub(mark, standIns[[mark]], text, fixed = TRUE)
  text
}

# The shared reader's errors name the arguments of `read.table`.
.inOwnTerms <- function(reading) {
  tryCatch(reading, simpleError = function(cause) {
    reworded <- sub('fileEncoding = ("[^"]*")', "locale = locale(encoding = \\1)", conditionMessage(cause))
    stop(reworded, call. = FALSE)
  })
}

# `free` names the settings that the text may override. `num_threads`, `progress` and `lazy` change no result.
.readTable <- function(file, delim, free, selection, col_names = TRUE, col_types = NULL, id = NULL,
                       locale = default_locale(), na = c("", "NA"), quoted_na = TRUE, quote = "\"",
                       comment = "", trim_ws = TRUE, skip = 0, n_max = Inf, guess_max = min(1000, n_max),
                       name_repair = "unique", num_threads = 1, progress = FALSE,
                       show_col_types = should_show_types(), skip_empty_rows = TRUE, lazy = FALSE,
                       escape_backslash = FALSE, escape_double = TRUE) {
  if (!quoted_na) stop("`quoted_na = FALSE` is not supported in Rivet.", call. = FALSE)
  spec <- as.col_spec(col_types)
  if (n_max < 0) n_max <- Inf
  readOne <- function(file) {
    delim <- delim %||% spec$delim %||% .guessDelimiter(file, skip, comment, locale)
    standIns <- .standIns(delim, comment, escape_backslash)
    plain <- function(text) .withStandIns(text, standIns)
    restore <- function(text) .withoutStandIns(text, standIns, escape_backslash)
    source <- .sourceOf(if (is.null(standIns)) file else I(plain(read_lines(file, locale = locale))))
    collectors <- NULL
    plan <- function(top) {
      collectors <<- .collectorsFor(spec, .columnNames(restore(top), col_names, name_repair))
    }
    read <- .inOwnTerms(.readDelimited(
      source$file, source$text, plain(delim), quote, escape_double, plain(comment), trim_ws, skip, n_max,
      guess_max, isTRUE(col_names), skip_empty_rows, na, locale, free, plan
    ))
    if (!is.null(standIns)) read <- rapply(read, restore, "character", how = "replace")
    path <- if (is.character(source$file)) normalizePath(source$file, mustWork = FALSE) else ""
    .tableOf(read, collectors, locale, as.integer(isTRUE(col_names)), path)
  }
  .readFiles(file, readOne, id, selection, show_col_types %||% is.null(col_types))
}

.delimitedReader <- function(delim, decimal_mark = ".") {
  function(file, col_names = TRUE, col_types = NULL, col_select = NULL, id = NULL, locale = default_locale(),
           ..., skip = 0) {
    free <- c("delim", if (missing(locale)) "locale", if (missing(skip)) "skip")
    if (decimal_mark == "," && locale$decimal_mark == ".") {
      locale[c("decimal_mark", "grouping_mark")] <- c(",", ".")
    }
    selection <- rlang::enquo(col_select)
    .readTable(file, delim, free, selection, col_names, col_types, id, locale, ..., skip = skip)
  }
}

read_csv <- .delimitedReader(",")
read_csv2 <- .delimitedReader(";", ",")
read_tsv <- .delimitedReader("\t")

read_delim <- function(file, delim = NULL, quote = "\"", escape_backslash = FALSE, escape_double = TRUE,
                       col_names = TRUE, col_types = NULL, col_select = NULL, ..., trim_ws = FALSE,
                       skip = 0) {
  if (identical(delim, "")) {
    stop("`delim` must be at least one character; use `read_table()` for white space.")
  }
  .readTable(
    file, delim, if (missing(skip)) "skip", rlang::enquo(col_select), col_names, col_types, ...,
    quote = quote, trim_ws = trim_ws, skip = skip, escape_backslash = escape_backslash,
    escape_double = escape_double
  )
}

read_table <- function(file, col_names = TRUE, col_types = NULL, locale = default_locale(), na = "NA", ...) {
  .readTable(file, "", NULL, rlang::quo(NULL), col_names, col_types, NULL, locale, na, ..., quote = "")
}

read_table2 <- read_table

.specReader <- function(read) function(...) spec(read(..., show_col_types = FALSE))

spec_csv <- .specReader(read_csv)
spec_csv2 <- .specReader(read_csv2)
spec_tsv <- .specReader(read_tsv)
spec_delim <- .specReader(read_delim)
spec_table <- .specReader(read_table)

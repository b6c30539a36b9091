should_show_types <- function() if (isFALSE(getOption("readr.show_col_types"))) FALSE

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

.columnNames <- function(top, col_names, name_repair) {
  labels <- if (isTRUE(col_names)) top else sprintf("X%d", seq_along(top))
  if (is.character(col_names)) labels <- replace(labels, seq_along(col_names), col_names)[seq_along(top)]
  if (identical(name_repair, "unique") && !anyDuplicated(c("", labels))) return(labels)
  names(tibble::as_tibble(setNames(as.list(top), labels), .name_repair = name_repair))
}

# Makes a tibble of what `.collect` gave for each column. `offset` counts the lines of the header.
.tableOf <- function(read, collectors, locale, offset, path) {
  outcomes <- setNames(Map(.finishColumn, read$columns, collectors, list(locale)), names(collectors))
  width <- length(outcomes)
  ragged <- read$ragged
  found <- .problems(
    as.integer(ragged$rows), ragged$sizes, paste(width, "columns"), paste(ragged$sizes, "columns")
  )
  for (position in seq_len(width)) {
    outcome <- outcomes[[position]]
    if (length(outcome$rows) == 0) next
    expected <- sub("^date like $", "date in ISO8601", outcome$expected)
    found <- Map(c, found, .problems(outcome$rows, position, expected, outcome$actual))
  }
  found <- lapply(found, `[`, order(found$row, found$col))
  found$row <- found$row + offset
  found$file <- rep(path, length(found$row))
  if (length(found$row) > 0) {
    warning("One or more parsing issues, call `problems()` on your data frame for details", call. = FALSE)
  }
  columns <- Filter(Negate(is.null), lapply(outcomes, `[[`, "values"))
  structure(
    columns,
    row.names = .set_row_names(max(0L, lengths(columns))),
    spec = .specification(lapply(outcomes, `[[`, "collector"), delim = read$delim),
    problems = structure(found, class = "readr_problems"),
    class = c("spec_tbl_df", "tbl_df", "tbl", "data.frame")
  )
}

# `readOne` reads one file. This does what all readers share: several files, `id`, `col_select` and the
# report.
.readFiles <- function(file, readOne, id, selection, showsTypes) {
  files <- if (is.character(file) && !.isLiteral(file)) as.list(file) else list(file)
  tables <- lapply(files, readOne)
  table <- tables[[1]]
  spec <- spec(table)
  if (length(tables) > 1 || !is.null(id)) {
    if (length(unique(lapply(tables, names))) > 1) {
      stop("Files must have consistent column names.", call. = FALSE)
    }
    columns <- do.call(Map, c(list(c), tables))
    if (!is.null(id)) columns <- c(setNames(list(rep(file, vapply(tables, nrow, 0L))), id), columns)
    kept <- attributes(table)[c("spec", "problems", "class")]
    table <- do.call(structure, c(list(list2DF(columns)), kept))
  }
  if (!rlang::quo_is_null(selection)) {
    if (rlang::quo_is_call(selection, "list")) {
      selection <- rlang::new_quosure(
        `[[<-`(rlang::quo_get_expr(selection), 1, quote(c)),
        rlang::quo_get_env(selection)
      )
    }
    positions <- tidyselect::eval_select(selection, table[setdiff(names(table), id)])
    spec$cols[!names(spec$cols) %in% setdiff(names(table), id)[positions]] <- list(col_skip())
    chosen <- setNames(table[c(seq_along(id), positions + length(id))], c(id, names(positions)))
    table <- structure(chosen, spec = spec, problems = attr(table, "problems"))
  }
  if (showsTypes) {
    message("Rows: ", nrow(table), " Columns: ", ncol(table))
    summary(spec)
    message(
      "\n\u2139 Use `spec()` to retrieve the full column specification for this data.",
      "\n\u2139 Specify the column types or set `show_col_types = FALSE` to quiet this message."
    )
  }
  table
}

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

# The splitter knows one-character marks and doubled quotes, so other notations are rewritten for it.
.inPlainNotation <- function(file, delim, comment, escape_backslash, locale) {
  text <- read_lines(file, locale = locale)
  if (nchar(delim) > 1) text <- gsub(delim, "\x1f", text, fixed = TRUE)
  if (nchar(comment) > 1) text <- gsub(comment, "\x1e", text, fixed = TRUE)
  if (escape_backslash) text <- gsub("\\\\(.)", "\\1", gsub('\\"', '""', text, fixed = TRUE))
  list(text = text)
}

# The shared reader's errors name the arguments of `read.table`.
.inOwnTerms <- function(reading) {
  tryCatch(reading, simpleError = function(cause) {
    stop(
      sub('fileEncoding = ("[^"]*")', "locale = locale(encoding = \\1)", conditionMessage(cause)),
      call. = FALSE
    )
  })
}

.readTable <- function(file, delim, free, selection, col_names = TRUE, col_types = NULL, id = NULL,
                       locale = default_locale(), na = c("", "NA"), quoted_na = TRUE, quote = "\"",
                       comment = "",
                       trim_ws = TRUE, skip = 0, n_max = Inf, guess_max = min(1000, n_max),
                       name_repair = "unique", num_threads = 1, progress = FALSE,
                       show_col_types = should_show_types(), skip_empty_rows = TRUE, lazy = FALSE,
                       escape_backslash = FALSE) {
  if (!quoted_na) stop("`quoted_na = FALSE` is not supported in Rivet.", call. = FALSE)
  spec <- as.col_spec(col_types)
  readOne <- function(file) {
    delim <- delim %||% spec$delim %||% .guessDelimiter(file, skip, comment, locale)
    isPlain <- nchar(delim) <= 1 && nchar(comment) <= 1 && !escape_backslash
    source <- if (isPlain) .sourceOf(file) else .inPlainNotation(
      file, delim, comment, escape_backslash, locale
    )
    collectors <- NULL
    plan <- function(top) collectors <<- .collectorsFor(spec, .columnNames(top, col_names, name_repair))
    read <- .inOwnTerms(.readDelimited(
      source$file, source$text, if (nchar(delim) > 1) "\x1f" else delim, quote,
      if (nchar(comment) > 1) "\x1e" else comment, trim_ws, skip, if (n_max < 0) Inf else n_max, guess_max,
      isTRUE(col_names), skip_empty_rows, na, locale, free, plan
    ))
    path <- if (is.character(source$file)) normalizePath(source$file, mustWork = FALSE) else ""
    .tableOf(read, collectors, locale, as.integer(isTRUE(col_names)), path)
  }
  .readFiles(file, readOne, id, selection, show_col_types %||% is.null(col_types))
}

.delimitedReader <- function(delim, decimal_mark = ".") {
  function(file, col_names = TRUE, col_types = NULL, col_select = NULL, id = NULL, locale = default_locale(),
           ...,
           skip = 0) {
    free <- c("delim", if (missing(locale)) "locale", if (missing(skip)) "skip")
    if (decimal_mark == "," && locale$decimal_mark == ".") {
      locale[c("decimal_mark", "grouping_mark")] <- c(",", ".")
    }
    .readTable(
      file, delim, free, rlang::enquo(col_select), col_names, col_types, id, locale, ..., skip = skip
    )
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
    quote = quote, trim_ws = trim_ws, skip = skip, escape_backslash = escape_backslash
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

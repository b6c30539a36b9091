# What the readers of tables share: naming the columns, noting problems, and joining and trimming the result.

should_show_types <- function() if (isFALSE(getOption("readr.show_col_types"))) FALSE

.columnNames <- function(top, col_names, name_repair) {
  labels <- if (isTRUE(col_names)) top else sprintf("X%d", seq_along(top))
  if (is.character(col_names)) labels <- replace(labels, seq_along(col_names), col_names)[seq_along(top)]
  if (identical(name_repair, "unique") && !anyDuplicated(c("", labels))) return(labels)
  names(tibble::as_tibble(setNames(as.list(top), labels), .name_repair = name_repair))
}

# The rows that were too short or too long, and the fields that did not fit their column, in order.
.problemsOf <- function(outcomes, ragged) {
  wanted <- paste(length(outcomes), "columns")
  found <- .problems(as.integer(ragged$rows), ragged$sizes, wanted, paste(ragged$sizes, "columns"))
  for (position in seq_along(outcomes)) {
    outcome <- outcomes[[position]]
    if (length(outcome$rows) == 0) next
    expected <- sub("^date like $", "date in ISO8601", outcome$expected)
    found <- Map(c, found, .problems(outcome$rows, position, expected, outcome$actual))
  }
  lapply(found, `[`, order(found$row, found$col))
}

# Makes a tibble of what `.collect` gave for each column. `offset` counts the lines of the header.
.tableOf <- function(read, collectors, locale, offset = 0L, path = "") {
  outcomes <- setNames(Map(.finishColumn, read$columns, collectors, list(locale)), names(collectors))
  found <- .problemsOf(outcomes, read$ragged)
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

.stackTables <- function(tables, paths, id) {
  if (length(unique(lapply(tables, names))) > 1) {
    stop("Files must have consistent column names.", call. = FALSE)
  }
  columns <- do.call(Map, c(list(c), tables))
  if (!is.null(id)) columns <- c(setNames(list(rep(paths, vapply(tables, nrow, 0L))), id), columns)
  do.call(structure, c(list(list2DF(columns)), attributes(tables[[1]])[c("spec", "problems", "class")]))
}

# The columns that are left out show as skipped in the specification. `id` always stays.
.selectColumns <- function(table, selection, id) {
  if (rlang::quo_is_call(selection, "list")) selection[[2]][[1]] <- quote(c)
  candidates <- setdiff(names(table), id)
  positions <- tidyselect::eval_select(selection, table[candidates])
  spec <- spec(table)
  spec$cols[!names(spec$cols) %in% candidates[positions]] <- list(col_skip())
  chosen <- setNames(table[c(id, candidates[positions])], c(id, names(positions)))
  structure(chosen, spec = spec, problems = attr(table, "problems"))
}

.reportTypes <- function(table) {
  message("Rows: ", nrow(table), " Columns: ", ncol(table))
  summary(spec(table))
  message(
    "\n\u2139 Use `spec()` to retrieve the full column specification for this data.",
    "\n\u2139 Specify the column types or set `show_col_types = FALSE` to quiet this message."
  )
}

# `readOne` reads one file.
.readFiles <- function(file, readOne, id, selection, showsTypes) {
  tables <- lapply(if (is.character(file) && !.isLiteral(file)) as.list(file) else list(file), readOne)
  table <- if (length(tables) == 1 && is.null(id)) tables[[1]] else .stackTables(tables, file, id)
  if (!rlang::quo_is_null(selection)) table <- .selectColumns(table, selection, id)
  if (showsTypes) .reportTypes(table)
  table
}

# A cell's kind is its position here, and a column is guessed to be of the highest kind in it.
.kinds <- c("logical", "date", "numeric", "text")

readxl_example <- function(path = NULL) {
  folder <- system.file("extdata", package = "readxl")
  if (is.null(path)) {
    dir(folder, "[.]xlsx?$")
  } else {
    system.file("extdata", path, package = "readxl", mustWork = TRUE)
  }
}

.formatOf <- function(bytes) {
  start <- paste(bytes[1:4], collapse = "")
  switch(start, "504b0304" = "xlsx", d0cf11e0 = "xls", NA_character_)
}

excel_format <- function(path) {
  byName <- c(xls = "xls", xlsx = "xlsx", xlsm = "xlsx")[tolower(tools::file_ext(path))]
  unknown <- is.na(byName) & file.exists(path)
  bySignature <- vapply(path[unknown], function(file) .formatOf(readBin(file, "raw", 4L)), "")
  unname(replace(byName, unknown, bySignature))
}

.workbookBytes <- function(path) {
  if (!is.character(path) || length(path) != 1L) stop("`path` must be a string", call. = FALSE)
  if (!file.exists(path)) stop("`path` does not exist: ", sQuote(path), call. = FALSE)
  bytes <- readBin(path, "raw", file.size(path))
  if (is.na(.formatOf(bytes))) stop("Can't establish that the input is either xls or xlsx.", call. = FALSE)
  bytes
}

excel_sheets <- function(path) .sheetNames(.workbookBytes(path))

.sheetPosition <- function(sheet, names) {
  if (length(sheet) != 1L) stop("`sheet` must have length 1", call. = FALSE)
  if (is.character(sheet)) {
    if (!sheet %in% names) stop("Sheet '", sheet, "' not found", call. = FALSE)
    return(match(sheet, names))
  }
  if (sheet < 1) stop("`sheet` must be positive", call. = FALSE)
  if (sheet > length(names)) {
    template <- "Can't retrieve sheet in position %d, only %d sheet(s) found."
    stop(sprintf(template, sheet, length(names)), call. = FALSE)
  }
  sheet
}

# Keeps the cells within the limits, numbered from its corner. Open sides shrink to the filled cells.
.cropCells <- function(cells, limits, skip, rows) {
  inside <- function(at, axis) !(at < limits$ul[axis] | at > limits$lr[axis]) %in% TRUE
  cells <- cells[inside(cells$row, 1L) & inside(cells$column, 2L) & cells$row > skip, ]
  cells <- cells[cells$row < min(cells$row, Inf) + rows, ]
  if (nrow(cells) == 0L) return(structure(cells, extent = c(0L, 0L)))
  first <- ifelse(is.na(limits$ul), c(min(cells$row), min(cells$column)), limits$ul)
  last <- ifelse(is.na(limits$lr), c(max(cells$row), max(cells$column)), limits$lr)
  cells$row <- cells$row - first[1L] + 1L
  cells$column <- cells$column - first[2L] + 1L
  structure(cells, extent = last - first + 1L)
}

# Excel counts a 29 February 1900 that never was.
.serialTimes <- function(days, from1904) {
  days <- if (from1904) days - 24107 else days - 25569 + (days < 61)
  .POSIXct(round(days * 86400, 3L), "UTC")
}

.convertCells <- function(cells, type, from1904) {
  isText <- cells$kind == 4L
  switch(type,
    text = cells$text,
    numeric = replace(cells$number, isText, suppressWarnings(as.numeric(cells$text[isText]))),
    logical = replace(
      cells$number != 0 & ifelse(cells$kind == 2L, NA, TRUE), isText, as.logical(cells$text[isText])
    ),
    date = .serialTimes(replace(cells$number, cells$kind == 1L, NA), from1904),
    list = lapply(
      seq_len(nrow(cells)), function(row) .convertCells(cells[row, ], .kinds[cells$kind[row]], from1904)
    )
  )
}

.buildColumn <- function(cells, type, name, size, guess_max, from1904) {
  if (type == "guess") type <- .kinds[max(1L, cells$kind[cells$row <= guess_max])]
  values <- .convertCells(cells, type, from1904)
  for (lost in which(is.na(values))) {
    template <- "Expecting %s in row %d of column '%s': got '%s'"
    warning(sprintf(template, type, cells$row[lost], name, cells$text[lost]), call. = FALSE)
  }
  places <- match(seq_len(size), cells$row)
  if (type == "list") replace(values[places], is.na(places), list(NA)) else values[places]
}

.failColumnCount <- function(count, argument, given) {
  stop("Sheet has ", count, " columns, but `", argument, "` has length ", given, ".", call. = FALSE)
}

.columnTypes <- function(types, count) {
  unknown <- setdiff(types, c(.kinds, "list", "guess", "skip"))
  if (length(unknown) > 0L) stop("Illegal column type: ", toString(sQuote(unknown, FALSE)), call. = FALSE)
  if (length(types) > 1L && length(types) != count) {
    .failColumnCount(count, "col_types", length(types))
  }
  rep_len(types %||% "guess", count)
}

.columnNames <- function(given, header, kept) {
  names <- character(length(kept))
  if (!is.character(given)) return(replace(names, header$column, header$text))
  if (length(given) == length(kept)) return(given)
  if (length(given) != sum(kept)) {
    .failColumnCount(length(kept), "col_names", length(given))
  }
  replace(names, kept, given)
}

read_excel <- function(path, sheet = NULL, range = NULL, col_names = TRUE, col_types = NULL, na = "",
                       trim_ws = TRUE, skip = 0, n_max = Inf, guess_max = min(1000, n_max), progress = FALSE,
                       .name_repair = "unique") {
  bytes <- .workbookBytes(path)
  limits <- .asLimits(range %||% cell_limits())
  if (!is.na(limits$sheet)) sheet <- limits$sheet
  found <- .sheetCells(bytes, .sheetPosition(sheet %||% 1L, .sheetNames(bytes)))
  headed <- isTRUE(col_names)
  cells <- list2DF(found[names(found)])
  cells <- if (is.null(range)) {
    .cropCells(cells, limits, skip, n_max + headed)
  } else {
    .cropCells(cells, limits, 0, Inf)
  }
  extent <- attr(cells, "extent")
  if (extent[2L] == 0L) return(tibble::tibble())
  if (trim_ws) cells$text <- trimws(cells$text, whitespace = "[ \t]")
  cells$row <- cells$row - headed
  types <- .columnTypes(col_types, extent[2L])
  kept <- types != "skip"
  names <- .columnNames(col_names, cells[cells$row == 0L, ], kept)
  cells <- cells[cells$row > 0L & !cells$text %in% c("", na), ]
  columns <- Map(
    .buildColumn, split(cells, factor(cells$column, seq_along(types)))[kept], types[kept], names[kept],
    extent[1L] - headed, guess_max, attr(found, "from1904")
  )
  tibble::as_tibble(`names<-`(columns, names[kept]), .name_repair = .name_repair)
}

read_xlsx <- read_excel
read_xls <- read_excel

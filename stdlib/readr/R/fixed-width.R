fwf_positions <- function(start, end = NULL, col_names = NULL) {
  if (length(start) != length(end)) stop("`start` and `end` must have the same length.")
  labels <- as.character(col_names %||% sprintf("X%d", seq_along(start)))
  tibble::as_tibble(list(begin = start - 1L, end = end, col_names = labels))
}

fwf_widths <- function(widths, col_names = NULL) {
  ends <- cumsum(as.numeric(abs(widths)))
  fwf_positions(c(1, head(ends, -1) + 1), ends, col_names)
}

fwf_cols <- function(...) {
  spans <- vapply(list(...), as.integer, integer(length(..1)))
  if (!is.matrix(spans)) return(fwf_widths(unname(spans), names(spans)))
  fwf_positions(unname(spans[1, ]), unname(spans[2, ]), colnames(spans))
}

.dataLines <- function(file, skip, comment, ...) {
  lines <- read_lines(file, skip, ...)
  lines[!nzchar(comment) | !startsWith(lines, comment)]
}

fwf_empty <- function(file, skip = 0, col_names = NULL, comment = "", n = 100L) {
  characters <- strsplit(head(.dataLines(file, skip, comment), n), "")
  used <- sort(unique(unlist(lapply(characters, function(line) which(line != " ")))))
  starts <- used[!(used - 1L) %in% used]
  as.list(fwf_positions(starts, c(head(used[!(used + 1L) %in% used], -1), NA), col_names))
}

read_fwf <- function(file, col_positions = fwf_empty(file, skip), col_types = NULL, col_select = NULL,
                     id = NULL, locale = default_locale(), na = c("", "NA"), comment = "", trim_ws = TRUE,
                     skip = 0, n_max = Inf, guess_max = min(n_max, 1000), progress = FALSE,
                     name_repair = "unique", show_col_types = should_show_types(), skip_empty_rows = TRUE) {
  labels <- .columnNames(col_positions$col_names, TRUE, name_repair)
  collectors <- .collectorsFor(as.col_spec(col_types), labels)
  readOne <- function(file) {
    lines <- head(.dataLines(file, skip, comment, skip_empty_rows, locale = locale), n_max)
    cut <- function(begin, end, collector) {
      text <- substr(lines, begin + 1, if (is.na(end)) nchar(lines) else end)
      .collect(if (trim_ws) trimws(text) else text, collector, locale, na, guess_max = guess_max)
    }
    .tableOf(list(columns = Map(cut, col_positions$begin, col_positions$end, collectors)), collectors, locale)
  }
  .readFiles(file, readOne, id, rlang::enquo(col_select), show_col_types %||% is.null(col_types))
}

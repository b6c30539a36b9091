# Debian's control format, which DESCRIPTION files use.

# One record's lines as a named character vector, in which a name may repeat.
.dcfRecord <- function(lines, keep.white) {
  begins_field <- !grepl("^[[:space:]]", lines)
  malformed <- begins_field & !grepl("^[^[:space:]]+:", lines) | cumsum(begins_field) == 0L
  if (any(malformed)) {
    stop(sprintf("Line starting '%s ...' is malformed!", substr(lines[malformed][1L], 1, 20)))
  }
  tags <- sub(":.*", "", lines[begins_field])
  lines[begins_field] <- sub("^[^:]+:[[:blank:]]*", "", lines[begins_field])
  lines[!begins_field] <- sub("^[[:blank:]]+[.]$", "", lines[!begins_field])
  field <- cumsum(begins_field)
  is_trimmed <- !tags[field] %in% keep.white
  lines[is_trimmed] <- trimws(lines[is_trimmed])
  values <- vapply(split(lines, field), paste, "", collapse = "\n")
  structure(sub("^\n", "", values), names = tags)
}

read.dcf <- function(file, fields = NULL, all = FALSE, keep.white = NULL) {
  lines <- readLines(file, warn = FALSE)
  lines <- lines[!startsWith(lines, "#")]
  is_blank <- grepl("^[[:space:]]*$", lines)
  records <- lapply(unname(split(lines[!is_blank], cumsum(is_blank)[!is_blank])), .dcfRecord, keep.white)
  if (is.null(fields) || all) fields <- unique(unlist(lapply(records, names)))
  occurrences <- function(field) lapply(records, function(record) unname(record[names(record) == field]))
  last <- function(values) c(NA_character_, values)[length(values) + 1L]
  if (!all) {
    cells <- unlist(lapply(fields, function(field) vapply(occurrences(field), last, "")))
    return(matrix(as.character(cells), length(records), length(fields), dimnames = list(NULL, fields)))
  }
  columns <- lapply(fields, function(field) {
    values <- occurrences(field)
    if (max(lengths(values)) > 1L) replace(values, lengths(values) == 0L, NA) else vapply(values, last, "")
  })
  structure(columns, names = fields, class = "data.frame", row.names = seq_along(records))
}

write.dcf <- function(x, file = "", append = FALSE, useBytes = FALSE, indent = 0.1 * getOption("width"),
                      width = 0.9 * getOption("width"), keep.white = NULL) {
  if (!is.data.frame(x)) x <- as.data.frame(x, stringsAsFactors = FALSE, optional = TRUE)
  field_lines <- function(tag, value) {
    if (is.na(value)) return(NULL)
    if (tag %in% keep.white) return(paste0(tag, ": ", gsub("\n(?=[^ \t])", "\n ", value, perl = TRUE)))
    lines <- strwrap(paste0(tag, ": ", value), width = width, exdent = indent)
    replace(lines, !nzchar(lines), " .")
  }
  record_lines <- function(row) {
    fields <- lapply(names(x), function(tag) lapply(as.character(x[[tag]][[row]]), field_lines, tag = tag))
    c(if (row > 1L) "", unlist(fields))
  }
  lines <- unlist(lapply(seq_len(nrow(x)), record_lines))
  cat(paste0(lines, "\n", collapse = "", recycle0 = TRUE), file = file, append = append)
}

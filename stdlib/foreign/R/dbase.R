# dBase III tables, in which every field is text of a fixed width.

.decodeField <- function(text, type, decimals, as.is) {
  text <- trimws(text)
  text[text == "" | (type != "C" & startsWith(text, "*"))] <- NA
  if (type %in% c("N", "F")) {
    numbers <- as.numeric(text)
    return(if (decimals == 0L && all(abs(numbers) < 2^31, na.rm = TRUE)) as.integer(numbers) else numbers)
  }
  switch(type,
    L = unname(c(T = TRUE, Y = TRUE, F = FALSE, N = FALSE)[toupper(text)]),
    D = as.Date(text, "%Y%m%d"),
    if (as.is) text else factor(text)
  )
}

read.dbf <- function(file, as.is = FALSE) {
  if (!file.exists(file)) stop("unable to open DBF file")
  input <- .byteCursor(readBin(file, "raw", file.size(file)), "little")
  input$take(4L)
  rows <- input$integers(4L)
  sizes <- input$integers(2L, 2L) %% 65536L
  input$take(20L)
  header <- input$take(sizes[1L] - 32L)
  fields <- matrix(header[seq_len(length(header) %/% 32L * 32L)], 32L)
  fields <- fields[, cumsum(fields[1L, ] == 13) == 0, drop = FALSE]
  widths <- as.integer(fields[17L, ])
  if (length(widths) == 0L || sum(widths) >= sizes[2L]) .damaged()
  records <- matrix(input$take(as.double(rows) * sizes[2L]), sizes[2L])
  types <- .fieldText(fields[12L, , drop = FALSE])
  columns <- Map(function(width, end, type, decimals) {
    .decodeField(.fieldText(records[end - width + seq_len(width), , drop = FALSE]), type, decimals, as.is)
  }, widths, 1L + cumsum(widths), types, as.integer(fields[18L, ]))
  names(columns) <- make.names(.fieldText(fields[1:11, , drop = FALSE]), unique = TRUE)
  structure(list2DF(columns), data_types = types)
}

# The field's type and decimals, and the text of each value.
.encodeField <- function(values, factor2char, max_nchar) {
  if (is.factor(values)) values <- if (factor2char) as.character(values) else as.integer(values)
  if (inherits(values, "Date")) return(list(type = "D", decimals = 0L, text = format(values, "%Y%m%d")))
  if (is.logical(values)) return(list(type = "L", decimals = 0L, text = ifelse(values, "T", "F")))
  if (is.character(values)) {
    if (any(nchar(values, "bytes") > min(254L, max_nchar), na.rm = TRUE)) {
      stop("a string is too long for a DBF file", call. = FALSE)
    }
    return(list(type = "C", decimals = 0L, text = values))
  }
  if (!is.numeric(values) || !is.null(dim(values))) stop("unknown column type in data frame", call. = FALSE)
  text <- sprintf(if (is.integer(values)) "%d" else "%.17g", values)
  list(
    type = "N", decimals = if (is.integer(values)) 0L else 15L, text = replace(text, !is.finite(values), NA)
  )
}

write.dbf <- function(dataframe, file, factor2char = TRUE, max_nchar = 254) {
  dataframe <- as.data.frame(dataframe)
  fields <- lapply(dataframe, .encodeField, factor2char, max_nchar)
  cells <- lapply(fields, function(field) {
    text <- replace(as.character(field$text), is.na(field$text), "")
    width <- max(1L, nchar(text, "bytes"), if (field$decimals > 0L) field$decimals + 4L)
    padding <- strrep(" ", width - nchar(text, "bytes"))
    .textFields(if (field$type == "N") paste0(padding, text) else paste0(text, padding), width, width)
  })
  widths <- vapply(cells, nrow, 0L)
  descriptors <- Map(function(name, field, width) {
    c(.textFields(name, 11L), charToRaw(field$type), raw(4L), as.raw(c(width, field$decimals)), raw(14L))
  }, chartr(".", "_", names(dataframe)), fields, widths)
  today <- as.POSIXlt(Sys.Date())
  bytes <- c(
    as.raw(c(3L, today$year, today$mon + 1L, today$mday)), .numberFields(nrow(dataframe), 4L),
    .numberFields(c(33L + 32L * length(fields), 1L + sum(widths)), 2L), raw(20L),
    unlist(descriptors, use.names = FALSE), as.raw(13L),
    do.call(rbind, c(list(rep(charToRaw(" "), nrow(dataframe))), unname(cells))), as.raw(26L)
  )
  writeBin(bytes, file)
}

# Each column of the matrix is a field that ends at its first zero byte.
.fieldText <- function(bytes) {
  vapply(seq_len(ncol(bytes)), function(index) {
    field <- bytes[, index]
    rawToChar(field[seq_len(match(as.raw(0L), field, length(field) + 1L) - 1L)])
  }, "")
}

.damaged <- function() stop("a binary read error occurred", call. = FALSE)

.byteCursor <- function(bytes, endian) {
  position <- 0
  take <- function(count) {
    if (is.na(count) || count < 0 || position + count > length(bytes)) .damaged()
    position <<- position + count
    bytes[position - count + seq_len(count)]
  }
  list(
    endian = endian,
    take = take,
    left = function() length(bytes) - position,
    integers = function(size, count = 1L) {
      readBin(take(size * as.double(count)), 0L, count, size, endian = endian)
    },
    text = function(width, count = 1L) .fieldText(matrix(take(width * count), width))
  )
}

.readDescriptors <- function(input, layout) {
  input$take(4L)
  count <- input$integers(2L)
  header <- list(
    rows = input$integers(4L), datalabel = input$text(layout$label), time.stamp = input$text(18L)
  )
  header$types <- as.integer(input$take(count))
  header$names <- input$text(layout$name, count)
  input$take(2L * (count + 1L))
  header$formats <- input$text(layout$format, count)
  header$val.labels <- input$text(layout$name, count)
  header$var.labels <- input$text(layout$label, count)
  repeat {
    kind <- input$take(1L)
    size <- input$integers(layout$expansion)
    if (kind == 0) return(header)
    note <- c(input$text(layout$name, 2L), input$text(size - 2 * layout$name))
    header$expansion.fields <- c(header$expansion.fields, list(note))
  }
}

.readColumns <- function(input, header, layout) {
  kinds <- match(header$types, layout$types)
  widths <- ifelse(is.na(kinds), header$types - layout$stringBase, .numberWidths[kinds])
  if (length(widths) == 0L || any(widths < 1L | widths > 244L)) stop("unknown data type", call. = FALSE)
  records <- matrix(input$take(as.double(header$rows) * sum(widths)), sum(widths))
  Map(function(kind, width, end) {
    bytes <- records[end - width + seq_len(width), , drop = FALSE]
    if (is.na(kind)) return(.fieldText(bytes))
    values <- readBin(c(bytes), if (kind > 3L) 0 else 0L, header$rows, width, endian = input$endian)
    replace(values, which(values >= layout$missing[kind]), NA)
  }, kinds, widths, cumsum(widths))
}

.readValueLabels <- function(input, layout) {
  tables <- list()
  while (layout$version != 5L && input$left() >= 4L) {
    input$take(4L)
    name <- input$text(layout$name)
    input$take(3L)
    sizes <- input$integers(4L, 2L)
    offsets <- input$integers(4L, sizes[1L])
    values <- input$integers(4L, sizes[1L])
    text <- input$take(sizes[2L])
    if (anyNA(offsets) || any(offsets < 0L | offsets >= length(text))) .damaged()
    zeros <- c(which(text == 0), length(text) + 1L)
    sizes <- zeros[findInterval(offsets, zeros) + 1L] - offsets - 1L
    names(values) <- unlist(Map(
      function(offset, size) rawToChar(text[offset + seq_len(size)]),
      offsets,
      sizes
    ))
    tables <- c(tables, structure(list(values), names = name))
  }
  tables
}

.asStataDate <- function(values, format) {
  if (!is.numeric(values)) return(values)
  if (grepl("^%-?t?d", format, useBytes = TRUE)) return(.Date(values - .originDays))
  if (grepl("^%-?t[cC]", format, useBytes = TRUE)) .POSIXct(values / 1000 - .originDays * 86400) else values
}

# With NA for `convert`, values that have no label are dropped rather than keeping the column numeric.
.asLabelled <- function(values, labels, convert) {
  if (!is.na(convert) && !all(values %in% c(NA, NaN, labels))) return(values)
  factor(values, labels, names(labels))
}

read.dta <- function(file, convert.dates = TRUE, convert.factors = TRUE, missing.type = FALSE,
                     convert.underscore = FALSE, warn.missing.labels = TRUE) {
  if (missing.type) stop("'missing.type' is not supported")
  if (grepl("^(https?|ftp)://", file)) {
    copy <- tempfile()
    on.exit(unlink(copy))
    utils::download.file(file, copy, quiet = TRUE, mode = "wb")
    file <- copy
  }
  if (!file.exists(file)) stop("unable to open file: 'No such file or directory'")
  bytes <- readBin(file, "raw", file.size(file))
  layout <- .stataLayout(as.integer(bytes[1L]))
  input <- .byteCursor(bytes, if (bytes[2L] == 1) "big" else "little")
  header <- .readDescriptors(input, layout)
  columns <- .readColumns(input, header, layout)
  tables <- .readValueLabels(input, layout)
  if (convert.dates) columns <- Map(.asStataDate, columns, header$formats)
  for (index in if (!isFALSE(convert.factors)) which(nzchar(header$val.labels))) {
    labels <- tables[[header$val.labels[index]]]
    if (!is.null(labels)) {
      columns[[index]] <- .asLabelled(columns[[index]], labels, convert.factors)
    } else if (warn.missing.labels) {
      warning(sprintf(
        "value labels (%s) for %s are missing",
        sQuote(header$val.labels[index]),
        sQuote(header$names[index])
      ))
    }
  }
  if (convert.underscore) header$names <- chartr("_", ".", header$names)
  attributes(columns) <- c(
    header[c("datalabel", "time.stamp", "names", "formats", "types", "val.labels", "var.labels")],
    list(row.names = as.character(seq_len(header$rows)), expansion.fields = header$expansion.fields),
    list(version = layout$version, label.table = if (length(tables) > 0L) tables, class = "data.frame")
  )
  columns
}

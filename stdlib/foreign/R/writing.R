# A matrix with one column of `width` bytes for each string, padded with zeros. `room` bytes may be text.
.textFields <- function(text, width, room = width - 1L) {
  fields <- vapply(
    text, function(one) c(utils::head(charToRaw(one), room), raw(width))[seq_len(width)], raw(width)
  )
  matrix(fields, width)
}

.numberFields <- function(values, size) {
  matrix(writeBin(as.vector(values), raw(), size, endian = "little"), size)
}

.storableColumn <- function(values, convert.dates, tz, factors) {
  if (convert.dates && inherits(values, "Date")) return(as.double(values) + .originDays)
  if (convert.dates && inherits(values, "POSIXt")) {
    return(round(as.double(julian(values, ISOdate(1960, 1, 1, tz = tz)))))
  }
  if (!is.null(dim(values))) stop("cannot handle multicolumn columns", call. = FALSE)
  if (!is.factor(values)) return(as.vector(unclass(values)))
  switch(factors,
    labels = values,
    string = as.character(values),
    numeric = as.numeric(as.character(values)),
    codes = as.numeric(values)
  )
}

# The type's code, its display format and the bytes of every value.
.encodeColumn <- function(values, layout) {
  if (is.character(values)) {
    values[is.na(values)] <- "NA"
    needed <- max(1L, nchar(values, "bytes"))
    width <- min(needed, 244L, 255L - layout$stringBase)
    if (needed > width) {
      stop(sprintf("this version of Stata holds strings of up to %d bytes", width), call. = FALSE)
    }
    bytes <- .textFields(values, width, width)
    return(list(type = layout$stringBase + width, format = paste0("%", width, "s"), bytes = bytes))
  }
  kind <- switch(
    typeof(values), logical = 1L, integer = 3L, double = 5L, stop("unknown data type", call. = FALSE)
  )
  values <- replace(as.double(values), !is.finite(values), layout$missing[kind])
  bytes <- .numberFields(if (kind == 5L) values else as.integer(values), .numberWidths[kind])
  list(type = layout$types[kind], format = "%9.0g", bytes = bytes)
}

.encodeValueLabels <- function(name, levels, layout) {
  text <- lapply(levels, function(level) c(charToRaw(level), raw(1L)))
  offsets <- cumsum(lengths(text)) - lengths(text)
  table <- c(
    .numberFields(c(length(levels), sum(lengths(text)), offsets, seq_along(levels)), 4L), unlist(text)
  )
  c(.numberFields(length(table), 4L), .textFields(name, layout$name), raw(3L), table)
}

.stataNames <- function(names, layout) {
  short <- unname(abbreviate(names, min(31L, layout$name - 1L)))
  if (any(short != names)) warning("abbreviating variable names", call. = FALSE)
  short <- gsub("[^A-Za-z0-9_]", "_", short)
  if (anyDuplicated(short) || any(nchar(short) >= layout$name)) {
    stop("cannot uniquely abbreviate variable names", call. = FALSE)
  }
  short
}

write.dta <- function(dataframe, file, version = 7L, convert.dates = TRUE, tz = "GMT",
                      convert.factors = c("labels", "string", "numeric", "codes")) {
  if (!is.data.frame(dataframe)) stop("The object \"dataframe\" must have class data.frame")
  if (version < 6L) stop("Version must be 6-12")
  release <- c(108L, 110L, 113L, 114L)[findInterval(version, c(6L, 7L, 8L, 10L))]
  layout <- .stataLayout(release)
  columns <- lapply(unname(dataframe), .storableColumn, convert.dates, tz, match.arg(convert.factors))
  encoded <- lapply(columns, .encodeColumn, layout)
  names <- .stataNames(names(dataframe), layout)
  labelled <- vapply(columns, is.factor, NA)
  descriptions <- attr(dataframe, "var.labels")
  if (length(descriptions) != length(columns)) descriptions <- names(dataframe)
  bytes <- c(
    as.raw(c(release, 2L, 1L, 0L)), .numberFields(length(columns), 2L), .numberFields(nrow(dataframe), 4L),
    .textFields(attr(dataframe, "datalabel") %||% "Written by R.              ", layout$label), raw(18L),
    as.raw(vapply(encoded, `[[`, 0, "type")), .textFields(names, layout$name),
    raw(2L * (length(columns) + 1L)),
    .textFields(vapply(encoded, `[[`, "", "format"), layout$format),
    .textFields(ifelse(labelled, names, ""), layout$name), .textFields(descriptions, layout$label),
    raw(1L + layout$expansion), do.call(rbind, lapply(encoded, `[[`, "bytes")),
    unlist(
      Map(.encodeValueLabels, names[labelled], lapply(columns[labelled], levels), list(layout)), FALSE, FALSE
    )
  )
  writeBin(bytes, file)
}

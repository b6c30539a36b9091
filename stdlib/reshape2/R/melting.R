# From wide to long (Wickham 2007, "Reshaping data with the reshape package").

melt <- function(data, ..., na.rm = FALSE, value.name = "value") UseMethod("melt")

melt.default <- function(data, ..., na.rm = FALSE, value.name = "value") {
  setNames(data.frame(if (na.rm) data[!is.na(data)] else data), value.name)
}

.namedColumns <- function(columns, data, role) {
  if (is.numeric(columns)) columns <- names(data)[columns]
  unknown <- setdiff(columns, names(data))
  if (length(unknown) > 0L) stop(role, " variables not found in data: ", toString(unknown), call. = FALSE)
  columns
}

.stackMeasures <- function(columns, factorsAsStrings) {
  shared <- attributes(columns[[1L]])
  alike <- all(vapply(columns, function(column) identical(attributes(column), shared), NA))
  if (!alike) {
    warning("attributes are not identical across measure variables; they will be dropped", call. = FALSE)
  }
  asText <- factorsAsStrings && any(vapply(columns, is.factor, NA))
  plain <- lapply(columns, function(column) {
    if (asText && is.factor(column)) as.character(column) else unclass(column)
  })
  values <- unlist(plain, recursive = FALSE, use.names = FALSE)
  if (alike && !asText) attributes(values) <- shared[names(shared) != "names"]
  values
}

melt.data.frame <- function(data, id.vars = NULL, measure.vars = NULL, variable.name = "variable", ...,
                            na.rm = FALSE, value.name = "value", factorsAsStrings = TRUE) {
  keys <- .namedColumns(id.vars, data, "id")
  measures <- .namedColumns(measure.vars, data, "measure")
  if (missing(id.vars) && missing(measure.vars)) {
    isDiscrete <- function(column) is.factor(column) || is.character(column) || is.logical(column)
    keys <- names(data)[vapply(data, isDiscrete, NA)]
    if (length(keys) > 0L) message("Using ", toString(keys), " as id variables")
    if (length(keys) == 0L) message("No id variables; using all as measure variables")
  } else if (missing(id.vars)) {
    keys <- setdiff(names(data), measures)
  }
  if (missing(measure.vars)) measures <- setdiff(names(data), keys)
  if (length(measures) == 0L) return(data[keys])
  columns <- as.list(data)
  variable <- factor(rep(measures, each = nrow(data)), unique(measures))
  stacked <- setNames(
    list(variable, .stackMeasures(columns[measures], factorsAsStrings)), c(variable.name, value.name)
  )
  long <- list2DF(c(lapply(columns[keys], rep, length(measures)), stacked))
  if (na.rm) long[!is.na(stacked[[2L]]), ] else long
}

melt.array <- function(data, varnames = names(dimnames(data)), ..., na.rm = FALSE, as.is = FALSE,
                       value.name = "value") {
  axes <- lapply(seq_along(dim(data)), function(axis) {
    labels <- dimnames(data)[[axis]] %||% seq_len(dim(data)[axis])
    if (as.is || !is.character(labels)) return(labels)
    converted <- type.convert(labels, as.is = TRUE)
    if (is.character(converted)) factor(converted, unique(converted)) else converted
  })
  long <- expand.grid(setNames(axes, varnames), KEEP.OUT.ATTRS = FALSE, stringsAsFactors = FALSE)
  long[[value.name]] <- as.vector(data)
  if (na.rm) long[!is.na(as.vector(data)), ] else long
}
melt.matrix <- melt.array
melt.table <- melt.array

# Binds rows, with NA for the columns that a frame lacks.
.bindFilling <- function(frames) {
  names <- unique(unlist(lapply(frames, names)))
  filled <- lapply(unname(frames), function(frame) {
    frame[setdiff(names, names(frame))] <- list(rep(NA, nrow(frame)))
    frame[names]
  })
  do.call(rbind, c(filled, make.row.names = FALSE))
}

melt.list <- function(data, ..., level = 1) {
  parts <- lapply(data, melt, level = level + 1, ...)
  long <- .bindFilling(parts)
  long[[paste0("L", level)]] <- rep(names(data) %||% seq_along(data), vapply(parts, nrow, 0L))
  long
}

colsplit <- function(string, pattern, names) {
  rest <- as.character(string)
  parts <- list()
  for (name in names[-length(names)]) {
    found <- regexpr(pattern, rest, perl = TRUE)
    parts[[name]] <- ifelse(found > 0L, substr(rest, 1L, found - 1L), rest)
    rest <- ifelse(found > 0L, substring(rest, found + attr(found, "match.length")), "")
  }
  parts[[names[length(names)]]] <- rest
  list2DF(lapply(parts, type.convert, as.is = TRUE))
}

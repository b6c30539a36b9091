# Layer data are plain data frames with automatic row names, so they need little of `[.data.frame`.

.frameOf <- function(columns, count = max(lengths(columns), 0L)) {
  columns <- unclass(columns)[!vapply(columns, is.null, NA)]
  for (index in which(lengths(columns) != count)) {
    columns[[index]] <- rep(columns[[index]], length.out = count)
  }
  attributes(columns) <- list(
    names = names(columns) %||% character(), class = "data.frame", row.names = .set_row_names(count)
  )
  columns
}

.frame <- function(...) .frameOf(list(...))
.has <- function(data, names) all(names %in% names(data))
.isEmpty <- function(data) is.null(data) || nrow(data) == 0 || length(data) == 0
.isDiscrete <- function(x) is.factor(x) || is.character(x) || is.logical(x)
.withoutNulls <- function(x) x[!vapply(x, is.null, NA)]
.without <- function(data, names) .frameOf(unclass(data)[!names(data) %in% names], nrow(data))

.rows <- function(data, rows) {
  if (is.logical(rows)) rows <- which(rows)
  .frameOf(lapply(unclass(data), `[`, rows), length(rows))
}

# Sets, or with NULL removes, columns.
.set <- function(.layer, ...) .frameOf(.overlay(unclass(.layer), list(...)), nrow(.layer))

.overlay <- function(old, new) {
  old[names(new)] <- new
  old
}

.bindRows <- function(frames) {
  frames <- unname(frames[!vapply(frames, .isEmpty, NA)])
  if (length(frames) <= 1) return(if (length(frames) == 1) frames[[1]] else .frame())
  .frameOf(sapply(unique(unlist(lapply(frames, names))), simplify = FALSE, function(name) {
    do.call(c, lapply(frames, function(frame) .subset2(frame, name) %||% rep(NA, nrow(frame))))
  }))
}

# Numbers the distinct rows of some columns in sorted order, with NA last.
.rowIds <- function(columns) {
  ids <- 0
  for (column in columns) {
    codes <- if (is.factor(column)) as.integer(column) else column
    distinct <- sort(unique(codes), na.last = TRUE)
    ids <- ids * length(distinct) + match(codes, distinct)
    ids <- match(ids, sort(unique(ids)))
  }
  ids
}

.pieces <- function(data, by) {
  lapply(unname(split(seq_len(nrow(data)), .rowIds(unclass(data)[by]))), .rows, data = data)
}

.byPiece <- function(data, by, action) .bindRows(lapply(.pieces(data, by), action))
.distinct <- function(data) .rows(data, !duplicated(.rowIds(data)))

# Adds to `result` the columns of `source` that it lacks and that hold a single value.
.keepConstants <- function(result, source) {
  if (.isEmpty(result)) return(NULL)
  lacking <- unclass(source)[!names(source) %in% names(result)]
  constant <- vapply(lacking, function(column) length(unique(column)) == 1, NA)
  .frameOf(c(unclass(result), lapply(lacking[constant], `[`, 1)), nrow(result))
}

.counted <- function(count, noun) paste0(count, " ", noun, if (count != 1) "s")
.quoted <- function(names) paste0("`", names, "`", collapse = " and ")
.fail <- function(...) stop(..., call. = FALSE)
.warn <- function(...) warning(..., call. = FALSE)

.warnRemoved <- function(count, name, finite = FALSE) {
  what <- if (finite) "non-finite" else "missing values or values"
  .warn(
    "Removed ", .counted(count, "row"), " containing ", what, " outside the scale range (`", name, "()`)."
  )
}

.isComplete <- function(data, vars, finite = FALSE) {
  complete <- rep(TRUE, nrow(data))
  for (column in unclass(data)[names(data) %in% vars]) {
    if (is.atomic(column)) {
      complete <- complete & if (finite && is.numeric(column)) is.finite(column) else !is.na(column)
    }
  }
  complete
}

remove_missing <- function(df, na.rm = FALSE, vars = names(df), name = "", finite = FALSE) {
  complete <- .isComplete(df, vars, finite)
  if (all(complete)) return(df)
  if (!na.rm) .warnRemoved(sum(!complete), name, finite)
  .rows(df, complete)
}

resolution <- function(x, zero = TRUE, discrete = FALSE) {
  if (is.integer(x) || discrete && inherits(x, "mapped_discrete")) return(1)
  x <- unique(as.numeric(x[is.finite(x)]))
  if (length(x) < 2) return(1)
  gaps <- diff(sort(c(x, if (zero) 0)))
  gaps <- gaps[gaps > sqrt(.Machine$double.eps)]
  if (length(gaps) == 0) 1 else min(gaps)
}

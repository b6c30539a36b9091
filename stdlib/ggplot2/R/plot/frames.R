# Layer data are plain data frames with automatic row names, so they need little of `[.data.frame`.

.frame <- function(...) .frameOf(list(...))
.has <- function(data, names) all(names %in% names(data))
.isDiscrete <- function(x) is.factor(x) || is.character(x) || is.logical(x)
.without <- function(data, names) .frameOf(unclass(data)[!names(data) %in% names], nrow(data))

.rows <- function(data, rows) vec_take(data, if (is.logical(rows)) which(rows) else rows)

# Sets, or with NULL removes, columns.
.setAll <- function(data, columns) .frameOf(.overlay(data, columns), .row_names_info(data, 2L))
.set <- function(.layer, ...) .setAll(.layer, list(...))

.bindRows <- function(frames) {
  frames <- unname(frames[!vapply(frames, .isEmpty, NA)])
  if (length(frames) <= 1) return(if (length(frames) == 1) frames[[1]] else .frame())
  .frameOf(sapply(unique(unlist(lapply(frames, names))), simplify = FALSE, function(name) {
    do.call(c, lapply(frames, function(frame) .subset2(frame, name) %||% rep(NA, nrow(frame))))
  }))
}

.byPiece <- function(data, by, action) .bindRows(lapply(.pieces(data, by), action))
.distinct <- function(data) .rows(data, !duplicated(.rowRanks(data)))

# The first row that has each of the numbers in `ids`, in their order.
.firstOfEach <- function(data, ids) .rows(data, match(seq_len(max(ids)), ids))

# Whether each element lies between the first TRUE and the last.
.isWithinRun <- function(flags) cumsum(flags) > 0 & rev(cumsum(rev(flags))) > 0

# Adds to `result` the columns of `source` that it lacks and that hold a single value.
.keepConstants <- function(result, source) {
  if (.isEmpty(result)) return(NULL)
  lacking <- unclass(source)[!names(source) %in% names(result)]
  constant <- vapply(lacking, function(column) length(unique(column)) == 1, NA)
  .frameOf(c(unclass(result), lapply(lacking[constant], `[`, 1)), nrow(result))
}

.quoted <- function(names) paste0("`", names, "`", collapse = " and ")
.fail <- function(...) stop(..., call. = FALSE)
.warn <- function(...) warning(..., call. = FALSE)

.warnRemoved <- function(count, name, finite = FALSE) {
  what <- if (finite) "non-finite" else "missing values or values"
  rows <- ngettext(count, "row", "rows")
  .warn(sprintf("Removed %d %s containing %s outside the scale range (`%s()`).", count, rows, what, name))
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

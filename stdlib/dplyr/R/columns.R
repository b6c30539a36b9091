# Verbs that make, choose and rename columns.

.mutateColumns <- function(context, dots) {
  made <- character()
  read <- character()
  spread <- function(chunks, name) .spreadOverRows(chunks, context, name)
  for (index in seq_along(dots)) {
    values <- .evalColumns(context, dots, index, spread)
    for (name in names(values)) context$columns[[name]] <- values[[name]]
    made <- c(made, names(values))
    read <- c(read, context$used)
  }
  context$made <- base::intersect(made, names(context$columns))
  context$read <- read
  context
}

mutate <- function(.data, ...) UseMethod("mutate")

mutate.data.frame <- function(.data, ..., .by = NULL, .keep = c("all", "used", "unused", "none"),
                              .before = NULL, .after = NULL) {
  context <- .mutateColumns(.newContext(.data, "mutate", enquo(.by)), quos(..., .ignore_empty = "all"))
  result <- .withColumns(.forgetReading(.data), context$columns)
  if (!missing(.before) || !missing(.after)) {
    added <- base::setdiff(context$made, names(.data))
    place <- list(.before = enquo(.before), .after = enquo(.after))
    if (!all(vapply(place, quo_is_null, NA))) {
      result <- relocate(result, all_of(added), .before = !!place$.before, .after = !!place$.after)
    }
  }
  if (missing(.keep)) return(result)
  isRead <- names(result) %in% context$read
  isKept <- switch(arg_match(.keep), all = TRUE, used = isRead, unused = !isRead, none = FALSE)
  .withColumns(result, .subset(result, isKept | names(result) %in% c(context$vars, context$made)))
}

transmute <- function(.data, ...) UseMethod("transmute")

transmute.data.frame <- function(.data, ...) {
  context <- .mutateColumns(.newContext(.data, "transmute"), quos(..., .ignore_empty = "all"))
  kept <- c(base::setdiff(context$vars, context$made), context$made)
  .withColumns(.forgetReading(.data), context$columns[kept])
}

.takeColumns <- function(data, positions) {
  .renamed(.withColumns(.forgetReading(data), .subset(data, positions)), names(positions))
}

select <- function(.data, ...) UseMethod("select")

select.data.frame <- function(.data, ...) {
  positions <- eval_select(quote(c(...)), .data, environment(), error_call = quote(select()))
  if (!.isGrouped(.data)) return(.takeColumns(.data, positions))
  omitted <- base::setdiff(match(group_vars(.data), names(.data)), positions)
  omitted <- set_names(omitted, names(.data)[omitted])
  if (length(omitted) > 0L) {
    inform(paste("Adding missing grouping variables:", toString(paste0("`", names(omitted), "`"))))
  }
  .takeColumns(.data, c(omitted[!names(omitted) %in% names(positions)], positions))
}

rename <- function(.data, ...) UseMethod("rename")

rename.data.frame <- function(.data, ...) {
  positions <- eval_rename(quote(c(...)), .data, environment(), error_call = quote(rename()))
  .renamed(.data, replace(names(.data), positions, names(positions)))
}

rename_with <- function(.data, .fn, .cols = everything(), ...) {
  positions <- eval_select(enquo(.cols), .data, allow_rename = FALSE)
  labels <- as_function(.fn)(names(positions), ...)
  if (!is.character(labels) || length(labels) != length(positions)) {
    abort(sprintf("`.fn` must return a character vector of length %d.", length(positions)))
  }
  .renamed(.data, vec_as_names(replace(names(.data), positions, labels), repair = "check_unique"))
}

relocate <- function(.data, ..., .before = NULL, .after = NULL) {
  moved <- eval_select(quote(c(...)), .data, environment())
  before <- eval_select(enquo(.before), .data)
  after <- eval_select(enquo(.after), .data)
  if (length(before) > 0L && length(after) > 0L) abort("Can't supply both `.before` and `.after`.")
  boundary <- if (length(before) > 0L) min(before) - 1L else max(after, 0L)
  others <- set_names(seq_along(.data), names(.data))[!seq_along(.data) %in% moved]
  .takeColumns(.data, c(others[others <= boundary], moved, others[others > boundary]))
}

pull <- function(.data, var = -1, name = NULL, ...) {
  check_dots_empty()
  column <- .subset2(.data, vars_pull(names(.data), !!enquo(var)))
  name <- enquo(name)
  if (quo_is_null(name)) column else set_names(column, .subset2(.data, vars_pull(names(.data), !!name)))
}

copy_to <- function(dest, df, ...) UseMethod("copy_to")

collect <- function(x, ...) UseMethod("collect")
collect.data.frame <- function(x, ...) x
compute <- function(x, ...) UseMethod("compute")
compute.data.frame <- collect.data.frame

# List columns and data frame columns: making them and flattening them.

.selectBundles <- function(data, dots) lapply(dots, .selectNames, data, parent.frame())

# Some columns as a tibble, without the prefix of `name` and `separator`.
.bundle <- function(data, columns, name, separator) {
  bundle <- .only(data, columns)
  if (is.null(separator)) return(bundle)
  prefix <- paste0(name, separator)
  set_names(bundle, ifelse(startsWith(columns, prefix), substring(columns, nchar(prefix) + 1L), columns))
}

pack <- function(.data, ..., .names_sep = NULL) {
  bundles <- .selectBundles(.data, quos(...))
  packed <- Map(.bundle, list(.data), bundles, names(bundles), list(.names_sep))
  .asResult(c(.without(.data, unlist(bundles)), set_names(packed, names(bundles))), .data)
}

unpack <- function(data, cols, names_sep = NULL, names_repair = "check_unique") {
  chosen <- .selectNames(enquo(cols), data)
  columns <- lapply(names(data), function(name) {
    column <- .subset2(data, name)
    if (!name %in% chosen || !is.data.frame(column)) return(.subset(data, name))
    if (!is.null(names_sep)) names(column) <- paste0(name, names_sep, names(column), recycle0 = TRUE)
    c(column)
  })
  .asResult(vec_repair_names(unlist(columns, recursive = FALSE), names_repair), data, nrow(data))
}

nest <- function(.data, ..., .by = NULL, .key = NULL, .names_sep = NULL) {
  dots <- quos(...)
  key <- if (missing(.key)) "data" else as_name(enquo(.key))
  by <- c(.selectNames(enquo(.by), .data), if (length(dots) == 0L) group_vars(.data))
  bundles <- .selectBundles(.data, dots[have_name(dots)])
  # Older code lists the nested columns without a name.
  if (!all(have_name(dots))) bundles[[key]] <- .selectDots(.data, !!!dots[!have_name(dots)])
  if (length(dots) == 0L) bundles[[key]] <- base::setdiff(names(.data), by)
  outer <- if (length(by) > 0L) .only(.data, by) else .without(.data, unlist(bundles))
  groups <- vec_group_loc(outer)
  nested <- lapply(set_names(names(bundles)), function(name) {
    vec_chop(.bundle(.data, bundles[[name]], name, .names_sep), groups$loc)
  })
  .asResult(c(groups$key, nested), .data)
}

chop <- function(data, cols) {
  chosen <- .selectNames(enquo(cols), data)
  groups <- vec_group_loc(.without(data, chosen))
  chopped <- function(column) new_list_of(vec_chop(column, groups$loc), vec_ptype(column))
  .asResult(c(groups$key, lapply(.subset(data, chosen), chopped)), data)
}

unchop <- function(data, cols, ..., keep_empty = FALSE, ptype = NULL) {
  check_dots_empty()
  lists <- Filter(obj_is_list, .subset(data, .selectNames(enquo(cols), data)))
  if (length(lists) == 0L) return(data)
  sizes <- lapply(lists, list_sizes)
  heights <- Reduce(function(known, size) ifelse(known == 1L, size, known), sizes)
  if (keep_empty) heights <- pmax(do.call(pmax, unname(sizes)), 1L)
  columns <- c(vec_take(.without(data, names(lists)), rep.int(seq_len(nrow(data)), heights)))
  for (name in names(lists)) {
    size <- sizes[[name]]
    if (any(size != heights & size > 1L)) {
      abort("In each row, the columns must have one size or size 1.", call = NULL)
    }
    flat <- list_unchop(unname(vec_data(lists[[name]]))) %||% attr(lists[[name]], "ptype") %||% logical()
    sources <- rep.int(replace(cumsum(size) - size, size == 0L, NA), heights) +
      pmin(sequence(heights), rep.int(size, heights))
    columns[[name]] <- vec_take(flat, sources)
  }
  dplyr_reconstruct(new_tibble(.applyByName(columns[names(data)], c(ptype), vec_cast)), data)
}

unnest <- function(data, cols, ..., keep_empty = FALSE, ptype = NULL, names_sep = NULL,
                   names_repair = "check_unique", .drop = NULL, .sep = names_sep, .id = NULL) {
  dots <- quos(...)
  if (any(have_name(dots))) data <- mutate(data, !!!dots[have_name(dots)])
  chosen <- c(.selectDots(data, {{ cols }}, !!!dots[!have_name(dots)]), names(dots)[have_name(dots)])
  lists <- names(data)[vapply(data, obj_is_list, NA)]
  if (missing(cols) && length(dots) == 0L) chosen <- lists
  if (isTRUE(.drop)) data <- data[base::setdiff(names(data), base::setdiff(lists, chosen))]
  if (!is.null(.id)) data[[.id]] <- names(.subset2(data, chosen[[1L]]))
  long <- unchop(.without(data, NULL), all_of(chosen), keep_empty = keep_empty, ptype = ptype)
  result <- unpack(long, all_of(chosen), names_sep = .sep, names_repair = names_repair)
  if (inherits(data, "rowwise_df")) grouped_df(result, group_vars(data)) else .asResult(result, data)
}

nest_legacy <- function(data, ..., .key = "data") {
  nest(if (is_grouped_df(data)) data else as_tibble(data), ..., .key = {{ .key }})
}

unnest_legacy <- function(data, ..., .drop = NA, .id = NULL, .sep = NULL) {
  result <- unnest(data, ..., names_repair = tidyr_legacy, .drop = .drop, .sep = .sep, .id = .id)
  relocate(result, any_of(names(data)[!vapply(data, obj_is_list, NA)]))
}

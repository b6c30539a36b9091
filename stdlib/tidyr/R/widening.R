# From long to wide.

build_wider_spec <- function(data, ..., names_from = name, values_from = value, names_prefix = "",
                             names_sep = "_", names_glue = NULL, names_sort = FALSE, names_vary = "fastest",
                             names_expand = FALSE) {
  check_dots_empty()
  keys <- .only(data, .selectNames(enquo(names_from), data, quote(pivot_wider())))
  values <- .selectNames(enquo(values_from), data, quote(pivot_wider()))
  keys <- if (names_expand) {
    expand(keys, !!!syms(names(keys)))
  } else {
    vec_take(keys, vec_group_index(keys, names_sort)$first)
  }
  labels <- paste0(names_prefix, do.call(paste, c(unname(keys), sep = names_sep)), recycle0 = TRUE)
  spec <- vec_rep(new_tibble(c(list(.name = labels), keys)), length(values))
  spec <- add_column(spec, .value = !!rep(values, each = nrow(keys)), .after = 1L)
  if (length(values) > 1L) spec$.name <- paste(spec$.value, spec$.name, sep = names_sep)
  if (arg_match0(names_vary, c("fastest", "slowest")) == "slowest") {
    spec <- vec_take(spec, order(rep(seq_len(nrow(keys)), length(values))))
  }
  if (!is.null(names_glue)) spec$.name <- englue(names_glue, new_environment(spec, parent.frame()))
  spec
}

# One value for each of `count` cells: the summary of its values, or a list of them.
.cellValues <- function(column, cells, count, summary, name) {
  pieces <- vec_chop(column, vec_group_rows(cells, count))
  if (is.null(summary)) {
    warn(sprintf("Values from `%s` are not uniquely identified; output will contain list-cols.", name))
    return(pieces)
  }
  pieces <- lapply(pieces, as_function(summary))
  if (any(list_sizes(pieces) != 1L)) {
    abort(sprintf("Summarising `%s` must give a single value per key.", name), call = NULL)
  }
  list_unchop(pieces)
}

# Spreads values over `width` columns, given the row and column of each, or gives NULL if two share a cell.
.fillColumns <- function(values, rows, columns, height, width, fill = NULL) {
  if (!is.null(fill)) values <- list_unchop(list(values, vec_cast(fill, values, x_arg = "fill")))
  sources <- .cellSources(rows, columns, height, width, if (is.null(fill)) NA_integer_ else vec_size(values))
  if (!is.null(sources)) vec_chop(values, sources)
}

.widenValue <- function(data, spec, rows, height, summary, fill) {
  name <- spec$.value[[1L]]
  keys <- .without(spec, c(".name", ".value"))
  columns <- vec_match(.only(data, names(keys)), keys)
  values <- unname(.subset2(data, name))
  summary <- .settingFor(summary, name)
  fill <- .settingFor(fill, name)
  filled <- if (is.null(summary)) .fillColumns(values, rows, columns, height, nrow(spec), fill)
  if (!is.null(filled)) return(filled)
  cells <- vec_group_index(new_data_frame(list(rows, columns)))
  values <- .cellValues(values, cells$id, length(cells$first), summary, name)
  .fillColumns(values, rows[cells$first], columns[cells$first], height, nrow(spec), fill)
}

pivot_wider_spec <- function(data, spec, ..., names_repair = "check_unique", id_cols = NULL,
                             id_expand = FALSE, values_fill = NULL, values_fn = NULL, unused_fn = NULL) {
  check_dots_empty()
  others <- .without(data, c(names(spec)[-(1:2)], spec$.value))
  id_cols <- enquo(id_cols)
  ids <- if (quo_is_null(id_cols)) others else .only(others, .selectNames(id_cols, others))
  index <- vec_group_index(ids)
  distinct <- if (id_expand) expand(ids, !!!syms(names(ids))) else vec_take(ids, index$first)
  rows <- if (id_expand) vec_match(ids, distinct) else index$id
  columns <- vector("list", nrow(spec))
  for (value in unique(spec$.value)) {
    isOwn <- spec$.value == value
    columns[isOwn] <- .widenValue(data, spec[isOwn, ], rows, nrow(distinct), values_fn, values_fill)
  }
  unused <- lapply(set_names(base::setdiff(names(others), names(ids))), function(name) {
    summary <- .settingFor(unused_fn, name)
    if (!is.null(summary)) {
      .cellValues(others[[name]], rows, nrow(distinct), summary, name)
    }
  })
  columns <- c(distinct, set_names(columns, spec$.name), list_drop_null(unused))
  .asResult(vec_repair_names(columns, names_repair), data, nrow(distinct))
}

pivot_wider <- function(data, ..., id_cols = NULL, id_expand = FALSE, names_from = name, names_prefix = "",
                        names_sep = "_", names_glue = NULL, names_sort = FALSE, names_vary = "fastest",
                        names_expand = FALSE, names_repair = "check_unique", values_from = value,
                        values_fill = NULL, values_fn = NULL, unused_fn = NULL) {
  # Older code gives `id_cols` by position.
  isPositional <- ...length() == 1L && is.null(...names())
  if (!isPositional) check_dots_empty()
  id_cols <- if (isPositional) quos(...)[[1L]] else enquo(id_cols)
  spec <- build_wider_spec(data,
    names_from = {{ names_from }}, values_from = {{ values_from }}, names_prefix = names_prefix,
    names_sep = names_sep, names_glue = names_glue, names_sort = names_sort, names_vary = names_vary,
    names_expand = names_expand
  )
  pivot_wider_spec(data, spec,
    names_repair = names_repair, id_cols = !!id_cols, id_expand = id_expand, values_fill = values_fill,
    values_fn = values_fn, unused_fn = unused_fn
  )
}

.sortedDistinct <- function(frame, drop) {
  if (length(frame) == 0L) return(new_tibble(list(), nrow = 1L))
  if (drop) vec_sort(vec_unique(frame)) else expand(frame, !!!syms(names(frame)))
}

spread <- function(data, key, value, fill = NA, convert = FALSE, drop = TRUE, sep = NULL) {
  key <- vars_pull(names(data), {{ key }})
  value <- vars_pull(names(data), {{ value }})
  ids <- .without(data, c(key, value))
  distinct <- .sortedDistinct(ids, drop)
  keys <- .sortedDistinct(.only(data, key), drop)[[1L]]
  rows <- if (length(ids) > 0L) vec_match(ids, distinct) else rep(1L, nrow(data))
  values <- unname(.subset2(data, value))
  if (is.factor(values) && !is.na(fill)) values <- as.character(values)
  filled <- .fillColumns(values, rows, vec_match(.subset2(data, key), keys), nrow(distinct), length(keys))
  if (is.null(filled)) abort("Each row of output must be identified by a unique combination of keys.")
  if (!is.na(fill)) filled <- lapply(filled, function(column) replace(column, is.na(column), fill))
  if (convert) filled <- .convertTypes(filled)
  names(filled) <- if (is.null(sep)) as.character(keys) %|% "<NA>" else paste(key, keys, sep = sep)
  dplyr_reconstruct(new_tibble(c(distinct, filled)), data)
}

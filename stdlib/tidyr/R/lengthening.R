# From wide to long.

.namePieces <- function(labels, into, separator, pattern) {
  if (!is.null(pattern)) return(.captureGroups(labels, into, pattern))
  if (!is.null(separator)) return(.splitInto(labels, into, separator))
  if (length(into) > 1L) {
    abort("With several `names_to`, you must also supply `names_sep` or `names_pattern`.", call = NULL)
  }
  rep_named(into, list(labels))
}

build_longer_spec <- function(data, cols, ..., names_to = "name", values_to = "value", names_prefix = NULL,
                              names_sep = NULL, names_pattern = NULL, names_ptypes = NULL,
                              names_transform = NULL) {
  check_dots_empty()
  columns <- .selectNames(enquo(cols), data, quote(pivot_longer()))
  if (length(columns) == 0L) abort("`cols` must select at least one column.", call = quote(pivot_longer()))
  labels <- if (is.null(names_prefix)) columns else sub(paste0("^", names_prefix), "", columns)
  pieces <- .namePieces(labels, as.character(names_to), names_sep, names_pattern)
  values <- pieces[[".value"]] %||% rep(values_to, length(columns))
  pieces <- .transformColumns(pieces[names(pieces) != ".value"], names_transform, names_ptypes)
  new_tibble(c(list(.name = columns, .value = values), pieces))
}

pivot_longer_spec <- function(data, spec, ..., cols_vary = "fastest", names_repair = "check_unique",
                              values_drop_na = FALSE, values_ptypes = NULL, values_transform = NULL) {
  check_dots_empty()
  keys <- .without(spec, c(".name", ".value"))
  index <- if (length(keys) > 0L) vec_group_index(keys) else .numberWithin(spec$.value)
  height <- nrow(data)
  count <- length(index$first)
  isInterleaved <- arg_match0(cols_vary, c("fastest", "slowest")) == "fastest"
  rows <- if (isInterleaved) rep(seq_len(height), each = count) else rep.int(seq_len(height), count)
  keyRows <- if (isInterleaved) rep.int(seq_len(count), height) else rep(seq_len(count), each = height)
  cells <- if (isInterleaved) matrix(seq_len(count * height), count, height, byrow = TRUE)
  values <- lapply(set_names(unique(spec$.value)), function(value) {
    isOwn <- spec$.value == value
    sources <- lapply(.subset(data, spec$.name[isOwn]), function(column) {
      .transformColumns(set_names(list(column), value), values_transform, values_ptypes)[[1L]]
    })
    type <- vec_ptype_common(!!!sources)
    blocks <- vector("list", count)
    blocks[index$id[isOwn]] <- lapply(sources, unname)
    blocks[!seq_len(count) %in% index$id[isOwn]] <- list(if (sum(isOwn) < count) vec_init(type, height))
    if (isInterleaved) vec_take(list_unchop(blocks), cells) else list_unchop(blocks)
  })
  columns <- c(
    vec_take(.without(data, spec$.name), rows), vec_take(vec_take(keys, index$first), keyRows), values
  )
  result <- new_tibble(vec_repair_names(columns, names_repair))
  .asResult(if (values_drop_na) vec_slice(result, !vec_detect_missing(new_tibble(values))) else result, data)
}

.numberWithin <- function(labels) {
  id <- stats::ave(seq_along(labels), labels, FUN = seq_along)
  list(id = id, first = match(seq_len(max(id)), id))
}

pivot_longer <- function(data, cols, ..., cols_vary = "fastest", names_to = "name", names_prefix = NULL,
                         names_sep = NULL, names_pattern = NULL, names_ptypes = NULL, names_transform = NULL,
                         names_repair = "check_unique", values_to = "value", values_drop_na = FALSE,
                         values_ptypes = NULL, values_transform = NULL) {
  check_dots_empty()
  spec <- build_longer_spec(data, {{ cols }},
    names_to = names_to, values_to = values_to, names_prefix = names_prefix, names_sep = names_sep,
    names_pattern = names_pattern, names_ptypes = names_ptypes, names_transform = names_transform
  )
  pivot_longer_spec(data, spec,
    cols_vary = cols_vary, names_repair = names_repair, values_drop_na = values_drop_na,
    values_ptypes = values_ptypes, values_transform = values_transform
  )
}

# Unlike `pivot_longer`, this coerces columns of different types as `unlist` does.
.stackLoosely <- function(columns) {
  isAlike <- length(unique(lapply(columns, attributes))) == 1L
  if (isAlike && is.object(columns[[1L]])) return(list_unchop(columns))
  if (!isAlike) warn("attributes are not identical across measure variables; they will be dropped")
  columns <- lapply(columns, function(column) if (is.factor(column)) as.character(column) else column)
  unlist(columns, recursive = FALSE, use.names = FALSE)
}

gather <- function(data, key = "key", value = "value", ..., na.rm = FALSE, convert = FALSE,
                   factor_key = FALSE) {
  labels <- c(as_string(ensym(key)), as_string(ensym(value)))
  gathered <- if (...length() == 0L) base::setdiff(names(data), labels) else .selectDots(data, ...)
  if (length(gathered) == 0L) return(data)
  keys <- if (factor_key) factor(gathered, gathered) else gathered
  if (convert) keys <- .convertTypes(list(keys))[[1L]]
  added <- set_names(list(rep(keys, each = nrow(data)), .stackLoosely(.subset(data, gathered))), labels)
  others <- vec_rep(.without(data, c(gathered, labels)), length(gathered))
  result <- dplyr_reconstruct(new_tibble(c(others, added)), data)
  if (na.rm) result[!vec_detect_missing(added[[2L]]), , drop = FALSE] else result
}

# List columns and data frame columns: making them and flattening them.

.selectBundles <- function(data, dots) lapply(dots, .selectNames, data, parent.frame())

.bundle <- function(data, columns, name, separator) {
  bundle <- .only(data, columns)
  prefix <- paste0(name, separator)
  if (is.null(separator)) {
    bundle
  } else {
    set_names(bundle, ifelse(startsWith(columns, prefix), substring(columns, nchar(prefix) + 1L), columns))
  }
}

pack <- function(.data, ..., .names_sep = NULL) {
  bundles <- .selectBundles(.data, quos(...))
  packed <- Map(.bundle, list(.data), bundles, names(bundles), list(.names_sep))
  .asResult(c(.without(.data, unlist(bundles)), set_names(packed, names(bundles))), .data)
}

unpack <- function(data, cols, ..., names_sep = NULL, names_repair = "check_unique") {
  chosen <- .selectNames(enquo(cols), data)
  columns <- lapply(names(data), function(name) {
    column <- .subset2(data, name)
    if (!name %in% chosen || !is.data.frame(column)) return(.subset(data, name))
    if (is.null(names_sep)) {
      c(column)
    } else {
      set_names(c(column), paste0(name, names_sep, names(column), recycle0 = TRUE))
    }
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

chop <- function(data, cols, ...) {
  chosen <- .selectNames(enquo(cols), data)
  groups <- vec_group_loc(.without(data, chosen))
  chopped <- lapply(
    .subset(data, chosen), function(column) new_list_of(vec_chop(column, groups$loc), vec_ptype(column))
  )
  .asResult(c(groups$key, chopped), data)
}

unchop <- function(data, cols, ..., keep_empty = FALSE, ptype = NULL) {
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
  dplyr_reconstruct(
    new_tibble(.transformColumns(columns[names(data)], NULL, if (!is.null(ptype)) c(ptype))), data
  )
}

unnest <- function(data, cols, ..., keep_empty = FALSE, ptype = NULL, names_sep = NULL,
                   names_repair = "check_unique", .drop = NULL, .sep = names_sep) {
  dots <- quos(...)
  if (any(have_name(dots))) data <- mutate(data, !!!dots[have_name(dots)])
  chosen <- c(.selectDots(data, {{ cols }}, !!!dots[!have_name(dots)]), names(dots)[have_name(dots)])
  lists <- names(data)[vapply(data, obj_is_list, NA)]
  if (missing(cols) && length(dots) == 0L) chosen <- lists
  if (isTRUE(.drop)) data <- data[base::setdiff(names(data), base::setdiff(lists, chosen))]
  long <- unchop(.without(data, NULL), all_of(chosen), keep_empty = keep_empty, ptype = ptype)
  result <- unpack(long, all_of(chosen), names_sep = .sep, names_repair = names_repair)
  if (inherits(data, "rowwise_df")) grouped_df(result, group_vars(data)) else .asResult(result, data)
}

# A list of single values becomes a vector, if they have a common type.
.simplifyCells <- function(cells) {
  if (!obj_is_list(cells) ||
    any(vapply(cells, function(cell) obj_is_list(cell) || !is.null(cell) && !obj_is_vector(cell), NA))) {
    return(cells)
  }
  sizes <- list_sizes(cells)
  if (any(sizes > 1L)) return(cells)
  tryCatch(
    vec_take(list_unchop(unname(cells)) %||% logical(), replace(cumsum(sizes), sizes == 0L, NA)),
    vctrs_error_incompatible_type = function(error) cells
  )
}

.finishCells <- function(columns, simplify, ptype, transform) {
  columns <- .applyByName(columns, transform, function(cells, fn) {
    if (obj_is_list(cells)) {
      lapply(cells, function(cell) if (!is.null(cell)) as_function(fn)(cell))
    } else {
      as_function(fn)(cells)
    }
  })
  for (name in names(columns)) {
    if (.settingFor(simplify, name) %||% TRUE) columns[[name]] <- .simplifyCells(columns[[name]])
  }
  .transformColumns(columns, NULL, ptype)
}

unnest_longer <- function(data, col, values_to = NULL, indices_to = NULL, indices_include = NULL,
                          keep_empty = FALSE,
                          names_repair = "check_unique", simplify = TRUE, ptype = NULL, transform = NULL) {
  chosen <- .selectNames(enquo(col), data)
  framed <- lapply(set_names(chosen), function(name) {
    cells <- .subset2(data, name)
    if (!obj_is_list(cells)) cells <- vec_chop(cells)
    label <- function(template) gsub("{col}", name, template, fixed = TRUE)
    values <- label(values_to %||% "{col}")
    isNamed <- any(vapply(cells, function(cell) !is.data.frame(cell) && !is.null(names(cell)), NA))
    isIndexed <- indices_include %||% (!is.null(indices_to) || isNamed)
    isMixed <- any(vapply(cells, obj_is_list, NA)) ||
      inherits(try(list_unchop(cells), silent = TRUE), "try-error")
    lapply(cells, function(cell) {
      if (is.null(cell)) return(NULL)
      columns <- set_names(list(if (isMixed && !obj_is_list(cell)) vec_chop(cell) else cell), values)
      if (isIndexed) {
        columns[[label(indices_to %||% paste0(values, "_id"))]] <- if (isNamed) names2(cell)
      } else {
        vec_seq_along(cell)
      }
      new_tibble(rev(columns))
    })
  })
  long <- unchop(dplyr_col_modify(.without(data, NULL), framed), all_of(chosen), keep_empty = keep_empty)
  finished <- lapply(Filter(is.data.frame, .subset(long, chosen)), function(frame) {
    new_tibble(.finishCells(c(frame), simplify, ptype, transform))
  })
  .asResult(unpack(dplyr_col_modify(long, finished), all_of(chosen), names_repair = names_repair), data)
}

unnest_wider <- function(data, col, names_sep = NULL, simplify = TRUE, strict = FALSE,
                         names_repair = "check_unique", ptype = NULL, transform = NULL) {
  chosen <- .selectNames(enquo(col), data)
  framed <- lapply(.subset(data, chosen), function(cells) {
    if (is.data.frame(cells)) return(cells)
    cells <- lapply(cells, function(cell) {
      if (!is_named2(cell) && is.null(names_sep)) {
        abort(
          c(
            "Can't unnest elements with missing names.", i = "Supply `names_sep` to generate automatic names."
          ),
          call = NULL
        )
      }
      cell <- lapply(cell, function(part) if (strict || !identical(part, list())) part)
      set_names(cell, ifelse(have_name(cell), names2(cell), seq_along(cell)))
    })
    columns <- lapply(
      set_names(unique(unlist(lapply(cells, names)))), function(name) lapply(cells, .subset2, name)
    )
    new_tibble(.finishCells(columns, simplify, ptype, transform), nrow = length(cells))
  })
  unpack(dplyr_col_modify(data, framed), all_of(chosen), names_sep = names_sep, names_repair = names_repair)
}

unnest_auto <- function(data, col) {
  labels <- lapply(.subset2(data, vars_pull(names(data), {{ col }})), names)
  if (length(Reduce(base::intersect, labels)) > 0L) {
    unnest_wider(data, {{ col }})
  } else {
    unnest_longer(data, {{ col }})
  }
}

.hasStep <- function(cell, step) if (is.character(step)) step %in% names(cell) else step <= length(cell)

.follow <- function(cell, path) {
  Reduce(function(cell, step) if (.hasStep(cell, step)) cell[[step]], path, cell)
}

.prune <- function(cell, path) {
  step <- path[[1L]]
  if (is.list(cell) && .hasStep(cell, step)) {
    cell[[step]] <- if (length(path) > 1L) .prune(cell[[step]], path[-1L])
  }
  cell
}

hoist <- function(.data, .col, ..., .remove = TRUE, .simplify = TRUE, .ptype = NULL, .transform = NULL) {
  name <- vars_pull(names(.data), {{ .col }})
  cells <- .subset2(.data, name)
  paths <- list2(...)
  names(paths) <- replace(names2(paths), !have_name(paths), unlist(paths[!have_name(paths)]))
  columns <- .finishCells(
    lapply(paths, function(path) lapply(cells, .follow, path)), .simplify, .ptype, .transform
  )
  if (.remove) cells <- lapply(cells, function(cell) Reduce(.prune, rev(paths), cell))
  if (any(lengths(cells) > 0L)) columns[[name]] <- cells
  .asResult(.replaceColumn(.data, name, columns), .data)
}

# Turning nested lists into rows and columns.

# A list of single values becomes a vector, if they have a common type.
.simplifyCells <- function(cells) {
  isAtomic <- function(cell) is.null(cell) || (obj_is_vector(cell) && !obj_is_list(cell))
  if (!obj_is_list(cells) || !all(vapply(cells, isAtomic, NA))) return(cells)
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

# Each cell as a tibble of its elements, and perhaps of their names or positions.
.lengthenCells <- function(cells, valuesName, indicesName, isIndexed) {
  if (!obj_is_list(cells)) cells <- vec_chop(cells)
  isNamed <- any(vapply(cells, function(cell) !is.data.frame(cell) && !is.null(names(cell)), NA))
  isMixed <- any(vapply(cells, obj_is_list, NA)) || inherits(try(list_unchop(cells), TRUE), "try-error")
  lapply(cells, function(cell) {
    if (is.null(cell)) return(NULL)
    columns <- list()
    if (isIndexed %||% isNamed) columns[[indicesName]] <- if (isNamed) names2(cell) else vec_seq_along(cell)
    columns[[valuesName]] <- if (isMixed && !obj_is_list(cell)) vec_chop(cell) else cell
    new_tibble(columns)
  })
}

unnest_longer <- function(data, col, values_to = NULL, indices_to = NULL, indices_include = NULL,
                          keep_empty = FALSE, names_repair = "check_unique", simplify = TRUE, ptype = NULL,
                          transform = NULL) {
  chosen <- .selectNames(enquo(col), data)
  framed <- lapply(set_names(chosen), function(name) {
    label <- function(template) gsub("{col}", name, template, fixed = TRUE)
    values <- label(values_to %||% "{col}")
    isIndexed <- indices_include %||% if (!is.null(indices_to)) TRUE
    .lengthenCells(.subset2(data, name), values, label(indices_to %||% paste0(values, "_id")), isIndexed)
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
        hint <- "Supply `names_sep` to generate automatic names."
        abort(c("Can't unnest elements with missing names.", i = hint), call = NULL)
      }
      cell <- lapply(cell, function(part) if (strict || !identical(part, list())) part)
      set_names(cell, ifelse(have_name(cell), names2(cell), seq_along(cell)))
    })
    fields <- set_names(unique(unlist(lapply(cells, names))))
    columns <- lapply(fields, function(name) lapply(cells, .subset2, name))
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
  plucked <- lapply(paths, function(path) lapply(cells, .follow, path))
  columns <- .finishCells(plucked, .simplify, .ptype, .transform)
  if (.remove) cells <- lapply(cells, function(cell) Reduce(.prune, rev(paths), cell))
  if (any(lengths(cells) > 0L)) columns[[name]] <- cells
  .asResult(.replaceColumn(.data, name, columns), .data)
}

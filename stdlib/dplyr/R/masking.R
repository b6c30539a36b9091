# The context in which a verb evaluates its arguments, and the functions that look into it.

.newContext <- function(data, verb, by = NULL) {
  context <- new.env(parent = emptyenv())
  context$verb <- verb
  context$columns <- c(unclass(data))
  context$summaries <- list()
  context$isRowwise <- inherits(data, "rowwise_df")
  context$size <- nrow(data)
  context$groups <- group_data(data)
  if (!is.null(by) && !quo_is_null(by)) {
    if (.isGrouped(data)) abort("Can't supply `.by` when `.data` is a grouped data frame.", call = call(verb))
    vars <- names(eval_select(by, data, allow_rename = FALSE, error_call = call(verb)))
    if (length(vars) > 0L) context$groups <- .groupTable(data, vars, sorted = FALSE)
  }
  context$vars <- names(context$groups)[-length(context$groups)]
  context$rows <- unclass(.subset2(context$groups, ".rows"))
  # With no groups, one empty group still tells the types of the results.
  if (length(context$rows) == 0L) context$rows <- list(integer())
  context
}

.describeArgument <- function(dots, index) {
  name <- names(dots)[[index]]
  sprintf("In argument: `%s%s`.", if (nzchar(name)) paste(name, "= ") else "", as_label(dots[[index]]))
}

# Evaluates an argument in each group and hands the values to `finish`. Errors name the verb and argument.
.evalArgument <- function(context, dots, index, finish) {
  context$selections <- list()
  withCallingHandlers(
    finish(.evalGroups(dots[[index]], context, context$rows)),
    error = function(error) {
      abort(c(i = .describeArgument(dots, index)), parent = error, call = call(context$verb))
    }
  )
}

# Puts the groups' values back in the order of the rows.
.spreadOverRows <- function(chunks, context, name) {
  isNull <- vapply(chunks, is.null, NA)
  if (all(isNull)) return(NULL)
  sizes <- list_sizes(chunks)
  wanted <- lengths(context$rows)
  wrong <- match(TRUE, sizes != wanted & sizes != 1L)
  if (!is.na(wrong)) {
    allowed <- toString(wanted[[wrong]])
    if (wanted[[wrong]] != 1L) allowed <- paste(allowed, "or 1")
    abort(sprintf("`%s` must be size %s, not %d.", name, allowed, sizes[[wrong]]), call = NULL)
  }
  if (length(chunks) == 1L) vec_recycle(chunks[[1L]], context$size) else list_unchop(chunks, indices = context$rows)
}

.argumentName <- function(dots, index) if (nzchar(names(dots)[[index]])) names(dots)[[index]] else as_label(dots[[index]])

cur_group <- function() vec_take(.columnsOf(.currentContext()$groups, .currentContext()$vars), cur_group_id())
cur_group_rows <- function() .currentContext()$rows[[cur_group_id()]]
cur_column <- function() .currentContext()$column %||% abort("Must only be used inside `across()`.")
cur_data <- function() pick(everything())
cur_data_all <- function() .pickColumns(set_names(names(.currentContext()$columns)))

# The names of the selected columns, named by what to call them. Groups share one selection.
.selectedColumns <- function(selection) {
  context <- .currentContext()
  code <- quo_get_expr(selection)
  for (known in context$selections) if (identical(known$code, code)) return(known$columns)
  columns <- context$columns[!names(context$columns) %in% context$vars]
  positions <- eval_select(selection, columns, error_call = NULL)
  chosen <- set_names(names(columns)[positions], names(positions))
  context$selections <- c(context$selections, list(list(code = code, columns = chosen)))
  chosen
}

.pickColumns <- function(chosen) {
  context <- .currentContext()
  columns <- lapply(chosen, function(name) {
    value <- .currentMask()[[name]]
    if (context$isRowwise && obj_is_list(context$columns[[name]])) list(value) else value
  })
  new_tibble(columns, nrow = if (length(columns) == 0L) n())
}

pick <- function(...) .pickColumns(.selectedColumns(quo(c(!!!quos(...)))))
c_across <- function(cols = everything()) list_unchop(mget(unname(.selectedColumns(enquo(cols))), .currentMask()))

.acrossNames <- function(template, columns, functions, env) {
  fields <- list(.col = rep(columns, each = length(functions)), .fn = rep(functions, length(columns)))
  englue(template, new_environment(c(fields, list(col = fields$.col, fn = fields$.fn)), env))
}

.unpackResults <- function(results, template, env) {
  if (isTRUE(template)) template <- "{outer}_{inner}"
  unlist(recursive = FALSE, lapply(names(results), function(outer) {
    value <- results[[outer]]
    if (!is.data.frame(value)) return(results[outer])
    set_names(c(value), englue(template, new_environment(list(outer = outer, inner = names(value)), env)))
  }))
}

across <- function(.cols = everything(), .fns = NULL, ..., .names = NULL, .unpack = FALSE) {
  chosen <- .selectedColumns(enquo(.cols))
  if (length(chosen) == 0L) return(new_tibble(list(), nrow = 1L))
  if (is.null(.fns) && is.null(.names)) return(.pickColumns(chosen))
  functions <- lapply(if (is.list(.fns)) .fns else list(.fns %||% identity), as_function)
  context <- .currentContext()
  mask <- .currentMask()
  outer <- context$column
  on.exit(context$column <- outer)
  results <- list()
  for (name in chosen) {
    context$column <- name
    column <- mask[[name]]
    for (fn in functions) results[length(results) + 1L] <- list(fn(column, ...))
  }
  labels <- ifelse(have_name(functions), names2(functions), seq_along(functions))
  names(results) <- if (!is.null(.names)) {
    .acrossNames(.names, names(chosen), labels, parent.frame())
  } else if (is.list(.fns)) {
    paste(rep(names(chosen), each = length(labels)), labels, sep = "_")
  } else {
    names(chosen)
  }
  if (!isFALSE(.unpack)) results <- .unpackResults(results, .unpack, parent.frame())
  sizes <- list_sizes(results)
  new_tibble(if (all(sizes == sizes[[1L]])) results else vec_recycle_common(!!!results))
}

if_any <- function(.cols = everything(), .fns = NULL, ...) Reduce(`|`, across({{ .cols }}, .fns, ...), FALSE)
if_all <- function(.cols = everything(), .fns = NULL, ...) Reduce(`&`, across({{ .cols }}, .fns, ...), TRUE)

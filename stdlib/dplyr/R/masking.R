# The context in which a verb evaluates its arguments, and the functions that look into it.

# `columns` change as a verb goes on. `summaries` holds each group's value of the columns that are summarised.
.newContext <- function(data, verb, by = NULL) {
  size <- .row_names_info(data, 2L)
  groups <- if (.isGrouped(data)) attr(data, "groups")
  if (!is.null(by) && !quo_is_null(by)) {
    if (.isGrouped(data)) abort("Can't supply `.by` when `.data` is a grouped data frame.", call = call(verb))
    vars <- names(eval_select(by, data, allow_rename = FALSE, error_call = call(verb)))
    if (length(vars) > 0L) groups <- .groupTable(data, vars, sorted = FALSE)
  }
  groups <- groups %||% new_data_frame(list(.rows = list(seq_len(size))))
  rows <- unclass(.subset2(groups, ".rows"))
  # With no groups, one empty group still tells the types of the results.
  if (length(rows) == 0L) rows <- list(integer())
  list2env(parent = emptyenv(), list(
    verb = verb, columns = c(unclass(data)), summaries = list(), isRowwise = inherits(data, "rowwise_df"),
    size = size, groups = groups, vars = names(groups)[-length(groups)], rows = rows
  ))
}

.describeArgument <- function(dots, index) {
  name <- names2(dots)[[index]]
  sprintf("In argument: `%s%s`.", if (nzchar(name)) paste(name, "= ") else "", as_label(dots[[index]]))
}

# Evaluates an argument in each group and hands the values to `finish`. Errors name the verb and argument.
.evalArgument <- function(context, dots, index, finish) {
  .blaming(context, dots, index, finish(.evalGroups(dots[[index]], context, context$rows)))
}

# As `.evalArgument`, for an argument that makes columns: `finish(chunks, name)` gives each one.
.evalColumns <- function(context, dots, index, finish) {
  .blaming(context, dots, index, {
    expanded <- if (!have_name(dots)[[index]]) .expandAcross(dots[[index]], context)
    if (is.null(expanded)) {
      chunks <- .evalGroups(dots[[index]], context, context$rows)
      isSpread <- !have_name(dots)[[index]] && is.data.frame(chunks[[1L]])
      expanded <- if (isSpread) {
        lapply(set_names(names(chunks[[1L]])), function(name) lapply(chunks, .subset2, name))
      } else {
        set_names(list(chunks), .argumentName(dots, index))
      }
    }
    Map(finish, expanded, names(expanded))
  })
}

# The group whose code is running, if this verb has groups.
.describeGroup <- function(context) {
  if (!identical(tryCatch(.currentContext(), error = identity), context) || context$size == 0L) return(NULL)
  if (context$isRowwise) return(sprintf("In row %d.", cur_group_id()))
  if (length(context$vars) == 0L) return(NULL)
  written <- function(key) if (is.character(key)) encodeString(key, quote = '"') else format(key)[[1L]]
  keys <- paste0("`", context$vars, " = ", vapply(cur_group(), written, ""), "`")
  sprintf("In group %d: %s.", cur_group_id(), toString(keys))
}

.blaming <- function(context, dots, index, code) {
  context$selections <- list()
  withCallingHandlers(code, error = function(error) {
    place <- c(i = .describeArgument(dots, index), i = .describeGroup(context))
    abort(place, parent = error, call = call(context$verb))
  })
}

# Puts the groups' values back in the order of the rows.
.spreadOverRows <- function(chunks, context, name) {
  if (length(list_drop_null(chunks)) == 0L) return(NULL)
  sizes <- list_sizes(chunks)
  wanted <- lengths(context$rows)
  wrong <- match(TRUE, sizes != wanted & sizes != 1L)
  if (!is.na(wrong)) {
    allowed <- toString(wanted[[wrong]])
    if (wanted[[wrong]] != 1L) allowed <- paste(allowed, "or 1")
    abort(sprintf("`%s` must be size %s, not %d.", name, allowed, sizes[[wrong]]), call = NULL)
  }
  if (length(chunks) == 1L) {
    vec_recycle(chunks[[1L]], context$size)
  } else {
    list_unchop(chunks, indices = context$rows)
  }
}

.argumentName <- function(dots, index) {
  if (nzchar(names(dots)[[index]])) names(dots)[[index]] else as_label(dots[[index]])
}

cur_group <- function() vec_take(.columnsOf(.currentContext()$groups, .currentContext()$vars), cur_group_id())
cur_group_rows <- function() .currentContext()$rows[[cur_group_id()]]
cur_column <- function() .currentContext()$column %||% abort("Must only be used inside `across()`.")
cur_data <- function() pick(everything())
cur_data_all <- function() .pickColumns(set_names(names(.currentContext()$columns)))

# The names of the selected columns, named by what to call them. Groups share one selection.
.selectedColumns <- function(selection, context = .currentContext()) {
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

c_across <- function(cols = everything()) {
  list_unchop(mget(unname(.selectedColumns(enquo(cols))), .currentMask()))
}

# The older interface that tutorials still show: verbs ending in _all, _at and _if, `funs` and `do`.

tbl_df <- function(data) as_tibble(data)
as.tbl <- function(x, ...) as_tibble(x)
add_rownames <- function(df, var = "rowname") as_tibble(df, rownames = var)
vars <- function(...) quos(...)
all_vars <- function(expr) structure(list(enquo(expr), `&`), class = "all_vars")
any_vars <- function(expr) structure(list(enquo(expr), `|`), class = "any_vars")

print.all_vars <- function(x, ...) {
  cat(if (inherits(x, "all_vars")) "<predicate intersection>\n" else "<predicate union>\n")
  print(x[[1L]])
  invisible(x)
}

print.any_vars <- print.all_vars

funs <- function(...) {
  lapply(quos(...), function(dot) {
    code <- quo_get_expr(dot)
    isName <- !is.call(code) || is_call(code, "::")
    new_formula(NULL, if (isName) call2(code, quote(.)) else code, quo_get_env(dot))
  })
}

.allColumns <- function(data, withGroups = FALSE) if (withGroups) names(data) else tbl_nongroup_vars(data)

# Positions count only the columns that may be chosen, but names may mention the groups.
.columnsAt <- function(data, selection, withGroups = FALSE) {
  if (is_quosures(selection)) selection <- expr(c(!!!selection))
  candidates <- .allColumns(data, withGroups || !is.numeric(selection))
  chosen <- eval_select(selection, .subset(data, candidates), error_call = NULL)
  columns <- set_names(candidates[chosen], names(chosen))
  columns[columns %in% .allColumns(data, withGroups)]
}

.columnsIf <- function(data, predicate, withGroups = FALSE) {
  columns <- .allColumns(data, withGroups)
  if (is.list(predicate)) predicate <- predicate[[1L]]
  if (is.logical(predicate)) return(columns[predicate])
  columns[vapply(.subset(data, columns), as_function(predicate), NA)]
}

.functionLabels <- function(functions) {
  vapply(seq_along(functions), function(index) {
    fn <- functions[[index]]
    if (have_name(functions)[[index]]) return(names(functions)[[index]])
    if (is.character(fn)) return(fn)
    if (is_formula(fn) && is.call(f_rhs(fn))) call_name(f_rhs(fn)) else paste0("fn", index)
  }, "")
}

# One call for each function and column, named after whichever of the two vary.
.scopedCalls <- function(columns, functions, ...) {
  if (!is.list(functions)) functions <- if (is.character(functions)) as.list(functions) else list(functions)
  labels <- ifelse(have_name(columns), names2(columns), columns)
  calls <- list()
  for (fn in functions) {
    calls <- c(calls, lapply(syms(unname(columns)), .applying, fn = fn, extras = quos(...)))
  }
  if (length(functions) == 1L && !is_named(functions)) return(set_names(calls, labels))
  suffixes <- rep(.functionLabels(functions), each = length(columns))
  set_names(calls, if (length(columns) == 1L) suffixes else paste(labels, suffixes, sep = "_"))
}

.scopedNames <- function(columns, fn, ...) {
  if (is.list(fn)) fn <- if (length(fn) > 0L) fn[[1L]]
  set_names(unname(columns), if (is.null(fn)) names(columns) else as_function(fn)(unname(columns), ...))
}

# Makes the three scoped forms of a verb from `apply(data, columns, functions, ...)`.
.scopedForms <- function(apply, withGroups = FALSE) {
  list(
    all = function(.tbl, .funs = list(), ...) apply(.tbl, .allColumns(.tbl, withGroups), .funs, ...),
    at = function(.tbl, .vars, .funs = list(), ...) {
      apply(.tbl, .columnsAt(.tbl, .vars, withGroups), .funs, ...)
    },
    when = function(.tbl, .predicate, .funs = list(), ...) {
      apply(.tbl, .columnsIf(.tbl, .predicate, withGroups), .funs, ...)
    }
  )
}

.computingForms <- function(verb) {
  .scopedForms(function(data, columns, functions, ...) verb(data, !!!.scopedCalls(columns, functions, ...)))
}

.keyCalls <- function(columns, functions) {
  if (length(functions) == 0L) syms(unname(columns)) else .scopedCalls(columns, functions)
}

.keyedForms <- function(verb) {
  apply <- function(data, columns, functions, ...) verb(data, !!!.keyCalls(columns, functions), ...)
  .scopedForms(apply, withGroups = TRUE)
}

.namingForms <- function(verb) {
  .scopedForms(function(data, columns, fn, ...) verb(data, all_of(!!.scopedNames(columns, fn, ...))), TRUE)
}

.filterColumns <- function(data, columns, predicate) {
  if (!inherits(predicate, c("all_vars", "any_vars"))) predicate <- list(predicate, `&`)
  conditions <- lapply(syms(unname(columns)), .applying, fn = predicate[[1L]], extras = list())
  filter(data, Reduce(!!predicate[[2L]], list(!!!conditions)))
}

filter_all <- function(.tbl, .vars_predicate) .filterColumns(.tbl, names(.tbl), .vars_predicate)

filter_at <- function(.tbl, .vars, .vars_predicate) {
  .filterColumns(.tbl, .columnsAt(.tbl, .vars, TRUE), .vars_predicate)
}

filter_if <- function(.tbl, .predicate, .vars_predicate) {
  .filterColumns(.tbl, .columnsIf(.tbl, .predicate, TRUE), .vars_predicate)
}

.eachForm <- function(verb) {
  function(tbl, funs, ...) verb(tbl, if (...length() == 0L) vars(everything()) else vars(...), funs)
}

summarise_each <- .eachForm(summarise_at)
summarize_each <- summarise_each
mutate_each <- .eachForm(mutate_at)

do <- function(.data, ...) {
  dots <- quos(...)
  isRowwise <- inherits(.data, "rowwise_df")
  pieces <- if (.isGrouped(.data)) .groupPieces(.data, TRUE) else list(.data)
  if (isRowwise) pieces <- lapply(pieces, lapply, function(cell) if (obj_is_list(cell)) cell[[1L]] else cell)
  results <- lapply(dots, function(dot) lapply(pieces, function(piece) eval_tidy(dot, list(. = piece))))
  keys <- if (isRowwise) .columnsOf(.data, 0L) else group_keys(.data)
  if (is_named(dots)) {
    result <- new_tibble(c(keys, results))
    return(if (.isGrouped(.data)) new_rowwise_df(result) else result)
  }
  if (!.isGrouped(.data)) return(results[[1L]][[1L]])
  if (!all(vapply(results[[1L]], is.data.frame, NA))) abort("Results must be data frames.")
  stacked <- vec_rbind(!!!results[[1L]])
  keys <- vec_rep_each(keys[!names(keys) %in% names(stacked)], list_sizes(results[[1L]]))
  dplyr_reconstruct(new_tibble(c(keys, stacked)), .data)
}

summarise_all <- .computingForms(summarise)$all
summarise_at <- .computingForms(summarise)$at
summarise_if <- .computingForms(summarise)$when
mutate_all <- .computingForms(mutate)$all
mutate_at <- .computingForms(mutate)$at
mutate_if <- .computingForms(mutate)$when
transmute_all <- .computingForms(transmute)$all
transmute_at <- .computingForms(transmute)$at
transmute_if <- .computingForms(transmute)$when
group_by_all <- .keyedForms(group_by)$all
group_by_at <- .keyedForms(group_by)$at
group_by_if <- .keyedForms(group_by)$when
arrange_all <- .keyedForms(arrange)$all
arrange_at <- .keyedForms(arrange)$at
arrange_if <- .keyedForms(arrange)$when
distinct_all <- .keyedForms(distinct)$all
distinct_at <- .keyedForms(distinct)$at
distinct_if <- .keyedForms(distinct)$when
select_all <- .namingForms(select)$all
select_at <- .namingForms(select)$at
select_if <- .namingForms(select)$when
rename_all <- .namingForms(rename)$all
rename_at <- .namingForms(rename)$at
rename_if <- .namingForms(rename)$when
summarize_all <- summarise_all
summarize_at <- summarise_at
summarize_if <- summarise_if

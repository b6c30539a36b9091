# The selection language. A selection is a vector of column positions, named where it renames.

.current <- new.env()

peek_vars <- function(fn = NULL) {
  if (!is.null(.current$vars)) return(.current$vars)
  subject <- if (is.null(fn)) "Selection helpers" else sprintf("`%s()`", fn)
  abort(paste(subject, "must be used within a *selecting* function."), call = parent.frame())
}

peek_data <- function() .current$data

with_vars <- function(vars, expr) .among(vars, NULL, expr)

# Runs `code` while the helpers choose among these columns.
.among <- function(vars, data, code) {
  outerVars <- .current$vars
  outerData <- .current$data
  on.exit({
    .current$vars <- outerVars
    .current$data <- outerData
  })
  .current$vars <- vars
  .current$data <- data
  code
}

.failAbsent <- function(labels) {
  problem <- sprintf("Column `%s` doesn't exist.", labels[[1L]])
  abort(c("Can't select columns that don't exist.", x = problem), "vctrs_error_subscript_oob", call = NULL)
}

.asPositions <- function(value) {
  vars <- .current$vars
  if (is.function(value)) return(.positionsWhere(value))
  if (is.character(value) || is.factor(value)) {
    positions <- match(as.character(value), vars)
    if (anyNA(positions)) .failAbsent(value[is.na(positions)])
    return(`names<-`(positions, names(value)))
  }
  if (is.null(value)) return(integer())
  if (!is_integerish(value) || anyNA(value)) {
    problem <- sprintf("A selection must be numeric or character, not %s.", obj_type_friendly(value))
    abort(c("Can't select columns.", x = problem), call = NULL)
  }
  if (any(abs(value) > length(vars))) vec_as_location(abs(value), length(vars), what = "column")
  if (any(value < 0)) seq_along(vars)[value] else `storage.mode<-`(value[value != 0], "integer")
}

.positionsWhere <- function(predicate) {
  which(vapply(.current$data, USE.NAMES = FALSE, FUN.VALUE = NA, function(column) {
    answer <- predicate(column)
    if (is_bool(answer)) answer else abort("Predicate must return `TRUE` or `FALSE`.", call = NULL)
  }))
}

.selectSymbol <- function(name, env) {
  positions <- which(.current$vars == name)
  if (length(positions) > 0L) return(positions)
  value <- get0(name, env)
  isPredicate <- is.function(value) && grepl("^is[._]", name)
  if (!is.character(value) && !is.numeric(value) && !isPredicate) .failAbsent(name)
  .asPositions(value)
}

# An unnamed position is the same as any named one, but one column may be selected under two new names.
.unite <- function(positions) {
  if (is.null(names(positions))) return(unique(positions))
  for (index in which(have_name(positions))) {
    plain <- which(positions == positions[[index]] & !have_name(positions))
    names(positions)[plain] <- names(positions)[[index]]
  }
  positions[!duplicated(paste(positions, names(positions)))]
}

.nameSelection <- function(positions, name) {
  if (!nzchar(name) || length(positions) == 0L) return(positions)
  if (is_named(positions)) return(set_names(positions, paste0(name, "...", names(positions))))
  set_names(positions, if (length(positions) == 1L) name else paste0(name, seq_along(positions)))
}

.selectEach <- function(parts, env) {
  chosen <- integer()
  labels <- names2(parts)
  for (index in seq_along(parts)) {
    if (is_missing(get_expr(parts[[index]]))) next
    part <- parts[[index]]
    code <- get_expr(part)
    home <- if (is_quosure(part)) quo_get_env(part) else env
    if (identical(code, quote(...))) {
      chosen <- .selectEach(c(if (index > 1L) list(chosen), eval(as.call(list(quos, code)), home)), home)
    } else if (is_call(code, "-", 1L)) {
      if (index == 1L) chosen <- seq_along(.current$vars)
      chosen <- chosen[!chosen %in% .select(code[[2L]], home)]
    } else if (is_call(code, ":") && is_call(code[[2L]], "-", 1L) && is_call(code[[3L]], "-", 1L)) {
      if (index == 1L) chosen <- seq_along(.current$vars)
      chosen <- chosen[!chosen %in% .select(call(":", code[[2L]][[2L]], code[[3L]][[2L]]), home)]
    } else {
      chosen <- .unite(c(chosen, .nameSelection(.select(code, home), labels[[index]])))
    }
  }
  chosen
}

.select <- function(code, env) {
  if (is_quosure(code)) {
    return(if (quo_is_missing(code)) integer() else .select(quo_get_expr(code), quo_get_env(code)))
  }
  if (is.symbol(code)) return(.selectSymbol(as.character(code), env))
  if (!is.call(code)) return(.asPositions(code))
  side <- function(index) .select(code[[index + 1L]], env)
  operator <- if (is.symbol(code[[1L]])) as.character(code[[1L]]) else ""
  if (operator %in% c("$", "[[") && identical(code[[2L]], quote(.data))) {
    return(.asPositions(if (operator == "$") as.character(code[[3L]]) else eval(code[[3L]], env)))
  }
  if (operator == "-" && length(code) == 3L) operator <- "arithmetic"
  switch(operator,
    "(" = side(1L),
    c = .selectEach(as.list(code)[-1L], env),
    ":" = side(1L)[[1L]]:side(2L)[[1L]],
    "-" = ,
    "!" = setdiff(seq_along(.current$vars), side(1L)),
    "|" = .unite(c(side(1L), side(2L))),
    "&" = intersect(side(1L), side(2L)),
    "/" = setdiff(side(1L), side(2L)),
    "~" = abort("Formula shorthand must be wrapped in `where()`.", call = NULL),
    .asPositions(eval_tidy(code, .helperMask, env))
  )
}

# The helpers work in a selection whether or not a package that exports them is attached.
.helperMask <- as_data_mask(mget(envir = asNamespace("tidyselect"), c(
  "all_of", "any_of", "contains", "ends_with", "everything", "last_col", "matches", "num_range", "one_of",
  "starts_with", "where"
)))

.locate <- function(expr, data, env, call) {
  withCallingHandlers(
    .among(names(data), data, .select(expr, env)),
    error = function(error) abort(conditionMessage(error), class(error)[[1L]], call = call)
  )
}

eval_select <- function(expr, data, env = parent.frame(), ..., include = NULL, exclude = NULL,
                        allow_rename = TRUE, allow_empty = TRUE, error_call = parent.frame()) {
  if (...length() > 0L) check_dots_empty()
  positions <- .unite(.locate(expr, data, env, error_call))
  if (!allow_empty && length(positions) == 0L) abort("Must select at least one item.", call = error_call)
  vars <- names(data)
  labels <- vars[positions]
  isRenamed <- have_name(positions)
  if (any(isRenamed)) {
    if (!allow_rename) abort("Can't rename variables in this context.", call = error_call)
    labels <- vec_as_names(replace(labels, isRenamed, names(positions)[isRenamed]), repair = "check_unique")
  }
  names(positions) <- labels %||% character()
  if (!is.null(include)) {
    added <- setdiff(match(include, vars), positions)
    positions <- c(set_names(added, vars[added]), positions)
  }
  if (is.null(exclude)) positions else positions[!vars[positions] %in% exclude]
}

eval_rename <- function(expr, data, env = parent.frame(), ..., error_call = parent.frame()) {
  check_dots_empty()
  positions <- .locate(expr, data, env, error_call)
  if (!is_named2(positions)) abort("All renaming inputs must be named.", call = error_call)
  labels <- replace(names(data), positions, names(positions))
  vec_as_names(labels[labels %in% names(positions)], repair = "check_unique")
  positions
}

vars_select <- function(.vars, ...) {
  positions <- eval_select(expr(c(!!!enquos(...))), set_names(.vars))
  set_names(.vars[positions], names(positions))
}

vars_pull <- function(vars, var = -1, error_call = parent.frame()) {
  var <- enquo(var)
  if (quo_is_missing(var)) return(vars[[length(vars)]])
  if (quo_is_symbol(var) && !as_name(var) %in% vars && !exists(as_name(var), quo_get_env(var))) {
    abort(sprintf("object '%s' not found", as_name(var)), call = error_call)
  }
  value <- .among(vars, NULL, eval_tidy(var, set_names(seq_along(vars), vars)))
  if (length(value) != 1L) abort("Must select exactly one column.", call = error_call)
  if (is.numeric(value) && value < 0) value <- length(vars) + 1L + value
  vars[[.among(vars, NULL, .asPositions(value))]]
}

# Applying functions to several columns.

.acrossNames <- function(template, columns, functions, env) {
  labels <- if (is.list(functions)) {
    ifelse(have_name(functions), names2(functions), seq_along(functions))
  } else {
    "1"
  }
  each <- rep(columns, each = length(labels))
  if (is.null(template)) return(if (is.list(functions)) paste(each, labels, sep = "_") else columns)
  labels <- rep(labels, length(columns))
  englue(template, new_environment(list(.col = each, .fn = labels, col = each, fn = labels), env))
}

# A quosure that calls `fn`. A formula becomes a function inside the mask, so that it sees the other columns.
.applying <- function(fn, column, extras = list()) {
  if (!is_formula(fn)) return(new_quosure(as.call(c(list(as_function(fn), column), extras)), baseenv()))
  callee <- if (is_call(f_rhs(fn), "function")) f_rhs(fn) else rlang:::.lambdaCode(fn)
  new_quosure(as.call(c(list(callee, column), extras)), f_env(fn))
}

# The chunks of each column that an argument of the form `across(columns, functions)` makes, or else NULL.
# Selecting and naming once, and not in every group, makes this several times faster than calling `across`.
.expandAcross <- function(argument, context) {
  if (!quo_is_call(argument, "across")) return(NULL)
  env <- quo_get_env(argument)
  if (any(vapply(as.list(quo_get_expr(argument)), identical, NA, quote(...)))) return(NULL)
  given <- as.list(match.call(across, quo_get_expr(argument)))[-1L]
  code <- given[[".fns"]]
  isLiteral <- is_call(code, "function")
  isSimple <- !is.null(code) && all(names2(given) %in% c(".cols", ".fns", ".names"))
  if (!isSimple || (!isLiteral && "function" %in% all.names(code))) return(NULL)
  functions <- if (isLiteral) new_quosure(code, env) else eval_tidy(code, env = env)
  if (is.null(functions)) return(NULL)
  chosen <- .selectedColumns(as_quosure(given[[".cols"]] %||% quote(everything()), env), context)
  on.exit(context$column <- NULL)
  results <- list()
  used <- character()
  for (name in chosen) {
    context$column <- name
    for (fn in if (is.list(functions)) functions else list(functions)) {
      results <- c(results, list(.evalGroups(.applying(fn, sym(name)), context, context$rows)))
      used <- c(used, context$used)
    }
  }
  context$used <- used
  if (length(chosen) == 0L) return(results)
  set_names(results, .acrossNames(eval_tidy(given[[".names"]], env = env), names(chosen), functions, env))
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
  names(results) <- .acrossNames(.names, names(chosen), .fns, parent.frame())
  if (!isFALSE(.unpack)) results <- .unpackResults(results, .unpack, parent.frame())
  sizes <- list_sizes(results)
  new_tibble(if (all(sizes == sizes[[1L]])) results else vec_recycle_common(!!!results))
}

if_any <- function(.cols = everything(), .fns = NULL, ...) Reduce(`|`, across({{ .cols }}, .fns, ...), FALSE)
if_all <- function(.cols = everything(), .fns = NULL, ...) Reduce(`&`, across({{ .cols }}, .fns, ...), TRUE)

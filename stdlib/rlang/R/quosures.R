quo <- function(expr) enquo(expr)
expr <- function(expr) enexpr(expr)

.finishDots <- function(dots, named, ignoreEmpty) {
  if (ignoreEmpty[[1L]] == "all") {
    for (index in rev(seq_along(dots))) {
      if (is_missing(get_expr(dots[[index]])) && !nzchar(names(dots)[[index]])) dots <- dots[-index]
    }
  }
  if (isTRUE(named)) exprs_auto_name(dots) else dots
}

quos <- function(..., .named = FALSE, .ignore_empty = "trailing") {
  new_quosures(.finishDots(.defuseDots(environment()), .named, .ignore_empty))
}

enquos <- function(..., .named = FALSE, .ignore_empty = "trailing") {
  new_quosures(.finishDots(.defuseDots(environment(), parent.frame()), .named, .ignore_empty))
}

exprs <- function(..., .named = FALSE, .ignore_empty = "trailing") {
  .finishDots(.defuseDots(environment(), bare = TRUE), .named, .ignore_empty)
}

enexprs <- function(..., .named = FALSE, .ignore_empty = "trailing") {
  .finishDots(.defuseDots(environment(), parent.frame(), TRUE), .named, .ignore_empty)
}

ensym <- function(arg) sym(get_expr(eval(as.call(list(enexpr, substitute(arg))), parent.frame())))

ensyms <- function(..., .named = FALSE) {
  dots <- .finishDots(.defuseDots(environment(), parent.frame()), .named, "all")
  lapply(dots, function(dot) sym(get_expr(dot)))
}

sym <- function(x) {
  if (is.symbol(x)) return(x)
  if (!is_string(x)) abort(sprintf("Can't convert %s to a symbol.", obj_type_friendly(x)))
  if (nzchar(x)) as.name(x) else missing_arg()
}

syms <- function(x) lapply(x, sym)
data_sym <- function(x) call("$", quote(.data), sym(x))
data_syms <- function(x) lapply(x, data_sym)

dots_list <- function(..., .named = FALSE) {
  values <- list2(...)
  if (isTRUE(.named)) return(set_names(values, names(.finishDots(.defuseDots(environment()), TRUE, "all"))))
  if (is.null(.named)) values else set_names(values, names2(values))
}

dots_n <- function(...) ...length()
splice <- function(x) structure(list(x), class = c("rlang_box_splice", "rlang_box"))
inject <- function(expr, env = parent.frame()) eval(enexpr(expr), env)
qq_show <- function(expr) expr_print(enexpr(expr))
exec <- function(.fn, ..., .env = parent.frame()) do.call(.fn, list2(...), quote = TRUE, envir = .env)
eval_bare <- function(expr, env = parent.frame()) eval(expr, env)
`:=` <- function(x, y) abort("`:=` can only be used within dynamic dots.")

new_quosure <- function(expr, env = parent.frame()) {
  result <- as.call(list(quote(`~`), expr))
  attributes(result) <- list(class = c("quosure", "formula"), .Environment = env)
  result
}

as_quosure <- function(x, env = NULL) {
  if (is_quosure(x)) return(x)
  if (inherits(x, "formula")) new_quosure(f_rhs(x), f_env(x)) else new_quosure(x, env %||% emptyenv())
}

new_quosures <- function(x) {
  attributes(x) <- list(names = names2(x), class = c("quosures", "list"))
  x
}

as_quosures <- function(x, env, named = FALSE) {
  new_quosures(.finishDots(lapply(x, as_quosure, env), named, ""))
}

`[.quosures` <- function(x, i) new_quosures(unclass(x)[i])
c.quosures <- function(...) new_quosures(do.call(c, lapply(list(...), .asBareList)))
.asBareList <- function(x) if (is.list(x)) unclass(x) else list(x)

is_quosures <- function(x) inherits(x, "quosures")
quo_get_expr <- function(quo) .subset2(quo, 2L)
quo_get_env <- function(quo) attr(quo, ".Environment")
quo_set_expr <- function(quo, expr) new_quosure(expr, quo_get_env(quo))
quo_set_env <- function(quo, env) new_quosure(quo_get_expr(quo), env)
quo_is_missing <- function(quo) identical(.subset2(quo, 2L), quote(expr = ))
quo_is_null <- function(quo) is.null(.subset2(quo, 2L))
quo_is_symbol <- function(quo, name = NULL) is_symbol(quo_get_expr(quo), name)
quo_is_call <- function(quo, name = NULL, n = NULL, ns = NULL) is_call(quo_get_expr(quo), name, n, ns)
quo_is_symbolic <- function(quo) is.language(quo_get_expr(quo))
get_expr <- function(x, default = x) if (is_quosure(x)) .subset2(x, 2L) else default

quo_squash <- function(quo) {
  if (is_quosure(quo)) return(if (quo_is_missing(quo)) missing_arg() else quo_squash(quo_get_expr(quo)))
  if (!is.call(quo) || !"~" %in% all.names(quo)) return(quo)
  as.call(lapply(as.list(quo), function(part) if (missing(part)) missing_arg() else quo_squash(part)))
}

.environmentLabel <- function(env) {
  if (identical(env, globalenv())) return("global")
  if (identical(env, emptyenv())) "empty" else gsub("<environment: |>", "", format(env))
}

print.quosure <- function(x, ...) {
  home <- if (is.language(quo_get_expr(x))) .environmentLabel(quo_get_env(x)) else "empty"
  cat("<quosure>\nexpr: ^", expr_text(x), "\nenv:  ", home, "\n", sep = "")
  invisible(x)
}

print.quosures <- function(x, ...) {
  cat("<list_of<quosure>>\n\n")
  print(if (any(nzchar(names(x)))) unclass(x) else unname(unclass(x)))
  invisible(x)
}

as_data_mask <- function(data) {
  if (is.environment(data)) data else list2env(as.list(data), parent = emptyenv())
}

new_data_mask <- function(bottom) bottom
as_data_pronoun <- function(data) structure(list(as_data_mask(data)), class = "rlang_data_pronoun")
.data <- as_data_pronoun(list())
.env <- structure(list(globalenv()), class = "rlang_ctxt_pronoun")

`[[.rlang_data_pronoun` <- function(x, i, ...) {
  if (!is_string(i)) abort("Must subset the data pronoun with a string.", call = NULL)
  mask <- .subset2(x, 1L)
  if (!exists(i, mask, inherits = FALSE)) abort(sprintf("Column `%s` not found in `.data`.", i), call = NULL)
  mask[[i]]
}

`$.rlang_data_pronoun` <- function(x, name) x[[name]]
`[[.rlang_ctxt_pronoun` <- function(x, i, ...) get(i, .subset2(x, 1L))
`$.rlang_ctxt_pronoun` <- function(x, name) x[[name]]

# Naming, building and taking apart code, functions and environments.

expr_text <- function(expr, width = 60L) {
  paste(deparse(quo_squash(expr), width.cutoff = width, backtick = TRUE), collapse = "\n")
}

quo_text <- expr_text
expr_deparse <- function(x, width = getOption("width")) {
  deparse(quo_squash(x), width.cutoff = max(width - 20L, 20L), backtick = TRUE)
}
expr_print <- function(x, ...) writeLines(expr_deparse(x, ...))
expr_label <- function(expr) paste0("`", as_label(expr), "`")

as_label <- function(x) {
  if (is_missing(get_expr(x))) return("<empty>")
  x <- quo_squash(x)
  if (is.symbol(x)) return(as.character(x))
  if (is_call(x, c("$", "[[")) && identical(x[[2L]], quote(.data))) return(as_label(sym(x[[3L]])))
  if (!is.call(x) && !is.null(x) && !(is.atomic(x) && length(x) == 1L && !is.object(x))) {
    return(paste0("<", pillar::type_sum(x), ">"))
  }
  lines <- deparse(x, width.cutoff = 60L)
  if (length(lines) == 1L) return(lines)
  if (is_call(x, "function")) return(sub("NULL$", "...", deparse1(call("function", x[[2L]], NULL))))
  if (is_call(x, "{")) "{ ... }" else paste0(deparse(x[[1L]], backtick = TRUE)[[1L]], "(...)")
}

quo_name <- function(quo) if (is_string(get_expr(quo))) get_expr(quo) else as_label(quo)
expr_name <- quo_name

as_string <- function(x) {
  if (is.symbol(x) || is_string(x)) return(as.character(x))
  abort(sprintf("Can't convert %s to a string.", obj_type_friendly(x)))
}

as_name <- function(x) as_string(get_expr(x))

exprs_auto_name <- function(exprs) {
  labels <- names2(exprs)
  for (index in which(!nzchar(labels))) labels[[index]] <- as_label(exprs[[index]])
  names(exprs) <- labels
  exprs
}

quos_auto_name <- exprs_auto_name

# Fills each `{code}` and `{{ argument }}` of a template. Vectors give several strings.
englue <- function(x, env = parent.frame()) {
  found <- gregexpr("\\{\\{[^{}]*\\}\\}|\\{[^{}]*\\}", x)
  fields <- lapply(regmatches(x, found)[[1L]], function(field) {
    code <- str2lang(field)
    if (!startsWith(field, "{{")) return(as.character(eval(code, env)))
    quo_name(eval(as.call(list(quo, code)), env))
  })
  literals <- regmatches(x, found, invert = TRUE)[[1L]]
  result <- literals[[1L]]
  for (index in seq_along(fields)) result <- paste0(result, fields[[index]], literals[[index + 1L]])
  result
}

parse_expr <- function(x) str2lang(paste(x, collapse = "\n"))
parse_exprs <- function(x) as.list(parse(text = x, keep.source = FALSE))
parse_quo <- function(x, env) new_quosure(parse_expr(x), env)
parse_quos <- function(x, env) as_quosures(parse_exprs(x), env)
missing_arg <- function() quote(expr = )
is_missing <- function(x) missing(x) || identical(x, quote(expr = ))
maybe_missing <- function(x, default = missing_arg()) if (is_missing(x)) default else x

call2 <- function(.fn, ..., .ns = NULL) {
  if (is.character(.fn)) .fn <- as.name(.fn)
  if (!is.null(.ns)) .fn <- call("::", as.name(.ns), .fn)
  as.call(c(list(.fn), list2(...)))
}

call_name <- function(call) {
  callee <- get_expr(call)[[1L]]
  if (is_call(callee, c("::", ":::"))) callee <- callee[[3L]]
  if (is.symbol(callee)) as.character(callee)
}

call_args <- function(call) set_names(as.list(get_expr(call))[-1L], names2(get_expr(call))[-1L])

is_formula <- function(x, scoped = NULL, lhs = NULL) {
  is_call(x, "~") && (is.null(lhs) || lhs == (length(x) == 3L)) && (is.null(scoped) || scoped == is.object(x))
}

is_bare_formula <- function(x, scoped = TRUE, lhs = NULL) is_formula(x, scoped, lhs) && !is_quosure(x)
f_rhs <- function(f) .subset2(f, length(f))
f_lhs <- function(f) if (length(f) == 3L) .subset2(f, 2L)
f_env <- function(f) attr(f, ".Environment")
f_text <- function(x) expr_text(f_rhs(x))
f_name <- function(x) as_label(f_rhs(x))

new_formula <- function(lhs, rhs, env = parent.frame()) {
  structure(as.call(c(quote(`~`), lhs, list(rhs))), class = "formula", .Environment = env)
}

new_function <- function(args, body, env = parent.frame()) {
  eval(call("function", as.pairlist(args), body), env)
}

fn_fmls <- function(fn) formals(fn)
fn_fmls_names <- function(fn) names(formals(fn))
fn_body <- function(fn) body(fn)

.lambdaFormals <- as.pairlist(alist(... = , .x = ..1, .y = ..2, . = ..1))

# The code of the function that a one-sided formula stands for.
.lambdaCode <- function(formula) call("function", .lambdaFormals, f_rhs(formula))

as_function <- function(x, env = globalenv(), ...) {
  if (is.function(x)) return(x)
  if (is_string(x)) return(get(x, env, mode = "function"))
  if (!is_formula(x)) abort(sprintf("Can't convert %s to a function.", obj_type_friendly(x)))
  if (length(x) > 2L) abort("Can't convert a two-sided formula to a function.")
  lambda <- eval(.lambdaCode(x), f_env(x) %||% env)
  class(lambda) <- c("rlang_lambda_function", "function")
  lambda
}

as_closure <- as_function
is_lambda <- function(x) inherits(x, "rlang_lambda_function")

caller_env <- function(n = 1) parent.frame(n + 1)
current_env <- function() parent.frame()
global_env <- function() globalenv()
empty_env <- function() emptyenv()
base_env <- function() baseenv()
new_environment <- function(data = list(), parent = emptyenv()) list2env(as.list(data), parent = parent)
get_env <- function(env) if (is.environment(env)) env else environment(env)
env_parent <- function(env = parent.frame()) parent.env(env)
env_names <- function(env) names(env)

env_has <- function(env = parent.frame(), nms, inherit = FALSE) {
  vapply(nms, exists, NA, env, inherits = inherit)
}

env_bind <- function(.env, ...) invisible(list2env(list2(...), .env))
caller_arg <- function(arg) as_label(eval(call("substitute", substitute(arg)), parent.frame()))

env_get <- function(env = parent.frame(), nm, default, inherit = FALSE) {
  if (missing(default)) {
    get(nm, env, inherits = inherit)
  } else {
    get0(nm, env, inherits = inherit, ifnotfound = default)
  }
}

env <- function(...) {
  values <- list2(...)
  isNamed <- nzchar(names2(values))
  new_environment(values[isNamed], if (all(isNamed)) parent.frame() else values[!isNamed][[1L]])
}

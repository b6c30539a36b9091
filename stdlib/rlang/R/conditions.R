# Conditions whose messages have bullets, and checks of arguments.

.bullets <- c(i = "ℹ ", x = "✖ ", v = "✔ ", "*" = "• ", "!" = "! ", ">" = "→ ", " " = "  ")

format_error_bullets <- function(x) {
  marks <- if (is.null(names(x))) rep("• ", length(x)) else .bullets[names(x)] %|% ""
  paste0(marks, x, collapse = "\n")
}

.newCondition <- function(message, class, call, ...) {
  if (length(message) > 1L && is.null(names(message))) names(message) <- c("", rep("*", length(message) - 1L))
  text <- if (is.null(names(message))) paste(message, collapse = "") else format_error_bullets(message)
  structure(list(message = text, call = call, ...), class = c(class, "condition"))
}

# The lines that follow a message with the error that led to it. What runs masked code goes unnamed.
.describeCause <- function(cause) {
  origin <- conditionCall(cause)
  isBlamed <- is.call(origin) && is.symbol(origin[[1L]]) && !is_call(origin, c("eval_tidy", ".evalGroups"))
  place <- if (isBlamed) sprintf(" in `%s()`", as.character(origin[[1L]]))
  paste0("\nCaused by error", place, ":\n! ", conditionMessage(cause))
}

abort <- function(message = NULL, class = NULL, ..., call = parent.frame(), parent = NULL) {
  if (is.environment(call)) {
    position <- Position(function(frame) identical(frame, call), sys.frames(), nomatch = 0L)
    call <- if (position > 0L) sys.call(position)[1L]
  }
  condition <- .newCondition(message, c(class, "rlang_error", "error"), call, ..., parent = parent)
  if (inherits(parent, "condition")) condition$message <- paste0(condition$message, .describeCause(parent))
  stop(condition)
}

warn <- function(message = NULL, class = NULL, ...) {
  warning(.newCondition(message, c(class, "rlang_warning", "warning"), NULL, ...))
}

inform <- function(message = NULL, class = NULL, ...) {
  condition <- .newCondition(message, c(class, "rlang_message", "message"), NULL, ...)
  condition$message <- paste0(condition$message, "\n")
  base::message(condition)
}

catch_cnd <- function(expr, classes = "condition") {
  handlers <- rep_named(classes, list(identity))
  run <- function() {
    expr
    NULL
  }
  do.call(tryCatch, c(quote(run()), handlers))
}

cnd_message <- function(cnd) conditionMessage(cnd)
is_interactive <- function() interactive()
is_installed <- function(pkg) all(vapply(pkg, requireNamespace, NA, quietly = TRUE))

check_installed <- function(pkg, reason = NULL) {
  if (!is_installed(pkg)) {
    abort(paste(c(sprintf('The package "%s" is required', pkg[[1L]]), reason), collapse = " "))
  }
}

check_dots_empty <- function(env = parent.frame()) {
  dots <- .defuseDots(env)
  if (length(dots) == 0L) return(invisible())
  labels <- ifelse(nzchar(names(dots)), names(dots), paste0("..", seq_along(dots)))
  problems <- set_names(paste(labels, "=", vapply(dots, as_label, "")), "*")
  abort(c("`...` must be empty.", x = "Problematic argument:", problems), call = env)
}

check_required <- function(x) {
  if (missing(x)) abort(sprintf("`%s` is absent but must be supplied.", substitute(x)), call = parent.frame())
}

arg_match0 <- function(arg, values, arg_nm = as_label(substitute(arg)), error_call = parent.frame()) {
  if (length(arg) > 1L && setequal(arg, values)) return(arg[[1L]])
  if (is_string(arg, values)) return(arg)
  choices <- paste0('"', values, '"', collapse = ", ")
  abort(sprintf("`%s` must be one of %s, not %s.", arg_nm, choices, deparse1(arg)), call = error_call)
}

arg_match <- function(arg, values = NULL) {
  name <- as.character(substitute(arg))
  caller <- parent.frame()
  arg_match0(arg, values %||% eval(formals(sys.function(sys.parent()))[[name]], caller), name, caller)
}

obj_type_friendly <- function(x) {
  if (is.null(x)) return("`NULL`")
  if (is.function(x)) return("a function")
  if (is.object(x)) return(sprintf("a <%s> object", class(x)[[1L]]))
  kind <- if (is.atomic(x)) paste(typeof(x), "vector") else mode(x)
  paste(if (grepl("^[aeiou]", kind)) "an" else "a", kind)
}

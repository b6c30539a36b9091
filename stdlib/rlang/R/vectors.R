# Names and type predicates.

`%||%` <- base::`%||%`
`%|%` <- function(x, y) replace(x, is.na(x), if (length(y) == 1L) y else y[is.na(x)])

set_names <- function(x, nm = x, ...) {
  if (!missing(nm) && (is.function(nm) || is_formula(nm))) {
    nm <- as_function(nm)(names(x) %||% as.character(x), ...)
  } else if (...length() > 0L) {
    nm <- c(nm, ...)
  }
  if (!is.null(nm) && length(nm) != length(x) && length(nm) != 1L) {
    template <- "The size of `nm` (%d) must be compatible with the size of `x` (%d)."
    abort(sprintf(template, length(nm), length(x)))
  }
  names(x) <- if (!is.null(nm)) rep_len(as.character(nm), length(x))
  x
}

has_name <- function(x, name) name %in% names2(x)
is_named <- function(x) !is.null(names(x)) && all(have_name(x))
is_named2 <- function(x) length(x) == 0L || is_named(x)
has_length <- function(x, n = NULL) if (is.null(n)) length(x) > 0L else length(x) == n
rep_along <- function(along, x) rep_len(x, length(along))
rep_named <- function(names, x) set_names(rep_len(x, length(names)), names)
seq2 <- function(from, to) if (from > to) integer() else seq.int(from, to)
zap <- function() structure(list(), class = "rlang_zap")
is_zap <- function(x) inherits(x, "rlang_zap")

.typeTest <- function(types, bare = FALSE) {
  function(x, n = NULL) any(typeof(x) == types) && (is.null(n) || length(x) == n) && !(bare && is.object(x))
}

.scalarTest <- function(test) function(x) test(x, 1L)
.atomicTypes <- c("logical", "integer", "double", "complex", "character", "raw")

is_null <- function(x) is.null(x)
is_true <- function(x) identical(x, TRUE)
is_false <- function(x) identical(x, FALSE)
is_bool <- function(x) is.logical(x) && length(x) == 1L && !is.na(x)
is_na <- function(x) is_scalar_atomic(x) && is.na(x)
is_empty <- function(x) length(x) == 0L
is_function <- function(x) is.function(x)
is_environment <- function(x) is.environment(x)
is_symbolic <- function(x) is.symbol(x) || is.call(x)
is_symbol <- function(x, name = NULL) is.symbol(x) && (is.null(name) || as.character(x) %in% name)
inherits_any <- function(x, class) inherits(x, class)
inherits_all <- function(x, class) all(class %in% class(x))

is_string <- function(x, string = NULL) {
  is.character(x) && length(x) == 1L && !is.na(x) && (is.null(string) || x %in% string)
}

is_integerish <- function(x, n = NULL, finite = NULL) {
  isNumeric <- typeof(x) %in% c("integer", "double") && (is.null(n) || length(x) == n)
  isNumeric && all(x == trunc(x), na.rm = TRUE) && (is.null(finite) || finite == all(is.finite(x)))
}

is_scalar_integerish <- function(x, finite = NULL) is_integerish(x, 1L, finite)
is_bare_numeric <- .typeTest(c("integer", "double"), bare = TRUE)
is_logical <- .typeTest("logical")
is_bare_logical <- .typeTest("logical", bare = TRUE)
is_scalar_logical <- .scalarTest(is_logical)
is_integer <- .typeTest("integer")
is_bare_integer <- .typeTest("integer", bare = TRUE)
is_scalar_integer <- .scalarTest(is_integer)
is_double <- .typeTest("double")
is_bare_double <- .typeTest("double", bare = TRUE)
is_scalar_double <- .scalarTest(is_double)
is_character <- .typeTest("character")
is_bare_character <- .typeTest("character", bare = TRUE)
is_scalar_character <- .scalarTest(is_character)
is_list <- .typeTest("list")
is_bare_list <- .typeTest("list", bare = TRUE)
is_scalar_list <- .scalarTest(is_list)
is_atomic <- .typeTest(.atomicTypes)
is_bare_atomic <- .typeTest(.atomicTypes, bare = TRUE)
is_scalar_atomic <- .scalarTest(is_atomic)
is_vector <- .typeTest(c(.atomicTypes, "list"))
is_bare_vector <- .typeTest(c(.atomicTypes, "list"), bare = TRUE)
is_scalar_vector <- .scalarTest(is_vector)

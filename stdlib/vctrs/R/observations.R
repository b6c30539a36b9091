# Slicing and recycling vectors and data frames alike.

vec_init <- function(x, n = 1L) vec_take(x, rep(NA_integer_, n))
vec_seq_along <- function(x) seq_len(vec_size(x))
vec_is_empty <- function(x) vec_size(x) == 0L
vec_rep <- function(x, times) vec_take(x, rep.int(vec_seq_along(x), times))
vec_rep_each <- function(x, times) vec_take(x, rep.int(vec_seq_along(x), vec_recycle(times, vec_size(x))))

.locateNames <- function(wanted, names, what) {
  positions <- match(wanted, names)
  if (!anyNA(positions)) return(positions)
  noun <- paste0(toupper(substr(what, 1L, 1L)), substring(what, 2L))
  problem <- sprintf("%s `%s` doesn't exist.", noun, wanted[is.na(positions)][[1L]])
  title <- sprintf("Can't subset %ss that don't exist.", what)
  abort(c(title, x = problem), "vctrs_error_subscript_oob", call = NULL)
}

.locateTrue <- function(flags, n) {
  if (length(flags) == n && !anyNA(flags)) return(which(flags, useNames = FALSE))
  if (length(flags) != 1L && length(flags) != n) {
    abort(sprintf("Logical subscript must be size 1 or %d, not %d.", n, length(flags)), call = NULL)
  }
  if (n == 0L) integer() else seq_len(n)[flags]
}

vec_as_location <- function(i, n, names = NULL, what = "element") {
  if (is.logical(i)) return(.locateTrue(i, n))
  if (is.character(i) || inherits(i, "factor")) return(.locateNames(as.character(i), names, what))
  if (!any(i > n, na.rm = TRUE)) return(seq_len(n)[i])
  problem <- sprintf("Location %d doesn't exist.", as.integer(max(i, na.rm = TRUE)))
  hint <- sprintf("There are only %d %ss.", n, what)
  abort(c(sprintf("Can't subset %ss past the end.", what), i = problem, i = hint), call = NULL)
}

vec_slice <- function(x, i) {
  vec_take(x, vec_as_location(i, vec_size(x), if (is.null(dim(x))) names(x) else rownames(x)))
}

vec_assign <- function(x, i, value, value_arg = "value") {
  value <- vec_cast(value, x, x_arg = value_arg)
  if (is.data.frame(x)) return(`attributes<-`(Map(vec_assign, unclass(x), list(i), value), attributes(x)))
  if (vec_size(value) != 1L) vec_recycle(value, length(vec_as_location(i, vec_size(x))), x_arg = value_arg)
  if (is.matrix(x)) x[i, ] <- value else x[i] <- value
  x
}

`vec_slice<-` <- function(x, i, value) vec_assign(x, i, value)

vec_recycle <- function(x, size, x_arg = "input") {
  own <- vec_size(x)
  if (own == size || is.null(x)) return(x)
  if (own == 1L) return(vec_take(x, rep.int(1L, size)))
  problem <- sprintf("Can't recycle `%s` (size %d) to size %d.", x_arg, own, size)
  abort(problem, "vctrs_error_incompatible_size", call = NULL)
}

vec_size_common <- function(..., .size = NULL) .size %||% list_size_common(list2(...))

list_size_common <- function(x) {
  sizes <- list_sizes(list_drop_null(x))
  others <- sizes[sizes != 1L]
  if (length(others) == 0L) return(min(length(sizes), 1L))
  if (all(others == others[[1L]])) return(others[[1L]])
  abort(sprintf("Can't recycle inputs of size %d and %d.", others[[1L]], unique(others)[[2L]]), call = NULL)
}

vec_recycle_common <- function(..., .size = NULL) {
  lapply(list2(...), vec_recycle, vec_size_common(..., .size = .size))
}

list_drop_empty <- function(x) x[list_sizes(x) > 0L]

list_check_all_vectors <- function(x) invisible(list_sizes(x))

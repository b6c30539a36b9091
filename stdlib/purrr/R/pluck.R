as_mapper <- function(.f, ...) UseMethod("as_mapper")

as_mapper.default <- function(.f, ...) as_function(.f)

as_mapper.list <- function(.f, ..., .null = NULL, .default = .null) {
  path <- as.list(.f)
  force(.default)
  function(x, ...) .follow(x, path) %||% .default
}

as_mapper.character <- as_mapper.list

as_mapper.numeric <- as_mapper.list

.childOf <- function(x, index) {
  if (is.function(index)) return(index(x))
  if (length(index) != 1 || !(is.character(index) || is.numeric(index))) {
    stop("Each index must be one name, one position or a function.", call. = FALSE)
  }
  if (is.environment(x)) return(x[[index]])
  if (isS4(x)) return(attr(x, index, exact = TRUE))
  position <- if (is.character(index)) match(index, names(x)) else index + isTRUE(index < 0) * (length(x) + 1)
  if (!is.na(position) && position >= 1 && position <= length(x)) x[[position]]
}

.follow <- function(x, path) {
  for (index in path) x <- .childOf(x, index)
  x
}

pluck <- function(.x, ..., .default = NULL) .follow(.x, list2(...)) %||% .default

pluck_exists <- function(.x, ...) !is.null(pluck(.x, ...))

chuck <- function(.x, ...) {
  path <- list2(...)
  for (level in seq_along(path)) {
    index <- path[[level]]
    size <- length(.x)
    .x <- .childOf(.x, index)
    if (!is.null(.x)) next
    if (is.character(index)) stop("Can't find name `", index, "` in vector.")
    if (is.function(index) || abs(index) <= size) stop("Can't pluck from NULL at level ", level, ".")
    stop(sprintf("Index %d exceeds the length of plucked object (%d > %d).", level, index, size))
  }
  .x
}

assign_in <- function(x, where, value) {
  if (length(where) == 0) stop("`where` must contain at least one element.")
  index <- where[[1]]
  if (length(where) > 1) value <- assign_in(.childOf(x, index) %||% list(), where[-1], value)
  if (inherits(value, "rlang_zap")) {
    x[[index]] <- NULL
  } else if (is.null(value) && is.list(x)) {
    x[index] <- list(NULL)
  } else {
    x[[index]] <- value
  }
  x
}

`pluck<-` <- function(.x, ..., value) assign_in(.x, list2(...), value)

modify_in <- function(.x, .where, .f, ...) {
  assign_in(.x, .where, as_mapper(.f)(.follow(.x, as.list(.where)), ...))
}

attr_getter <- function(attr) {
  force(attr)
  function(x) base::attr(x, attr, exact = TRUE)
}

pluck_depth <- function(x, is_node = NULL) {
  isNode <- as_mapper(is_node %||% function(x) is.list(x) || is.expression(x))
  if (isNode(x)) return(1L + max(0L, map_int(x, pluck_depth, is_node)))
  as.integer(is.atomic(x) && !is.null(x))
}

vec_depth <- function(x) pluck_depth(x)

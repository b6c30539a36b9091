# Mapping over some of the elements, and mapping that keeps the type of the input.

.whereIf <- function(.x, .p, ...) {
  if (is.logical(.p)) {
    if (length(.p) != length(.x)) stop("`.p` must be as long as `.x`.", call. = FALSE)
    return(.p)
  }
  map_lgl(.x, .asPredicate(.p), ...)
}

.whereAt <- function(x, at) {
  if (inherits(at, "quosures")) at <- names(dplyr::select(tibble::as_tibble(map(x, ~NA)), !!!at))
  if (is.function(at) || inherits(at, "formula")) at <- as_mapper(at)(names2(x))
  if (is.character(at)) names2(x) %in% at else seq_along(x) %in% seq_along(x)[at]
}

.mapWhere <- function(.x, .chosen, .f, .else, ...) {
  result <- map(.x, identity)
  result[.chosen] <- map(result[.chosen], .f, ...)
  if (!is.null(.else)) result[!.chosen] <- map(result[!.chosen], .else, ...)
  result
}

map_if <- function(.x, .p, .f, ..., .else = NULL) .mapWhere(.x, .whereIf(.x, .p), .f, .else, ...)

map_at <- function(.x, .at, .f, ...) .mapWhere(.x, .whereAt(.x, .at), .f, NULL, ...)

.restoreShape <- function(x, results) {
  if (is.null(x)) return(NULL)
  x[] <- if (is.list(x)) results else list_simplify(results, ptype = x[0])
  x
}

modify <- function(.x, .f, ...) .restoreShape(.x, map(.x, .f, ...))

modify_if <- function(.x, .p, .f, ..., .else = NULL) .restoreShape(.x, map_if(.x, .p, .f, ..., .else = .else))

modify_at <- function(.x, .at, .f, ...) .restoreShape(.x, map_at(.x, .at, .f, ...))

modify2 <- function(.x, .y, .f, ...) {
  results <- map2(.x, .y, .f, ...)
  .restoreShape(if (length(.x) == 1) rep(.x, length(results)) else .x, results)
}

imodify <- .withIndex(modify2)

.isPlainList <- function(x) is.list(x) && (!is.object(x) || inherits(x, "list"))

.atDepth <- function(mapper) {
  function(.x, .depth, .f, ..., .ragged = .depth < 0, .is_node = NULL) {
    force(.ragged)
    .f <- as_mapper(.f, ...)
    isNode <- as_mapper(.is_node %||% is.list)
    descend <- function(node, depth) {
      if (depth == 0) return(.f(node, ...))
      if (isNode(node) || (depth == 1 && is.atomic(node))) return(mapper(node, descend, depth - 1))
      if (.ragged) .f(node, ...) else stop("List not deep enough", call. = FALSE)
    }
    descend(.x, if (.depth < 0) pluck_depth(.x, .is_node) + .depth else .depth)
  }
}

map_depth <- .atDepth(map)

modify_depth <- .atDepth(modify)

modify_tree <- function(x, ..., leaf = identity, is_node = NULL, pre = identity, post = identity) {
  check_dots_empty()
  isNode <- as_mapper(is_node %||% .isPlainList)
  visit <- function(node) {
    if (isNode(node)) as_mapper(post)(modify(as_mapper(pre)(node), visit)) else as_mapper(leaf)(node)
  }
  visit(x)
}

.spliceWhere <- function(.x, .chosen, .f, .else, ...) {
  pieces <- map(seq_along(.x), function(position) {
    step <- if (.chosen[[position]]) .f else .else
    piece <- if (is.null(step)) .x[position] else as_mapper(step)(.x[position], ...)
    if (is.list(piece)) as.list(piece) else stop("`.f(.x[[", position, "]])` must return a list.")
  })
  spliced <- do.call(c, c(list(list()), pieces))
  if (is.data.frame(.x)) tibble::as_tibble(spliced) else spliced
}

lmap <- function(.x, .f, ...) .spliceWhere(.x, rep(TRUE, length(.x)), .f, NULL, ...)

lmap_if <- function(.x, .p, .f, ..., .else = NULL) .spliceWhere(.x, .whereIf(.x, .p), .f, .else, ...)

lmap_at <- function(.x, .at, .f, ...) .spliceWhere(.x, .whereAt(.x, .at), .f, NULL, ...)

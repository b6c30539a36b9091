.checkList <- function(x) {
  if (!is.list(x)) stop("`x` must be a list, not ", class(x)[1], ".", call. = FALSE)
}

list_c <- function(x, ..., ptype = NULL) {
  .checkList(x)
  check_dots_empty()
  vctrs::list_unchop(unname(as.list(x)), ptype = ptype)
}

.isSingle <- function(x) vapply(x, function(each) vctrs::obj_is_vector(each) && NROW(each) == 1, NA)

list_simplify <- function(x, ..., strict = TRUE, ptype = NULL) {
  .checkList(x)
  if (!strict) {
    if (!all(.isSingle(x))) return(x)
    return(tryCatch(list_simplify(x, ..., ptype = ptype), vctrs_error_incompatible_type = function(cause) x))
  }
  position <- match(FALSE, .isSingle(x))
  if (!is.na(position)) {
    stop(sprintf("`x[[%d]]` must have size 1, not size %d.", position, NROW(x[[position]])), call. = FALSE)
  }
  combined <- list_c(x, ..., ptype = ptype)
  if (is.data.frame(combined) || is.null(names(x))) combined else setNames(combined, names(x))
}

.simplifyIf <- function(x, simplify, ptype) {
  if (isFALSE(simplify) || length(x) == 0) x else list_simplify(x, strict = isTRUE(simplify), ptype = ptype)
}

.checkFrames <- function(x) {
  .checkList(x)
  if (!all(vapply(x, function(each) is.null(each) || is.data.frame(each), NA))) {
    stop("Each element of `x` must be either a data frame or `NULL`.", call. = FALSE)
  }
}

list_rbind <- function(x, ..., names_to = zap(), ptype = NULL) {
  .checkFrames(x)
  check_dots_empty()
  if (length(compact(x)) == 0) return(ptype %||% data.frame())
  bound <- vctrs::vec_rbind(ptype, !!!unname(x))
  if (!is.character(names_to)) return(bound)
  bound[[names_to]] <- rep(names(x) %||% seq_along(x), vapply(x, NROW, 0L))
  bound[union(names_to, names(bound))]
}

list_cbind <- function(x, ..., name_repair = "unique", size = NULL) {
  .checkFrames(x)
  check_dots_empty()
  # A named element becomes one column that is itself a data frame.
  packed <- map2(x, names2(x), function(frame, name) {
    if (nzchar(name)) `[[<-`(frame[0], name, value = frame) else frame
  })
  bound <- dplyr::bind_cols(unname(packed), .name_repair = name_repair)
  if (!is.null(size) && nrow(bound) != size) stop("Can't recycle the columns to size ", size, ".")
  bound
}

list_flatten <- function(x, ..., is_node = NULL, name_spec = "{outer}_{inner}", name_repair = "minimal") {
  .checkList(x)
  check_dots_empty()
  isNode <- as_mapper(is_node %||% .isPlainList)
  pieces <- map2(unname(as.list(x)), names2(x), function(element, outer) {
    if (!isNode(element)) return(setNames(list(element), if (nzchar(outer)) outer))
    element <- as.list(element)
    if (!nzchar(outer) || length(element) == 0) return(element)
    inner <- names(element) %||% if (length(element) > 1) seq_along(element) else ""
    labels <- glue::glue_data(list(outer = outer, inner = inner), name_spec)
    setNames(element, ifelse(nzchar(inner), rep_len(labels, length(inner)), outer))
  })
  flat <- do.call(c, c(list(list()), pieces))
  if (is.data.frame(x)) return(structure(list2DF(flat), class = class(x)))
  if (identical(name_repair, "minimal")) flat else vctrs::vec_repair_names(flat, name_repair)
}

list_transpose <- function(x, ..., template = NULL, simplify = NA, ptype = NULL, default = NULL) {
  .checkList(x)
  check_dots_empty()
  if (length(x) == 0) return(list())
  template <- template %||% unique(unlist(lapply(x, function(row) names(row) %||% seq_along(row))))
  if (is.character(template)) names(template) <- template
  map(template, function(index) {
    setting <- function(given) if (.isPlainList(given)) .childOf(given, index) else given
    column <- lapply(x, function(row) .childOf(row, index) %||% setting(default))
    .simplifyIf(column, setting(simplify) %||% NA, setting(ptype))
  })
}

# `combine` makes an element's new value from its old one and the one given.
.updateList <- function(x, changes, combine) {
  if (length(unique(nzchar(names2(changes)))) > 1) {
    stop("`...` arguments must be either all named or all unnamed.", call. = FALSE)
  }
  removed <- vapply(changes, inherits, NA, "rlang_zap")
  indices <- names(changes) %||% seq_along(changes)
  for (position in which(!removed)) {
    x[indices[position]] <- list(combine(.childOf(x, indices[position]), changes[[position]]))
  }
  x[indices[removed]] <- NULL
  x
}

.recursing <- function(combineLeaves) {
  function(.x, ..., .is_node = NULL) {
    isNode <- as_mapper(.is_node %||% .isPlainList)
    combine <- function(old, new) {
      if (isNode(old) && isNode(new)) .updateList(old, new, combine) else combineLeaves(old, new)
    }
    .updateList(.x, list2(...), combine)
  }
}

list_assign <- function(.x, ...) .updateList(.x, list2(...), function(old, new) new)

list_modify <- .recursing(function(old, new) new)

list_merge <- .recursing(function(old, new) if (is.null(old)) new else c(old, new))

array_branch <- function(array, margin = NULL) {
  if (length(margin) == 0 || is.null(dim(array))) return(as.list(array))
  flatten(apply(array, margin, list))
}

array_tree <- function(array, margin = NULL) {
  margin <- margin %||% seq_along(dim(array) %||% 1)
  branches <- array_branch(array, margin[1])
  if (length(margin) == 1) branches else lapply(branches, array_tree, margin[-1] - (margin[-1] > margin[1]))
}

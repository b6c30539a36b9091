.checkList <- function(x) {
  if (!is.list(x)) stop("`x` must be a list, not ", class(x)[1], ".", call. = FALSE)
}

.kindOf <- function(x) {
  if (is.object(x) && !is.factor(x) && !is.character(x)) return(class(x)[1])
  if (is.factor(x)) return("character")
  if (is.numeric(x) || is.logical(x)) "number" else typeof(x)
}

.areCombinable <- function(x) {
  isUntyped <- function(each) is.null(each) || (is.logical(each) && all(is.na(each)))
  length(unique(vapply(x[!vapply(x, isUntyped, NA)], .kindOf, ""))) <= 1
}

list_c <- function(x, ..., ptype = NULL) {
  .checkList(x)
  parts <- c(list(ptype), unname(x))
  parts <- parts[!vapply(parts, is.null, NA)]
  if (!.areCombinable(parts)) stop("Can't combine the elements of `x`: their types differ.", call. = FALSE)
  if (length(parts) > 0 && is.data.frame(parts[[1]])) return(list_rbind(parts))
  if (any(vapply(parts, is.character, NA))) parts <- modify_if(parts, is.factor, as.character)
  combined <- do.call(c, parts)
  if (is.null(ptype) || is.object(ptype)) return(combined)
  cast <- `storage.mode<-`(combined, typeof(ptype))
  if (is.atomic(cast) && any(cast != combined, na.rm = TRUE)) {
    stop("Can't convert to <", typeof(ptype), "> due to loss of precision.", call. = FALSE)
  }
  cast
}

list_simplify <- function(x, ..., strict = TRUE, ptype = NULL) {
  .checkList(x)
  isSingle <- vapply(x, function(each) (is.atomic(each) || is.list(each)) && NROW(each) == 1, NA)
  if (!strict && !(all(isSingle) && .areCombinable(x))) return(x)
  if (!all(isSingle)) {
    position <- which(!isSingle)[1]
    stop(sprintf("`x[[%d]]` must have size 1, not size %d.", position, NROW(x[[position]])), call. = FALSE)
  }
  combined <- list_c(x, ptype = ptype)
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
  if (length(compact(x)) == 0) return(ptype %||% data.frame())
  bound <- dplyr::bind_rows(c(list(ptype), unname(x)))
  if (any(vapply(x, inherits, NA, "tbl_df"))) bound <- tibble::as_tibble(bound)
  if (!is.character(names_to)) return(bound)
  bound[[names_to]] <- rep(names(x) %||% seq_along(x), vapply(x, NROW, 0L))
  bound[union(names_to, names(bound))]
}

list_cbind <- function(x, ..., name_repair = "unique", size = NULL) {
  .checkFrames(x)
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
  if (name_repair == "minimal") return(flat)
  setNames(flat, names(tibble::as_tibble(map(flat, ~NA), .name_repair = name_repair)))
}

flatten <- function(.x) {
  .checkList(.x)
  pieces <- map2(unname(as.list(.x)), names2(.x), function(element, outer) {
    element <- as.list(element)
    if (length(element) == 1 && is.null(names(element)) && nzchar(outer)) names(element) <- outer
    element
  })
  do.call(c, c(list(list()), pieces))
}

flatten_lgl <- function(.x) map_lgl(flatten(.x), identity)

flatten_int <- function(.x) map_int(flatten(.x), identity)

flatten_dbl <- function(.x) map_dbl(flatten(.x), identity)

flatten_chr <- function(.x) map_chr(flatten(.x), identity)

flatten_dfr <- function(.x, .id = NULL) dplyr::bind_rows(flatten(.x), .id = .id)

flatten_df <- flatten_dfr

flatten_dfc <- function(.x) dplyr::bind_cols(flatten(.x))

transpose <- function(.l, .names = NULL) {
  if (length(.l) == 0) return(list())
  labels <- .names %||% names(.l[[1]])
  columns <- lapply(seq_along(labels %||% .l[[1]]), function(position) {
    lapply(
      .l,
      function(row) .childOf(row, if (is.null(labels) || is.null(names(row))) position else labels[position])
    )
  })
  setNames(columns, labels)
}

list_transpose <- function(x, ..., template = NULL, simplify = NA, ptype = NULL, default = NULL) {
  .checkList(x)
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

list_assign <- function(.x, ..., .is_node = NULL) .updateList(.x, list2(...), function(old, new) new)

list_modify <- .recursing(function(old, new) new)

list_merge <- .recursing(function(old, new) if (is.null(old)) new else c(old, new))

list_along <- function(x) vector("list", length(x))

as_vector <- function(.x, .type = NULL) {
  .x <- simplify(.x, .type)
  if (is.list(.x)) stop("Can't coerce `.x` to a vector.") else .x
}

simplify <- function(.x, .type = NULL) {
  fits <- if (is.null(.type)) {
    .areCombinable(.x)
  } else if (is.character(.type) && length(.type) == 1 && nzchar(.type)) {
    all(lengths(.x) == 1 & vapply(.x, is.vector, NA, .type))
  } else {
    all(lengths(.x) == length(.type) & vapply(.x, typeof, "") == typeof(.type))
  }
  if (fits && all(vapply(.x, is.atomic, NA))) unlist(.x) else .x
}

simplify_all <- function(.x, .type = NULL) map(.x, simplify, .type)

prepend <- function(x, values, before = NULL) append(x, values, (before %||% 1) - 1)

array_branch <- function(array, margin = NULL) {
  if (length(margin) == 0 || is.null(dim(array))) return(as.list(array))
  flatten(apply(array, margin, list))
}

array_tree <- function(array, margin = NULL) {
  margin <- margin %||% seq_along(dim(array) %||% 1)
  branches <- array_branch(array, margin[1])
  if (length(margin) == 1) branches else lapply(branches, array_tree, margin[-1] - (margin[-1] > margin[1]))
}

cross <- function(.l, .filter = NULL) {
  positions <- expand.grid(lapply(unname(.l), seq_along))
  combinations <- pmap(positions, function(...) map2(.l, c(...), `[[`))
  if (is.null(.filter)) return(combinations)
  discard(combinations, function(each) do.call(as_mapper(.filter), unname(each)))
}

cross2 <- function(.x, .y, .filter = NULL) cross(list(.x, .y), .filter)

cross3 <- function(.x, .y, .z, .filter = NULL) cross(list(.x, .y, .z), .filter)

cross_df <- function(.l, .filter = NULL) tibble::as_tibble(simplify_all(transpose(cross(.l, .filter))))

rerun <- function(.n, ...) {
  codes <- as.list(substitute(list(...)))[-1]
  caller <- parent.frame()
  isSingle <- length(codes) == 1 && is.null(names(codes))
  lapply(seq_len(.n), function(run) if (isSingle) eval(codes[[1]], caller) else lapply(codes, eval, caller))
}

rbernoulli <- function(n, p = 0.5) runif(n) > 1 - p

rdunif <- function(n, b, a = 1) sample.int(abs(b - a) + 1, n, replace = TRUE) + min(a, b) - 1

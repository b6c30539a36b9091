# Stacking data frames, and treating them as sets of rows.

.flattenInputs <- function(inputs) {
  pieces <- list()
  for (index in seq_along(inputs)) {
    input <- inputs[[index]]
    isCollection <- obj_is_list(input) && (!is_named(input) || all(vapply(input, .isTabular, NA)))
    pieces <- c(pieces, if (isCollection) as.list(input) else inputs[index])
  }
  list_drop_null(pieces)
}

.isTabular <- function(x) is.null(x) || is.data.frame(x) || is_named(x)

bind_rows <- function(..., .id = NULL) {
  pieces <- .flattenInputs(list2(...))
  if (length(pieces) == 0L) return(tibble())
  frames <- lapply(pieces, function(piece) {
    if (is.data.frame(piece)) return(piece)
    if (!is_named2(piece)) {
      abort("Each argument must be a data frame or a named atomic vector.", call = quote(bind_rows()))
    }
    if (!inherits(piece, "table")) return(as_tibble(as.list(piece)))
    new_tibble(lapply(as.list(unclass(piece)), structure, dim = 1L, class = "table"))
  })
  if (!is_named(frames)) names(frames) <- if (!is.null(.id)) seq_along(frames)
  dplyr_reconstruct(vec_rbind(!!!frames, .names_to = .id), frames[[1L]])
}

bind_cols <- function(..., .name_repair = "unique") {
  inputs <- list2(...)
  pieces <- list()
  for (index in seq_along(inputs)) {
    input <- inputs[[index]]
    if (is.matrix(input)) input <- as_tibble(input, .name_repair = "minimal")
    pieces <- c(pieces, if (obj_is_list(input)) input else set_names(list(input), names2(inputs)[[index]]))
  }
  pieces <- list_drop_null(pieces)
  names(pieces) <- replace(names2(pieces), vapply(pieces, is.data.frame, NA), "")
  result <- as_tibble(vec_cbind(!!!pieces, .name_repair = .name_repair), .name_repair = "minimal")
  if (length(pieces) == 0L || !is.data.frame(pieces[[1L]])) return(result)
  if (nrow(pieces[[1L]]) == nrow(result)) attr(result, "row.names") <- .row_names_info(pieces[[1L]], 0L)
  dplyr_reconstruct(result, pieces[[1L]])
}

.alignedWith <- function(y, x) {
  if (!is.data.frame(y) || !base::setequal(names(x), names(y))) {
    abort(c("`x` and `y` are not compatible.", x = "They must have the same columns."), call = parent.frame())
  }
  .columnsOf(y, names(x))
}

.distinctWhere <- function(x, keep) dplyr_reconstruct(vec_unique(vec_slice(.ungrouped(x), keep)), x)

union <- function(x, y, ...) UseMethod("union")
union.default <- function(x, y, ...) base::union(x, y, ...)
union.data.frame <- function(x, y, ...) .distinctWhere(union_all(x, y), TRUE)
union_all <- function(x, y) if (is.data.frame(x)) bind_rows(x, .alignedWith(y, x)) else vec_c(x, y)
intersect <- function(x, y, ...) UseMethod("intersect")
intersect.default <- function(x, y, ...) base::intersect(x, y, ...)
intersect.data.frame <- function(x, y, ...) .distinctWhere(x, vec_in(.columnsOf(x), .alignedWith(y, x)))
setdiff <- function(x, y, ...) UseMethod("setdiff")
setdiff.default <- function(x, y, ...) base::setdiff(x, y, ...)
setdiff.data.frame <- function(x, y, ...) .distinctWhere(x, !vec_in(.columnsOf(x), .alignedWith(y, x)))
setequal <- function(x, y, ...) UseMethod("setequal")
setequal.default <- function(x, y, ...) base::setequal(x, y, ...)
setequal.data.frame <- function(x, y, ...) nrow(symdiff(x, y)) == 0L
symdiff <- function(x, y) union(setdiff(x, y), setdiff(y, x))

all_equal <- function(target, current, ignore_col_order = TRUE, ignore_row_order = TRUE, convert = FALSE) {
  if (!base::setequal(names(target), names(current))) return("The columns have different names.")
  if (!ignore_col_order && !identical(names(target), names(current))) {
    return("The columns are in another order.")
  }
  current <- .columnsOf(current, names(target))
  target <- .columnsOf(target)
  if (!convert && !identical(lapply(target, class), lapply(current, class))) {
    return("The columns have different types.")
  }
  if (nrow(target) != nrow(current)) return("Different number of rows.")
  ids <- matrix(vec_group_index(vec_rbind(target, current))$id, ncol = 2L)
  if (!identical(sort(ids[, 1L]), sort(ids[, 2L]))) return("The rows have different values.")
  if (ignore_row_order || identical(ids[, 1L], ids[, 2L])) TRUE else "Same row values, but different order"
}

# Slicing, recycling, combining and comparing vectors and data frames alike.

vec_init <- function(x, n = 1L) vec_take(x, rep(NA_integer_, n))
vec_seq_along <- function(x) seq_len(vec_size(x))
vec_is_empty <- function(x) vec_size(x) == 0L
vec_rep <- function(x, times) vec_take(x, rep.int(vec_seq_along(x), times))
vec_rep_each <- function(x, times) vec_take(x, rep.int(vec_seq_along(x), vec_recycle(times, vec_size(x))))

vec_as_location <- function(i, n, names = NULL, ..., what = "element") {
  if (is.character(i) || is.factor(i)) {
    positions <- match(as.character(i), names)
    unknown <- as.character(i)[is.na(positions)]
    if (length(unknown) == 0L) return(positions)
    title <- paste0(toupper(substr(what, 1L, 1L)), substring(what, 2L))
    problem <- sprintf("%s `%s` doesn't exist.", title, unknown[[1L]])
    abort(
      c(sprintf("Can't subset %ss that don't exist.", what), x = problem),
      "vctrs_error_subscript_oob",
      call = NULL
    )
  }
  if (is.logical(i) && length(i) != 1L && length(i) != n) {
    abort(sprintf("Logical subscript must be size 1 or %d, not %d.", n, length(i)), call = NULL)
  }
  if (is.numeric(i) && any(i > n, na.rm = TRUE)) {
    problem <- sprintf("Location %d doesn't exist.", as.integer(max(i, na.rm = TRUE)))
    hint <- sprintf("There are only %d %ss.", n, what)
    abort(c(sprintf("Can't subset %ss past the end.", what), i = problem, i = hint), call = NULL)
  }
  if (n == 0L && is.logical(i)) integer() else seq_len(n)[i]
}

vec_slice <- function(x, i) {
  vec_take(x, vec_as_location(i, vec_size(x), if (is.null(dim(x))) names(x) else rownames(x)))
}

vec_assign <- function(x, i, value, ..., value_arg = "value") {
  value <- vec_cast(value, x, x_arg = value_arg)
  if (is.data.frame(x)) return(`attributes<-`(Map(vec_assign, unclass(x), list(i), value), attributes(x)))
  if (vec_size(value) != 1L) vec_recycle(value, length(vec_as_location(i, vec_size(x))), x_arg = value_arg)
  if (is.matrix(x)) x[i, ] <- value else x[i] <- value
  x
}

`vec_slice<-` <- function(x, i, value) vec_assign(x, i, value)

vec_recycle <- function(x, size, ..., x_arg = "input") {
  own <- vec_size(x)
  if (own == size || is.null(x)) return(x)
  if (own == 1L) return(vec_take(x, rep.int(1L, size)))
  problem <- sprintf("Can't recycle `%s` (size %d) to size %d.", x_arg, own, size)
  abort(problem, "vctrs_error_incompatible_size", call = NULL)
}

vec_size_common <- function(..., .size = NULL) {
  if (!is.null(.size)) return(.size)
  sizes <- list_sizes(list_drop_null(list2(...)))
  others <- unique(sizes[sizes != 1L])
  if (length(others) > 1L) {
    abort(sprintf("Can't recycle inputs of size %d and %d.", others[[1L]], others[[2L]]), call = NULL)
  }
  if (length(others) == 1L) others else min(length(sizes), 1L)
}

vec_recycle_common <- function(..., .size = NULL) {
  lapply(list2(...), vec_recycle, vec_size_common(..., .size = .size))
}

list_drop_empty <- function(x) x[list_sizes(x) > 0L]

.stackColumn <- function(parts, name, sizes) {
  if (length(list_drop_null(parts)) < length(parts)) {
    isAbsent <- vapply(parts, is.null, NA)
    parts[isAbsent] <- lapply(sizes[isAbsent], vec_init, x = vec_ptype_common(!!!parts))
  }
  .concatenate(parts, suffix = paste0("$", name))
}

.stackFrames <- function(frames, survey = .surveyFrames(frames)) {
  sizes <- list_sizes(frames)
  columns <- Map(.stackColumn, survey$parts, names(survey$parts), list(sizes)[length(survey$parts) > 0L])
  result <- new_data_frame(columns, sum(sizes), class = if (survey$isTibble) c("tbl_df", "tbl"))
  if (survey$isTibble) return(result)
  rowNames <- lapply(frames, .row_names_info, 0L)
  isNamed <- vapply(rowNames, is.character, NA)
  if (!any(isNamed)) return(result)
  rowNames[!isNamed] <- lapply(sizes[!isNamed], character)
  `attr<-`(result, "row.names", .uniqueNames(unlist(rowNames)))
}

.concatenate <- function(pieces, type = NULL, suffix = "") {
  if (is.null(type)) {
    plain <- .concatenatePlain(pieces)
    if (!is.null(plain)) return(plain)
  }
  pieces <- unname(list_drop_null(pieces))
  if (length(pieces) == 0L) return(type)
  survey <- .surveyFrames(pieces)
  if (!is.null(survey)) return(vec_cast(.stackFrames(pieces, survey), type))
  list_sizes(pieces)
  isUniform <- length(
    unique(lapply(pieces, function(piece) c(typeof(piece), attributes(unname(piece)))))
  ) == 1L
  if (!is.null(type) || !isUniform) {
    type <- type %||% .finalType(.commonTypeOf(set_names(pieces, paste0("..", seq_along(pieces), suffix))))
    pieces <- lapply(pieces, vec_cast, type)
  }
  type <- type %||% pieces[[1L]]
  if (is.data.frame(type)) return(.stackFrames(pieces))
  if (is.matrix(type)) return(do.call(rbind, pieces))
  if (inherits(type, "POSIXlt") || isS4(type)) return(do.call(c, pieces))
  result <- unlist(lapply(pieces, unclass), recursive = FALSE)
  kept <- attributes(type)
  attributes(result) <- c(
    list(names = names(result)), kept[!names(kept) %in% c("names", "dim", "dimnames", "tsp")]
  )
  if (inherits(result, c("table", "ts"))) unclass(result) else result
}

list_unchop <- function(x, ..., indices = NULL, ptype = NULL) {
  if (is.null(indices)) return(.concatenate(x, ptype))
  sizes <- lengths(indices)
  for (index in which(list_sizes(x) != sizes)) x[index] <- list(vec_recycle(x[[index]], sizes[[index]]))
  positions <- unlist(indices, use.names = FALSE)
  order <- integer(length(positions))
  order[positions] <- seq_along(positions)
  vec_take(.concatenate(x, ptype), order)
}

vec_c <- function(..., .ptype = NULL) {
  pieces <- list2(...)
  for (index in which(have_name(pieces))) names(pieces[[index]]) <- names(pieces)[[index]]
  .concatenate(pieces, .ptype)
}

vec_rbind <- function(..., .names_to = NULL) {
  frames <- lapply(list_drop_null(list2(...)), function(piece) {
    if (!is.data.frame(piece)) piece <- new_data_frame(as.list(piece), 1L)
    if (anyDuplicated(names(piece)) || !is_named2(piece)) vec_repair_names(piece, "unique") else piece
  })
  result <- .stackFrames(unname(frames))
  if (is.null(.names_to)) return(result)
  origin <- rep(names(frames) %||% seq_along(frames), list_sizes(frames))
  attributes <- attributes(result)
  attributes$names <- c(.names_to, names(result))
  `attributes<-`(c(list(origin), result), attributes)
}

df_list <- function(..., .size = NULL, .name_repair = "check_unique") {
  pieces <- list_drop_null(vec_recycle_common(..., .size = .size))
  columns <- list()
  for (index in seq_along(pieces)) {
    isSpread <- is.data.frame(pieces[[index]]) && !have_name(pieces)[[index]]
    columns <- c(columns, if (isSpread) as.list(pieces[[index]]) else pieces[index])
  }
  vec_repair_names(columns, .name_repair)
}

data_frame <- function(..., .size = NULL, .name_repair = "check_unique") {
  new_data_frame(
    df_list(..., .size = .size, .name_repair = .name_repair), vec_size_common(..., .size = .size)
  )
}

vec_cbind <- function(..., .size = NULL, .name_repair = "unique") {
  result <- data_frame(..., .size = .size, .name_repair = .name_repair)
  if (any(vapply(list2(...), inherits, NA, "tbl_df"))) class(result) <- c("tbl_df", "tbl", "data.frame")
  result
}

vec_unique_loc <- function(x) vec_group_index(x)$first
vec_unique <- function(x) vec_take(x, vec_unique_loc(x))
vec_unique_count <- function(x) length(vec_unique_loc(x))
vec_duplicate_any <- function(x) vec_unique_count(x) < vec_size(x)

vec_group_id <- function(x) {
  groups <- vec_group_index(x)
  structure(groups$id, n = length(groups$first))
}

vec_group_loc <- function(x) {
  groups <- vec_group_index(x)
  new_data_frame(list(key = vec_take(x, groups$first), loc = vec_group_rows(groups$id, length(groups$first))))
}

vec_split <- function(x, by) {
  groups <- vec_group_loc(by)
  new_data_frame(list(key = groups$key, val = vec_chop(x, groups$loc)))
}

# Matches column by column. A row so far is known by the first row of the haystack that equals it.
.matchFrames <- function(needles, haystack) {
  found <- vec_match(.subset2(needles, 1L), .subset2(haystack, 1L))
  if (length(needles) == 1L) return(found)
  own <- vec_match(.subset2(haystack, 1L), .subset2(haystack, 1L))
  for (index in seq_along(needles)[-1L]) {
    column <- .subset2(haystack, index)
    pairs <- own + vec_match(column, column) * as.numeric(length(own))
    found <- match(found + vec_match(.subset2(needles, index), column) * as.numeric(length(own)), pairs)
    own <- match(pairs, pairs)
  }
  found
}

vec_match <- function(needles, haystack) {
  if (is.data.frame(needles) && length(needles) > 0L && identical(names(needles), names(haystack))) {
    return(.matchFrames(needles, haystack))
  }
  isPlain <- is.null(attributes(needles)) && is.null(attributes(haystack)) && is.atomic(needles)
  if (isPlain && typeof(needles) == typeof(haystack)) return(match(needles, haystack))
  size <- vec_size(haystack)
  groups <- vec_group_index(.concatenate(list(haystack, needles)))
  positions <- groups$first[groups$id[size + vec_seq_along(needles)]]
  positions[positions > size] <- NA_integer_
  positions
}

vec_in <- function(needles, haystack) !is.na(vec_match(needles, haystack))
vec_order <- function(x, ..., direction = "asc") vec_order_by(list(x), direction == "desc", FALSE)
vec_sort <- function(x, ...) vec_take(x, vec_order(x, ...))

vec_detect_missing <- function(x) {
  if (is.data.frame(x)) return(Reduce(`&`, lapply(x, vec_detect_missing), rep(TRUE, nrow(x))))
  if (is.matrix(x)) return(rowSums(!is.na(x)) == 0)
  if (obj_is_list(x)) vapply(x, is.null, NA, USE.NAMES = FALSE) else as.vector(is.na(x))
}

vec_detect_complete <- function(x) {
  if (is.data.frame(x)) return(Reduce(`&`, lapply(x, vec_detect_complete), rep(TRUE, nrow(x))))
  if (is.matrix(x)) rowSums(is.na(x)) == 0 else !vec_detect_missing(x)
}

# Joining vectors and data frames, end to end or side by side.

.stackColumn <- function(parts, name, sizes) {
  if (length(list_drop_null(parts)) < length(parts)) {
    isAbsent <- vapply(parts, is.null, NA)
    parts[isAbsent] <- lapply(sizes[isAbsent], vec_init, x = vec_ptype_common(!!!parts))
  }
  .concatenate(parts, labels = paste0("..", seq_along(parts), "$", name))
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

.areAlike <- function(pieces) {
  length(unique(lapply(pieces, function(piece) c(typeof(piece), attributes(unname(piece)))))) == 1L
}

# Joins pieces that all have the type of `model`.
.joinAlike <- function(pieces, model) {
  if (is.data.frame(model)) return(.stackFrames(pieces))
  if (is.matrix(model)) return(do.call(rbind, pieces))
  # These keep part of each value outside their data.
  if (inherits(model, c("POSIXlt", "Period", "Interval")) || isS4(model)) return(do.call(c, pieces))
  result <- unlist(lapply(pieces, unclass), recursive = FALSE)
  kept <- attributes(model)
  kept[c("names", "dim", "dimnames", "tsp")] <- NULL
  attributes(result) <- c(list(names = names(result)), kept)
  if (inherits(result, "table")) return(structure(as.vector(result), dim = length(result), class = "table"))
  if (inherits(result, "ts")) unclass(result) else result
}

# `labels` are what to call the pieces in an error. Without them, pieces go by their names or positions.
.concatenate <- function(pieces, type = NULL, labels = names(pieces)) {
  plain <- if (is.null(type)) .concatenatePlain(pieces)
  if (!is.null(plain)) return(plain)
  present <- unname(list_drop_null(pieces))
  if (length(present) == 0L) return(type)
  survey <- .surveyFrames(present)
  if (!is.null(survey)) return(vec_cast(.stackFrames(present, survey), type))
  list_check_all_vectors(present)
  if (is.null(type) && .areAlike(present)) return(.joinAlike(present, present[[1L]]))
  type <- type %||% .finalType(.commonTypeOf(set_names(pieces, labels)))
  .joinAlike(lapply(present, vec_cast, type), type)
}

list_unchop <- function(x, ..., indices = NULL, ptype = NULL) {
  if (...length() > 0L) check_dots_empty()
  joined <- .concatenate(x, ptype)
  if (is.null(indices)) joined else vec_take(joined, .sourcesByIndex(x, indices))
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
  with_columns(result, c(set_names(list(origin), .names_to), result))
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

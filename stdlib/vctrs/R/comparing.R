# Equal, ordered and missing observations.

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

vec_match <- function(needles, haystack) {
  type <- .finalType(.commonType(needles, haystack, c("needles", "haystack")))
  vec_match_rows(vec_cast(needles, type), vec_cast(haystack, type))$found
}

vec_in <- function(needles, haystack) !is.na(vec_match(needles, haystack))

vec_order <- function(x, ..., direction = "asc") {
  check_dots_empty()
  vec_order_by(list(x), direction == "desc", FALSE)
}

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

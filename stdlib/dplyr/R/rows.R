# Verbs that choose and order rows.

.rowsMeeting <- function(data, dots, by, verb) {
  if (any(have_name(dots))) {
    index <- which(have_name(dots))[[1L]]
    hint <- sprintf("Did you mean `%s == %s`?", names(dots)[[index]], as_label(dots[[index]]))
    abort(call = call(verb), c(
      "We detected a named input.",
      i = "This usually means that you've used `=` instead of `==`.",
      i = hint
    ))
  }
  context <- .newContext(data, verb, by)
  isMet <- TRUE
  for (index in seq_along(dots)) {
    isMet <- isMet & .evalArgument(context, dots, index, function(chunks) {
      label <- paste0("..", index)
      condition <- .spreadOverRows(chunks, context, label)
      if (is.logical(condition) && NCOL(condition) == 1L) return(as.vector(condition))
      problem <- sprintf("`%s` must be a logical vector, not %s.", label, obj_type_friendly(condition))
      abort(problem, call = NULL)
    })
  }
  which(rep_len(isMet, nrow(data)))
}

filter <- function(.data, ..., .by = NULL, .preserve = FALSE) UseMethod("filter")

filter.data.frame <- function(.data, ..., .by = NULL, .preserve = FALSE) {
  rows <- .rowsMeeting(.data, quos(..., .ignore_empty = "all"), enquo(.by), "filter")
  dplyr_row_slice(.data, rows, preserve = .preserve)
}

filter_out <- function(.data, ..., .by = NULL, .preserve = FALSE) {
  rows <- .rowsMeeting(.data, quos(..., .ignore_empty = "all"), enquo(.by), "filter_out")
  dplyr_row_slice(.data, base::setdiff(seq_len(nrow(.data)), rows), preserve = .preserve)
}

desc <- function(x) -xtfrm(x)

arrange <- function(.data, ..., .by_group = FALSE) UseMethod("arrange")

arrange.data.frame <- function(.data, ..., .by_group = FALSE, .locale = NULL) {
  dots <- c(quos(!!!if (.by_group) groups(.data)), quos(..., .ignore_empty = "all"))
  isDescending <- vapply(dots, quo_is_call, NA, "desc", 1L)
  context <- .newContext(.ungrouped(.data), "arrange")
  keys <- lapply(seq_along(dots), function(index) {
    dot <- dots[[index]]
    if (isDescending[[index]]) dot <- as_quosure(quo_get_expr(dot)[[2L]], quo_get_env(dot))
    .evalArgument(context, list(dot), 1L, function(chunks) .spreadOverRows(chunks, context, "..1"))
  })
  isGiven <- lengths(keys) > 0L
  if (!any(isGiven)) return(.data)
  dplyr_row_slice(.data, vec_order_by(keys[isGiven], isDescending[isGiven], (.locale %||% "C") == "C"))
}

distinct <- function(.data, ..., .keep_all = FALSE) UseMethod("distinct")

distinct.data.frame <- function(.data, ..., .keep_all = FALSE) {
  keys <- .computeKeys(.data, quos(..., .ignore_empty = "all"), "distinct")
  vars <- if (...length() == 0L) names(.data) else c(base::setdiff(group_vars(.data), keys$vars), keys$vars)
  kept <- if (.keep_all) keys$data else .withColumns(keys$data, .subset(keys$data, vars))
  dplyr_row_slice(.forgetReading(kept), vec_unique_loc(.columnsOf(keys$data, vars)))
}

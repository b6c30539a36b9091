# Verbs that reduce each group.

.summariseColumns <- function(context, dots, checkSizes) {
  for (index in seq_along(dots)) {
    .evalColumns(context, dots, index, function(chunks, name) {
      column <- list_unchop(chunks)
      if (is.null(column)) return()
      checkSizes(list_sizes(chunks), name)
      context$summaries[[name]] <- chunks
      context$columns[[name]] <- column
    })
  }
}

.checkSingle <- function(sizes, name) {
  if (all(sizes == 1L)) return()
  problem <- sprintf("`%s` must be size 1, not %d.", name, sizes[sizes != 1L][[1L]])
  abort(c(problem, i = "To return more or less than 1 row per group, use `reframe()`."), call = NULL)
}

.summaryFrame <- function(data, keys, summaries) {
  columns <- c(keys)
  columns[names(summaries)] <- lapply(summaries, vec_take, seq_len(nrow(keys)))
  new_data_frame(columns, nrow(keys), class = if (is_tibble(data)) c("tbl_df", "tbl"))
}

# Code in a package is spared this message.
.reportGrouping <- function(vars, caller) {
  if (isFALSE(getOption("dplyr.summarise.inform")) || !identical(topenv(caller), globalenv())) return()
  template <- "`summarise()` has grouped output by %s. You can override using the `.groups` argument."
  inform(sprintf(template, toString(sQuote(vars, FALSE))))
}

summarise <- function(.data, ..., .by = NULL, .groups = NULL) UseMethod("summarise")
summarize <- summarise

summarise.data.frame <- function(.data, ..., .by = NULL, .groups = NULL) {
  context <- .newContext(.data, "summarise", enquo(.by))
  .summariseColumns(context, quos(..., .ignore_empty = "all"), .checkSingle)
  keys <- .columnsOf(context$groups, context$vars)
  result <- .summaryFrame(.data, keys, context$columns[names(context$summaries)])
  vars <- group_vars(.data)
  policy <- .groups %||% if (context$isRowwise) "keep" else "drop_last"
  kept <- switch(arg_match0(policy, c("drop_last", "drop", "keep", "rowwise"), ".groups"),
    drop_last = head(vars, -1L),
    keep = vars,
    rowwise = return(new_rowwise_df(result, .subset(result, vars)))
  )
  if (length(kept) == 0L) return(result)
  if (is.null(.groups)) .reportGrouping(kept, parent.frame())
  grouped_df(result, kept, group_by_drop_default(.data))
}

reframe <- function(.data, ..., .by = NULL) {
  context <- .newContext(.data, "reframe", enquo(.by))
  heights <- rep(1L, length(context$rows))
  .summariseColumns(context, quos(..., .ignore_empty = "all"), function(sizes, name) {
    if (any(sizes != heights & sizes != 1L & heights != 1L)) {
      abort(sprintf("Can't recycle `%s` to the size of the results before it.", name), call = NULL)
    }
    heights[sizes != 1L] <<- sizes[sizes != 1L]
  })
  summaries <- lapply(context$summaries, function(chunks) list_unchop(Map(vec_recycle, chunks, heights)))
  .summaryFrame(.data, vec_rep_each(.columnsOf(context$groups, context$vars), heights), summaries)
}

.countName <- function(name, taken) {
  if (!is.null(name)) return(name)
  name <- "n"
  while (name %in% taken) name <- paste0("n", name)
  if (name != "n") inform(sprintf("Storing counts in `%s`, as `n` already present in input", name))
  name
}

.counting <- function(wt) if (quo_is_null(wt)) quo(n()) else quo(sum(!!wt, na.rm = TRUE))
.sortByCount <- function(data, name, sort) if (sort) arrange(data, desc(!!sym(name))) else data

tally <- function(x, wt = NULL, sort = FALSE, name = NULL) {
  name <- .countName(name, group_vars(x))
  .sortByCount(summarise(x, !!name := !!.counting(enquo(wt))), name, sort)
}

add_tally <- function(x, wt = NULL, sort = FALSE, name = NULL) {
  name <- .countName(name, names(x))
  .sortByCount(mutate(x, !!name := !!.counting(enquo(wt))), name, sort)
}

.groupForCounting <- function(x, dots, drop, verb) {
  if (length(dots) == 0L) return(x)
  keys <- .computeKeys(.ungrouped(x), dots, verb)
  grouped_df(keys$data, unique(c(group_vars(x), keys$vars)), drop)
}

count <- function(x, ..., wt = NULL, sort = FALSE, name = NULL, .drop = group_by_drop_default(x)) {
  UseMethod("count")
}

count.data.frame <- function(x, ..., wt = NULL, sort = FALSE, name = NULL, .drop = group_by_drop_default(x)) {
  dplyr_reconstruct(tally(.groupForCounting(x, quos(...), .drop, "count"), {{ wt }}, sort, name), x)
}

add_count <- function(x, ..., wt = NULL, sort = FALSE, name = NULL, .drop = TRUE) {
  dplyr_reconstruct(add_tally(.groupForCounting(x, quos(...), .drop, "add_count"), {{ wt }}, sort, name), x)
}

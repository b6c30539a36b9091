# Grouped and rowwise data frames, and keeping their groups true as they change.

.tibbleClass <- c("tbl_df", "tbl", "data.frame")

.ungrouped <- function(data) {
  if (!inherits(data, c("grouped_df", "rowwise_df"))) return(data)
  attr(data, "groups") <- NULL
  class(data) <- .tibbleClass
  data
}

.columnsOf <- function(data, which = TRUE) new_tibble(.subset(data, which), nrow = nrow(data))

# Adds the unused levels of factors, within each group of the keys before them.
.keysWithEmptyLevels <- function(keys, rows = seq_len(nrow(keys))) {
  if (length(keys) == 0L) return(new_tibble(list(), nrow = 1L))
  first <- vec_take(keys[[1L]], rows)
  values <- if (is.factor(first)) {
    structure(c(seq_along(levels(first)), if (anyNA(first)) NA), levels = levels(first), class = class(first))
  } else if (length(rows) == 0L) {
    vec_init(first)
  } else {
    vec_take(first, vec_group_index(first, TRUE)$first)
  }
  members <- vec_group_rows(vec_match(first, values), vec_size(values))
  rest <- lapply(members, function(member) .keysWithEmptyLevels(keys[-1L], rows[member]))
  new_tibble(c(set_names(list(vec_rep_each(values, list_sizes(rest))), names(keys)[[1L]]), list_unchop(rest)))
}

.groupTable <- function(data, vars, drop = TRUE, sorted = TRUE) {
  keys <- .columnsOf(data, vars)
  index <- vec_group_index(keys, sorted)
  keys <- vec_take(keys, index$first)
  if (!drop && any(vapply(keys, is.factor, NA))) {
    seen <- keys
    keys <- .keysWithEmptyLevels(seen)
    index$id <- vec_match(seen, keys)[index$id]
  }
  rows <- new_list_of(vec_group_rows(index$id, nrow(keys)), integer())
  new_tibble(c(keys, list(.rows = rows)), .drop = drop)
}

new_grouped_df <- function(x, groups, ..., class = character()) {
  new_tibble(x, groups = groups, ..., class = c(class, "grouped_df"))
}

grouped_df <- function(data, vars, drop = group_by_drop_default(data)) {
  if (length(vars) == 0L) as_tibble(data) else new_grouped_df(data, .groupTable(data, vars, drop))
}

new_rowwise_df <- function(data, group_data = NULL) {
  rows <- new_list_of(as.list(seq_len(nrow(data))), integer())
  new_tibble(data, groups = new_tibble(c(group_data, list(.rows = rows))), class = "rowwise_df")
}

rowwise <- function(data, ...) {
  vars <- if (is_grouped_df(data)) group_vars(data) else eval_select(quote(c(...)), data, environment())
  new_rowwise_df(data, .subset(data, vars))
}

is_grouped_df <- function(x) inherits(x, "grouped_df")
is.grouped_df <- is_grouped_df
is.tbl <- function(x) inherits(x, "tbl")
group_by_drop_default <- function(.tbl) !isFALSE(attr(attr(.tbl, "groups"), ".drop"))

dplyr_reconstruct <- function(data, template) {
  if (.isGrouped(template)) {
    vars <- base::intersect(group_vars(template), names(data))
    if (is_grouped_df(template)) return(grouped_df(data, vars, group_by_drop_default(template)))
    return(new_rowwise_df(data, .subset(data, vars)))
  }
  kept <- attributes(template)
  kept$names <- names2(data)
  isNamed <- !is_tibble(template) && is.character(.row_names_info(data, 0L))
  kept$row.names <- if (isNamed) attr(data, "row.names") else .set_row_names(nrow(data))
  attributes(data) <- kept
  data
}

dplyr_row_slice <- function(data, i, ..., preserve = FALSE) {
  if (...length() > 0L) check_dots_empty()
  result <- vec_slice(.ungrouped(data), i)
  if (!preserve || !is_grouped_df(data)) return(dplyr_reconstruct(result, data))
  groups <- group_data(data)
  groups$.rows <- new_list_of(vec_group_rows(group_indices(data)[i], nrow(groups)), integer())
  new_grouped_df(result, groups)
}

# The same rows with other columns. Groups are found again only if their columns changed.
.withColumns <- function(data, columns) {
  result <- with_columns(data, columns)
  if (!.isGrouped(data)) return(result)
  vars <- group_vars(data)
  if (identical(columns[vars], .subset(data, vars))) result else dplyr_reconstruct(result, data)
}

# A table from readr forgets how it was read once its columns are chosen anew, as it does with `[`.
.forgetReading <- function(data) if (inherits(data, "spec_tbl_df")) data[] else data

dplyr_col_modify <- function(data, cols) {
  columns <- c(unclass(data))
  for (name in names(cols)) columns[[name]] <- vec_recycle(cols[[name]], nrow(data))
  .withColumns(data, columns)
}

.ruleOfGrouping <- "Must group by variables found in `.data`."
# Computes any of `dots` that is more than a column's name, and gives the data and all the names.
.computeKeys <- function(data, dots, verb) {
  isColumn <- !have_name(dots) & vapply(dots, quo_is_symbol, NA)
  vars <- character()
  for (index in seq_along(dots)) {
    if (isColumn[[index]]) {
      name <- as_name(dots[[index]])
      if (!name %in% names(data)) {
        problem <- sprintf("Column `%s` is not found.", name)
        rule <- if (verb == "distinct") "Must use existing variables." else .ruleOfGrouping
        abort(c(rule, x = problem), call = call(verb))
      }
      vars <- c(vars, name)
    } else {
      context <- .mutateColumns(.newContext(data, verb), dots[index])
      data <- .withColumns(data, context$columns)
      vars <- c(vars, context$made)
    }
  }
  list(data = data, vars = unique(vars))
}

group_by <- function(.data, ..., .add = FALSE, .drop = group_by_drop_default(.data)) UseMethod("group_by")

group_by.data.frame <- function(.data, ..., .add = FALSE, .drop = group_by_drop_default(.data), add = .add) {
  keys <- .computeKeys(.ungrouped(.data), quos(..., .ignore_empty = "all"), "group_by")
  grouped_df(keys$data, unique(c(if (add) group_vars(.data), keys$vars)), .drop)
}

ungroup <- function(x, ...) UseMethod("ungroup")

ungroup.data.frame <- function(x, ...) {
  if (...length() == 0L) return(.ungrouped(x))
  grouped_df(x, base::setdiff(group_vars(x), names(eval_select(quote(c(...)), x, environment()))))
}

.isGrouped <- function(data) inherits(data, c("grouped_df", "rowwise_df"))

group_data <- function(.data) {
  if (.isGrouped(.data)) return(attr(.data, "groups"))
  rows <- list(.rows = new_list_of(list(seq_len(nrow(.data))), integer()))
  if (is_tibble(.data)) new_tibble(rows) else new_data_frame(rows)
}

group_vars <- function(x) {
  labels <- if (.isGrouped(x)) names(attr(x, "groups")) else character()
  labels[-length(labels)]
}
groups <- function(x) syms(group_vars(x))
group_rows <- function(.data) group_data(.data)$.rows
group_size <- function(x) lengths(unclass(group_rows(x)))
n_groups <- function(x) nrow(group_data(x))
tbl_vars <- function(x) names(x)
tbl_nongroup_vars <- function(x) base::setdiff(names(x), group_vars(x))

group_cols <- function(vars = NULL, data = NULL) {
  match(group_vars(data %||% peek_data()), vars %||% peek_vars())
}

group_trim <- function(.tbl, .drop = group_by_drop_default(.tbl)) {
  keys <- lapply(.subset(.tbl, group_vars(.tbl)), function(key) if (is.factor(key)) droplevels(key) else key)
  grouped_df(dplyr_col_modify(.ungrouped(.tbl), keys), names(keys), .drop)
}

group_keys <- function(.tbl, ...) {
  if (...length() > 0L) .tbl <- group_by(.tbl, ...)
  `attr<-`(group_data(.tbl)[group_vars(.tbl)], ".drop", NULL)
}

group_indices <- function(.data, ...) {
  if (...length() > 0L) .data <- group_by(.data, ...)
  indices <- integer(nrow(.data))
  indices[unlist(group_rows(.data))] <- rep.int(seq_len(n_groups(.data)), group_size(.data))
  indices
}

.renamed <- function(data, labels) {
  groups <- attr(data, "groups")
  if (.isGrouped(data)) {
    names(groups) <- c(labels[match(group_vars(data), names(data))], ".rows")
    attr(data, "groups") <- groups
  }
  `attr<-`(data, "names", labels)
}

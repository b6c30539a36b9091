# Base R's operators on grouped and rowwise data frames, which keep the groups true.

tbl_sum.grouped_df <- function(x) {
  count <- format(n_groups(x), big.mark = ",")
  c("A tibble" = dim_desc(x), Groups = sprintf("%s [%s]", toString(group_vars(x)), count))
}

tbl_sum.rowwise_df <- function(x) c("A tibble" = dim_desc(x), Rowwise = toString(group_vars(x)))

as_tibble.grouped_df <- function(x, ...) new_tibble(x)

as_tibble.rowwise_df <- as_tibble.grouped_df

.regroupResult <- function(result, template) {
  if (is.data.frame(result)) dplyr_reconstruct(result, template) else result
}

`[.grouped_df` <- function(x, i, j, drop = FALSE) .regroupResult(NextMethod(), x)

`[<-.grouped_df` <- function(x, i, j, ..., value) .regroupResult(NextMethod(), x)

`[[<-.grouped_df` <- function(x, ..., value) .regroupResult(NextMethod(), x)

`$<-.grouped_df` <- function(x, name, value) dplyr_col_modify(x, set_names(list(value), name))

`names<-.grouped_df` <- function(x, value) .renamed(x, value)

`[.rowwise_df` <- `[.grouped_df`

`[<-.rowwise_df` <- `[<-.grouped_df`

`names<-.rowwise_df` <- `names<-.grouped_df`

rbind.grouped_df <- function(...) bind_rows(...)

cbind.grouped_df <- function(...) bind_cols(...)

resample <- function(data, idx) {
  if (!is.data.frame(data)) stop("`data` must be a data frame.", call. = FALSE)
  structure(list(data = data, idx = as.integer(idx)), class = "resample")
}

dim.resample <- function(x, ...) c(length(x$idx), ncol(x$data))

as.integer.resample <- function(x, ...) x$idx

as.data.frame.resample <- function(x, ...) x$data[x$idx, , drop = FALSE]

as_tibble.resample <- function(x, ...) tibble::as_tibble(as.data.frame(x), ...)

obj_sum.resample <- function(x, ...) {
  sprintf("resample [%s x %s]", format(nrow(x), big.mark = ","), format(ncol(x), big.mark = ","))
}

print.resample <- function(x, ...) {
  cat("<", obj_sum.resample(x), "> ", toString(c(head(x$idx, 10), if (nrow(x) > 10) "...")), "\n", sep = "")
}

resample_bootstrap <- function(data) resample(data, sample(nrow(data), replace = TRUE))

resample_partition <- function(data, p) {
  if (!is.numeric(p) || length(p) < 2 || is.null(names(p))) stop("`p` must be a named numeric vector.")
  if (abs(sum(p) - 1) > 1e-6) message("Rescaling `p` to sum to 1.")
  rows <- seq_len(nrow(data))
  parts <- findInterval(rows / nrow(data), c(0, head(cumsum(p / sum(p)), -1)))
  lapply(split(rows, factor(sample(parts), seq_along(p), names(p))), resample, data = data)
}

resample_permutation <- function(data, columns, idx = NULL) {
  idx <- idx %||% sample.int(nrow(data))
  structure(list(data = data, columns = columns, idx = idx), class = "permutation")
}

as.data.frame.permutation <- function(x, ...) {
  replace(x$data, x$columns, x$data[x$idx, x$columns, drop = FALSE])
}

as_tibble.permutation <- function(x, ...) tibble::as_tibble(as.data.frame(x), ...)

.numbered <- function(columns, id) {
  count <- length(columns[[1]])
  columns[[id]] <- formatC(seq_len(count), width = nchar(count), flag = "0")
  tibble::as_tibble(columns)
}

bootstrap <- function(data, n, id = ".id") {
  .numbered(list(strap = replicate(n, resample_bootstrap(data), simplify = FALSE)), id)
}

permute <- function(data, n, ..., .id = ".id") {
  columns <- names(dplyr::select(data, ...))
  .numbered(list(perm = replicate(n, resample_permutation(data, columns), simplify = FALSE)), .id)
}

.holdingOut <- function(data, tests, id) {
  trains <- lapply(tests, function(rows) resample(data, setdiff(seq_len(nrow(data)), rows)))
  .numbered(list(train = trains, test = lapply(tests, resample, data = data)), id)
}

crossv_mc <- function(data, n, test = 0.2, id = ".id") {
  shares <- c(train = 1 - test, test = test)
  tests <- replicate(n, resample_partition(data, shares)$test$idx, simplify = FALSE)
  .holdingOut(data, tests, id)
}

crossv_kfold <- function(data, k = 5, id = ".id") {
  .holdingOut(data, split(seq_len(nrow(data)), sample(rep_len(seq_len(k), nrow(data)))), id)
}

crossv_loo <- function(data, id = ".id") {
  rows <- seq_len(nrow(data))
  `[[<-`(.holdingOut(data, split(rows, rows), id), id, value = rows)
}

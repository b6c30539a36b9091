# What tidyr's functions share: selecting, and putting results together.

.selectNames <- function(selection, data, call = parent.frame()) {
  names(eval_select(selection, data, allow_rename = FALSE, error_call = call))
}

.selectDots <- function(data, ...) .selectNames(expr(c(!!!quos(...))), data, parent.frame())
.without <- function(data, labels) new_tibble(.subset(data, !names(data) %in% labels), nrow = nrow(data))
.only <- function(data, labels) new_tibble(.subset(data, labels), nrow = nrow(data))

# A tibble that keeps whatever groups of `data` remain.
.asResult <- function(columns, data, size = NULL) {
  result <- new_tibble(columns, nrow = size)
  if (is_grouped_df(data)) dplyr_reconstruct(result, data) else result
}

# As `.asResult`, but a plain data frame stays one, with its row names while it has the same rows.
.likeInput <- function(columns, data) {
  result <- new_data_frame(columns)
  if (nrow(result) == nrow(data)) attr(result, "row.names") <- .row_names_info(data, 0L)
  dplyr_reconstruct(result, data)
}

.replaceColumn <- function(data, name, replacements, remove = TRUE) {
  columns <- c(unclass(data))
  position <- match(name, names(columns))
  isKept <- !names(columns) %in% c(names(replacements), if (remove) name)
  append(columns[isKept], replacements, sum(isKept[seq_len(position)]))
}

.convertTypes <- function(columns) {
  lapply(columns, function(column) type.convert(as.character(column), as.is = TRUE))
}

# A setting, such as a function or a prototype, is one for all columns or else a list of them by name.
.settingFor <- function(setting, name) if (obj_is_list(setting)) setting[[name]] else setting

.applyByName <- function(columns, setting, apply) {
  for (name in names(columns)) {
    own <- .settingFor(setting, name)
    if (!is.null(own)) columns[[name]] <- apply(columns[[name]], own)
  }
  columns
}

.transformColumns <- function(columns, transform, ptypes = NULL) {
  transformed <- .applyByName(columns, transform, function(column, fn) as_function(fn)(column))
  .applyByName(transformed, ptypes, vec_cast)
}

tidyr_legacy <- function(nms, prefix = "V", sep = "") {
  isBlank <- !nzchar(nms)
  nms[!isBlank] <- make.unique(nms[!isBlank], sep = sep)
  nms[isBlank] <- head(base::setdiff(paste(prefix, seq_along(nms), sep = sep), nms), sum(isBlank))
  nms
}

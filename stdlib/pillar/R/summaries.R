# Short descriptions of objects.

type_sum <- function(x) UseMethod("type_sum")
type_sum.default <- function(x) vec_ptype_abbr(x)
size_sum <- function(x) UseMethod("size_sum")
size_sum.default <- function(x) if (obj_is_vector(x)) paste0("[", dim_desc(x), "]") else ""
dim_desc <- function(x) paste(.bigMark(dim(x) %||% vec_size(x)), collapse = " × ")
obj_sum <- function(x) UseMethod("obj_sum")
obj_sum.default <- function(x) trimws(paste(.namedType(x), size_sum(x)))
tbl_sum <- function(x) UseMethod("tbl_sum")
tbl_sum.default <- function(x) c("A data frame" = dim_desc(x))
tbl_sum.tbl_df <- function(x) c("A tibble" = dim_desc(x))

.bigMark <- function(count) gsub("(?<=\\d)(?=(\\d{3})+$)", ",", as.character(as.integer(count)), perl = TRUE)

.namedType <- function(x) {
  isNamedList <- is.list(x) && !is.object(x) && !is.null(names(x))
  paste0(if (isNamedList) "named ", type_sum(x))
}

.columnType <- function(x) {
  if (inherits(x, "pillar_num") && !is.null(attr(x, "pillar")$label)) return(attr(x, "pillar")$label)
  shape <- if (length(dim(x)) == 1L) "[1d]" else if (!is.null(dim(x))) sprintf("[,%d]", ncol(x))
  paste0("<", .namedType(x), shape, ">")
}

.quoteNames <- function(labels) {
  isPlain <- !is.na(labels) & make.names(labels) == labels
  labels[!isPlain] <- encodeString(labels[!isPlain], quote = "`")
  labels
}

.summaryLines <- function(summary) {
  labels <- paste0(names(summary), ":")
  ifelse(nzchar(summary), paste(.fitCells(labels, get_max_extent(labels)), summary), paste0(labels, " "))
}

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
  paste0(
    "<",
    .namedType(x),
    if (length(dim(x)) == 1L) "[1d]" else if (!is.null(dim(x))) sprintf("[,%d]", ncol(x)),
    ">"
  )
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

glimpse <- function(x, width = NULL, ...) UseMethod("glimpse")

glimpse.default <- function(x, width = NULL, max.level = 3, ...) {
  str(x, width = width %||% getOption("width"), max.level = max.level, ...)
  invisible(x)
}

.glimpseElement <- function(x) {
  if (is.null(x)) return("<NULL>")
  if (is.list(x) || !is.null(dim(x)) || !is.atomic(x)) return(paste0("[", toString(.glimpseCells(x)), "]"))
  if (length(x) == 1L) .glimpseCells(x) else paste0("<", toString(.glimpseCells(x)), ">")
}

.glimpseCells <- function(x) {
  if (length(dim(x)) > 1L) return(sprintf("<%s[%s]>", class(x)[[1L]], paste(dim(x), collapse = " x ")))
  if (is.list(x) && !inherits(x, "POSIXlt")) return(vapply(x, .glimpseElement, ""))
  if (is.character(x)) return(encodeString(x, quote = '"'))
  if (!is.factor(x)) return(format(x, trim = TRUE, justify = "none"))
  if (any(grepl(",", levels(x), fixed = TRUE))) {
    encodeString(as.character(x), quote = '"')
  } else {
    as.character(x)
  }
}

glimpse.data.frame <- function(x, width = NULL, ...) {
  width <- width %||% getOption("pillar.width") %||% getOption("width")
  if (!is.finite(width)) abort("`width` must be finite.")
  cat("Rows: ", .bigMark(nrow(x)), "\nColumns: ", .bigMark(length(x)), "\n", sep = "")
  extras <- tbl_sum(x)[-1L]
  cat(sprintf("%s: %s\n", names(extras), extras), sep = "")
  titles <- .quoteNames(names(x))
  titles <- .fitCells(titles, get_max_extent(titles))
  for (index in seq_along(x)) {
    column <- vec_take(.subset2(x, index), seq_len(min(nrow(x), width %/% 3L + 1L)))
    line <- paste("$", titles[[index]], .columnType(column), toString(.glimpseCells(column)))
    writeLines(.fitCells(line, min(width - 1L, get_max_extent(line))))
  }
  invisible(x)
}

# A data frame turned on its side, with a line for each column.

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
  if (any(grepl(",", levels(x), fixed = TRUE))) .glimpseCells(as.character(x)) else as.character(x)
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

.collector <- function(type, ...) structure(list(...), class = c(paste0("collector_", type), "collector"))

.typeOf <- function(collector) substring(class(collector)[1], 11)

col_logical <- function() .collector("logical")
col_integer <- function() .collector("integer")
col_double <- function() .collector("double")
col_number <- function() .collector("number")
col_character <- function() .collector("character")
col_guess <- function() .collector("guess")
col_skip <- function() .collector("skip")
col_date <- function(format = "") .collector("date", format = format)
col_time <- function(format = "") .collector("time", format = format)
col_datetime <- function(format = "") .collector("datetime", format = format)

col_factor <- function(levels = NULL, ordered = FALSE, include_na = FALSE) {
  .collector("factor", levels = levels, ordered = ordered, include_na = include_na)
}

print.collector <- function(x, ...) cat("<", class(x)[1], ">\n", sep = "")

.typeCodes <- c(
  logical = "l", integer = "i", double = "d", number = "n", character = "c", factor = "f", date = "D",
  time = "t", datetime = "T", guess = "?", skip = "_", skip = "-"
)

.asCollector <- function(x) {
  if (inherits(x, "collector")) return(x)
  if (!is.character(x)) stop("Some `col_types` are not S3 collector objects", call. = FALSE)
  if (x == "numeric") return(col_double())
  type <- if (x %in% names(.typeCodes)) x else names(.typeCodes)[match(x, .typeCodes)]
  if (is.na(type)) stop("Unknown shortcut: ", x, call. = FALSE)
  get(paste0("col_", type))()
}

.specification <- function(collectors, default = col_guess(), delim = NULL) {
  fields <- list(cols = lapply(collectors, .asCollector), default = .asCollector(default), delim = delim)
  structure(fields, class = "col_spec")
}

cols <- function(..., .default = col_guess(), .delim = NULL) .specification(list(...), .default, .delim)

cols_only <- function(...) cols(..., .default = col_skip())

as.col_spec <- function(x, ...) {
  if (inherits(x, "col_spec")) return(x)
  if (is.data.frame(x)) {
    types <- vapply(x, function(column) class(column)[1], "")
    known <- c(Date = "D", POSIXct = "T", hms = "t", ordered = "f")[types]
    return(.specification(ifelse(types %in% c(names(.typeCodes), "numeric"), types, known)))
  }
  isCompact <- is.character(x) && length(x) == 1 && is.null(names(x))
  do.call(cols, as.list(if (isCompact) strsplit(x, "")[[1]] else x))
}

# One collector for each of the columns with these names.
.collectorsFor <- function(spec, labels) {
  collectors <- rep(list(spec$default), length(labels))
  positions <- if (is.null(names(spec$cols))) seq_along(spec$cols) else match(names(spec$cols), labels)
  if (anyNA(positions)) {
    unknown <- toString(names(spec$cols)[is.na(positions)])
    warning("The following named parsers don't match the column names: ", unknown, call. = FALSE)
  }
  used <- which(positions <= length(labels))
  collectors[positions[used]] <- spec$cols[used]
  setNames(collectors, labels)
}

cols_condense <- function(x) {
  types <- vapply(x$cols, .typeOf, "")
  commonest <- names(which.max(table(types)))
  .specification(x$cols[types != commonest], x$cols[[match(commonest, types)]], x$delim)
}

as.character.col_spec <- function(x, ...) paste(.typeCodes[vapply(x$cols, .typeOf, "")], collapse = "")

format.col_spec <- function(x, n = Inf, condense = NULL, ...) {
  if (n == 0) return("")
  if (condense %||% (length(x$cols) > n)) x <- cols_condense(x)
  written <- function(collector) {
    settings <- sprintf("%s = %s", names(collector), vapply(unclass(collector), deparse1, ""))
    paste0("col_", .typeOf(collector), "(", toString(settings), ")")
  }
  labels <- names(x$cols) %||% character(length(x$cols))
  prefixes <- sprintf(c("`%s` = ", "%s = ")[1 + (make.names(labels) == labels)], labels)
  entries <- paste0(ifelse(nzchar(labels), prefixes, ""), vapply(x$cols, written, ""))
  default <- .typeOf(x$default)
  if (!default %in% c("guess", "skip")) entries <- c(paste(".default =", written(x$default)), entries)
  body <- if (length(entries) > 0) paste0("\n  ", paste(entries, collapse = ",\n  "), "\n")
  paste0(if (default == "skip") "cols_only(" else "cols(", body, ")\n")
}

print.col_spec <- function(x, n = Inf, condense = NULL, ...) {
  cat(format(x, n, condense))
  invisible(x)
}

str.col_spec <- function(object, ..., indent.str = "") {
  cat("\n", paste0(indent.str, " ", strsplit(format(object), "\n")[[1]], "\n"), sep = "")
}

.specificationRule <- function() {
  paste(strrep("\u2500", 2), "Column specification", strrep("\u2500", max(0, getOption("width") - 24)))
}

summary.col_spec <- function(object, ...) {
  short <- c(
    character = "chr", double = "dbl", number = "num", integer = "int", logical = "lgl", factor = "fct",
    datetime = "dttm", date = "date", time = "time"
  )
  types <- factor(vapply(object$cols, .typeOf, ""), names(short), short)
  groups <- split(names(object$cols), types, drop = TRUE)
  counts <- format(sprintf("(%d):", lengths(groups)), justify = "right")
  lines <- paste(format(names(groups)), counts, vapply(groups, toString, ""))
  room <- getOption("width")
  lines <- ifelse(nchar(lines) >= room, paste0(substr(lines, 1, room - 4), "..."), lines)
  delimiter <- if (!is.null(object$delim)) paste("Delimiter:", encodeString(object$delim, quote = '"'))
  message(paste(c(.specificationRule(), delimiter, lines), collapse = "\n"))
  invisible(object)
}

spec <- function(x) attr(x, "spec")

.withoutSpecification <- function(x) {
  structure(x, spec = NULL, problems = NULL, class = setdiff(class(x), "spec_tbl_df"))
}

`[.spec_tbl_df` <- function(x, ...) {
  x <- .withoutSpecification(x)
  NextMethod()
}

na.omit.spec_tbl_df <- function(object, ...) na.omit(.withoutSpecification(object), ...)
as.data.frame.spec_tbl_df <- function(x, ...) as.data.frame(.withoutSpecification(x), ...)

as_tibble.spec_tbl_df <- function(x, ...) tibble::as_tibble(.withoutSpecification(x), ...)

# The original keeps its problems behind a pointer, which is what `str` shows.
str.readr_problems <- function(object, ...) cat("<externalptr> \n")

problems <- function(x = .Last.value) {
  found <- attr(x, "problems")
  if (is.null(found)) return(invisible(tibble::as_tibble(.problems())))
  tibble::as_tibble(unclass(found))
}

.problems <- function(row = integer(), col = NA, expected = NA, actual = NA) {
  fields <- list(
    row = row, col = as.integer(col), expected = as.character(expected), actual = as.character(actual)
  )
  lapply(fields, rep_len, length(row))
}

stop_for_problems <- function(x) {
  count <- nrow(problems(x))
  if (count > 0) stop(count, " parsing ", ngettext(count, "failure", "failures"), call. = FALSE)
  invisible(x)
}

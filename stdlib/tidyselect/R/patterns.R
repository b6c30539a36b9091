# The selection helpers.

.matching <- function(test, match, ignoreCase, vars) {
  vars <- vars %||% peek_vars()
  if (!is.character(match) || !all(nzchar(match))) {
    abort("`match` must be a character vector of non empty strings.")
  }
  if (ignoreCase) {
    vars <- tolower(vars)
    match <- tolower(match)
  }
  unique(as.integer(unlist(lapply(match, function(text) which(test(vars, text))))))
}

starts_with <- function(match, ignore.case = TRUE, vars = NULL) {
  .matching(startsWith, match, ignore.case, vars)
}

ends_with <- function(match, ignore.case = TRUE, vars = NULL) .matching(endsWith, match, ignore.case, vars)

contains <- function(match, ignore.case = TRUE, vars = NULL) {
  .matching(function(vars, text) grepl(text, vars, fixed = TRUE), match, ignore.case, vars)
}

matches <- function(match, ignore.case = TRUE, perl = FALSE, vars = NULL) {
  .matching(function(vars, pattern) grepl(pattern, vars, ignore.case, perl), match, FALSE, vars)
}

num_range <- function(prefix, range, suffix = "", width = NULL, vars = NULL) {
  if (!is.null(width)) range <- sprintf("%0*d", as.integer(width), range)
  any_of(paste0(prefix, range, suffix), vars = vars)
}

everything <- function(vars = NULL) seq_along(vars %||% peek_vars())

last_col <- function(offset = 0L, vars = NULL) {
  count <- length(vars %||% peek_vars())
  if (offset >= count) {
    abort(sprintf("`offset` (%d) must be smaller than the number of columns (%d).", offset, count))
  }
  count - as.integer(offset)
}

all_of <- function(x) if (is.null(.current$vars)) x else .asPositions(x)

any_of <- function(x, ..., vars = NULL) {
  if (...length() > 0L) abort(c("`...` must be empty.", i = "Did you forget `c()`?"))
  vars <- vars %||% peek_vars()
  positions <- `names<-`(match(x, if (is.numeric(x)) seq_along(vars) else vars), names(x))
  positions[!is.na(positions)]
}

one_of <- function(..., .vars = NULL) {
  wanted <- c(...)
  unknown <- setdiff(wanted, .vars %||% peek_vars())
  if (length(unknown) > 0L) warn(paste("Unknown columns:", toString(paste0("`", unknown, "`"))))
  any_of(unname(wanted), vars = .vars)
}

where <- function(fn) as_function(fn)

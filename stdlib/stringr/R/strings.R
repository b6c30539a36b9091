.namedLike <- function(result, string) {
  if (length(result) == length(string)) names(result) <- names(string)
  result
}

`str_sub<-` <- function(string, start = 1L, end = -1L, omit_na = FALSE, value) {
  if (is.matrix(start)) {
    end <- start[, 2]
    start <- start[, 1]
  }
  after <- str_length(string) + 1
  start <- pmax(1, start + (start < 0) * after)
  end <- pmax(start - 1, end + (end < 0) * after)
  result <- str_c(str_sub(string, 1, start - 1), value, str_sub(string, end + 1))
  if (omit_na) result <- ifelse(is.na(result), string, result)
  .namedLike(result, string)
}

str_sub_all <- function(string, start = 1L, end = -1L) {
  if (!is.list(start)) start <- list(start)
  if (!is.list(end)) end <- list(end)
  .namedLike(unname(Map(str_sub, string, start, end)), string)
}

str_dup <- function(string, times, sep = NULL) {
  result <- strrep(str_c(string, sep), pmax(times, 0))
  result[times < 0] <- NA
  .namedLike(str_sub(result, 1, -1 - sum(nchar(sep))), string)
}

str_flatten <- function(string, collapse = "", last = NULL, na.rm = FALSE) {
  string <- as.character(if (na.rm) string[!is.na(string)] else string)
  count <- length(string)
  if (!is.null(last) && count > 1) {
    string <- c(string[seq_len(count - 2)], str_c(string[count - 1], last, string[count]))
  }
  str_c(string, collapse = collapse)
}

str_flatten_comma <- function(string, last = NULL, na.rm = FALSE) {
  if (na.rm) string <- string[!is.na(string)]
  if (length(string) == 2 && !is.null(last)) last <- sub("^,", "", last)
  str_flatten(string, ", ", last)
}

str_replace_na <- function(string, replacement = "NA") {
  replace(str_sub(string), is.na(string), replacement)
}

str_trunc <- function(string, width, side = c("right", "left", "center"), ellipsis = "...") {
  side <- match.arg(side)
  string <- str_sub(string)
  long <- which(str_length(string) > width)
  kept <- width - str_length(ellipsis)
  if (kept < 0) stop(sprintf("`width` (%d) is shorter than `ellipsis` (%d).", width, str_length(ellipsis)))
  before <- switch(side, right = kept, left = 0, center = ceiling(kept / 2))
  text <- string[long]
  ending <- str_sub(text, str_length(text) - kept + before + 1)
  string[long] <- str_c(str_sub(text, 1, before), ellipsis, ending)
  string
}

str_conv <- function(string, encoding) iconv(if (is.raw(string)) list(string) else string, encoding, "UTF-8")

.separateWords <- function(string, separator) {
  changes <- "(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})|(?<=\\p{L})(?=\\d)|(?<=\\d)(?=\\p{L})"
  spaced <- str_replace_all(string, paste0(changes, "|[^\\p{L}\\p{N}]+"), " ")
  str_replace_all(str_to_lower(str_squish(spaced)), " ", separator)
}

str_to_snake <- function(string) .separateWords(string, "_")

str_to_kebab <- function(string) .separateWords(string, "-")

str_to_camel <- function(string, first_upper = FALSE) {
  initials <- if (first_upper) "(?:^| )." else " ."
  str_replace_all(.separateWords(string, " "), initials, function(initial) str_to_upper(str_trim(initial)))
}

str_rank <- function(x, locale = "en", numeric = FALSE, ...) .collationRanks(x, locale, numeric, ...)

str_order <- function(x, decreasing = FALSE, na_last = TRUE, locale = "en", numeric = FALSE, ...) {
  order(str_rank(x, locale, numeric, ...), decreasing = decreasing, na.last = na_last)
}

str_sort <- function(x, decreasing = FALSE, na_last = TRUE, locale = "en", numeric = FALSE, ...) {
  x[str_order(x, decreasing, na_last, locale, numeric, ...)]
}

str_unique <- function(string, locale = "en", ignore_case = FALSE, ...) {
  string[!duplicated(str_rank(string, locale, ignore_case = ignore_case, ...))]
}

str_equal <- function(x, y, locale = "en", ignore_case = FALSE, ...) {
  ranks <- unname(str_rank(c(x, y), locale, ignore_case = ignore_case, ...))
  ranks[seq_along(x)] == ranks[length(x) + seq_along(y)]
}

str_glue <- function(..., .sep = "", .envir = parent.frame(), .trim = TRUE) {
  glue::glue(..., .sep = .sep, .envir = .envir, .trim = .trim)
}

str_glue_data <- function(.x, ..., .sep = "", .envir = parent.frame(), .na = "NA") {
  glue::glue_data(.x, ..., .sep = .sep, .envir = .envir, .na = .na)
}

str_interp <- function(string, env = parent.frame()) {
  force(env)
  placeholder <- "\\$(?:\\[([^\\]]*)\\])?\\{((?:[^{}]|\\{(?:[^{}]|\\{[^{}]*\\})*\\})*)\\}"
  fill <- function(format, code) {
    sprintf(paste0("%", str_replace_na(format, "s")), eval(str2lang(code), env))
  }
  str_replace_all(paste(string, collapse = ""), placeholder, function(found) {
    parts <- str_match(found, placeholder)
    mapply(fill, parts[, 2], parts[, 3])
  })
}

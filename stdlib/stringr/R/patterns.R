.pattern <- function(pattern, kind, options) {
  structure(pattern, options = options, class = c(paste0("stringr_", kind), "stringr_pattern", "character"))
}

.refuseOptions <- function(...) {
  if (...length() > 0) stop("further ICU options are not supported in Rivet", call. = FALSE)
}

regex <- function(pattern, ignore_case = FALSE, multiline = FALSE, comments = FALSE, dotall = FALSE, ...) {
  .refuseOptions(...)
  options <- list(case_insensitive = ignore_case, comments = comments, dotall = dotall, multiline = multiline)
  .pattern(pattern, "regex", options)
}

fixed <- function(pattern, ignore_case = FALSE) {
  .pattern(pattern, "fixed", list(case_insensitive = ignore_case))
}

coll <- function(pattern, ignore_case = FALSE, locale = "en", ...) {
  .refuseOptions(...)
  .pattern(pattern, "coll", list(locale = chartr("_", "-", locale), case_insensitive = ignore_case))
}

boundary <- function(type = c("character", "line_break", "sentence", "word"), skip_word_none = NA, ...) {
  .refuseOptions(...)
  type <- match.arg(type)
  if (is.na(skip_word_none)) skip_word_none <- type == "word"
  .pattern(NA_character_, "boundary", list(type = type, skip_word_none = skip_word_none))
}

`[.stringr_pattern` <- function(x, i) {
  structure(NextMethod(), options = attr(x, "options"), class = class(x))
}

str_escape <- function(string) str_replace_all(string, "([.^$\\\\|*+?{}\\[\\]()])", "\\\\\\1")

str_ends <- function(string, pattern, negate = FALSE) {
  if (!inherits(pattern, c("stringr_fixed", "stringr_coll", "stringr_boundary"))) {
    pattern[] <- str_c("(?:", pattern, ")$")
  }
  .endsWithMatch(string, pattern, negate)
}

str_which <- function(string, pattern, negate = FALSE) which(str_detect(string, pattern, negate))

str_subset <- function(string, pattern, negate = FALSE) {
  str_sub(string)[str_which(string, pattern, negate)]
}

str_remove <- function(string, pattern) str_replace(string, pattern, "")

str_remove_all <- function(string, pattern) str_replace_all(string, pattern, "")

.likePattern <- function(pattern, ignore_case) {
  translate <- function(token) {
    ifelse(token == "%", ".*", ifelse(token == "_", ".", str_escape(str_sub(token, -1))))
  }
  body <- str_replace_all(pattern, "\\\\.|[%_.^$|*+?{}()]", translate)
  regex(str_c("^", body, "$"), ignore_case = ignore_case)
}

str_like <- function(string, pattern, ignore_case = FALSE) {
  str_detect(string, .likePattern(pattern, ignore_case))
}

str_ilike <- function(string, pattern) str_like(string, pattern, ignore_case = TRUE)

str_split_fixed <- function(string, pattern, n) str_split(string, pattern, n, simplify = TRUE)

str_split_1 <- function(string, pattern) {
  if (length(string) != 1) stop("`string` must be a single string.")
  str_split(string, pattern)[[1]]
}

str_split_i <- function(string, pattern, i) {
  if (i == 0) stop("`i` must not be 0.")
  vapply(str_split(string, pattern), function(pieces) if (i > 0) pieces[i] else rev(pieces)[-i], "")
}

invert_match <- function(loc) {
  cbind(start = c(0L, loc[, "end"] + 1L), end = c(loc[, "start"] - 1L, -1L))
}

word <- function(string, start = 1L, end = start, sep = fixed(" ")) {
  pick <- function(text, start, end) {
    if (is.na(text)) return(NA_character_)
    spans <- invert_match(str_locate_all(text, sep)[[1]])
    count <- nrow(spans)
    if (start < 0) start <- max(1, count + start + 1)
    if (end < 0) end <- count + end + 1
    if (start > count || end > count || end < 1) return(NA_character_)
    str_sub(text, spans[max(start, 1), "start"], spans[end, "end"])
  }
  picked <- as.character(mapply(pick, as.character(string), start, end, USE.NAMES = FALSE))
  .namedLike(picked, string)
}

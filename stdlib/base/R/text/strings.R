casefold <- function(x, upper = FALSE) if (upper) toupper(x) else tolower(x)

# `style` is TRUE for curly quotes, "TeX", "UTF-8", or the four quotation marks themselves.
.encloseInQuotes <- function(x, style, double) {
  marks <- if (is.null(style) || isTRUE(style) || identical(style, "UTF-8")) {
    c("\u2018", "\u2019", "\u201c", "\u201d")
  } else if (identical(style, "TeX")) {
    c("`", "'", "``", "''")
  } else if (is.character(style) && length(style) >= 4L) {
    style
  } else {
    c("'", "'", "\"", "\"")
  }
  paste0(marks[1L + 2L * double], x, marks[2L + 2L * double], recycle0 = TRUE)
}

sQuote <- function(x, q = getOption("useFancyQuotes")) .encloseInQuotes(x, q, double = FALSE)

dQuote <- function(x, q = getOption("useFancyQuotes")) .encloseInQuotes(x, q, double = TRUE)

shQuote <- function(string, type = c("sh", "csh", "cmd", "cmd2")) {
  type <- match.arg(type)
  enclose <- function(text, mark) paste0(mark, text, mark, recycle0 = TRUE)
  if (type == "cmd2") return(gsub("([()%!^\"<>&|])", "^\\1", string))
  if (type == "cmd") {
    return(enclose(sub("(\\\\+)$", "\\1\\1", gsub("(\\\\*)\"", "\\1\\1\\\\\"", string)), "\""))
  }
  if (!any(grepl("'", string, fixed = TRUE))) return(enclose(string, "'"))
  if (type == "csh") return(enclose(gsub("'", "'\\''", string, fixed = TRUE), "'"))
  enclose(gsub("([\"$`\\\\])", "\\\\\\1", string), "\"")
}

`regmatches<-` <- function(x, m, invert = FALSE, value) {
  if (length(x) == 0L) return(x)
  if (!is.list(m) && isFALSE(invert)) {
    # Here `value` has an element for each string that matched, rather than for each string.
    matched <- which(m > -1L)
    if (length(matched) > 0L && length(value) == 0L) stop("must have replacement values for matches")
    value <- replace(vector("list", length(x)), matched, as.list(rep_len(value, length(matched))))
  }
  value <- rep_len(as.list(value), length(x))
  pieces <- regmatches(x, m, invert = NA)
  for (index in which(!is.na(x))) {
    parts <- pieces[[index]]
    chosen <- is.na(invert) | seq_along(parts) %% 2L == invert
    if (!any(chosen)) next
    replacement <- as.character(value[[index]])
    if (length(replacement) == 0L) stop("must have replacement values for matches")
    if (anyNA(replacement)) stop("missing replacement values are not allowed")
    parts[chosen] <- rep_len(replacement, sum(chosen))
    x[index] <- paste(parts, collapse = "")
  }
  x
}

grepRaw <- function(pattern, x, offset = 1L, ignore.case = FALSE, value = FALSE, fixed = FALSE, all = FALSE,
                    invert = FALSE) {
  if (!is.raw(x)) x <- charToRaw(as.character(x))
  if (!is.raw(pattern)) pattern <- charToRaw(as.character(pattern))
  # One character stands for each byte. A string cannot hold a zero, so U+0100 takes its place.
  spell <- function(bytes) intToUtf8(ifelse(bytes == 0L, 256L, as.integer(bytes)))
  search <- if (all) function(...) gregexpr(...)[[1L]] else regexpr
  found <- search(spell(pattern), spell(x[seq_along(x) >= offset]), ignore.case = ignore.case, fixed = fixed)
  starts <- found[found > 0L] + as.integer(offset) - 1L
  if (!value) return(starts)
  spans <- Map(seq.int, starts, length.out = attr(found, "match.length")[found > 0L])
  if (invert) return(x[!seq_along(x) %in% unlist(spans)])
  if (all) lapply(spans, function(span) x[span]) else x[unlist(spans)]
}

char.expand <- function(input, target, nomatch = stop("no match")) {
  if (length(input) != 1L) stop("'input' must have length 1")
  found <- charmatch(input, target)
  if (is.na(found)) eval(nomatch)
  target[found]
}

.EDIT_KINDS <- c("insertions", "deletions", "substitutions")

.editCosts <- function(costs) {
  table <- structure(c(1, 1, 1), names = .EDIT_KINDS)
  if (is.null(costs)) return(table)
  positions <- if (is.null(names(costs))) seq_len(3L) else pmatch(names(costs), .EDIT_KINDS)
  if (anyNA(positions)) stop("unknown cost components")
  table[positions] <- as.numeric(unlist(costs))
  table
}

# The insertions, deletions and substitutions in each edit script, as three columns.
.editCounts <- function(steps) {
  count <- function(letter) nchar(steps) - nchar(gsub(letter, "", steps, fixed = TRUE))
  cbind(count("I"), count("D"), count("S"))
}

.alignTexts <- function(source, target, costs, partial, ignore.case, fixed, useBytes) {
  if (!fixed && any(grepl("[][\\^$.|?*+(){]", source))) {
    stop("approximate matching of regular expressions is not supported in Rivet")
  }
  spell <- function(text) if (is.na(text)) text else intToUtf8(as.integer(charToRaw(text)))
  fold <- function(texts) {
    texts <- if (ignore.case) tolower(texts) else as.character(texts)
    if (useBytes) vapply(texts, spell, "") else texts
  }
  .alignStrings(fold(source), fold(target), .editCosts(costs), partial)
}

agrepl <- function(pattern, x, max.distance = 0.1, costs = NULL, ignore.case = FALSE, fixed = TRUE,
                   useBytes = FALSE) {
  pattern <- as.character(pattern)[1L]
  if (!nzchar(pattern)) stop("'pattern' must be a non-empty character string")
  bounds <- structure(rep(NA_real_, 5L), names = c("cost", "all", .EDIT_KINDS))
  given <- if (is.null(names(max.distance))) 1L else pmatch(names(max.distance), names(bounds))
  if (anyNA(given)) stop("unknown match distance components")
  bounds[given] <- unlist(max.distance)
  if (is.na(bounds[["cost"]]) && is.na(bounds[["all"]])) bounds[["all"]] <- 0.1
  # A bound below one is a fraction of the pattern's length.
  scale <- nchar(pattern) * c(max(.editCosts(costs)), 1, 1, 1, 1)
  bounds <- ceiling(ifelse(bounds < 1, bounds * scale, bounds))
  bounds[is.na(bounds)] <- Inf
  # A kind of edit that is ruled out is made too dear to be chosen.
  costs <- ifelse(bounds[.EDIT_KINDS] == 0, 1e9, .editCosts(costs))
  best <- .alignTexts(pattern, x, costs, partial = TRUE, ignore.case, fixed, useBytes)
  counts <- .editCounts(best$steps)
  colSums(t(cbind(best$cost, rowSums(counts), counts)) > bounds) == 0
}

agrep <- function(pattern, x, max.distance = 0.1, costs = NULL, ignore.case = FALSE, value = FALSE,
                  fixed = TRUE, useBytes = FALSE) {
  found <- which(agrepl(pattern, x, max.distance, costs, ignore.case, fixed, useBytes))
  if (value) as.character(x)[found] else found
}

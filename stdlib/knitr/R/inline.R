# Code within text: inline results and templates.

# Replaces each match of `pattern` with what `show` makes of the value of the code in its group.
.replaceCode <- function(lines, pattern, envir, show) {
  text <- paste(lines, collapse = "\n")
  found <- gregexpr(pattern, text, perl = TRUE)
  code <- sub(pattern, "\\1", regmatches(text, found)[[1L]], perl = TRUE)
  regmatches(text, found) <- list(vapply(code, function(one) {
    result <- withVisible(eval(parse(text = one), envir))
    if (result$visible) show(result$value) else ""
  }, ""))
  text
}

.weaveText <- function(lines, envir) {
  # In knitr text uses up a label too, which shows in the names of a child's figures.
  .nextLabel()
  pattern <- "(?<!``)`(?:r|\\{r\\})[ #]([^`]+)`"
  knit_hooks$get("text")(.replaceCode(lines, pattern, envir, function(value) {
    shown <- knit_print(value, inline = TRUE, options = opts_chunk$get())
    paste(knit_hooks$get("inline")(shown), collapse = ", ")
  }))
}

.inlineText <- function(x) {
  if (is.numeric(x) && is.double(x)) return(paste(vapply(x, .inlineNumber, ""), collapse = ", "))
  .guardMarkup(paste(as.character(x), collapse = ", "), !inherits(x, c("AsIs", "knit_asis")))
}

.inlineNumber <- function(number) {
  if (is.infinite(number)) return(paste0(if (number < 0) "-", "&infin;"))
  power <- floor(log10(abs(number)))
  digits <- getOption("digits")
  if (!is.finite(power) || abs(power) < getOption("scipen") + 4L) {
    return(format(round(number, digits), digits = 15L))
  }
  mantissa <- round(number / 10^power, digits)
  factor <- if (abs(mantissa) == 1) sub("1", "", mantissa) else paste(mantissa, "&times; ")
  paste0(factor, "10<sup>", power, "</sup>")
}

inline_expr <- function(code) sprintf("`r %s`", code)

knit_expand <- function(file, ..., text = readLines(file, warn = FALSE), delim = c("{{", "}}")) {
  if (length(delim) != 2L) stop("\"delim\" must be of length 2")
  envir <- if (...length()) list2env(list(...), parent = parent.frame()) else parent.frame()
  pattern <- sprintf("(?s)\\Q%s\\E(.+?)\\Q%s\\E", delim[1L], delim[2L])
  .replaceCode(text, pattern, envir, function(value) paste(value, collapse = ""))
}

combine_words <- function(words, sep = ", ", and = " and ", before = "", after = before,
                          oxford_comma = TRUE) {
  count <- length(words)
  if (count == 0L) return(words)
  words <- paste0(before, words, after)
  last <- if (!nzchar(and)) sep else if (count > 2L && oxford_comma) sub("  ", " ", paste0(sep, and)) else and
  text <- if (count == 1L) words else paste0(paste(words[-count], collapse = sep), last, words[count])
  structure(text, class = "knitr_text")
}

print.knitr_text <- function(x, ...) {
  cat(x, sep = "\n")
  invisible(x)
}

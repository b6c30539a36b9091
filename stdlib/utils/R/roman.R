.NUMERALS <- c(
  M = 1000L, CM = 900L, D = 500L, CD = 400L, C = 100L, XC = 90L, L = 50L, XL = 40L, X = 10L, IX = 9L, V = 5L,
  IV = 4L, I = 1L
)
.LARGEST_ROMAN <- 4999L

as.roman <- function(x) {
  if (is.character(x) || is.factor(x)) x <- .parseRoman(as.character(x))
  if (!is.numeric(x) && !all(is.na(x))) stop("cannot coerce 'x' to roman")
  numbers <- as.integer(x)
  structure(replace(numbers, which(numbers < 1L | numbers > .LARGEST_ROMAN), NA), class = "roman")
}

.parseRoman <- function(texts) {
  valid <- grepl("^M*(CM|CD|D?C{0,6})(XC|XL|L?X{0,6})(IX|IV|V?I{0,6})$", toupper(texts)) & nzchar(texts)
  # A numeral counts against the total when a larger one follows it.
  total <- function(numerals) {
    values <- .NUMERALS[numerals]
    sum(ifelse(c(diff(values) > 0L, FALSE), -values, values))
  }
  numbers <- rep.int(NA_integer_, length(texts))
  numbers[valid] <- vapply(strsplit(toupper(texts[valid]), ""), total, 0L)
  arabic <- grepl("^[0-9]+$", texts)
  numbers[arabic] <- as.integer(texts[arabic])
  invalid <- is.na(numbers) & !is.na(texts) & nzchar(texts)
  if (any(invalid)) warning("invalid roman numeral: ", paste(texts[invalid], collapse = " "))
  numbers
}

as.character.roman <- function(x, ...) {
  rest <- as.integer(x)
  texts <- character(length(rest))
  for (numeral in names(.NUMERALS)) {
    texts <- paste0(texts, strrep(numeral, rest %/% .NUMERALS[[numeral]]))
    rest <- rest %% .NUMERALS[[numeral]]
  }
  replace(texts, is.na(x), NA)
}

format.roman <- function(x, ..., justify = "left") format(as.character(x), ..., justify = justify)

print.roman <- function(x, quote = FALSE, ...) {
  if (length(x) > 0L) print(as.character(x), quote = quote, ...) else cat("<0-length roman>\n")
  invisible(x)
}

`[.roman` <- function(x, i) structure(unclass(x)[i], class = class(x))

rep.roman <- function(x, ...) structure(rep(unclass(x), ...), class = class(x))

Ops.roman <- function(e1, e2) {
  number <- function(x) unclass(if (is.character(x)) as.roman(x) else x)
  operator <- get(.Generic, baseenv())
  result <- if (missing(e2)) operator(number(e1)) else operator(number(e1), number(e2))
  if (is.logical(result)) result else as.roman(result)
}

Summary.roman <- function(..., na.rm = FALSE) {
  result <- get(.Generic, baseenv())(unlist(lapply(list(...), unclass)), na.rm = na.rm)
  if (is.logical(result)) result else as.roman(result)
}

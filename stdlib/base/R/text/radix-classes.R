# hexmode and octmode: integers that print in base 16 or 8.

.asRadixClass <- function(x, class, base) {
  if (inherits(x, class)) return(x)
  numbers <- if (is.character(x)) strtoi(x, base) else if (is.numeric(x)) `storage.mode<-`(x, "integer")
  has_fractions <- is.numeric(x) && any(numbers != x, na.rm = TRUE)
  if (is.null(numbers) || any(is.na(numbers) & !is.na(x)) || has_fractions) {
    stop(simpleError(sprintf("'x' cannot be coerced to class \"%s\"", class), sys.call(-1L)))
  }
  `class<-`(numbers, class)
}

as.hexmode <- function(x) .asRadixClass(x, "hexmode", 16L)

as.octmode <- function(x) .asRadixClass(x, "octmode", 8L)

.radixDigits <- function(x, letter, width = 0L) {
  numbers <- unclass(x)
  width <- width %||% max(0L, nchar(sprintf(paste0("%", letter), numbers[!is.na(numbers)])))
  digits <- replace(sprintf(paste0("%0*", letter), width, numbers), is.na(numbers), NA)
  `attributes<-`(digits, attributes(numbers))
}

format.hexmode <- function(x, width = NULL, upper.case = FALSE, ...) {
  .radixDigits(x, if (upper.case) "X" else "x", width)
}

format.octmode <- function(x, width = NULL, ...) .radixDigits(x, "o", width)

as.character.hexmode <- function(x, keepStr = FALSE, ...) {
  digits <- .radixDigits(x, if (inherits(x, "hexmode")) "x" else "o")
  if (keepStr) digits else as.vector(digits)
}

print.hexmode <- function(x, ...) {
  if (length(x) > 0L) print(format(x), ...) else cat("<0-length ", class(x)[1L], ">\n", sep = "")
  invisible(x)
}

`[.hexmode` <- function(x, i) `oldClass<-`(NextMethod("["), oldClass(x))

`!.hexmode` <- function(a) as.hexmode(bitwNot(as.hexmode(a)))
`&.hexmode` <- function(a, b) as.hexmode(bitwAnd(as.hexmode(a), as.hexmode(b)))
`|.hexmode` <- function(a, b) as.hexmode(bitwOr(as.hexmode(a), as.hexmode(b)))
`!.octmode` <- function(a) as.octmode(bitwNot(as.octmode(a)))
`&.octmode` <- function(a, b) as.octmode(bitwAnd(as.octmode(a), as.octmode(b)))
`|.octmode` <- function(a, b) as.octmode(bitwOr(as.octmode(a), as.octmode(b)))

as.character.octmode <- as.character.hexmode
print.octmode <- print.hexmode
`[.octmode` <- `[.hexmode`

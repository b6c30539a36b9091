# Numbers shown as the convergents of their continued fractions.

fractions <- function(x, cycles = 10, max.denominator = 2000, ...) {
  x <- .plainNumbers(x)
  parts <- vapply(as.vector(x), stats:::.nearestRatio, c(0, 0), cycles, max.denominator)
  text <- paste0(parts[1L, ], ifelse(parts[2L, ] == 1, "", paste0("/", parts[2L, ])))
  x[] <- parts[1L, ] / parts[2L, ]
  structure(x, fracs = text, class = c("fractions", class(x)))
}

.plainNumbers <- function(x) if (is.fractions(x)) structure(unclass(x), fracs = NULL) else x

rational <- function(x, ...) .plainNumbers(fractions(x, ...))
is.fractions <- function(f) inherits(f, "fractions")
as.fractions <- function(x) if (is.fractions(x)) x else fractions(x)

as.character.fractions <- function(x, ...) structure(attr(x, "fracs"), dim = dim(x), dimnames = dimnames(x))

print.fractions <- function(x, ...) {
  text <- format(attr(x, "fracs"), justify = "right")
  attributes(text) <- attributes(.plainNumbers(x))
  print(text, quote = FALSE, ...)
  invisible(x)
}

Ops.fractions <- function(e1, e2) {
  operator <- get(.Generic)
  result <- if (missing(e2)) operator(.plainNumbers(e1)) else operator(.plainNumbers(e1), .plainNumbers(e2))
  if (is.numeric(result)) fractions(result) else result
}

Math.fractions <- function(x, ...) fractions(get(.Generic)(.plainNumbers(x), ...))

Summary.fractions <- function(..., na.rm = FALSE) {
  fractions(do.call(.Generic, c(lapply(list(...), .plainNumbers), na.rm = na.rm)))
}

t.fractions <- function(x) fractions(t(.plainNumbers(x)))
`[.fractions` <- function(x, ...) fractions(.plainNumbers(x)[...])
`[<-.fractions` <- function(x, ..., value) fractions(`[<-`(.plainNumbers(x), ..., value = value))

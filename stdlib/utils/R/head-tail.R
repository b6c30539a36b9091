# The first and last parts of objects whose rows need labels.

tail.array <- function(x, n = 6L, keepnums = TRUE, addrownums, ...) {
  if (!missing(addrownums)) keepnums <- addrownums
  part <- tail.default(x, n)
  if (!keepnums || length(dim(x)) == 1L) return(part)
  labels <- dimnames(part) %||% vector("list", length(dim(x)))
  for (axis in which(vapply(labels, is.null, NA) & !is.na(n[seq_along(labels)]))) {
    numbers <- sprintf(c("[%d,]", "[,%d]", "%d")[min(axis, 3L)], tail(seq_len(dim(x)[axis]), n[axis]))
    labels[[axis]] <- if (axis == 1L) format(numbers, justify = "right") else numbers
  }
  if (any(lengths(labels) > 0L)) dimnames(part) <- labels
  part
}

tail.matrix <- tail.array

tail.table <- tail.array

.numberedCode <- function(x) {
  lines <- deparse(x)
  matrix(lines, dimnames = list(seq_along(lines), ""))
}

head.function <- function(x, n = 6L, ...) noquote(head(.numberedCode(x), n))

tail.function <- function(x, n = 6L, ...) noquote(tail(.numberedCode(x), n))

# The formatted table with all its headings, and the rows of counts that `end` picks.
.ftableEnd <- function(x, n, end) {
  cells <- format(x)
  headings <- nrow(cells) - nrow(x)
  cells <- cells[c(seq_len(headings), headings + end(seq_len(nrow(x)), n[1L])), , drop = FALSE]
  noquote(matrix(cells, nrow(cells), dimnames = list(character(nrow(cells)), character(ncol(cells)))))
}

head.ftable <- function(x, n = 6L, ...) .ftableEnd(x, n, head)

tail.ftable <- function(x, n = 6L, ...) .ftableEnd(x, n, tail)

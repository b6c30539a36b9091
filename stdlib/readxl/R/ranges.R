# Rectangles of cells. A corner is a row and a column, and NA leaves that side open.

cell_limits <- function(ul = c(NA, NA), lr = c(NA, NA), sheet = NA_character_) {
  structure(list(ul = as.integer(ul), lr = as.integer(lr), sheet = sheet), class = c("cell_limits", "list"))
}

.ends <- function(x) if (anyNA(x)) x[c(1L, length(x))] else range(x)

.columnNumbers <- function(letters) {
  digits <- lapply(strsplit(toupper(letters), ""), match, LETTERS)
  vapply(digits, function(digit) sum(digit * 26^(rev(seq_along(digit)) - 1)), 0)
}

cell_rows <- function(x) cell_limits(c(.ends(x)[1L], NA), c(.ends(x)[2L], NA))

cell_cols <- function(x) {
  if (is.character(x)) x <- .columnNumbers(unlist(strsplit(x, ":", fixed = TRUE)))
  cell_limits(c(NA, .ends(x)[1L]), c(NA, .ends(x)[2L]))
}

anchored <- function(anchor = "A1", dim = c(1L, 1L)) cell_limits(.corner(anchor), .corner(anchor) + dim - 1L)

# "B3", "$B$3" or "R3C2".
.corner <- function(text) {
  text <- gsub("$", "", toupper(text), fixed = TRUE)
  if (grepl("^R[0-9]+C[0-9]+$", text)) return(as.integer(strsplit(text, "[RC]")[[1L]][-1L]))
  if (!grepl("^[A-Z]{1,3}[0-9]{1,7}$", text)) {
    stop("Can't guess format of this cell reference:\n", text, call. = FALSE)
  }
  c(as.integer(sub("^[A-Z]+", "", text)), .columnNumbers(sub("[0-9]+$", "", text)))
}

.asLimits <- function(range) {
  if (inherits(range, "cell_limits")) return(range)
  sheet <- if (grepl("!", range, fixed = TRUE)) {
    gsub("^'|'$", "", sub("![^!]*$", "", range))
  } else {
    NA_character_
  }
  corners <- vapply(strsplit(sub(".*!", "", range), ":", fixed = TRUE)[[1L]], .corner, c(0, 0))
  cell_limits(apply(corners, 1L, min), apply(corners, 1L, max), sheet)
}

glue <- function(..., .envir = parent.frame()) glue_data(NULL, ..., .envir = .envir)

glue_data <- function(.x, ..., .sep = "", .envir = parent.frame(), .open = "{", .close = "}", .na = "NA",
                      .null = character(), .comment = "#", .literal = FALSE,
                      .transformer = identity_transformer, .trim = TRUE) {
  scope <- if (is.environment(.x)) .x else if (is.null(.x)) .envir else list2env(as.list(.x), parent = .envir)
  labels <- ...names()
  named <- which(nzchar(labels))
  if (length(named) > 0) scope <- new.env(parent = scope)
  # A named argument sees the data and the arguments before it.
  for (position in named) {
    code <- substitute(list(...))[[position + 1]]
    usesScope <- any(all.vars(code) %in% c(names(.x), names(scope)))
    scope[[labels[position]]] <- if (usesScope) eval(code, scope) else ...elt(position)
  }
  parts <- list()
  for (position in seq_len(...length())) {
    if (!position %in% named) parts[[length(parts) + 1]] <- ...elt(position) %||% .null
  }
  if (any(lengths(parts) == 0)) return(as_glue(character()))
  if (any(lengths(parts) != 1)) stop("All unnamed arguments must be length 1", call. = FALSE)
  template <- paste(vapply(parts, as.character, ""), collapse = .sep)
  if (.trim) template <- trim(template)
  pieces <- as.list(.splitTemplate(template, .open, .close, c(.comment, "")[1], .literal))
  for (position in 2 * seq_len(length(pieces) %/% 2)) {
    pieces[[position]] <- as.character(.transformer(pieces[[position]], scope) %||% .null)
  }
  .joinPieces(pieces, .na)
}

.joinPieces <- function(pieces, missing) {
  sizes <- lengths(pieces)
  if (any(sizes == 0)) return(as_glue(character()))
  if (any(sizes != 1 & sizes != max(sizes))) stop("Variables must be length 1 or ", max(sizes), call. = FALSE)
  if (!anyNA(pieces, recursive = TRUE)) return(as_glue(do.call(paste0, pieces)))
  filled <- lapply(pieces, function(piece) replace(piece, is.na(piece), missing %||% ""))
  joined <- do.call(paste0, filled)
  if (is.null(missing)) joined[Reduce(`|`, lapply(pieces, is.na))] <- NA
  as_glue(joined)
}

identity_transformer <- function(text, envir = parent.frame()) {
  # Most placeholders are plain names, which need no parser.
  eval(if (make.names(text) == text) as.name(text) else parse(text = text, keep.source = FALSE), envir)
}

glue_safe <- function(..., .envir = parent.frame()) glue(..., .envir = .envir, .transformer = get)

glue_data_safe <- function(.x, ..., .envir = parent.frame()) {
  glue_data(.x, ..., .envir = .envir, .transformer = get)
}

glue_collapse <- function(x, sep = "", width = Inf, last = "") {
  count <- length(x)
  if (anyNA(x)) return(as_glue(NA_character_))
  joined <- if (nzchar(last) && count > 1) {
    paste0(paste(x[-count], collapse = sep), last, x[count])
  } else {
    paste(x, collapse = sep)
  }
  as_glue(if (nchar(joined) > width) paste0(substr(joined, 1, width - 3), "...") else joined)
}

.quoteWith <- function(x, mark) encodeString(as.character(x), quote = mark, na.encode = FALSE)

single_quote <- function(x) .quoteWith(x, "'")

double_quote <- function(x) .quoteWith(x, '"')

backtick <- function(x) .quoteWith(x, "`")

as_glue <- function(x, ...) `class<-`(if (is.character(x)) x else as.character(x), c("glue", "character"))

as.character.glue <- function(x, ...) unclass(x)

print.glue <- function(x, ..., sep = "\n") {
  if (length(x) > 0) writeLines(paste(unclass(x), collapse = sep))
  invisible(x)
}

`[.glue` <- function(x, i, ...) as_glue(NextMethod())

`[[.glue` <- function(x, i, ...) as_glue(NextMethod())

`+.glue` <- function(e1, e2) as_glue(paste0(e1, e2))

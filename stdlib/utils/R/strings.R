adist <- function(x, y = NULL, costs = NULL, counts = FALSE, fixed = TRUE, partial = !fixed,
                  ignore.case = FALSE, useBytes = FALSE) {
  y <- y %||% x
  best <- base:::.alignTexts(x, y, costs, partial, ignore.case, fixed, useBytes)
  shape <- c(length(x), length(y))
  labels <- list(names(x), names(y))
  as_table <- function(values) array(values, shape, if (length(unlist(labels)) > 0L) labels)
  distances <- as_table(best$cost)
  if (!counts) return(distances)
  edits <- base:::.editCounts(best$steps)
  attr(distances, "counts") <- array(edits, c(shape, 3L), c(labels, list(c("ins", "del", "sub"))))
  if (!partial) return(structure(distances, trafos = as_table(best$steps)))
  offsets <- array(c(best$first, best$last), c(shape, 2L), c(labels, list(c("first", "last"))))
  structure(distances, offsets = offsets)
}

glob2rx <- function(pattern, trim.head = FALSE, trim.tail = TRUE) {
  literal <- gsub("([.([{])", "\\\\\\1", pattern)
  expression <- paste0("^", gsub("*", ".*", chartr("?", ".", literal), fixed = TRUE), "$", recycle0 = TRUE)
  if (trim.tail) expression <- sub("\\.\\*\\$$", "", expression)
  if (trim.head) expression <- sub("^\\^\\.\\*", "", expression)
  expression
}

strcapture <- function(pattern, x, proto, perl = FALSE, useBytes = FALSE) {
  found <- regmatches(x, regexec(pattern, x, perl = perl, useBytes = useBytes))
  if (any(lengths(found) > 0L & lengths(found) != length(proto) + 1L)) {
    stop("The number of captures in 'pattern' != 'length(proto)'")
  }
  columns <- lapply(seq_along(proto), function(group) {
    texts <- vapply(found, `[`, "", group + 1L, USE.NAMES = FALSE)
    match.fun(paste0("as.", class(proto[[group]])[1L]))(texts)
  })
  as.data.frame(structure(columns, names = names(proto)), optional = TRUE)
}

URLencode <- function(URL, reserved = FALSE, repeated = FALSE) {
  unsafe <- if (reserved) "[^A-Za-z0-9._~-]" else "[^][!$&'()*+,;=:/?@#A-Za-z0-9._~-]"
  escape <- function(character) paste0("%", toupper(charToRaw(character)), collapse = "")
  pending <- repeated | !grepl("%[[:xdigit:]]{2}", URL)
  found <- gregexpr(unsafe, URL[pending])
  regmatches(URL[pending], found) <- lapply(regmatches(URL[pending], found), vapply, escape, "")
  unname(URL)
}

URLdecode <- function(URL) {
  unescape <- function(run) rawToChar(as.raw(strtoi(strsplit(run, "%")[[1L]][-1L], 16L)))
  found <- gregexpr("(%[[:xdigit:]]{2})+", URL)
  regmatches(URL, found) <- lapply(regmatches(URL, found), vapply, unescape, "")
  unname(URL)
}

formatUL <- function(items, label = "*", offset = 0, width = 0.9 * getOption("width")) {
  .formatItems(items, rep_len(label, length(items)), offset, width)
}

formatOL <- function(items, type = c("arabic", "Alph", "alph", "Roman", "roman"), offset = 0, start = 1,
                     width = 0.9 * getOption("width")) {
  aliases <- c(`1` = "arabic", A = "Alph", a = "alph", I = "Roman", i = "roman")
  type <- if (type[1L] %in% names(aliases)) aliases[[type]] else match.arg(type)
  numbers <- seq.int(start, length.out = length(items))
  labels <- switch(type,
    arabic = numbers,
    Alph = LETTERS[numbers],
    alph = letters[numbers],
    Roman = as.character(as.roman(numbers)),
    roman = tolower(as.roman(numbers))
  )
  if (anyNA(labels)) stop("too many list items")
  .formatItems(items, paste0(labels, "."), offset, width)
}

.formatItems <- function(items, labels, offset, width) {
  if (length(items) == 0L) return(character())
  leads <- paste0(strrep(" ", offset), format(labels, justify = "right"), " ")
  margin <- nchar(leads[1L], "width")
  lines <- strwrap(items, width = width - margin, simplify = FALSE)
  paste0(leads, vapply(lines, paste, "", collapse = paste0("\n", strrep(" ", margin))))
}

charClass <- function(x, class) {
  characters <- if (is.character(x)) strsplit(x, "")[[1L]] else intToUtf8(x, multiple = TRUE)
  grepl(sprintf("[[:%s:]]", class), characters)
}

# Cutting text into a fixed number of pieces, for the `separate` family and for the names of pivots.

# Unlike `strsplit`, this keeps a last piece that is empty. An empty pattern also matches before the text.
.splitText <- function(text, pattern, fixed = FALSE) {
  text <- as.character(text)
  pieces <- strsplit(text, pattern, fixed = fixed, perl = !fixed)
  if (!nzchar(pattern)) return(lapply(pieces, function(letters) c(if (!anyNA(letters)) "", letters)))
  isOpen <- if (fixed) endsWith(text, pattern) else grepl(sprintf("(?:%s)$", pattern), text, perl = TRUE)
  open <- which(isOpen | !nzchar(text))
  pieces[open] <- lapply(pieces[open], c, "")
  pieces
}

.mergeExtraPieces <- function(pieces, text, pattern, count, fixed) {
  for (index in which(lengths(pieces) > count)) {
    found <- gregexpr(pattern, text[[index]], fixed = fixed, perl = !fixed)[[1L]]
    start <- c(1L, found + attr(found, "match.length"))[[count]]
    pieces[[index]] <- c(pieces[[index]][seq_len(count - 1L)], substring(text[[index]], start))
  }
  pieces
}

.namedPieces <- function(columns, into) set_names(columns, into)[!is.na(into)]

.reportPieces <- function(rows, policy, count, problem) {
  if (length(rows) == 0L || !policy %in% c("warn", "error")) return()
  listed <- toString(c(head(rows, 20L), if (length(rows) > 20L) "..."))
  text <- sprintf("Expected %d pieces. %s in %d rows [%s].", count, problem[[policy]], length(rows), listed)
  if (policy == "warn") warn(text) else abort(text, call = NULL)
}

.splitAt <- function(text, positions) {
  size <- nchar(text)
  cuts <- c(list(0L), lapply(positions, function(at) if (at >= 0) at else pmax(0L, size + at)), list(size))
  Map(function(before, last) substring(text, before + 1L, last), cuts[-length(cuts)], cuts[-1L])
}

.splitInto <- function(text, into, separator, extra = "warn", fill = "warn", fixed = FALSE) {
  text <- as.character(text)
  if (is.numeric(separator)) return(.namedPieces(.splitAt(text, separator), into))
  pieces <- .splitText(text, separator, fixed)
  count <- length(into)
  if (extra == "merge") pieces <- .mergeExtraPieces(pieces, text, separator, count, fixed)
  sizes <- lengths(pieces)
  long <- which(sizes > count)
  short <- which(sizes < count & !is.na(text))
  .reportPieces(long, extra, count, c(warn = "Additional pieces discarded", error = "Too many"))
  .reportPieces(short, fill, count, c(warn = "Missing pieces filled with `NA`", error = "Too few"))
  flat <- as.character(unlist(pieces))
  starts <- cumsum(sizes) - sizes
  shift <- if (fill == "left") pmax(count - sizes, 0L) else 0L
  .namedPieces(into = into, lapply(seq_len(count), function(index) {
    place <- index - shift
    flat[replace(starts + place, place < 1L | place > sizes, NA)]
  }))
}

.captureGroups <- function(text, into, pattern) {
  text <- as.character(text)
  found <- regexpr(pattern, text, perl = TRUE)
  starts <- attr(found, "capture.start")
  if (NCOL(starts) != length(into) || is.null(starts)) {
    abort(sprintf("`regex` should define %d groups.", length(into)), call = NULL)
  }
  ends <- starts + attr(found, "capture.length") - 1L
  text[found %in% -1L] <- NA
  pieces <- lapply(seq_along(into), function(group) substring(text, starts[, group], ends[, group]))
  lapply(set_names(unique(into[!is.na(into)])), function(name) {
    own <- pieces[into %in% name]
    if (length(own) == 1L) own[[1L]] else do.call(paste0, own)
  })
}

# Splitting text columns apart and pasting them together.

# Unlike `strsplit`, this keeps a last piece that is empty.
.splitText <- function(text, pattern, fixed = FALSE) {
  text <- as.character(text)
  pieces <- strsplit(text, pattern, fixed = fixed, perl = !fixed)
  isOpen <- if (fixed) {
    endsWith(text, pattern)
  } else {
    nzchar(pattern) & grepl(sprintf("(?:%s)$", pattern), text, perl = TRUE)
  }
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
  lapply(
    seq_len(length(positions) + 1L), function(index) substring(text, cuts[[index]] + 1L, cuts[[index + 1L]])
  )
}

.splitInto <- function(text, into, separator, extra = "warn", fill = "warn", fixed = FALSE) {
  text <- as.character(text)
  if (is.numeric(separator)) return(.namedPieces(.splitAt(text, separator), into))
  pieces <- .splitText(text, separator, fixed)
  count <- length(into)
  if (extra == "merge") pieces <- .mergeExtraPieces(pieces, text, separator, count, fixed)
  sizes <- lengths(pieces)
  .reportPieces(
    which(sizes > count), extra, count, c(warn = "Additional pieces discarded", error = "Too many")
  )
  .reportPieces(
    which(sizes < count & !is.na(text)),
    fill,
    count,
    c(warn = "Missing pieces filled with `NA`", error = "Too few")
  )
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

separate <- function(data, col, into, sep = "[^[:alnum:]]+", remove = TRUE, convert = FALSE, extra = "warn",
                     fill = "warn", ...) {
  name <- vars_pull(names(data), {{ col }})
  pieces <- .splitInto(.subset2(data, name), into, sep, extra, fill)
  .likeInput(.replaceColumn(data, name, if (convert) .convertTypes(pieces) else pieces, remove), data)
}

extract <- function(data, col, into, regex = "([[:alnum:]]+)", remove = TRUE, convert = FALSE, ...) {
  name <- vars_pull(names(data), {{ col }})
  pieces <- .captureGroups(.subset2(data, name), into, regex)
  .likeInput(.replaceColumn(data, name, if (convert) .convertTypes(pieces) else pieces, remove), data)
}

extract_numeric <- function(x) as.numeric(gsub("[^0-9.-]+", "", as.character(x)))

unite <- function(data, col, ..., sep = "_", remove = TRUE, na.rm = FALSE) {
  name <- as_string(ensym(col))
  sources <- if (...length() == 0L) names(data) else .selectDots(data, ...)
  texts <- lapply(unname(.subset(data, sources)), as.character)
  joinPresent <- function(left, right) {
    ifelse(is.na(left), right, ifelse(is.na(right), left, paste(left, right, sep = sep)))
  }
  united <- if (na.rm) Reduce(joinPresent, texts) %|% "" else do.call(paste, c(texts, sep = sep))
  isKept <- !names(data) %in% c(name, if (remove) sources)
  before <- sum(isKept[seq_len(min(match(sources, names(data))) - 1L)])
  .likeInput(append(.subset(data, isKept), set_names(list(united), name), before), data)
}

.separateWider <- function(data, selection, separator, repair, remove, split) {
  columns <- .selectNames(selection, data)
  packed <- lapply(set_names(columns), function(name) {
    new_tibble(c(split(.subset2(data, name)), if (!remove) .subset(data, name)))
  })
  unpack(dplyr_col_modify(data, packed), all_of(columns), names_sep = separator, names_repair = repair)
}

.shortfall <- function(policy) {
  c(
    error = "error", align_start = "right", align_end = "left"
  )[[arg_match0(policy[[1L]], c("error", "align_start", "align_end"), "too_few")]]
}

separate_wider_delim <- function(data, cols, delim, ..., names = NULL, names_sep = NULL,
                                 names_repair = "check_unique",
                                 too_few = "error", too_many = "error", cols_remove = TRUE) {
  if (is.null(names) && is.null(names_sep)) abort("Must specify at least one of `names` or `names_sep`.")
  extra <- arg_match0(too_many, c("error", "drop", "merge"))
  isFixed <- !inherits(delim, "stringr_regex")
  .separateWider(data, enquo(cols), names_sep, names_repair, cols_remove, function(text) {
    into <- names %||% as.character(seq_len(max(lengths(.splitText(text, delim, isFixed)))))
    .splitInto(text, into, delim, extra, .shortfall(too_few), isFixed)
  })
}

separate_wider_position <- function(data, cols, widths, ..., names_sep = NULL, names_repair = "check_unique",
                                    too_few = "error", too_many = "error", cols_remove = TRUE) {
  extra <- arg_match0(too_many, c("error", "drop"))
  .separateWider(data, enquo(cols), names_sep, names_repair, cols_remove, function(text) {
    .reportPieces(
      which(nchar(text) < sum(widths)), .shortfall(too_few), length(widths), c(error = "Too few characters")
    )
    .reportPieces(which(nchar(text) > sum(widths)), extra, length(widths), c(error = "Too many characters"))
    pieces <- lapply(.splitAt(as.character(text), cumsum(widths))[seq_along(widths)], na_if, "")
    set_names(pieces, names2(widths))[have_name(widths)]
  })
}

separate_wider_regex <- function(data, cols, patterns, ..., names_sep = NULL, names_repair = "check_unique",
                                 too_few = "error", cols_remove = TRUE) {
  parts <- sprintf(ifelse(have_name(patterns), "(%s)", "(?:%s)"), patterns)
  whole <- paste0("^", paste(parts, collapse = ""), "$")
  partial <- paste0("^", paste0("(?:", parts, collapse = ""), strrep(")?", length(parts)))
  .separateWider(data, enquo(cols), names_sep, names_repair, cols_remove, function(text) {
    into <- names(patterns)[have_name(patterns)]
    short <- which(!grepl(whole, text, perl = TRUE) & !is.na(text))
    .reportPieces(short, .shortfall(too_few), length(parts), c(error = "No match"))
    pieces <- .captureGroups(text, into, whole)
    if (length(short) == 0L) return(pieces)
    Map(replace, pieces, list(short), lapply(.captureGroups(text[short], into, partial), na_if, ""))
  })
}

.separateLonger <- function(data, columns, split, keepEmpty = FALSE) {
  unchop(
    dplyr_col_modify(data, lapply(.subset(data, columns), split)), all_of(columns), keep_empty = keepEmpty
  )
}

separate_longer_delim <- function(data, cols, delim, ...) {
  isFixed <- !inherits(delim, "stringr_regex")
  .separateLonger(data, .selectNames(enquo(cols), data), function(text) .splitText(text, delim, isFixed))
}

separate_longer_position <- function(data, cols, width, ..., keep_empty = FALSE) {
  split <- function(text) regmatches(text, gregexpr(sprintf(".{1,%d}", width), text))
  .separateLonger(data, .selectNames(enquo(cols), data), split, keep_empty)
}

separate_rows <- function(data, ..., sep = "[^[:alnum:].]+", convert = FALSE) {
  columns <- .selectDots(data, ...)
  result <- .asResult(.separateLonger(data, columns, function(text) .splitText(text, sep)), data)
  if (convert) dplyr_col_modify(result, .convertTypes(.subset(result, columns))) else result
}

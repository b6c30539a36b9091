# Splitting text columns apart and pasting them together.

separate <- function(data, col, into, sep = "[^[:alnum:]]+", remove = TRUE, convert = FALSE, extra = "warn",
                     fill = "warn") {
  extra <- arg_match0(extra, c("warn", "drop", "merge", "error"))
  fill <- arg_match0(fill, c("warn", "left", "right"))
  name <- vars_pull(names(data), {{ col }})
  pieces <- .splitInto(.subset2(data, name), into, sep, extra, fill)
  .likeInput(.replaceColumn(data, name, if (convert) .convertTypes(pieces) else pieces, remove), data)
}

extract <- function(data, col, into, regex = "([[:alnum:]]+)", remove = TRUE, convert = FALSE) {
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
    new_tibble(c(split(.subset2(data, name), name), if (!remove) .subset(data, name)))
  })
  unpack(dplyr_col_modify(data, packed), all_of(columns), names_sep = separator, names_repair = repair)
}

# The side on which a row with too few pieces is filled.
.shortfall <- function(too_few) {
  sides <- c(error = "error", align_start = "right", align_end = "left")
  sides[[arg_match0(too_few, names(sides))]]
}

# What `"debug"` adds to the pieces: which rows have the right number, that number, and the text left over.
.diagnosis <- function(text, name, count, delim, isFixed) {
  sizes <- replace(lengths(.splitText(text, delim, isFixed)), is.na(text), NA)
  kept <- .splitInto(text, as.character(seq_len(count)), delim, "drop", "right", isFixed)
  used <- rowSums(nchar(do.call(cbind, kept)), na.rm = TRUE) + (count - 1L) * nchar(delim)
  columns <- list(text, sizes == count | is.na(text), sizes, substring(text, used + 1L))
  names(columns) <- paste0(name, c("", "_ok", "_pieces", "_remainder"))
  warn(paste0("Debug mode activated: adding variables ", toString(names(columns)[-1L]), "."))
  columns
}

separate_wider_delim <- function(data, cols, delim, ..., names = NULL, names_sep = NULL,
                                 names_repair = "check_unique", too_few = "error", too_many = "error",
                                 cols_remove = TRUE) {
  check_dots_empty()
  if (is.null(names) && is.null(names_sep)) abort("Must specify at least one of `names` or `names_sep`.")
  extra <- arg_match0(too_many, c("error", "debug", "drop", "merge"))
  fill <- if (too_few == "debug") "right" else .shortfall(too_few)
  isDebugging <- "debug" %in% c(too_few, too_many)
  isFixed <- !inherits(delim, "stringr_regex")
  isRemoved <- cols_remove || isDebugging
  .separateWider(data, enquo(cols), names_sep, names_repair, isRemoved, function(text, name) {
    into <- names %||% as.character(seq_len(max(lengths(.splitText(text, delim, isFixed)))))
    pieces <- .splitInto(text, into, delim, extra, fill, isFixed)
    c(pieces, if (isDebugging) .diagnosis(text, name, length(into), delim, isFixed))
  })
}

separate_wider_position <- function(data, cols, widths, ..., names_sep = NULL, names_repair = "check_unique",
                                    too_few = "error", too_many = "error", cols_remove = TRUE) {
  check_dots_empty()
  extra <- arg_match0(too_many, c("error", "drop"))
  .separateWider(data, enquo(cols), names_sep, names_repair, cols_remove, function(text, name) {
    excess <- nchar(text) - sum(widths)
    .reportPieces(which(excess < 0), .shortfall(too_few), length(widths), c(error = "Too few characters"))
    .reportPieces(which(excess > 0), extra, length(widths), c(error = "Too many characters"))
    pieces <- lapply(.splitAt(as.character(text), cumsum(widths))[seq_along(widths)], na_if, "")
    set_names(pieces, names2(widths))[have_name(widths)]
  })
}

separate_wider_regex <- function(data, cols, patterns, ..., names_sep = NULL, names_repair = "check_unique",
                                 too_few = "error", cols_remove = TRUE) {
  check_dots_empty()
  parts <- sprintf(ifelse(have_name(patterns), "(%s)", "(?:%s)"), patterns)
  whole <- paste0("^", paste(parts, collapse = ""), "$")
  partial <- paste0("^", paste0("(?:", parts, collapse = ""), strrep(")?", length(parts)))
  .separateWider(data, enquo(cols), names_sep, names_repair, cols_remove, function(text, name) {
    into <- names(patterns)[have_name(patterns)]
    short <- which(!grepl(whole, text, perl = TRUE) & !is.na(text))
    .reportPieces(short, .shortfall(too_few), length(parts), c(error = "No match"))
    pieces <- .captureGroups(text, into, whole)
    if (length(short) == 0L) return(pieces)
    Map(replace, pieces, list(short), lapply(.captureGroups(text[short], into, partial), na_if, ""))
  })
}

.separateLonger <- function(data, columns, split, keepEmpty = FALSE) {
  pieces <- lapply(.subset(data, columns), split)
  unchop(dplyr_col_modify(data, pieces), all_of(columns), keep_empty = keepEmpty)
}

separate_longer_delim <- function(data, cols, delim) {
  isFixed <- !inherits(delim, "stringr_regex")
  .separateLonger(data, .selectNames(enquo(cols), data), function(text) .splitText(text, delim, isFixed))
}

separate_longer_position <- function(data, cols, width, keep_empty = FALSE) {
  split <- function(text) regmatches(text, gregexpr(sprintf(".{1,%d}", width), text))
  .separateLonger(data, .selectNames(enquo(cols), data), split, keep_empty)
}

separate_rows <- function(data, ..., sep = "[^[:alnum:].]+", convert = FALSE) {
  columns <- .selectDots(data, ...)
  result <- .asResult(.separateLonger(data, columns, function(text) .splitText(text, sep)), data)
  if (convert) dplyr_col_modify(result, .convertTypes(.subset(result, columns))) else result
}

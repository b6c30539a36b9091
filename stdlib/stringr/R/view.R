.escapeCodes <- function(characters) {
  codes <- vapply(characters, utf8ToInt, 0L, USE.NAMES = FALSE)
  escapes <- sprintf(ifelse(codes > 0xffff, "\\U%08x", "\\u%04x"), codes)
  ifelse(codes < 128, encodeString(characters), escapes)
}

.markMatches <- function(text, spans) {
  if (is.na(text)) return(text)
  gaps <- str_sub(text, c(1L, spans[, "end"] + 1L), c(spans[, "start"] - 1L, -1L))
  paste0(gaps, c(str_c("<", str_sub(text, spans), ">"), ""), collapse = "")
}

str_view <- function(string, pattern = NULL, match = TRUE, html = FALSE, use_escapes = FALSE) {
  if (html) stop("`html = TRUE` is not supported in Rivet.")
  shown <- as.character(string)
  positions <- seq_along(shown)
  if (!is.null(pattern)) {
    spans <- str_locate_all(shown, pattern)
    found <- vapply(spans, function(each) nrow(each) > 0 && !anyNA(each), NA)
    positions <- which(is.na(match) | found == match)
    shown <- as.character(Map(.markMatches, shown, spans))[positions]
  }
  shown <- if (use_escapes) {
    str_replace_all(shown, "[^ -~]|[\\\\\"']", .escapeCodes)
  } else {
    str_replace_all(shown, "[[\\s]-[ \\n]]", function(found) str_c("{", .escapeCodes(found), "}"))
  }
  structure(shown, id = unname(positions), class = "stringr_view")
}

str_view_all <- function(string, pattern = NULL, match = NA, html = FALSE, use_escapes = FALSE) {
  str_view(string, pattern, match, html, use_escapes)
}

print.stringr_view <- function(x, ..., n = getOption("stringr.view_n", 20)) {
  if (length(x) == 0) {
    message("\u2716 Empty `string` provided.")
    return(invisible(x))
  }
  shown <- seq_len(min(n, length(x)))
  labels <- format(paste0("[", attr(x, "id")[shown], "]"), justify = "right")
  continuation <- paste0("\n", strrep(" ", nchar(labels[1])), " \u2502 ")
  writeLines(paste(labels, "\u2502", gsub("\n", continuation, unclass(x)[shown], fixed = TRUE)))
  if (length(x) > n) cat("... and ", length(x) - n, " more\n", sep = "")
  invisible(x)
}

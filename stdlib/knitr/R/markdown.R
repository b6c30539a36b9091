# A chunk's events as Markdown.

# Drops, moves and joins events as the options ask.
.arrangeEvents <- function(events, options) {
  kinds <- vapply(events, `[[`, "", "kind")
  is_result <- kinds %in% c("output", "asis")
  hidden <- is_result & options$results %in% c("hide", "FALSE") |
    kinds == "figure" & options$fig.show == "hide"
  held <- (is_result & options$results == "hold") + 2L * (kinds == "figure" & options$fig.show == "hold")
  joinable <- c("source", "asis", if (options$results == "hold" || isFALSE(options$echo)) "output")
  joined <- list()
  for (event in events[!hidden][order(held[!hidden])]) {
    if (event$kind == "output" && options$results == "asis") event$kind <- "asis"
    last <- length(joined)
    if (last > 0L && joined[[last]]$kind == event$kind && event$kind %in% joinable) {
      joined[[last]]$text <- c(joined[[last]]$text, event$text)
    } else {
      joined[[last + 1L]] <- event
    }
  }
  joined
}

.eventLines <- function(event, options) {
  if (event$kind == "source") {
    lines <- event$text
    if (isTRUE(options$prompt)) lines <- paste0(ifelse(.continuesCode(lines), "+ ", "> "), lines)
    written <- which(nzchar(trimws(lines)))
    is_stripped <- isTRUE(options$strip.white) && !options$collapse && length(written)
    return(if (is_stripped) lines[min(written):max(written)] else lines)
  }
  lines <- strsplit(sub("\n*$", "\n", paste(event$text, collapse = "")), "\n", fixed = TRUE)[[1L]]
  comment <- options$comment
  if (is.null(comment) || is.na(comment) || !nzchar(comment)) return(lines)
  paste(comment, c(head(lines, -1L), trimws(tail(lines, 1L), "right")))
}

.continuesCode <- function(lines) {
  is_whole <- function(count) !inherits(try(parse(text = lines[seq_len(count)]), silent = TRUE), "try-error")
  !c(TRUE, vapply(seq_len(length(lines) - 1L), is_whole, NA))
}

# The fence is longer than any in the text, so that output cannot end it.
.fenced <- function(lines, language) {
  longest <- max(attr(regexpr("(?<!`)`{3,}", lines, perl = TRUE), "match.length"), 2L)
  fence <- strrep("`", longest + 1L)
  paste(c(paste(c(fence, language), collapse = " "), lines, fence), collapse = "\n")
}

.eventsAsMarkdown <- function(events, options, language) {
  blocks <- list()
  for (event in events) {
    hooked <- .hookedText(event, options)
    is_fenced <- is.null(hooked) && !event$kind %in% c("asis", "figure")
    lines <- hooked %||% if (is_fenced) .eventLines(event, options) else paste(event$text, collapse = "")
    last <- length(blocks)
    if (is_fenced && options$collapse && last > 0L && blocks[[last]]$is_fenced) {
      blocks[[last]]$lines <- c(blocks[[last]]$lines, lines)
    } else {
      label <- if (event$kind == "source") language
      blocks[[last + 1L]] <- list(lines = lines, is_fenced = is_fenced, language = label)
    }
  }
  as_text <- function(block) if (block$is_fenced) .fenced(block$lines, block$language) else block$lines
  texts <- vapply(blocks, as_text, "")
  starts_fenced <- length(blocks) > 0L && blocks[[1L]]$is_fenced
  sub("\n+$", "", sub("^\n+", "\n", paste0(if (starts_fenced) "\n", paste(texts, collapse = "\n\n"))))
}

.imageMarkdown <- function(path, options, index = seq_along(path)) {
  fallback <- if (.isRendering()) "" else paste("plot of chunk", options$label)
  caption <- rep_len(options$fig.cap %||% fallback, max(index))[index]
  if (is.null(options$out.width) && options$fig.align == "default") {
    return(paste0("![", caption, "](", gsub(" ", "%20", path), ")", collapse = "\n\n"))
  }
  paste0(
    "<div class=\"figure\" style=\"text-align: ", sub("default", "left", options$fig.align), "\">\n",
    "<img src=\"", .escapeHtml(path), "\" alt=\"", .escapeHtml(caption), "\"",
    if (length(options$out.width)) sprintf(" width=\"%s\"", .escapeHtml(options$out.width)), " />\n",
    "<p class=\"caption\">", caption, "</p>\n</div>",
    collapse = "\n\n"
  )
}

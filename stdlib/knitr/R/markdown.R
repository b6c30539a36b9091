# A chunk's events as Markdown.

.eventsAsMarkdown <- function(events, options) {
  events <- .joinEvents(.arrangeEvents(events, options), options)
  pieces <- vapply(events, .eventMarkdown, "", options)
  if (options$collapse) .collapseBlocks(pieces[nzchar(pieces)]) else pieces
}

# Drops and moves events as the options ask.
.arrangeEvents <- function(events, options) {
  kinds <- .kindsOf(events)
  is_result <- kinds %in% c("output", "asis")
  is_figure <- kinds == "figure"
  hidden <- is_result & options$results == "hide" | is_figure & options$fig.show == "hide"
  for (kind in c("message", "warning")) hidden[kinds == kind] <- !.chosen(options[[kind]], sum(kinds == kind))
  held <- (is_result & options$results == "hold") + 2L * (is_figure & options$fig.show == "hold")
  events[!hidden][order(held[!hidden])]
}

# Neighbours share a block if they are code, held output, or the same message or warning again.
.joinEvents <- function(events, options) {
  joined <- list()
  for (event in events) {
    last <- length(joined)
    continues <- last > 0L && joined[[last]]$kind == event$kind && switch(event$kind,
      source = TRUE,
      output = options$results == "hold",
      message = ,
      warning = joined[[last]]$text[1L] == event$text,
      FALSE
    )
    if (continues) joined[[last]]$text <- c(joined[[last]]$text, event$text) else joined[[last + 1L]] <- event
  }
  joined
}

.eventMarkdown <- function(event, options) {
  hooked <- function(kind, text) paste(knit_hooks$get(kind)(text, options), collapse = "")
  text <- if (event$kind %in% c("source", "warning")) event$text else paste(event$text, collapse = "")
  if (event$kind == "source" && options$strip.white) text <- .withoutBlankEnds(text)
  is_blank <- !any(grepl("\\S", text))
  switch(event$kind,
    figure = text,
    source = if (is_blank) "" else hooked("source", text),
    output = if (is_blank || options$results == "asis") text else hooked("output", .commented(text, options)),
    asis = {
      options$results <- "asis"
      hooked("output", if (options$collapse) paste0(.keptBreak, text, .keptBreak) else text)
    },
    warning = hooked("warning", unlist(lapply(lapply(text, .wrapped), .commented, options))),
    hooked(event$kind, .commented(text, options))
  )
}

# In a collapsed chunk, knitr does not trim the blank lines around as-is output. This mark shields them.
.keptBreak <- "<!-- knitr: keep blank lines -->"

.wrapped <- function(text) {
  if (grepl("\n", text, fixed = TRUE)) text else paste(strwrap(text, getOption("width")), collapse = "\n")
}

.commented <- function(text, options) {
  lines <- .splitLines(sub("\n+$", "", text))
  comment <- options$comment
  if (length(comment) && !is.na(comment) && nzchar(comment)) {
    lines <- paste(comment, c(head(lines, -1L), trimws(tail(lines, 1L), "right")))
  }
  paste0(lines, "\n", collapse = "")
}

# The fence is longer than any in the text, so that output cannot end it.
.fenced <- function(text, label) {
  longest <- max(attr(gregexpr("`{3,}", text)[[1L]], "match.length"), 2L)
  fence <- strrep("`", longest + 1L)
  paste0("\n\n", fence, label, "\n", text, fence, "\n\n")
}

# What follows the opening fence. A page has one style, so there only the language counts.
.fenceLabel <- function(kind, options, language = NULL) {
  if (.isRendering()) options <- list()
  classes <- c(language, unlist(strsplit(as.character(options[[paste0("class.", kind)]]), " +")))
  attributes <- options[[paste0("attr.", kind)]]
  if (length(classes) <= 1L && !length(attributes) && !any(grepl("^[.]", classes))) {
    return(sprintf(" %s", classes))
  }
  paste0("{", paste(c(sub("^[.]?", ".", classes), attributes), collapse = " "), "}")
}

# Joins each run of fenced blocks into one, labelled as the first.
.collapseBlocks <- function(pieces) {
  parts <- regmatches(pieces, regexec("(?s)^\n\n(`{3,})([^\n]*)\n(.*\n)\\1\n\n\\z", pieces, perl = TRUE))
  is_block <- lengths(parts) > 0L
  runs <- split(seq_along(pieces), cumsum(!is_block | !c(FALSE, head(is_block, -1L))))
  vapply(runs, function(run) {
    if (length(run) == 1L) return(pieces[run])
    .fenced(paste(vapply(parts[run], `[`, "", 4L), collapse = ""), parts[[run[1L]]][3L])
  }, "")
}

# Running one chunk. It becomes a list of events (source, output, message, asis, plot), and then Markdown.

.statementsOf <- function(chunk) .parseChunk(chunk$lines, opts_knit$get("input.name"), chunk$first_line)

.runStatement <- function(code, envir, show) {
  .markRunning(code)
  result <- withVisible(eval(code, envir))
  if (result$visible) show(result$value)
}

.describeCondition <- function(kind, condition, separator = " ") {
  call <- conditionCall(condition)
  place <- if (!is.null(call) && !identical(call, quote(eval(code, envir)))) deparse(call)[1L]
  if (kind == "Error" && length(place)) {
    place <- paste0("`", if (is.call(call)) paste0(deparse(call[[1L]])[1L], "()") else place, "`")
  }
  paste0(paste(c(kind, place), collapse = " in "), ":", separator, conditionMessage(condition))
}

# Calls `record(kind, text)` for all that the statement prints and signals, in order.
.observeStatement <- function(code, envir, options, record) {
  printed <- rawConnection(raw(), "w")
  sink(printed)
  taken <- 0L
  flush_output <- function() {
    bytes <- rawConnectionValue(printed)
    if (length(bytes) > taken) record("output", rawToChar(bytes[(taken + 1L):length(bytes)]))
    taken <<- length(bytes)
  }
  on.exit({
    sink()
    flush_output()
    close(printed)
  })
  note <- function(kind, text, is_wanted = TRUE) {
    flush_output()
    if (!isFALSE(is_wanted)) record(kind, text)
  }
  show <- function(value) {
    shown <- knit_print(value)
    if (inherits(shown, "knit_image_paths")) shown <- asis_output(.imageMarkdown(shown, options))
    if (inherits(shown, "knit_asis")) note("asis", paste(shown, collapse = ""))
  }
  run <- function() {
    withCallingHandlers(.runStatement(code, envir, show), message = function(condition) {
      note("message", conditionMessage(condition), options$message)
      tryInvokeRestart("muffleMessage")
    }, warning = function(condition) {
      note("message", .describeCondition("Warning", condition), options$warning && getOption("warn") >= 0L)
      tryInvokeRestart("muffleWarning")
    })
  }
  if (!isTRUE(options$error)) return(run())
  tryCatch(run(), error = function(condition) note("message", .describeCondition("Error", condition, "\n! ")))
}

.openFigureDevice <- function(options, folder) {
  dir.create(folder)
  pattern <- file.path(folder, "%d")
  if (options$dev == "svg") {
    svg(pattern, options$fig.width, options$fig.height)
  } else {
    png(pattern, options$fig.width, options$fig.height, units = "in", res = options$dpi)
  }
  dev.cur()
}

# Moves a page to the folder of figures, and gives its path from the output.
.keepFigure <- function(page, folder, options) {
  path <- paste0(options$fig.path, options$label, "-", page, ".", options$dev)
  target <- if (grepl("^(/|[A-Za-z]:)", path)) path else file.path(opts_knit$get("output.dir"), path)
  dir.create(dirname(target), showWarnings = FALSE, recursive = TRUE)
  file.copy(file.path(folder, page), target, overwrite = TRUE)
  path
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
    if (length(options$out.width)) sprintf(" width=\"%s\"", options$out.width), " />\n",
    "<p class=\"caption\">", caption, "</p>\n</div>",
    collapse = "\n\n"
  )
}

.isChosen <- function(choice, index, count) {
  if (is.numeric(choice)) index %in% seq_len(count)[choice] else isTRUE(choice)
}

.chunkEvents <- function(chunk, options, envir) {
  events <- list()
  record <- function(kind, text) events[[length(events) + 1L]] <<- list(kind = kind, text = text)
  statements <- .statementsOf(chunk)
  count <- length(statements$code)
  folder <- tempfile("figures")
  previous <- dev.cur()
  device <- .openFigureDevice(options, folder)
  close_device <- function() if (device %in% dev.list()) dev.off(device)
  on.exit({
    close_device()
    if (previous %in% dev.list()) dev.set(previous)
    unlink(folder, recursive = TRUE)
  })
  shown <- 0L
  # For each page, the event that stands for it: a plot appears after the last code that drew on it.
  places <- integer()
  for (index in seq_len(count)) {
    last <- if (index == count) length(chunk$lines) else statements$lastLine[index]
    source <- chunk$lines[seq_len(last - shown) + shown]
    if (length(source) && .isChosen(options$echo, index, count)) record("source", source)
    shown <- last
    if (.isChosen(options$eval, index, count)) {
      .observeStatement(statements$code[[index]], envir, options, record)
    }
    for (page in .changedPages(device)) {
      record("plot", page)
      places[page] <- length(events)
    }
  }
  close_device()
  kept <- switch(options$fig.keep, none = NULL, first = head(places, 1L), last = tail(places, 1L), places)
  for (place in kept) {
    page <- events[[place]]$text
    image <- .imageMarkdown(.keepFigure(page, folder, options), options, page)
    events[[place]] <- list(kind = "figure", text = image)
  }
  Filter(function(event) event$kind != "plot", events)
}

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
    is_fenced <- !event$kind %in% c("asis", "figure")
    lines <- if (is_fenced) .eventLines(event, options) else paste(event$text, collapse = "")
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

.weaveChunk <- function(chunk, envir) {
  options <- .chunkOptions(chunk, envir)
  if (!is.null(options$ref.label)) {
    stop("the chunk option 'ref.label' is not supported in Rivet", call. = FALSE)
  }
  if (length(options$child)) {
    children <- vapply(options$child, function(path) .weave(.readDocument(path, NULL), envir, TRUE), "")
    return(paste(children, collapse = "\n"))
  }
  options$dev <- if (identical(options[["dev"]][1L], "svg")) "svg" else "png"
  opts_current$restore(options)
  if (!is.null(opts_knit$get("root.dir"))) setwd(opts_knit$get("root.dir"))
  is_run <- !isFALSE(options$eval) && !chunk$engine %in% c("verbatim", "css", "js")
  if (is_run && chunk$engine != "r") {
    warning("Rivet runs only R chunks, so the ", chunk$engine, " chunk is just shown", call. = FALSE)
  }
  events <- if (is_run && chunk$engine == "r") .chunkEvents(chunk, options, envir)
  if (!length(events) && isTRUE(options$echo) && length(chunk$lines)) {
    events <- list(list(kind = "source", text = chunk$lines))
  }
  if (isFALSE(options$include)) return("")
  .eventsAsMarkdown(.arrangeEvents(events, options), options, chunk$engine)
}

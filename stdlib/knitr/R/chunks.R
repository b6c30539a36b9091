# Running one chunk. It becomes a list of events (source, output, conditions, asis, plot).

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
      note("warning", .describeCondition("Warning", condition), options$warning && getOption("warn") >= 0L)
      tryInvokeRestart("muffleWarning")
    })
  }
  if (!isTRUE(options$error)) return(run())
  tryCatch(run(), error = function(condition) note("error", .describeCondition("Error", condition, "\n! ")))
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

.isChosen <- function(choice, index, count) {
  if (is.numeric(choice)) index %in% seq_len(count)[choice] else isTRUE(choice)
}

# `prepare` runs once the chunk's device is open.
.chunkEvents <- function(chunk, options, envir, prepare) {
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
  prepare()
  shown <- 0L
  # For each page, the event that stands for it: a plot appears after the last code that drew on it.
  places <- integer()
  for (index in seq_len(count)) {
    last <- if (index == count) length(chunk$lines) else statements$lastLine[index]
    source <- chunk$lines[seq_len(last - shown) + shown]
    isRun <- .isChosen(options$eval, index, count)
    if (!isRun) source <- paste("##", source, recycle0 = TRUE)
    if (length(source) && .isChosen(options$echo, index, count)) record("source", source)
    shown <- last
    if (isRun) .observeStatement(statements$code[[index]], envir, options, record)
    for (page in .changedPages(device)) {
      record("plot", page)
      places[page] <- length(events)
    }
  }
  close_device()
  kept <- switch(options$fig.keep, none = NULL, first = head(places, 1L), last = tail(places, 1L), places)
  for (place in kept) {
    page <- events[[place]]$text
    image <- knit_hooks$get("plot")(.keepFigure(page, folder, options), c(options, fig.cur = page))
    events[[place]] <- list(kind = "figure", text = image)
  }
  Filter(function(event) event$kind != "plot", events)
}

.weaveChunk <- function(chunk, envir) {
  options <- .chunkOptions(chunk, envir)
  chunk <- .withCode(chunk, options)
  if (!isFALSE(options$tidy)) warning("Rivet cannot tidy code, so it is shown as written", call. = FALSE)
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
  opening <- character()
  prepare <- function() opening <<- .runChunkHooks(TRUE, options, envir)
  events <- if (is_run && chunk$engine == "r") .chunkEvents(chunk, options, envir, prepare)
  if (is.null(events)) prepare()
  closing <- .runChunkHooks(FALSE, options, envir)
  if (!length(events) && isTRUE(options$echo) && length(chunk$lines)) {
    events <- list(list(kind = "source", text = chunk$lines))
  }
  if (isFALSE(options$include)) return("")
  text <- .eventsAsMarkdown(.arrangeEvents(events, options), options, chunk$engine)
  if (nzchar(opening) || nzchar(closing)) text <- paste0(opening, "\n", text, "\n\n", closing)
  knit_hooks$get("chunk")(text, options)
}

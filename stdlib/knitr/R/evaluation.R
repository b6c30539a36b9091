# Running a chunk's code. It becomes a list of events, each with a `kind` (source, output, message, warning,
# error, asis or plot) and a `text`.

.event <- function(kind, text) list(kind = kind, text = text)
.kindsOf <- function(events) vapply(events, `[[`, "", "kind")

.statementsOf <- function(chunk) .parseChunk(chunk$lines, opts_knit$get("input.name"), chunk$first_line)

# The units that `echo` and `eval` count: statements that share a line are one, and so is each comment or
# blank line between statements. A step has its `source` and a list of `code`.
.stepsOf <- function(chunk) {
  statements <- .statementsOf(chunk)
  is_continued <- logical(length(chunk$lines))
  spans <- statements$lastLine - statements$firstLine
  is_continued[sequence(spans, statements$firstLine + 1L)] <- TRUE
  step_of_line <- cumsum(!is_continued)
  lapply(unique(step_of_line), function(step) {
    list(
      source = paste(chunk$lines[step_of_line == step], collapse = "\n"),
      code = statements$code[step_of_line[statements$firstLine] == step]
    )
  })
}

.chosen <- function(choice, count) {
  if (is.numeric(choice)) seq_len(count) %in% seq_len(count)[choice] else rep(!isFALSE(choice), count)
}

.runStatement <- function(code, envir, show) {
  .markRunning(code)
  result <- withVisible(eval(code, envir))
  if (result$visible) show(result$value)
}

.callOf <- function(condition) {
  call <- conditionCall(condition)
  if (!identical(call, quote(eval(code, envir)))) call
}

# An error names a function without its arguments, but an operator with its operands.
.errorPlace <- function(call) {
  if (!is.call(call)) return(NULL)
  name <- deparse(call[[1L]])[1L]
  if (name == "eval" || startsWith(name, "(function")) return(NULL)
  if (name == "if") return(paste0("if (", deparse(call[[2L]])[1L], ") ..."))
  if (is.call(call[[1L]]) || name == make.names(name)) return(paste0(name, "()"))
  lines <- deparse(call)
  if (startsWith(lines[1L], paste0("`", name, "`("))) return(name)
  paste(gsub("    ", "  ", lines, fixed = TRUE), collapse = "\n  ")
}

.errorText <- function(condition) {
  place <- .errorPlace(.callOf(condition))
  paste0("Error", sprintf(" in `%s`", place), ":\n! ", conditionMessage(condition))
}

.warningText <- function(condition) {
  call <- .callOf(condition)
  paste0("Warning", if (!is.null(call)) paste(" in", deparse(call)[1L]), ": ", conditionMessage(condition))
}

# Diverts printing and watches the device, so that events stay in the order in which they happened.
.startRecording <- function(device) {
  events <- list()
  add <- function(kind, text) events[[length(events) + 1L]] <<- .event(kind, text)
  printed <- rawConnection(raw(), "w")
  sink(printed)
  taken <- 0L
  catch_up <- function() {
    # Once the code has closed the device, its number may go to another.
    if (!device %in% dev.list()) device <<- 0L
    for (page in .changedPages(device)) add("plot", page)
    bytes <- rawConnectionValue(printed)
    if (length(bytes) > taken) add("output", rawToChar(bytes[(taken + 1L):length(bytes)]))
    taken <<- length(bytes)
  }
  plot_hooks <- sapply(c("before.plot.new", "before.grid.newpage"), getHook, simplify = FALSE)
  for (name in names(plot_hooks)) setHook(name, catch_up)
  list(
    catch_up = catch_up,
    events = function() events,
    add = function(kind, text) {
      catch_up()
      add(kind, text)
    },
    finish = function() {
      for (name in names(plot_hooks)) setHook(name, plot_hooks[[name]], "replace")
      sink()
      close(printed)
    }
  )
}

.observeStatement <- function(code, envir, options, recording) {
  show <- function(value) {
    shown <- withVisible((options[["render"]] %||% knit_print)(value, options = options))
    if (inherits(shown$value, "knit_image_paths")) {
      captioned <- .evaluateOptions(options, .lateOptions, envir)
      recording$add("figure", .figuresMarkdown(shown$value, captioned))
    } else if (inherits(shown$value, "knit_asis")) {
      recording$add("asis", paste(shown$value, collapse = ""))
    } else if (shown$visible && !is.null(shown$value)) {
      normal_print(shown$value)
    }
  }
  # The option NA leaves a condition to the console, and `warn = 2` lets R make an error of it.
  note <- function(kind, text, restart) {
    if (anyNA(options[[kind]]) || kind == "warning" && getOption("warn") >= 2L) return()
    if (kind == "message" || getOption("warn") >= 0L) recording$add(kind, text)
    tryInvokeRestart(restart)
  }
  run <- function() {
    withCallingHandlers(
      .runStatement(code, envir, show),
      message = function(condition) note("message", conditionMessage(condition), "muffleMessage"),
      warning = function(condition) note("warning", .warningText(condition), "muffleWarning")
    )
  }
  if (isTRUE(options$error)) {
    tryCatch(run(), error = function(condition) recording$add("error", .errorText(condition)))
  } else {
    run()
  }
  recording$catch_up()
}

.runSteps <- function(steps, options, envir, device) {
  recording <- .startRecording(device)
  on.exit(recording$finish())
  is_run <- .chosen(options$eval, length(steps))
  is_shown <- .chosen(options$echo, length(steps))
  for (index in seq_along(steps)) {
    source <- steps[[index]]$source
    if (!is_run[index]) source <- paste("##", .splitLines(source))
    if (is_shown[index]) recording$add("source", source)
    if (is_run[index]) for (code in steps[[index]]$code) .observeStatement(code, envir, options, recording)
  }
  recording$events()
}

# Code that is only shown need not be valid R.
.codeEvents <- function(chunk, options, envir, device) {
  is_run <- !isFALSE(options$eval)
  if (is_run && !isTRUE(options$error)) return(.runSteps(.stepsOf(chunk), options, envir, device))
  fault <- tryCatch(parse(text = chunk$lines, keep.source = FALSE), error = identity)
  is_valid <- !inherits(fault, "error")
  if (is_run && is_valid) return(.runSteps(.stepsOf(chunk), options, envir, device))
  sources <- if (is_valid) vapply(.stepsOf(chunk), `[[`, "", "source") else chunk$lines
  c(
    list(.event("source", sources[.chosen(options$echo, length(sources))])),
    if (is_run) list(.event("error", paste("Error in parse(text = input):", conditionMessage(fault))))
  )
}

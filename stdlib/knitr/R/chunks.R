# From one chunk to the Markdown that takes its place.

.weaveChunk <- function(chunk, envir) {
  options <- .chunkOptions(chunk, envir)
  if (length(options$child)) return(.weaveChildren(chunk, options, envir))
  chunk$lines <- options$code
  if (!isFALSE(options$tidy)) warning("Rivet cannot tidy code, so it is shown as written", call. = FALSE)
  opts_current$restore(options)
  if (!is.null(opts_knit$get("root.dir"))) setwd(opts_knit$get("root.dir"))
  outer <- base::options(as.list(options$R.options))
  on.exit(if (length(options$R.options)) base::options(outer))
  parts <- if (tolower(options$engine) == "r") .runCode(chunk, options, envir) else .runEngine(options, envir)
  text <- paste(c(parts, .runChunkHooks(FALSE, options, envir)), collapse = "")
  text <- if (isFALSE(options$include)) "" else knit_hooks$get("chunk")(text, options)
  .indented(gsub(.keptBreak, "", text, fixed = TRUE), options$indent)
}

# The chunk's own options become the defaults of its children.
.weaveChildren <- function(chunk, options, envir) {
  if (isFALSE(options$eval)) return("")
  passed <- options[setdiff(names(chunk$options), c("label", "child", "indent"))]
  paste(vapply(options$child, knit_child, "", quiet = TRUE, options = passed, envir = envir), collapse = "\n")
}

.indented <- function(text, indent) paste0(indent, gsub("\n", paste0("\n", indent), text, fixed = TRUE))

# The hooks run with the chunk's device open, so that they can set `par()`.
.runCode <- function(chunk, options, envir) {
  folder <- tempfile("figures")
  previous <- dev.cur()
  device <- .openFigureDevice(options, folder)
  close_device <- function() if (device %in% dev.list()) dev.off(device)
  on.exit({
    close_device()
    if (previous %in% dev.list()) dev.set(previous)
    unlink(folder, recursive = TRUE)
  })
  opening <- .runChunkHooks(TRUE, options, envir)
  events <- .codeEvents(chunk, options, envir, device)
  close_device()
  if ("plot" %in% .kindsOf(events)) options <- .evaluateOptions(options, .lateOptions, envir)
  c(opening, .eventsAsMarkdown(.withFigures(events, options, folder), options))
}

# A caption may use what its chunk computes.
.lateOptions <- c("fig.cap", "fig.alt")

.evaluateOptions <- function(options, names, envir) {
  names <- intersect(names, names(options))
  replace(as.list(options), names, lapply(options[names], eval, envir))
}

# Each layer overrides those before it: the defaults, what `opts.label` names, and the chunk's own.
.chunkOptions <- function(chunk, envir) {
  evaluated <- function(options) .evaluateOptions(options, setdiff(names(options), .lateOptions), envir)
  own <- evaluated(chunk$options)
  options <- opts_chunk$get()
  for (label in .inheritedLabels(opts_chunk$merge(own))) {
    inherited <- opts_template$get(label) %||% evaluated(attr(knit_code$get(label), "chunk_opts"))
    options[names(inherited)] <- inherited
  }
  options[names(own)] <- own
  options$code <- .codeOf(options, chunk$lines)
  for (name in names(opts_hooks$get())) {
    if (!is.null(options[[name]])) options <- opts_hooks$get(name)(options)
  }
  .resolveOptions(options)
}

.inheritedLabels <- function(options) {
  labels <- options[["opts.label"]] %||% inherits(options$ref.label, "AsIs")
  if (isTRUE(labels)) options$ref.label else if (!isFALSE(labels)) labels
}

# Works out the options that follow from others.
.resolveOptions <- function(options) {
  if (!is.null(options[["output"]])) {
    options$results <- switch(as.character(options$output), "FALSE" = "hide", asis = "asis", "markup")
  }
  if (isFALSE(options$results)) options$results <- "hide"
  if (inherits(options$strip.white, "AsIs")) options$strip.white <- !options$collapse
  if (length(options$fig.dim) == 2L) options[c("fig.width", "fig.height")] <- options$fig.dim
  if (!is.null(options$fig.asp)) options$fig.height <- options$fig.width * options$fig.asp
  options$dev <- if (identical(options[["dev"]][1L], "svg")) "svg" else "png"
  options
}

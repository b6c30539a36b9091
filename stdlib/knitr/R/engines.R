# Chunks in other languages. An engine makes Markdown from a chunk's options, which hold its `code`.

engine_output <- function(options, code, out, extra = NULL) {
  source <- if (!isFALSE(options$echo) && length(code)) knit_hooks$get("source")(code, options)
  has_output <- !missing(out) && length(out) && options$results != "hide"
  output <- if (has_output) .eventMarkdown(.event("output", paste0(out, "\n", collapse = "")), options)
  paste(c(source, output, extra), collapse = "\n")
}

.verbatimEngine <- function(options) {
  options$lang <- options[["lang"]] %||% "default"
  engine_output(options, options$code)
}

.taggedEngine <- function(opening, closing) {
  function(options) {
    element <- if (!isFALSE(options$eval)) paste(c(opening, options$code, closing), collapse = "\n")
    engine_output(options, options$code, extra = element)
  }
}

.showingEngine <- function(options) {
  if (!isFALSE(options$eval)) {
    warning("Rivet runs only R chunks, so the ", options$engine, " chunk is just shown", call. = FALSE)
  }
  engine_output(options, options$code)
}

knit_engines <- .settingsStore(list(
  asis = function(options) if (!isFALSE(options$echo)) paste(options$code, collapse = "\n"),
  comment = function(options) NULL,
  verbatim = .verbatimEngine,
  css = .taggedEngine("<style type=\"text/css\">", "</style>"),
  js = .taggedEngine("<script>", "</script>")
))

.runEngine <- function(options, envir) {
  engine <- knit_engines$get(options$engine) %||% .showingEngine
  c(.runChunkHooks(TRUE, options, envir), engine(options))
}

# A document as an R script: written out, or run.

purl <- function(input, output = NULL, text = NULL, quiet = FALSE, envir = parent.frame(),
                 documentation = 1L) {
  if (missing(input)) input <- NULL
  lines <- .readDocument(input, text)
  parameters <- .documentParameters(.frontMatter(lines)$fields)
  script <- .withinDocument(input, envir, .tangle(lines, documentation, envir))
  if (length(parameters)) script <- c("params <-", deparse(parameters), "", script)
  .deliver(script, input, output, ".R", quiet)
}

.tangle <- function(lines, documentation, envir) {
  scripts <- vapply(.splitDocument(lines), function(piece) {
    if (.isChunk(piece)) return(.tangleChunk(piece, documentation, envir))
    if (documentation == 2L) paste("#'", piece$lines, collapse = "\n") else ""
  }, "")
  paste(.withoutBlankEnds(scripts), collapse = "\n")
}

# No code has run, so an option may not be known yet. knitr then leaves the chunk out.
.tangleChunk <- function(chunk, documentation, envir) {
  needed <- chunk$options[names(chunk$options) %in% c("purl", "eval", "child", "error", "engine")]
  options <- try(opts_chunk$merge(lapply(needed, eval, envir)))
  if (inherits(options, "try-error") || isFALSE(options$purl)) return("")
  code <- .expandReferences(if (length(chunk$lines)) chunk$lines else knit_code$get(chunk$options$label))
  if (tolower(options$engine) != "r") return(paste("##", code, collapse = "\n"))
  if (length(options$child) && !isFALSE(options$eval)) {
    code <- paste0("\n", vapply(lapply(options$child, .readChild), .tangle, "", documentation, envir))
  }
  if (isTRUE(options$error) && "error" %in% names(needed)) code <- c("try({", code, "})")
  if (isFALSE(options$eval)) code <- paste("#", code, recycle0 = TRUE)
  title <- paste0("## ----", chunk$header, strrep("-", max(73L - nchar(chunk$header), 4L)))
  paste(if (documentation > 0L) c(title, chunk$option_lines, code, "") else code, collapse = "\n")
}

# What `rivet notes.Rmd` does: the chunks print as a script would.
.runDocument <- function(input) {
  lines <- .readDocument(input, NULL)
  envir <- globalenv()
  .supplyParameters(lines, envir)
  .withinDocument(input, envir, {
    opts_chunk$set(error = FALSE)
    .runChunks(lines, envir)
  })
}

.runChunks <- function(lines, envir) {
  for (chunk in Filter(.isChunk, .splitDocument(lines))) {
    if (!identical(tolower(chunk$options$engine %||% "r"), "r")) next
    options <- .chunkOptions(chunk, envir)
    if (isFALSE(options$eval)) next
    for (child in options$child) {
      parent <- opts_knit$set(input.name = child)
      .runChunks(.readChild(child), envir)
      opts_knit$set(parent)
    }
    chunk$lines <- options$code
    steps <- .stepsOf(chunk)
    guard <- if (isTRUE(options$error)) try else identity
    for (step in steps[.chosen(options$eval, length(steps))]) {
      for (code in step$code) guard(.runStatement(code, envir, normal_print))
    }
  }
}

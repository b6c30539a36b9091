# Writing a document out again, with its results.

# The state of the document in hand: its `envir`, the count of `unnamed` chunks, and any early `ending`.
.knitting <- .settingsStore(list(unnamed = 0L))

.isKnitting <- function() !is.null(.knitting$get("envir"))
knit_global <- function() .knitting$get("envir") %||% globalenv()

# Runs `action` in the document's folder, and puts the settings back afterwards.
.withinDocument <- function(input, envir, action) {
  stores <- list(
    opts_chunk, opts_knit, opts_current, opts_template, opts_hooks, knit_hooks, knit_code, .knitting
  )
  saved <- lapply(stores, function(store) store$get())
  is_nested <- .isKnitting()
  folder <- getwd()
  on.exit({
    unnamed <- .knitting$get("unnamed")
    Map(function(store, values) store$restore(values), stores, saved)
    # Labels name the files of figures, so an outer document must not use them again.
    if (is_nested) .knitting$set(unnamed = unnamed)
    setwd(folder)
  })
  .knitting$set(envir = envir)
  opts_knit$set(out.format = "markdown")
  opts_knit$set(output.dir = opts_knit$get("output.dir") %||% getwd(), input.name = input %||% "<text>")
  if (!is.null(input)) {
    opts_knit$set(input = normalizePath(input))
    setwd(dirname(input))
  }
  action
}

.weave <- function(lines, envir, quiet) {
  outer <- options(useFancyQuotes = FALSE, knitr.in.progress = TRUE, try.outFile = "")
  on.exit(options(outer))
  pieces <- .splitDocument(lines)
  chunks <- cumsum(vapply(pieces, .isChunk, NA))
  started <- Sys.time()
  woven <- Map(function(piece, count) {
    ending <- .knitting$get("ending")
    if (!is.null(ending)) {
      .knitting$set(ending = "")
      return(ending)
    }
    if (!.isChunk(piece)) return(.weaveText(piece$lines, envir))
    if (!quiet && difftime(Sys.time(), started, units = "secs") > 1) {
      cat(sprintf("[%d/%d] %s\n", count, max(chunks), piece$options$label), file = stderr())
    }
    .weaveChunk(piece, envir)
  }, pieces, chunks)
  paste(knit_hooks$get("document")(as.character(unlist(woven))), collapse = "\n")
}

.supplyParameters <- function(lines, envir) {
  parameters <- .documentParameters(.frontMatter(lines)$fields)
  if (length(parameters) && !exists("params", envir, inherits = FALSE)) envir$params <- parameters
}

.deliver <- function(result, input, output, extension, quiet) {
  force(result)
  if (is.null(input) && is.null(output)) return(result)
  output <- output %||% paste0(tools::file_path_sans_ext(basename(input)), extension)
  if (!is.null(input) && file.exists(output) && normalizePath(output) == normalizePath(input)) {
    stop("the output would replace the input, '", input, "'", call. = FALSE)
  }
  writeLines(result, output)
  if (!quiet) message("output file: ", output, "\n")
  output
}

knit <- function(input, output = NULL, tangle = FALSE, text = NULL, quiet = FALSE, envir = parent.frame(),
                 encoding = "UTF-8") {
  if (missing(input)) input <- NULL
  if (tangle) return(purl(input, output = output, text = text, quiet = quiet, envir = envir))
  lines <- .readDocument(input, text)
  .supplyParameters(lines, envir)
  .deliver(.withinDocument(input, envir, .weave(lines, envir, quiet)), input, output, ".md", quiet)
}

# A child shares its parent's settings, except that `options` last only as long as it does.
knit_child <- function(input, text = NULL, quiet = FALSE, options = NULL, envir = knit_global()) {
  if (missing(input)) input <- NULL
  lines <- .readChild(input, text)
  if (!.isKnitting()) return(.withinDocument(NULL, envir, knit_child(input, text, quiet, options, envir)))
  current <- opts_current$get()
  overridden <- opts_chunk$set(as.list(options))
  parent <- opts_knit$set(input.name = input %||% "<text>")
  on.exit({
    opts_chunk$set(overridden)
    opts_knit$set(parent)
    opts_current$restore(current)
  })
  paste0("\n", .weave(lines, envir, quiet))
}

knit_exit <- function(append = "") {
  .knitting$set(ending = paste(append, collapse = "\n"))
  invisible()
}

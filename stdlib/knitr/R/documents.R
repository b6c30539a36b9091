# Writing a document out again, with its results or as a script.

# Runs `action` in the document's folder, and puts the options back afterwards.
.withinDocument <- function(input, action) {
  saved <- list(chunk = opts_chunk$get(), knit = opts_knit$get(), current = opts_current$get())
  hooks <- knit_hooks$get()
  folder <- getwd()
  on.exit({
    opts_chunk$restore(saved$chunk)
    opts_knit$restore(saved$knit)
    opts_current$restore(saved$current)
    knit_hooks$restore(hooks)
    setwd(folder)
  })
  opts_knit$set(output.dir = opts_knit$get("output.dir") %||% getwd(), input.name = input %||% "<text>")
  if (!is.null(input)) {
    opts_knit$set(input = normalizePath(input))
    setwd(dirname(input))
  }
  action
}

.weave <- function(lines, envir, quiet) {
  pieces <- .splitDocument(lines)
  chunks <- cumsum(vapply(pieces, .isChunk, NA))
  started <- Sys.time()
  woven <- Map(function(piece, count) {
    if (!.isChunk(piece)) return(.weaveText(piece$lines, envir))
    is_long <- difftime(Sys.time(), started, units = "secs") > 1
    if (!quiet && is_long) {
      cat(sprintf("[%d/%d] %s\n", count, max(chunks), piece$options$label), file = stderr())
    }
    text <- .weaveChunk(piece, envir)
    if (nzchar(piece$indent)) gsub("(^|\n)", paste0("\\1", piece$indent), text) else text
  }, pieces, chunks)
  knit_hooks$get("document")(paste(unlist(woven), collapse = "\n"))
}

.weaveText <- function(lines, envir) {
  text <- paste(lines, collapse = "\n")
  found <- gregexpr("(?<!``)`(r|\\{r\\})[ #][^`]+`", text, perl = TRUE)
  regmatches(text, found) <- list(vapply(regmatches(text, found)[[1L]], function(code) {
    result <- withVisible(eval(parse(text = gsub("^`(r|\\{r\\}).|`$", "", code)), envir))
    if (result$visible) paste(knit_hooks$get("inline")(result$value), collapse = ", ") else ""
  }, ""))
  knit_hooks$get("text")(text)
}

.inlineText <- function(value) {
  if (inherits(value, "knitr_kable")) value <- knit_print(value)
  if (is.numeric(value) && is.double(value)) return(paste(vapply(value, .inlineNumber, ""), collapse = ", "))
  .guardMarkup(paste(as.character(value), collapse = ", "), !inherits(value, c("AsIs", "knit_asis")))
}

.inlineNumber <- function(number) {
  power <- floor(log10(abs(number)))
  digits <- getOption("digits")
  if (!is.finite(power) || abs(power) < getOption("scipen") + 4L) {
    return(format(round(number, digits), digits = 15L))
  }
  mantissa <- round(number / 10^power, digits)
  factor <- if (abs(mantissa) == 1) sub("1", "", mantissa) else paste(mantissa, "&times; ")
  paste0(factor, "10<sup>", power, "</sup>")
}

.tangle <- function(lines, documentation, envir) {
  scripts <- lapply(.splitDocument(lines), function(piece) {
    if (!.isChunk(piece)) return(if (documentation == 2L) paste("#'", piece$lines) else "")
    is_off <- function(name) isFALSE(try(eval(piece$options[[name]], envir), silent = TRUE))
    if (piece$engine != "r" || is_off("purl")) return(NULL)
    title <- paste0("## ----", piece$header, strrep("-", max(73L - nchar(piece$header), 4L)))
    code <- if (is_off("eval")) paste("#", piece$lines) else piece$lines
    if (documentation > 0L) paste0(c(title, piece$option_lines, code), "\n", collapse = "") else code
  })
  lines <- unlist(scripts)
  written <- which(nzchar(lines))
  if (length(written)) paste(lines[min(written):max(written)], collapse = "\n") else ""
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
  parameters <- .documentParameters(.frontMatter(lines)$fields)
  if (length(parameters) && !exists("params", envir, inherits = FALSE)) envir$params <- parameters
  .deliver(.withinDocument(input, .weave(lines, envir, quiet)), input, output, ".md", quiet)
}

purl <- function(input, output = NULL, text = NULL, quiet = FALSE, envir = parent.frame(),
                 documentation = 1L) {
  if (missing(input)) input <- NULL
  .deliver(.tangle(.readDocument(input, text), documentation, envir), input, output, ".R", quiet)
}

# What `rivet notes.Rmd` does: the chunks print as a script would.
.runDocument <- function(input) {
  lines <- .readDocument(input, NULL)
  envir <- globalenv()
  parameters <- .documentParameters(.frontMatter(lines)$fields)
  if (length(parameters)) envir$params <- parameters
  .withinDocument(input, {
    opts_chunk$set(error = FALSE)
    for (chunk in Filter(function(piece) identical(piece$engine, "r"), .splitDocument(lines))) {
      options <- .chunkOptions(chunk, envir)
      if (isFALSE(options$eval)) next
      guard <- if (isTRUE(options$error)) try else identity
      for (code in .statementsOf(.withCode(chunk, options))$code) {
        guard(.runStatement(code, envir, normal_print))
      }
    }
  })
}

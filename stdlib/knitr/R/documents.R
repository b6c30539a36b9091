# Reading a document as text and chunks, and writing it out again with results or as a script.

.chunkStart <- "^([\t >]*)(```+)\\s*\\{([[:alnum:]_]+)[ ,]*(.*)\\}\\s*$"

# A list of pieces: text has only `lines`; a chunk also has `options`, unevaluated, and more.
.splitDocument <- function(lines) {
  pieces <- list()
  done <- 0L
  fences <- grep("^[\t >]*```", lines)
  for (start in grep(.chunkStart, lines)) {
    if (start <= done) next
    parts <- regmatches(lines[start], regexec(.chunkStart, lines[start]))[[1L]]
    later <- fences[fences > start]
    end <- later[grepl(paste0("^[\t >]*", parts[3L], "\\s*$"), lines[later])][1L]
    if (is.na(end)) stop("the chunk that starts on line ", start, " is never closed with ```", call. = FALSE)
    if (start > done + 1L) pieces <- c(pieces, list(list(lines = lines[(done + 1L):(start - 1L)])))
    code <- sub(paste0("^", parts[2L]), "", lines[seq_len(end - start - 1L) + start])
    chunk <- .readChunk(code, start, indent = parts[2L], engine = parts[4L], header = parts[5L])
    pieces <- c(pieces, list(chunk))
    done <- end
  }
  .labelChunks(c(pieces, if (done < length(lines)) list(list(lines = lines[(done + 1L):length(lines)]))))
}

.readChunk <- function(code, start, indent, engine, header) {
  quoted <- sub("^([^'\"=,]+?)\\s*(,|$)", "label = \"\\1\"\\2", header, perl = TRUE)
  listing <- paste0("alist(", sub(",\\s*$", "", quoted), ")")
  options <- tryCatch(eval(str2lang(listing)), error = function(error) {
    stop("cannot read the options of the chunk on line ", start, ": ", header, call. = FALSE)
  })
  if (length(options) && !nzchar(c(names(options), "")[1L])) names(options)[1L] <- "label"
  is_option <- cumprod(startsWith(code, "#|")) == 1
  more <- .readYaml(substring(code[is_option], 4L))
  options[chartr("-", ".", names(more))] <- more
  list(
    lines = code[!is_option], option_lines = code[is_option], first_line = start + sum(is_option) + 1L,
    options = options, indent = indent, engine = tolower(engine), header = header
  )
}

.isChunk <- function(piece) !is.null(piece$engine)

.labelChunks <- function(pieces) {
  unnamed <- which(vapply(pieces, function(piece) .isChunk(piece) && is.null(piece$options[["label"]]), NA))
  for (count in seq_along(unnamed)) pieces[[unnamed[count]]]$options$label <- paste0("unnamed-chunk-", count)
  pieces
}

# The YAML header as a list, and the number of lines that it takes.
.frontMatter <- function(lines) {
  rules <- grep("^(---|\\.\\.\\.)\\s*$", lines)
  if (length(rules) < 2L || rules[1L] != 1L) return(list(fields = list(), size = 0L))
  list(fields = .readYaml(lines[seq_len(rules[2L] - 2L) + 1L]), size = rules[2L])
}

.documentParameters <- function(fields) {
  lapply(fields[["params"]], function(entry) eval(if (is.list(entry)) entry[["value"]] %||% entry else entry))
}

.chunkOptions <- function(chunk, envir) {
  options <- opts_chunk$merge(lapply(chunk$options, eval, envir))
  if (!is.null(options[["output"]])) {
    options$results <- switch(as.character(options$output), "FALSE" = "hide", asis = "asis", "markup")
  }
  if (length(options$fig.dim) == 2L) options[c("fig.width", "fig.height")] <- options$fig.dim
  if (!is.null(options$fig.asp)) options$fig.height <- options$fig.width * options$fig.asp
  options
}

.readDocument <- function(input, text) {
  if (!is.null(text)) return(unlist(strsplit(paste0(text, "\n"), "\r?\n")))
  if (!file.exists(input)) stop("cannot open file '", input, "': No such file or directory", call. = FALSE)
  readLines(input, warn = FALSE)
}

# Runs `action` in the document's folder, and puts the options back afterwards.
.withinDocument <- function(input, action) {
  saved <- list(chunk = opts_chunk$get(), knit = opts_knit$get(), current = opts_current$get())
  folder <- getwd()
  on.exit({
    opts_chunk$restore(saved$chunk)
    opts_knit$restore(saved$knit)
    opts_current$restore(saved$current)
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
  paste(unlist(woven), collapse = "\n")
}

.weaveText <- function(lines, envir) {
  text <- paste(lines, collapse = "\n")
  found <- gregexpr("(?<!``)`(r|\\{r\\})[ #][^`]+`", text, perl = TRUE)
  regmatches(text, found) <- list(vapply(regmatches(text, found)[[1L]], function(code) {
    result <- withVisible(eval(parse(text = gsub("^`(r|\\{r\\}).|`$", "", code)), envir))
    if (result$visible) .inlineText(result$value) else ""
  }, ""))
  text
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
    c(if (documentation > 0L) c(title, piece$option_lines), code, "")
  })
  paste0(trimws(paste(unlist(scripts), collapse = "\n"), whitespace = "\n"), "\n")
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
      for (code in .statementsOf(chunk)$code) guard(.runStatement(code, envir, normal_print))
    }
  })
}

# Reading a document as its header, text and chunks.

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
  if (done < length(lines)) pieces <- c(pieces, list(list(lines = lines[(done + 1L):length(lines)])))
  .shareCode(.labelChunks(pieces))
}

.readChunk <- function(code, start, indent, engine, header) {
  quoted <- sub("^([^'\"=,]+?)\\s*(,|$)", "label = \"\\1\"\\2", header, perl = TRUE)
  listing <- paste0("alist(", sub(",\\s*$", "", quoted), ")")
  options <- tryCatch(eval(str2lang(listing)), error = function(error) {
    stop("cannot read the options of the chunk on line ", start, ": ", header, call. = FALSE)
  })
  if (length(options) && !nzchar(c(names(options), "")[1L])) names(options)[1L] <- "label"
  is_option <- cumprod(startsWith(code, "#|")) == 1
  if (any(is_option)) {
    more <- .readYaml(substring(code[is_option], 4L))
    options[chartr("-", ".", names(more))] <- more
  }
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

# Lets each chunk reach the code of the others by their labels.
.shareCode <- function(pieces) {
  written <- Filter(function(piece) .isChunk(piece) && length(piece$lines) > 0L, pieces)
  known <- lapply(written, `[[`, "lines")
  names(known) <- vapply(written, function(chunk) as.character(chunk$options$label), "")
  lapply(pieces, function(piece) if (.isChunk(piece)) c(piece, list(known = known)) else piece)
}

# Replaces each line such as <<label>> with the code of that chunk.
.expandReferences <- function(lines, known) {
  parts <- regmatches(lines, regexec("^(\\s*)<<(.+)>>\\s*$", lines))
  expand <- function(line, part) {
    if (!part[3L] %in% names(known)) return(line)
    paste0(part[2L], .expandReferences(known[[part[3L]]], known[names(known) != part[3L]]))
  }
  as.character(unlist(Map(expand, lines, parts)))
}

# The chunk with the code that its options name. An empty one repeats the chunk that has its label.
.withCode <- function(chunk, options) {
  labels <- options[["ref.label"]] %||% if (length(chunk$lines) == 0L) options$label
  lines <- if (length(labels)) unlist(chunk$known[labels]) else chunk$lines
  if (length(options[["file"]])) lines <- unlist(lapply(options[["file"]], readLines, warn = FALSE))
  chunk$lines <- as.character(options[["code"]] %||% lines)
  if (any(grepl("<<", chunk$lines, fixed = TRUE))) chunk$lines <- .expandReferences(chunk$lines, chunk$known)
  chunk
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

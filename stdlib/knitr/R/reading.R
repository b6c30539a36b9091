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
    # The start of the next chunk also ends this one.
    closing <- sprintf("^[\t >]*%1$s\\s*$|^%2$s%1$s\\{\\w.*\\}", parts[3L], parts[2L])
    end <- later[grepl(closing, lines[later])][1L]
    if (is.na(end)) stop("the chunk that starts on line ", start, " is never closed with ```", call. = FALSE)
    if (start > done + 1L) pieces <- c(pieces, list(list(lines = lines[(done + 1L):(start - 1L)])))
    code <- sub(paste0("^", parts[2L]), "", lines[seq_len(end - start - 1L) + start])
    chunk <- .readChunk(code, start, indent = parts[2L], engine = parts[4L], header = parts[5L])
    .registerChunk(chunk)
    pieces <- c(pieces, list(chunk))
    done <- end - grepl(.chunkStart, lines[end])
  }
  if (done < length(lines)) pieces <- c(pieces, list(list(lines = lines[(done + 1L):length(lines)])))
  pieces
}

.isChunk <- function(piece) !is.null(piece$options)

.readChunk <- function(code, start, indent, engine, header) {
  is_option <- cumprod(startsWith(code, "#|")) == 1
  place <- paste(" on line", start)
  options <- .readOptions(header, place)
  if (any(is_option)) {
    more <- .readOptionComments(sub("^#\\| ?", "", code[is_option]), place)
    options[names(more)] <- more
  }
  options$label <- as.character(options[["label"]] %||% .nextLabel())
  if (tolower(engine) != "r") options$engine <- engine
  if (nzchar(indent)) options$indent <- indent
  list(
    lines = code[!is_option], option_lines = code[is_option], first_line = start + sum(is_option) + 1L,
    options = options, header = header
  )
}

# Options written as the arguments of a call. The one without a name is the label, and needs no quotes.
.readOptions <- function(text, place = "") {
  quoted <- sub("^([^'\"=,]+?)\\s*(,|$)", "label = \"\\1\"\\2", text, perl = TRUE)
  listing <- paste0("alist(", sub(",\\s*$", "", quoted), ")")
  options <- tryCatch(eval(str2lang(listing)), error = function(error) {
    stop("cannot read the options of the chunk", place, ": ", text, call. = FALSE)
  })
  names(options) <- sub("^$", "label", names(options) %||% character(length(options)))
  options
}

# After `#|` they may also be YAML, with hyphens for dots.
.readOptionComments <- function(lines, place) {
  if (!grepl("^[^ :]+:(\\s|$)", lines[1L])) return(.readOptions(paste(lines, collapse = "\n"), place))
  options <- .readYaml(lines)
  `names<-`(options, chartr("-", ".", names(options)))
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

.splitLines <- function(text) as.character(unlist(strsplit(paste0(text, "\n", recycle0 = TRUE), "\r?\n")))

.readDocument <- function(input, text) {
  if (!is.null(text)) return(.splitLines(text))
  if (!file.exists(input)) stop("cannot open file '", input, "': No such file or directory", call. = FALSE)
  readLines(input, warn = FALSE)
}

# A child's header is left out, but its lines keep their numbers.
.readChild <- function(input, text = NULL) {
  lines <- .readDocument(input, text)
  replace(lines, seq_len(.frontMatter(lines)$size), "")
}

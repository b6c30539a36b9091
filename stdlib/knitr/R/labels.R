# Code by its label. `knit_code` holds each chunk's lines, with its options as the attribute `chunk_opts`.

knit_code <- .settingsStore()

.storeCode <- function(lines, options) {
  knit_code$set(`names<-`(list(structure(lines, chunk_opts = options)), options[["label"]]))
}

.nextLabel <- function() {
  .knitting$set(unnamed = .knitting$get("unnamed") + 1L)
  paste0("unnamed-chunk-", .knitting$get("unnamed"))
}

# An empty chunk may repeat a label, and then repeats that code.
.registerChunk <- function(chunk) {
  if (!length(chunk$lines)) return()
  label <- chunk$options[["label"]]
  earlier <- knit_code$get(label)
  if (length(earlier) && !identical(getOption("knitr.duplicate.label"), "allow")) {
    stop("Duplicate chunk label '", label, "', which has been used for the chunk:\n",
         paste(earlier, collapse = "\n"), call. = FALSE)
  }
  .storeCode(chunk$lines, chunk$options)
}

all_labels <- function(...) {
  conditions <- as.list(substitute(list(...)))[-1L]
  caller <- parent.frame()
  is_wanted <- function(code) {
    options <- opts_chunk$merge(attr(code, "chunk_opts"))
    holds <- function(condition) {
      used <- options[names(options) %in% all.vars(condition)]
      isTRUE(try(eval(condition, lapply(used, eval, knit_global()), caller), silent = TRUE))
    }
    all(vapply(conditions, holds, NA))
  }
  as.character(names(Filter(is_wanted, knit_code$get())))
}

read_chunk <- function(path, lines = readLines(path, warn = FALSE), labels = NULL, from = NULL, to = NULL) {
  if (length(labels)) {
    from <- from %||% 1L
    to <- to %||% c(from[-1L] - 1L, length(lines))
    if (!is.numeric(c(from, to))) stop("'from' and 'to' must be line numbers in Rivet")
    Map(function(label, first, last) .storeCode(lines[first:last], list(label = label)), labels, from, to)
    return(invisible())
  }
  heading <- "^#+\\s*(@knitr|----+)\\s*(.*?)[-\\s]*$"
  for (section in split(lines, cumsum(grepl(heading, lines, perl = TRUE)))) {
    is_headed <- grepl(heading, section[1L], perl = TRUE)
    options <- if (is_headed) .readOptions(sub(heading, "\\2", section[1L], perl = TRUE))
    options$label <- options[["label"]] %||% .nextLabel()
    .storeCode(.withoutBlankEnds(if (is_headed) section[-1L] else section), options)
  }
}

.withoutBlankEnds <- function(lines) {
  written <- grep("\\S", lines)
  if (length(written)) lines[min(written):max(written)] else character()
}

# Replaces each line such as <<label>> with the code of that chunk.
.expandReferences <- function(lines, known = knit_code$get()) {
  if (!any(grepl("<<", lines, fixed = TRUE))) return(lines)
  parts <- regmatches(lines, regexec("^(\\s*)<<(.+)>>\\s*$", lines))
  expand <- function(line, part) {
    if (!part[3L] %in% names(known)) return(line)
    paste0(part[2L], .expandReferences(known[[part[3L]]], known[names(known) != part[3L]]))
  }
  as.character(unlist(Map(expand, lines, parts)))
}

# The lines that a chunk's options name, or else its `own`.
.codeOf <- function(options, own) {
  labelled <- function(labels) unlist(knit_code$get(labels, drop = FALSE))
  lines <- options[["code"]] %||%
    unlist(lapply(options[["file"]], readLines, warn = FALSE)) %||%
    if (length(options$ref.label)) labelled(options$ref.label) else if (length(own)) own
  lines <- as.character(lines %||% labelled(options[["label"]]))
  .expandReferences(.splitLines(lines))
}

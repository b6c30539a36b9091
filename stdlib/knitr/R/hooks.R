# Hooks. An output hook turns one kind of result into Markdown; a chunk hook, named after an option of the
# user's own, runs before and after each chunk that has the option.

.sourceHook <- function(x, options) {
  if (isTRUE(options$prompt)) {
    x <- paste0(getOption("prompt"), gsub("\n", paste0("\n", getOption("continue")), x, fixed = TRUE))
  }
  language <- options[["lang"]] %||% sub("^rcpp$", "cpp", tolower(options$engine))
  if (isFALSE(options$highlight)) language <- "text"
  .fenced(paste0(x, "\n", collapse = ""), .fenceLabel("source", options, language))
}

.resultHook <- function(kind) {
  function(x, options) {
    if (kind == "output" && identical(options$results, "asis")) return(x)
    .fenced(paste0(sub("\n$", "", x), "\n", collapse = ""), .fenceLabel(kind, options))
  }
}

.chunkHook <- function(x, options) {
  x <- sub("^\n+", "\n", sub("\n+$", "", gsub("\n{3,}(```|    )", "\n\n\\1", x)))
  # On a page, text that comes straight after a table must not become part of it.
  if (.isRendering() && grepl("(\\||</table>)$", x)) x <- paste0(x, "\n")
  if (is.null(options$class.chunk)) x else paste0("::: ", options$class.chunk, "\n", x, "\n:::")
}

.outputHooks <- list(
  source = .sourceHook, output = .resultHook("output"), warning = .resultHook("warning"),
  message = .resultHook("message"), error = .resultHook("error"), plot = .imageMarkdown,
  inline = .inlineText, chunk = .chunkHook, text = identity, document = identity
)

knit_hooks <- .settingsStore(.outputHooks)

# Gives the text that the hooks return. Each gets those of the four arguments that it names.
.runChunkHooks <- function(before, options, envir) {
  hooks <- knit_hooks$get()
  replaced <- intersect(names(hooks), c("evaluate", "evaluate.inline"))
  if (length(replaced)) stop("the hook '", replaced[1L], "' is not supported in Rivet", call. = FALSE)
  wanted <- intersect(names(Filter(length, options)), setdiff(names(hooks), names(.outputHooks)))
  texts <- lapply(if (before) wanted else rev(wanted), function(name) {
    offered <- list(before = before, options = options, envir = envir, name = name)
    taken <- names(formals(hooks[[name]]))
    do.call(hooks[[name]], offered["..." %in% taken | names(offered) %in% taken], quote = TRUE)
  })
  unlist(Filter(is.character, texts))
}

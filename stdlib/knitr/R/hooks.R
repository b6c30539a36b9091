# Hooks. An output hook turns one kind of result into Markdown; a chunk hook, named after an option of the
# user's own, runs before and after each chunk that has the option.

.blockHook <- function(language = NULL) {
  function(x, options) paste0("\n\n", .fenced(sub("\n$", "", x), language), "\n\n")
}

.outputHooks <- list(
  source = .blockHook("r"), output = .blockHook(), warning = .blockHook(), message = .blockHook(),
  error = .blockHook(), plot = function(x, options) .imageMarkdown(x, options, options$fig.cur),
  inline = .inlineText, chunk = function(x, options) x, text = identity, document = identity
)

knit_hooks <- .settingsStore(.outputHooks)

# What the user's hook makes of an event, or NULL if there is none.
.hookedText <- function(event, options) {
  hook <- knit_hooks$get(event$kind)
  if (is.null(hook) || identical(hook, .outputHooks[[event$kind]])) return(NULL)
  lines <- .eventLines(event, options)
  text <- hook(if (event$kind == "source") lines else paste0(lines, "\n", collapse = ""), options)
  trimws(paste(text, collapse = ""), whitespace = "\n")
}

# Gives the text that the hooks return. Each gets those of the four arguments that it names.
.runChunkHooks <- function(before, options, envir) {
  hooks <- knit_hooks$get()
  replaced <- intersect(names(hooks), c("evaluate", "evaluate.inline"))
  if (length(replaced)) stop("the hook '", replaced[1L], "' is not supported in Rivet", call. = FALSE)
  wanted <- intersect(setdiff(names(hooks), names(.outputHooks)), names(Filter(length, options)))
  texts <- lapply(if (before) wanted else rev(wanted), function(name) {
    offered <- list(before = before, options = options, envir = envir, name = name)
    taken <- names(formals(hooks[[name]]))
    do.call(hooks[[name]], offered["..." %in% taken | names(offered) %in% taken], quote = TRUE)
  })
  paste(unlist(Filter(is.character, texts)), collapse = "")
}

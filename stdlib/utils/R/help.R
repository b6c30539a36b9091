# Asking for help. The pages themselves are made by .writeHelp().

# A bare name is the topic, unless it is a variable of the user's that holds one.
.topicName <- function(code, envir) {
  if (!is.name(code)) return(as.character(eval(code, envir))[1L])
  name <- as.character(code)
  value <- get0(name, envir, inherits = FALSE)
  if (is.character(value) && length(value) == 1L) value else name
}

.helpRequest <- function(topic, package) {
  structure(list(topic = topic, package = package), class = "help_files_with_topic")
}

help <- function(topic, package = NULL, lib.loc = NULL, verbose = FALSE, try.all.packages = TRUE,
                 help_type = "text") {
  if (!is.null(substitute(package))) package <- .topicName(substitute(package), parent.frame())
  if (!missing(topic)) return(.helpRequest(.topicName(substitute(topic), parent.frame()), package))
  if (is.null(package)) .helpRequest("help", "utils") else help.search("", package = package)
}

`?` <- function(e1, e2) {
  code <- if (missing(e2)) substitute(e1) else substitute(e2)
  is_search <- is.call(code) && identical(code[[1L]], quote(`?`))
  if (is_search) code <- code[[2L]]
  is_qualified <- function() is.call(code) && deparse(code[[1L]])[1L] %in% c("::", ":::")
  if (is.call(code) && !is_qualified()) code <- code[[1L]]
  package <- if (is_qualified()) as.character(code[[2L]])
  if (is_qualified()) code <- code[[3L]]
  topic <- if (is.name(code) || is.character(code)) as.character(code) else deparse(code)
  if (is_search) help.search(topic, package = package) else .helpRequest(topic, package)
}

print.help_files_with_topic <- function(x, ...) {
  if (!.writeHelp(x$topic, x$package)) {
    cat("No documentation for ", sQuote(x$topic), " in specified packages and libraries:\n", sep = "")
    cat("you could try ", sQuote(paste0("??", x$topic)), "\n", sep = "")
  }
  invisible(x)
}

help.search <- function(pattern, apropos = pattern, ignore.case = TRUE, package = NULL) {
  index <- matrix(.helpIndex(package), ncol = 3L, byrow = TRUE)
  colnames(index) <- c("Package", "Topic", "Title")
  in_name <- grepl(apropos, index[, "Topic"], ignore.case = ignore.case)
  in_text <- grepl(apropos, index[, "Title"], ignore.case = ignore.case)
  rows <- order(!in_name, index[, "Package"], index[, "Topic"])
  matches <- as.data.frame(index[rows[(in_name | in_text)[rows]], , drop = FALSE])
  structure(list(pattern = apropos, matches = matches), class = "hsearch")
}

print.hsearch <- function(x, ...) {
  found <- x$matches
  lines <- paste(formatC(paste0(found$Package, "::", found$Topic), width = -28L), found$Title)
  is_long <- nchar(lines) > getOption("width")
  lines[is_long] <- paste0(strtrim(lines[is_long], getOption("width") - 3L), "...")
  writeLines(if (nrow(found)) trimws(lines) else paste("No help topic matches", sQuote(x$pattern)))
  invisible(x)
}

example <- function(topic, package = NULL, character.only = FALSE, give.lines = FALSE, local = FALSE,
                    echo = TRUE, ask = FALSE) {
  name <- if (character.only) topic else .topicName(substitute(topic), emptyenv())
  found <- .exampleOf(name, package)
  if (length(found) < 2L) {
    problem <- if (is.null(found)) "no help found for " else "there is no example for "
    warning(problem, sQuote(name), call. = FALSE)
    return(invisible())
  }
  if (give.lines) return(found[-1L])
  library(found[1L], character.only = TRUE)
  envir <- if (local) new.env(parent = globalenv()) else globalenv()
  for (line in found[-1L]) {
    if (echo) cat(name, "> ", line, "\n", sep = "")
    for (code in parse(text = line)) {
      result <- withVisible(eval(code, envir))
      if (result$visible && echo) print(result$value)
    }
  }
  invisible()
}

help.start <- function(...) {
  message("Ask about a function or data set with ?name, or search with ??word.")
}

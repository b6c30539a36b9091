# Chunk options, and the small functions that documents call.

.settingsStore <- function(initial = list()) {
  values <- initial
  merge <- function(changes) {
    values[names(changes)] <- changes
    values
  }
  list(
    get = function(name, default = FALSE, drop = TRUE) {
      from <- if (default) initial else values
      if (missing(name)) return(from)
      if (drop && length(name) == 1L) from[[name]] else `names<-`(from[name], name)
    },
    set = function(...) {
      changes <- list(...)
      if (is.null(names(changes)) && length(changes) == 1L) changes <- changes[[1L]]
      previous <- `names<-`(values[names(changes)], names(changes))
      values <<- merge(changes)
      invisible(previous)
    },
    delete = function(keys) invisible(values[keys] <<- NULL),
    merge = merge,
    restore = function(target = initial) invisible(values <<- target)
  )
}

opts_chunk <- .settingsStore(list(
  eval = TRUE, echo = TRUE, results = "markup", tidy = FALSE, collapse = FALSE, prompt = FALSE,
  comment = "##", highlight = TRUE, strip.white = TRUE, cache = FALSE, fig.keep = "high",
  fig.show = "asis", fig.align = "default",
  fig.path = "figure/", dev = NULL, dpi = 72, fig.width = 7, fig.height = 7,
  fig.cap = NULL, out.width = NULL, warning = TRUE, error = TRUE, message = TRUE, include = TRUE,
  engine = "R", purl = TRUE
))
opts_knit <- .settingsStore(list(progress = TRUE, verbose = FALSE, root.dir = NULL))
opts_current <- .settingsStore()

.isRendering <- function() identical(opts_knit$get("rmarkdown.pandoc.to"), "html")

is_html_output <- function(fmt = pandoc_to(), excludes = NULL) identical(fmt, "html") && !fmt %in% excludes
is_latex_output <- function() FALSE
pandoc_to <- function(fmt) {
  target <- opts_knit$get("rmarkdown.pandoc.to")
  if (missing(fmt)) target else isTRUE(target %in% fmt)
}

current_input <- function(dir = FALSE) {
  input <- opts_knit$get("input")
  if (dir || is.null(input)) input else basename(input)
}

asis_output <- function(x, meta = NULL, cacheable = NA) structure(x, class = "knit_asis")

knit_print <- function(x, ...) UseMethod("knit_print")
knit_print.default <- function(x, ...) normal_print(x)
knit_print.knit_asis <- function(x, ...) x
knit_print.knitr_kable <- function(x, ...) asis_output(paste(c("", "", x, "\n"), collapse = "\n"))
normal_print <- function(x, ...) invisible(if (isS4(x)) methods::show(x) else print(x))

include_graphics <- function(path, auto_pdf = FALSE, dpi = NULL, rel_path = TRUE,
                             error = getOption("knitr.graphics.error", TRUE)) {
  absent <- path[!grepl("^https?://", path) & !file.exists(path)]
  if (error && length(absent)) stop("Cannot find the file(s): ", paste0("\"", absent, "\"", collapse = "; "))
  structure(path, class = c("knit_image_paths", "knit_asis"), dpi = dpi)
}

combine_words <- function(words, sep = ", ", and = " and ", before = "", after = before,
                          oxford_comma = TRUE) {
  count <- length(words)
  if (count == 0L) return(words)
  words <- paste0(before, words, after)
  last <- if (!nzchar(and)) sep else if (count > 2L && oxford_comma) sub("  ", " ", paste0(sep, and)) else and
  text <- if (count == 1L) words else paste0(paste(words[-count], collapse = sep), last, words[count])
  structure(text, class = "knitr_text")
}

print.knitr_text <- function(x, ...) {
  cat(x, sep = "\n")
  invisible(x)
}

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
  comment = "##", highlight = TRUE, strip.white = I(TRUE), cache = FALSE, fig.keep = "high",
  fig.show = "asis", fig.align = "default", fig.path = "figure/", dev = NULL, dpi = 72, fig.width = 7,
  fig.height = 7, fig.cap = NULL, out.width = NULL, warning = TRUE, error = TRUE, message = TRUE,
  ref.label = NULL, child = NULL, engine = "R", include = TRUE, purl = TRUE
))
opts_knit <- .settingsStore(list(progress = TRUE, verbose = FALSE, root.dir = NULL))
opts_current <- .settingsStore()
opts_template <- .settingsStore()
opts_hooks <- .settingsStore()

.isRendering <- function() identical(opts_knit$get("rmarkdown.pandoc.to"), "html")

is_html_output <- function(fmt = pandoc_to(), excludes = NULL) {
  isTRUE((fmt %||% opts_knit$get("out.format")) %in% setdiff(c("html", "markdown"), excludes))
}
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
knit_print.default <- function(x, ..., inline = FALSE) if (inline) x else normal_print(x)
knit_print.knit_asis <- function(x, ...) x
normal_print <- function(x, ...) invisible(if (isS4(x)) methods::show(x) else print(x))

# From R Markdown or Quarto to one web page.

html_document <- function(toc = FALSE, toc_depth = 3, number_sections = FALSE, fig_width = 7,
                          fig_height = 5) {
  structure(mget(names(formals())), class = "rmarkdown_output_format")
}

# The settings for HTML in a header. Quarto's are spelt with hyphens, and may also stand at the top.
.pageSettings <- function(fields, output_format) {
  if (inherits(output_format, "rmarkdown_output_format")) return(output_format)
  if (length(output_format) && !grepl("html|^all$", output_format[1L])) {
    stop("Rivet renders only HTML, not '", output_format[1L], "'", call. = FALSE)
  }
  formats <- fields[["output"]] %||% fields[["format"]]
  own <- if (is.list(formats)) Find(is.list, formats[grepl("html", names(formats))])
  given <- c(list(), fields, own)
  names(given) <- chartr("-", "_", names(given))
  given <- given[!duplicated(names(given), fromLast = TRUE)]
  do.call(html_document, given[names(given) %in% names(formals(html_document))])
}

.byline <- function(fields) {
  name_of <- function(author) as.character(if (is.list(author)) author$name else author)
  authors <- vapply(fields[["author"]], name_of, "")
  as.character(c(fields[["subtitle"]], if (length(authors)) toString(authors), fields[["date"]]))
}

.pagePath <- function(input, output_file, output_dir) {
  name <- output_file %||% paste0(tools::file_path_sans_ext(basename(input)), ".html")
  if (!nzchar(tools::file_ext(name))) name <- paste0(name, ".html")
  if (!is.null(output_dir)) dir.create(output_dir, showWarnings = FALSE, recursive = TRUE)
  if (grepl("^(/|[A-Za-z]:)", name)) name else file.path(normalizePath(output_dir %||% dirname(input)), name)
}

render <- function(input, output_format = NULL, output_file = NULL, output_dir = NULL, params = NULL,
                   envir = parent.frame(), quiet = FALSE, clean = TRUE, encoding = "UTF-8") {
  lines <- knitr:::.readDocument(input, NULL)
  fields <- knitr:::.frontMatter(lines)$fields
  settings <- .pageSettings(fields, output_format)
  path <- .pagePath(input, output_file, output_dir)
  parameters <- knitr:::.documentParameters(fields)
  undeclared <- setdiff(names(params), names(parameters))
  if (length(undeclared)) stop("render params not declared in YAML: ", toString(undeclared), call. = FALSE)
  parameters[names(params)] <- params
  if (length(parameters)) envir$params <- parameters
  figures <- tempfile("page")
  on.exit(unlink(figures, recursive = TRUE))
  page <- knitr:::.withinDocument(input, envir, {
    knitr::opts_knit$set(rmarkdown.pandoc.to = "html")
    knitr::opts_chunk$set(
      error = FALSE, dev = "svg", fig.path = paste0(figures, "/"),
      fig.width = settings$fig_width, fig.height = settings$fig_height
    )
    knitr::opts_chunk$set(c(list(), fields[["execute"]], fields[["knitr"]]$opts_chunk))
    woven <- strsplit(knitr:::.weave(lines, envir, quiet), "\n", fixed = TRUE)[[1L]]
    header <- knitr:::.frontMatter(woven)
    .webPage(
      paste(woven[seq_along(woven) > header$size], collapse = "\n"),
      title = as.character(header$fields[["title"]] %||% ""),
      byline = .byline(header$fields),
      contents_depth = if (isTRUE(settings$toc)) settings$toc_depth else 0L,
      number_sections = isTRUE(settings$number_sections)
    )
  })
  knitr:::.deliver(page, input, path, ".html", quiet = TRUE)
  if (!quiet) message("Output created: ", path)
  invisible(path)
}

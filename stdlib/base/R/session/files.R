file.info <- function(..., extra_cols = TRUE) {
  columns <- .fileStatus(...)
  if (!extra_cols) columns <- columns[1:6]
  structure(columns, class = "data.frame", row.names = c(...))
}

file.size <- function(...) .fileStatus(...)$size

file.mtime <- function(...) .fileStatus(...)$mtime

file.mode <- function(...) .fileStatus(...)$mode

file.choose <- function(new = FALSE) {
  path <- if (interactive()) readline("Enter file name: ") else ""
  if (!nzchar(path)) stop("file choice cancelled")
  path
}

file.show <- function(..., header = rep("", length(files)), title = "R Information", delete.file = FALSE,
                      pager = getOption("pager"), encoding = "") {
  files <- c(...)
  for (index in seq_along(files)) {
    if (nzchar(header[index])) writeLines(c(header[index], ""))
    writeLines(c(readLines(files[index], encoding = encoding, warn = FALSE), ""))
  }
  if (delete.file) unlink(files)
  invisible()
}

nullfile <- function() if (.Platform$OS.type == "windows") "nul:" else "/dev/null"

print.connection <- function(x, ...) {
  fields <- tryCatch(unlist(summary.connection(x)), error = function(error) NULL)
  if (is.null(fields)) {
    cat("A connection, specifically, ", paste0(sQuote(class(x)[1L]), ","), " but invalid.\n", sep = "")
  } else {
    cat("A connection with")
    print(matrix(fields, dimnames = list(names(fields), "")))
  }
  invisible(x)
}

showConnections <- function(all = FALSE) {
  numbers <- getAllConnections()
  describe <- function(number) unlist(summary.connection(getConnection(number)), use.names = FALSE)
  table <- t(vapply(numbers, describe, character(7L)))
  headings <- c("description", "class", "mode", "text", "isopen", "can read", "can write")
  dimnames(table) <- list(numbers, headings)
  if (all) table else table[numbers > 2L & table[, "isopen"] == "opened", , drop = FALSE]
}

save.image <- function(file = ".RData", version = NULL, ascii = FALSE, compress = !ascii, safe = TRUE) {
  save(list = ls(globalenv(), all.names = TRUE), file = file, version = version, ascii = ascii,
       compress = compress, envir = globalenv())
}

dget <- function(file, keep.source = FALSE) eval(parse(file = file, keep.source = keep.source))

sys.source <- function(file, envir = baseenv(), chdir = FALSE, keep.source = FALSE, keep.parse.data = FALSE,
                       toplevel.env = as.environment(envir)) {
  if (!is.character(file) || !file.exists(file)) stop(sprintf("'%s' is not an existing file", file))
  source(file, local = as.environment(envir), chdir = chdir, keep.source = keep.source)
  invisible()
}

withAutoprint <- function(exprs, evaluated = FALSE, local = parent.frame(), print. = TRUE, echo = TRUE,
                          max.deparse.length = Inf, width.cutoff = max(20, getOption("width")), ...) {
  if (!evaluated) {
    exprs <- substitute(exprs)
    if (is.call(exprs) && identical(exprs[[1L]], as.name("{"))) exprs <- as.list(exprs)[-1L]
  }
  source(exprs = exprs, local = local, print.eval = print., echo = echo,
         max.deparse.length = max.deparse.length, width.cutoff = width.cutoff, ...)
}

write <- function(x, file = "data", ncolumns = if (is.character(x)) 1 else 5, append = FALSE, sep = " ") {
  cat(x, file = file, sep = c(rep.int(sep, ncolumns - 1), "\n"), append = append)
}

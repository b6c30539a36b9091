.Library <- .libraryDirectory()

.librarySettings <- new.env()

# Not R_LIBS_USER: what GNU R installs there is in another format.
.userLibrary <- function() path.expand(Sys.getenv("RIVET_LIBRARY", "~/.rivet/library"))

.libPaths <- function(new, include.site = TRUE) {
  if (!missing(new)) .librarySettings$paths <- path.expand(new)
  paths <- .librarySettings$paths %||% .userLibrary()
  paths <- unique(c(normalizePath(paths[dir.exists(paths)]), .Library))
  if (missing(new)) paths else invisible(paths)
}

.isBuiltIn <- function(package) file.exists(file.path(.Library, package, "manifest.json"))

# NA if there is no such package. A built-in one always wins.
.packageFolder <- function(package, libraries = NULL) {
  if (!grepl("^[A-Za-z][A-Za-z0-9.]*$", package)) return(NA_character_)
  if (.isBuiltIn(package)) return(file.path(.Library, package))
  folders <- file.path(libraries %||% .libPaths(), package)
  if (is.null(libraries)) folders <- c(.librarySettings$homes[[package]], folders)
  folders[file.exists(file.path(folders, "Meta", "rivet.rds"))][1L]
}

R.home <- function(component = "home") {
  if (component == "home") dirname(.Library) else file.path(dirname(.Library), component)
}

find.package <- function(package = NULL, lib.loc = NULL, quiet = FALSE, verbose = FALSE) {
  if (is.null(package)) package <- sub("^package:", "", grep("^package:", search(), value = TRUE))
  paths <- vapply(package, .packageFolder, "", lib.loc, USE.NAMES = FALSE)
  is_found <- !is.na(paths)
  if (!quiet && !all(is_found)) {
    complaint <- paste("there is no package called", toString(sQuote(package[!is_found])))
    if (any(is_found)) warning(complaint) else stop(complaint)
  }
  paths[is_found]
}

path.package <- function(package = NULL, quiet = FALSE) {
  attached <- intersect(package %||% .packages(), .packages())
  if (length(attached) > 0L) return(find.package(attached))
  if (!quiet) stop("none of the packages are loaded")
}

system.file <- function(..., package = "base", lib.loc = NULL, mustWork = FALSE) {
  if (length(package) != 1L) stop("'package' must be of length 1")
  paths <- file.path(find.package(package, lib.loc, quiet = TRUE), ...)
  paths <- paths[file.exists(paths)]
  if (length(paths) > 0L) return(paths)
  if (mustWork) stop("no file found")
  ""
}

readRenviron <- function(path) {
  if (!file.exists(path)) {
    warning(sprintf("file '%s' cannot be opened for reading", path))
    return(invisible(FALSE))
  }
  lines <- grep("^[^#=]+=", trimws(readLines(path, warn = FALSE)), value = TRUE)
  for (line in lines) {
    value <- sub("^(['\"])(.*)\\1$", "\\2", trimws(sub("^[^=]+=", "", line)))
    references <- gregexpr("[$][{][^{}]+[}]", value)
    words <- gsub("^[$][{]|[}]$", "", regmatches(value, references)[[1L]])
    current <- Sys.getenv(sub(":?-.*", "", words))[seq_along(words)]
    regmatches(value, references) <- list(ifelse(nzchar(current), current, sub("^[^-]*-?", "", words)))
    do.call(Sys.setenv, structure(list(value), names = trimws(sub("=.*", "", line))))
  }
  invisible(TRUE)
}

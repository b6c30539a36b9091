# CRAN-style repositories, and what is in the libraries.

.packageFields <- c(
  "Package", "Version", "Priority", "Depends", "Imports", "LinkingTo", "Suggests", "Enhances", "License",
  "License_is_FOSS", "License_restricts_use", "OS_type", "Archs", "MD5sum", "NeedsCompilation"
)

contrib.url <- function(repos, type = "source") {
  repos <- repos %||% "@CRAN@"
  paste0(sub("/+$", "", replace(repos, repos == "@CRAN@", "https://cloud.r-project.org")), "/src/contrib")
}

.fetch <- function(url, path) {
  if (!startsWith(url, "file:")) return(download.file(url, path, quiet = TRUE, mode = "wb"))
  if (!file.copy(sub("^file:(//)?", "", url), path, overwrite = TRUE)) stop("cannot open URL ", sQuote(url))
}

.readIndex <- function(url, fields) {
  path <- tempfile()
  on.exit(unlink(path))
  for (name in c("PACKAGES.gz", "PACKAGES")) {
    failure <- try(suppressWarnings(.fetch(paste0(url, "/", name), path)), silent = TRUE)
    if (inherits(failure, "try-error")) next
    index <- read.dcf(path, fields)
    return(cbind(index, Repository = rep(url, nrow(index))))
  }
  reason <- conditionMessage(attr(failure, "condition"))
  warning("unable to access index for repository ", url, ":\n  ", reason, call. = FALSE)
  NULL
}

available.packages <- function(contriburl = contrib.url(repos, type), fields = NULL, type = "source",
                               repos = getOption("repos")) {
  fields <- unique(c(.packageFields, "File", fields))
  empty <- matrix("", 0L, length(fields) + 1L, dimnames = list(NULL, c(fields, "Repository")))
  index <- do.call(rbind, c(list(empty), lapply(contriburl, .readIndex, fields)))
  rownames(index) <- index[, "Package"]
  for (package in unique(rownames(index)[duplicated(rownames(index))])) {
    rows <- which(rownames(index) == package)
    newest <- order(package_version(index[rows, "Version"]), decreasing = TRUE)[1L]
    index <- index[-rows[-newest], , drop = FALSE]
  }
  index
}

installed.packages <- function(lib.loc = NULL, priority = NULL, noCache = FALSE, fields = NULL) {
  fields <- unique(c("Package", "LibPath", setdiff(.packageFields, "Archs"), "Built", fields))
  folders <- list.files(lib.loc %||% .libPaths(), full.names = TRUE)
  folders <- folders[file.exists(file.path(folders, "DESCRIPTION"))]
  rows <- lapply(file.path(folders, "DESCRIPTION"), read.dcf, fields)
  table <- matrix(as.character(unlist(rows)), ncol = length(fields), byrow = TRUE)
  dimnames(table) <- list(basename(folders), fields)
  table[, "LibPath"] <- dirname(folders)
  if (is.null(priority)) table else table[table[, "Priority"] %in% priority, , drop = FALSE]
}

old.packages <- function(lib.loc = NULL, repos = getOption("repos"),
                         available = available.packages(repos = repos)) {
  installed <- installed.packages(setdiff(lib.loc %||% .libPaths(), .Library))
  if (nrow(installed) == 0L) return(NULL)
  installed <- installed[rownames(installed) %in% rownames(available), , drop = FALSE]
  offered <- available[rownames(installed), , drop = FALSE]
  is_old <- package_version(installed[, "Version"]) < package_version(offered[, "Version"])
  table <- cbind(installed[, c("Package", "LibPath", "Version", "Built"), drop = FALSE],
                 offered[, c("Version", "Repository"), drop = FALSE])
  colnames(table)[c(3L, 5L)] <- c("Installed", "ReposVer")
  if (any(is_old)) table[is_old, , drop = FALSE]
}

update.packages <- function(lib.loc = NULL, repos = getOption("repos"), ask = TRUE, ...) {
  old <- old.packages(lib.loc, repos)
  for (row in seq_len(NROW(old))) {
    question <- sprintf("Update %s to %s? (y/n) ", old[row, "Package"], old[row, "ReposVer"])
    if (isFALSE(ask) || !interactive() || startsWith(tolower(readline(question)), "y")) {
      install.packages(old[row, "Package"], old[row, "LibPath"], repos, ...)
    }
  }
  invisible()
}

remove.packages <- function(pkgs, lib = .libPaths()[1L]) {
  for (package in pkgs) {
    if (.isBuiltIn(package)) {
      stop(sQuote(package), " is built into Rivet and cannot be removed", call. = FALSE)
    }
    unlink(find.package(package, lib), recursive = TRUE)
  }
  invisible()
}

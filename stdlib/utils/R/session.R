# Describing the session and its packages.

packageDescription <- function(pkg, lib.loc = NULL, fields = NULL, drop = TRUE) {
  if (!requireNamespace(pkg, lib.loc, quietly = TRUE)) {
    warning(sprintf("no package '%s' was found", pkg))
    return(NA)
  }
  description <- .packageFacts(pkg)$description
  if (!is.null(fields)) {
    description <- sapply(fields, function(field) description[[field]] %||% NA, simplify = FALSE)
  }
  if (drop && length(description) == 1L) {
    description[[1L]]
  } else {
    structure(description, class = "packageDescription")
  }
}

print.packageDescription <- function(x, ...) {
  writeLines(formatDL(names(x), as.character(unlist(x)), style = "list"))
  invisible(x)
}

packageVersion <- function(pkg, lib.loc = NULL) {
  package_version(unname(getNamespaceVersion(loadNamespace(pkg, lib.loc))))
}

packageName <- function(env = parent.frame()) if (isNamespace(topenv(env))) environmentName(topenv(env))

sessionInfo <- function(package = NULL) {
  attached <- package %||% (.packages())
  core <- attached %in% c("stats", "graphics", "grDevices", "utils", "datasets", "methods", "base", "tools",
                          "splines")
  others <- sapply(attached[!core], packageDescription, simplify = FALSE)
  info <- list(
    R.version = R.Version(), platform = R.version$platform, running = "Rivet", locale = "en_US.UTF-8",
    tzone = Sys.timezone(), basePkgs = attached[core], otherPkgs = if (length(others)) others
  )
  structure(info, class = "sessionInfo")
}

print.sessionInfo <- function(x, ...) {
  cat(x$R.version$version.string, "\nPlatform: ", x$platform, "\nRunning under: ", x$running, "\n\n",
      sep = "")
  cat("locale:\n[1] ", x$locale, "\n\ntime zone: ", x$tzone, "\n\nattached base packages:\n", sep = "")
  print(x$basePkgs, quote = FALSE)
  if (length(x$otherPkgs)) {
    cat("\nother attached packages:\n")
    print(paste0(names(x$otherPkgs), "_", vapply(x$otherPkgs, `[[`, "", "Version")), quote = FALSE)
  }
  invisible(x)
}

citation <- function(package = "base") {
  loadNamespace(package)
  subject <- if (package == "base") "R" else paste("the package", sQuote(package))
  noquote(c(
    sprintf("These results come from Rivet, an independent implementation of %s.", subject),
    "Cite Rivet with its version (rivet --version), and credit the original authors as well."
  ))
}

timestamp <- function(stamp = date(), prefix = "##------ ", suffix = " ------##", quiet = FALSE) {
  line <- paste0(prefix, stamp, suffix)
  if (!quiet) writeLines(line)
  invisible(line)
}

globalVariables <- function(names, package, add = TRUE) names

removeSource <- function(fn) if (is.function(fn) && !is.null(body(fn))) `body<-`(fn, value = body(fn)) else fn

compareVersion <- function(a, b) {
  if (is.na(a)) return(-1)
  if (is.na(b)) return(1)
  if (numeric_version(a) != numeric_version(b)) return(if (numeric_version(a) > numeric_version(b)) 1 else -1)
  sign(diff(lengths(strsplit(c(b, a), "[.-]"))))
}

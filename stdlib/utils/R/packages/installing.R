# Installing source packages. All are unpacked and checked first, and a failure undoes the whole request.

install.packages <- function(pkgs, lib, repos = getOption("repos"), contriburl = contrib.url(repos, type),
                             available = NULL, dependencies = NA, type = "source", quiet = FALSE, ...) {
  if (missing(pkgs) || !is.character(pkgs)) {
    stop("name the packages in quotes, as in install.packages(\"R6\")")
  }
  .refuseInDots("destdir")
  if (!quiet) {
    for (package in pkgs[.isBuiltIn(pkgs)]) {
      message(sQuote(package), " is built into Rivet: nothing to install.")
    }
  }
  pkgs <- unique(pkgs[!.isBuiltIn(pkgs)])
  if (length(pkgs) == 0L) return(invisible())
  if (missing(lib) || is.null(lib)) lib <- c(setdiff(.libPaths(), .Library), .userLibrary())[1L]
  if (lib[1L] == .Library) lib <- .userLibrary()
  is_offline <- is.null(repos) && missing(contriburl)
  delayedAssign("index", available %||% available.packages(if (is_offline) character() else contriburl))
  for (package in pkgs) {
    is_local <- is_offline || grepl("[.](tar[.](gz|bz2|xz)|tgz)$", package)
    if (!is_local && !package %in% rownames(index)) {
      warning("package ", sQuote(package), " is not available from the repository", call. = FALSE)
      next
    }
    # As in GNU R, a failure is a warning, and the other packages are still installed.
    report <- function(failure) {
      reason <- conditionMessage(failure)
      warning("installation of package ", sQuote(package), " failed: ", reason, call. = FALSE)
    }
    tryCatch(.installRequest(package, is_local, lib[1L], function() index, quiet), error = report)
  }
  invisible()
}

.installRequest <- function(request, is_local, lib, index, quiet) {
  scratch <- tempfile("install")
  dir.create(scratch)
  on.exit(unlink(scratch, recursive = TRUE))
  sources <- list()
  begun <- character()
  gather <- function(folder) {
    description <- .sourceDescription(folder)
    begun <<- c(begun, description$Package)
    needs <- .requirements(c(description$Depends, description$Imports))
    for (need in names(needs)) {
      if (need %in% begun || .isSatisfied(need, needs[[need]], c(lib, .libPaths()))) next
      gather(.downloadSource(need, needs[[need]], index(), scratch))
    }
    sources[[description$Package]] <<- folder
  }
  if (is_local) gather(.localSource(request, scratch))
  if (!is_local) gather(.downloadSource(request, "0.0", index(), scratch))
  .placePackages(sources, lib)
  if (!quiet) message("Installed ", toString(sQuote(names(sources))), " in ", sQuote(lib), ".")
}

# The least version of each package that fields such as Imports name.
.requirements <- function(fields) {
  entries <- trimws(unlist(strsplit(as.character(fields), ",")))
  versions <- ifelse(grepl(">", entries), gsub("^.*>=?|[)[:space:]]", "", gsub("\n", "", entries)), "0.0")
  versions <- structure(as.list(versions), names = sub("(?s)[\\s(].*", "", entries, perl = TRUE))
  versions[!names(versions) %in% c("R", "")]
}

.isSatisfied <- function(package, version, libraries) {
  folder <- .packageFolder(package, libraries)
  if (is.na(folder)) return(FALSE)
  .isBuiltIn(package) || package_version(read.dcf(file.path(folder, "DESCRIPTION"), "Version")[1L]) >= version
}

.refuseCompiled <- function(package) {
  stop(sQuote(package),
       " has C, C++ or Fortran code and needs a compiler. Rivet installs only packages written in R.")
}

.downloadSource <- function(package, version, index, scratch) {
  if (!package %in% rownames(index)) stop("dependency ", sQuote(package), " is not available")
  entry <- index[package, ]
  if (package_version(entry[["Version"]]) < version) stop(sQuote(package), " ", version, " is not available")
  if (entry[["NeedsCompilation"]] %in% "yes") .refuseCompiled(package)
  name <- if (is.na(entry[["File"]])) paste0(package, "_", entry[["Version"]], ".tar.gz") else entry[["File"]]
  archive <- tempfile("archive", scratch)
  .fetch(paste0(entry[["Repository"]], "/", name), archive)
  if (!is.na(entry[["MD5sum"]]) && tools::md5sum(archive) != entry[["MD5sum"]]) {
    stop("the checksum of ", sQuote(name), " is not the one that the repository lists")
  }
  folder <- .unpackSource(archive, scratch)
  if (.sourceDescription(folder)$Package != package) stop(sQuote(name), " holds another package")
  folder
}

.localSource <- function(path, scratch) {
  if (grepl("^(https?|file)://", path)) {
    archive <- tempfile("archive", scratch)
    .fetch(path, archive)
    return(.unpackSource(archive, scratch))
  }
  if (!file.exists(path)) stop("there is no such file")
  if (dir.exists(path)) path else .unpackSource(path, scratch)
}

.unpackSource <- function(archive, scratch) {
  paths <- strsplit(sub("^[.]/", "", untar(archive, list = TRUE)), "[/\\\\]")
  top <- unique(vapply(Filter(length, paths), `[`, "", 1L))
  if (length(top) != 1L || !nzchar(top) || ".." %in% unlist(paths)) {
    stop("the archive has paths outside the package")
  }
  target <- tempfile("source", scratch)
  untar(archive, exdir = target, restore_times = FALSE)
  file.path(target, top)
}

.sourceDescription <- function(folder) {
  path <- file.path(folder, "DESCRIPTION")
  if (!file.exists(path)) stop("it has no DESCRIPTION file, so it is not a package")
  description <- as.list(read.dcf(path)[1L, ])
  package <- description[["Package"]]
  if (!isTRUE(grepl("^[A-Za-z][A-Za-z0-9.]*$", package))) stop("its DESCRIPTION has no valid 'Package' field")
  if (.isBuiltIn(package)) stop(sQuote(package), " is built into Rivet and cannot be replaced")
  if (length(list.files(file.path(folder, "src"))) > 0L) .refuseCompiled(package)
  if (dir.exists(file.path(folder, "Meta"))) stop("it is a binary package; Rivet needs the source package")
  description
}

# Earlier versions wait in a hidden folder until every new package has shown that it loads.
.placePackages <- function(sources, lib) {
  staging <- tempfile(".staging", lib)
  if (!dir.create(staging, showWarnings = FALSE, recursive = TRUE)) stop("cannot write to ", sQuote(lib))
  placed <- character()
  on.exit({
    for (package in placed) {
      unlink(file.path(lib, package), recursive = TRUE)
      earlier <- file.path(staging, paste0(package, "-earlier"))
      if (dir.exists(earlier)) file.rename(earlier, file.path(lib, package))
    }
    unlink(staging, recursive = TRUE)
  })
  for (package in names(sources)) {
    target <- file.path(lib, package)
    .buildPackage(sources[[package]], file.path(staging, package))
    if (file.exists(target)) {
      if (is.na(.packageFolder(package, lib))) stop(sQuote(target), " exists and was not installed by Rivet")
      if (!file.rename(target, file.path(staging, paste0(package, "-earlier")))) stop("cannot replace it")
    }
    placed <- c(placed, package)
    if (!file.rename(file.path(staging, package), target)) stop("cannot write to ", sQuote(lib))
  }
  .tryLoading(names(sources), lib)
  placed <- character()
}

.tryLoading <- function(packages, lib) {
  fresh <- setdiff(packages, loadedNamespaces())
  on.exit(for (package in fresh) unloadNamespace(package))
  for (package in fresh) capture.output(suppressMessages(loadNamespace(package, lib)))
}

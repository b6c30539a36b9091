.packageNotFound <- function(package, call) {
  text <- sprintf("there is no package called %s", sQuote(package))
  errorCondition(text, package = package, lib.loc = NULL, class = "packageNotFoundError", call = call)
}

library <- function(package, help, pos = 2, lib.loc = NULL, character.only = FALSE, logical.return = FALSE,
                    warn.conflicts, quietly = FALSE, verbose = getOption("verbose"), mask.ok, exclude,
                    include.only, attach.required = missing(include.only)) {
  if (missing(package)) {
    if (missing(help)) return(invisible(.packages()))
    return(print(sort(getNamespaceExports(as.character(substitute(help))))))
  }
  if (!character.only) package <- as.character(substitute(package))
  if (length(package) != 1L) stop("'package' must be of length 1")
  if (is.null(.findNamespaceIn(package, lib.loc))) {
    failure <- .packageNotFound(package, sys.call())
    if (!logical.return) stop(failure)
    if (!quietly) warning(conditionMessage(failure))
    return(FALSE)
  }
  hidden <- c(character(), if (!missing(exclude)) exclude)
  if (!missing(include.only)) hidden <- setdiff(getNamespaceExports(package), include.only)
  .attachPackage(package, pos, hidden)
  .runPackageHooks(package, "attach")
  if (logical.return) TRUE else invisible(.packages())
}

require <- function(package, lib.loc = NULL, quietly = FALSE, warn.conflicts, character.only = FALSE) {
  if (!character.only) package <- as.character(substitute(package))
  invisible(library(package, lib.loc = lib.loc, character.only = TRUE, logical.return = TRUE,
                    quietly = quietly))
}

.packages <- function(all.available = FALSE, lib.loc = NULL) {
  if (all.available) {
    candidates <- unique(list.files(lib.loc %||% .libPaths()))
    return(basename(find.package(candidates, lib.loc, quiet = TRUE)))
  }
  attached <- search()
  invisible(substring(attached[startsWith(attached, "package:")], 9L))
}

loadNamespace <- function(package, lib.loc = NULL, ...) {
  package <- as.character(package)[1L]
  .findNamespaceIn(package, lib.loc) %||% stop(.packageNotFound(package, sys.call()))
}

requireNamespace <- function(package, lib.loc = NULL, ..., quietly = FALSE) {
  found <- !is.null(.findNamespaceIn(as.character(package)[1L], lib.loc))
  if (quietly) found else invisible(found)
}

attachNamespace <- function(ns, pos = 2L) .attachPackage(getNamespaceName(ns), pos)
asNamespace <- function(ns, base.OK = TRUE) if (isNamespace(ns)) ns else loadNamespace(ns)
getNamespace <- function(name) asNamespace(name)
isNamespaceLoaded <- function(name) as.character(name) %in% loadedNamespaces()
getNamespaceName <- function(ns) c(name = environmentName(asNamespace(ns)))
getNamespaceExports <- function(ns) .packageFacts(getNamespaceName(ns))$exports
getNamespaceVersion <- function(ns) c(version = .packageFacts(getNamespaceName(ns))$description$Version)
getExportedValue <- function(ns, name) eval(call("::", unname(getNamespaceName(ns)), name))

attach <- function(what, pos = 2L, name = deparse1(substitute(what), backtick = FALSE),
                   warn.conflicts = TRUE) {
  entry <- new.env()
  if (is.character(what) && missing(name)) name <- paste0("file:", what)
  attr(entry, "name") <- name
  if (is.character(what)) {
    load(what, envir = entry)
  } else if (is.environment(what)) {
    list2env(as.list.environment(what, all.names = TRUE), entry)
  } else if (is.list(what)) {
    list2env(what, entry)
  } else if (!is.null(what)) {
    stop("'attach' only works for lists, data frames and environments")
  }
  masked <- intersect(ls(entry), ls(globalenv()))
  if (warn.conflicts && length(masked)) {
    subject <- if (length(masked) > 1L) "objects are" else "object is"
    message("The following ", subject, " masked _by_ .GlobalEnv:\n\n    ", toString(masked), "\n")
  }
  .attachEnvironment(entry, pos)
  invisible(entry)
}

detach <- function(name, pos = 2L, unload = FALSE, character.only = FALSE, force = FALSE) {
  if (!missing(name)) {
    if (!character.only) name <- substitute(name)
    pos <- if (is.numeric(name)) name else match(if (is.character(name)) name else deparse(name), search())
    if (is.na(pos)) stop("invalid 'name' argument")
  }
  .detachPosition(pos)
}

isBaseNamespace <- function(ns) identical(ns, .BaseNamespaceEnv)

unloadNamespace <- function(ns) {
  package <- if (is.character(ns)) ns else getNamespaceName(ns)
  entry <- paste0("package:", package)
  if (entry %in% search()) detach(entry, character.only = TRUE)
  if (isNamespaceLoaded(package) && !.isBuiltIn(package)) {
    hook <- asNamespace(package)$.onUnload
    if (is.function(hook)) hook(.packageFolder(package))
    .forgetNamespace(package)
    .librarySettings$homes[[package]] <- NULL
  }
  invisible()
}

conflicts <- function(where = search(), detail = FALSE) {
  listings <- sapply(where, function(entry) ls(as.environment(entry)), simplify = FALSE)
  all <- unlist(listings, use.names = FALSE)
  repeated <- all[duplicated(all)]
  if (detail) Filter(length, lapply(listings, intersect, repeated)) else repeated
}

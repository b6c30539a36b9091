# Loading what install.packages() has installed. Meta/rivet.rds says what the package is made of.

.installedFacts <- function(package) {
  folder <- .packageFolder(package)
  if (!is.na(folder)) c(readRDS(file.path(folder, "Meta", "rivet.rds")), library = dirname(folder))
}

.findNamespaceIn <- function(package, libraries) {
  if (!is.null(libraries) && !isNamespaceLoaded(package)) {
    usual <- .librarySettings$paths
    on.exit(.librarySettings$paths <- usual)
    .libPaths(c(libraries, .libPaths()))
  }
  .findNamespace(package)
}

# Runs the package's code in order, obeys its NAMESPACE, and gives the names that it exports.
.populateNamespace <- function(namespace, package, library) {
  folder <- file.path(library, package)
  facts <- readRDS(file.path(folder, "Meta", "rivet.rds"))
  directives <- function(kind) facts$directives[names(facts$directives) == kind]
  .librarySettings$homes <- replace(as.list(.librarySettings$homes), package, folder)
  for (words in directives("importFrom")) {
    lapply(words[-1L], .importLazily, package = words[1L], imports = parent.env(namespace))
  }
  namespace$.packageName <- package
  system_data <- file.path(folder, "R", "sysdata.rda")
  if (file.exists(system_data)) load(system_data, namespace)
  # Code may read files of its package by relative paths.
  directory <- setwd(folder)
  on.exit(setwd(directory))
  for (file in facts$code) {
    for (code in parse(file.path(folder, "R", file), keep.source = FALSE)) eval(code, namespace)
  }
  for (words in directives("S3method")) .registerDeclaredMethod(words, namespace)
  matching <- lapply(unlist(directives("exportPattern")), grep, names(namespace), value = TRUE)
  listed <- unlist(c(directives("export"), directives("exportMethods")))
  setdiff(as.character(c(listed, unlist(matching))), c(".packageName", ".onLoad", ".onAttach", ".onUnload"))
}

# So that a function which Rivet lacks stops only the code that calls it.
.importLazily <- function(name, package, imports) {
  loadNamespace(package)
  delayedAssign(name, getExportedValue(package, name), assign.env = imports)
}

.registerDeclaredMethod <- function(words, namespace) {
  generic <- sub("^.*::", "", words[1L])
  method <- get0(if (length(words) > 2L) words[3L] else paste(generic, words[2L], sep = "."), namespace)
  if (is.function(method)) registerS3method(generic, words[2L], method, envir = namespace)
}

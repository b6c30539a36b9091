# Finding objects and S3 methods.

.listings <- function() {
  entries <- search()
  structure(lapply(seq_along(entries), function(position) ls(as.environment(position), all.names = TRUE)),
            names = entries)
}

.hasMode <- function(names, position, mode) {
  mode == "any" | vapply(names, exists, NA, where = position, mode = mode, inherits = FALSE,
                         USE.NAMES = FALSE)
}

apropos <- function(what, where = FALSE, ignore.case = TRUE, dot_internals = FALSE, mode = "any") {
  found <- Map(function(names, position) {
    names <- grep(what, names, ignore.case = ignore.case, value = TRUE)
    if (position > 1L && !dot_internals) names <- names[!startsWith(names, ".")]
    names <- names[.hasMode(names, position, mode)]
    if (where) structure(names, names = rep(position, length(names))) else names
  }, unname(.listings()), seq_along(search()))
  sort(unlist(found))
}

find <- function(what, mode = "any", numeric = FALSE, simple.words = TRUE) {
  listings <- .listings()
  has <- vapply(seq_along(listings), function(position) {
    names <- listings[[position]]
    any(.hasMode(if (simple.words) intersect(what, names) else grep(what, names, value = TRUE), position,
                 mode))
  }, NA)
  if (numeric) structure(which(has), names = names(listings)[has]) else names(listings)[has]
}

getS3method <- function(f, class, optional = FALSE, envir = parent.frame()) {
  method <- .findS3method(f, class, envir)
  if (is.null(method) && !optional) {
    if (!exists(f, envir, mode = "function")) stop(sprintf("no function '%s' could be found", f))
    stop(sprintf("S3 method '%s.%s' not found", f, class))
  }
  method
}

.isS3generic <- function(name, envir) {
  if (name %in% c("Ops", "Math", "Summary", "Complex", "cbind", "rbind")) return(TRUE)
  fun <- get0(name, envir, mode = "function")
  if (is.null(fun)) return(FALSE)
  # A builtin has no body to look into.
  if (is.null(body(fun))) {
    return(methods:::.dispatchesItself(fun) || methods:::.isBuiltinGeneric(fun))
  }
  "UseMethod" %in% all.names(body(fun))
}

.genericOf <- function(method, envir) {
  dots <- gregexpr(".", method, fixed = TRUE)[[1L]]
  stems <- vapply(rev(dots[dots > 1L]) - 1L, substr, "", x = method, start = 1L)
  Find(function(name) .isS3generic(name, envir), stems)
}

# Names that only look like methods.
.notMethods <- c("t.test", "sort.int", "sort.list", "seq.int", "rep.int", "all.equal", "all.names",
                 "all.vars", "max.col", "format.pval", "format.info", "plot.new", "plot.window", "plot.xy",
                 "qr.solve")

isS3method <- function(method, f, class, envir = parent.frame()) {
  if (missing(method)) method <- paste(f, class, sep = ".")
  generic <- if (!method %in% .notMethods) .genericOf(method, envir)
  !is.null(generic) && !is.null(.findS3method(generic, substring(method, nchar(generic) + 2L), envir))
}

isS3stdGeneric <- function(f) {
  code <- body(f)
  while (is.call(code) && identical(code[[1L]], quote(`{`)) && length(code) > 1L) code <- code[[2L]]
  if (is.call(code) && identical(code[[1L]], quote(UseMethod))) structure(TRUE, names = code[[2L]]) else FALSE
}

methods <- function(generic.function, class, all.names = FALSE, dropPath = FALSE) {
  envir <- parent.frame()
  namespaces <- sapply(loadedNamespaces(), function(name) ls(asNamespace(name)), simplify = FALSE)
  places <- c(list(.GlobalEnv = ls(globalenv())), namespaces, list(registered = .registeredS3methods()))
  known <- data.frame(name = unlist(places, use.names = FALSE), from = rep(names(places), lengths(places)))
  known <- known[!duplicated(known$name) & !known$name %in% .notMethods, ]
  asWritten <- function(code, value) {
    if (is.name(code) && !is.character(get0(as.character(code), envir))) as.character(code) else value
  }
  byClass <- missing(generic.function)
  if (byClass) {
    if (missing(class)) stop("must supply 'generic.function' or 'class'")
    class <- asWritten(substitute(class), class)
    formal <- methods:::.listedMethods(classes = class)
    suffix <- paste0(".", class)
    known <- known[endsWith(known$name, suffix), ]
    known$generic <- substring(known$name, 1L, nchar(known$name) - nchar(suffix))
    known <- known[vapply(known$generic, .isS3generic, NA, envir), ]
  } else {
    generic <- asWritten(substitute(generic.function), generic.function)
    formal <- methods:::.listedMethods(generic)
    known <- known[startsWith(known$name, paste0(generic, ".")), ]
    known <- known[vapply(known$name, function(name) (.genericOf(name, envir) %||% generic) == generic, NA), ]
    known$generic <- rep(generic, nrow(known))
  }
  known <- rbind(known, formal)
  known <- known[order(known$name), ]
  info <- data.frame(
    visible = known$from %in% c(".GlobalEnv", "base", "") | endsWith(known$name, ".default"),
    from = known$from, generic = known$generic, isS4 = known$from == "", row.names = known$name
  )
  structure(known$name, info = info, byclass = byClass, class = "MethodsFunction")
}

.S3methods <- methods

format.MethodsFunction <- function(x, byclass = attr(x, "byclass"), ...) {
  info <- attr(x, "info")
  if (byclass) unique(info$generic) else paste0(rownames(info), ifelse(info$visible, "", "*"))
}

print.MethodsFunction <- function(x, byclass = attr(x, "byclass"), ...) {
  if (length(x) == 0L) {
    cat("no methods found\n")
  } else {
    print(noquote(format(x, byclass = byclass)))
    cat("see '?methods' for accessing help and source code\n")
  }
  invisible(x)
}

getAnywhere <- function(x) {
  name <- if (is.character(substitute(x))) x else deparse(substitute(x), backtick = FALSE)
  attached <- find(name)
  homes <- Filter(function(package) exists(name, asNamespace(package), inherits = FALSE), loadedNamespaces())
  objects <- c(lapply(attached, function(entry) get(name, entry)), lapply(homes, getFromNamespace, x = name))
  method <- if (isS3method(name, envir = globalenv())) {
    paste("registered S3 method for", .genericOf(name, globalenv()))
  }
  where <- c(attached, method, sprintf("namespace:%s", homes))
  structure(list(name = name, objs = unique(objects), where = where), class = "getAnywhere")
}

`[.getAnywhere` <- function(x, i) x$objs[[i]]

print.getAnywhere <- function(x, ...) {
  count <- length(x$objs)
  if (count == 0L) {
    cat("no object named", sQuote(x$name), "was found\n")
    return(invisible(x))
  }
  if (count == 1L) {
    cat("A single object matching", sQuote(x$name), "was found\nIt was found in the following places\n")
  } else {
    cat(count, "differing objects matching", sQuote(x$name), "were found\nin the following places\n")
  }
  cat(paste0("  ", x$where, "\n"), if (count == 1L) "with value\n\n" else "Use [] to view one of them\n",
      sep = "")
  if (count == 1L) print(x$objs[[1L]])
  invisible(x)
}

argsAnywhere <- function(x) args(eval(substitute(getAnywhere(x)))[1L])

getFromNamespace <- function(x, ns) get(x, asNamespace(ns), inherits = FALSE)
assignInNamespace <- function(x, value, ns) invisible(assign(x, value, asNamespace(ns)))
hasName <- function(x, name) name %in% names(x)

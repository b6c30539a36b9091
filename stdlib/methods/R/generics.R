# Generic functions and their methods. A generic's record is an environment with its `signature` (the formals
# that it may dispatch on), its `methods`, and the function that was there before as its `default`.

.generics <- new.env()

.groups <- list(
  Arith = c("+", "-", "*", "^", "%%", "%/%", "/"),
  Compare = c("==", ">", "<", "!=", "<=", ">="),
  Logic = c("&", "|"),
  Ops = c("Arith", "Compare", "Logic"),
  Math = c(
    "abs", "sign", "sqrt", "ceiling", "floor", "trunc", "cummax", "cummin", "cumprod", "cumsum", "log",
    "log10", "log2", "log1p", "acos", "acosh", "asin", "asinh", "atan", "atanh", "exp", "expm1", "cos",
    "cosh", "cospi", "sin", "sinh", "sinpi", "tan", "tanh", "tanpi", "gamma", "lgamma", "digamma", "trigamma"
  ),
  Math2 = c("round", "signif"),
  Summary = c("max", "min", "range", "prod", "sum", "any", "all"),
  Complex = c("Arg", "Conj", "Im", "Mod", "Re")
)

getGroupMembers <- function(group, recursive = FALSE, character = TRUE) {
  if (!character) stop("argument 'character' is not supported in Rivet")
  members <- .groups[[group]]
  if (!recursive) return(members)
  unlist(lapply(members, function(name) if (name %in% names(.groups)) getGroupMembers(name, TRUE) else name))
}

.groupsOf <- function(name) {
  group <- names(Filter(function(members) name %in% members, .groups))
  c(group, if (length(group)) .groupsOf(group))
}

.record <- function(name, signature, default, package, generic = NULL) {
  fields <- list(signature = signature, default = default, package = package, generic = generic,
                 methods = list())
  .generics[[name]] <- list2env(fields)
}

.makeGeneric <- function(name, template, default, package, signature = NULL, isDispatching = FALSE,
                         valueClass = NULL) {
  if (!isDispatching) {
    template <- as.function(c(formals(template), call("standardGeneric", name)), globalenv())
  }
  if (length(valueClass) > 0L) {
    body(template) <- bquote(methods:::.checkedValue(.(body(template)), .(valueClass), .(name)))
  }
  signature <- signature %||% setdiff(names(formals(template)), "...")
  generic <- .instance("standardGeneric", generic = structure(name, package = package), package = package,
                       signature = signature, data = template)
  .record(name, signature, default, package, generic)
  .forgetChoices(name, character())
  generic
}

.checkedValue <- function(value, classes, name) {
  if (any(vapply(classes, is, NA, object = value))) return(value)
  template <- "invalid value from generic function %s, class %s, expected %s"
  expected <- paste(dQuote(classes), collapse = " or ")
  stop(sprintf(template, sQuote(name), dQuote(class(value)[1L]), expected), call. = FALSE)
}

.builtinSignature <- function(name) {
  if (name %in% c("[", "[[")) return(c("x", "i", "j", "drop"))
  if (name %in% c("[<-", "[[<-")) return(c("x", "i", "j", "value"))
  if (name == "%*%") return(c("x", "y"))
  if (name == "Ops" || "Ops" %in% .groupsOf(name)) return(c("e1", "e2"))
  if (endsWith(name, "<-")) c("x", "value") else if (name == "Complex") "z" else "x"
}

# The record for a name, which groups and builtins that dispatch have without being made generic.
.recordOf <- function(name, where = globalenv()) {
  existing <- get0(name, where, mode = "function")
  if (!is.null(.generics[[name]])) return(.generics[[name]])
  if (name %in% names(.groups) || .dispatchesItself(existing)) {
    .record(name, .builtinSignature(name), NULL, "base")
  }
}

.genericName <- function(f) if (is.character(f)) as.vector(f) else as.vector(attr(f, "generic"))

setGeneric <- function(name, def = NULL, group = list(), valueClass = character(),
                       where = topenv(parent.frame()), package = NULL, signature = NULL, useAsDefault = TRUE,
                       genericFunction = NULL, simpleInheritanceOnly = NULL) {
  existing <- get0(name, where, mode = "function")
  if (.dispatchesItself(existing)) return(name)
  if (length(group) > 0L) stop("argument 'group' is not supported in Rivet")
  if (is.null(def) && is.null(existing)) {
    stop(sprintf("must supply a function skeleton for %s, explicitly or via an existing function",
                 sQuote(name)))
  }
  isDispatching <- !is.null(def) && "standardGeneric" %in% all.names(body(def))
  if (inherits(existing, "standardGeneric")) existing <- .generics[[name]]$default
  default <- if (is.null(def) || isDispatching) existing else def
  if (is.function(useAsDefault)) default <- useAsDefault
  if (isFALSE(useAsDefault) || (!is.null(def) && !identical(names(formals(default)), names(formals(def))))) {
    default <- NULL
  }
  home <- if (!is.null(existing)) environmentName(environment(existing)) else ""
  if (!home %in% c("", "R_GlobalEnv")) {
    message(sprintf("Creating a generic function for %s from package %s in the global environment",
                    sQuote(name), sQuote(home)))
  }
  package <- if (is.null(def) && !home %in% c("", "R_GlobalEnv")) home else ".GlobalEnv"
  template <- def %||% existing %||% .generics[[name]]$generic
  generic <- .makeGeneric(name, template, default, package, signature, isDispatching, valueClass)
  assign(name, generic, envir = where)
  name
}

.fullSignature <- function(signature, record, name) {
  signature <- vapply(as.list(signature), .className, "")
  labels <- names(signature) %||% character(length(signature))
  unknown <- setdiff(labels, c("", record$signature))
  if (length(unknown) || length(signature) > length(record$signature)) {
    stop(sprintf("the signature for function %s does not fit its arguments (%s)", sQuote(name),
                 toString(record$signature)), call. = FALSE)
  }
  labels[labels == ""] <- setdiff(record$signature, labels)[seq_len(sum(labels == ""))]
  full <- structure(rep("ANY", length(record$signature)), names = record$signature)
  full[labels] <- signature
  full
}

.usedArguments <- function(record) {
  used <- vapply(record$methods, function(method) max(1L, which(method@defined != "ANY")), 0L)
  seq_len(min(max(1L, used), length(record$signature)))
}

# Dispatch evaluates only the arguments that some method is specific about.
.announce <- function(name, record) {
  members <- if (name %in% names(.groups)) getGroupMembers(name, recursive = TRUE) else name
  used <- if (is.null(record$generic)) seq_along(record$signature) else .usedArguments(record)
  .forgetChoices(members, record$signature[used])
}

.checkFormals <- function(method, generic, name) {
  allowed <- names(formals(generic))
  if ("..." %in% allowed || length(formals(method)) <= length(allowed)) return()
  template <- "methods can add arguments to the generic %s only if '...' is an argument to the generic"
  stop(sprintf(template, sQuote(name)), call. = FALSE)
}

setMethod <- function(f, signature = character(), definition, where = topenv(parent.frame()),
                      valueClass = NULL, sealed = FALSE) {
  name <- .genericName(f)
  if (is.null(.recordOf(name, where))) {
    if (!exists(name, where, mode = "function")) {
      stop(sprintf("no existing definition for function %s", sQuote(name)))
    }
    setGeneric(name, where = where)
  }
  record <- .generics[[name]]
  defined <- .fullSignature(signature, record, name)
  if (!is.null(record$generic) && !is.null(definition)) .checkFormals(definition, record$generic, name)
  for (class in Filter(Negate(isClass), defined)) {
    message(sprintf("in method for %s with signature %s: no definition for class %s", sQuote(name),
                    sQuote(.describeSignature(defined)), dQuote(class)))
  }
  record$methods[[paste(defined, collapse = "#")]] <- if (!is.null(definition)) {
    .instance("MethodDefinition", target = defined, defined = defined, generic = name, data = definition)
  }
  .announce(name, record)
  invisible(name)
}

setReplaceMethod <- function(f, ..., where = topenv(parent.frame())) {
  setMethod(paste0(f, "<-"), ..., where = where)
}

removeMethod <- function(f, signature = character(), where = topenv(parent.frame())) {
  existed <- existsMethod(f, signature)
  if (existed) setMethod(f, signature, NULL, where)
  existed
}

removeGeneric <- function(f, where = topenv(parent.frame())) {
  if (!isGeneric(f)) return(FALSE)
  rm(list = f, envir = .generics)
  if (exists(f, where, inherits = FALSE)) rm(list = f, envir = where)
  .forgetChoices()
  TRUE
}

removeMethods <- function(f, where = topenv(parent.frame())) {
  if (!isGeneric(f)) return(FALSE)
  record <- .generics[[f]]
  removeGeneric(f, where)
  if (identical(environment(record$default), where)) assign(f, record$default, envir = where)
  TRUE
}

isGeneric <- function(f, where = topenv(parent.frame()), fdef = NULL, getName = FALSE) {
  record <- .recordOf(f, where)
  !is.null(record$generic) || length(record$methods) > 0L
}

getGeneric <- function(f, mustFind = FALSE, where = globalenv(), package = "") {
  if (mustFind && !isGeneric(f)) stop(sprintf("no generic function found for %s", sQuote(f)))
  .recordOf(f)$generic
}

getGenerics <- function(where, searchForm = FALSE) Filter(isGeneric, ls(.generics))

findMethods <- function(f) {
  record <- .recordOf(.genericName(f))
  used <- .usedArguments(record)
  labels <- vapply(record$methods, function(method) paste(method@defined[used], collapse = "#"), "")
  `names<-`(record$methods, labels)[order(labels)]
}

# What `methods()` lists: a row for each method of these generics that mentions one of `classes`, if given.
.listedMethods <- function(generics = getGenerics(), classes = NULL) {
  rows <- lapply(Filter(isGeneric, generics), function(generic) {
    signatures <- strsplit(as.character(names(findMethods(generic))), "#", fixed = TRUE)
    if (!is.null(classes)) signatures <- Filter(function(each) any(each %in% classes), signatures)
    name <- sprintf("%s,%s-method", generic, vapply(signatures, paste, "", collapse = ","))
    data.frame(name, from = rep("", length(name)), generic = rep(generic, length(name)))
  })
  do.call(rbind, rows)
}

# The method with the least total distance from `classes`, a list with each argument's classes. A group's
# methods lose ties with the generic's own.
.nearestMethod <- function(name, classes, excluded = character()) {
  ancestries <- lapply(classes, function(each) c(.ancestry(each), ANY = 1000L))
  candidates <- unlist(lapply(c(name, .groupsOf(name)), function(each) .generics[[each]]$methods),
                       recursive = FALSE)
  candidates <- Filter(function(method) !.methodKey(method) %in% excluded, candidates)
  distances <- vapply(candidates, function(method) {
    defined <- c(method@defined, rep("ANY", length(classes)))
    if (any(defined[-seq_along(classes)] != "ANY")) return(NA_real_)
    sum(vapply(seq_along(classes), function(position) ancestries[[position]][defined[position]], 0))
  }, 0)
  if (any(!is.na(distances))) candidates[[which.min(distances)]]
}

.methodKey <- function(method) paste(c(method@generic, method@defined), collapse = "#")

.describeSignature <- function(classes, equals = "=") {
  paste0(names(classes), equals, '"', classes, '"', collapse = ", ")
}

.dispatchTo <- function(name, classes, isRequired) {
  method <- .nearestMethod(name, classes)
  if (!isRequired) return(method)
  record <- .generics[[name]]
  target <- structure(vapply(classes, `[`, "", 1L), names = record$signature[seq_along(classes)])
  method %||% record$default %||% stop(call. = FALSE, sprintf(
    "unable to find an inherited method for function %s for signature %s",
    sQuote(name), sQuote(.describeSignature(target, " = "))
  ))
}

getMethod <- function(f, signature = character(), where = NULL, optional = FALSE) {
  name <- .genericName(f)
  record <- .recordOf(name)
  if (is.null(record)) return(if (!optional) stop(sprintf("no generic function found for %s", sQuote(name))))
  defined <- .fullSignature(signature, record, name)
  method <- record$methods[[paste(defined, collapse = "#")]] %||% if (all(defined == "ANY")) record$default
  if (is.null(method) && !optional) {
    stop(sprintf("no method found for function '%s' and signature %s", name, toString(signature)))
  }
  method
}

selectMethod <- function(f, signature, optional = FALSE) {
  name <- .genericName(f)
  record <- .recordOf(name)
  target <- if (!is.null(record)) .fullSignature(signature, record, name)
  method <- if (!is.null(record)) .nearestMethod(name, as.list(target))
  if (!is.null(method)) return(.putSlot(method, "target", target))
  record$default %||%
    if (!optional) {
      stop(sprintf("no method for %s matches class %s", sQuote(name), dQuote(toString(signature))))
    }
}

existsMethod <- function(f, signature = character(), where = NULL) {
  !is.null(getMethod(f, signature, optional = TRUE))
}

hasMethod <- function(f, signature = character(), where = NULL) {
  if (length(signature) == 0L) return(length(.recordOf(.genericName(f))$methods) > 0L)
  !is.null(selectMethod(f, signature, optional = TRUE))
}

# The arguments of the call running in `frame`, as names to evaluate there.
.sameArguments <- function(frame, method) {
  formals <- names(formals(method))
  supplied <- Filter(function(name) name == "..." || !eval(call("missing", as.name(name)), frame), formals)
  arguments <- lapply(supplied, as.name)
  # Leading arguments go by position, because methods and builtins may call them something else.
  isLeading <- cumsum(supplied != formals[seq_along(supplied)] | supplied == "...") == 0L
  structure(arguments, names = ifelse(isLeading | supplied == "...", "", supplied))
}

.methodFrame <- function(frame) {
  while (is.null(.runningGeneric(frame))) {
    if (identical(frame, topenv(frame))) {
      stop("this function can only be called from within a method", call. = FALSE)
    }
    frame <- parent.env(frame)
  }
  frame
}

.runningMethod <- function(frame) sys.function(Position(function(each) identical(each, frame), sys.frames()))

callNextMethod <- function(...) {
  frame <- .methodFrame(parent.frame())
  name <- .runningGeneric(frame)
  current <- .runningMethod(frame)
  excluded <- c(attr(current, "excluded"), .methodKey(current))
  following <- .nearestMethod(name, as.list(current@defined), excluded)
  if (!is.null(following)) attr(following, "excluded") <- excluded
  following <- following %||% .generics[[name]]$default %||% get0(name, baseenv()) %||%
    stop("no next method available")
  if (nargs() > 0L) return((.callMethod(following, name, ...)))
  # The parentheses make the value visible, as it is in GNU R.
  (eval(as.call(c(.callMethod, following, name, .sameArguments(frame, current))), frame))
}

callGeneric <- function(...) {
  frame <- .methodFrame(parent.frame())
  generic <- get(.runningGeneric(frame), frame, mode = "function")
  if (nargs() > 0L) generic(...) else eval(as.call(c(generic, .sameArguments(frame, .runningMethod(frame)))),
                                           frame)
}

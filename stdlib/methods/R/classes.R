# Class definitions. Each is an S4 object of class "classRepresentation" in one table.

.classes <- .basicClasses()

.instance <- function(class, ..., data = .blankObject()) {
  slots <- list(...)
  for (name in names(slots)) data <- .putSlot(data, name, slots[[name]])
  asS4(`attr<-`(data, "class", structure(class, package = "methods")))
}

# `parents` are the direct superclasses only, so a union defined later needs no other definition changed.
.definition <- function(name, parents = character(), slots = list(), prototype = .blankObject(),
                        virtual = FALSE, validity = NULL, package = "methods", kind = "basic") {
  .instance(
    "classRepresentation",
    className = structure(name, package = package), parents = parents, slots = slots, prototype = prototype,
    virtual = virtual, validity = validity, package = package, kind = kind, order = 0L
  )
}

.basicClasses <- function() {
  table <- new.env()
  define <- function(name, parents, ...) table[[name]] <- .definition(name, as.character(parents), ...)
  for (name in c("ANY", "vector", "language", "missing", "oldClass", "data.frameRowLabels",
                 "SuperClassMethod")) {
    define(name, NULL, prototype = NULL, virtual = TRUE)
  }
  for (type in c("logical", "numeric", "complex", "raw", "list", "expression")) {
    define(type, "vector", prototype = vector(type))
  }
  define("double", "numeric", prototype = double())
  define("integer", c("double", "numeric", "vector", "data.frameRowLabels"), prototype = integer())
  define("character", c("vector", "data.frameRowLabels", "SuperClassMethod"), prototype = character())
  define("structure", "vector", prototype = NULL, virtual = TRUE)
  define("array", c("structure", "vector"), prototype = array(NA))
  define("matrix", "array", prototype = matrix(NA, 0L, 0L))
  define("function", NULL, prototype = as.function(list(NULL), globalenv()))
  define("NULL", NULL, prototype = NULL)
  define("environment", NULL, prototype = new.env())
  define("name", "language", prototype = as.name("<UNDEFINED>"))
  define("call", "language", prototype = quote(`<undef>`()))
  define("factor", c("integer", "oldClass"), prototype = factor(), kind = "S3")
  define("ordered", "factor", prototype = ordered(NULL), kind = "S3")
  define("data.frame", c("list", "oldClass"), prototype = data.frame(), kind = "S3")
  define("Date", "oldClass", prototype = structure(double(), class = "Date"), kind = "S3")
  define("POSIXct", "POSIXt", prototype = structure(double(), class = c("POSIXct", "POSIXt")), kind = "S3")
  for (name in c("POSIXt", "formula", "lm", "table", "ts", "difftime")) {
    define(name, "oldClass", virtual = TRUE, kind = "S3")
  }
  for (name in c("glm", "mlm", "aov")) define(name, "lm", virtual = TRUE, kind = "S3")
  define("POSIXlt", "POSIXt", virtual = TRUE, kind = "S3")
  define("uninitializedField", NULL, slots = list(className = "character", fieldName = "character"),
         kind = "S4")
  for (name in c("standardGeneric", "MethodDefinition", "classGeneratorFunction", "refObjectGenerator")) {
    define(name, c(if (name == "standardGeneric") "genericFunction", "function"), kind = "S4")
  }
  define("envRefClass", "environment", virtual = TRUE, kind = "reference")
  table
}

.className <- function(Class) {
  if (is.character(Class)) return(Class[[1L]])
  as.vector(
    attr(Class, "className") %||% stop("class should be either a character-string name or a class definition")
  )
}

.store <- function(definition) {
  name <- .className(definition)
  .classes[[name]] <- .putSlot(definition, "order", length(.classes))
  .forgetChoices()
  invisible(.classes[[name]])
}

# The distance to each superclass, nearest first, starting with the classes themselves. Attribute "via" has
# the direct superclass through which each is reached.
.ancestry <- function(classes) {
  distances <- structure(seq_along(classes) - 1L, names = classes)
  via <- distances
  via[] <- ""
  position <- 0L
  while ((position <- position + 1L) <= length(distances)) {
    name <- names(distances)[position]
    fresh <- setdiff(attr(.classes[[name]], "parents"), names(distances))
    distances[fresh] <- distances[[position]] + 1L
    via[fresh] <- if (position == 1L) fresh else via[[position]]
  }
  structure(distances, via = via)
}

getAllSuperClasses <- function(ClassDef) extends(ClassDef)[-1L]

.subclasses <- function(name) {
  known <- names(sort(vapply(as.list(.classes), attr, 0L, "order")))
  known[vapply(known, function(other) other != name && extends(other, name), NA)]
}

getClassDef <- function(Class, where = NULL, package = NULL, inherits = TRUE) .classes[[.className(Class)]]

getClass <- function(Class, .Force = FALSE, where = NULL) {
  definition <- getClassDef(Class)
  if (is.null(definition) && !.Force) stop(sprintf("%s is not a defined class", dQuote(Class[1L])))
  definition
}

isClass <- function(Class, formal = TRUE, where = NULL) !is.null(getClassDef(Class))
isVirtualClass <- function(Class, formal = TRUE, where = NULL) isTRUE(attr(getClassDef(Class), "virtual"))
isSealedClass <- function(Class, where = NULL) isTRUE(attr(getClassDef(Class), "sealed"))

isClassUnion <- function(Class) identical(attr(getClassDef(Class), "kind"), "union")
getValidity <- function(ClassDef) getClass(ClassDef)@validity
getSlots <- function(x) vapply(getClass(x)@slots, identity, "")
.slotNames <- function(x) as.character(names(attr(getClassDef(x), "slots")))

slotNames <- function(x) {
  isName <- is.character(x) && length(x) == 1L && !isS4(x)
  .slotNames(if (isName || inherits(x, "classRepresentation")) x else class(x))
}

getClasses <- function(where = globalenv(), inherits = FALSE) {
  sort(names(Filter(function(definition) definition@package == ".GlobalEnv", as.list(.classes))))
}

removeClass <- function(Class, where = NULL) {
  if (!isClass(Class)) {
    warning(sprintf("definition of class %s not found (no action taken)", dQuote(Class)))
    return(FALSE)
  }
  rm(list = Class, envir = .classes)
  .forgetChoices()
  TRUE
}

extends <- function(class1, class2, maybe = TRUE, fullInfo = FALSE) {
  if (fullInfo) stop("argument 'fullInfo' is not supported in Rivet")
  lineage <- .lineage(if (is.character(class1)) class1 else .className(class1))
  if (missing(class2)) lineage else .className(class2) %in% c(lineage, "ANY")
}

representation <- function(...) list(...)
prototype <- function(...) list(...)
signature <- function(...) c(character(), ...)

# Slots may be given as names alone, for any class.
.declaredClasses <- function(declared) {
  if (is.character(declared) && is.null(names(declared))) {
    declared <- structure(rep("ANY", length(declared)), names = declared)
  }
  lapply(as.list(declared), .className)
}

.defaultFor <- function(class) {
  definition <- getClassDef(class)
  hasPrototype <- !is.null(definition) && (!definition@virtual || definition@kind == "union")
  if (hasPrototype) definition@prototype
}

.inheritedSlots <- function(parent) {
  name <- .className(parent)
  if (parent@kind == "S3") return(.s3Slots(name))
  if (parent@kind != "basic" || parent@virtual) return(parent@slots)
  if (name == "environment") list(.xData = name) else list(.Data = name)
}

.buildPrototype <- function(slots, parents, given) {
  object <- .blankObject()
  for (name in names(slots)) {
    default <- .defaultFor(slots[[name]])
    if (name != ".Data" || !is.null(default)) object <- .putSlot(object, name, default)
  }
  for (parent in rev(parents)) {
    if (parent@kind == "S3") object <- .withS3Prototype(object, parent)
    for (name in if (parent@kind == "S4") names(parent@slots)) {
      if (identical(parent@slots[[name]], slots[[name]])) {
        object <- .putSlot(object, name, slot(parent@prototype, name))
      }
    }
  }
  if (!is.null(given) && (!is.list(given) || is.object(given))) given <- list(given)
  labels <- names(given) %||% character(length(given))
  labels[labels == ""] <- ".Data"
  unknown <- setdiff(labels, c(names(slots), ".Data"))
  if (length(unknown)) {
    stop("elements in prototype but not in representation:\n", paste(unknown, collapse = "\n"), call. = FALSE)
  }
  for (position in seq_along(given)) object <- .putSlot(object, labels[position], given[[position]])
  object
}

setClass <- function(Class, representation = list(), prototype = NULL, contains = character(),
                     validity = NULL, access, where = topenv(parent.frame()), version, sealed = FALSE,
                     package = ".GlobalEnv", S3methods = FALSE, slots = list()) {
  if (isSealedClass(Class)) stop(dQuote(Class), " has a sealed class definition and cannot be redefined")
  representation <- as.list(representation)
  isSlot <- nzchar(names(representation) %||% character(length(representation)))
  contains <- c(vapply(c(representation[!isSlot], as.list(contains)), .className, ""), use.names = FALSE)
  own <- c(.declaredClasses(representation[isSlot]), .declaredClasses(slots))
  repeated <- names(own)[duplicated(names(own))]
  if (length(repeated)) stop("all slot names must be distinct; duplicated: ", toString(dQuote(repeated)))
  virtual <- "VIRTUAL" %in% contains || (length(own) + length(contains) == 0L && is.null(prototype))
  contains <- setdiff(contains, "VIRTUAL")
  parents <- lapply(contains, function(name) {
    getClassDef(name) %||% stop(sprintf(
      "no definition was found for superclass %s in the specification of class %s", dQuote(name),
        dQuote(Class)
    ), call. = FALSE)
  })
  undefined <- unlist(Filter(Negate(isClass), own[own != Class]))
  if (length(undefined)) {
    described <- paste0(names(undefined), '(class "', undefined, '")', collapse = ", ")
    warning(sprintf('undefined slot classes in definition of "%s": %s', Class, described), call. = FALSE)
  }
  all <- c(own, unlist(lapply(parents, .inheritedSlots), recursive = FALSE))
  all <- all[!duplicated(names(all))]
  all <- all[order(names(all) != ".Data")]
  object <- .buildPrototype(all, parents, prototype)
  attr(object, "class") <- structure(Class, package = package)
  definition <- .definition(Class, contains, as.list(all), asS4(object), virtual, validity, package, "S4")
  .store(.putSlot(definition, "sealed", sealed))
  if (".S3Class" %in% names(all)) registerS3method("[", Class, .subsetS3Part)
  generator <- as.function(c(alist(... = ), call("new", Class, quote(...))), globalenv())
  invisible(.instance("classGeneratorFunction", className = class(object), package = package,
                      data = generator))
}

.addParent <- function(name, parent) {
  definition <- getClass(name)
  .classes[[name]] <- .putSlot(definition, "parents", union(definition@parents, parent))
  .forgetChoices()
}

setClassUnion <- function(name, members = character(), where = topenv(parent.frame())) {
  undefined <- Filter(Negate(isClass), members)
  if (length(undefined)) stop("the member classes must be defined: not true of ", toString(dQuote(undefined)))
  default <- if (length(members) && !"NULL" %in% members) .defaultFor(members[[1L]])
  for (member in members) .addParent(member, name)
  .store(.definition(name, prototype = default, virtual = TRUE, package = ".GlobalEnv", kind = "union"))
}

setIs <- function(class1, class2, test = NULL, coerce = NULL, replace = NULL,
                  where = topenv(parent.frame())) {
  if (!is.null(test) || !is.null(coerce) || !is.null(replace)) {
    stop("'test', 'coerce' and 'replace' are not supported in Rivet: use setAs")
  }
  if (!all(.slotNames(getClass(class2)) %in% .slotNames(class1))) {
    stop(sprintf("class %s is missing slots from class %s", dQuote(class1), dQuote(class2)))
  }
  .addParent(class1, class2)
  invisible(getClass(class1))
}

setOldClass <- function(Classes, prototype = .blankObject(), where = topenv(parent.frame())) {
  parents <- c(Classes[-1L], "oldClass")
  for (position in seq_along(Classes)) {
    if (isClass(Classes[position])) next
    .store(.definition(Classes[position], parents[position], prototype = prototype, virtual = TRUE,
                       kind = "S3"))
  }
}

setValidity <- function(Class, method, where = topenv(parent.frame())) {
  if (!is.null(method) && (!is.function(method) || length(formals(method)) != 1L)) {
    stop("validity must be NULL or a function with one argument")
  }
  definition <- .putSlot(getClass(Class), "validity", method)
  .classes[[.className(Class)]] <- definition
  definition
}

# Reference classes. An object is an environment that holds its fields and encloses its methods. Each class
# has a blueprint: an environment with its `fields`, its own `methods`, its `locked` fields and its `parent`.

.blueprints <- new.env()

.lineOfBlueprints <- function(name) {
  blueprint <- .blueprints[[name]]
  if (!is.null(blueprint)) {
    c(list(blueprint), if (length(blueprint$parent)) .lineOfBlueprints(blueprint$parent))
  }
}

# Inherited fields come first, and keep their place when a subclass declares them again.
.allFields <- function(name) {
  declare <- function(blueprint, fields) replace(fields, names(blueprint$fields), blueprint$fields)
  Reduce(declare, .lineOfBlueprints(name), list(), right = TRUE)
}

.fieldClasses <- function(name) {
  vapply(.allFields(name), function(field) if (is.character(field)) field else "activeBindingFunction", "")
}

setRefClass <- function(Class, fields = list(), contains = character(), methods = list(),
                        where = topenv(parent.frame())) {
  contains <- vapply(c(contains), .className, "")
  isAccessor <- function(field) is.function(field) && !isS4(field)
  if (!is.list(fields)) fields <- .declaredClasses(fields)
  fields <- lapply(fields, function(field) if (isAccessor(field)) field else .className(field))
  parents <- setdiff(contains, c("VIRTUAL", "envRefClass"))
  for (parent in parents) getClass(parent)
  .blueprints[[Class]] <- list2env(list(
    fields = fields, methods = as.list(methods), locked = character(), where = where,
    parent = head(intersect(parents, names(.blueprints)), 1L)
  ))
  .store(.definition(Class, c(parents, if (!length(.blueprints[[Class]]$parent)) "envRefClass"),
                     virtual = "VIRTUAL" %in% contains, package = ".GlobalEnv", kind = "reference"))
  invisible(getRefClass(Class))
}

getRefClass <- function(Class, where = NULL) {
  name <- .className(Class)
  if (is.null(.blueprints[[name]])) stop(sprintf("class %s is not a reference class", dQuote(name)))
  .instance("refObjectGenerator", className = structure(name, package = ".GlobalEnv"),
            data = function(...) new(name, ...))
}

`$.refObjectGenerator` <- function(x, name) {
  class <- .className(x)
  blueprint <- .blueprints[[class]]
  switch(name,
    new = x@.Data,
    className = class,
    def = getClass(class),
    fields = function() .fieldClasses(class),
    methods = function(...) .addMethods(class, ...),
    lock = function(...) {
      if (nargs() == 0L) blueprint$locked else invisible(blueprint$locked <- c(blueprint$locked, ...))
    },
    accessors = function(fields) for (field in fields) .addMethods(class, .accessorsFor(field)),
    show = function() .showReferenceClass(class, "Generator for class"),
    stop(sprintf("%s is not a valid field or method name for reference class %s", sQuote(name),
                 dQuote("refGeneratorSlot")))
  )
}

# In GNU R's order, which each generation reverses. A method that is overridden stays as "name#parent".
.methodNames <- function(class) {
  blueprint <- .blueprints[[class]]
  parent <- c(blueprint$parent, "envRefClass")[1L]
  inherited <- if (length(blueprint$parent)) .methodNames(parent) else .standardListing
  own <- names(blueprint$methods)
  rev(c(inherited, paste0(own, ifelse(own %in% inherited, paste0("#", parent), ""))))
}

.standardListing <- c(
  "import", ".objectParent", "usingMethods", "show", "getClass", "untrace", "export", ".objectPackage",
  "callSuper", "copy", "initFields", "getRefClass", "trace", "field"
)

.addMethods <- function(class, ...) {
  added <- list(...)
  if (length(added) == 0L) return(sort(.methodNames(class)))
  if (length(added) == 1L && is.list(added[[1L]])) added <- added[[1L]]
  blueprint <- .blueprints[[class]]
  blueprint$methods[names(added)] <- added
  invisible()
}

.accessorsFor <- function(field) {
  suffix <- paste0(toupper(substr(field, 1L, 1L)), substring(field, 2L))
  getter <- as.function(list(as.name(field)))
  setter <- as.function(c(alist(value = ), bquote({
    .self[[.(field)]] <- value
    invisible(.self)
  })))
  structure(list(getter, setter), names = paste0(c("get", "set"), suffix))
}

.showReferenceClass <- function(class, title) {
  cat(title, ' "', class, '":\n', sep = "")
  fields <- .fieldClasses(class)
  if (length(fields)) .showTable("Class fields", fields) else cat("\nNo fields defined\n")
  listed <- function(title, names) {
    lines <- strwrap(toString(dQuote(names, FALSE)), getOption("width"), 5L, 5L)
    cat("\n", title, ": \n", paste0(lines, c(rep(" ", length(lines) - 1L), ""), "\n"), sep = "")
  }
  listed("Class Methods", .methodNames(class))
  listed("Reference Superclasses", setdiff(extends(class), c(class, "environment")))
  cat("\n")
}

# Every object has these, unless its class overrides them. They run inside the object, as other methods do.
.standardMethods <- list(
  initialize = function(...) .self$initFields(...),
  initFields = function(...) methods:::.initFields(.self, ...),
  field = function(name, value) {
    if (missing(value)) {
      do.call(`$`, list(.self, name))
    } else {
      invisible(do.call(`$<-`, list(.self, name, value)))
    }
  },
  copy = function(shallow = FALSE) methods:::.copyReference(.self, shallow),
  getClass = function(Class = class(.self)) methods::getClass(Class),
  getRefClass = function(Class = class(.self)) methods::getRefClass(Class),
  export = function(Class) methods::as(.self, Class),
  import = function(value, Class = class(value)) methods:::.initFields(.self, methods::as(value, Class)),
  usingMethods = function(...) invisible(),
  show = function() methods:::.showFields(.self)
)

# `versions` are one method's definitions from the most derived class up; each sees the next as `callSuper`.
.boundMethod <- function(versions, object) {
  if (length(versions) == 0L) return(function(...) invisible())
  method <- versions[[1L]]
  environment(method) <- if ("callSuper" %in% all.names(body(method))) {
    list2env(list(callSuper = .boundMethod(versions[-1L], object)), parent = object)
  } else {
    object
  }
  method
}

.checkedField <- function(name, class, isLocked) {
  value <- if (class == "ANY" || isVirtualClass(class) || !is.null(.blueprints[[class]]) || !isClass(class)) {
    .instance("uninitializedField", className = class, fieldName = name)
  } else {
    new(class)
  }
  isSet <- FALSE
  force(name)
  force(isLocked)
  function(new) {
    if (missing(new)) return(value)
    if (isLocked && isSet) {
      stop(sprintf("invalid assignment for reference class field %s", sQuote(name)), call. = FALSE)
    }
    if (!is(new, class) && !inherits(new, "uninitializedField")) {
      template <- "invalid assignment for reference class field %s, should be from class %s or a subclass"
      actual <- sprintf(" (was class %s)", dQuote(class(new)[1L]))
      stop(sprintf(template, sQuote(name), dQuote(class)), actual, call. = FALSE)
    }
    isSet <<- TRUE
    value <<- new
  }
}

.blankReference <- function(class) {
  blueprints <- .lineOfBlueprints(class)
  object <- new.env(parent = blueprints[[1L]]$where)
  fields <- .allFields(class)
  locked <- unlist(lapply(blueprints, `[[`, "locked"))
  for (name in names(fields)) {
    field <- fields[[name]]
    if (is.function(field)) environment(field) <- object
    if (is.character(field)) field <- .checkedField(name, field, name %in% locked)
    makeActiveBinding(name, field, object)
  }
  methods <- c(unlist(lapply(blueprints, `[[`, "methods"), recursive = FALSE), .standardMethods)
  for (name in setdiff(names(methods), names(fields))) {
    object[[name]] <- .boundMethod(methods[names(methods) == name], object)
  }
  object$.self <- object
  attr(object, "class") <- structure(class, package = ".GlobalEnv")
  asS4(object)
}

.newReference <- function(.class, ...) {
  object <- .blankReference(.class)
  object$initialize(...)
  object
}

.initFields <- function(.object, ...) {
  given <- list(...)
  labels <- allNames(given)
  for (other in given[labels == ""]) {
    if (!is(other, "envRefClass")) {
      stop("unnamed arguments to $new() must be objects from the class or a reference superclass",
           call. = FALSE)
    }
    for (name in names(.fieldClasses(class(other)))) .object[[name]] <- other[[name]]
  }
  for (name in labels[labels != ""]) `$<-.envRefClass`(.object, name, given[[name]])
  invisible(.object)
}

.copyReference <- function(object, shallow, class = base::class(object)) {
  copy <- .blankReference(class)
  for (name in names(Filter(is.character, .allFields(class)))) {
    value <- object[[name]]
    copy[[name]] <- if (!shallow && is(value, "envRefClass")) value$copy() else value
  }
  copy
}

.showFields <- function(object) {
  cat('Reference class object of class "', class(object), '"\n', sep = "")
  for (name in names(.fieldClasses(class(object)))) {
    cat('Field "', name, '":\n', sep = "")
    show(object[[name]])
  }
}

`$.envRefClass` <- function(x, name) {
  if (exists(name, x, inherits = FALSE)) return(.subset2(x, name))
  stop(sprintf("%s is not a valid field or method name for reference class %s", sQuote(name),
               dQuote(class(x))), call. = FALSE)
}

`$<-.envRefClass` <- function(x, name, value) {
  if (!exists(name, x, inherits = FALSE) || !bindingIsActive(name, x)) {
    stop(sprintf("%s is not a field in class %s", sQuote(name), dQuote(class(x))), call. = FALSE)
  }
  assign(name, value, envir = x)
  x
}

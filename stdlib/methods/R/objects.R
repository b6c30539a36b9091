# Making, checking and converting S4 objects.

new <- function(Class, ...) {
  definition <- getClass(Class)
  name <- .className(definition)
  if (definition@virtual) stop(sprintf('trying to generate an object from a virtual class ("%s")', name))
  if (definition@kind == "reference") return(.newReference(name, ...))
  if (name == "environment") return(new.env(parent = globalenv()))
  if (definition@kind != "S4") return(if (...length()) as(..1, name) else definition@prototype)
  object <- definition@prototype
  if (.hasSlot(object, ".xData")) object <- .putSlot(object, ".xData", new.env())
  initialize(object, ...)
}

initialize <- .makeGeneric("initialize", function(.Object, ...) NULL, .initializeSlots, "methods")

.initializeSlots <- function(.Object, ...) {
  given <- list(...)
  if (length(given) == 0L) return(.Object)
  labels <- names(given) %||% character(length(given))
  class <- class(.Object)
  slots <- .slotNames(class)
  for (part in given[labels == ""]) .Object <- .withPart(.Object, part)
  unknown <- setdiff(labels, c(slots, ""))
  if (length(unknown)) {
    subject <- if (length(unknown) > 1L) "names for slots" else "name for slot"
    stop(sprintf("invalid %s of class %s: %s", subject, dQuote(class), toString(unknown)))
  }
  for (name in labels[labels != ""]) .Object <- .putSlot(.Object, name, given[[name]])
  validObject(.Object)
  .Object
}

# Takes over the slots of an instance of a superclass, or the data of a basic type.
.withPart <- function(object, part) {
  slots <- getClass(class(object))@slots
  if (isS4(part) && (is(object, class(part)) || is(part, class(object)))) {
    for (name in intersect(slotNames(part), names(slots))) object <- .putSlot(object, name, slot(part, name))
    return(object)
  }
  if (!is.null(slots$.S3Class) && inherits(part, object@.S3Class[1L])) return(.withS3Part(object, part))
  if (is.environment(part) && !is.null(slots$.xData)) return(.putSlot(object, ".xData", part))
  if (!is.null(slots$.Data) && is(part, slots$.Data)) return(.putSlot(object, ".Data", part))
  stop(call. = FALSE, sprintf(
    "cannot use object of class %s in new():  class %s does not extend that class",
    dQuote(class(part)[1L]), dQuote(class(object))
  ))
}

`slot<-` <- function(object, name, check = TRUE, value) {
  if (check) {
    class <- class(object)[1L]
    wanted <- getClass(class)@slots[[name]]
    if (is.null(wanted)) {
      stop(sprintf("%s is not a slot in class %s", sQuote(name), dQuote(class)), call. = FALSE)
    }
    if (!is(value, wanted)) {
      stop(call. = FALSE, sprintf(
        "assignment of an object of class %s is not valid for @%s in an object of class %s; %s is not TRUE",
        dQuote(class(value)[1L]), sQuote(name), dQuote(class), sprintf('is(value, "%s")', wanted)
      ))
    }
  }
  .putSlot(object, name, value)
}

getDataPart <- function(object) slot(object, ".Data")
setDataPart <- function(object, value, check = TRUE) .putSlot(object, ".Data", value)

.slotFaults <- function(object, definition) {
  faults <- character()
  for (name in setdiff(names(definition@slots), ".Data")) {
    value <- slot(object, name)
    wanted <- definition@slots[[name]]
    if (is(value, wanted) || (is.null(value) && is.null(.defaultFor(wanted)))) next
    faults <- c(faults, sprintf(
      'invalid object for slot "%s" in class "%s": got class "%s", should be or extend class "%s"',
      name, .className(definition), class(value)[1L], wanted
    ))
  }
  faults
}

validObject <- function(object, test = FALSE, complete = FALSE) {
  class <- class(object)[1L]
  faults <- if (isClass(class)) .slotFaults(object, getClass(class))
  for (ancestor in rev(extends(class))) {
    if (length(faults)) break
    validity <- attr(.classes[[ancestor]], "validity")
    verdict <- if (is.function(validity)) validity(object)
    if (is.character(verdict)) faults <- verdict
  }
  for (name in if (complete) slotNames(object)) {
    inner <- validObject(slot(object, name), test = TRUE, complete = TRUE)
    if (is.character(inner)) {
      faults <- c(faults, sprintf("In slot %s of class %s: %s", sQuote(name), dQuote(class), inner))
    }
  }
  if (length(faults) == 0L) return(invisible(TRUE))
  if (test) return(faults)
  if (length(faults) > 1L) faults <- paste0(seq_along(faults), ": ", faults)
  stop(paste0("invalid class ", dQuote(class), " object: ", faults, collapse = "\n"))
}

.conversions <- new.env()

setAs <- function(from, to, def, replace = NULL, where = topenv(parent.frame())) {
  .conversions[[paste(from, to)]] <- list(convert = def, replace = replace)
  invisible()
}

.conversion <- function(object, Class, part) {
  for (from in c(is(object), "ANY")) {
    found <- .conversions[[paste(from, Class)]][[part]]
    if (!is.null(found)) return(found)
  }
}

as <- function(object, Class, strict = TRUE, ext) {
  if (class(object)[1L] == Class) return(object)
  convert <- .conversion(object, Class, "convert")
  if (!is.null(convert)) return(convert(object))
  target <- getClassDef(Class)
  if (is(object, Class) && (!strict || isVirtualClass(Class) || (!is.object(object) && Class == "numeric"))) {
    return(object)
  }
  if (identical(attr(target, "kind"), "S3") && isS4(object) && is(object, Class)) return(S3Part(object))
  if (identical(attr(target, "kind"), "reference") && is(object, Class)) {
    return(.copyReference(object, TRUE, Class))
  }
  if (!is.null(target) && target@kind == "S4" && (is(object, Class) || extends(Class, class(object)[1L]))) {
    return(.withPart(target@prototype, object))
  }
  basic <- if (!is.null(target)) get0(paste0("as.", sub("NULL", "null", Class)), baseenv(), mode = "function")
  if (!is.null(basic) && typeof(object) != "S4") return(basic(if (isS4(object)) object@.Data else object))
  stop(sprintf("no method or default for coercing %s to %s", dQuote(class(object)[1L]), dQuote(Class)))
}

`as<-` <- function(object, Class, value) {
  replace <- .conversion(object, Class, "replace")
  if (is.null(replace)) .withPart(object, as(value, Class)) else replace(object, value = value)
}

canCoerce <- function(object, Class) !inherits(try(as(object, Class), silent = TRUE), "try-error")

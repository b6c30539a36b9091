# How S4 objects, classes and generics print.

show <- .makeGeneric("show", function(object) NULL, .showDefault, "methods")

.showDefault <- function(object) {
  if (!isS4(object)) {
    print(object)
    return(invisible())
  }
  shower <- switch(class(object)[1L],
    classRepresentation = .showDefinition,
    classGeneratorFunction = .showGenerator,
    standardGeneric = .showGeneric,
    MethodDefinition = .showMethod,
    refObjectGenerator = function(generator) generator$show(),
    if (is(object, "envRefClass")) function(object) object$show() else .showSlots
  )
  shower(object)
  invisible()
}

.showSlots <- function(object) {
  hasS3Part <- .hasSlot(object, ".S3Class")
  cat(if (hasS3Part) "Object" else "An object", ' of class "', class(object), '"\n', sep = "")
  if (hasS3Part) print(S3Part(object))
  for (name in if (hasS3Part) .ownSlotNames(object) else slotNames(object)) {
    if (name != ".Data") cat('Slot "', name, '":\n', sep = "")
    print(slot(object, name))
    if (name != ".Data") cat("\n")
  }
}

.showGenerator <- function(generator) {
  cat("class generator function for class", dQuote(generator@className), "from package",
      sQuote(generator@package))
  cat("\n")
  print(generator@.Data)
}

.showGeneric <- function(generic) {
  cat('standardGeneric for "', generic@generic, '" defined from package "', generic@package, '"\n\n',
      sep = "")
  print(`environment<-`(generic@.Data, .generics[[generic@generic]]))
  cat("Methods may be defined for arguments: ", toString(generic@signature), "\n", sep = "")
  cat("Use  showMethods(", generic@generic, ")  for currently available ones.\n", sep = "")
}

.showMethod <- function(method) {
  cat("Method Definition:\n\n")
  print(method@.Data)
  cat("\nSignatures:\n")
  used <- .usedArguments(.generics[[method@generic]])
  print(rbind(target = method@target[used], defined = method@defined[used]))
}

.showTable <- function(title, classes) {
  cat("\n", title, ":\n", sep = "")
  cells <- format(rbind(names(classes), unlist(classes)), justify = "right")
  print(structure(cells, dimnames = list(c("Name: ", "Class:"), character(length(classes)))), quote = FALSE)
}

.showRelatives <- function(title, relatives, distances, via, data = NULL) {
  if (length(relatives) == 0L) return()
  cat("\n", title, ": ", sep = "")
  if (all(distances == 1L)) return(cat(toString(paste0('"', relatives, '"')), "\n", sep = ""))
  how <- ifelse(distances == 1L, "directly", sprintf('by class "%s", distance %d', via, distances))
  how[relatives %in% data] <- "from data part"
  cat("\n", sprintf('Class "%s", %s\n', relatives, how)[order(distances)], sep = "")
}

.showDefinition <- function(definition) {
  if (definition@kind == "union") cat('Extended class definition ( "ClassUnionRepresentation" )\n')
  showClass(definition)
}

showClass <- function(Class, complete = TRUE, propertiesAreCalled = "Slots") {
  definition <- getClass(Class)
  name <- .className(definition)
  if (!is.null(.blueprints[[name]])) return(.showReferenceClass(name, "Reference Class"))
  home <- sprintf('[%s "%s"]', if (definition@package == ".GlobalEnv") "in" else "package",
                  definition@package)
  cat(if (definition@virtual) "Virtual ", 'Class "', name, '" ', home, "\n", sep = "")
  if (length(definition@slots)) {
    .showTable(propertiesAreCalled, definition@slots)
  } else {
    kind <- if (typeof(definition@prototype) == "S4") "S4" else class(definition@prototype)[1L]
    cat('\nNo Slots, prototype of class "', kind, '"\n', sep = "")
  }
  ancestry <- .ancestry(name)
  .showRelatives("Extends", names(ancestry)[-1L], ancestry[-1L], attr(ancestry, "via")[-1L],
                 intersect(definition@slots$.Data, definition@parents))
  subclasses <- .subclasses(name)
  direct <- Filter(function(subclass) name %in% getClass(subclass)@parents, subclasses)
  via <- vapply(subclasses, function(subclass) intersect(extends(subclass), direct)[1L], "")
  distances <- vapply(subclasses, function(subclass) .ancestry(subclass)[[name]], 0L)
  .showRelatives("Known Subclasses", subclasses, distances, via)
  invisible()
}

showMethods <- function(f = getGenerics(), classes = NULL) {
  for (name in .genericName(f)) {
    if (!isGeneric(name)) {
      cat('\nFunction "', name, '":\n <not an S4 generic function>\n', sep = "")
      next
    }
    record <- .generics[[name]]
    signatures <- lapply(record$methods, function(method) method@defined[.usedArguments(record)])
    if (!is.null(record$default)) signatures$ANY <- .fullSignature(NULL, record, name)[.usedArguments(record)]
    if (!is.null(classes)) signatures <- Filter(function(signature) any(signature %in% classes), signatures)
    if (!is.null(classes) && length(signatures) == 0L) next
    lines <- if (length(signatures)) sort(vapply(signatures, .describeSignature, "")) else "<No methods>"
    writeLines(c(sprintf("Function: %s (package %s)", name, record$package), lines, ""))
  }
  invisible()
}

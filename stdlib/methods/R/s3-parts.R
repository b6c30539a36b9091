# S4 classes that extend an S3 class. An instance is the S3 object itself with further attributes, and keeps
# its S3 class in the slot `.S3Class`.

# The attributes of an S3 class that count as slots.
.s3Slots <- function(name) {
  known <- switch(name,
    data.frame = list(.Data = "list", names = "character", row.names = "data.frameRowLabels"),
    factor = ,
    ordered = list(.Data = "integer", levels = "character"),
    ts = list(.Data = "vector", tsp = "numeric")
  )
  c(known, list(.S3Class = "character"))
}

.ownSlotNames <- function(object) setdiff(slotNames(object), names(.s3Slots(object@.S3Class[1L])))

.withS3Part <- function(object, part) {
  whole <- .putSlot(unclass(part), ".S3Class", class(part))
  for (name in .ownSlotNames(object)) whole <- .putSlot(whole, name, slot(object, name))
  asS4(`attr<-`(whole, "class", class(object)))
}

.withS3Prototype <- function(object, parent) {
  for (name in intersect(names(attributes(parent@prototype)), names(.s3Slots(.className(parent))))) {
    object <- .putSlot(object, name, attr(parent@prototype, name))
  }
  .putSlot(object, ".S3Class", Filter(function(name) getClass(name)@kind == "S3", extends(parent)))
}

# A subset has lost the other slots, so it is no longer of the S4 class.
.subsetS3Part <- function(x, ...) S3Part(x)[...]

S3Class <- function(object) attr(object, ".S3Class") %||% class(object)

S3Part <- function(object, strictS3 = FALSE, S3Class) {
  if (!missing(S3Class)) stop("argument 'S3Class' is not supported in Rivet")
  if (!.hasSlot(object, ".S3Class")) {
    if (".Data" %in% slotNames(object)) return(object@.Data)
    stop(sprintf("S3Part() is only defined for classes set up by setOldClass(), basic classes or %s %s",
                 "subclasses of these:  not true of class", dQuote(class(object)[1L])))
  }
  part <- asS4(object, FALSE)
  for (name in c(.ownSlotNames(object), ".S3Class")) attr(part, name) <- NULL
  `attr<-`(part, "class", object@.S3Class)
}

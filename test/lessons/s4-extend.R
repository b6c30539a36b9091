# Extending basic types with S4
setClass("Weights", contains = "numeric", slots = c(unit = "character"))
setValidity("Weights", function(object) {
  if (any(object@.Data < 0)) "weights cannot be negative" else TRUE
})
w = new("Weights", c(61, 74.5, 80), unit = "kg")
w
w@.Data
mean(w)
w * 2
isS4(w)
is.numeric(w)
setGeneric("summary")
setMethod("summary", "Weights", function(object, ...) cat(length(object), "weights in", object@unit, "\n"))
summary(w)
summary(1:4)
setClass("Person", representation(name = "character", initials = "character"))
setMethod("initialize", "Person", function(.Object, ...) {
  .Object = callNextMethod(.Object, ...)
  .Object@initials = gsub("[^A-Z]", "", .Object@name)
  .Object
})
new("Person", name = "Grace Hopper")
tryCatch(new("Person", nmae = "x"), error = conditionMessage)
w@.Data[1] = -1
tryCatch(validObject(w), error = conditionMessage)

# Three object systems in one afternoon
## S3 ----
distance <- function(x, unit = "km") structure(x, unit = unit, class = "distance")
run <- distance(c(5, 10, 21.1))
run
format.distance <- function(x, ...) paste(format(as.vector(x), ...), attr(x, "unit"))
print.distance <- function(x, ...) { print(format(x), quote = FALSE); invisible(x) }
"[.distance" <- function(x, i) distance(NextMethod(), attr(x, "unit"))
Ops.distance <- function(e1, e2) {
  v <- get(.Generic)(as.vector(e1), as.vector(e2))
  if (is.logical(v)) v else distance(v)
}
run[2:3]
run * 2
run > 8
str(run)
list(week1 = run)
methods(class = "distance")
pace <- function(x, ...) UseMethod("pace")
pace.distance <- function(x, minutes, ...) round(minutes / as.vector(x), 2)
pace(run, c(24, 51, 118))
tryCatch(pace(1:3), error = function(e) conditionMessage(e))
inherits(run, c("lm", "distance"), which = TRUE)

## S4 ----
setClass("Plot", representation(id = "character", area = "numeric"), prototype(area = 1))
setValidity("Plot", function(object) if (any(object@area <= 0)) "area must be positive" else TRUE)
Orchard <- setClass("Orchard", contains = "Plot", slots = c(trees = "integer"))
o <- Orchard(id = "north", area = 2.5, trees = 140L)
o
str(o)
is(o); isVirtualClass("Plot")
getSlots("Orchard")
showClass("Orchard")
setGeneric("describe", function(x, ...) standardGeneric("describe"))
setMethod("describe", "Plot", function(x, ...) cat("Plot", x@id, "of", x@area, "ha\n"))
setMethod("describe", "Orchard", function(x, ...) {
  callNextMethod()
  cat("  with", x@trees, "trees\n")
})
describe(o)
showMethods("describe")
setGeneric("area<-", function(x, value) standardGeneric("area<-"))
setReplaceMethod("area", "Plot", function(x, value) { x@area <- value; validObject(x); x })
area(o) <- 3
tryCatch(area(o) <- -1, error = function(e) cat(conditionMessage(e), "\n"))
setMethod("show", "Plot", function(object) describe(object))
setMethod("+", signature("Plot", "Plot"), function(e1, e2)
  new("Plot", id = paste(e1@id, e2@id, sep = "+"), area = e1@area + e2@area))
o + new("Plot", id = "south")
as(o, "Plot")

## Reference classes ----
Tank <- setRefClass("Tank", fields = list(litres = "numeric"), methods = list(
  fill = function(x) { litres <<- litres + x; invisible(.self) },
  drain = function(x) { if (x > litres) stop("not enough water"); litres <<- litres - x }))
a <- Tank$new(litres = 10)
b <- a
d <- a$copy()
a$fill(5)$fill(1)
c(a$litres, b$litres, d$litres)
a
Leaky <- setRefClass("Leaky", contains = "Tank", methods = list(
  fill = function(x) callSuper(x * 0.9),
  show = function() cat("<leaky tank:", litres, "l>\n")))
k <- Leaky(litres = 0)
k$fill(20)
k
tryCatch(k$drain(50), error = conditionMessage)
tryCatch(k$litres <- "lots", error = function(e) "wrong type refused")

as.numeric <- as.double

as.null <- function(x, ...) NULL
as.pairlist <- function(x) as.vector(x, "pairlist")
as.expression <- function(x, ...) UseMethod("as.expression")
as.expression.default <- function(x, ...) if (is.expression(x)) x else as.vector(x, "expression")

`mode<-` <- function(x, value) {
  if (mode(x) == value) return(x)
  if (is.factor(x)) stop("invalid to change the storage mode of a factor")
  converted <- get(paste0("as.", value), mode = "function", envir = parent.frame())(x)
  attributes(converted) <- attributes(x)
  converted
}

# Names and shapes are copied only where they fit.
`mostattributes<-` <- function(obj, value) {
  if (length(value) == 0L) return(obj)
  structural <- names(value) %in% c("names", "dim", "dimnames")
  attributes(obj) <- value[!structural]
  if (!is.null(value[["dim"]]) && prod(value[["dim"]]) == length(obj)) {
    attr(obj, "dim") <- value[["dim"]]
    labels <- value[["dimnames"]]
    if (all(lengths(labels) == 0L | lengths(labels) == dim(obj))) attr(obj, "dimnames") <- labels
  }
  if (is.null(attr(obj, "dim")) && length(value[["names"]]) == length(unclass(obj))) {
    attr(obj, "names") <- value[["names"]]
  }
  obj
}

comment <- function(x) attr(x, "comment", exact = TRUE)

`comment<-` <- function(x, value) {
  if (!is.null(value) && !is.character(value)) stop("attempt to set invalid 'comment' attribute")
  attr(x, "comment") <- value
  x
}

data.class <- function(x) {
  if (is.object(x)) return(oldClass(x)[1L])
  if (is.matrix(x)) "matrix" else if (is.array(x)) "array" else mode(x)
}

isa <- function(x, what) if (isS4(x)) methods::is(x, what) else all(class(x) %in% what)

nameOfClass <- function(x) UseMethod("nameOfClass")
chooseOpsMethod <- function(x, y, mx, my, cl, reverse) UseMethod("chooseOpsMethod")
chooseOpsMethod.default <- function(x, y, mx, my, cl, reverse) FALSE

getElement <- function(object, name) {
  if (isS4(object)) methods::slot(object, name) else object[[name, exact = TRUE]]
}

as.character.default <- function(x, ...) as.vector(unclass(x), "character")
asS3 <- function(object, flag = TRUE, complete = TRUE) asS4(object, !flag, complete)

single <- function(length = 0L) as.single(double(length))
as.single <- function(x, ...) structure(as.double(x), Csingle = TRUE)
mat.or.vec <- function(nr, nc) if (nc == 1L) numeric(nr) else matrix(0, nr, nc)

# Factors: their levels, and the methods that keep them factors.

nlevels <- function(x) length(levels(x))

is.ordered <- function(x) inherits(x, "ordered")

ordered <- function(x = character(), ...) factor(x, ..., ordered = TRUE)

as.ordered <- function(x) UseMethod("as.ordered")

as.ordered.default <- function(x) if (is.ordered(x)) x else factor(x, ordered = TRUE)

.factorClass <- function(ordered) c(if (ordered) "ordered", "factor")

# Gives integer codes the levels, class and contrasts of the factor they came from.
.likeFactor <- function(codes, model) {
  attr(codes, "contrasts") <- attr(model, "contrasts")
  attr(codes, "levels") <- attr(model, "levels")
  class(codes) <- oldClass(model)
  codes
}

`levels<-.factor` <- function(x, value) {
  old <- levels(x)
  if (is.list(value)) {
    labels <- names(value)
    renamed <- rep.int(labels, lengths(value))[match(old, unlist(lapply(value, as.character)))]
  } else {
    if (length(value) < length(old)) stop("number of levels differs")
    renamed <- as.character(value)
    labels <- renamed[!is.na(renamed)]
  }
  kept <- attributes(x)
  kept$levels <- unique(labels)
  recoded <- match(renamed, kept$levels)
  codes <- if (identical(recoded, seq_along(renamed))) unclass(x) else recoded[x]
  attributes(codes) <- kept
  codes
}

`[[.factor` <- function(x, ...) .likeFactor(NextMethod("[["), x)

.codesFor <- function(value, levels) {
  codes <- match(value, levels)
  if (any(is.na(codes) & !is.na(value))) {
    warning(simpleWarning("invalid factor level, NA generated", sys.call(-1L)))
  }
  codes
}

`[<-.factor` <- function(x, ..., value) {
  codes <- unclass(x)
  codes[...] <- .codesFor(value, levels(x))
  class(codes) <- oldClass(x)
  codes
}

`[[<-.factor` <- function(x, ..., value) {
  codes <- unclass(x)
  codes[[...]] <- .codesFor(value, levels(x))
  class(codes) <- oldClass(x)
  codes
}

`is.na<-` <- function(x, value) UseMethod("is.na<-")

`is.na<-.default` <- function(x, value) {
  x[value] <- NA
  x
}

`is.na<-.factor` <- function(x, value) .likeFactor(`is.na<-.default`(unclass(x), value), x)

`length<-.factor` <- function(x, value) .likeFactor(`length<-`(unclass(x), value), x)

rep.factor <- function(x, ...) {
  repeated <- NextMethod()
  attr(repeated, "class") <- attr(x, "class")
  attr(repeated, "levels") <- attr(x, "levels")
  repeated
}

c.factor <- function(..., recursive = TRUE) {
  parts <- list(...)
  joined <- unlist(parts, recursive = recursive)
  same_order <- function(part) is.ordered(part) && identical(levels(part), levels(joined))
  if (is.factor(joined) && all(vapply(parts, same_order, NA))) class(joined) <- .factorClass(TRUE)
  joined
}

as.logical.factor <- function(x, ...) as.logical(levels(x))[x]

as.list.factor <- function(x, ...) lapply(unclass(x), .likeFactor, x)

as.vector.factor <- function(x, mode = "any") {
  if (mode == "list") return(lapply(seq_along(x), function(position) x[position]))
  as.vector(if (mode %in% c("any", "character", "logical")) as.character.factor(x) else unclass(x), mode)
}

droplevels <- function(x, ...) UseMethod("droplevels")

droplevels.factor <- function(x, exclude = if (anyNA(levels(x))) NULL else NA, ...) {
  factor(x, exclude = exclude)
}

droplevels.data.frame <- function(x, except = NULL, exclude, ...) {
  chosen <- vapply(x, is.factor, NA)
  chosen[except] <- FALSE
  x[chosen] <- if (missing(exclude)) lapply(x[chosen], droplevels) else lapply(x[chosen], droplevels, exclude)
  x
}

addNA <- function(x, ifany = FALSE) {
  if (!is.factor(x)) x <- factor(x)
  if (!anyNA(x) && (ifany || anyNA(levels(x)))) return(x)
  factor(x, levels = union(levels(x), NA), exclude = NULL)
}

gl <- function(n, k, length = n * k, labels = seq_len(n), ordered = FALSE) {
  codes <- rep_len(rep(seq_len(n), each = k), length)
  structure(codes, levels = as.character(labels), class = .factorClass(ordered))
}

interaction <- function(..., drop = FALSE, sep = ".", lex.order = FALSE) {
  parts <- list(...)
  if (length(parts) == 1L && is.list(parts[[1L]])) parts <- as.list(parts[[1L]])
  if (length(parts) == 0L) stop("No factors specified")
  as_factor <- function(part) if (drop && is.factor(part)) part[, drop = TRUE] else as.factor(part)
  cross <- function(left, right) .crossFactors(left, right, drop, sep, lex.order)
  crossed <- Reduce(cross, lapply(parts, as_factor), right = TRUE)
  structure(as.integer(crossed), levels = levels(crossed), class = "factor")
}

.crossFactors <- function(left, right, drop, sep, lex.order) {
  fast <- if (lex.order) right else left
  slow <- if (lex.order) left else right
  width <- as.double(nlevels(fast))
  cells <- as.integer(fast) + (width * (seq_len(nlevels(slow)) - 1))[slow]
  kept <- if (drop) sort(unique(cells)) else seq_len(width * nlevels(slow))
  sides <- list(levels(fast)[(kept - 1) %% width + 1], levels(slow)[(kept - 1) %/% width + 1])
  labels <- paste(sides[[1L + lex.order]], sides[[2L - lex.order]], sep = sep)
  distinct <- unique(labels)
  codes <- match(labels, distinct)[if (drop) match(cells, kept) else cells]
  structure(codes, levels = distinct, class = "factor")
}

Math.factor <- function(x, ...) stop(sQuote(.Generic), " not meaningful for factors")

Summary.factor <- function(..., na.rm) stop(sQuote(.Generic), " not meaningful for factors")

Summary.ordered <- function(..., na.rm) {
  if (!.Generic %in% c("min", "max", "range")) stop("'", .Generic, "' not defined for ordered factors")
  parts <- list(...)
  if (!all(vapply(parts, is.ordered, NA))) stop("'", .Generic, "' is only meaningful for ordered factors")
  scale <- levels(parts[[1L]])
  if (!all(vapply(parts, function(part) identical(levels(part), scale), NA))) {
    stop("'", .Generic, "' is only meaningful for ordered factors if all arguments have the same level sets")
  }
  codes <- get(.Generic, baseenv())(unlist(lapply(parts, as.integer)), na.rm = na.rm)
  factor(scale[codes], levels = scale, ordered = TRUE)
}


# Near equality. Each method gives TRUE, or a line for each difference.

all.equal <- function(target, current, ...) UseMethod("all.equal")

.verdict <- function(differences) if (length(differences)) differences else TRUE

.differences <- function(verdict, prefix = "", suffix = "") {
  if (is.character(verdict)) paste0(prefix, verdict, suffix)
}

.classDifference <- function(target, current) {
  classes <- c(data.class(target), data.class(current))
  if (classes[1L] != classes[2L]) paste0("target is ", classes[1L], ", current is ", classes[2L])
}

.missingDifference <- function(target, current) {
  if ((anyNA(target) || anyNA(current)) && any(is.na(target) != is.na(current))) {
    paste("'is.NA' value mismatch:", sum(is.na(current)), "in current", sum(is.na(target)), "in target")
  }
}

all.equal.default <- function(target, current, ..., check.class = TRUE) {
  if (is.function(target)) return(all.equal.function(target, current, ...))
  if (is.language(target)) return(all.equal.language(target, current, ...))
  if (is.environment(target) || is.environment(current)) return(all.equal.environment(target, current, ...))
  if (is.recursive(target)) return(all.equal.list(target, current, ..., check.class = check.class))
  switch(mode(target),
    numeric = ,
    complex = all.equal.numeric(target, current, ..., check.class = check.class),
    character = all.equal.character(target, current, ..., check.class = check.class),
    S4 = .verdict(attr.all.equal(target, current, ...)),
    `NULL` = .verdict(.classDifference(target, current)),
    all.equal.raw(target, current, ..., check.class = check.class)
  )
}

all.equal.numeric <- function(target, current, tolerance = sqrt(.Machine$double.eps), scale = NULL,
                              countEQ = FALSE, formatFUN = function(err, what) format(err), ...,
                              check.attributes = TRUE, check.class = TRUE, giveErr = FALSE) {
  if (!is.numeric(tolerance)) stop("'tolerance' should be numeric")
  if (!is.null(scale) && !is.numeric(scale)) stop("'scale' should be numeric or NULL")
  if (!is.logical(check.attributes)) stop("'check.attributes' must be logical")
  found <- if (check.attributes) attr.all.equal(target, current, tolerance = tolerance, scale = scale, ...)
  other_class <- if (check.class) .classDifference(target, current)
  if (length(other_class)) return(c(found, other_class))
  if (length(target) != length(current)) {
    kind <- if (is.complex(target)) "Complex" else "Numeric"
    lengths <- paste0(kind, ": lengths (", length(target), ", ", length(current), ") differ")
    return(c(found[!grepl("\\bLengths\\b", found)], lengths))
  }
  target <- as.vector(unclass(target))
  current <- as.vector(unclass(current))
  other_missing <- .missingDifference(target, current)
  if (length(other_missing)) return(c(found, other_missing))
  counted <- which(target != current)
  if (length(counted) == 0L) return(.verdict(found))
  if (countEQ) counted <- which(is.finite(target) | target != current)
  if (length(scale) > 1L) scale <- rep_len(scale, length(target))[counted]
  if (length(counted) < length(target)) {
    target <- target[counted]
    current <- current[counted]
  }
  gap <- .meanDifference(if (is.integer(target)) as.double(target) else target, current, tolerance, scale)
  if (is.na(gap$size) || gap$size > tolerance) {
    measure <- if (is.complex(target)) "Mod difference:" else "difference:"
    found <- c(found, paste("Mean", gap$what, measure, formatFUN(gap$size, gap$what)))
  }
  if (giveErr) structure(.verdict(found), err = gap$size, what = gap$what) else .verdict(found)
}

.meanDifference <- function(target, current, tolerance, scale) {
  count <- length(target)
  what <- if (all(abs(scale - 1) < 1e-7)) "absolute" else "scaled"
  if (is.null(scale)) {
    scale <- sum(abs(target) / count)
    if (is.finite(scale) && scale > tolerance) what <- "relative" else scale <- 1
  } else if (any(scale <= 0)) {
    stop("all(scale > 0) is not TRUE")
  }
  list(size = sum(abs(target - current) / (count * scale)), what = what)
}

# For types whose elements are either the same or not.
.compareElements <- function(target, current, found, check.class, noun, comparing) {
  other_class <- if (check.class) .classDifference(target, current)
  if (length(other_class)) return(c(found, other_class))
  if (length(target) != length(current)) {
    shared <- seq_len(min(length(target), length(current)))
    lengths <- sprintf(paste0("Lengths (%d, %d) differ (", comparing, ")"),
                       length(target), length(current), length(shared))
    found <- c(found[!grepl("\\bLengths\\b", found)], lengths)
    target <- target[shared]
    current <- current[shared]
  }
  other_missing <- .missingDifference(target, current)
  if (length(other_missing)) return(c(found, other_missing))
  unequal <- sum(target != current, na.rm = TRUE)
  .verdict(c(found, if (unequal > 0L) paste(unequal, noun, if (unequal == 1L) "mismatch" else "mismatches")))
}

all.equal.character <- function(target, current, ..., check.attributes = TRUE, check.class = TRUE) {
  found <- if (check.attributes) attr.all.equal(target, current, ...)
  .compareElements(target, current, found, check.class, "string", "string compare on first %d")
}

all.equal.raw <- function(target, current, ..., check.attributes = TRUE, check.class = TRUE) {
  found <- if (check.attributes) attr.all.equal(target, current, ...)
  .compareElements(target, current, found, check.class, "element", "comparison on first %d components")
}

all.equal.factor <- function(target, current, ..., check.attributes = TRUE) {
  if (!is.factor(target)) return("'target' is not a factor")
  if (!is.factor(current)) return("'current' is not a factor")
  found <- if (check.attributes) attr.all.equal(target, current, ...)
  .verdict(c(found, .differences(all.equal(as.character(target), as.character(current)))))
}

all.equal.list <- function(target, current, ..., check.attributes = TRUE, use.names = TRUE) {
  found <- if (check.attributes) attr.all.equal(target, current, ...)
  target <- unclass(target)
  current <- unclass(current)
  if (!is.list(target) && !is.vector(target)) return(c(found, "target is not list-like"))
  if (!is.list(current) && !is.vector(current)) return(c(found, "current is not list-like"))
  shared <- min(length(target), length(current))
  if (length(target) != length(current)) {
    lengths <- paste("Length mismatch: comparison on first", shared, "components")
    found <- c(found[!grepl("\\bLengths\\b", found)], lengths)
  }
  for (at in seq_len(shared)) {
    name <- names(target)[at]
    label <- if (use.names && isTRUE(name == names(current)[at])) dQuote(name) else at
    verdict <- all.equal(target[[at]], current[[at]], check.attributes = check.attributes,
                         use.names = use.names, ...)
    found <- c(found, .differences(verdict, paste0("Component ", label, ": ")))
  }
  .verdict(found)
}

all.equal.language <- function(target, current, ...) {
  modes <- c(mode(target), mode(current))
  if (all(modes == "expression")) return(all.equal.list(target, current, ...))
  code <- c(deparse1(target, "\n"), deparse1(current, "\n"))
  text <- if (code[1L] == code[2L]) {
    NULL
  } else if (startsWith(code[2L], code[1L])) {
    "target is a subset of current"
  } else if (startsWith(code[1L], code[2L])) {
    "current is a subset of target"
  } else {
    "target, current do not match when deparsed"
  }
  .verdict(c(if (modes[1L] != modes[2L]) paste("Modes of target, current:", toString(modes)), text))
}

all.equal.formula <- function(target, current, ...) {
  if (length(target) != length(current)) {
    two_sided <- c(length(target), length(current)) == 3L
    return(paste("target, current differ in having response:", toString(two_sided)))
  }
  .verdict(if (!identical(deparse(target), deparse(current))) "formulas differ in contents")
}

all.equal.function <- function(target, current, check.environment = TRUE, ...) {
  found <- .differences(all.equal.language(target, current, ...))
  if (check.environment && !is.null(environment(target)) && is.function(current)) {
    found <- c(found, .differences(all.equal.environment(environment(target), environment(current), ...)))
  }
  .verdict(found)
}

all.equal.environment <- function(target, current, all.names = TRUE, evaluate = TRUE, ...,
                                  .entered = list()) {
  if (!is.environment(target)) return("'target' is not an environment")
  if (!is.environment(current)) return("'current' is not an environment")
  pair <- list(target, current)
  # An environment may hold itself, directly or through a closure.
  if (identical(target, current) || any(vapply(.entered, identical, NA, pair))) return(TRUE)
  if (!evaluate) stop("'evaluate = FALSE' is not supported")
  contents <- lapply(pair, as.list.environment, all.names = all.names, sorted = TRUE)
  all.equal.list(contents[[1L]], contents[[2L]], ..., .entered = c(.entered, list(pair)))
}

attr.all.equal <- function(target, current, ..., check.attributes = TRUE, check.names = TRUE) {
  plain <- is.null(attributes(target)) && is.null(attributes(current)) && is.atomic(target)
  if (plain && typeof(target) == typeof(current) && length(target) == length(current)) return(NULL)
  found <- c(
    if (mode(target) != mode(current)) paste0("Modes: ", mode(target), ", ", mode(current)),
    if (length(target) != length(current)) paste0("Lengths: ", length(target), ", ", length(current)),
    if (check.names) .namesDifference(names(target), names(current))
  )
  others <- lapply(list(attributes(target), attributes(current)), function(entries) {
    if (length(entries)) entries[sort(setdiff(names(entries), "names"))]
  })
  if (check.attributes && any(lengths(others) > 0L)) {
    found <- c(found, .differences(all.equal(others[[1L]], others[[2L]], ...), "Attributes: < ", " >"))
  }
  found
}

.namesDifference <- function(target, current) {
  if (is.null(target) && is.null(current)) return(NULL)
  if (is.null(current)) return("names for target but not for current")
  if (is.null(target)) return("names for current but not for target")
  .differences(all.equal.character(target, current), "Names: ")
}

# Methods and verbs for data frames. Construction, indexing and binding are native.

is.data.frame <- function(x) inherits(x, "data.frame")

row.names <- function(x) UseMethod("row.names")

row.names.default <- function(x) if (!is.null(dim(x))) rownames(x)

row.names.data.frame <- function(x) as.character(attr(x, "row.names"))

`row.names<-` <- function(x, value) UseMethod("row.names<-")

`row.names<-.default` <- function(x, value) `rownames<-`(x, value)

`row.names<-.data.frame` <- function(x, value) `.rowNamesDF<-`(x, value = value)

.set_row_names <- function(n) if (n > 0) c(NA_integer_, -as.integer(n)) else integer()

`.rowNamesDF<-` <- function(x, make.names = FALSE, value) {
  if (!is.data.frame(x)) x <- as.data.frame(x)
  rows <- .row_names_info(x, 2L)
  if (is.null(value)) return(`attr<-`(x, "row.names", .set_row_names(rows)))
  if (is.object(value) || !is.integer(value)) value <- as.character(value)
  misfit <- length(value) != rows && (rows > 0L || (length(x) > 0L && length(value) != NROW(.subset2(x, 1L))))
  if (misfit || anyDuplicated(value) || anyNA(value)) {
    if (is.na(make.names)) return(`row.names<-`(x, NULL))
    if (!make.names) .refuseRowNames(value, misfit, sys.call())
    value <- make.names(rep_len(value, rows), unique = TRUE)
  }
  attr(x, "row.names") <- value
  x
}

.refuseRowNames <- function(value, misfit, call) {
  if (misfit) stop(simpleError("invalid 'row.names' length", call))
  repeated <- sQuote(sort(unique(value[duplicated(value)])))
  if (!anyDuplicated(value)) stop(simpleError("missing values in 'row.names' are not allowed", call))
  noun <- if (length(repeated) == 1L) "value" else "values"
  warning("non-unique ", noun, " when setting 'row.names': ", toString(repeated), call. = FALSE)
  stop(simpleError("duplicate 'row.names' are not allowed", call))
}

dimnames.data.frame <- function(x) list(row.names(x), names(x))

`dimnames<-.data.frame` <- function(x, value) {
  if (!is.list(value) || length(value) != 2L || any(lengths(value) != dim(x))) {
    stop("invalid 'dimnames' given for data frame")
  }
  row.names(x) <- as.character(value[[1L]])
  names(x) <- as.character(value[[2L]])
  x
}

cbind.data.frame <- function(..., deparse.level = 1) data.frame(..., check.names = FALSE)

merge.default <- function(x, y, ...) merge(as.data.frame(x), as.data.frame(y), ...)

# Flags computed column by column, as a matrix.
.flagMatrix <- function(flags, frame) {
  labels <- list(.matrixRowNames(frame, NA), .spreadHeadings(flags))
  cells <- as.logical(unlist(flags, use.names = FALSE))
  dim(cells) <- c(nrow(frame), length(labels[[2L]]))
  if (length(flags)) dimnames(cells) <- labels
  cells
}

is.na.data.frame <- function(x) .flagMatrix(lapply(x, is.na), x)

anyNA.data.frame <- function(x, recursive = FALSE) any(vapply(x, anyNA, NA, recursive = recursive))

Ops.data.frame <- function(e1, e2) {
  operate <- get(.Generic, envir = parent.frame(), mode = "function")
  frame <- if (is.data.frame(e1)) e1 else e2
  results <- if (missing(e2)) {
    lapply(e1, operate)
  } else {
    if (is.data.frame(e1) && is.data.frame(e2)) {
      if (!identical(dim(e1), dim(e2))) stop(sQuote(.Generic), " only defined for equally-sized data frames")
      if (.row_names_info(e1) < 0L) attr(frame, "row.names") <- .row_names_info(e2, 0L)
    }
    Map(function(left, right) operate(left, right), .operandColumns(e1, frame), .operandColumns(e2, frame))
  }
  names(results) <- names(frame)
  if (!.Generic %in% c("+", "-", "*", "/", "^", "%%", "%/%")) return(.flagMatrix(results, frame))
  .plainDataFrame(results, row.names = .row_names_info(frame, 0L))
}

# An operand as one piece for each column of the frame. A vector is recycled down the columns.
.operandColumns <- function(operand, frame) {
  width <- length(frame)
  if (is.list(operand)) {
    if (!length(operand) %in% c(1L, width)) stop("list of length ", length(operand), " not meaningful")
    return(rep_len(as.list(operand), width))
  }
  if (length(operand) <= 1L) return(rep(list(operand), width))
  split(rep_len(operand, nrow(frame) * width), gl(width, nrow(frame)))
}

.isNumericAlike <- function(x) is.numeric(x) || is.logical(x) || is.complex(x)

Math.data.frame <- function(x, ...) {
  usable <- vapply(x, .isNumericAlike, NA)
  if (!all(usable)) stop("non-numeric-alike variable(s) in data frame: ", toString(names(x)[!usable]))
  x[] <- lapply(X = x, FUN = .Generic, ...)
  x
}

Summary.data.frame <- function(..., na.rm = FALSE) {
  cells <- lapply(list(...), as.matrix)
  if (!all(vapply(cells, .isNumericAlike, NA))) {
    stop("only defined on a data frame with all numeric-alike variables")
  }
  do.call(.Generic, c(cells, na.rm = na.rm))
}

subset <- function(x, ...) UseMethod("subset")

.rowsKept <- function(condition) {
  if (!is.logical(condition)) stop(simpleError("'subset' must be logical", sys.call(-1L)))
  if (anyNA(condition)) condition & !is.na(condition) else condition
}

# Evaluates a selection in which each column's name stands for its position.
.columnsSelected <- function(selection, headings, environment) {
  eval(selection, structure(as.list(seq_along(headings)), names = headings), environment)
}

subset.default <- function(x, subset, ...) {
  kept <- .rowsKept(subset)
  x[kept]
}

subset.matrix <- function(x, subset = TRUE, select, drop = FALSE, ...) {
  rows <- .rowsKept(subset)
  columns <- if (missing(select)) TRUE else .columnsSelected(substitute(select), colnames(x), parent.frame())
  x[rows, columns, drop = drop]
}

subset.data.frame <- function(x, subset, select, drop = FALSE, ...) {
  chkDots(...)
  caller <- parent.frame()
  condition <- if (missing(subset)) rep_len(TRUE, nrow(x)) else eval(substitute(subset), x, caller)
  rows <- .rowsKept(condition)
  vars <- if (missing(select)) seq_along(x) else .columnsSelected(substitute(select), names(x), caller)
  x[rows, vars, drop = drop]
}

transform <- function(`_data`, ...) UseMethod("transform")

transform.default <- function(`_data`, ...) {
  transform.data.frame(data.frame(`_data`, check.names = FALSE), ...)
}

transform.data.frame <- function(`_data`, ...) {
  values <- eval(substitute(list(...)), `_data`, parent.frame())
  positions <- match(names(values), names(`_data`))
  known <- !is.na(positions)
  if (any(known)) `_data`[positions[known]] <- values[known]
  if (length(values) == 0L) `_data` else do.call(cbind.data.frame, c(list(`_data`), values[!known]))
}

with <- function(data, expr, ...) UseMethod("with")

with.default <- function(data, expr, ...) eval(substitute(expr), data, enclos = parent.frame())

within <- function(data, expr, ...) UseMethod("within")

within.list <- function(data, expr, keepAttrs = TRUE, ...) {
  .updateWithin(data, substitute(expr), parent.frame(), keepAttrs)
}

within.data.frame <- function(data, expr, ...) .updateWithin(data, substitute(expr), parent.frame(), TRUE)

.updateWithin <- function(data, code, caller, keep_attributes) {
  scope <- eval(quote(environment()), data, caller)
  eval(code, scope)
  # GNU R adds the newest variable first.
  added <- setdiff(names(scope), names(data))
  added <- added[order(match(added, all.vars(code)), decreasing = TRUE)]
  variables <- mget(c(added, intersect(names(data), names(scope))), scope)
  if (!keep_attributes) return(variables)
  if (is.data.frame(data)) variables <- variables[!vapply(variables, is.null, NA)]
  removed <- setdiff(names(data), names(variables))
  data[names(variables)] <- variables
  data[removed] <- NULL
  data
}

expand.grid <- function(..., KEEP.OUT.ATTRS = TRUE, stringsAsFactors = TRUE) {
  axes <- list(...)
  if (length(axes) == 1L && is.list(axes[[1L]])) axes <- as.list(axes[[1L]])
  if (length(axes) == 0L) return(data.frame())
  extents <- lengths(axes)
  headings <- names(axes) %||% character(length(axes))
  headings[!nzchar(headings)] <- paste0("Var", which(!nzchar(headings)))
  rows <- prod(extents)
  columns <- Map(function(values, run) {
    if (stringsAsFactors && is.character(values)) values <- factor(values, levels = unique(values))
    values[rep_len(rep(seq_along(values), each = run), rows)]
  }, axes, cumprod(c(1, extents))[seq_along(axes)])
  names(columns) <- headings
  if (KEEP.OUT.ATTRS) {
    describe <- function(heading, values) {
      paste0(heading, "=", if (is.numeric(values)) format(values) else values)
    }
    attr(columns, "out.attrs") <- list(dim = extents, dimnames = Map(describe, headings, axes))
  }
  .plainDataFrame(columns, rows)
}

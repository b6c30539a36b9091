# The three generics, and the tables that their methods are made of.

tidy <- function(x, ...) UseMethod("tidy")
glance <- function(x, ...) UseMethod("glance")
augment <- function(x, ...) UseMethod("augment")

.lackingMethod <- function(verb) {
  function(x, ...) {
    if (is.null(x)) return(tibble::tibble())
    stop("No `", verb, "()` method for objects of class <", class(x)[1], ">.", call. = FALSE)
  }
}

tidy.default <- .lackingMethod("tidy")
glance.default <- .lackingMethod("glance")
augment.default <- .lackingMethod("augment")

# A tibble of the arguments that are not NULL.
.table <- function(...) tibble::as_tibble(Filter(Negate(is.null), c(list(), ...)))

.columnsOf <- function(matrix, labels = colnames(matrix)) {
  setNames(lapply(seq_along(labels), function(column) unname(matrix[, column])), labels)
}

# Aliased terms, which a summary leaves out, get a row of NA.
.coefficientTable <- function(estimates, terms = rownames(estimates), intervals = NULL) {
  estimates <- estimates[match(terms, rownames(estimates)), , drop = FALSE]
  labels <- c("estimate", "std.error", "statistic", "p.value")[seq_len(ncol(estimates))]
  limits <- if (!is.null(intervals)) .columnsOf(matrix(intervals, ncol = 2), c("conf.low", "conf.high"))
  .table(list(term = terms), .columnsOf(estimates, labels), limits)
}

.exponentiated <- function(table, exponentiate) {
  scaled <- intersect(c("estimate", "conf.low", "conf.high"), names(table))
  if (exponentiate) table[scaled] <- lapply(table[scaled], exp)
  table
}

# Wald intervals from a matrix of estimates and their standard errors.
.intervalsOf <- function(estimates, level, df = Inf) {
  estimates[, 1] + estimates[, 2] %o% qt((1 + c(-1, 1) * level) / 2, df)
}

.criteria <- function(x) list(logLik = as.numeric(logLik(x)), AIC = AIC(x), BIC = BIC(x))

# The data as a tibble with further columns, and with any row names as the first.
.augmented <- function(data, ...) {
  if (is.matrix(data)) data <- data.frame(data)
  hasNames <- !identical(rownames(data), as.character(seq_len(nrow(data))))
  columns <- if (hasNames) c(list(.rownames = rownames(data)), data) else c(data)
  added <- lapply(Filter(Negate(is.null), c(list(), ...)), unname)
  .table(columns[!names(columns) %in% names(added)], added)
}

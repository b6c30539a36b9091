# A join's specification pairs columns of `x` and `y`, each with a comparison and perhaps "closest".

.joinSpecification <- function(x = character(), y = x, condition = "==", filter = "none") {
  list(x = x, y = y, condition = rep_len(condition, length(x)), filter = rep_len(filter, length(x)))
}

.mirrored <- c("==" = "==", ">=" = "<=", ">" = "<", "<=" = ">=", "<" = ">")

.joinComparison <- function(left, condition, right) {
  name <- function(side) as_name(if (is_call(side, "$")) side[[3L]] else side)
  isSwapped <- is_call(left, "$") && identical(left[[2L]], quote(y))
  if (isSwapped) {
    .joinSpecification(name(right), name(left), .mirrored[[condition]])
  } else {
    .joinSpecification(name(left), name(right), condition)
  }
}

.rangeComparisons <- function(code) {
  bounds <- code$bounds %||% "[]"
  code$bounds <- NULL
  parts <- unname(as.list(code)[-1L])
  above <- if (startsWith(bounds, "[")) ">=" else ">"
  below <- if (endsWith(bounds, "]")) "<=" else "<"
  orEqual <- if (bounds == "[]") "="
  pair <- function(left, condition, right) .joinComparison(parts[[left]], condition, parts[[right]])
  switch(call_name(code),
    between = Map(c, pair(1L, above, 2L), pair(1L, below, 3L)),
    within = Map(c, pair(1L, ">=", 3L), pair(2L, "<=", 4L)),
    overlaps = Map(c, pair(1L, paste0("<", orEqual), 4L), pair(2L, paste0(">", orEqual), 3L))
  )
}

.parseJoinTerm <- function(code) {
  if (!is.call(code)) return(.joinSpecification(as_name(code)))
  if (is_call(code, names(.mirrored))) return(.joinComparison(code[[2L]], call_name(code), code[[3L]]))
  if (is_call(code, c("between", "within", "overlaps"))) return(.rangeComparisons(code))
  if (!is_call(code, "closest")) {
    abort(sprintf("Can't join by `%s`.", as_label(code)), call = quote(join_by()))
  }
  term <- .parseJoinTerm(code[[2L]])
  term$filter <- if (startsWith(term$condition, ">")) "max" else "min"
  term
}

join_by <- function(...) {
  terms <- lapply(quos(...), quo_squash)
  if (any(have_name(terms))) abort(c("Can't name join expressions.", i = "Did you use `=` instead of `==`?"))
  specification <- .joinSpecification()
  for (term in terms) specification <- Map(c, specification, .parseJoinTerm(term))
  structure(c(list(exprs = unname(terms)), specification), class = "dplyr_join_by")
}

print.dplyr_join_by <- function(x, ...) {
  cat("Join By:\n", sprintf("- %s\n", vapply(x$exprs, deparse1, "")), sep = "")
  invisible(x)
}

.resolveJoin <- function(by, x, y, verb) {
  if (is.null(by)) {
    by <- base::intersect(names(x), names(y))
    if (length(by) == 0L) {
      abort("`by` must be supplied when `x` and `y` have no common variables.", call = call(verb))
    }
    inform(sprintf("Joining with `by = join_by(%s)`", toString(vapply(syms(by), expr_text, ""))))
  }
  if (is.character(by)) by <- .joinSpecification(ifelse(have_name(by), names2(by), by), unname(by))
  if (is.null(by$condition)) by <- .joinSpecification(by$x, by$y)
  for (side in c("x", "y")) {
    absent <- base::setdiff(by[[side]], names(if (side == "x") x else y))
    if (length(absent) > 0L) {
      problem <- sprintf("Join columns in `%s` must be present in the data.", side)
      abort(c(problem, x = sprintf("Problem with `%s`.", absent[[1L]])), call = call(verb))
    }
  }
  by
}

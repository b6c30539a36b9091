.checkFactor <- function(f) {
  if (is.character(f)) return(factor(f))
  if (!is.factor(f)) stop("`f` must be a factor or character vector, not ", class(f)[1], ".", call. = FALSE)
  f
}

# Gives `f` these levels, where `codes` says what each old level becomes.
.withLevels <- function(f, levels, codes = match(levels(f), levels), ordered = NA) {
  result <- codes[as.integer(f)]
  attributes(result) <- attributes(f)
  attr(result, "levels") <- levels
  if (!is.na(ordered)) class(result) <- c(if (ordered) "ordered", "factor")
  result
}

.warnOfUnknown <- function(unknown) {
  if (length(unknown) > 0) warning("Unknown levels in `f`: ", toString(unknown), call. = FALSE)
}

fct <- function(x = character(), levels = NULL, na = character()) {
  if (!is.character(x)) stop("`x` must be a character vector.")
  x[x %in% na] <- NA
  levels <- levels %||% unique(x[!is.na(x)])
  unknown <- setdiff(x, c(levels, NA))
  if (length(unknown) > 0) {
    stop(
      "All values of `x` must appear in `levels` or `na`\n\u2139 Missing level: ",
      toString(dQuote(unknown, FALSE))
    )
  }
  factor(x, levels, exclude = NULL)
}

as_factor <- function(x, ...) UseMethod("as_factor")

as_factor.factor <- function(x, ...) x

as_factor.character <- function(x, ...) fct_inorder(x)

as_factor.numeric <- function(x, ...) factor(x)

as_factor.logical <- function(x, ...) factor(x, c(FALSE, TRUE))

lvls_reorder <- function(f, idx, ordered = NA) {
  f <- .checkFactor(f)
  if (length(idx) != nlevels(f) || !setequal(idx, seq_len(nlevels(f)))) {
    stop("`idx` must contain one integer for each level of `f`")
  }
  .withLevels(f, levels(f)[idx], ordered = ordered)
}

lvls_revalue <- function(f, new_levels) {
  f <- .checkFactor(f)
  if (!is.character(new_levels)) stop("`new_levels` must be a character vector.")
  if (length(new_levels) != nlevels(f)) stop("`new_levels` must be the same length as `levels(f)`.")
  .withLevels(f, unique(new_levels), match(new_levels, unique(new_levels)))
}

lvls_expand <- function(f, new_levels) {
  f <- .checkFactor(f)
  absent <- setdiff(levels(f), new_levels)
  if (length(absent) > 0) stop("Must include all existing levels. Missing: ", toString(absent))
  .withLevels(f, new_levels)
}

lvls_union <- function(fs) unique(as.character(unlist(lapply(fs, levels))))

fct_unify <- function(fs, levels = lvls_union(fs)) lapply(fs, lvls_expand, levels)

fct_c <- function(...) {
  factors <- rlang::list2(...)
  if (!all(vapply(factors, is.factor, NA))) stop("All elements of `...` must be factors.")
  factor(unlist(lapply(factors, as.character), use.names = FALSE), lvls_union(factors), exclude = NULL)
}

fct_cross <- function(..., sep = ":", keep_empty = FALSE) {
  factors <- lapply(unname(rlang::list2(...)), .checkFactor)
  if (length(factors) == 0) return(factor())
  interaction(factors, sep = sep, drop = !keep_empty, lex.order = TRUE)
}

fct_expand <- function(f, ..., after = Inf) {
  f <- .checkFactor(f)
  .withLevels(f, append(levels(f), setdiff(unlist(rlang::list2(...)), levels(f)), after))
}

fct_drop <- function(f, only = NULL) {
  f <- .checkFactor(f)
  unused <- tabulate(f, nlevels(f)) == 0 & levels(f) %in% (only %||% levels(f))
  .withLevels(f, levels(f)[!unused])
}

fct_recode <- function(.f, ...) {
  f <- .checkFactor(.f)
  changes <- rlang::list2(...)
  if (length(changes) > 0 && (is.null(names(changes)) || !all(nzchar(names(changes))))) {
    stop("Each element of `...` must be a named string.")
  }
  old <- as.character(unlist(changes))
  new <- rep(names(changes), lengths(changes))
  .warnOfUnknown(setdiff(old, levels(f)))
  f <- .withLevels(f, setdiff(levels(f), old[new == "NULL"]))
  positions <- match(old, levels(f))
  lvls_revalue(f, replace(levels(f), positions[!is.na(positions)], new[!is.na(positions)]))
}

fct_collapse <- function(.f, ..., other_level = NULL, group_other = FALSE) {
  if (isTRUE(group_other)) other_level <- other_level %||% "Other"
  collapsed <- fct_recode(.f, ...)
  if (is.null(other_level)) return(collapsed)
  fct_other(collapsed, keep = names(rlang::list2(...)), other_level = other_level)
}

fct_relabel <- function(.f, .fun, ...) {
  f <- .checkFactor(.f)
  lvls_revalue(f, rlang::as_function(.fun)(levels(f), ...))
}

fct_anon <- function(f, prefix = "") {
  f <- .checkFactor(f)
  labels <- paste0(prefix, formatC(seq_len(nlevels(f)), width = nchar(nlevels(f)), flag = "0"))
  .withLevels(f, labels, sample.int(nlevels(f)))
}

fct_na_value_to_level <- function(f, level = NA) {
  f <- addNA(.checkFactor(f))
  lvls_revalue(f, replace(levels(f), is.na(levels(f)), level))
}

fct_na_level_to_value <- function(f, extra_levels = NULL) {
  f <- .checkFactor(f)
  .withLevels(f, setdiff(levels(f), c(NA, extra_levels)))
}

fct_explicit_na <- function(f, na_level = "(Missing)") {
  f <- .checkFactor(f)
  if (anyNA(f) || anyNA(levels(f))) fct_na_value_to_level(f, na_level) else f
}

fct_unique <- function(f) {
  f <- .checkFactor(f)
  structure(c(seq_len(nlevels(f)), if (anyNA(f)) NA), levels = levels(f), class = class(f))
}

fct_count <- function(f, sort = FALSE, prop = FALSE) {
  f <- .checkFactor(f)
  counts <- tibble::tibble(f = fct_unique(!!f), n = !!c(tabulate(f, nlevels(f)), if (anyNA(f)) sum(is.na(f))))
  if (sort) counts <- counts[order(counts$n, decreasing = TRUE), ]
  if (prop) counts$p <- counts$n / sum(counts$n)
  counts
}

fct_match <- function(f, lvls) {
  f <- .checkFactor(f)
  unknown <- setdiff(lvls, c(levels(f), NA))
  if (length(unknown) > 0) {
    stop("All `lvls` must be present in `f`.\n\u2139 Missing levels: ", toString(unknown))
  }
  f %in% lvls
}

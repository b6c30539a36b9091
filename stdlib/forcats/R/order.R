fct_relevel <- function(.f, ..., after = 0L) {
  f <- .checkFactor(.f)
  given <- rlang::list2(...)
  first <- if (length(given) > 0 && (is.function(given[[1]]) || inherits(given[[1]], "formula"))) {
    do.call(rlang::as_function(given[[1]]), c(list(levels(f)), given[-1]))
  } else {
    as.character(unlist(lapply(given, as.character)))
  }
  unknown <- setdiff(first, levels(f))
  if (length(unknown) > 0) {
    noun <- ngettext(length(unknown), "level", "levels")
    warning(length(unknown), " unknown ", noun, " in `f`: ", toString(unknown), call. = FALSE)
  }
  .withLevels(f, append(setdiff(levels(f), first), intersect(first, levels(f)), after))
}

fct_rev <- function(f) {
  f <- .checkFactor(f)
  .withLevels(f, rev(levels(f)))
}

fct_shuffle <- function(f) lvls_reorder(f, sample.int(nlevels(.checkFactor(f))))

fct_shift <- function(f, n = 1L) lvls_reorder(f, (seq_len(nlevels(f)) + n - 1) %% nlevels(f) + 1)

fct_inorder <- function(f, ordered = NA) {
  f <- .checkFactor(f)
  lvls_reorder(f, order(match(seq_len(nlevels(f)), as.integer(f))), ordered)
}

fct_infreq <- function(f, w = NULL, ordered = NA) {
  f <- .checkFactor(f)
  lvls_reorder(f, order(.levelWeights(f, w), decreasing = TRUE), ordered)
}

fct_inseq <- function(f, ordered = NA) {
  f <- .checkFactor(f)
  numbers <- suppressWarnings(as.numeric(levels(f)))
  if (all(is.na(numbers))) stop("At least one existing level must be coercible to numeric.")
  lvls_reorder(f, order(numbers), ordered)
}

.reorderBy <- function(f, columns, summarise, removesMissing, default, decreasing, verb) {
  f <- .checkFactor(f)
  if (any(lengths(columns) != length(f))) stop("`.f` and `.x` must have the same length.", call. = FALSE)
  absent <- Reduce(`|`, lapply(columns, is.na))
  if (is.null(removesMissing) && any(absent)) {
    warning(
      sprintf(
        "`%s()` removing %d missing %s.\n", verb, sum(absent), ngettext(sum(absent), "value", "values")
      ),
      "\u2139 Use `.na_rm = TRUE` to silence this message.\n\u2139 Use `.na_rm = FALSE` to preserve NAs.",
      call. = FALSE
    )
  }
  kept <- which(!absent | isFALSE(removesMissing))
  summaries <- lapply(split(kept, f[kept]), function(rows) if (length(rows) > 0) summarise(rows) else default)
  if (any(lengths(summaries) != 1)) stop("`.fun` must return a single value per group", call. = FALSE)
  lvls_reorder(f, order(unlist(summaries), decreasing = decreasing))
}

fct_reorder <- function(.f, .x, .fun = median, ..., .na_rm = NULL, .default = Inf, .desc = FALSE) {
  .fun <- rlang::as_function(.fun)
  .reorderBy(.f, list(.x), function(rows) .fun(.x[rows], ...), .na_rm, .default, .desc, "fct_reorder")
}

fct_reorder2 <- function(.f, .x, .y, .fun = last2, ..., .na_rm = NULL, .default = -Inf, .desc = TRUE) {
  .fun <- rlang::as_function(.fun)
  summarise <- function(rows) .fun(.x[rows], .y[rows], ...)
  .reorderBy(.f, list(.x, .y), summarise, .na_rm, .default, .desc, "fct_reorder2")
}

.inOrderOf <- function(x, y) y[order(replace(x, is.na(y), NA), na.last = NA)]

first2 <- function(.x, .y) .inOrderOf(.x, .y)[1]

last2 <- function(.x, .y) rev(.inOrderOf(.x, .y))[1]

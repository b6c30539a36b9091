.levelWeights <- function(f, weights) {
  f <- .checkFactor(f)
  if (is.null(weights)) return(tabulate(f, nlevels(f)))
  if (length(weights) != length(f)) stop("`w` must be the same length as `f`.", call. = FALSE)
  if (anyNA(weights) || any(weights < 0)) stop("All `w` must be non-negative and non-missing.", call. = FALSE)
  vapply(split(weights, f), sum, 0, USE.NAMES = FALSE)
}

.lumpExcept <- function(f, kept, other) {
  f <- .checkFactor(f)
  if (all(kept)) return(f)
  levels <- c(setdiff(levels(f)[kept], other), other)
  .withLevels(f, levels, match(replace(levels(f), !kept, other), levels))
}

fct_other <- function(f, keep, drop, other_level = "Other") {
  if (missing(keep) == missing(drop)) stop("Exactly one of `keep` or `drop` must be supplied.")
  f <- .checkFactor(f)
  .lumpExcept(f, if (missing(drop)) levels(f) %in% keep else !levels(f) %in% drop, other_level)
}

fct_lump <- function(f, n, prop, w = NULL, other_level = "Other", ties.method = "min") {
  if (!missing(n) && !missing(prop)) stop("Must supply only one of `n` and `prop`.")
  if (!missing(n)) return(fct_lump_n(f, n, w, other_level, ties.method))
  if (missing(prop)) fct_lump_lowfreq(f, w, other_level) else fct_lump_prop(f, prop, w, other_level)
}

fct_lump_n <- function(f, n, w = NULL, other_level = "Other", ties.method = "min") {
  weights <- .levelWeights(f, w)
  .lumpExcept(f, rank(if (n < 0) weights else -weights, ties.method = ties.method) <= abs(n), other_level)
}

fct_lump_min <- function(f, min, w = NULL, other_level = "Other") {
  .lumpExcept(f, .levelWeights(f, w) >= min, other_level)
}

fct_lump_prop <- function(f, prop, w = NULL, other_level = "Other") {
  shares <- .levelWeights(f, w) / if (is.null(w)) length(f) else sum(w)
  .lumpExcept(f, if (prop < 0) shares <= -prop else shares > prop, other_level)
}

# Lumps as many levels as leaves the lump the smallest.
fct_lump_lowfreq <- function(f, w = NULL, other_level = "Other") {
  weights <- .levelWeights(f, w)
  sorted <- sort(weights, decreasing = TRUE)
  last <- match(TRUE, sorted > sum(sorted) - cumsum(sorted), length(sorted))
  .lumpExcept(f, rank(-weights, ties.method = "first") <= last, other_level)
}

# Choosing and coding predictors.

# Goes through the pairs from the most correlated columns down, judging each by the columns still left.
.redundantInTurn <- function(sizes, cutoff) {
  diag(sizes) <- NA
  order <- order(-colMeans(sizes, na.rm = TRUE))
  sizes <- sizes[order, order]
  pairs <- which(lower.tri(sizes) & sizes > cutoff, arr.ind = TRUE)
  dropped <- integer()
  for (pair in split(pairs, row(pairs))) {
    if (any(pair %in% dropped)) next
    worse <- if (mean(sizes[pair[2L], ], na.rm = TRUE) > mean(sizes[-pair[1L], ], na.rm = TRUE)) {
      pair[2L]
    } else {
      pair[1L]
    }
    sizes[worse, ] <- sizes[, worse] <- NA
    dropped <- c(dropped, worse)
  }
  order[sort(dropped)]
}

.redundantAtOnce <- function(sizes, cutoff) {
  averages <- colMeans(sizes)
  pairs <- unname(which(upper.tri(sizes) & sizes > cutoff, arr.ind = TRUE))
  later <- averages[pairs[, 2L]] > averages[pairs[, 1L]]
  unique(c(pairs[later, 2L], pairs[!later, 1L]))
}

findCorrelation <- function(x, cutoff = 0.9, names = FALSE, exact = ncol(x) < 100) {
  if (!isSymmetric(unname(x))) stop("correlation matrix is not symmetric")
  if (anyNA(x)) stop("The correlation matrix has some missing values.")
  redundant <- if (exact) .redundantInTurn(abs(x), cutoff) else .redundantAtOnce(abs(x), cutoff)
  if (names) colnames(x)[redundant] else redundant
}

dummyVars <- function(formula, data, sep = ".", levelsOnly = FALSE, fullRank = FALSE) {
  formula <- as.formula(formula)
  data <- as.data.frame(data)
  terms <- terms(formula, data = data)
  frame <- model.frame(delete.response(terms), data, na.action = na.pass)
  coder <- list(
    form = formula, vars = all.vars(terms), facVars = names(Filter(is.factor, data[all.vars(terms)])),
    lvls = .getXlevels(terms(frame), frame), sep = sep, terms = terms, levelsOnly = levelsOnly,
    fullRank = fullRank
  )
  structure(coder, class = "dummyVars")
}

predict.dummyVars <- function(object, newdata, na.action = na.pass, ...) {
  terms <- delete.response(object$terms)
  frame <- model.frame(terms, as.data.frame(newdata), na.action = na.action, xlev = object$lvls)
  discrete <- Filter(function(column) is.factor(column) || is.logical(column), frame)
  # GNU R leaves the separator out for columns of text.
  for (name in intersect(object$facVars, names(frame))) {
    if (!is.ordered(frame[[name]])) levels(frame[[name]]) <- paste0(object$sep, levels(frame[[name]]))
  }
  plain <- names(Filter(Negate(is.ordered), discrete))
  coding <- if (!object$fullRank && length(plain) > 0L) lapply(frame[plain], contrasts, contrasts = FALSE)
  design <- .withoutIntercept(model.matrix(terms, frame, coding))
  for (name in if (object$levelsOnly) object$facVars) {
    colnames(design) <- gsub(paste0(name, object$sep), "", colnames(design), fixed = TRUE)
  }
  design
}

print.dummyVars <- function(x, ...) {
  cat("Dummy Variable Object\n\nFormula: ", deparse1(x$form), "\n", sep = "")
  cat(length(x$vars), " variables, ", length(x$facVars), " factors\n", sep = "")
  if (!is.null(x$sep) && !x$levelsOnly) {
    cat("Variables and levels will be separated by '", x$sep, "'\n", sep = "")
  }
  if (x$levelsOnly) cat("Factor variable names will be removed\n")
  cat(
    if (x$fullRank) "A full rank encoding is used" else "A less than full rank encoding is used",
    "\n",
    sep = ""
  )
  invisible(x)
}

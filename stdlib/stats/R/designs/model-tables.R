# Tables of means and effects for the terms of a designed experiment.

replications <- function(formula, data = NULL, na.action) {
  if (is.data.frame(formula) && missing(data)) {
    data <- formula
    formula <- ~.
  }
  expanded <- terms(as.formula(formula), data = data)
  factors <- attr(expanded, "factors")
  if (is.null(attr(data, "terms"))) {
    data <- model.frame(
      expanded, data, na.action = if (missing(na.action)) getOption("na.action") else na.action
    )
  }
  counts <- list()
  for (term in colnames(factors)) {
    columns <- .termColumns(data, rownames(factors)[factors[, term] > 0L])
    isFactor <- vapply(columns, function(column) is.factor(column) || is.character(column), NA)
    if (!all(isFactor)) {
      warning("non-factors ignored: ", paste(names(columns), collapse = ", "))
      next
    }
    cells <- table(columns)
    counts[[term]] <- if (all(cells == cells[1L])) as.vector(cells[1L]) else cells
  }
  if (all(lengths(counts) == 1L)) unlist(counts) else counts
}

# Terms keep the backticks of unusual names, and model frames do not.
.termColumns <- function(frame, variables) {
  frame[ifelse(variables %in% names(frame), variables, gsub("^`|`$", "", variables))]
}

model.tables <- function(x, ...) UseMethod("model.tables")

model.tables.aov <- function(x, type = "effects", se = FALSE, cterms, ...) {
  if (inherits(x, "maov")) stop("'model.tables' is not implemented for multiple responses")
  parts <- unclass(proj(x, unweighted.scale = TRUE))
  variances <- rep(.residualSquares(x) / x$df.residual, ncol(parts))
  .tabulateTerms(parts, x$terms, model.frame(x), variances, type, se, if (!missing(cterms)) cterms)
}

# Each term is estimated in the stratum that holds most of its information.
model.tables.aovlist <- function(x, type = "effects", se = FALSE, ...) {
  projections <- proj(x)
  efficiencies <- eff.aovlist(x)
  best <- rownames(efficiencies)[max.col(t(efficiencies), "last")]
  efficiency <- apply(efficiencies, 2L, max)
  parts <- mapply(function(stratum, term) {
    projections[[stratum]][, term] / efficiency[[term]]
  }, best, names(efficiency))
  parts <- cbind(`(Intercept)` = projections$`(Intercept)`[, 1L], `colnames<-`(parts, names(efficiency)))
  variances <- vapply(unclass(x)[best], function(stratum) .residualSquares(stratum) / stratum$df.residual, 0)
  if (se && match.arg(type, c("effects", "means")) == "means") {
    warning("SEs for type 'means' are not yet implemented")
    se <- FALSE
  }
  .tabulateTerms(parts, x[[1L]]$terms, model.frame(x), c(NA, variances / efficiency), type, se, NULL)
}

.tabulateTerms <- function(parts, terms, frame, variances, type, withErrors, wanted) {
  type <- match.arg(type, c("effects", "means", "residuals"))
  if (type == "residuals") stop("type 'residuals' is not implemented yet", call. = FALSE)
  factors <- attr(terms, "factors")
  labels <- intersect(colnames(parts), colnames(factors))
  if (!all(wanted %in% labels)) stop("'cterms' argument must match terms in model object", call. = FALSE)
  variables <- .variablesOfParts(labels, factors)
  tables <- sapply(wanted %||% labels, simplify = FALSE, function(term) {
    margins <- labels[vapply(variables, function(each) all(each %in% variables[[term]]), NA)]
    summed <- if (type == "means") intersect(colnames(parts), c("(Intercept)", margins)) else term
    `class<-`(
      tapply(rowSums(parts[, summed, drop = FALSE]), .termColumns(frame, variables[[term]]), mean), "mtable"
    )
  })
  counts <- replications(reformulate(names(tables)), frame)
  if (type == "means" && "(Intercept)" %in% colnames(parts)) {
    tables <- c(list(`Grand mean` = unname(parts[1L, "(Intercept)"])), tables)
  }
  result <- list(tables = tables, n = counts)
  if (withErrors && is.list(counts)) message("Design is unbalanced - use se.contrast() for se's")
  if (withErrors && !is.list(counts)) {
    result$se <- .tableErrors(variances[match(names(counts), colnames(parts))], counts, type)
  }
  structure(result, type = type, class = c("tables_aov", "list.of"))
}

.tableErrors <- function(variances, counts, type) {
  errors <- Map(function(count, variance) {
    if (type == "means") {
      matrix(sqrt(2 * variance / count), dimnames = list(count, count))
    } else {
      sqrt(variance / count)
    }
  }, counts, unname(variances))
  structure(errors, type = type, class = "mtable")
}

print.tables_aov <- function(x, digits = 4L, ...) {
  type <- attr(x, "type")
  cat("Tables of ", type, "\n", sep = "")
  for (term in names(x$tables)) {
    if (term == "Grand mean") {
      cat("Grand mean\n")
      print(`names<-`(x$tables[[term]], ""), ...)
      next
    }
    cat("\n", term, "\n")
    counts <- if (term %in% names(x$n)) x$n[[term]]
    print.mtable(
      if (length(counts) > 1L) .withReplications(x$tables[[term]], counts) else x$tables[[term]],
      digits = digits, ...
    )
  }
  if (!is.null(x$se)) {
    cat(
      if (type == "means") {
        "\nStandard errors for differences of means\n"
      } else {
        "\nStandard errors of effects\n"
      }
    )
    cells <- rbind(format(unlist(x$se), digits = digits), replic. = format(x$n))
    print(cells, quote = FALSE, right = TRUE, ...)
  }
  invisible(x)
}

# Puts a row of counts under each row of a table.
.withReplications <- function(table, counts) {
  labels <- dimnames(table)
  cells <- rbind(as.vector(table), as.vector(counts))
  if (length(labels) == 1L) return(`dimnames<-`(cells, list(c("", "rep"), labels[[1L]])))
  labels[[1L]] <- c(rbind(labels[[1L]], "rep"))
  array(cells, lengths(labels, use.names = FALSE), labels)
}

print.mtable <- function(x, ..., digits = getOption("digits"), quote = FALSE, right = FALSE) {
  cells <- unclass(x)
  if (is.numeric(cells)) cells <- zapsmall(cells, digits)
  if (length(dim(cells)) > 1L && !is.null(names(dimnames(cells)))) {
    cells <- replace(format(cells), is.na(cells), "")
  }
  print(cells, quote = quote, right = right, ...)
  invisible(x)
}

TukeyHSD <- function(x, which, ordered = FALSE, conf.level = 0.95, ...) UseMethod("TukeyHSD")

# Tukey's honest significant differences, with Kramer's (1956) allowance for unequal groups.
TukeyHSD.aov <- function(x, which = seq_along(tables), ordered = FALSE, conf.level = 0.95, ...) {
  means <- model.tables(x, "means")
  if (is.null(means$n)) stop("no factors in the fitted model")
  tables <- means$tables[names(means$tables) != "Grand mean"]
  chosen <- names(tables[which])
  isFactor <- chosen %in% names(means$n)
  if (!any(isFactor)) stop("'which' specified no factors")
  if (!all(isFactor)) warning("'which' specified some non-factors which will be dropped")
  variance <- .residualSquares(x) / x$df.residual
  comparisons <- sapply(chosen[isFactor], simplify = FALSE, function(term) {
    .compareMeans(tables[[term]], means$n[[term]], variance, x$df.residual, ordered, conf.level)
  })
  structure(
    comparisons, class = c("TukeyHSD", "multicomp"), orig.call = x$call, conf.level = conf.level,
    ordered = ordered
  )
}

.compareMeans <- function(table, counts, variance, df, ordered, level) {
  cells <- .cellLabels(dimnames(table))
  means <- as.vector(table)
  counts <- rep_len(as.vector(counts), length(means))
  sequence <- if (ordered) order(means) else seq_along(means)
  pairs <- which(lower.tri(diag(length(means))), arr.ind = TRUE)
  later <- sequence[pairs[, 1L]]
  earlier <- sequence[pairs[, 2L]]
  differences <- means[later] - means[earlier]
  errors <- sqrt(variance / 2 * (1 / counts[later] + 1 / counts[earlier]))
  margins <- qtukey(level, length(means), df) * errors
  probabilities <- ptukey(abs(differences) / errors, length(means), df, lower.tail = FALSE)
  comparisons <- cbind(
    diff = differences, lwr = differences - margins, upr = differences + margins, `p adj` = probabilities
  )
  `rownames<-`(comparisons, paste(cells[later], cells[earlier], sep = "-"))
}

.cellLabels <- function(levels) Reduce(function(fast, slow) c(outer(fast, slow, paste, sep = ":")), levels)

print.TukeyHSD <- function(x, digits = getOption("digits"), ...) {
  cat("  Tukey multiple comparisons of means\n")
  cat("    ", format(100 * attr(x, "conf.level"), 2L), "% family-wise confidence level\n", sep = "")
  if (attr(x, "ordered")) cat("    factor levels have been ordered\n")
  cat("\nFit: ", deparse1(attr(x, "orig.call")), "\n\n", sep = "")
  tables <- lapply(x, function(table) {
    table[, "p adj"] <- round(table[, "p adj"], digits)
    table
  })
  print.default(tables, digits = digits, ...)
  invisible(x)
}

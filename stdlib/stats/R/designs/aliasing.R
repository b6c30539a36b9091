# Coefficients seen in other terms: which depend on which, and what each level of a factor contributes.

alias <- function(object, ...) UseMethod("alias")

alias.formula <- function(object, data, ...) alias(if (missing(data)) aov(object) else aov(object, data), ...)

alias.lm <- function(object, complete = TRUE, partial = FALSE, partial.pattern = FALSE, ...) {
  result <- list(Model = `attributes<-`(object$terms, NULL))
  triangle <- qr.R(qr.lm(object))
  kept <- seq_len(object$rank)
  if (complete && object$rank < ncol(triangle)) {
    dependence <- t(backsolve(triangle, triangle[, -kept, drop = FALSE], object$rank))
    dimnames(dependence) <- list(colnames(triangle)[-kept], colnames(triangle)[kept])
    result$Complete <- .asRatios(dependence)
  }
  if (partial) {
    correlations <- .correlationOf(.unscaledCovariance(object))
    correlations[lower.tri(correlations, diag = TRUE) | abs(correlations) < 1e-6] <- 0
    result$Partial <- if (partial.pattern) .aliasPattern(correlations) else correlations
  }
  structure(result, class = "listof")
}

.aliasPattern <- function(correlations) {
  strengths <- ifelse(
    correlations == 0, "", sprintf("%.0f", sign(correlations) * ceiling(9 * abs(correlations)))
  )
  noquote(strengths)
}

.asRatios <- function(values) {
  parts <- vapply(values, .nearestRatio, numeric(2L))
  text <- ifelse(parts[2L, ] > 1, paste0(parts[1L, ], "/", parts[2L, ]), as.character(parts[1L, ]))
  values[] <- parts[1L, ] / parts[2L, ]
  structure(values, fracs = text, class = c("fractions", "matrix", "array"))
}

# The numerator and denominator of a continued fraction, cut before its first very large term.
.nearestRatio <- function(value, cycles = 10L, largest = 2000) {
  if (!is.finite(value)) return(c(value, 1))
  previous <- c(1, 0)
  current <- c(floor(value), 1)
  remainder <- value - floor(value)
  for (depth in seq_len(cycles)) {
    if (remainder <= 1 / largest) break
    term <- floor(1 / remainder)
    remainder <- 1 / remainder - term
    following <- term * current + previous
    previous <- current
    current <- following
  }
  current
}

print.fractions <- function(x, ...) {
  cells <- formatC(attr(x, "fracs"), width = max(nchar(attr(x, "fracs"))))
  print(array(cells, dim(x), dimnames(x)), quote = FALSE)
  invisible(x)
}

dummy.coef <- function(object, ...) UseMethod("dummy.coef")

dummy.coef.lm <- function(object, use.na = FALSE, ...) {
  .levelCoefficients(object, model.frame(object), object$contrasts, attr(object$terms, "term.labels"), use.na)
}

dummy.coef.aovlist <- function(object, use.na = FALSE, ...) {
  frame <- model.frame(object)
  strata <- lapply(object, function(stratum) {
    labels <- attr(stratum$terms, "term.labels")[unique(stratum$assign)]
    .levelCoefficients(stratum, frame, attr(object, "contrasts"), labels, use.na)
  })
  structure(strata, class = "dummy_coef_list")
}

# Evaluates each term alone at every combination of its factors' levels, with numeric variables at 1.
.levelCoefficients <- function(fit, frame, contrasts, labels, keepNA) {
  coefficients <- as.matrix(fit$coefficients)
  if (!keepNA) coefficients[is.na(coefficients)] <- 0
  factors <- attr(fit$terms, "factors")
  result <- sapply(labels, simplify = FALSE, function(term) {
    grid <- .levelGrid(frame, names(.termColumns(frame, rownames(factors)[factors[, term] > 0L])))
    design <- .designMatrix(fit$terms, grid$frame, contrasts)
    columns <- intersect(
      colnames(design)[attr(design, "assign") == match(term, colnames(factors))], rownames(coefficients)
    )
    values <- apply(coefficients[columns, , drop = FALSE], 2L, function(estimates) {
      apply(design[, columns, drop = FALSE], 1L, function(weights) sum((weights * estimates)[weights != 0]))
    })
    values <- matrix(values, nrow(design), dimnames = list(grid$labels %||% term, colnames(coefficients)))
    if (ncol(values) > 1L) t(values) else `names<-`(c(values), rownames(values))
  })
  if ("(Intercept)" %in% rownames(coefficients)) {
    intercept <- coefficients["(Intercept)", , drop = FALSE]
    result <- c(
      list(`(Intercept)` = if (ncol(intercept) > 1L) t(intercept) else c(`(Intercept)` = intercept)), result
    )
  }
  structure(result, class = "dummy_coef", matrix = ncol(coefficients) > 1L)
}

.levelGrid <- function(frame, variables) {
  for (name in names(Filter(function(column) is.character(column), frame))) {
    frame[[name]] <- factor(frame[[name]])
  }
  choices <- lapply(frame[variables], function(column) {
    if (is.logical(column)) c("FALSE", "TRUE") else levels(column) %||% colnames(column) %||% ""
  })
  cells <- expand.grid(lapply(choices, seq_along))
  grid <- frame[rep(1L, nrow(cells)), , drop = FALSE]
  for (position in seq_along(variables)) {
    column <- grid[[variables[position]]]
    chosen <- cells[[position]]
    column[] <- if (is.factor(column)) {
      levels(column)[chosen]
    } else if (is.logical(column)) {
      chosen > 1L
    } else {
      diag(NCOL(column))[chosen, ]
    }
    grid[[variables[position]]] <- column
  }
  list(frame = grid, labels = .cellLabels(Filter(function(choice) length(choice) > 1L, choices)))
}

print.dummy_coef <- function(x, ..., title) {
  width <- max(lengths(x))
  blocks <- lapply(names(x), function(term) {
    values <- x[[term]]
    cells <- if (is.matrix(values)) format(values) else rbind(format(unname(values)))
    if (ncol(cells) > 1L) cells <- rbind(colnames(values) %||% names(values), cells)
    labels <- c(paste0(term, ":   "), character(nrow(cells) - 1L))
    `dimnames<-`(cbind(cells, matrix("", nrow(cells), width - ncol(cells))), list(labels, character(width)))
  })
  cat(if (missing(title)) "Full coefficients are" else title, "\n")
  print(do.call(rbind, blocks), quote = FALSE, right = TRUE, ...)
  invisible(x)
}

print.dummy_coef_list <- function(x, ...) {
  for (name in names(x)) print.dummy_coef(x[[name]], ..., title = paste("\n     Error:", name))
  invisible(x)
}

# Analysis of variance for designed experiments (Chambers, Freeny and Heiberger 1992).

aov <- function(formula, data = NULL, projections = FALSE, qr = TRUE, contrasts = NULL, ...) {
  call <- match.call()
  expanded <- terms(formula, specials = "Error", data = data)
  errorTerms <- attr(expanded, "specials")$Error
  if (length(errorTerms) > 1L) {
    stop(sprintf("there are %d Error terms: only 1 is allowed", length(errorTerms)))
  }
  fitting <- call
  fitting[[1L]] <- quote(stats::lm)
  fitting$projections <- NULL
  if (length(errorTerms)) return(.fitStrata(call, fitting, expanded, contrasts, parent.frame()))
  fit <- .asVarianceFit(eval(fitting, parent.frame()))
  fit$call <- call
  if (projections) fit$projections <- proj(fit)
  fit
}

.asVarianceFit <- function(fit) {
  structure(fit, class = if (is.matrix(fit$coefficients)) c("maov", "aov", "mlm", "lm") else c("aov", "lm"))
}

# Rotates the data into the orthogonal strata that the Error() term spans, and fits the model within each.
.fitStrata <- function(call, fitting, expanded, contrasts, caller) {
  errorCall <- .termVariables(expanded)[[attr(expanded, "specials")$Error]]
  errorFormula <- .newFormula(call("~", expanded[[2L]], errorCall[[2L]]), environment(expanded))
  treatmentFormula <- update.formula(expanded, call("~", call("-", quote(.), errorCall)))
  fitting$formula <- update.formula(treatmentFormula, call("~", call("+", quote(.), errorCall[[2L]])))
  frame <- .frameOfCall(fitting, caller)
  if (!is.null(model.weights(frame))) {
    stop("weights are not supported in a multistratum aov() fit", call. = FALSE)
  }
  strata <- .errorStrata(terms(errorFormula), frame, attr(expanded, "intercept"))
  treatments <- terms(treatmentFormula)
  design <- .designMatrix(treatments, frame, contrasts)
  response <- as.matrix(model.response(frame, "numeric") - (model.offset(frame) %||% 0))
  rotated <- lapply(list(design = design, response = response), function(values) {
    `rownames<-`(qr.qty(strata$decomposition, values), seq_len(nrow(values)))
  })
  fits <- lapply(strata$rows, function(rows) {
    present <- colSums(rotated$design[rows, , drop = FALSE]^2) > 1e-5
    columns <- structure(
      rotated$design[rows, present, drop = FALSE], assign = attr(design, "assign")[present]
    )
    .asVarianceFit(c(lm.fit(columns, rotated$response[rows, , drop = FALSE]), list(terms = treatments)))
  })
  structure(fits,
    class = c("aovlist", "listof"), error.qr = strata$decomposition, call = call, terms = expanded,
    contrasts = attr(design, "contrasts"), xlevels = .getXlevels(treatments, frame)
  )
}

.errorStrata <- function(terms, frame, intercept) {
  previous <- options(contrasts = c("contr.helmert", "contr.poly"))
  on.exit(options(previous))
  attr(terms, "intercept") <- intercept
  design <- .designMatrix(terms, frame, NULL)
  decomposition <- qr(design)
  if (decomposition$rank < ncol(design)) warning("Error() model is singular", call. = FALSE)
  labels <- c("(Intercept)", attr(terms, "term.labels"), "Within")
  owners <- labels[attr(design, "assign")[decomposition$pivot[seq_len(decomposition$rank)]] + 1L]
  owners <- c(owners, rep("Within", nrow(design) - length(owners)))
  list(decomposition = decomposition, rows = split(seq_along(owners), factor(owners, unique(owners))))
}

coef.aov <- function(object, complete = FALSE, ...) coef.default(object, complete)

vcov.aov <- function(object, complete = FALSE, ...) vcov.lm(object, complete, ...)

coef.listof <- function(object, ...) structure(lapply(object, coef), class = "listof")

model.frame.aovlist <- function(formula, data = NULL, ...) {
  call <- attr(formula, "call")
  expanded <- attr(formula, "terms")
  errorCall <- .termVariables(expanded)[[attr(expanded, "specials")$Error]]
  call$formula <- update.formula(
    expanded, call("~", call("+", call("-", quote(.), errorCall), errorCall[[2L]]))
  )
  if (!is.null(data)) call$data <- data
  .frameOfCall(call, environment(expanded))
}

terms.aovlist <- function(x, ...) attr(x, "terms")

formula.aovlist <- function(x, ...) formula.terms(attr(x, "terms"))

# Sums of squares, with a row for each group of effects and a column for each response.
.squaresOfEffects <- function(fit, groups) {
  effects <- as.matrix(fit$effects %||% fit$residuals)
  sums <- vapply(groups, function(rows) colSums(effects[rows, , drop = FALSE]^2), numeric(ncol(effects)))
  matrix(sums, length(groups), ncol(effects), byrow = TRUE, dimnames = list(names(groups), colnames(effects)))
}

.residualSquares <- function(fit) colSums((fit$weights %||% 1) * as.matrix(fit$residuals)^2)

.responseLabels <- function(fit) {
  labels <- colnames(as.matrix(fit$residuals)) %||% character(NCOL(fit$residuals))
  ifelse(nzchar(labels), labels, seq_along(labels))
}

print.aov <- function(x, intercept = FALSE, tol = sqrt(.Machine$double.eps), ...) {
  if (!is.null(x$call)) {
    cat("Call:\n   ")
    dput(x$call, control = NULL)
  }
  groups <- .effectsByTerm(x)
  groups <- groups[intercept | names(groups) != "(Intercept)"]
  squares <- .squaresOfEffects(x, groups)
  df <- lengths(groups)
  if (x$df.residual > 0) {
    squares <- rbind(squares, Residuals = .residualSquares(x))
    df <- c(df, x$df.residual)
  }
  cat("\nTerms:\n")
  if (!length(df)) return(invisible(cat("<empty>\n")))
  labels <- if (ncol(squares) > 1L) sub("^([0-9]+)$", "resp \\1", .responseLabels(x)) else "Sum of Squares"
  cells <- rbind(do.call(rbind, apply(zapsmall(squares), 2L, format, simplify = FALSE)), format(df))
  print(`rownames<-`(cells, c(labels, "Deg. of Freedom")), quote = FALSE, right = TRUE)
  cat("\n")
  if (x$df.residual > 0) {
    errors <- vapply(sqrt(.residualSquares(x) / x$df.residual), format, "")
    cat(
      "Residual standard error", if (length(errors) > 1L) "s", ": ", paste(errors, collapse = " "), "\n",
      sep = ""
    )
  }
  if (length(groups)) .printBalance(x, tol)
  note <- naprint(x$na.action)
  if (nzchar(note)) cat(note, "\n", sep = "")
  invisible(x)
}

.printBalance <- function(fit, tolerance) {
  count <- NROW(fit$coefficients)
  if (fit$rank < count) cat(count - fit$rank, "out of", count, "effects not estimable\n")
  triangle <- abs(fit$qr$qr[seq_len(fit$rank), seq_len(fit$rank), drop = FALSE])
  isBalanced <- sum(triangle[upper.tri(triangle)]) <= tolerance * sum(diag(triangle))
  cat(if (isBalanced) "Estimated effects are balanced\n" else "Estimated effects may be unbalanced\n")
}

print.aovlist <- function(x, ...) {
  cat("\nCall:\n")
  dput(attr(x, "call"), control = NULL)
  strata <- unclass(x)
  if (names(strata)[1L] == "(Intercept)") {
    means <- strata[[1L]]$coefficients
    if (is.matrix(means)) {
      cat("\nGrand Means:\n")
      print(format(means[1L, ]), quote = FALSE)
    } else {
      cat("\nGrand Mean: ", format(means[1L]), "\n", sep = "")
    }
    strata <- strata[-1L]
  }
  for (position in seq_along(strata)) {
    cat("\nStratum ", position, ": ", names(strata)[position], "\n", sep = "")
    print(strata[[position]], ...)
  }
  invisible(x)
}

summary.aov <- function(object, intercept = FALSE, split, expand.split = TRUE, keep.zero.df = TRUE, ...) {
  groups <- .effectsByTerm(object)
  if (!missing(split) && length(split)) {
    if (!is.list(split)) stop("the 'split' argument must be a list")
    groups <- .splitEffects(object, groups, split, expand.split)
  }
  groups <- groups[keep.zero.df | lengths(groups) > 0L]
  labels <- format(c(names(groups), if (object$df.residual > 0) "Residuals"))
  squares <- .squaresOfEffects(object, groups)
  squares[!lengths(groups), ] <- NA
  unexplained <- .residualSquares(object)
  rows <- which(intercept | !startsWith(labels, "(Intercept)"))
  tables <- lapply(seq_len(ncol(squares)), function(response) {
    table <- .varianceTable(lengths(groups), squares[, response], object$df.residual, unexplained[response])
    columns <- lapply(table, function(column) as.numeric(column[rows]))
    .anovaTable(.testTable(labels[rows], if (object$df.residual > 0) columns else columns[1:3]), NULL)
  })
  if (length(tables) > 1L) names(tables) <- paste(" Response", .responseLabels(object))
  structure(tables, class = c("summary.aov", "listof"), na.action = object$na.action)
}

# Follows each term with the named subsets of its contrasts, which interactions inherit from their factors.
.splitEffects <- function(fit, groups, wanted, inherit) {
  factors <- attr(fit$terms, "factors")
  unknown <- setdiff(names(wanted), colnames(factors))
  if (length(unknown)) {
    stop(
      sprintf("unknown name %s in the 'split' list", paste(sQuote(unknown), collapse = ", ")), call. = FALSE
    )
  }
  wanted <- lapply(wanted, function(parts) `names<-`(parts, names(parts) %||% paste0("C", seq_along(parts))))
  expanded <- list()
  for (term in names(groups)) {
    parts <- wanted[[term]]
    if (is.null(parts) && inherit && term %in% colnames(factors)) {
      parts <- .inheritedSplit(
        rownames(factors)[factors[, term] > 0L], wanted, names(fit$effects)[groups[[term]]]
      )
    }
    parts <- lapply(parts, function(positions) groups[[term]][positions[positions <= length(groups[[term]])]])
    expanded <- c(expanded, groups[term], `names<-`(parts, sprintf("  %s: %s", term, names(parts))))
  }
  expanded
}

.inheritedSplit <- function(variables, wanted, columns) {
  divided <- which(variables %in% names(wanted))
  if (!length(divided)) return(NULL)
  pieces <- do.call(rbind, strsplit(columns, ":", fixed = TRUE))
  parts <- list(seq_along(columns))
  labels <- NULL
  for (position in divided) {
    contrast <- match(pieces[, position], unique(pieces[, position]))
    subsets <- wanted[[variables[position]]]
    parts <- unlist(lapply(subsets, function(subset) {
      lapply(parts, function(part) part[contrast[part] %in% subset])
    }), FALSE)
    labels <- if (is.null(labels)) names(subsets) else c(outer(labels, names(subsets), paste, sep = "."))
  }
  `names<-`(parts, labels)
}

print.summary.aov <- function(x, digits = max(3L, getOption("digits") - 3L), symbolic.cor = FALSE,
                              signif.stars = getOption("show.signif.stars"), ...) {
  if (length(x) == 1L) print(x[[1L]], digits = digits, signif.stars = signif.stars) else NextMethod()
  note <- naprint(attr(x, "na.action"))
  if (nzchar(note)) cat(note, "\n", sep = "")
  invisible(x)
}

summary.aovlist <- function(object, ...) {
  strata <- unclass(object)[names(object) != "(Intercept)"]
  structure(lapply(strata, summary, ...), names = paste("Error:", names(strata)), class = "summary.aovlist")
}

print.summary.aovlist <- function(x, ...) {
  for (name in names(x)) {
    cat("\n", name, "\n", sep = "")
    print(x[[name]], ...)
  }
  invisible(x)
}

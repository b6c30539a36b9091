# Wald tests and intervals for functions of the coefficients.

# Covariances that allow for unequal variances (White 1980; Long and Ervin 2000; Cribari-Neto 2004).
hccm <- function(model, type = c("hc3", "hc0", "hc1", "hc2", "hc4")) {
  if (!inherits(model, "lm") || inherits(model, "glm")) stop("requires an lm object")
  root <- sqrt(model$weights %||% 1)
  design <- model.matrix(model)[, !is.na(coef(model)), drop = FALSE] * root
  leverage <- hat(design, intercept = FALSE)
  size <- nrow(design)
  shrinkage <- switch(match.arg(type),
    hc0 = 1, hc1 = model$df.residual / size, hc2 = 1 - leverage, hc3 = (1 - leverage)^2,
    hc4 = (1 - leverage)^pmin(4, size * leverage / ncol(design))
  )
  crossprod(design %*% summary.lm(model)$cov.unscaled * c(model$residuals * root / sqrt(shrinkage)))
}

# The covariance matrix that the caller supplies or asks for, or NULL for the model's own.
.suppliedCovariance <- function(model, vcov., white.adjust = FALSE) {
  if (!isFALSE(white.adjust)) return(hccm(model, if (isTRUE(white.adjust)) "hc3" else white.adjust))
  if (is.function(vcov.)) vcov.(model) else vcov.
}

# The weights of the coefficients in an equation such as "a + 2 b = 1", and then its right-hand side.
.parseHypothesis <- function(equation, names) {
  malformed <- function(...) {
    stop("The hypothesis \"", equation, "\" is not well formed: contains bad coefficient/variable names.",
         call. = FALSE)
  }
  # Names need not be syntactic, so each becomes a character that no name holds.
  marks <- intToUtf8(0xE000 + seq_along(names), multiple = TRUE)
  text <- gsub("\\s", "", equation)
  for (index in order(-nchar(names))) {
    text <- gsub(gsub("\\s", "", names[index]), marks[index], text, fixed = TRUE)
  }
  if (!all(strsplit(text, "")[[1L]] %in% c(marks, 0:9, strsplit(".e+-*/=", "")[[1L]]))) malformed()
  for (index in seq_along(marks)) text <- gsub(marks[index], sprintf("b[%d]", index), text, fixed = TRUE)
  text <- gsub("([0-9.])b", "\\1*b", sub("=(.*)", "-(\\1)", text))
  code <- tryCatch(str2lang(text), error = malformed)
  at <- function(b) eval(code, list(b = b), baseenv())
  constant <- at(numeric(length(names)))
  c(apply(diag(length(names)), 1L, at) - constant, -constant)
}

.describeHypothesis <- function(weights, rhs, names) {
  used <- which(weights != 0)
  sizes <- ifelse(abs(weights[used]) == 1, "", paste0(abs(weights[used]), " "))
  terms <- paste0(ifelse(weights[used] < 0, " - ", "  + "), sizes, names[used], collapse = "")
  paste(sub("^  [+] |^ ", "", terms), "=", sub("^-", "- ", rhs))
}

.hypothesisMatrix <- function(given, rhs, names) {
  if (is.character(given)) return(do.call(rbind, lapply(setNames(nm = given), .parseHypothesis, names)))
  weights <- if (is.null(dim(given))) t(given) else given
  if (ncol(weights) != length(names)) {
    stop("the hypothesis needs one column for each coefficient", call. = FALSE)
  }
  cbind(weights, rhs %||% 0)
}

.waldTable <- function(statistic, count, residual, test) {
  table <- data.frame("Res.Df" = residual + c(count, 0), Df = c(NA, count), row.names = c("1", "2"))
  if (test == "F") {
    table$F <- c(NA, statistic / count)
    table[["Pr(>F)"]] <- pf(table$F, count, residual, lower.tail = FALSE)
  } else {
    table$Chisq <- c(NA, statistic)
    table[["Pr(>Chisq)"]] <- pchisq(table$Chisq, count, lower.tail = FALSE)
  }
  if (is.finite(residual)) table else table[-1L]
}

linearHypothesis <- function(model, hypothesis.matrix, rhs = NULL, test = if (isLinear) "F" else "Chisq",
                             vcov. = NULL, white.adjust = FALSE) {
  isLinear <- inherits(model, "lm") && !inherits(model, c("glm", "rlm"))
  estimates <- coef(model)
  if (is.matrix(estimates)) stop("multivariate models are not supported")
  if (anyNA(estimates)) stop("there are aliased coefficients in the model")
  equations <- .hypothesisMatrix(hypothesis.matrix, rhs, names(estimates))
  weights <- equations[, seq_along(estimates), drop = FALSE]
  rhs <- unname(equations[, ncol(equations)])
  supplied <- .suppliedCovariance(model, vcov., white.adjust)
  own <- seq_along(estimates)
  value <- weights %*% estimates - rhs
  covariance <- weights %*% (supplied %||% vcov(model))[own, own] %*% t(weights)
  statistic <- sum(value * solve(covariance, value))
  residual <- df.residual(model) %||% Inf
  table <- .waldTable(statistic, nrow(weights), residual, match.arg(test, c("F", "Chisq")))
  if (isLinear && is.null(supplied)) {
    rise <- statistic * deviance(model) / residual
    table <- cbind(table[1L], RSS = deviance(model) + c(rise, 0), table[2L], "Sum of Sq" = c(NA, rise),
                   table[3:4])
  }
  heading <- c(
    "\nLinear hypothesis test:",
    mapply(.describeHypothesis, asplit(weights, 1L), rhs, list(names(estimates)), USE.NAMES = FALSE), "",
    paste0("Model 1: restricted model\nModel 2: ", paste(deparse(formula(model)), collapse = "\n")),
    if (is.null(supplied)) "" else "\nNote: Coefficient covariance matrix supplied.\n"
  )
  structure(table, heading = heading, value = value, vcov = covariance, class = c("anova", "data.frame"))
}

lht <- linearHypothesis

deltaMethod <- function(object, g., vcov. = vcov(object), parameterNames = names(estimates), level = 0.95) {
  estimates <- if (is.numeric(object)) object else coef(object)
  values <- setNames(as.list(estimates), sub("(Intercept)", "Intercept", parameterNames, fixed = TRUE))
  code <- str2lang(gsub("(Intercept)", "Intercept", g., fixed = TRUE))
  caller <- parent.frame()
  slopes <- vapply(names(values), function(name) eval(D(code, name), values, caller), 0)
  estimate <- eval(code, values, caller)
  error <- sqrt(sum(slopes * .suppliedCovariance(object, vcov.) %*% slopes))
  tails <- (1 + c(-level, level)) / 2
  table <- data.frame(estimate, error, t(estimate + qnorm(tails) * error), row.names = deparse1(code))
  names(table) <- c("Estimate", "SE", paste(format(100 * tails, trim = TRUE, digits = 3), "%"))
  structure(table, class = c("deltaMethod", "data.frame"))
}

print.deltaMethod <- function(x, ...) {
  printCoefmat(x, ...)
  invisible(x)
}

Confint <- function(object, ...) UseMethod("Confint")

Confint.default <- function(object, level = 0.95) {
  cbind(Estimate = coef(object), suppressMessages(confint(object, level = level)))
}

# Lines end after a space, a comma or an equals sign, and nothing is trimmed.
.wrapCalls <- function(calls) {
  pattern <- sprintf(".{1,%1$d}$|.{1,%2$d}[ ,=]|.{1,%1$d}", getOption("width") - 4L, getOption("width") - 5L)
  vapply(regmatches(calls, gregexpr(pattern, calls, perl = TRUE)), paste, "", collapse = "\n  ")
}

# car rounds to at least one decimal before it formats, which can change the last digit.
.formatWithErrors <- function(values, digits) {
  smallest <- min(abs(values[is.finite(values) & values != 0]), Inf)
  format(round(values, max(1, digits - 1 - floor(log10(smallest)))), digits = digits)
}

compareCoefs <- function(..., se = TRUE, print = TRUE, digits = 3) {
  fits <- list(...)
  names <- unique(unlist(lapply(fits, function(fit) names(coef(fit)))))
  column <- function(fit) c(rbind(coef(fit)[names], if (se) sqrt(diag(vcov(fit)))[names], if (se) NA))
  table <- matrix(unlist(lapply(fits, column)), ncol = length(fits))
  dimnames(table) <- list(c(rbind(names, if (se) "SE", if (se) "")), paste("Model", seq_along(fits)))
  if (!print) return(table)
  calls <- vapply(fits, function(fit) deparse1(getCall(fit)), "")
  writeLines(c("Calls:", .wrapCalls(paste0(seq_along(fits), ": ", calls)), ""))
  cells <- array("", dim(table), dimnames(table))
  for (rows in split(seq_len(nrow(table)), rep(seq_along(names), each = nrow(table) / length(names)))) {
    cells[rows, ] <- .formatWithErrors(table[rows, ], digits)
  }
  base::print(replace(cells, is.na(table), ""), quote = FALSE, right = TRUE)
  invisible(table)
}

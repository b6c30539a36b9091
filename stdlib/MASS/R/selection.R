# Comparisons of models. stats does the searching; only the tables are laid out differently.

stepAIC <- function(object, scope, scale = 0, direction = c("both", "backward", "forward"), trace = 1,
                    keep = NULL, steps = 1000, k = 2, ...) {
  arguments <- list(object = object, scale = scale, trace = trace, keep = keep, steps = steps, k = k, ...)
  if (!missing(scope)) arguments$scope <- scope
  if (!missing(direction)) arguments$direction <- direction
  if (inherits(object, "negbin")) arguments$reshaped <- TRUE
  best <- do.call(step, arguments, quote = TRUE, envir = parent.frame())
  path <- best$anova
  path$Step <- as.character(path$Step)
  path$Df <- abs(path$Df)
  heading <- c(
    "Stepwise Model Path \nAnalysis of Deviance Table",
    "\nInitial Model:", deparse(formula(object)), "\nFinal Model:", deparse(formula(best)), "\n"
  )
  best$anova <- structure(path, heading = heading, class = c("Anova", "data.frame"))
  best
}

print.Anova <- function(x, ...) {
  cat(attr(x, "heading"), sep = "\n")
  cells <- format(as.data.frame(x))
  cells[is.na(x)] <- ""
  print(cells)
  invisible(x)
}

stdres <- function(object) rstandard(object)
studres <- function(object) rstudent(object)

.relabelledTests <- function(table, sorted) {
  labels <- c("F value" = "F Value", "Pr(>F)" = "Pr(F)", "Pr(>Chi)" = "Pr(Chi)")
  if ("Deviance" %in% names(table)) labels <- labels[-1L]
  known <- names(table) %in% names(labels)
  names(table)[known] <- labels[names(table)[known]]
  if (sorted) table[order(table$AIC %||% table$Cp), ] else table
}

# Unlike stats, MASS estimates a negative binomial's shape anew for each model that it compares.
.singleTerms <- function(compare, object, ...) {
  if (inherits(object, "negbin")) compare(object, ..., reshaped = TRUE) else compare(object, ...)
}

dropterm <- function(object, ..., sorted = FALSE) .relabelledTests(.singleTerms(drop1, object, ...), sorted)
addterm <- function(object, ..., sorted = FALSE) .relabelledTests(.singleTerms(add1, object, ...), sorted)

drop1.negbin <- function(object, ..., reshaped = FALSE) {
  if (reshaped) stats:::drop1.default(object, ...) else stats:::drop1.glm(object, ...)
}

add1.negbin <- function(object, ..., reshaped = FALSE) {
  if (reshaped) stats:::add1.default(object, ...) else stats:::add1.glm(object, ...)
}

.nestedFits <- function(fits, class) {
  if (!all(vapply(fits, inherits, NA, class))) {
    stop(sprintf("not all objects are of class \"%s\"", class), call. = FALSE)
  }
  fits[order(-vapply(fits, df.residual, 0))]
}

# Tests each fit against the one before, by twice their log likelihoods.
.ratioTests <- function(fits, columns, twiceLoglik, degreesLabel, title) {
  degrees <- c(NA, -diff(vapply(fits, df.residual, 0)))
  ratios <- c(NA, diff(twiceLoglik))
  steps <- seq_len(length(fits) - 1L)
  tests <- list(c("", paste(steps, "vs", steps + 1L)), degrees, ratios, 1 - pchisq(ratios, degrees))
  names(tests) <- c("Test", degreesLabel, "LR stat.", "Pr(Chi)")
  models <- vapply(fits, function(fit) deparse1(formula(fit)[[3L]]), "")
  response <- paste("Response:", deparse1(formula(fits[[1L]])[[2L]]))
  heading <- c(sprintf("Likelihood ratio tests of %s\n", title), response)
  structure(
    list2DF(c(list(Model = models), columns, tests)), heading = heading, class = c("Anova", "data.frame")
  )
}

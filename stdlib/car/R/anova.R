# Tests of each term after the others: all of them (type III), or all that do not contain it (type II).

.designOf <- function(model) {
  if (inherits(model, "lm")) return(model.matrix(model))
  model.matrix(terms(model), model.frame(model), model$contrasts)
}

# Each measure takes the columns to leave out, and gives the lack of fit and its degrees of freedom.
.refittedDeviance <- function(model) {
  design <- model.matrix(model)
  function(isOmitted) {
    columns <- design[, !isOmitted, drop = FALSE]
    if (inherits(model, "glm")) {
      fit <- glm.fit(columns, model$y, model$prior.weights, offset = model$offset, family = model$family)
      return(c(fit$deviance, fit$df.residual))
    }
    weights <- model$weights %||% rep(1, nrow(design))
    fit <- lm.wfit(columns, model.response(model.frame(model)), weights, model$offset)
    c(sum(weights * fit$residuals^2), fit$df.residual)
  }
}

.waldStatistic <- function(model, covariance) {
  function(isOmitted) {
    estimates <- coef(model)[isOmitted]
    if (length(estimates) == 0L) return(c(0, 0))
    c(sum(estimates * solve(covariance[isOmitted, isOmitted], estimates)), length(estimates))
  }
}

# For each term, the rise in a measure and in its degrees of freedom when the term is left out.
.termEffects <- function(model, partial, measure, testsIntercept = partial) {
  owners <- attr(.designOf(model), "assign")
  factors <- attr(terms(model), "factors") > 0L
  tested <- unique(owners[owners > 0L | testsIntercept])
  effects <- vapply(tested, function(term) {
    relatives <- if (!partial) setdiff(which(colSums(factors[, term] & !factors) == 0), term)
    measure(owners %in% c(term, relatives)) - measure(owners %in% relatives)
  }, c(0, 0))
  data.frame(
    change = effects[1L, ], Df = effects[2L, ], row.names = c("(Intercept)", colnames(factors))[tested + 1L]
  )
}

.chiSquaredTable <- function(effects, name) {
  effects$p <- pchisq(effects$change, effects$Df, lower.tail = FALSE)
  setNames(effects, c(name, "Df", "Pr(>Chisq)"))
}

.varianceRatioTable <- function(effects, squares, degrees) {
  effects$ratio <- effects$change / effects$Df / (squares / degrees)
  effects$p <- pf(effects$ratio, effects$Df, degrees, lower.tail = FALSE)
  effects["Residuals", ] <- list(squares, degrees, NA, NA)
  setNames(effects, c("Sum Sq", "Df", "F value", "Pr(>F)"))
}

.termTests <- function(model, partial, test, covariance) {
  degrees <- model$df.residual
  if (test == "Wald" || !is.null(covariance)) {
    effects <- .termEffects(model, partial, .waldStatistic(model, covariance %||% vcov(model)))
    if (test != "F") return(.chiSquaredTable(effects, "Chisq")[c(2L, 1L, 3L)])
    return(setNames(.varianceRatioTable(effects, degrees, degrees)[-1L], c("Df", "F", "Pr(>F)")))
  }
  effects <- .termEffects(model, partial, .refittedDeviance(model), partial && !inherits(model, "glm"))
  if (test == "F") {
    return(.varianceRatioTable(effects, sum(residuals(model, "pearson")^2, na.rm = TRUE), degrees))
  }
  effects$change <- effects$change / summary(model)$dispersion
  .chiSquaredTable(effects, "LR Chisq")
}

.isTypeThree <- function(type) match.arg(as.character(type)[1L], c("II", "III", "2", "3")) %in% c("III", "3")

.anovaTitle <- function(title, partial) sprintf("%s (Type %s tests)", title, if (partial) "III" else "II")

Anova <- function(mod, ...) UseMethod("Anova")

Anova.default <- function(mod, ...) stop(sprintf("a fit of class '%s' is not supported", class(mod)[1L]))

Anova.mlm <- Anova.default

Anova.lm <- function(mod, type = "II", test.statistic = if (isGeneralised) "LR" else "F",
                     white.adjust = FALSE, vcov. = NULL) {
  isGeneralised <- inherits(mod, "glm")
  partial <- .isTypeThree(type)
  test <- match.arg(test.statistic, c("F", if (isGeneralised) c("LR", "Wald")))
  covariance <- .suppliedCovariance(mod, vcov., white.adjust)
  if ((partial || test == "Wald" || !is.null(covariance)) && anyNA(mod$coefficients)) {
    stop("there are aliased coefficients in the model")
  }
  table <- .termTests(mod, partial, test, covariance)
  title <- if (isGeneralised || !is.null(covariance)) "Analysis of Deviance Table" else "Anova Table"
  heading <- c(paste0(.anovaTitle(title, partial), "\n"), paste("Response:", .responseName(mod)),
               if (isGeneralised && test == "F") "Error estimate based on Pearson residuals \n")
  structure(table, heading = heading, class = c("anova", "data.frame"))
}

Anova.rlm <- function(mod, type = "II") {
  mod$df.residual <- length(mod$residuals) - length(coef(mod))
  Anova.lm(mod, type, vcov. = vcov(mod))
}

Anova.polr <- function(mod, type = "II") {
  partial <- .isTypeThree(type)
  design <- .designOf(mod)
  response <- model.response(model.frame(mod))
  weights <- model.weights(model.frame(mod)) %||% rep(1, nrow(design))
  shift <- model.offset(model.frame(mod)) %||% numeric(nrow(design))
  measure <- function(isOmitted) {
    columns <- design[, !isOmitted & attr(design, "assign") > 0L, drop = FALSE]
    formula <- if (ncol(columns) > 0L) response ~ columns + offset(shift) else response ~ offset(shift)
    c(deviance(MASS::polr(formula, weights = weights, method = mod$method)), -ncol(columns))
  }
  heading <- c(paste0(.anovaTitle("Analysis of Deviance Table", partial), "\n"),
               paste("Response:", .responseName(mod)))
  table <- .chiSquaredTable(.termEffects(mod, partial, measure, FALSE), "LR Chisq")
  structure(table, heading = heading, class = c("anova", "data.frame"))
}

# Tests of each term after the others: all of them (type III), or all that do not contain it (type II).

# For each term, the rise in deviance and in residual degrees of freedom when it is left out.
.termEffects <- function(model, partial) {
  design <- model.matrix(model)
  owners <- attr(design, "assign")
  factors <- attr(terms(model), "factors") > 0L
  refit <- function(omitted) {
    columns <- design[, !owners %in% omitted, drop = FALSE]
    if (inherits(model, "glm")) {
      fit <- glm.fit(columns, model$y, model$prior.weights, offset = model$offset, family = model$family)
      return(c(fit$deviance, fit$df.residual))
    }
    weights <- model$weights %||% rep(1, nrow(design))
    fit <- lm.wfit(columns, model.response(model.frame(model)), weights, model$offset)
    c(sum(weights * fit$residuals^2), fit$df.residual)
  }
  tested <- unique(owners[owners > 0L | (partial && !inherits(model, "glm"))])
  effects <- vapply(tested, function(term) {
    relatives <- if (!partial) setdiff(which(colSums(factors[, term] & !factors) == 0), term)
    refit(c(term, relatives)) - refit(relatives)
  }, c(0, 0))
  data.frame(
    change = effects[1L, ], Df = effects[2L, ], row.names = c("(Intercept)", colnames(factors))[tested + 1L]
  )
}

Anova <- function(mod, type = c("II", "III", 2, 3)) {
  if (!inherits(mod, "lm") || inherits(mod, "mlm")) stop("only lm, aov and glm fits are supported")
  type <- as.character(type)
  partial <- match.arg(type) %in% c("III", "3")
  if (partial && anyNA(mod$coefficients)) stop("there are aliased coefficients in the model")
  table <- .termEffects(mod, partial)
  if (inherits(mod, "glm")) {
    title <- "Analysis of Deviance Table"
    table$change <- table$change / summary(mod)$dispersion
    table$p <- pchisq(table$change, table$Df, lower.tail = FALSE)
    names(table) <- c("LR Chisq", "Df", "Pr(>Chisq)")
  } else {
    title <- "Anova Table"
    table$ratio <- table$change / table$Df / (deviance(mod) / mod$df.residual)
    table$p <- pf(table$ratio, table$Df, mod$df.residual, lower.tail = FALSE)
    table["Residuals", ] <- list(deviance(mod), mod$df.residual, NA, NA)
    names(table) <- c("Sum Sq", "Df", "F value", "Pr(>F)")
  }
  title <- sprintf("%s (Type %s tests)\n", title, if (partial) "III" else "II")
  heading <- c(title, paste("Response:", deparse1(formula(mod)[[2L]])))
  structure(table, heading = heading, class = c("anova", "data.frame"))
}

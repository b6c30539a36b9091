# Diagnostic plots of a regression (Fox and Weisberg 2019, An R Companion to Applied Regression).

avPlot <- function(model, variable, id = TRUE, col = "black", col.lines = "blue",
                   xlab = paste(variable, "| others"), ylab = paste(.responseName(model), " | others"),
                   lwd = 2, main = paste("Added-Variable Plot:", variable), grid = TRUE, ...) {
  if (is.name(substitute(variable)) && !exists(deparse(substitute(variable)), parent.frame())) {
    variable <- deparse(substitute(variable))
  }
  design <- model.matrix(model)
  if (!variable %in% colnames(design)) stop(variable, " is not a column of the model matrix.")
  working <- design[, variable] * coef(model)[[variable]] + model$residuals
  others <- design[, colnames(design) != variable, drop = FALSE]
  parts <- lm.wfit(
    others, cbind(design[, variable], working), model$weights %||% rep(1, nrow(design))
  )$residuals
  colnames(parts) <- c(variable, .responseName(model))
  .scatter(parts[, 1L], parts[, 2L], grid, col = col, xlab = xlab, ylab = ylab, main = main, ...)
  abline(0, coef(model)[[variable]], col = col.lines, lwd = lwd)
  .labelExtremes(parts[, 1L], parts[, 2L], list(abs(model$residuals), abs(parts[, 1L])), id)
  invisible(parts)
}

avPlots <- function(model, terms = ~., intercept = FALSE, layout = NULL, ask = FALSE,
                    main = "Added-Variable Plots", ...) {
  design <- model.matrix(model)
  wanted <- c(if (intercept) 0L, match(.chosenTerms(model, terms), labels(stats::terms(model))))
  names <- colnames(design)[attr(design, "assign") %in% wanted & !is.na(coef(model))]
  .inPanels(names, layout, main, function(name) avPlot(model, name, main = "", ...))
}

crPlot <- function(model, variable, id = FALSE, line = TRUE, smooth = TRUE, col = "black",
                   col.lines = carPalette()[-1L], xlab = variable,
                   ylab = sprintf("Component+Residual(%s)", .responseName(model)), lwd = 2, grid = TRUE,
                   ...) {
  if (any(attr(terms(model), "order") > 1L)) stop("C+R plots not available for models with interactions.")
  x <- model.frame(model)[[variable]] %||% stop(variable, " is not in the model.")
  model$na.action <- NULL
  partial <- residuals(model, "partial")[, variable]
  if (!is.numeric(x)) return(invisible(boxplot(partial ~ x, xlab = xlab, ylab = ylab, ...)))
  if (is.matrix(x)) x <- partial - model$residuals
  .scatter(x, partial, grid, col = col, xlab = xlab, ylab = ylab, ...)
  if (line) abline(lm(partial ~ x), lty = 2, lwd = lwd, col = col.lines[1L])
  .drawSmooth(x, partial, smooth, col.lines[2L])
  invisible(.labelExtremes(x, partial, list(abs(model$residuals), abs(x - mean(x))), id))
}

crPlots <- function(model, terms = ~., layout = NULL, ask = FALSE, main = "Component + Residual Plots", ...) {
  .inPanels(.chosenTerms(model, terms), layout, main, function(name) crPlot(model, name, ...))
  invisible()
}

.residualsAgainst <- function(model, variable) {
  if (variable != "fitted") {
    return(model.frame(model)[[variable]] %||% stop(variable, " is not in the model."))
  }
  model$linear.predictors %||% model$fitted.values
}

residualPlot <- function(model, variable = "fitted", type = "pearson", quadratic = !isGeneralised,
                         smooth = isGeneralised, id = FALSE, col = "black", col.quad = "blue", xlab = NULL,
                         ylab = paste(tools::toTitleCase(type), "residuals"), grid = TRUE, ...) {
  isGeneralised <- inherits(model, "glm")
  model$na.action <- NULL
  x <- .residualsAgainst(model, variable)
  y <- switch(type, rstudent = rstudent(model), rstandard = rstandard(model), residuals(model, type))
  xlab <- xlab %||% if (variable != "fitted") variable else if (isGeneralised) "Linear Predictor"
  if (is.matrix(x)) x <- predict(model, type = "terms")[, variable]
  if (is.numeric(x)) .scatter(x, y, grid, col = col, xlab = xlab %||% "Fitted values", ylab = ylab, ...)
  if (!is.numeric(x)) boxplot(y ~ x, xlab = xlab, ylab = ylab, ...)
  abline(h = 0, lty = 2)
  if (!is.numeric(x)) return(invisible())
  at <- seq(min(x), max(x), length.out = 100L)
  if (quadratic) lines(at, outer(at, 0:2, "^") %*% lm.fit(outer(x, 0:2, "^"), y)$coefficients, col = col.quad)
  .drawSmooth(x, y, smooth, "magenta")
  invisible(.labelExtremes(x, y, list(abs(y)), id))
}

residualPlots <- function(model, terms = ~., layout = NULL, ask = FALSE, main = "", fitted = TRUE,
                          plot = TRUE, tests = TRUE, ...) {
  names <- intersect(.chosenTerms(model, terms), names(model.frame(model)))
  if (plot) {
    .inPanels(c(names, if (fitted) "fitted"), layout, main, function(name) residualPlot(model, name, ...))
  }
  if (!tests) return(invisible())
  test <- function(x) if (is.numeric(x) && !is.matrix(x)) .curvatureTest(model, x) else c(NA, NA)
  table <- t(vapply(model.frame(model)[names], test, c("Test stat" = 0, "Pr(>|Test stat|)" = 0)))
  if (fitted && !inherits(model, "glm")) {
    # Tukey's (1949) test of additivity, which is referred to the normal distribution.
    statistic <- test(model$fitted.values)[1L]
    table <- rbind(table, "Tukey test" = c(statistic, 2 * pnorm(-abs(statistic))))
  }
  printCoefmat(table, has.Pvalue = TRUE, na.print = "")
  invisible(table)
}

# The area and the shade of each circle show its Cook's distance.
influencePlot <- function(model, scale = 10, xlab = "Hat-Values", ylab = "Studentized Residuals", id = TRUE,
                          fill = TRUE, fill.col = "blue", fill.alpha = 0.5, ...) {
  cases <- data.frame(StudRes = rstudent(model), Hat = hatvalues(model), CookD = cooks.distance(model))
  share <- cases$CookD / max(cases$CookD, na.rm = TRUE)
  shades <- vapply(replace(share, is.na(share), 0) * fill.alpha * fill, adjustcolor, "", col = fill.col)
  plot(cases$Hat, cases$StudRes, cex = scale * sqrt(share), pch = 21, bg = shades, xlab = xlab, ylab = ylab,
       ...)
  abline(v = 2:3 * model$rank / nobs(model), h = c(-2, 0, 2), lty = 2)
  chosen <- .labelExtremes(cases$Hat, cases$StudRes, abs(cases), id, rownames(cases))
  if (length(chosen)) cases[sort(chosen), ] else invisible()
}

spreadLevelPlot <- function(x, robust.line = TRUE, smooth = TRUE, xlab = "Fitted Values",
                            ylab = "Absolute Studentized Residuals",
                            main = paste("Spread-Level Plot for\n", deparse1(substitute(x))), grid = TRUE,
                            ...) {
  if (!inherits(x, "lm")) stop("only the plot of a linear model is supported")
  cases <- na.omit(data.frame(level = fitted(x), spread = abs(rstudent(x))))
  if (any(cases$level <= 0)) warning("\n", sum(cases$level <= 0), " negative fitted values removed")
  cases <- cases[cases$level > 0, ]
  .scatter(cases$level, cases$spread, grid, log = "xy", xlab = xlab, ylab = ylab, main = main, ...)
  line <- coef((if (robust.line) MASS::rlm else lm)(log(spread) ~ log(level), cases))
  abline(line[[1L]] / log(10), line[[2L]], col = "blue", lty = 2, lwd = 2)
  if (smooth) lines(lapply(lowess(log(cases$level), log(cases$spread)), exp), col = "magenta", lwd = 2)
  structure(list(PowerTransformation = 1 - line[[2L]]), class = "spreadLevelPlot")
}

slp <- spreadLevelPlot

print.spreadLevelPlot <- function(x, ...) {
  cat("\nSuggested power transformation: ", x$PowerTransformation, "\n")
  invisible(x)
}

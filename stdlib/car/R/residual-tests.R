# Tests of what a regression leaves behind.

.serialStatistics <- function(errors, lags) {
  errors <- as.matrix(errors)
  vapply(lags, function(lag) colSums(diff(errors, lag)^2) / colSums(errors^2), numeric(ncol(errors)))
}

# Durbin and Watson (1950), with a p-value from the bootstrap.
durbinWatsonTest <- function(model, max.lag = 1, simulate = TRUE, reps = 1000,
                             method = c("resample", "normal"),
                             alternative = c("two.sided", "positive", "negative")) {
  errors <- if (is.numeric(model)) model else residuals(model)
  if (anyNA(errors)) stop("residuals include missing values")
  lags <- seq_len(max.lag)
  observed <- .serialStatistics(errors, lags)
  if (is.numeric(model)) return(observed)
  result <- list(r = acf(errors, max.lag, plot = FALSE, demean = FALSE)$acf[-1L], dw = observed)
  if (!simulate) return(structure(result, class = "durbinWatsonTest"))
  # With several lags, GNU R tests both sides whatever is asked.
  alternative <- if (max.lag > 1) "two.sided" else match.arg(alternative)
  count <- length(errors) * reps
  draws <- if (match.arg(method) == "normal") rnorm(count, 0, sigma(model)) else sample(errors, count, TRUE)
  simulated <- .serialStatistics(qr.resid(qr(model.matrix(model)), matrix(draws, ncol = reps)), lags)
  above <- colMeans(simulated > rep(observed, each = reps))
  p <- switch(alternative, two.sided = 2 * pmin(above, 1 - above), positive = 1 - above, negative = above)
  structure(c(result, list(p = p, alternative = alternative)), class = "durbinWatsonTest")
}

dwt <- durbinWatsonTest

print.durbinWatsonTest <- function(x, ...) {
  table <- cbind(lag = seq_along(x$dw), Autocorrelation = x$r, "D-W Statistic" = x$dw, "p-value" = x$p)
  print(`rownames<-`(table, character(nrow(table))))
  relation <- c(two.sided = " != ", positive = " > ", negative = " < ")[x$alternative]
  cat(" Alternative hypothesis: rho", if (nrow(table) > 1L) "[lag]", relation, "0\n", sep = "")
  invisible(x)
}

# The largest studentised residuals, with Bonferroni's correction.
outlierTest <- function(model, cutoff = 0.05, n.max = 10, order = TRUE, labels = names(studentised)) {
  studentised <- rstudent(model)
  studentised <- setNames(studentised, labels)[!is.na(studentised)]
  degrees <- if (inherits(model, "glm")) Inf else df.residual(model) - 1
  p <- 2 * pt(-abs(studentised), degrees)
  corrected <- length(p) * p
  shown <- if (order) base::order(p) else seq_along(p)
  shown <- head(shown[corrected[shown] <= cutoff], n.max)
  isSignificant <- length(shown) > 0L
  if (!isSignificant) shown <- which.min(p)
  result <- list(rstudent = studentised[shown], p = p[shown], bonf.p = corrected[shown])
  structure(c(result, signif = isSignificant, cutoff = cutoff), class = "outlierTest")
}

print.outlierTest <- function(x, digits = 5, ...) {
  if (!x$signif) {
    cat("No Studentized residuals with Bonferroni p < ", x$cutoff, "\nLargest |rstudent|:\n", sep = "")
  }
  print(data.frame(
    rstudent = x$rstudent, "unadjusted p-value" = signif(x$p, digits),
    "Bonferroni p" = signif(replace(x$bonf.p, x$bonf.p > 1, NA), digits), check.names = FALSE
  ))
  invisible(x)
}

# The test for adding the square of `values` to the model: t for a linear one, or else the likelihood ratio.
.curvatureTest <- function(model, values) {
  design <- cbind(model.matrix(model), (values - mean(values))^2)
  if (inherits(model, "glm")) {
    fit <- glm.fit(design, model$y, model$prior.weights, offset = model$offset, family = model$family)
    drop <- if (fit$rank > model$rank) deviance(model) - fit$deviance else NA
    return(c(drop, pchisq(drop, 1, lower.tail = FALSE)))
  }
  fit <- lm(model$residuals ~ 0 + design, weights = model$weights)
  if (fit$rank > model$rank) unname(coef(summary(fit))[fit$rank, 3:4]) else c(NA, NA)
}

# The score test of Breusch and Pagan (1979) and Cook and Weisberg (1983).
ncvTest <- function(model, var.formula = NULL) {
  squares <- na.omit(residuals(model, type = "pearson"))^2
  design <- if (is.null(var.formula)) {
    cbind(1, model$fitted.values)
  } else {
    data <- eval(model$call$data, environment(formula(model)))
    model.matrix(var.formula, data)[names(squares), , drop = FALSE]
  }
  fit <- lm.fit(design, as.vector(squares) / mean(squares))
  statistic <- sum((fit$fitted.values - 1)^2) / 2
  degrees <- fit$rank - 1L
  result <- list(
    formula = var.formula %||% ~fitted.values, formula.name = "Variance", ChiSquare = statistic, Df = degrees,
    p = pchisq(statistic, degrees, lower.tail = FALSE), test = "Non-constant Variance Score Test"
  )
  structure(result, class = "chisqTest")
}

print.chisqTest <- function(x, digits = getOption("digits") - 2L, ...) {
  cat(x$test, "\n")
  cat(x$formula.name, "formula:", as.character(x$formula), "\n")
  cat("Chisquare = ", x$ChiSquare, ", Df = ", x$Df, ", p = ", format.pval(x$p, digits), "\n", sep = "")
  invisible(x)
}

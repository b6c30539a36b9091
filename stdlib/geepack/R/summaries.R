# Printing and testing models fitted by estimating equations.

vcov.geeglm <- function(object, ...) `dimnames<-`(object$geese$vbeta, rep(list(names(coef(object))), 2L))

residuals.geeglm <- function(object, type = c("pearson", "working", "response"), ...) {
  family <- object$family
  divisor <- switch(match.arg(type),
    pearson = sqrt(family$variance(object$fitted.values) / object$prior.weights),
    working = family$mu.eta(object$linear.predictors),
    response = 1
  )
  naresid(object$na.action, object$residuals / divisor)
}

.hasFixedScale <- function(fit) !is.null(attr(fit, "problem")$fixed_scale)

print.geeglm <- function(x, digits = NULL, ...) {
  cat("\nCall:\n")
  print(x$call)
  cat("\nCoefficients:\n")
  print(coef(x), digits = digits)
  cat("\nDegrees of Freedom:", length(x$y), "Total (i.e. Null); ", x$df.residual, "Residual\n")
  if (.hasFixedScale(x)) {
    cat("\nScale is fixed.\n")
  } else {
    cat("\nScale Link:                   identity\nEstimated Scale Parameters:  ")
    print(unname(x$geese$gamma), digits = digits)
  }
  cat("\nCorrelation:  Structure =", x$corstr, " ")
  if (x$corstr != "independence") {
    cat("  Link = identity \nEstimated Correlation Parameters:\n")
    print(x$geese$alpha, digits = digits)
  }
  cat("\nNumber of clusters:  ", length(x$geese$clusz), "  Maximum cluster size:", max(x$geese$clusz), "\n\n")
  invisible(x)
}

summary.geeglm <- function(object, ...) {
  geese <- object$geese
  estimates <- function(values, variance) data.frame(Estimate = values, Std.err = sqrt(diag(variance)))
  table <- estimates(geese$beta, geese$vbeta)
  table$Wald <- (table$Estimate / table$Std.err)^2
  table[["Pr(>|W|)"]] <- 1 - pchisq(table$Wald, 1)
  result <- list(
    call = object$call, terms = object$terms, family = object$family, coefficients = table,
    dispersion = estimates(geese$gamma, geese$vgamma),
    corr = if (length(geese$alpha)) estimates(geese$alpha, geese$valpha), cov.scaled = geese$vbeta,
    cov.unscaled = geese$vbeta, corstr = object$corstr, scale.fix = .hasFixedScale(object),
    clusz = geese$clusz, error = geese$error
  )
  structure(result, class = "summary.geeglm")
}

print.summary.geeglm <- function(x, digits = max(3, getOption("digits") - 3), ...) {
  # The original leaves the option changed, which shows in all that a script prints afterwards.
  options(digits = digits)
  cat("\nCall:\n")
  print(x$call)
  cat("\n Coefficients:\n")
  printCoefmat(as.matrix(x$coefficients), digits = digits)
  cat("\nCorrelation structure =", x$corstr, "\n")
  cat(if (x$scale.fix) "Scale is fixed.\n\n" else "Estimated Scale Parameters:\n\n")
  if (!x$scale.fix) print(x$dispersion)
  if (!is.null(x$corr)) {
    cat("  Link = identity \n\nEstimated Correlation Parameters:\n")
    print(x$corr)
  }
  cat("Number of clusters:  ", length(x$clusz), " Maximum cluster size:", max(x$clusz), "\n")
  invisible(x)
}

.waldRow <- function(geese, tested) {
  statistic <- sum(geese$beta[tested] * solve(geese$vbeta[tested, tested], geese$beta[tested]))
  c(Df = sum(tested), X2 = statistic, "P(>|Chi|)" = 1 - pchisq(statistic, sum(tested)))
}

.refit <- function(fit, columns, corstr = fit$corstr) {
  problem <- attr(fit, "problem")
  problem$x <- problem$x[, columns, drop = FALSE]
  start <- glm.fit(problem$x, problem$y, problem$roots^2, offset = fit$offset,
                   family = fit$family)$coefficients
  .solveEquations(problem, start, if (corstr == "independence") numeric() else 0 * fit$geese$alpha,
                  fit$control)
}

anova.geeglm <- function(object, other, ...) {
  if (length(setdiff(...names() %||% character(...length()), "test")) > 0L) {
    stop("only one model, or two, can be tested at a time")
  }
  title <- "Analysis of 'Wald statistic' Table\n"
  if (missing(other)) {
    terms <- attr(model.matrix(object), "assign")
    rows <- lapply(seq_len(max(terms)),
                   function(k) .waldRow(.refit(object, terms <= k), terms[terms <= k] == k))
    names(rows) <- attr(object$terms, "term.labels")
    heading <- sprintf("%sModel: %s, link: %s\nResponse: %s\nTerms added sequentially (first to last)\n",
                       title, object$family$family, object$family$link, deparse1(object$terms[[2L]]))
  } else {
    fits <- list(object, other)[order(-c(length(coef(object)), length(coef(other))))]
    labels <- lapply(fits, function(fit) names(coef(fit)))
    if (!all(labels[[2L]] %in% labels[[1L]])) {
      stop("the smaller model's coefficients must be among the larger one's")
    }
    rows <- list("1" = .waldRow(fits[[1L]]$geese, !labels[[1L]] %in% labels[[2L]]))
    heading <- c(title, paste("Model 1", deparse1(formula(fits[[1L]])), "\nModel 2",
                              deparse1(formula(fits[[2L]]))))
  }
  structure(as.data.frame(do.call(rbind, rows)), heading = heading, class = c("anova", "data.frame"))
}

# Pan (2001).
QIC <- function(object, ...) {
  if (...length() > 0L) {
    table <- as.data.frame(do.call(rbind, lapply(list(object, ...), QIC)))
    return(`rownames<-`(table, vapply(as.list(match.call())[-1L], deparse1, "")))
  }
  y <- object$y
  mu <- c(object$fitted.values)
  quasi <- sum(switch(object$family$family,
    gaussian = -(y - mu)^2 / 2, poisson = y * log(mu) - mu, binomial = y * qlogis(mu) + log(1 - mu),
    Gamma = -y / mu - log(mu), stop("QIC is not defined for this family")
  ))
  penalty <- sum(diag(solve(.refit(object, TRUE, "independence")$vbeta.naiv, object$geese$vbeta)))
  size <- length(coef(object))
  count <- size + length(object$geese$alpha)
  criterion <- 2 * (penalty - quasi)
  c(QIC = criterion, QICu = 2 * (size - quasi), "Quasi Lik" = quasi, CIC = penalty, params = size,
    QICC = criterion + 2 * count * (count + 1) / (length(object$geese$clusz) - count - 1))
}

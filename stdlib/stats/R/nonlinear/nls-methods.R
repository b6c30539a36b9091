# Summaries, comparisons and profiles of nonlinear fits.

coef.nls <- function(object, ...) object$m$getAllPars()
formula.nls <- function(x, ...) x$m$formula()
deviance.nls <- function(object, ...) object$m$deviance()
weights.nls <- function(object, ...) object$weights
nobs.nls <- function(object, ...) {
  if (is.null(object$weights)) length(object$m$resid()) else sum(object$weights != 0)
}
df.residual.nls <- function(object, ...) nobs(object) - length(coef(object))
vcov.nls <- function(object, ...) with(summary(object), cov.unscaled * sigma^2)

fitted.nls <- function(object, ...) {
  structure(napredict(object$na.action, as.vector(object$m$fitted())), label = "Fitted values")
}

residuals.nls <- function(object, type = c("response", "pearson"), ...) {
  if (match.arg(type) == "pearson") {
    scaled <- as.vector(object$m$resid()) / sqrt(deviance(object) / df.residual(object))
    return(structure(naresid(object$na.action, scaled), label = "Standardized residuals"))
  }
  structure(naresid(object$na.action, as.vector(object$m$lhs() - object$m$fitted())), label = "Residuals")
}

predict.nls <- function(object, newdata, ...) {
  if (missing(newdata)) as.vector(fitted(object)) else object$m$predict(newdata)
}

logLik.nls <- function(object, REML = FALSE, ...) {
  if (REML) stop("cannot calculate REML log-likelihood for \"nls\" objects")
  size <- nobs(object)
  weights <- object$weights %||% 1
  value <- (sum(log(weights[weights > 0])) - size * (log(2 * pi * deviance(object) / size) + 1)) / 2
  structure(value, df = 1L + length(coef(object)), nobs = size, nall = size, class = "logLik")
}

.printConvergence <- function(outcome, digits) {
  cat("\nNumber of iterations", if (outcome$isConv) "to convergence:" else "till stop:", outcome$finIter)
  cat(" \nAchieved convergence tolerance: ", format(outcome$finTol, digits = digits), "\n", sep = "")
  if (!outcome$isConv) cat("Reason stopped: ", outcome$stopMessage, "\n", sep = "")
}

print.nls <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
  cat(
    "Nonlinear regression model\n  model: ", deparse1(formula(x)), "\n   data: ", deparse1(x$data), "\n",
    sep = ""
  )
  print(coef(x), digits = digits, ...)
  weighted <- if (length(unique(x$weights)) > 1L) "weighted "
  cat(" ", weighted, "residual sum-of-squares: ", format(deviance(x), digits = digits), "\n", sep = "")
  .printConvergence(x$convInfo, digits)
  invisible(x)
}

summary.nls <- function(object, correlation = FALSE, symbolic.cor = FALSE, ...) {
  estimates <- coef(object)
  freedom <- df.residual(object)
  sigma <- sqrt(deviance(object) / freedom)
  unscaled <- `dimnames<-`(chol2inv(object$m$Rmat()), list(names(estimates), names(estimates)))
  table <- .coefficientTable(estimates, sigma * sqrt(diag(unscaled)), freedom)
  result <- list(
    formula = formula(object), residuals = as.vector(object$m$resid()), sigma = sigma,
    df = c(length(estimates), freedom), cov.unscaled = unscaled, call = object$call,
    convInfo = object$convInfo,
    control = object$control, na.action = object$na.action, coefficients = table, parameters = table
  )
  if (correlation) result[c("correlation", "symbolic.cor")] <- list(cov2cor(unscaled), symbolic.cor)
  structure(result, class = "summary.nls")
}

print.summary.nls <- function(x, digits = max(3L, getOption("digits") - 3L), symbolic.cor = x$symbolic.cor,
                              signif.stars = getOption("show.signif.stars"), ...) {
  cat("\nFormula: ", paste(deparse(x$formula), collapse = "\n"), "\n\nParameters:\n", sep = "")
  printCoefmat(x$coefficients, digits = digits, signif.stars = signif.stars, ...)
  cat("\nResidual standard error:", format(signif(x$sigma, digits)), "on", x$df[2L], "degrees of freedom\n")
  if (NCOL(x$correlation) > 1L) {
    cat("\nCorrelation of Parameter Estimates:\n")
    cells <- replace(format(round(x$correlation, 2L), nsmall = 2L), !lower.tri(x$correlation), "")
    if (isTRUE(symbolic.cor)) print(symnum(x$correlation, abbr.colnames = NULL)) else {
      print(cells[-1L, -ncol(cells), drop = FALSE], quote = FALSE)
    }
  }
  .printConvergence(x$convInfo, digits)
  .printMissingness(x$na.action)
  cat("\n")
  invisible(x)
}

anova.nls <- function(object, ...) {
  fits <- list(object, ...)
  if (length(fits) < 2L) stop("anova is only defined for sequences of \"nls\" objects")
  freedom <- unlist(lapply(fits, df.residual))
  squares <- vapply(fits, deviance, 0)
  gained <- c(NA, -diff(freedom))
  explained <- c(NA, -diff(squares))
  larger <- seq_along(fits) - (gained < 0)
  ratio <- ifelse(gained == 0, NA, explained / gained / (squares / freedom)[larger])
  table <- data.frame(
    freedom, squares, gained, explained, ratio, pf(ratio, abs(gained), freedom[larger], lower.tail = FALSE)
  )
  dimnames(table) <- list(seq_along(fits), c("Res.Df", "Res.Sum Sq", "Df", "Sum Sq", "F value", "Pr(>F)"))
  models <- paste0(
    "Model ", seq_along(fits), ": ", lapply(fits, function(fit) deparse1(formula(fit))), collapse = "\n"
  )
  .anovaTable(table, c("Analysis of Variance Table\n", models))
}

# Steps away from the estimate, each aiming to raise the profile t statistic by `spacing`.
.profileSide <- function(fit, index, direction, error, spacing, cutoff, most) {
  model <- fit$m
  best <- last <- model$getPars()
  on.exit(model$setPars(best))
  least <- deviance(fit)
  variance <- least / df.residual(fit)
  limit <- function(given, default) rep_len(unlist(given) %||% default, length(best))
  lower <- limit(fit$call$lower, -Inf)
  upper <- limit(fit$call$upper, Inf)
  guess <- replace(best, index, best[index] + direction * spacing * error)
  points <- list()
  tau <- 0
  while (length(points) < most && abs(tau) <= cutoff) {
    held <- guess[[index]]
    if (held < lower[index] || held > upper[index] || abs(held - best[index]) > 10 * cutoff * error) break
    outcome <- tryCatch(error = function(e) NULL, {
      model$setPars(pmin(upper, pmax(lower, guess)))
      .gaussNewton(model, fit$control, FALSE, replace(lower, index, held), replace(upper, index, held))
    })
    if (!isTRUE(outcome$isConv) || model$deviance() < least) break
    reached <- direction * sqrt((model$deviance() - least) / variance)
    if (abs(reached - tau) < 0.1) break
    here <- model$getPars()
    points <- c(points, list(c(reached, here)))
    guess <- here + (here - last) * spacing / abs(reached - tau)
    last <- here
    tau <- reached
  }
  points
}

profile.nls <- function(fitted, which = seq_along(best), maxpts = 100, alphamax = 0.01, delta.t = cutoff / 5,
                        ...) {
  best <- fitted$m$getPars()
  described <- summary(fitted)
  cutoff <- sqrt(qf(1 - alphamax, 1L, df.residual(fitted)))
  if (is.character(which)) which <- match(which, names(best), 0L)
  profiles <- lapply(setNames(seq_along(best), names(best))[which], function(index) {
    side <- function(direction) {
      .profileSide(fitted, index, direction, coef(described)[index, 2L], delta.t, cutoff, maxpts)
    }
    points <- do.call(rbind, c(rev(side(-1)), list(c(0, best)), side(1)))
    `$<-`(data.frame(tau = unname(points[, 1L])), "par.vals", points[, -1L, drop = FALSE])
  })
  structure(profiles, original.fit = fitted, summary = described, class = c("profile.nls", "profile"))
}

confint.nls <- function(object, parm = seq_along(object$m$getPars()), level = 0.95, ...) {
  message("Waiting for profiling to be done...")
  confint(profile(object, which = parm, alphamax = (1 - level) / 4), level = level)
}

confint.profile.nls <- function(object, parm = names(object), level = 0.95, ...) {
  tails <- c(1 - level, 1 + level) / 2
  cutoffs <- qt(tails, df.residual(attr(object, "original.fit")))
  if (is.numeric(parm)) parm <- names(coef(attr(object, "original.fit")))[parm]
  limits <- vapply(parm, function(name) {
    curve <- spline(object[[name]]$par.vals[, name], object[[name]]$tau)
    approx(curve$y, curve$x, cutoffs)$y
  }, numeric(2L))
  drop(`colnames<-`(t(limits), paste0(round(100 * tails, 1L), "%")))
}

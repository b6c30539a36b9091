# Profile likelihoods and their confidence intervals (Venables and Ripley 2002, 8.4).

profile.glm <- function(fitted, which = seq_along(coef(fitted)), alpha = 0.01, maxsteps = 10, del = zmax / 5,
                        trace = FALSE, test = c("LRT", "Rao"), ...) {
  test <- match.arg(test)
  estimates <- coef(fitted)
  if (is.character(which)) which <- match(which, names(estimates))
  summary <- summary(fitted)
  family <- fitted$family$family
  isFixed <- family %in% c("binomial", "poisson")
  zmax <- sqrt(if (isFixed) qchisq(1 - alpha, 1) else qf(1 - alpha, 1, nobs(fitted) - length(estimates)))
  design <- model.matrix(fitted)
  profiles <- `names<-`(vector("list", length(which)), names(estimates)[which])
  for (name in names(profiles)[!is.na(estimates[which])]) {
    step <- del * summary$coefficients[name, "Std. Error"]
    points <- rbind(c(0, estimates))
    for (direction in c(-1, 1)) {
      if (trace) message("\nParameter: ", name, " ", if (direction < 0) "down" else "up")
      side <- .walkProfile(fitted, design, name, direction * step, maxsteps, zmax, summary$dispersion, test)
      points <- rbind(points, side)
    }
    points <- points[order(points[, 1L]), , drop = FALSE]
    profiles[[name]] <- `names<-`(data.frame(points[, 1L]), if (isFixed) "z" else "tau")
    profiles[[name]]$par.vals <- points[, -1L, drop = FALSE]
  }
  structure(
    profiles, original.fit = fitted, summary = summary, class = c("profile.glm", "profile"), test = test
  )
}

# Steps one coefficient away from its estimate. Each row is a signed root statistic and the coefficients
# there.
.walkProfile <- function(fit, design, name, step, steps, limit, dispersion, test) {
  estimates <- coef(fit)
  free <- !is.na(estimates) & names(estimates) != name
  predictor <- fit$linear.predictors
  points <- NULL
  for (count in seq_len(steps - 1L)) {
    held <- estimates[[name]] + count * step
    offset <- (fit$offset %||% 0) + design[, name] * held
    refit <- .refitGlm(fit, design[, free, drop = FALSE], offset, etastart = predictor)
    predictor <- refit$linear.predictors
    change <- if (test == "LRT") refit$deviance - fit$deviance else .scoreStatistic(refit, design)
    if (change / dispersion < -1e-3) {
      stop("profiling has found a better solution, so original fit had not converged")
    }
    root <- sign(step) * sqrt(max(change / dispersion, 0))
    points <- rbind(points, c(root, replace(replace(estimates, free, refit$coefficients), name, held)))
    if (abs(root) >= limit) break
  }
  points
}

# Rao's statistic for extending a fit to the columns of `design`.
.scoreStatistic <- function(fit, design) {
  extension <- lm.wfit(design, fit$residuals, fit$weights)
  sum(fit$weights * (fit$residuals^2 - extension$residuals^2))
}

confint.glm <- function(object, parm, level = 0.95, trace = FALSE, test = c("LRT", "Rao"), ...) {
  known <- names(coef(object))
  parm <- if (missing(parm)) seq_along(known) else if (is.character(parm)) match(parm, known, 0L) else parm
  message("Waiting for profiling to be done...")
  profiles <- profile(object, which = parm, alpha = (1 - level) / 4, trace = trace, test = test)
  confint(profiles, parm = parm, level = level, ...)
}

confint.profile.glm <- function(object, parm = seq_along(known), level = 0.95, ...) {
  known <- names(coef(attr(object, "original.fit")))
  wanted <- if (is.character(parm)) intersect(parm, known) else known[parm]
  tails <- .intervalTails(level)
  limits <- matrix(NA_real_, length(wanted), 2L, dimnames = list(wanted, names(tails)))
  for (name in wanted) {
    points <- object[[name]]
    if (is.null(points)) next
    curve <- spline(points$par.vals[, name], points[[1L]])
    limits[name, ] <- approx(curve$y, curve$x, xout = qnorm(tails))$y
  }
  drop(limits)
}

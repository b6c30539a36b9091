# Maximum likelihood by `optim`, with standard errors from the curvature at the optimum.

.onLoad <- function(libname, pkgname) {
  setClass("mle", slots = c(
    call = "language", coef = "numeric", fullcoef = "numeric", vcov = "matrix", min = "numeric",
    details = "list", minuslogl = "function", nobs = "integer", method = "character"
  ), where = topenv())
  setClass("summary.mle", slots = c(call = "language", coef = "matrix", m2logL = "numeric"), where = topenv())
  setMethod("show", "mle", function(object) .printEstimates(object@call, object@fullcoef), where = topenv())
  setMethod("show", "summary.mle", function(object) {
    cat("Maximum likelihood estimation\n")
    .printEstimates(object@call, object@coef)
    cat("\n-2 log L:", object@m2logL, "\n")
  }, where = topenv())
}

.printEstimates <- function(call, estimates) {
  cat("\nCall:\n")
  print(call)
  cat("\nCoefficients:\n")
  print(estimates)
}

# Spreads values, given by name or in order, over the parameters.
.byParameter <- function(given, otherwise) {
  given <- unlist(given)
  at <- if (is.null(names(given))) seq_along(given) else match(names(given), names(otherwise))
  if (anyNA(at) || any(at > length(otherwise))) {
    stop("every parameter must be one number, and an argument of 'minuslogl'", call. = FALSE)
  }
  replace(otherwise, at, given)
}

mle <- function(minuslogl, start = list(), optim = stats::optim,
                method = if (isBounded) "L-BFGS-B" else "BFGS", fixed = list(), nobs = NA, lower = list(),
                upper = list(), ...) {
  each <- function(value) vapply(formals(minuslogl), function(default) value, 0)
  defaults <- Filter(Negate(is.symbol), as.list(formals(minuslogl)))
  start <- .byParameter(start, .byParameter(lapply(defaults, eval, environment(minuslogl)), each(NA_real_)))
  full <- .byParameter(fixed, each(NA_real_))
  free <- is.na(full)
  if (anyNA(start[free])) stop("every parameter needs a starting value")
  isBounded <- length(lower) + length(upper) > 0L
  found <- optim(
    start[free], function(values) do.call(minuslogl, as.list(replace(full, free, values))), method = method,
    hessian = TRUE, lower = .byParameter(lower, each(-Inf))[free],
    upper = .byParameter(upper, each(Inf))[free], ...
  )
  new(
    "mle", call = match.call(), coef = found$par, fullcoef = replace(full, free, found$par),
    vcov = solve(found$hessian), min = found$value, details = found, minuslogl = minuslogl,
    nobs = as.integer(nobs), method = method
  )
}

coef.mle <- function(object, exclude.fixed = FALSE, ...) if (exclude.fixed) object@coef else object@fullcoef
coef.summary.mle <- function(object, ...) object@coef
vcov.mle <- function(object, ...) object@vcov
nobs.mle <- function(object, ...) object@nobs

logLik.mle <- function(object, ...) {
  structure(-object@min, nobs = if (!is.na(object@nobs)) object@nobs, df = length(object@coef),
            class = "logLik")
}

summary.mle <- function(object, ...) {
  estimates <- cbind(Estimate = object@coef, `Std. Error` = sqrt(diag(object@vcov)))
  new("summary.mle", call = object@call, coef = estimates, m2logL = 2 * object@min)
}

# The signed root of the likelihood ratio at steps away from one estimate, as a matrix with those two columns.
.profileOf <- function(fit, name, limit, env) {
  stride <- limit / 5 * sqrt(fit@vcov[name, name])
  rootAt <- function(step) {
    held <- fit@coef[[name]] + step * stride
    fixed <- replace(fit@fullcoef, name, held)[!names(fit@fullcoef) %in% setdiff(names(fit@coef), name)]
    least <- tryCatch(.leastWithFixed(fit, as.list(fixed), env), error = function(condition) NA)
    if (isTRUE(least < fit@min - 5e-4)) {
      stop("profiling has found a better solution, so original fit had not converged", call. = FALSE)
    }
    c(held, sign(step) * sqrt(max(2 * (least - fit@min), 0)))
  }
  points <- rbind(c(fit@coef[[name]], 0))
  for (direction in c(-1, 1)) {
    for (step in direction * seq_len(99L)) {
      point <- rootAt(step)
      if (!is.finite(point[2L])) break
      points <- rbind(points, point)
      if (abs(point[2L]) >= limit) break
    }
  }
  points
}

.leastWithFixed <- function(fit, fixed, env) {
  if (length(fixed) == length(fit@fullcoef)) return(do.call(fit@minuslogl, fixed))
  call <- fit@call
  call[c("minuslogl", "start", "fixed")] <- list(fit@minuslogl, as.list(fit@coef), fixed)
  eval(call, env)@min
}

confint.mle <- function(object, parm = names(object@coef), level = 0.95, ...) {
  if (is.numeric(parm)) parm <- names(object@coef)[parm]
  cat("Profiling...\n")
  tails <- c(1 - level, 1 + level) / 2
  limit <- sqrt(qchisq(max(0.99, level), 1))
  caller <- parent.frame()
  limits <- vapply(parm, function(name) {
    points <- .profileOf(object, name, limit, caller)
    curve <- spline(points[, 1L], points[, 2L])
    approx(curve$y, curve$x, qnorm(tails))$y
  }, numeric(2L))
  drop(`colnames<-`(t(limits), paste(round(100 * tails, 1L), "%")))
}

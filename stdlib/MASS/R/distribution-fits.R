# Maximum likelihood for one sample.

.distributionFit <- function(estimate, covariance, loglik, size) {
  dimnames(covariance) <- list(names(estimate), names(estimate))
  fit <- list(estimate = estimate, sd = sqrt(diag(covariance)), vcov = covariance)
  structure(c(fit, list(loglik = loglik, n = size)), class = "fitdistr")
}

.normalEstimates <- function(x, names) {
  spread <- sqrt(mean((x - mean(x))^2))
  list(estimate = setNames(c(mean(x), spread), names), variance = spread^2 / c(1, 2))
}

# The estimates and their variances for one observation, where there is a formula for them.
.closedForm <- function(x, family) {
  average <- mean(x)
  if (family == "lognormal" && any(x <= 0)) stop("need positive values to fit a log-Normal", call. = FALSE)
  if (family == "exponential" && any(x < 0)) stop("Exponential values must be >= 0", call. = FALSE)
  switch(family,
    normal = .normalEstimates(x, c("mean", "sd")),
    lognormal = .normalEstimates(log(x), c("meanlog", "sdlog")),
    poisson = list(estimate = c(lambda = average), variance = average),
    exponential = list(estimate = c(rate = 1 / average), variance = 1 / average^2),
    geometric = list(estimate = c(prob = 1 / (1 + average)), variance = average / (1 + average)^3)
  )
}

.namedDensity <- function(family) {
  switch(family,
    beta = dbeta, cauchy = dcauchy, "chi-squared" = dchisq, exponential = dexp, f = df, gamma = dgamma,
    geometric = dgeom, lognormal = dlnorm, logistic = dlogis, "negative binomial" = dnbinom, normal = dnorm,
    poisson = dpois, weibull = dweibull,
    t = function(x, m, s, df, log) dt((x - m) / s, df, log = TRUE) - log(s),
    stop("unsupported distribution", call. = FALSE)
  )
}

# Moment and quantile estimates, from which the search starts.
.startingValues <- function(x, family) {
  average <- mean(x)
  variance <- var(x)
  if (family == "weibull" && any(x <= 0)) stop("Weibull values must be > 0", call. = FALSE)
  if (family == "gamma" && any(x < 0)) stop("gamma values must be >= 0", call. = FALSE)
  switch(family,
    weibull = {
      shape <- 1.2 / sd(log(x))
      list(shape = shape, scale = exp(mean(log(x)) + 0.572 / shape))
    },
    gamma = list(shape = average^2 / variance, rate = average / variance),
    "negative binomial" = list(
      size = if (variance > average) average^2 / (variance - average) else 100,
      mu = average
    ),
    cauchy = ,
    logistic = list(location = median(x), scale = IQR(x) / 2),
    t = list(m = median(x), s = IQR(x) / 2, df = 10)
  )
}

.maximiseLikelihood <- function(x, density, start, arguments) {
  forSearch <- names(arguments) %in% c("method", "lower", "upper", "control")
  fixed <- arguments[!forSearch]
  search <- arguments[forSearch]
  takesLog <- "log" %in% names(formals(density))
  if (!all(names(start) %in% names(formals(density)))) {
    stop("'start' specifies names which are not arguments to 'densfun'", call. = FALSE)
  }
  cost <- function(parameters) {
    values <- do.call(
      "density", c(list(quote(x)), as.list(parameters), fixed, if (takesLog) list(log = TRUE))
    )
    -sum(if (takesLog) values else log(values))
  }
  bounded <- any(c("lower", "upper") %in% names(search))
  search$method <- search$method %||%
    if (bounded) {
      "L-BFGS-B"
    } else if (length(start) > 1L) {
      "BFGS"
    } else {
      "Nelder-Mead"
    }
  best <- do.call("optim", c(list(unlist(start), cost, hessian = TRUE), search))
  if (best$convergence > 0L) stop("optimization failed", call. = FALSE)
  .distributionFit(best$par, solve(best$hessian), -best$value, length(x))
}

fitdistr <- function(x, densfun, start = NULL, ...) {
  if (missing(x) || length(x) == 0L || mode(x) != "numeric") stop("'x' must be a non-empty numeric vector")
  if (!all(is.finite(x))) stop("'x' contains missing or infinite values")
  if (missing(densfun) || !(is.function(densfun) || is.character(densfun))) {
    stop("'densfun' must be supplied as a function or name")
  }
  arguments <- list(...)
  if (is.character(densfun)) {
    family <- sub("log-normal", "lognormal", tolower(densfun), fixed = TRUE)
    densfun <- .namedDensity(family)
    exact <- .closedForm(x, family)
    if (!is.null(exact)) {
      if (!is.null(start)) stop(sprintf("supplying pars for the %s distribution is not supported", family))
      loglik <- sum(do.call(densfun, c(list(x, log = TRUE), exact$estimate)))
      covariance <- diag(exact$variance / length(x), length(exact$variance))
      return(.distributionFit(exact$estimate, covariance, loglik, length(x)))
    }
    if (is.null(start)) {
      start <- .startingValues(x, family)
      start <- start[!names(start) %in% names(arguments)]
      if (family == "gamma") arguments$control <- arguments$control %||% list(parscale = .gammaScales(start))
    }
  }
  if (!is.list(start) || is.null(names(start))) stop("'start' must be a named list")
  .maximiseLikelihood(x, densfun, start, arguments)
}

.gammaScales <- function(start) ifelse(names(start) == "rate", unlist(start), 1)

print.fitdistr <- function(x, digits = getOption("digits"), ...) {
  cells <- format(rbind(x$estimate, x$sd), digits = digits)
  width <- nchar(cells[1L, ]) + 2L
  shown <- rbind(paste0(" ", cells[1L, ]), paste0("(", cells[2L, ], ")"))
  names <- names(x$estimate)
  dimnames(shown) <- list(c("", ""), paste0(strrep(" ", pmax(0L, (width - nchar(names)) %/% 2L + 1L)), names))
  print(shown, quote = FALSE)
  invisible(x)
}

coef.fitdistr <- function(object, ...) object$estimate
vcov.fitdistr <- function(object, ...) object$vcov

logLik.fitdistr <- function(object, ...) {
  structure(object$loglik, df = length(object$estimate), nobs = object$n, class = "logLik")
}

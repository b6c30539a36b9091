# Minima of functions of several variables.

.optimControl <- function(size, method, given) {
  control <- list(
    trace = 0, fnscale = 1, parscale = rep.int(1, size), ndeps = rep.int(1e-3, size),
    maxit = switch(method, "Nelder-Mead" = 500L, SANN = 10000L, 100L), abstol = -Inf,
    reltol = sqrt(.Machine$double.eps), alpha = 1, beta = 0.5, gamma = 2,
    REPORT = if (method == "SANN") 100L else 10L, warn.1d.NelderMead = TRUE, type = 1, lmm = 5, factr = 1e7,
    pgtol = 0, tmax = 10, temp = 10
  )
  if (!length(given)) return(control)
  unknown <- setdiff(names(given), names(control))
  if (length(unknown)) {
    warning(simpleWarning(paste("unknown names in control:", toString(unknown)), sys.call(-1L)))
  }
  control[names(given)] <- given
  control
}

optim <- function(par, fn, gr = NULL, ...,
                  method = c("Nelder-Mead", "BFGS", "CG", "L-BFGS-B", "SANN", "Brent"),
                  lower = -Inf, upper = Inf, control = list(), hessian = FALSE) {
  value <- function(par) fn(par, ...)
  gradient <- if (!is.null(gr)) function(par) gr(par, ...)
  method <- match.arg(method)
  if ((any(lower > -Inf) || any(upper < Inf)) && !method %in% c("L-BFGS-B", "Brent")) {
    warning("bounds can only be used with method L-BFGS-B (or Brent)")
    method <- "L-BFGS-B"
  }
  size <- length(par)
  settings <- .optimControl(size, method, control)
  if (method == "L-BFGS-B" && any(c("reltol", "abstol") %in% names(control))) {
    warning("method L-BFGS-B uses 'factr' (and 'pgtol') instead of 'reltol' and 'abstol'")
  }
  if (size == 1L && method == "Nelder-Mead" && settings$warn.1d.NelderMead) {
    warning(
      "one-dimensional optimization by Nelder-Mead is unreliable:\nuse \"Brent\" or optimize() directly"
    )
  }
  if (method == "CG" && !settings$type %in% 1:3) stop("unknown 'type' in \"CG\" method")
  if (method == "Brent") {
    if (size != 1L) stop("method = \"Brent\" is only available for one-dimensional optimization")
    if (!all(is.finite(c(lower, upper)))) stop("'lower' and 'upper' must be finite values")
    scaled <- function(par) value(par) / settings$fnscale
    found <- optimize(scaled, lower = lower, upper = upper, tol = settings$reltol)
    result <- list(
      par = found$minimum, value = found$objective * settings$fnscale,
      counts = c(`function` = NA, gradient = NA), convergence = 0L, message = NULL
    )
  } else {
    box <- if (method == "L-BFGS-B") list(lower = rep_len(lower, size), upper = rep_len(upper, size))
    result <- if (method == "SANN") {
      .anneal(unlist(par), value, gradient, settings)
    } else {
      .minimise(par, value, gradient, c(settings, box), method, .progressPrinter(settings))[1:5]
    }
    if (is.array(par)) attributes(result$par) <- attributes(par)
    if (settings$trace > 0) .printOutcome(result, settings)
  }
  if (hessian) {
    result$hessian <- .symmetricHessian(result$par, value, if (method != "SANN") gradient, settings)
  }
  result
}

.progressPrinter <- function(settings) {
  if (settings$trace > 0) {
    function(step, value) {
      if (step == 0) {
        cat(sprintf("initial  value %f \n", value))
      } else if (step %% settings$REPORT == 0) {
        cat(sprintf("iter%4d value %f\n", step, value))
      }
    }
  }
}

.printOutcome <- function(result, settings) {
  cat(sprintf("final  value %f \n", result$value / settings$fnscale))
  cat(
    if (result$convergence == 0L) "converged\n" else sprintf("stopped after %i iterations\n", settings$maxit)
  )
}

# Simulated annealing with the logarithmic cooling of Belisle (1992).
.anneal <- function(par, fn, propose, settings) {
  heightAt <- function(point) {
    height <- as.double(fn(point)) / settings$fnscale
    if (is.finite(height)) height else 1e35
  }
  if (settings$tmax < 1) stop("'tmax' is not a positive integer")
  storage.mode(par) <- "double"
  here <- best <- par
  height <- lowest <- heightAt(par)
  report <- .progressPrinter(list(trace = settings$trace, REPORT = settings$REPORT * settings$tmax))
  for (step in seq_len(max(0, settings$maxit - 1))) {
    if ((step - 1) %% settings$tmax == 0) temperature <- settings$temp / log(step + 1.7182818)
    candidate <- here
    candidate[] <- if (is.null(propose)) {
      here + settings$parscale * (temperature / settings$temp * rnorm(length(par)))
    } else {
      propose(here)
    }
    reached <- heightAt(candidate)
    if (reached <= height || runif(1L) < exp((height - reached) / temperature)) {
      here <- candidate
      height <- reached
      if (height <= lowest) {
        best <- here
        lowest <- height
      }
    }
    if (!is.null(report)) report(step, lowest)
  }
  list(
    par = best, value = lowest * settings$fnscale,
    counts = c(`function` = as.integer(settings$maxit), gradient = NA), convergence = 0L, message = NULL
  )
}

.symmetricHessian <- function(par, fn, gr, settings) {
  hessian <- .differenceGradients(par, fn, gr, settings)
  if (!is.null(names(par))) dimnames(hessian) <- list(names(par), names(par))
  0.5 * (hessian + t(hessian))
}

optimHess <- function(par, fn, gr = NULL, ..., control = list()) {
  gradient <- if (!is.null(gr)) function(par) gr(par, ...)
  .symmetricHessian(par, function(par) fn(par, ...), gradient, .optimControl(length(par), "BFGS", control))
}

# The adaptive logarithmic barrier of Lange (1999).
constrOptim <- function(theta, f, grad, ui, ci, mu = 1e-04, control = list(),
                        method = if (is.null(grad)) "Nelder-Mead" else "BFGS", outer.iterations = 100,
                        outer.eps = 1e-05, ..., hessian = FALSE) {
  if (isTRUE(control$fnscale < 0)) mu <- -mu
  if (any(ui %*% theta - ci <= 0)) stop("initial value is not in the interior of the feasible region")
  anchor <- ui %*% theta - ci
  penalised <- function(point) {
    image <- ui %*% point
    if (any(image - ci < 0)) return(NaN)
    barrier <- sum(anchor * log(image - ci) - image)
    f(point, ...) - mu * (if (is.finite(barrier)) barrier else -Inf)
  }
  slope <- function(point) grad(point, ...) - mu * colSums(ui * drop(anchor) / drop(ui %*% point - ci) - ui)
  if (method == "SANN") slope <- if (!missing(grad) && !is.null(grad)) function(point) grad(point, ...)
  objective <- f(theta, ...)
  level <- penalised(theta)
  counts <- 0
  worsened <- FALSE
  for (round in seq_len(outer.iterations)) {
    anchor <- ui %*% theta - ci
    result <- optim(theta, penalised, slope, control = control, method = method, hessian = hessian)
    change <- abs(result$value - level)
    level <- result$value
    if (is.finite(change) && change < (1e-3 + abs(level)) * outer.eps) break
    theta <- result$par
    counts <- counts + result$counts
    former <- objective
    objective <- f(theta, ...)
    worsened <- sign(mu) * objective > sign(mu) * former
    if (worsened) break
  }
  if (round == outer.iterations) {
    result$convergence <- 7
    result$message <- "Barrier algorithm ran out of iterations and did not converge"
  }
  if (worsened) {
    trend <- if (mu > 0) "increased" else "decreased"
    result$convergence <- 11
    result$message <- paste("Objective function", trend, "at outer iteration", round)
  }
  result$outer.iterations <- round
  result$counts <- counts
  result$value <- f(result$par, ...)
  result$barrier.value <- level - result$value
  result
}

.newtonVerdicts <- c(
  "Relative gradient close to zero.\nCurrent iterate is probably solution.",
  "Successive iterates within tolerance.\nCurrent iterate is probably solution.",
  paste0(
    "Last global step failed to locate a point lower than x.\n",
    "Either x is an approximate local minimum of the function,\n",
    "the function is too non-linear for this algorithm,\nor steptol is too large."
  ),
  "Iteration limit exceeded.  Algorithm failed.",
  paste0(
    "Maximum step size exceeded 5 consecutive times.\nEither the function is unbounded below,\n",
    "becomes asymptotic to a finite value\nfrom above in some direction,\nor stepmx is too small."
  )
)

# Compares the gradient that comes with a function's value, if any, with forward differences.
.checkGradient <- function(f, point, value, sizes, height, call) {
  given <- attr(value, "gradient")
  if (length(given) != length(point)) return()
  spans <- pmax(abs(point), sizes)
  slopes <- vapply(seq_along(point), function(axis) {
    (f(replace(point, axis, point[axis] + 1e-6 * spans[axis])) - value) / (1e-6 * spans[axis])
  }, 0)
  if (isTRUE(any(abs(given - slopes) > 0.1 * pmax(abs(given), max(abs(value), height) / spans)))) {
    stop(simpleError("probable coding error in analytic gradient", call))
  }
}

nlm <- function(f, p, ..., hessian = FALSE, typsize = rep(1, length(p)), fscale = 1, print.level = 0,
                ndigit = 12, gradtol = 1e-6, stepmax = max(1000 * sqrt(sum((p / typsize)^2)), 1000),
                steptol = 1e-6, iterlim = 100, check.analyticals = TRUE) {
  if (!print.level %in% 0:2) stop("'print.level' must be in {0,1,2}")
  if (anyNA(p)) stop("missing value in parameter")
  if (length(typsize) != length(p)) stop("conflicting parameter lengths")
  previous <- NULL
  show <- function(step, point, value, gradient, last = FALSE) {
    if (print.level == 1 && step > 0 && !last) return()
    cat("iteration = ", step, "\n", sep = "")
    parts <- list(`Step:` = point - previous %||% point, `Parameter:` = point)
    parts <- c(parts, list(`Function Value` = value, `Gradient:` = gradient))
    for (label in names(parts)[c(!last, TRUE, TRUE, TRUE)]) {
      writeLines(label)
      print(parts[[label]])
    }
    cat("\n")
    previous <<- point
  }
  control <- mget(c("typsize", "fscale", "ndigit", "gradtol", "steptol", "iterlim"))
  control$stepmax <- stepmax
  call <- sys.call()
  objective <- function(x) {
    value <- f(x, ...)
    if (check.analyticals) {
      check.analyticals <<- FALSE
      .checkGradient(objective, x, value, typsize, fscale, call)
    }
    value
  }
  result <- .newtonMinimum(objective, p, hessian, control, if (print.level > 0) show)
  if (print.level > 0) {
    show(result$iterations, result$estimate, result$minimum, result$gradient, last = TRUE)
    cat(.newtonVerdicts[result$code], "\n\n", sep = "")
  }
  result
}

# PORT's tolerances for steps have nothing to act on in another method, which stops by `rel.tol` alone.
.checkPortControl <- function(control) {
  unused <- setdiff(names(control), c("iter.max", "eval.max", "rel.tol", "trace"))
  if (length(unused)) {
    problem <- paste("unrecognized control elements named", toString(sQuote(unused)), "ignored")
    warning(simpleWarning(problem, sys.call(-1L)))
  }
}

# GNU R takes another route (the PORT library) to the same minimum, so the counts differ.
nlminb <- function(start, objective, gradient = NULL, hessian = NULL, ..., scale = 1, control = list(),
                   lower = -Inf, upper = Inf) {
  size <- length(start)
  .checkPortControl(control)
  box <- list(lower = rep_len(as.double(lower), size), upper = rep_len(as.double(upper), size))
  value <- function(par) {
    height <- objective(par, ...)
    if (!is.na(height)) return(height)
    warning("NA/NaN function evaluation", call. = FALSE)
    Inf
  }
  slope <- if (is.null(gradient)) .forgivingGradient(value, box) else function(par) gradient(par, ...)
  settings <- .optimControl(size, "L-BFGS-B", list(
    parscale = rep_len(1 / scale, size), lmm = 20,
    maxit = 4 * min(control$iter.max %||% 150, control$eval.max),
    factr = 1e11 * (control$rel.tol %||% 1e-10), trace = control$trace %||% 0, REPORT = control$trace
  ))
  found <- .minimise(start, value, slope, c(settings, box), "nlminb", .progressPrinter(settings))
  if (!is.null(hessian) && found$convergence != 1L) {
    found <- .finishByNewton(found, value, slope, function(par) hessian(par, ...), box)
  }
  inside <- found$par > box$lower & found$par < box$upper
  steepness <- abs(slope(found$par) * pmax(abs(found$par), 1))[inside]
  stalled <- found$convergence != 0L && !isTRUE(all(steepness < 1e-3 * max(abs(found$value), 1)))
  message <- if (!stalled) {
    "relative convergence (4)"
  } else if (found$convergence == 1L) {
    "iteration limit reached without convergence (10)"
  } else {
    "false convergence (8)"
  }
  list(
    par = found$par, objective = found$value, convergence = as.integer(stalled),
    iterations = as.integer(found$iterations), evaluations = found$counts, message = message
  )
}

# Newton steps in the parameters that are not at a bound, for as long as they help.
.finishByNewton <- function(found, value, slope, curvature, box) {
  for (step in seq_len(20L)) {
    free <- found$par > box$lower & found$par < box$upper
    if (!any(free)) break
    system <- as.matrix(curvature(found$par))
    if (any(dim(system) != length(free))) {
      stop("Hessian function must return a square numeric matrix of order ", length(free), call. = FALSE)
    }
    change <- qr.coef(qr(system[free, free, drop = FALSE]), c(slope(found$par))[free])
    if (anyNA(change)) break
    par <- pmin(pmax(replace(found$par, free, found$par[free] - change), box$lower), box$upper)
    height <- value(par)
    if (height > found$value || all(par == found$par)) break
    found[c("par", "value", "iterations")] <- list(par, height, found$iterations + 1L)
  }
  found
}

# Central differences, one-sided at a bound or where the function is not finite.
.forgivingGradient <- function(f, box) {
  function(point) {
    vapply(seq_along(point), function(axis) {
      ends <- point[[axis]] + c(-6e-6, 6e-6) * max(abs(point[[axis]]), 1e-2)
      ends <- c(max(ends[1L], box$lower[axis]), min(ends[2L], box$upper[axis]))
      heights <- c(f(replace(point, axis, ends[1L])), f(replace(point, axis, ends[2L])))
      lost <- !is.finite(heights)
      if (any(lost)) {
        ends[lost] <- point[[axis]]
        heights[lost] <- f(point)
      }
      if (ends[1L] == ends[2L]) 0 else (heights[[2L]] - heights[[1L]]) / (ends[2L] - ends[1L])
    }, 0)
  }
}

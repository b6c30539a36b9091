# Nonlinear least squares by Gauss-Newton steps (Bates and Watts 1988).

nls.control <- function(maxiter = 50, tol = 1e-05, minFactor = 1 / 1024, printEval = FALSE, warnOnly = FALSE,
                        scaleOffset = 0, nDcentral = FALSE) {
  list(
    maxiter = maxiter, tol = tol, minFactor = minFactor, printEval = printEval, warnOnly = warnOnly,
    scaleOffset = scaleOffset, nDcentral = nDcentral
  )
}

# The model's value and gradient at the parameters now in `scope`, and the regression for the next step.
# In a partly linear model the right side gives columns, whose coefficients are solved for and come last.
.nonlinearState <- function(formula, scope, names, roots, linear, control) {
  response <- eval(formula[[2L]], scope)
  value <- eval(formula[[3L]], scope)
  if (is.null(attr(value, "gradient"))) {
    value <- numericDeriv(formula[[3L]], names, scope, central = control$nDcentral)
  }
  gradient <- attr(value, "gradient")
  coefficients <- NULL
  if (linear) {
    columns <- .seriesMatrix(value)
    coefficients <- qr.coef(qr(roots * columns), roots * c(response))
    slopes <- array(gradient, c(dim(columns), length(gradient) / length(columns)))
    gradient <- cbind(apply(slopes, 3L, `%*%`, coefficients), columns)
    value <- c(columns %*% coefficients)
  } else if (!is.null(colnames(gradient)) && setequal(colnames(gradient), names)) {
    gradient <- gradient[, names, drop = FALSE]
  }
  residuals <- roots * (response - value)
  if (!is.matrix(gradient) || nrow(gradient) != length(residuals)) {
    gradient <- as.matrix(gradient)[rep_len(seq_len(NROW(gradient)), length(residuals)), , drop = FALSE]
  }
  gradient <- roots * gradient
  list(
    response = response, value = value, residuals = residuals, deviance = sum(residuals^2),
    gradient = gradient, step = .lm.fit(gradient, c(residuals)), linear = c(.lin = coefficients)
  )
}

.nonlinearModel <- function(formula, variables, start, weights, linear, control) {
  scope <- list2env(c(variables, start), parent = environment(formula))
  owners <- rep(names(start), lengths(start))
  state <- NULL
  parameters <- function() unlist(mget(names(start), scope))
  moveTo <- function(values) {
    for (name in names(start)) scope[[name]] <- as.double(values[owners == name])
    state <<- .nonlinearState(formula, scope, names(start), sqrt(weights), linear, control)
    invisible(state$step$rank < ncol(state$gradient))
  }
  if (moveTo(unlist(start))) stop("singular gradient matrix at initial parameter estimates", call. = FALSE)
  # The relative offset criterion, over the parameters that are free to move.
  offset <- function(free = TRUE) {
    step <- if (all(free)) state$step else .lm.fit(state$gradient[, free, drop = FALSE], c(state$residuals))
    explained <- seq_along(step$effects) <= step$rank
    floor <- sum(!explained) * control$scaleOffset^2
    sqrt(sum(step$effects[explained]^2) / (floor + sum(step$effects[!explained]^2)))
  }
  structure(class = c(if (linear) "nlsModel.plinear", "nlsModel"), list(
    resid = function() state$residuals, fitted = function() state$value, formula = function() formula,
    deviance = function() state$deviance, lhs = function() state$response,
    gradient = function() state$gradient, conv = offset,
    incr = function() state$step$coefficients[seq_along(owners)], setPars = moveTo,
    getPars = parameters, getAllPars = function() c(parameters(), state$linear), getEnv = function() scope,
    trace = function() {
      digits <- getOption("digits")
      shown <- paste(vapply(c(parameters(), state$linear), format, ""), collapse = " ")
      deviance <- formatC(state$deviance, digits = digits, flag = "#")
      cat(sprintf("%-*s (%.2e): par = (%s)\n", digits + 4L, deviance, offset(), shown))
    },
    Rmat = function() qr.R(qr(state$gradient)),
    predict = function(newdata = list(), qr = FALSE) {
      value <- eval(formula[[3L]], as.list(newdata), scope)
      if (linear) c(as.matrix(value) %*% state$linear) else value
    }
  ))
}

# Parameters at a bound stay there while the gradient presses outwards.
.freeToMove <- function(model, parameters, lower, upper) {
  pull <- c(crossprod(model$gradient(), c(model$resid())))
  lower < upper & !(parameters <= lower & pull < 0 | parameters >= upper & pull > 0)
}

.gaussNewton <- function(model, control, trace = FALSE, lower = -Inf, upper = Inf) {
  outcome <- function(code, message) {
    list(isConv = code == 0L, finIter = steps, finTol = offset, stopCode = code, stopMessage = message)
  }
  bounded <- any(is.finite(c(lower, upper)))
  factor <- 1
  for (steps in 0:control$maxiter) {
    if (trace) model$trace()
    from <- model$getPars()
    free <- if (bounded) .freeToMove(model, from, lower, upper) else TRUE
    offset <- model$conv(free)
    if (steps == control$maxiter) break
    if (isTRUE(offset <= control$tol)) return(outcome(0L, "converged"))
    step <- if (all(free)) {
      model$incr()
    } else {
      replace(0 * from, free, qr.coef(qr(model$gradient()[, free, drop = FALSE]), c(model$resid())))
    }
    deviance <- model$deviance()
    repeat {
      to <- from + factor * step
      singular <- model$setPars(if (bounded) pmin(upper, pmax(lower, to)) else to)
      if (singular) return(outcome(1L, "singular gradient"))
      if (model$deviance() <= deviance) break
      factor <- factor / 2
      if (factor < control$minFactor) {
        problem <- sprintf("step factor %g reduced below 'minFactor' of %g", factor, control$minFactor)
        return(outcome(2L, problem))
      }
    }
    factor <- min(2 * factor, 1)
  }
  outcome(3L, paste("number of iterations exceeded maximum of", control$maxiter))
}

# A bounded quasi-Newton search comes close, and Gauss-Newton steps finish.
.boundedLeastSquares <- function(model, control, trace, lower, upper) {
  at <- function(measure) function(values) tryCatch(error = function(e) Inf, {
    model$setPars(values)
    measure()
  })
  start <- model$getPars()
  if (any(start < lower | start > upper)) stop("parameters without starting value in bounds", call. = FALSE)
  settle <- function() .gaussNewton(model, replace(control, "scaleOffset", 1e-8), trace, lower, upper)
  outcome <- tryCatch(settle(), error = function(e) NULL)
  if (isTRUE(outcome$isConv)) return(outcome)
  slope <- at(function() -2 * c(crossprod(model$gradient(), c(model$resid()))))
  model$setPars(nlminb(start, at(model$deviance), slope, lower = lower, upper = upper)$par)
  settle()
}

.selfStarter <- function(formula) {
  model <- formula[[length(formula)]]
  if (!is.call(model) || !is.name(model[[1L]])) return(NULL)
  found <- get0(as.character(model[[1L]]), environment(formula), "function")
  if (inherits(found, "selfStart")) found
}

.parameterNames <- function(formula, data) {
  starter <- .selfStarter(formula)
  if (!is.null(starter)) {
    return(as.character(as.list(match.call(starter, formula[[3L]]))[attr(starter, "pnames")]))
  }
  isKnown <- function(name) name %in% names(data) || is.numeric(get0(name, environment(formula)))
  Filter(Negate(isKnown), all.vars(formula))
}

nls <- function(formula, data = parent.frame(), start, control = nls.control(),
                algorithm = c("default", "plinear", "port"), trace = FALSE, subset, weights, na.action,
                model = FALSE, lower = -Inf, upper = Inf, ...) {
  call <- match.call()
  formula <- as.formula(formula)
  algorithm <- match.arg(algorithm)
  if (!is.list(data) && !is.environment(data)) stop("'data' must be a list or an environment")
  if (length(formula) == 2L) formula[2:3] <- list(0, formula[[2L]])
  control <- replace(nls.control(), names(control), as.list(control))
  if (control$printEval) stop("control 'printEval' is not supported")
  parameters <- if (missing(start)) .parameterNames(formula, data) else names(start)
  if (!length(parameters)) stop("no parameters to fit")
  lookup <- function(name) {
    tryCatch(eval(as.name(name), data, environment(formula)), error = function(e) {
      stop("parameters without starting value in 'data': ", name, call. = FALSE)
    })
  }
  variables <- sapply(setdiff(all.vars(formula), parameters), lookup, simplify = FALSE)
  size <- length(eval(formula[[2L]], data, environment(formula)))
  if (size == 1L) size <- max(lengths(variables))
  columns <- names(variables)[vapply(variables, NROW, 0) == size]
  listing <- reformulate(paste0("`", columns, "`"), env = environment(formula))
  frame <- .frameOfCall(`[<-`(call, c("formula", "data"), list(listing, data)), parent.frame())
  variables[columns] <- frame[seq_along(columns)]
  givenWeights <- model.weights(frame)
  if (any(givenWeights < 0 | is.na(givenWeights))) stop("missing or negative weights not allowed")
  if (missing(start) && is.null(.selfStarter(formula))) {
    warning(
      "No starting values specified for some parameters.\nInitializing ", toString(sQuote(parameters)),
      " to '1.'.\nConsider specifying 'start' or using a selfStart model"
    )
    start <- setNames(rep(1, length(parameters)), parameters)
  } else if (missing(start)) {
    start <- getInitial(formula, variables)
  }
  fitter <- .nonlinearModel(
    formula, variables, as.list(start), givenWeights %||% 1, algorithm == "plinear", control
  )
  if (algorithm == "port") {
    outcome <- .boundedLeastSquares(fitter, control, trace, unlist(lower), unlist(upper))
    call[c("lower", "upper")] <- list(lower, upper)
  } else {
    if (!missing(lower) || !missing(upper)) {
      warning("upper and lower bounds ignored unless algorithm = \"port\"")
    }
    outcome <- .gaussNewton(fitter, control, trace)
  }
  if (!outcome$isConv) (if (control$warnOnly) warning else stop)(outcome$stopMessage)
  call[c("algorithm", "control", "trace")] <- list(algorithm, control, trace)
  fit <- list(m = fitter, convInfo = outcome, data = substitute(data), call = call)
  fit$na.action <- attr(frame, "na.action")
  fit$dataClasses <- attr(attr(frame, "terms"), "dataClasses")[intersect(columns, all.vars(formula[[3L]]))]
  if (model) fit$model <- frame
  fit$weights <- givenWeights
  structure(c(fit, list(control = control)), class = "nls")
}

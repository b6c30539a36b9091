# ARIMA models, fitted by conditional sums of squares and by the Kalman filter's exact likelihood.

# Where each kind of coefficient lies, for orders given as in a fit's `arma`.
.arimaBlocks <- function(arma) {
  block <- function(kind) sum(arma[seq_len(kind - 1L)]) + seq_len(arma[kind])
  list(ar = block(1L), ma = block(2L), sar = block(3L), sma = block(4L))
}

.differenced <- function(x, arma) {
  for (lag in rep(c(1L, arma[5L]), arma[6:7])) x <- diff(x, lag)
  x
}

.isStationary <- function(ar) !any(ar != 0) || all(Mod(polyroot(c(1, -ar))) > 1)

# Reflects the roots that lie inside the unit circle, which leaves the autocorrelations as they are.
.invertible <- function(ma) {
  if (!any(ma != 0)) return(ma)
  roots <- polyroot(c(1, ma))
  inside <- Mod(roots) < 1
  if (!any(inside)) return(ma)
  roots[inside] <- 1 / roots[inside]
  polynomial <- Reduce(function(product, root) c(product, 0) - c(0, product) / root, roots, 1)
  c(Re(polynomial[-1L]), numeric(length(ma) - length(roots)))
}

.unconstrainArima <- function(coef, blocks) {
  for (block in blocks[c("ar", "sar")]) {
    for (order in rev(seq_along(block))) {
      partial <- coef[block[order]]
      lower <- block[seq_len(order - 1L)]
      coef[lower] <- (coef[lower] + partial * rev(coef[lower])) / (1 - partial^2)
    }
    coef[block] <- atanh(coef[block])
  }
  coef
}

# A function of the coefficients: the exact criterion, or the conditional one if `skipped` is given.
.criterionFunction <- function(y, xreg, arma, kappa, skipped = NULL) {
  function(coef, full = FALSE) .arimaCriterion(y, xreg, coef, arma, kappa, skipped, full)
}

.regressorMatrix <- function(xreg, label, size, intercept) {
  if (!is.null(xreg)) {
    if (NROW(xreg) != size) stop("lengths of 'x' and 'xreg' do not match", call. = FALSE)
    xreg <- .seriesMatrix(as.matrix(xreg))
    colnames(xreg) <- colnames(xreg) %||% if (ncol(xreg) == 1L) label else paste0(label, seq_len(ncol(xreg)))
  }
  if (intercept) cbind(intercept = rep(1, size), xreg) else xreg
}

# Least-squares estimates and standard errors, on differences where those leave something to fit.
.regressionStart <- function(x, xreg, arma) {
  regress <- function(design, response) {
    complete <- complete.cases(design, response)
    .lm.fit(design[complete, , drop = FALSE], response[complete])
  }
  changes <- .differenced(xreg, arma)
  fit <- if (NROW(changes) > ncol(xreg)) regress(changes, .differenced(x, arma))
  if (is.null(fit) || fit$rank == 0L) fit <- regress(xreg, x)
  if (fit$rank < ncol(xreg)) stop("the regressors are collinear", call. = FALSE)
  variance <- sum(fit$residuals^2) / (length(fit$residuals) - fit$rank)
  list(estimates = fit$coefficients, errors = sqrt(diag(chol2inv(fit$qr)) * variance))
}

# Where the search starts, its scales, and the orthogonal regressors that make it better conditioned.
.arimaBasis <- function(y, xreg, arma, free) {
  basis <- list(start = numeric(length(free)), scales = rep(1, length(free)), rotation = diag(length(free)))
  if (is.null(xreg)) return(basis)
  slopes <- sum(arma[1:4]) + seq_len(ncol(xreg))
  if (ncol(xreg) > 1L && all(free[slopes])) basis$rotation[slopes, slopes] <- svd(na.omit(xreg))$v
  basis$xreg <- xreg %*% basis$rotation[slopes, slopes]
  regression <- .regressionStart(y, basis$xreg, arma)
  basis$start[slopes] <- regression$estimates
  basis$scales[slopes] <- 10 * regression$errors
  basis
}

# A function that minimises a criterion over the free coefficients. Its dots override `control`.
.arimaSearch <- function(free, method, control) {
  function(criterion, from, hessian = TRUE, ...) {
    if (!any(free)) return(list(coef = from, convergence = 0L, value = criterion(from)))
    value <- if (all(free)) criterion else function(chosen) criterion(replace(from, free, chosen))
    control[...names()] <- list(...)
    found <- optim(from[free], value, method = method, hessian = hessian, control = control)
    c(found, list(coef = replace(from, free, found$par)))
  }
}

.checkStationary <- function(coef, blocks, source = "") {
  if (!.isStationary(coef[blocks$ar])) stop("non-stationary AR part", source, call. = FALSE)
  if (!.isStationary(coef[blocks$sar])) stop("non-stationary seasonal AR part", source, call. = FALSE)
}

# `search` minimises a criterion from a start. Also gives the Jacobian of the coefficients in its parameters.
.maximiseArimaLikelihood <- function(search, exact, start, free, arma, transformed) {
  blocks <- .arimaBlocks(arma)
  if (!transformed) return(search(exact, start))
  inverted <- function(coef) {
    for (block in blocks[c("ma", "sma")]) if (all(free[block])) coef[block] <- .invertible(coef[block])
    coef
  }
  criterion <- function(coef) exact(.constrainArima(coef, arma))
  found <- search(criterion, inverted(.unconstrainArima(start, blocks)))
  raw <- inverted(found$coef)
  if (any(raw != found$coef)) found$hessian <- search(criterion, raw, maxit = 0L)$hessian
  found$coef <- .constrainArima(raw, arma)
  slopes <- function(k) (.constrainArima(replace(raw, k, raw[k] + 1e-3), arma) - found$coef)[free] / 1e-3
  found$jacobian <- matrix(vapply(which(free), slopes, numeric(sum(free))), sum(free))
  found
}

.arimaOrders <- function(order, seasonal, frequency) {
  isOrder <- function(given) is.numeric(given) && length(given) == 3L && all(given >= 0)
  if (!isOrder(order)) stop("'order' must be a non-negative numeric vector of length 3", call. = FALSE)
  if (!is.list(seasonal)) seasonal <- list(order = seasonal)
  if (is.null(seasonal$order)) stop("'seasonal' must be a list with component 'order'", call. = FALSE)
  if (!isOrder(seasonal$order)) {
    stop("'seasonal$order' must be a non-negative numeric vector of length 3", call. = FALSE)
  }
  period <- if (isTRUE(seasonal$period > 0)) seasonal$period else frequency
  as.integer(c(order[-2L], seasonal$order[-2L], period, order[2L], seasonal$order[2L]))
}

arima <- function(x, order = c(0L, 0L, 0L), seasonal = list(order = c(0L, 0L, 0L), period = NA), xreg = NULL,
                  include.mean = TRUE, transform.pars = TRUE, fixed = NULL, init = NULL,
                  method = c("CSS-ML", "ML", "CSS"), n.cond, SSinit = c("Gardner1980", "Rossignol2011"),
                  optim.method = "BFGS", optim.control = list(), kappa = 1e6) {
  series <- deparse1(substitute(x))
  if (NCOL(x) > 1L) stop("only implemented for univariate time series")
  method <- match.arg(method)
  # Both ways to the stationary variance give the same one.
  match.arg(SSinit)
  x <- as.ts(x)
  if (!is.numeric(x)) stop("'x' must be numeric")
  y <- as.double(x)
  arma <- .arimaOrders(order, seasonal, frequency(x))
  blocks <- .arimaBlocks(arma)
  lost <- arma[6L] + arma[5L] * arma[7L]
  xreg <- .regressorMatrix(xreg, deparse1(substitute(xreg)), length(y), include.mean && lost == 0L)
  labels <- c(paste0(rep(names(blocks), arma[1:4]), sequence(arma[1:4])), colnames(xreg))
  used <- sum(complete.cases(y, xreg)) - lost
  if (used <= 0L) stop("too few non-missing observations")
  if (method == "CSS-ML" && (anyNA(y) || anyNA(xreg))) method <- "ML"
  skipped <- lost + max(if (!missing(n.cond)) n.cond, arma[1L] + arma[5L] * arma[3L])
  fixed <- as.double(fixed %||% rep(NA, length(labels)))
  if (length(fixed) != length(labels)) stop("wrong length for 'fixed'")
  free <- is.na(fixed)
  if (transform.pars && any(free) && method != "CSS" && !all(free[c(blocks$ar, blocks$sar)])) {
    warning("some AR parameters were fixed: setting transform.pars = FALSE")
    transform.pars <- FALSE
  }
  basis <- .arimaBasis(y, xreg, arma, free)
  start <- basis$start
  rotation <- basis$rotation
  if (!is.null(init)) {
    if (length(init) != length(start)) stop("'init' is of the wrong length")
    start <- c(crossprod(rotation, ifelse(is.na(init), rotation %*% start, init)))
    if (method == "ML") .checkStationary(start, blocks)
  }
  start[!free] <- fixed[!free]
  exact <- .criterionFunction(y, basis$xreg, arma, kappa)
  conditional <- .criterionFunction(y, basis$xreg, arma, kappa, skipped)
  search <- .arimaSearch(free, optim.method, modifyList(list(parscale = basis$scales[free]), optim.control))
  if (method != "ML") found <- search(conditional, start, hessian = method == "CSS")
  if (method == "CSS-ML") {
    if (found$convergence == 0L) start <- found$coef
    .checkStationary(start, blocks, " from CSS")
  }
  if (method != "CSS") {
    found <- .maximiseArimaLikelihood(search, exact, start, free, arma, transform.pars && any(free))
  }
  if (found$convergence > 0L) warning("possible convergence problem: optim gave code = ", found$convergence)
  filtered <- exact(found$coef, full = TRUE)
  final <- if (method == "CSS") conditional(found$coef, full = TRUE) else filtered
  covariance <- numeric()
  if (any(free)) {
    jacobian <- rotation[free, free, drop = FALSE] %*% (found$jacobian %||% diag(sum(free)))
    covariance <- jacobian %*% solve(found$hessian * used) %*% t(jacobian)
    dimnames(covariance) <- list(labels[free], labels[free])
  }
  deviance <- used * (2 * found$value + 1 + log(2 * pi))
  structure(class = "Arima", list(
    coef = setNames(c(rotation %*% found$coef), labels),
    sigma2 = final$squares / if (method == "CSS") final$count else used,
    var.coef = covariance, mask = free, loglik = -0.5 * deviance,
    aic = if (method == "CSS") NA else deviance + 2 * sum(free) + 2, arma = arma,
    residuals = .withTimes(final$residuals, tsp(x)), call = match.call(), series = series,
    code = found$convergence, n.cond = if (method == "CSS") skipped else 0L, nobs = used,
    model = filtered$model
  ))
}

print.Arima <- function(x, digits = max(3L, getOption("digits") - 3L), se = TRUE, ...) {
  cat("\nCall:", deparse(x$call, width.cutoff = 75L), "", sep = "\n")
  if (length(x$coef)) {
    cat("Coefficients:\n")
    table <- round(x$coef, digits)
    if (se && NROW(x$var.coef)) {
      table <- rbind(
        table, s.e. = replace(0 * table, x$mask, round(sqrt(diag(x$var.coef)), digits)), deparse.level = 0
      )
    }
    print.default(table, print.gap = 2)
  }
  cat(
    "\nsigma^2 estimated as ", format(x$sigma2, digits = digits), ":  ", if (is.na(x$aic)) "part ", sep = ""
  )
  cat("log likelihood = ", format(round(x$loglik, 2L)), sep = "")
  cat(if (!is.na(x$aic)) c(",  aic = ", format(round(x$aic, 2L))), "\n", sep = "")
  invisible(x)
}

coef.Arima <- function(object, ...) object$coef
vcov.Arima <- function(object, ...) object$var.coef

logLik.Arima <- function(object, ...) {
  structure(
    if (is.na(object$aic)) NA else object$loglik, df = sum(object$mask) + 1, nobs = object$nobs,
    class = "logLik"
  )
}

predict.Arima <- function(object, n.ahead = 1L, newxreg = NULL, se.fit = TRUE, ...) {
  slopes <- object$coef[seq_along(object$coef) > sum(object$arma[1:4])]
  intercept <- identical(names(slopes)[1L], "intercept")
  if (length(slopes) - intercept != if (is.null(newxreg)) 0L else NCOL(newxreg)) {
    stop("'xreg' and 'newxreg' have different numbers of columns")
  }
  design <- cbind(if (intercept) rep(1, n.ahead), if (!is.null(newxreg)) .seriesMatrix(as.matrix(newxreg)))
  ahead <- KalmanForecast(n.ahead, object$model)
  times <- tsp(object$residuals)
  forecasts <- .continuing(ahead$pred + if (length(slopes)) c(design %*% slopes) else 0, times)
  if (se.fit) list(pred = forecasts, se = .continuing(sqrt(ahead$var * object$sigma2), times)) else forecasts
}

arima.sim <- function(model, n, rand.gen = rnorm, innov = rand.gen(n, ...), n.start = NA,
                      start.innov = rand.gen(n.start, ...), ...) {
  if (!is.list(model)) stop("'model' must be list")
  if (n <= 0L) stop("'n' must be strictly positive")
  if (!.isStationary(model$ar)) stop("'ar' part of model is not stationary")
  lags <- lengths(list(model$ar, model$ma))
  if (is.na(n.start)) {
    memory <- if (any(model$ar != 0)) ceiling(6 / log(min(Mod(polyroot(c(1, -model$ar)))))) else 0
    n.start <- sum(lags) + memory
  }
  if (n.start < sum(lags)) stop("burn-in 'n.start' must be as long as 'ar + ma'")
  order <- model$order %||% c(lags[1L], 0, lags[2L])
  if (length(order) != 3L) stop("'model$order' must be of length 3")
  for (part in c("ar", "ma")[order[-2L] != lags]) stop("inconsistent specification of '", part, "' order")
  if (order[2L] != round(order[2L]) || order[2L] < 0) stop("number of differences must be a positive integer")
  if (length(start.innov) < n.start) stop("'start.innov' is too short: need ", n.start, " points")
  x <- c(start.innov[seq_len(n.start)], innov[seq_len(n)])
  x <- replace(.convolutionFilter(x, c(1, model$ma), 0L, FALSE), seq_len(lags[2L]), 0)
  x <- .recursiveFilter(x, model$ar, numeric(lags[1L]))[n.start + seq_len(n)]
  ts(if (order[2L] > 0) diffinv(x, differences = order[2L]) else x)
}

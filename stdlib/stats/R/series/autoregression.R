# Autoregressions, with the order chosen by AIC.

ar <- function(x, aic = TRUE, order.max = NULL, method = c("yule-walker", "burg", "ols", "mle", "yw"),
               na.action = na.fail, series = deparse1(substitute(x)), ...) {
  fitter <- switch(match.arg(method), burg = ar.burg, ols = ar.ols, mle = ar.mle, ar.yw)
  fit <- fitter(x, aic = aic, order.max = order.max, na.action = na.action, series = series, ...)
  fit$call <- match.call()
  fit
}

.autoregressionData <- function(x, order.max, demean, usual = floor(10 * log10(NROW(x)))) {
  if (!is.numeric(x)) stop("'x' must be numeric", call. = FALSE)
  values <- .seriesMatrix(x)
  observed <- sum(complete.cases(values))
  most <- round(order.max %||% min(observed - 1L, usual))
  if (most < 0) stop("'order.max' must be >= 0", call. = FALSE)
  if (most >= observed) stop("'order.max' must be < 'n.obs'", call. = FALSE)
  centres <- if (demean) colMeans(values, na.rm = TRUE) else numeric(ncol(values))
  list(x = x, values = .centredColumns(values, centres), centres = centres, observed = observed, most = most)
}

.chosenOrder <- function(criteria, aic) if (aic) which.min(criteria) - 1L else length(criteria) - 1L

# Coefficients are a vector for one series; for several, an array by lag, response and predictor.
.autoregression <- function(data, coefficients, variance, criteria, partial, method, series, call,
                            intercept = NULL) {
  order <- NROW(coefficients)
  width <- ncol(data$values)
  weights <- rbind(
    diag(width), -matrix(aperm(array(coefficients, c(order, width, width)), c(3L, 1L, 2L)), ncol = width)
  )
  errors <- .centredColumns(embed(data$values, order + 1L) %*% weights, intercept %||% numeric(width))
  errors <- drop(rbind(matrix(NA, order, width), `colnames<-`(errors, colnames(data$values))))
  structure(class = "ar", c(
    list(order = order, ar = coefficients, var.pred = variance, x.mean = data$centres),
    if (!is.null(intercept)) list(x.intercept = intercept),
    list(
      aic = setNames(
        ifelse(criteria == min(criteria), 0, criteria - min(criteria)), seq_along(criteria) - 1L
      ),
      n.used = nrow(data$values), n.obs = data$observed, order.max = data$most, partialacf = partial,
      resid = if (is.ts(data$x)) .withTimes(errors, tsp(data$x)) else errors, method = method,
      series = series, frequency = frequency(data$x), call = call
    )
  ))
}

.withAsymptoticVariance <- function(fit, data) {
  if (fit$order > 0L) {
    covariances <- toeplitz(c(.laggedProducts(data$values, fit$order - 1L)))
    fit$asy.var.coef <- solve(covariances) * fit$var.pred / fit$n.obs
  }
  fit
}

.fromRecursion <- function(data, fits, aic, demean, inflate, ...) {
  criteria <- data$observed * log(fits$variances) + 2 * (0:data$most) + 2 * demean
  order <- .chosenOrder(criteria, aic)
  variance <- fits$variances[order + 1L] * if (inflate) data$observed / (data$observed - order - 1L) else 1
  partial <- array(fits$partial, c(data$most, 1L, 1L))
  .withAsymptoticVariance(
    .autoregression(data, fits$coefficients[[order + 1L]], variance, criteria, partial, ...), data
  )
}

ar.yw <- function(x, ...) UseMethod("ar.yw")

ar.yw.default <- function(x, aic = TRUE, order.max = NULL, na.action = na.fail, demean = TRUE, series = NULL,
                          ...) {
  series <- series %||% deparse1(substitute(x))
  data <- .autoregressionData(na.action(x), order.max, demean)
  if (data$most < 1L) stop("'order.max' must be >= 1")
  covariances <- .laggedProducts(data$values, data$most)
  if (NCOL(x) > 1L) return(.vectorYuleWalker(data, covariances, aic, "Yule-Walker", series, match.call()))
  if (covariances[1L] == 0) stop("zero-variance series")
  .fromRecursion(
    data, .durbinLevinson(c(covariances)), aic, demean, TRUE, "Yule-Walker", series, match.call()
  )
}

# From a matrix with a row for each response and the predictors side by side, lag after lag.
.byLag <- function(coefficients, names) {
  width <- nrow(coefficients)
  order <- ncol(coefficients) / width
  aperm(array(coefficients, c(width, width, order), list(names, names, seq_len(order))), c(3L, 1L, 2L))
}

.vectorYuleWalker <- function(data, covariances, aic, ...) {
  width <- ncol(data$values)
  names <- colnames(data$values)
  at <- function(lag) if (lag >= 0L) covariances[lag + 1L, , ] else t(covariances[1L - lag, , ])
  blockRow <- function(row) do.call(cbind, lapply(seq_len(data$most) - row, at))
  system <- do.call(rbind, lapply(seq_len(data$most), blockRow))
  fits <- lapply(0:data$most, function(order) {
    used <- seq_len(order * width)
    targets <- blockRow(0L)[, used, drop = FALSE]
    weights <- if (order) targets %*% solve(system[used, used]) else targets
    list(
      ar = .byLag(weights, names),
      variance = `dimnames<-`(at(0L) - tcrossprod(weights, targets), list(names, names))
    )
  })
  determinants <- vapply(fits, function(fit) det(fit$variance), 0)
  criteria <- data$observed * log(determinants) + 2 * (0:data$most) * width^2
  order <- .chosenOrder(criteria, aic)
  partial <- .byLag(do.call(cbind, lapply(fits[-1L], function(fit) fit$ar[nrow(fit$ar), , ])), names)
  variance <- fits[[order + 1L]]$variance * data$observed / (data$observed - width * (order + 1L))
  .autoregression(data, fits[[order + 1L]]$ar, variance, criteria, partial, ...)
}

# Burg (1968): each partial autocorrelation minimises the forward and backward errors together.
ar.burg <- function(x, ...) UseMethod("ar.burg")

ar.burg.default <- function(x, aic = TRUE, order.max = NULL, na.action = na.fail, demean = TRUE,
                            series = NULL, var.method = 1L, ...) {
  series <- series %||% deparse1(substitute(x))
  if (NCOL(x) > 1L) stop("Burg's method is not supported for several series")
  data <- .autoregressionData(na.action(x), order.max, demean)
  forward <- backward <- c(data$values)
  fits <- list(coefficients = list(numeric()), partial = numeric(), variances = mean(forward^2))
  for (order in seq_len(data$most)) {
    later <- forward[-1L]
    earlier <- backward[-length(backward)]
    partial <- fits$partial[order] <- 2 * sum(later * earlier) / sum(later^2 + earlier^2)
    forward <- later - partial * earlier
    backward <- earlier - partial * later
    fits$coefficients[[order + 1L]] <- .extendAutoregression(fits$coefficients[[order]], partial)
    recursive <- fits$variances[order] * (1 - partial^2)
    fits$variances[order + 1L] <- if (var.method == 1L) recursive else mean(forward^2 + backward^2) / 2
  }
  .fromRecursion(
    data, fits, aic, demean, FALSE, if (var.method == 1L) "Burg" else "Burg2", series, match.call()
  )
}

ar.mle <- function(x, aic = TRUE, order.max = NULL, na.action = na.fail, demean = TRUE, series = NULL, ...) {
  series <- series %||% deparse1(substitute(x))
  if (NCOL(x) > 1L) stop("MLE only implemented for univariate series")
  x <- na.action(x)
  orders <- 0:.autoregressionData(x, order.max, demean, 12L)$most
  fitOrder <- function(order) {
    arima(x, c(order, 0L, 0L), include.mean = demean, optim.control = list(reltol = 1e-12))
  }
  fits <- lapply(if (aic) orders else max(orders), fitOrder)
  criteria <- vapply(fits, `[[`, 0, "aic")
  best <- fits[[which.min(criteria)]]
  data <- .autoregressionData(x, max(orders), FALSE)
  if (demean) data$centres <- best$coef[["intercept"]]
  data$values <- data$values - data$centres
  fit <- .autoregression(data, best$model$phi, best$sigma2, criteria, NULL, "MLE", series, match.call())
  .withAsymptoticVariance(fit, data)
}

ar.ols <- function(x, aic = TRUE, order.max = NULL, na.action = na.fail, demean = TRUE, intercept = demean,
                   series = NULL, ...) {
  series <- series %||% deparse1(substitute(x))
  data <- .autoregressionData(na.action(x), order.max, demean)
  names <- colnames(data$values)
  responses <- seq_len(ncol(data$values))
  fits <- list()
  for (order in if (aic) 0:data$most else data$most) {
    lagged <- embed(data$values, order + 1L)
    design <- qr(cbind(if (intercept) 1, lagged[, -responses, drop = FALSE]))
    if (design$rank < ncol(design$qr)) {
      warning("model order: ", order, " singularities in the computation of the projection matrix")
      break
    }
    y <- `colnames<-`(lagged[, responses, drop = FALSE], names)
    variance <- crossprod(qr.resid(design, y)) / nrow(y)
    errors <- sqrt(outer(diag(variance), if (design$rank) diag(chol2inv(qr.R(design))) else numeric()))
    criterion <- nrow(data$values) * log(det(variance)) + 2 * length(errors)
    fits <- c(
      fits, list(list(weights = t(qr.coef(design, y)), errors = errors, variance = variance, aic = criterion))
    )
  }
  criteria <- vapply(fits, `[[`, 0, "aic")
  best <- fits[[which.min(criteria)]]
  lags <- function(values) .byLag(values[, seq_len(ncol(values)) > intercept, drop = FALSE], names)
  fit <- .autoregression(
    data, lags(best$weights), drop(best$variance), criteria, NULL, "Unconstrained LS", series, match.call(),
    if (intercept) best$weights[, 1L]
  )
  fit$asy.se.coef <- list(
    x.mean = if (intercept) best$errors[, 1L] else 0 * responses, ar = drop(lags(best$errors))
  )
  fit
}

print.ar <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
  .printCall(x$call)
  if (NCOL(x$var.pred) > 1L) {
    parts <- x[intersect(c("ar", "x.intercept", "var.pred"), names(x))]
    parts$ar <- aperm(x$ar, c(2L, 3L, 1L))
    print(parts, digits = digits)
    return(invisible(x))
  }
  if (x$order) {
    cat("Coefficients:\n")
    print.default(setNames(round(c(x$ar), digits), seq_len(x$order)), print.gap = 2L)
  }
  if (!is.null(x$x.intercept)) {
    shown <- lapply(c(x$x.intercept, x$asy.se.coef$x.mean), format, digits = digits)
    cat("\nIntercept: ", shown[[1L]], " (", shown[[2L]], ") \n", sep = "")
  }
  cat(
    "\nOrder selected ", x$order, "  sigma^2 estimated as  ", format(x$var.pred, digits = digits), "\n",
    sep = ""
  )
  invisible(x)
}

predict.ar <- function(object, newdata, n.ahead = 1L, se.fit = TRUE, ...) {
  if (n.ahead < 1L) stop("'n.ahead' must be at least 1")
  if (missing(newdata)) newdata <- eval.parent(str2lang(object$series))
  width <- NCOL(newdata)
  if (width != NCOL(object$var.pred)) stop("number of series in 'object' and 'newdata' do not match")
  weights <- matrix(aperm(array(object$ar, c(object$order, width, width)), c(2L, 3L, 1L)), width)
  path <- rbind(.centredColumns(.seriesMatrix(newdata), object$x.mean), matrix(0, n.ahead, width))
  future <- NROW(newdata) + seq_len(n.ahead)
  for (t in future) {
    path[t, ] <- weights %*% c(t(path[t - seq_len(object$order), ])) + object$x.intercept %||% 0
  }
  forecasts <- .continuing(
    .centredColumns(path, -object$x.mean)[future, , drop = width == 1L], .timesOf(newdata)
  )
  if (!se.fit) return(forecasts)
  if (width > 1L) {
    warning("'se.fit' not yet implemented for multivariate models")
    return(list(pred = forecasts, se = .withTimes(matrix(NA, n.ahead, width), tsp(forecasts))))
  }
  growth <- cumsum(c(1, ARMAtoMA(c(object$ar), lag.max = n.ahead)^2))[seq_len(n.ahead)]
  list(pred = forecasts, se = .withTimes(sqrt(c(object$var.pred) * growth), tsp(forecasts)))
}

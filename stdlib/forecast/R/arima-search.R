# Choosing an ARIMA model: Hyndman and Khandakar (2008). A candidate is c(p, q, P, Q, constant).

auto.arima <- function(y, d = NA, D = NA, max.p = 5, max.q = 5, max.P = 2, max.Q = 2, max.order = 5,
                       max.d = 2, max.D = 1, start.p = 2, start.q = 2, start.P = 1, start.Q = 1,
                       stationary = FALSE, seasonal = TRUE, ic = c("aicc", "aic", "bic"), stepwise = TRUE,
                       nmodels = 94, trace = FALSE, approximation = (length(x) > 150 || frequency(x) > 12),
                       method = NULL, xreg = NULL, test = c("kpss", "adf", "pp"), seasonal.test = "seas",
                       allowdrift = TRUE, allowmean = TRUE, lambda = NULL, biasadj = FALSE, parallel = FALSE,
                       num.cores = 2, x = y, ...) {
  if (NCOL(x) > 1L) stop("auto.arima can only handle univariate time series")
  x <- as.ts(x)
  lambda <- .chosenLambda(x, lambda, biasadj)
  values <- .transform(x, lambda)
  xreg <- .namedRegressors(xreg)
  size <- sum(!is.na(x))
  period <- if (seasonal) max(round(frequency(x)), 1) else 1
  errors <- if (is.null(xreg)) values else .like(residuals(lm(c(values) ~ xreg, na.action = na.exclude)), x)
  if (stationary) d <- D <- 0
  if (period == 1) D <- 0
  if (is.na(D)) D <- if (size <= 2 * period) 0 else nsdiffs(errors, test = seasonal.test, max.D = max.D)
  if (D > 0) errors <- diff(errors, period, D)
  if (is.na(d)) d <- ndiffs(errors, test = match.arg(test), max.d = max.d)
  if (.isConstant(if (d > 0) diff(errors, 1, d) else errors)) {
    return(.finishArima(.exactArima(values, xreg, d, D), x, .driftIf(d + D == 1, x), lambda, match.call()))
  }
  most <- c(pmin(c(max.p, max.q), size %/% 3), pmin(c(max.P, max.Q), size %/% (3 * period)) * (period > 1))
  most[1:2] <- ifelse(most[3:4] > 0, pmin(most[1:2], period - 1), most[1:2])
  most[5L] <- (allowdrift && d + D == 1) || (allowmean && d + D == 0)
  problem <- list(values = values, xreg = xreg, d = d, D = D, period = period, size = size, trace = trace,
                  ic = if (size <= 3L) "aic" else match.arg(ic), method = method, options = list(...))
  if (approximation && trace) cat("\n Fitting models using approximations to speed things up...\n")
  offset <- if (approximation) .likelihoodOffset(problem)
  try_model <- function(candidate) .tryArima(problem, candidate, offset)
  start <- pmin(c(start.p, start.q, start.P, start.Q, 1), most, if (size < 10L) c(1, 1, 0, 0, 1) else Inf)
  fits <- if (stepwise) {
    .stepwiseFits(try_model, start, most, nmodels)
  } else {
    .allFits(try_model, most, max.order)
  }
  best <- .bestArima(problem, fits, approximation)
  if (trace) cat(if (!stepwise) "\n\n", "\n\n Best model: ", best$label, " \n\n", sep = "")
  .finishArima(best$fit, x, best$xreg, lambda, match.call())
}

.driftIf <- function(is_wanted, x) if (is_wanted) cbind(drift = seq_along(x))

# For a series that differencing makes constant.
.exactArima <- function(x, xreg, d, D) {
  if (!is.null(xreg)) stop("the regressors leave nothing to model", call. = FALSE)
  lag <- if (D > 0) frequency(x) else 1
  constant <- if (d + D == 0) {
    mean(x, na.rm = TRUE)
  } else {
    if (d + D == 1) mean(diff(x, lag), na.rm = TRUE) / lag
  }
  fit <- suppressWarnings(arima(x, c(0, d, 0), c(0, D, 0), .driftIf(d + D == 1, x), fixed = constant))
  .withCriteria(fit, sum(!is.na(x)))
}

# What makes a conditional sum of squares comparable with a likelihood.
.likelihoodOffset <- function(problem) {
  fit <- arima(problem$values, c(0, problem$d, 0), c(0, problem$D, 0), problem$xreg)
  -2 * fit$loglik - problem$size * log(fit$sigma2)
}

.hasRootNearUnitCircle <- function(fit) {
  smallest <- function(terms) {
    degree <- max(0L, which(abs(terms) > 1e-8))
    if (degree == 0L) Inf else min(Mod(polyroot(c(1, terms[seq_len(degree)]))))
  }
  min(smallest(-fit$model$phi), smallest(fit$model$theta)) < 1.01
}

.tryArima <- function(problem, candidate, offset = NULL) {
  differences <- problem$d + problem$D
  order <- c(candidate[1L], problem$d, candidate[2L])
  seasonal <- list(order = c(candidate[3L], problem$D, candidate[4L]), period = problem$period)
  xreg <- if (candidate[5L] && differences == 1) {
    cbind(drift = seq_along(problem$values), problem$xreg)
  } else {
    problem$xreg
  }
  method <- problem$method %||% if (is.null(offset)) "CSS-ML" else "CSS"
  fitting <- function(...) {
    arima(problem$values, order, seasonal, xreg, candidate[5L] == 1, method = method, ...)
  }
  fit <- tryCatch(suppressWarnings(do.call(fitting, problem$options)), error = function(failure) NULL)
  score <- Inf
  if (!is.null(fit)) {
    fit <- .withCriteria(fit, problem$size, offset %||% 0)
    is_sound <- !.hasRootNearUnitCircle(fit) &&
      (length(fit$var.coef) == 0L || isTRUE(all(diag(fit$var.coef) >= 0)))
    if (is_sound && !is.na(fit[[problem$ic]])) score <- fit[[problem$ic]]
  }
  constant <- .constantLabel(differences, candidate[5L]) %||% ""
  label <- sprintf("%s %-18s", .ordersLabel(c(order, seasonal$order, problem$period)), constant)
  if (problem$period > 1 && all(seasonal$order == 0)) {
    label <- sub(" ", strrep(" ", 11 + nchar(problem$period) - 1), label)
  }
  if (!is.null(problem$xreg)) label <- paste("Regression with", sub(" *(with.*)?$", "", label), "errors")
  if (problem$trace) cat("\n", label, ":", score)
  list(fit = fit, score = score, candidate = candidate, xreg = xreg, label = label)
}

.stepwiseFits <- function(try_model, start, most, limit) {
  fits <- list()
  best <- Inf
  improves <- function(candidate) {
    key <- paste(candidate, collapse = " ")
    if (any(candidate < 0 | candidate > most) || key %in% names(fits) || length(fits) >= limit) return(FALSE)
    fits[[key]] <<- try_model(candidate)
    is_better <- fits[[key]]$score < best
    if (is_better) best <<- fits[[key]]$score
    is_better
  }
  current <- start
  for (candidate in list(start, c(0, 0, 0, 0, 1), c(1, 0, 1, 0, 1), c(0, 1, 0, 1, 1))) {
    if (improves(pmin(candidate, most))) current <- pmin(candidate, most)
  }
  # The original goes on from here with the constant, even if the model without it is the best so far.
  if (improves(numeric(5L))) current[1:4] <- 0
  pairs <- rbind(c(-1, 0), c(0, -1), c(1, 0), c(0, 1), c(-1, -1), c(-1, 1), c(1, -1), c(1, 1))
  moves <- asplit(rbind(cbind(0, 0, pairs, 0), cbind(pairs, 0, 0, 0), c(0, 0, 0, 0, -1), c(0, 0, 0, 0, 1)),
                  1L)
  repeat {
    move <- Find(function(move) improves(current + c(move)), moves)
    if (is.null(move)) return(fits)
    current <- current + c(move)
  }
}

.allFits <- function(try_model, most, max.order) {
  grid <- unname(as.matrix(expand.grid(lapply(rev(most), seq, from = 0))))[, 5:1, drop = FALSE]
  lapply(which(rowSums(grid[, 1:4, drop = FALSE]) <= max.order), function(row) try_model(grid[row, ]))
}

.bestArima <- function(problem, fits, is_approximate) {
  if (is_approximate && problem$trace) {
    cat("\n\n Now re-fitting the best model(s) without approximations...\n")
  }
  for (found in fits[order(vapply(fits, `[[`, 0, "score"))]) {
    if (is_approximate) found <- .tryArima(problem, found$candidate)
    if (found$score < Inf) return(found)
  }
  stop("No suitable ARIMA model found", call. = FALSE)
}

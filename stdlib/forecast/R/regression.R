# Linear models with a trend and seasons.

.seasonAt <- function(x, positions) (cycle(x)[1L] + positions - 2) %% frequency(x) + 1

.timeTerms <- function(x, positions) {
  list2DF(list(trend = positions, season = factor(.seasonAt(x, positions), seq_len(frequency(x)))))
}

tslm <- function(formula, data, subset, lambda = NULL, biasadj = FALSE, ...) {
  formula <- as.formula(formula)
  table <- if (!missing(data)) as.list(as.data.frame(data))
  x <- eval(formula[[2L]], if (!missing(data) && is.list(data)) data else table, environment(formula))
  if (!missing(data) && is.ts(data)) x <- .like(x, data)
  if (!is.ts(x)) stop("Not time series data, use lm()")
  if ("season" %in% all.vars(formula) && frequency(x) == 1) {
    stop("Non-seasonal data cannot be modelled using a seasonal factor")
  }
  formula <- formula(terms(formula, data = table))
  times <- .timeTerms(x, seq_along(x))
  frame <- model.frame(formula, c(table, times[setdiff(names(times), names(table))]), na.action = na.pass)
  lambda <- .chosenLambda(x, lambda, biasadj)
  frame[[1L]] <- as.vector(.transform(x, lambda))
  if (!missing(subset)) frame[[1L]][!eval(substitute(subset), table, parent.frame())] <- NA
  fit <- lm(na.exclude(frame), ...)
  fit$residuals <- .like(residuals(fit), x)
  fit$fitted.values <- .like(fitted(fit), x)
  if (anyNA(fit$residuals)) {
    fit[c("residuals", "fitted.values")] <- lapply(fit[c("residuals", "fitted.values")], function(part) {
      part[!is.na(part)]
    })
  }
  fit[c("call", "x", "method")] <- list(match.call(), x, "Linear regression model")
  fit$lambda <- lambda
  structure(fit, class = c("tslm", "lm"))
}

fitted.tslm <- function(object, ...) {
  .like(.untransform(napredict(object$na.action, object$fitted.values), object$lambda), object$x)
}

residuals.tslm <- function(object, type = c("innovation", "response", "deviance", "working", "pearson"),
                           ...) {
  if (match.arg(type) == "response") return(object$x - fitted(object))
  .like(naresid(object$na.action, object$residuals), object$x)
}

.plainLm <- function(model) {
  model[c("residuals", "fitted.values")] <- lapply(model[c("residuals", "fitted.values")], as.vector)
  structure(model, class = "lm")
}

summary.tslm <- function(object, ...) summary(.plainLm(object), ...)

forecast.lm <- function(object, newdata, h = 10, level = c(80, 95), fan = FALSE, lambda = object$lambda,
                        biasadj = attr(lambda, "biasadj"), ...) {
  x <- getResponse(object)
  if (missing(newdata) && !is.ts(x)) stop("newdata argument must be provided")
  future <- if (!missing(newdata)) as.data.frame(newdata)
  if (!is.null(future)) h <- nrow(future)
  if (!missing(newdata) && is.null(dim(newdata)) && !is.list(newdata)) {
    names(future) <- setdiff(all.vars(delete.response(terms(object))), c("trend", "season"))[1L]
  }
  future <- as.list(future)
  if (is.ts(x)) future <- modifyList(as.list(.timeTerms(x, length(x) + seq_len(h))), future)
  model <- .withFutureFourier(.plainLm(object), h)
  predicted <- predict(model, future, se.fit = TRUE)
  if (length(predicted$fit) != h) stop("Variables not found in newdata")
  level <- .levels(level, fan)
  se <- sqrt(predicted$se.fit^2 + predicted$residual.scale^2)
  limits <- .symmetricLimits(predicted$fit, se, level, function(p) qt(p, predicted$df))
  known <- list(x = x, fitted = fitted(object), residuals = residuals(object))
  result <- .newForecast("Linear regression model", known, predicted$fit, limits, level, lambda, biasadj)
  result$model <- object
  result
}

# Fourier terms in a formula are continued into the future.
.withFutureFourier <- function(model, h) {
  continued <- function(term) {
    if (is.call(term) && identical(term[[1L]], quote(fourier))) `$<-`(term, "h", h) else term
  }
  attr(model$terms, "predvars") <- as.call(lapply(attr(model$terms, "predvars"), continued))
  model
}

CV <- function(obj) {
  errors <- as.vector(obj$residuals)
  size <- length(errors)
  count <- obj$rank + 1
  aic <- size * log(sum(errors^2) / size) + 2 * count
  c(CV = mean((errors / (1 - hat(obj$qr)))^2), AIC = aic,
    AICc = aic + 2 * count * (count + 1) / (size - count - 1), BIC = aic + count * (log(size) - 2),
    AdjR2 = summary(obj)$adj.r.squared)
}

.seasonNames <- function(period) {
  if (period == 12) month.abb else paste0(if (period == 4) "Q" else "S", seq_len(period))
}

.positions <- function(x, h) if (is.null(h)) seq_len(NROW(x)) else NROW(x) + seq_len(h)

seasonaldummy <- function(x, h = NULL) {
  if (frequency(x) == 1) stop("Non-seasonal time series")
  seasons <- seq_len(frequency(x) - 1)
  `colnames<-`(outer(.seasonAt(x, .positions(x, h)), seasons, "==") + 0,
               .seasonNames(frequency(x))[seasons])
}

fourier <- function(x, K, h = NULL) {
  periods <- .periodsOf(x)
  if (length(K) != length(periods)) stop("Number of periods does not match number of orders")
  if (any(2 * K > periods)) stop("K must be not be greater than period/2")
  harmonics <- sequence(K)
  periods <- rep(periods, K)
  rates <- 2 * harmonics / periods
  turns <- outer(.positions(x, h), rates)
  terms <- matrix(rbind(sinpi(turns), cospi(turns)), nrow(turns))
  colnames(terms) <- paste0(c("S", "C"), rep(paste0(harmonics, "-", round(periods)), each = 2L))
  # Periods may share a harmonic, and the sine of half a turn is always zero.
  terms[, rep(!duplicated(rates), each = 2L) & rbind(rates != 1, TRUE), drop = FALSE]
}

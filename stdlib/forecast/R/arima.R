# ARIMA models with drift, transformations and the corrected criterion, on top of stats::arima.

.namedRegressors <- function(xreg) {
  if (is.null(xreg)) return(NULL)
  if (!is.numeric(xreg)) stop("xreg should be a numeric matrix or a numeric vector", call. = FALSE)
  labels <- colnames(xreg) %||% if (NCOL(xreg) == 1L) "xreg" else paste0("xreg", seq_len(ncol(xreg)))
  matrix(xreg, NROW(xreg), dimnames = list(NULL, labels))
}

.withCriteria <- function(fit, size, offset = NA) {
  size <- size - fit$arma[6L] - fit$arma[7L] * fit$arma[5L]
  count <- sum(fit$mask) + 1
  if (is.na(fit$aic)) fit$aic <- offset + size * log(fit$sigma2) + 2 * count
  fit$bic <- fit$aic + count * (log(size) - 2)
  fit$aicc <- fit$aic + 2 * count * (count + 1) / (size - count - 1)
  fit$sigma2 <- sum(fit$residuals^2, na.rm = TRUE) / (size - count + 1)
  fit
}

.finishArima <- function(fit, x, xreg, lambda, call) {
  fit[c("call", "series", "x")] <- list(call, deparse1(call$y %||% call$x), x)
  fit$xreg <- xreg
  fit$lambda <- lambda
  one_step <- as.vector(.transform(x, lambda)) - as.vector(fit$residuals)
  fit$fitted <- .like(.untransform(one_step, lambda, attr(lambda, "biasadj"), fit$sigma2), x)
  structure(fit, class = c("fc_model", "forecast_ARIMA", "ARIMA", "Arima"))
}

Arima <- function(y, order = c(0, 0, 0), seasonal = c(0, 0, 0), xreg = NULL, include.mean = TRUE,
                  include.drift = FALSE, include.constant = NULL, lambda = model$lambda,
                  biasadj = attr(lambda, "biasadj"), method = c("CSS-ML", "ML", "CSS"), model = NULL, x = y,
                  ...) {
  x <- as.ts(x)
  lambda <- .chosenLambda(x, lambda, biasadj)
  xreg <- .namedRegressors(xreg)
  if (!is.null(model)) return(.reapplyArima(model, x, xreg, lambda, match.call()))
  if (!is.list(seasonal)) seasonal <- list(order = if (frequency(x) > 1) seasonal else c(0, 0, 0))
  differences <- order[2L] + seasonal$order[2L]
  if (!is.null(include.constant)) {
    include.mean <- include.constant
    include.drift <- include.constant && differences == 1
  }
  if (include.drift && differences > 1) {
    warning("No drift term fitted as the order of difference is 2 or more.")
  }
  if (include.drift && differences <= 1) xreg <- cbind(drift = seq_along(x), xreg)
  fit <- arima(.transform(x, lambda), order, seasonal, xreg, include.mean, method = match.arg(method), ...)
  .finishArima(.withCriteria(fit, sum(!is.na(x))), x, xreg, lambda, match.call())
}

.reapplyArima <- function(model, x, xreg, lambda, call) {
  if ("drift" %in% names(model$coef)) {
    xreg <- cbind(drift = (as.vector(time(x)) - tsp(model$x)[1L]) * frequency(model$x) + 1, xreg)
  }
  if (length(colnames(xreg)) != length(colnames(model$xreg))) {
    stop("Number of regressors does not match fitted model")
  }
  arma <- model$arma
  fit <- arima(.transform(x, lambda), arma[c(1L, 6L, 2L)],
               list(order = arma[c(3L, 7L, 4L)], period = arma[5L]), xreg, "intercept" %in% names(model$coef),
               fixed = model$coef)
  fit <- .withCriteria(fit, sum(!is.na(x)))
  fit$var.coef <- 0 * model$var.coef
  fit[c("sigma2", "mask")] <- model[c("sigma2", "mask")]
  .finishArima(fit, x, xreg, lambda, call)
}

is.Arima <- function(x) inherits(x, "Arima")

arimaorder <- function(object) {
  orders <- setNames(object$arma[c(1L, 6L, 2L, 3L, 7L, 4L, 5L)], c("p", "d", "q", "P", "D", "Q", "Frequency"))
  if (orders[7L] > 1L && any(orders[4:6] > 0L)) orders else orders[1:3]
}

.ordersLabel <- function(orders) {
  label <- sprintf("ARIMA(%s)", paste(orders[1:3], collapse = ","))
  if (any(orders[4:6] > 0, na.rm = TRUE)) {
    sprintf("%s(%s)[%s]", label, paste(orders[4:6], collapse = ","), orders[7L])
  } else {
    label
  }
}

.constantLabel <- function(differences, has_constant) {
  if (differences > 0) return(if (has_constant) "with drift")
  if (has_constant) "with non-zero mean" else "with zero mean"
}

as.character.Arima <- function(x, ...) {
  label <- .ordersLabel(arimaorder(x))
  terms <- names(x$coef)[seq_along(x$coef) > sum(x$arma[1:4])]
  if (!all(terms %in% c("intercept", "drift"))) return(paste("Regression with", label, "errors"))
  differences <- if ("drift" %in% terms) 1 else sum(x$arma[6:7])
  paste(c(label, .constantLabel(differences, length(terms) > 0L)), collapse = " ")
}

print.forecast_ARIMA <- function(x, digits = max(3, getOption("digits") - 3), ...) {
  cat("Series:", x$series, "\n")
  cat(as.character(x), "\n")
  if (!is.null(x$lambda)) cat("Box Cox transformation: lambda=", x$lambda, "\n")
  if (length(x$coef) > 0L) {
    cat("\nCoefficients:\n")
    table <- round(x$coef, digits)
    if (is.null(x$xreg) && any(x$mask)) {
      names(table)[names(table) == "intercept"] <- "mean"
    }
    if (NROW(x$var.coef) > 0L) {
      table <- rbind(table, s.e. = replace(0 * table, x$mask, round(sqrt(diag(x$var.coef)), digits)),
                     deparse.level = 0)
    }
    print.default(table, print.gap = 2)
  }
  cat("\nsigma^2 = ", format(x$sigma2, digits = digits), ":  log likelihood = ", format(round(x$loglik, 2)),
      "\n", sep = "")
  shown <- function(value) format(round(value, 2))
  if (!is.na(x$aic)) {
    cat("AIC=", shown(x$aic), "   AICc=", shown(x$aicc), "   BIC=", shown(x$bic), "\n", sep = "")
  }
  invisible(x)
}

summary.Arima <- function(object, ...) `class<-`(object, c("summary.Arima", class(object)))

print.summary.Arima <- function(x, ...) .printTrainingErrors(NextMethod())

# A fit by stats::arima does not keep its series, so that is looked up by name.
.withSeries <- function(model) {
  if (!is.null(model[["x"]])) return(model)
  model$x <- as.ts(eval(str2lang(model$series), globalenv()))
  model$fitted <- model$x - model$residuals
  model
}

fitted.Arima <- function(object, h = 1, ...) {
  model <- .withSeries(object)
  if (h == 1) return(model$fitted)
  if (any(colnames(model$xreg) != "drift")) stop("'h' is not supported for a model with regressors")
  .fittedAhead(model$x, h, function(past) Arima(past, model = model))
}

residuals.forecast_ARIMA <- function(object, type = c("innovation", "response", "regression"), ...) {
  .refuseInDots("h")
  type <- match.arg(type)
  if (type != "regression") return(residuals.forecast(object, type))
  .transform(object$x, object$lambda) - .regressionPart(object, object$xreg, length(object$x))
}

.regressionPart <- function(model, xreg, size) {
  slopes <- model$coef[seq_along(model$coef) > sum(model$arma[1:4])]
  if ("intercept" %in% names(slopes)) xreg <- cbind(rep(1, size), xreg)
  if (length(colnames(xreg) %||% seq_len(NCOL(xreg) * !is.null(xreg))) != length(slopes)) {
    stop("Number of regressors does not match fitted model", call. = FALSE)
  }
  if (length(slopes) > 0L) as.vector(xreg %*% slopes) else 0
}

forecast.Arima <- function(object, h = .usualHorizon(object$arma[5L]), level = c(80, 95), fan = FALSE,
                           xreg = NULL, lambda = object$lambda, biasadj = attr(lambda, "biasadj"),
                           simulate = FALSE, bootstrap = FALSE, ...) {
  if (simulate || bootstrap) stop("simulated intervals are supported only for ets()")
  model <- .withSeries(object)
  xreg <- .namedRegressors(xreg)
  if (!is.null(xreg)) h <- nrow(xreg)
  if (is.null(xreg) && any(colnames(model$xreg) != "drift")) stop("No regressors provided")
  if ("drift" %in% names(model$coef)) {
    xreg <- cbind(drift = model$xreg[nrow(model$xreg), "drift"] + seq_len(h), xreg)
  }
  predicted <- KalmanForecast(h, model$model)
  mean <- predicted$pred + .regressionPart(model, xreg, h)
  level <- .levels(level, fan)
  limits <- .symmetricLimits(mean, sqrt(predicted$var * model$sigma2), level)
  .newForecast(as.character(model), model, mean, limits, level, lambda, biasadj)
}

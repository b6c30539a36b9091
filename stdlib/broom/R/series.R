# Time series and their models.

tidy.ts <- function(x, ...) {
  index <- rep(c(time(x)), each = NCOL(x))
  .table(list(index = index, series = if (NCOL(x) > 1) rep(colnames(x), NROW(x)), value = c(t(x))))
}

tidy.Arima <- function(x, conf.int = FALSE, conf.level = 0.95, ...) {
  estimates <- cbind(coef(x), replace(NA * coef(x), x$mask, sqrt(diag(x$var.coef))))
  .coefficientTable(estimates, intervals = if (conf.int) .intervalsOf(estimates, conf.level))
}

glance.Arima <- function(x, ...) .table(list(sigma = sqrt(x$sigma2)), .criteria(x), list(nobs = nobs(x)))

augment.decomposed.ts <- function(x, ...) {
  adjusted <- if (x$type == "additive") x$x - x$seasonal else x$x / x$seasonal
  parts <- list(.seasonal = x$seasonal, .trend = x$trend, .remainder = x$random, .seasadj = adjusted)
  .table(lapply(parts, as.vector))
}

augment.stl <- function(x, data = NULL, weights = TRUE, ...) {
  parts <- .columnsOf(unclass(x$time.series), c(".seasonal", ".trend", ".remainder"))
  .table(parts, list(.weight = if (weights) x$weights, .seasadj = parts$.trend + parts$.remainder))
}

tidy.spec <- function(x, ...) .table(x[c("freq", "spec")])
tidy.acf <- function(x, ...) .table(list(lag = c(x$lag), acf = c(x$acf)))

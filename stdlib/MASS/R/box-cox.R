# The profile likelihood of a power transformation of the response (Box and Cox 1964).

boxcox <- function(object, ...) UseMethod("boxcox")

boxcox.formula <- function(object, lambda = seq(-2, 2, 1 / 10), plotit = TRUE, ...) {
  .refuseInDots("subset", "weights")
  fit <- lm(object, data = list(...)$data, y = TRUE)
  profile <- function(..., data) boxcox.default(fit, lambda, plotit, ...)
  profile(...)
}

boxcox.default <- function(object, lambda = seq(-2, 2, 1 / 10), plotit = TRUE,
                           interp = plotit && length(lambda) < 100, eps = 1 / 50, xlab = expression(lambda),
                           ylab = "log-Likelihood", ...) {
  response <- object$y %||% model.response(model.frame(object))
  if (any(response <= 0)) stop("response variable must be positive")
  logs <- log(response) - mean(log(response))
  loglik <- vapply(lambda, function(power) {
    scaled <- power * logs
    transformed <- if (abs(power) > eps) {
      expm1(scaled) / power
    } else {
      logs * (1 + scaled / 2 + scaled^2 / 6 + scaled^3 / 24)
    }
    -length(logs) / 2 * log(sum(qr.resid(object$qr, transformed)^2))
  }, 0)
  profile <- if (interp) spline(lambda, loglik, n = 100) else list(x = lambda, y = loglik)
  if (!plotit) return(profile)
  .plotProfile(profile, xlab, ylab)
  invisible(profile)
}

.plotProfile <- function(profile, xlab, ylab) {
  x <- profile$x
  y <- profile$y
  cutoff <- max(y) - qchisq(0.95, 1) / 2
  plot(x, y, type = "l", xlab = xlab, ylab = ylab, ylim = range(y, cutoff))
  limits <- par("usr")
  abline(h = cutoff, lty = 3)
  text(x[1L], cutoff, " 95%", adj = c(0, -0.5))
  before <- which(diff(y > cutoff) != 0)
  crossings <- x[before] + (cutoff - y[before]) * diff(x)[before] / diff(y)[before]
  peak <- setdiff(which.max(y), c(1L, length(y)))
  marks <- c(crossings, x[peak])
  if (length(marks) > 0L) segments(marks, limits[3L], marks, c(rep(cutoff, length(before)), y[peak]), lty = 3)
}

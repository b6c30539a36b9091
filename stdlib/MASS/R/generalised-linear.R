# Further estimates from a generalised linear model.

# The dose at which the response has each probability, with its error by the delta method.
dose.p <- function(obj, cf = 1:2, p = 0.5) {
  line <- unname(coef(obj)[cf])
  doses <- setNames((family(obj)$linkfun(p) - line[1L]) / line[2L], paste0("p = ", format(p), ":"))
  slopes <- cbind(1, doses) / line[2L]
  errors <- sqrt(rowSums(slopes %*% vcov(obj)[cf, cf] * slopes))
  structure(doses, SE = as.matrix(errors), p = p, class = "glm.dose")
}

print.glm.dose <- function(x, ...) {
  print(cbind(Dose = c(unclass(x)), SE = c(attr(x, "SE"))), ...)
  invisible(x)
}

# Maximum likelihood by Newton's method, from the approximation of Greenwood and Durand (1960).
gamma.shape <- function(object, it.lim = 10, eps.max = .Machine$double.eps^0.25) {
  weights <- object$prior.weights
  ratios <- object$y / object$fitted.values
  spread <- object$deviance / object$df.residual
  shape <- (6 + 2 * spread) / (spread * (6 + spread))
  for (round in seq_len(it.lim)) {
    score <- sum(weights * (1 + log(weights * shape * ratios) - ratios - digamma(weights * shape)))
    information <- sum(weights * (weights * trigamma(weights * shape) - 1 / shape))
    shape <- shape + score / information
    if (abs(score / information) <= eps.max) break
  }
  if (abs(score / information) > eps.max) warning("iteration limit reached")
  structure(list(alpha = shape, SE = sqrt(1 / information)), class = "gamma.shape")
}

gamma.dispersion <- function(object, ...) 1 / gamma.shape(object, ...)$alpha

print.gamma.shape <- function(x, ...) {
  print(matrix(c(x$alpha, x$SE), dimnames = list(c("Alpha:", "SE:"), "")), ...)
  invisible(x)
}

# Contrasts whose coefficients are the differences between successive levels.
contr.sdif <- function(n, contrasts = TRUE) {
  levels <- if (is.numeric(n) && length(n) == 1L) seq_len(n) else n
  count <- length(levels)
  if (count < 2L) stop("invalid number of levels")
  if (!contrasts) return(`dimnames<-`(diag(count), list(levels, levels)))
  coding <- outer(seq_len(count), seq_len(count - 1L), function(level, step) step / count - (level <= step))
  `dimnames<-`(coding, list(levels, paste(levels[-1L], levels[-count], sep = "-")))
}

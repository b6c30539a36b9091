# Powers that make data more nearly normal (Box and Cox 1964; Yeo and Johnson 2000).

.scaledPower <- function(x, lambda) if (abs(lambda) <= 1e-6) log(x) else (x^lambda - 1) / lambda

# Each family gives the transformed values and the base whose power is their derivative.
.powerFamilies <- list(
  bcPower = list(
    transform = function(x, lambda) {
      if (any(x <= 0, na.rm = TRUE)) stop("First argument must be strictly positive.", call. = FALSE)
      .scaledPower(x, lambda)
    },
    base = identity
  ),
  yjPower = list(
    transform = function(x, lambda) {
      ifelse(x >= 0, .scaledPower(abs(x) + 1, lambda), -.scaledPower(abs(x) + 1, 2 - lambda))
    },
    base = function(x) (abs(x) + 1)^sign(x)
  )
)

.powerFunction <- function(family) {
  function(U, lambda, jacobian.adjusted = FALSE) {
    one <- function(x, lambda) {
      slope <- if (jacobian.adjusted) exp((lambda - 1) * mean(log(family$base(x)), na.rm = TRUE)) else 1
      family$transform(x, lambda) / slope
    }
    if (is.null(dim(U))) return(one(U, unname(lambda)))
    for (column in seq_len(ncol(U))) U[, column] <- one(U[, column], rep_len(lambda, column)[[column]])
    `colnames<-`(U, paste0(colnames(U) %||% paste0("Z", seq_len(ncol(U))), "^", round(lambda, 2)))
  }
}

bcPower <- .powerFunction(.powerFamilies$bcPower)

yjPower <- .powerFunction(.powerFamilies$yjPower)

.powerLikelihood <- function(problem, lambda) {
  transformed <- .powerFunction(.powerFamilies[[problem$family]])(problem$y, lambda, TRUE)
  errors <- qr.resid(problem$xqr, transformed * problem$roots)
  -nrow(errors) / 2 * log(det(crossprod(errors) / nrow(errors)))
}

.powerProblem <- function(object, label, data) {
  if (!inherits(object, c("lm", "formula"))) {
    y <- na.omit(as.matrix(object))
    if (is.null(dim(object))) colnames(y) <- label
    return(list(y = y, xqr = qr(rep(1, nrow(y))), roots = 1))
  }
  frame <- if (inherits(object, "lm")) model.frame(object) else model.frame(object, data)
  roots <- sqrt(model.weights(frame) %||% 1)
  list(y = as.matrix(model.response(frame)), xqr = qr(model.matrix(terms(frame), frame) * roots),
       roots = roots)
}

# The most familiar power that is within the confidence interval.
.roundedPower <- function(lambda, error) {
  familiar <- c(1, 0, -1, 0.5, 0.33, -0.5, -0.33, 2, -2)
  c(familiar[abs(familiar - lambda) <= 1.96 * error], lambda)[1L]
}

powerTransform <- function(object, family = c("bcPower", "yjPower"), data = NULL) {
  problem <- c(.powerProblem(object, deparse1(substitute(object)), data), family = match.arg(family))
  alone <- function(column) {
    single <- replace(problem, "y", list(problem$y[, column, drop = FALSE]))
    optimize(function(lambda) -.powerLikelihood(single, lambda), c(-3, 3))$minimum
  }
  start <- vapply(seq_len(ncol(problem$y)), alone, 0)
  best <- optim(start, function(lambda) -.powerLikelihood(problem, lambda), method = "L-BFGS-B",
                hessian = TRUE)
  lambda <- setNames(best$par, colnames(problem$y) %||% paste0("Y", seq_along(start)))
  covariance <- solve(best$hessian)
  rounded <- mapply(.roundedPower, lambda, sqrt(diag(covariance)))
  estimates <- list(value = -best$value, lambda = lambda, roundlam = rounded, invHess = covariance)
  structure(c(estimates, problem), class = "powerTransform")
}

coef.powerTransform <- function(object, round = FALSE, ...) if (round) object$roundlam else object$lambda

vcov.powerTransform <- function(object, ...) `dimnames<-`(object$invHess, rep(list(names(object$lambda)), 2L))

print.powerTransform <- function(x, ...) {
  cat("Estimated transformation", ngettext(length(x$lambda), "parameter", "parameters"), "\n")
  print(x$lambda)
  invisible(x)
}

testTransform <- function(object, lambda = rep(1, length(object$lambda))) {
  lambda <- rep_len(lambda, length(object$lambda))
  statistic <- 2 * (object$value - .powerLikelihood(object, lambda))
  data.frame(
    LRT = statistic, df = length(lambda), pval = format.pval(1 - pchisq(statistic, length(lambda))),
    row.names = sprintf("LR test, lambda = (%s)", paste(round(lambda, 2), collapse = " "))
  )
}

summary.powerTransform <- function(object, ...) {
  margin <- 1.96 * sqrt(diag(object$invHess))
  result <- cbind(object$lambda, object$roundlam, object$lambda - margin, object$lambda + margin)
  colnames(result) <- c("Est Power", "Rounded Pwr", "Wald Lwr Bnd", "Wald Upr Bnd")
  aim <- ngettext(length(margin), "Transformation to Normality", "Transformations to Multinormality")
  tests <- rbind(testTransform(object, 0), testTransform(object, 1))
  summary <- list(label = paste(object$family, aim), result = result, tests = tests, family = object$family)
  structure(summary, class = "summary.powerTransform")
}

print.summary.powerTransform <- function(x, digits = 4, ...) {
  count <- nrow(x$result)
  cat(x$label, "\n")
  print(round(x$result, digits))
  subject <- ngettext(count, "parameter is", "parameters are")
  meaning <- ngettext(count, " (log transformation)\n", " (all log transformations)\n")
  isBoxCox <- x$family == "bcPower"
  cat("\n", if (!isBoxCox) " ", "Likelihood ratio test that ", if (!isBoxCox && count > 1L) "all ",
      "transformation ", subject, " equal to 0\n", if (isBoxCox) meaning, sep = "")
  print(x$tests[1L, ])
  if (!isBoxCox) return(invisible(x))
  cat("\nLikelihood ratio test that no", ngettext(count, "transformation is", "transformations are"),
      "needed\n")
  print(x$tests[2L, ])
  invisible(x)
}

logit <- function(p, percents = max(p, na.rm = TRUE) > 1, adjust = NULL) {
  if (percents) p <- p / 100
  if (any(p < 0 | p > 1, na.rm = TRUE)) stop("p must be in the range 0 to ", if (percents) 100 else 1)
  if (is.null(adjust) && any(p %in% 0:1)) {
    warning("proportions remapped to (0.025, 0.975)")
    adjust <- 0.025
  }
  qlogis(0.5 + (1 - 2 * (adjust %||% 0)) * (p - 0.5))
}

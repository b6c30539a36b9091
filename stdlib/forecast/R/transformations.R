# Box and Cox (1964), with the sign kept for negative values as in Bickel and Doksum (1981).

BoxCox <- function(x, lambda) {
  if (identical(lambda, "auto")) lambda <- BoxCox.lambda(x, lower = -0.9)
  if (lambda < 0) x[x < 0] <- NA
  structure(if (lambda == 0) log(x) else (sign(x) * abs(x)^c(lambda) - 1) / c(lambda), lambda = lambda)
}

InvBoxCox <- function(x, lambda, biasadj = FALSE, fvar = NULL) {
  lambda <- c(lambda)
  if (lambda < 0) x[x > -1 / lambda] <- NA
  result <- if (lambda == 0) exp(x) else sign(x * lambda + 1) * abs(x * lambda + 1)^(1 / lambda)
  attr(result, "lambda") <- NULL
  if (!isTRUE(biasadj)) return(result)
  if (is.null(fvar)) stop("fvar must be provided when biasadj=TRUE")
  result * (1 + 0.5 * fvar * (1 - lambda) / result^(2 * lambda))
}

.chosenLambda <- function(x, lambda, biasadj) {
  if (identical(lambda, "auto")) lambda <- BoxCox.lambda(x, lower = -0.9)
  if (!is.null(lambda)) structure(c(lambda), biasadj = isTRUE(biasadj))
}

.transform <- function(x, lambda) if (is.null(lambda)) x else `attr<-`(BoxCox(x, lambda), "lambda", NULL)

.untransform <- function(x, lambda, biasadj = FALSE, variance = NULL) {
  if (is.null(lambda)) x else InvBoxCox(x, lambda, biasadj, variance)
}

# Guerrero (1993): the power that makes the spread of each season's worth of data most alike.
BoxCox.lambda <- function(x, method = c("guerrero", "loglik"), lower = -1, upper = 2) {
  if (any(x <= 0, na.rm = TRUE)) lower <- max(lower, 0)
  if (length(x) <= 2 * frequency(x)) return(1)
  if (match.arg(method) == "loglik") return(.likeliestLambda(as.ts(x), seq(lower, upper, by = 0.05)))
  period <- round(max(2, frequency(x)))
  groups <- matrix(tail(as.vector(x), length(x) %/% period * period), period)
  means <- colMeans(groups, na.rm = TRUE)
  spreads <- apply(groups, 2L, sd, na.rm = TRUE)
  variation <- function(lambda) {
    ratios <- spreads / means^(1 - lambda)
    sd(ratios, na.rm = TRUE) / mean(ratios, na.rm = TRUE)
  }
  optimize(variation, c(lower, upper))$minimum
}

.likeliestLambda <- function(x, candidates) {
  if (any(x <= 0)) stop("x must be positive")
  design <- qr(model.matrix(if (frequency(x) > 1) ~ trend + season else ~trend, .timeTerms(x, seq_along(x))))
  scaled <- as.vector(x) / exp(mean(log(x)))
  squares <- function(lambda) sum(qr.resid(design, BoxCox(scaled, round(lambda, 10)))^2)
  candidates[which.min(vapply(candidates, squares, 0))]
}

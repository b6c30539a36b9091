# The curve of `geom_smooth(method = "gam")`.

# integrated squared curvature (Wood 2017, "Generalized Additive Models", section 5.3.1).
.cardinalSplines <- function(knots, shrinks) {
  count <- length(knots)
  splines <- lapply(seq_len(count), function(index) splinefun(knots, diag(count)[, index], "natural"))
  basis <- function(x, deriv = 0) {
    matrix(vapply(splines, function(one) one(x, deriv), as.numeric(x)), length(x))
  }
  gaps <- diff(knots)
  overlap <- diag((c(0, gaps) + c(gaps, 0)) / 3)
  overlap[abs(row(overlap) - col(overlap)) == 1] <- rep(gaps / 6, each = 2)
  penalty <- crossprod(basis(knots, 2), overlap %*% basis(knots, 2))
  if (shrinks) {
    spectrum <- eigen(penalty, symmetric = TRUE)
    values <- replace(spectrum$values, count - 1:0, spectrum$values[count - 2] * c(0.1, 0.01))
    penalty <- spectrum$vectors %*% (values * t(spectrum$vectors))
  }
  list(basis = basis, penalty = penalty)
}

# The coefficients and their covariance at the weight of the penalty that maximises the restricted likelihood.
# `free` counts the directions that the penalty leaves alone.
.penalisedFit <- function(design, response, penalty, free) {
  gram <- crossprod(design)
  penalty <- penalty * norm(gram) / norm(penalty)
  fitAt <- function(logWeight) {
    root <- chol(gram + exp(logWeight) * penalty)
    inverse <- chol2inv(root)
    coefficients <- inverse %*% crossprod(design, response)
    squares <- sum((response - design %*% coefficients)^2)
    penalised <- squares + exp(logWeight) * sum(coefficients * (penalty %*% coefficients))
    determinants <- 2 * sum(log(diag(root))) - (ncol(design) - free) * logWeight
    list(
      criterion = (nrow(design) - free) * log(penalised) + determinants, coefficients = coefficients,
      covariance = inverse * squares / (nrow(design) - sum(inverse * gram))
    )
  }
  criterion <- function(logWeight) fitAt(logWeight)$criterion
  coarse <- seq(-20, 20, 2)
  nearest <- coarse[which.min(vapply(coarse, criterion, 0))]
  fitAt(optimize(criterion, nearest + c(-2, 2), tol = 1e-7)$minimum)
}

# A penalised cubic regression spline. In one dimension, mgcv's default thin plate basis spans much the same.
.splineSmooth <- function(data, at, formula) {
  term <- formula[[3]]
  options <- if (is_call(term, "s")) lapply(as.list(term)[-(1:2)], eval, environment(formula))
  options <- .overlay(list(bs = "tp", k = 10), options)
  isKnown <- is_call(term, "s") && identical(term[[2]], quote(x)) && length(options) == 2
  if (!isKnown || !options$bs %in% c("cs", "cr", "tp", "ts")) {
    .fail('Rivet\'s `method = "gam"` supports only `y ~ s(x)`, with `k`, and `bs` "cs", "cr", "tp" or "ts".')
  }
  distinct <- unique(data$x)
  if (length(distinct) < options$k) {
    .fail("x has insufficient unique values to support ", options$k, " knots: reduce k.")
  }
  shrinks <- endsWith(options$bs, "s")
  splines <- .cardinalSplines(quantile(distinct, seq(0, 1, length.out = options$k), names = FALSE), shrinks)
  raw <- splines$basis(data$x)
  centring <- qr.Q(qr(colMeans(raw)), complete = TRUE)[, -1]
  penalty <- rbind(0, cbind(0, crossprod(centring, splines$penalty %*% centring)))
  root <- sqrt(data$weight)
  fit <- .penalisedFit(root * cbind(1, raw %*% centring), root * data$y, penalty, if (shrinks) 1 else 2)
  new <- cbind(1, splines$basis(at) %*% centring)
  list(fit = drop(new %*% fit$coefficients), se.fit = sqrt(rowSums(new %*% fit$covariance * new)), df = Inf)
}

# Linear and quadratic discriminant analysis (Ripley 1996, Pattern Recognition and Neural Networks).

lda <- function(x, ...) UseMethod("lda")
qda <- function(x, ...) UseMethod("qda")

.discriminateFormula <- function(name, fitter, call, environment, ...) {
  frame <- .callFrame(call, environment)
  terms <- attr(frame, "terms")
  fit <- fitter(.withoutIntercept(model.matrix(terms, frame)), model.response(frame), ...)
  fit$terms <- terms
  fit$call <- .renamedCall(call, name)
  fit$xlevels <- .getXlevels(terms, frame)
  fit$na.action <- attr(frame, "na.action")
  fit
}

.discriminateMatrix <- function(name, fitter, call, x, grouping, ..., subset, na.action) {
  x <- as.matrix(x)
  if (!missing(subset)) {
    x <- x[subset, , drop = FALSE]
    grouping <- grouping[subset]
  }
  if (!missing(na.action)) {
    kept <- na.action(data.frame(grouping, x = I(x)))
    grouping <- kept$grouping
    x <- unclass(kept$x)
  }
  fit <- fitter(x, grouping, ...)
  fit$call <- .renamedCall(call, name)
  fit
}

lda.formula <- function(formula, data, ..., subset, na.action) {
  .discriminateFormula("lda", lda.default, match.call(), parent.frame(), ...)
}
qda.formula <- function(formula, data, ..., subset, na.action) {
  .discriminateFormula("qda", qda.default, match.call(), parent.frame(), ...)
}
lda.data.frame <- function(x, ...) .discriminateMatrix("lda", lda.default, match.call(), x, ...)
qda.data.frame <- function(x, ...) .discriminateMatrix("qda", qda.default, match.call(), x, ...)
lda.matrix <- function(x, grouping, ...) {
  .discriminateMatrix("lda", lda.default, match.call(), x, grouping, ...)
}
qda.matrix <- function(x, grouping, ...) {
  .discriminateMatrix("qda", qda.default, match.call(), x, grouping, ...)
}

# Checks the training data, and gives the groups' sizes, priors and means.
.describeGroups <- function(x, grouping, prior, method) {
  if (!method %in% c("moment", "mle")) {
    stop(sprintf("method = \"%s\" is not supported", method), call. = FALSE)
  }
  if (is.null(dim(x))) stop("'x' is not a matrix", call. = FALSE)
  x <- as.matrix(x)
  if (!all(is.finite(x))) stop("infinite, NA or NaN values in 'x'", call. = FALSE)
  if (nrow(x) != length(grouping)) stop("nrow(x) and length(grouping) are different", call. = FALSE)
  group <- as.factor(grouping)
  if (anyNA(group)) stop("missing values in 'grouping'", call. = FALSE)
  levels <- levels(group)
  counts <- setNames(tabulate(group, length(levels)), levels)
  if (is.null(prior)) prior <- counts / nrow(x)
  if (any(prior < 0) || round(sum(prior), 5) != 1) stop("invalid 'prior'", call. = FALSE)
  if (length(prior) != length(levels)) stop("'prior' is of incorrect length", call. = FALSE)
  names(prior) <- levels
  seen <- counts > 0L
  if (!all(seen)) {
    template <- ngettext(sum(!seen), "group %s is empty", "groups %s are empty")
    warning(sprintf(template, paste(levels[!seen], collapse = " ")), call. = FALSE)
  }
  codes <- cumsum(unname(seen))[as.integer(group)]
  means <- rowsum(x + 0, codes) / counts[seen]
  dimnames(means) <- list(levels[seen], colnames(x))
  list(x = x, codes = codes, levels = levels, counts = counts[seen], prior = prior[seen], means = means)
}

# A matrix that takes the pooled covariance within groups to the identity.
.sphering <- function(residuals, degrees, tolerance) {
  spread <- sqrt(colSums(residuals^2) / (nrow(residuals) - 1))
  constant <- which(spread < tolerance)
  if (length(constant) > 0L) {
    template <- ngettext(
      length(constant),
      "variable %s appears to be constant within groups",
      "variables %s appear to be constant within groups"
    )
    stop(sprintf(template, paste(format(constant), collapse = " ")), call. = FALSE)
  }
  parts <- svd(residuals %*% diag(1 / (spread * sqrt(degrees)), length(spread)), nu = 0L)
  kept <- which(parts$d > tolerance)
  if (length(kept) < ncol(residuals)) warning("variables are collinear", call. = FALSE)
  (parts$v[, kept, drop = FALSE] / spread) %*% diag(1 / parts$d[kept], length(kept))
}

.centred <- function(x, centre) x - rep(centre, each = nrow(x))

# Classes and posterior probabilities from minus the log of prior times density, one column to a group.
.classify <- function(costs, groups, levels, cases) {
  least <- costs[cbind(seq_len(nrow(costs)), max.col(-costs, "first"))]
  posterior <- exp(least - costs)
  posterior <- posterior / rowSums(posterior)
  dimnames(posterior) <- list(cases, groups)
  list(class = factor(groups[max.col(posterior)], levels), posterior = posterior)
}

# Leaving a case out changes its group's mean and the covariance by rank one (Ripley 1996, page 100).
.leaveOneOutLinear <- function(groups, sphering, degrees) {
  x <- groups$x %*% sphering
  means <- groups$means %*% sphering
  own <- x - means[groups$codes, , drop = FALSE]
  ownDistance <- rowSums(own^2)
  inflation <- (groups$counts / (groups$counts - 1))[groups$codes]
  costs <- vapply(seq_len(nrow(means)), function(group) {
    offset <- .centred(x, means[group, ]) * ifelse(groups$codes == group, inflation, 1)
    distance <- rowSums(offset^2) + inflation * rowSums(offset * own)^2 / (degrees - inflation * ownDistance)
    distance * (degrees - 1) / degrees / 2 - log(groups$prior[[group]])
  }, numeric(nrow(x)))
  .classify(costs, names(groups$prior), groups$levels, rownames(x))
}

lda.default <- function(x, grouping, prior = NULL, tol = 1e-04, method = c("moment", "mle", "mve", "t"),
                        CV = FALSE, ...) {
  method <- match.arg(method)
  groups <- .describeGroups(x, grouping, prior, method)
  size <- nrow(groups$x)
  count <- length(groups$counts)
  unbiased <- method == "moment"
  degrees <- size - unbiased * count
  sphering <- .sphering(groups$x - groups$means[groups$codes, , drop = FALSE], degrees, tol)
  if (CV) return(.leaveOneOutLinear(groups, sphering, degrees))
  centres <- .centred(groups$means, colSums(groups$prior * groups$means))
  if (count < 2L) stop("group means are numerically identical")
  between <- svd(sqrt(size * groups$prior / (count - unbiased)) * centres %*% sphering, nu = 0L)
  kept <- which(between$d > tol * between$d[1L])
  if (length(kept) == 0L) stop("group means are numerically identical")
  scaling <- sphering %*% between$v[, kept, drop = FALSE]
  dimnames(scaling) <- list(colnames(groups$x), paste0("LD", kept))
  fit <- list(
    prior = groups$prior, counts = groups$counts, means = groups$means, scaling = scaling,
    lev = groups$levels, svd = between$d[kept], N = size, call = .renamedCall(match.call(), "lda")
  )
  structure(fit, class = "lda")
}

# Squared Mahalanobis distances from each group's mean.
.quadraticDistances <- function(fit, x) {
  distances <- vapply(seq_along(fit$prior), function(group) {
    rowSums((.centred(x, fit$means[group, ]) %*% matrix(fit$scaling[, , group], ncol(x)))^2)
  }, numeric(nrow(x)))
  matrix(distances, nrow(x), length(fit$prior))
}

.leaveOneOutQuadratic <- function(fit, groups, degrees) {
  distances <- .quadraticDistances(fit, groups$x)
  determinants <- matrix(fit$ldet, nrow(distances), ncol(distances), byrow = TRUE)
  own <- cbind(seq_along(groups$codes), groups$codes)
  inflation <- (fit$counts / (fit$counts - 1))[groups$codes]
  degrees <- degrees[groups$codes]
  shrinkage <- pmax(1 - inflation * distances[own] / degrees, 1e-10)
  determinants[own] <- determinants[own] + log(shrinkage) + ncol(groups$x) * log(degrees / (degrees - 1))
  distances[own] <- distances[own] * inflation^2 * (degrees - 1) / degrees / shrinkage
  costs <- .centred((distances + determinants) / 2, log(fit$prior))
  .classify(costs, names(fit$prior), fit$lev, rownames(groups$x))
}

qda.default <- function(x, grouping, prior = NULL, method = c("moment", "mle", "mve", "t"), CV = FALSE, ...) {
  method <- match.arg(method)
  groups <- .describeGroups(x, grouping, prior, method)
  x <- groups$x
  width <- ncol(x)
  names <- names(groups$counts)
  if (length(names) < length(groups$levels) || any(groups$counts <= width)) {
    stop("some group is too small for 'qda'")
  }
  degrees <- groups$counts - (method == "moment")
  scaling <- array(0, c(width, width, length(names)), list(colnames(x), seq_len(width), names))
  determinants <- numeric(length(names))
  for (group in seq_along(names)) {
    residuals <- .centred(x[groups$codes == group, , drop = FALSE], groups$means[group, ])
    decomposition <- qr(residuals / sqrt(degrees[[group]]))
    if (decomposition$rank < width) stop("rank deficiency in group ", names[group])
    root <- qr.R(decomposition)
    scaling[, , group] <- backsolve(root, diag(width))
    determinants[group] <- 2 * sum(log(abs(diag(root))))
  }
  fit <- list(
    prior = groups$prior, counts = groups$counts, means = groups$means, scaling = scaling,
    ldet = determinants, lev = groups$levels, N = nrow(x), call = .renamedCall(match.call(), "qda")
  )
  if (CV) .leaveOneOutQuadratic(fit, groups, degrees) else structure(fit, class = "qda")
}

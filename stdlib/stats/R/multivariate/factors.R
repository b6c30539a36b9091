# Maximum-likelihood factor analysis (Lawley and Maxwell 1971), loadings and their rotations.

loadings <- function(x, ...) x$loadings

.asLoadings <- function(values, labels) structure(values, dimnames = labels, class = "loadings")

.printLargeLoadings <- function(loadings, digits, cutoff, ...) {
  cells <- format(round(unclass(loadings), digits))
  cells[abs(loadings) < cutoff] <- strrep(" ", nchar(cells[1L]))
  cat("\nLoadings:\n")
  print(cells[, , drop = FALSE], quote = FALSE, ...)
}

print.loadings <- function(x, digits = 3L, cutoff = 0.1, sort = FALSE, ...) {
  values <- unclass(x)
  if (sort) {
    strongest <- ifelse(apply(abs(values), 1L, max) < 0.5, Inf, max.col(abs(values), "first"))
    values <- values[order(strongest), , drop = FALSE]
  }
  .printLargeLoadings(values, digits, cutoff, ...)
  squares <- colSums(values^2)
  shares <- squares / nrow(values)
  cumulative <- if (length(shares) > 1L) cumsum(shares)
  cat("\n")
  print(
    round(rbind(`SS loadings` = squares, `Proportion Var` = shares, `Cumulative Var` = cumulative), digits)
  )
  invisible(x)
}

# Kaiser (1958), by successive singular value decompositions.
varimax <- function(x, normalize = TRUE, eps = 1e-5) {
  if (ncol(x) < 2L) return(x)
  lengths <- if (normalize) sqrt(rowSums(x^2)) else 1
  unit <- unclass(x) / lengths
  rotation <- diag(ncol(x))
  criterion <- 0
  for (round in seq_len(1000L)) {
    rotated <- unit %*% rotation
    parts <- svd(crossprod(unit, rotated^3 - .timesScales(rotated, colMeans(rotated^2))))
    rotation <- tcrossprod(parts$u, parts$v)
    if (sum(parts$d) < criterion * (1 + eps)) break
    criterion <- sum(parts$d)
  }
  list(loadings = .asLoadings(unit %*% rotation * lengths, dimnames(x)), rotmat = rotation)
}

# Hendrickson and White (1964).
promax <- function(x, m = 4) {
  if (ncol(x) < 2L) return(x)
  orthogonal <- varimax(x)
  start <- unname(unclass(orthogonal$loadings))
  shear <- qr.coef(qr(start), start * abs(start)^(m - 1))
  shear <- .timesScales(shear, sqrt(diag(solve(crossprod(shear)))))
  list(loadings = .asLoadings(start %*% shear, dimnames(x)), rotmat = orthogonal$rotmat %*% shear)
}

.fitFactors <- function(start, correlation, factors, control) {
  leading <- seq_len(factors)
  spectrum <- function(specific) eigen(correlation / sqrt(outer(specific, specific)), symmetric = TRUE)
  loadingsFor <- function(specific) {
    parts <- spectrum(specific)
    sizes <- sqrt(pmax(parts$values[leading] - 1, 0))
    sqrt(specific) * .timesScales(parts$vectors[, leading, drop = FALSE], sizes)
  }
  discrepancy <- function(specific) {
    rest <- spectrum(specific)$values[-leading]
    sum(rest - log(rest) - 1)
  }
  slope <- function(specific) (rowSums(loadingsFor(specific)^2) + specific - 1) / specific^2
  found <- optim(
    start, discrepancy, slope,
    method = "L-BFGS-B", lower = max(control$lower, 0), upper = 1,
    control = c(list(parscale = rep(0.01, length(start))), control$opt)
  )
  c(found, list(loadings = loadingsFor(found$par)))
}

.bestFactors <- function(start, correlation, factors, control) {
  size <- ncol(correlation)
  if (is.null(start)) {
    usual <- (1 - 0.5 * factors / size) / diag(solve(correlation))
    start <- cbind(usual, matrix(runif(size * (control$nstart - 1)), size), deparse.level = 0)
  }
  runs <- apply(as.matrix(start), 2L, .fitFactors, correlation, factors, control, simplify = FALSE)
  runs <- Filter(function(run) run$convergence == 0L, runs)
  if (!length(runs)) stop("unable to optimize from this starting value", call. = FALSE)
  runs[[which.min(vapply(runs, `[[`, 0, "value"))]]
}

# The signed permutation that puts the largest factors first and makes their sums positive.
.factorArrangement <- function(loadings) {
  signs <- diag(ifelse(colSums(loadings) < 0, -1, 1), ncol(loadings))
  signs[, order(-colSums(loadings^2)), drop = FALSE]
}

.factorScores <- function(fit, data, kind) {
  loadings <- unclass(fit$loadings)
  if (kind == "Bartlett") {
    weighted <- loadings / fit$uniquenesses
    return(scale(data) %*% weighted %*% solve(crossprod(loadings, weighted)))
  }
  scale(data) %*% solve(fit$correlation, loadings)
}

factanal <- function(x, factors, data = NULL, covmat = NULL, n.obs = NA, subset, na.action, start = NULL,
                     scores = c("none", "regression", "Bartlett"), rotation = "varimax", control = NULL,
                     ...) {
  call <- match.call()
  scores <- match.arg(scores)
  frame <- NULL
  if (is.null(covmat)) {
    if (missing(x)) stop("neither 'x' nor 'covmat' supplied")
    if (inherits(x, "formula")) frame <- .frameOfCall(`$<-`(call, "formula", x), parent.frame())
    values <- if (is.null(frame)) as.matrix(x) else .formulaMatrix(frame)
    if (!is.numeric(values)) stop("factor analysis applies only to numerical variables")
    if (is.null(frame) && !missing(subset)) values <- values[subset, , drop = FALSE]
    covmat <- cov.wt(values)
  } else if (scores != "none") {
    stop("requested scores without an 'x' matrix")
  }
  if (is.list(covmat)) n.obs <- covmat$n.obs
  correlation <- cov2cor(if (is.list(covmat)) covmat$cov else covmat)
  size <- ncol(correlation)
  if (size < 3L) stop("factor analysis requires at least three variables")
  freedom <- ((size - factors)^2 - size - factors) / 2
  if (freedom < 0) stop(factors, " factors are too many for ", size, " variables")
  control <- modifyList(list(nstart = 1, lower = 0.005), c(as.list(control), list(...)))
  best <- .bestFactors(start, correlation, factors, control)
  loadings <- best$loadings %*% .factorArrangement(best$loadings)
  rotated <- if (rotation != "none") do.call(rotation, c(list(loadings), control$rotate))
  loadings <- unclass(if (is.list(rotated)) rotated$loadings else rotated %||% loadings)
  arrangement <- .factorArrangement(loadings)
  labels <- list(colnames(correlation), paste0("Factor", seq_len(factors)))
  fit <- list(
    converged = TRUE, loadings = .asLoadings(loadings %*% arrangement, labels),
    uniquenesses = setNames(best$par, labels[[1L]]), correlation = correlation,
    criteria = c(objective = best$value, counts = best$counts), factors = factors, dof = freedom,
    method = "mle"
  )
  if (is.list(rotated)) fit$rotmat <- rotated$rotmat %*% arrangement
  if (scores != "none") fit$scores <- napredict(attr(frame, "na.action"), .factorScores(fit, values, scores))
  if (!is.na(n.obs) && freedom > 0) {
    fit$STATISTIC <- (n.obs - 1 - (2 * size + 5) / 6 - 2 * factors / 3) * fit$criteria["objective"]
    fit$PVAL <- pchisq(fit$STATISTIC, freedom, lower.tail = FALSE)
  }
  structure(c(fit, list(n.obs = n.obs, call = call)), class = "factanal")
}

print.factanal <- function(x, digits = 3L, ...) {
  .printCall(x$call)
  cat("Uniquenesses:\n")
  print(round(x$uniquenesses, digits))
  print(x$loadings, digits = digits, ...)
  correlations <- if (!is.null(x$rotmat)) solve(crossprod(x$rotmat))
  if (length(correlations) && !isTRUE(all.equal(c(correlations), c(diag(x$factors))))) {
    cat("\nFactor Correlations:\n")
    print(`dimnames<-`(correlations, dimnames(x$loadings)[c(2L, 2L)]), digits = digits)
  }
  if (is.null(x$STATISTIC)) {
    cat(
      "\nThe degrees of freedom for the model is", x$dof, "and the fit was", round(x$criteria[[1L]], 4L), "\n"
    )
  } else {
    cat(
      "\nTest of the hypothesis that", x$factors, ngettext(x$factors, "factor is", "factors are"),
      "sufficient.\n"
    )
    cat(
      "The chi square statistic is", round(x$STATISTIC, 2L), "on", x$dof, ngettext(x$dof, "degree", "degrees")
    )
    cat(" of freedom.\nThe p-value is", signif(x$PVAL, 3L), "\n")
  }
  invisible(x)
}

# How much each case matters to a fit (Belsley, Kuh and Welsch 1980; Cook and Weisberg 1982).

hat <- function(x, intercept = TRUE) {
  if (!is.qr(x)) x <- qr(if (intercept) cbind(1, x) else x)
  rowSums(.spanningColumns(x)^2)
}

.spanningColumns <- function(decomposition) {
  qr.qy(decomposition, diag(1, nrow(decomposition$qr), decomposition$rank))
}

qr.influence <- function(qr, res, tol = 10 * .Machine$double.eps) {
  .leaveOneOut(.spanningColumns(qr), unname(as.matrix(res)), tol)[c("hat", "sigma")]
}

# Each case's leverage, and its residual and the residual deviation when it is left out of the fit.
.leaveOneOut <- function(basis, residuals, tolerance = 10 * .Machine$double.eps) {
  leverage <- rowSums(basis^2)
  leverage[leverage >= 1 - tolerance] <- 1
  deleted <- residuals / replace(1 - leverage, leverage == 1, Inf)
  total <- rep(colSums(as.matrix(residuals)^2), each = length(leverage))
  sigma <- sqrt((total - residuals * deleted) / (nrow(basis) - ncol(basis) - 1))
  list(hat = leverage, deleted = deleted, sigma = sigma)
}

lm.influence <- function(model, do.coef = TRUE) {
  residuals <- weighted.residuals(`$<-`(model, "na.action", NULL))
  cases <- names(residuals) %||% rownames(residuals)
  basis <- if (model$rank) .spanningColumns(qr.lm(model)) else matrix(0, NROW(residuals), 0L)
  without <- .leaveOneOut(basis, residuals)
  measures <- .withFields(list(),
    hat = `names<-`(without$hat, cases),
    coefficients = if (do.coef) .coefficientChanges(model, basis, without$deleted, cases),
    sigma = without$sigma,
    wt.res = residuals
  )
  .restoreExcluded(measures, model$na.action, sqrt(deviance(model) / model$df.residual))
}

.coefficientChanges <- function(model, basis, deleted, cases) {
  if (!model$rank) return(basis)
  directions <- t(backsolve(model$qr$qr, t(basis), model$rank))
  dimnames(directions) <- list(cases, variable.names(model))
  if (!is.matrix(deleted)) return(directions * deleted)
  vapply(asplit(deleted, 2L), function(response) directions * c(response), directions)
}

# A case left out by na.exclude() has no influence.
.restoreExcluded <- function(measures, omitted, sigma) {
  if (!inherits(omitted, "exclude")) return(measures)
  fillers <- list(hat = 0, coefficients = 0, sigma = sigma, wt.res = NA)
  Map(function(values, filler) {
    values <- naresid(omitted, values)
    replace(values, is.na(values), filler)
  }, measures, fillers[names(measures)])
}

influence <- function(model, ...) UseMethod("influence")

influence.lm <- function(model, do.coef = TRUE, ...) lm.influence(model, do.coef = do.coef, ...)

influence.glm <- function(model, do.coef = TRUE, ...) {
  measures <- lm.influence(model, do.coef = do.coef, ...)
  names(measures)[names(measures) == "wt.res"] <- "dev.res"
  pearson <- residuals(model, type = "pearson")
  c(measures, list(pear.res = pearson[!weights(model) %in% 0]))
}

hatvalues <- function(model, ...) UseMethod("hatvalues")

hatvalues.lm <- function(model, infl = lm.influence(model, do.coef = FALSE), ...) infl$hat

# Cases with a leverage of 1 have no defined measure.
.withoutInfinities <- function(values) replace(values, is.infinite(values), NaN)

rstandard <- function(model, ...) UseMethod("rstandard")

rstandard.lm <- function(model, infl = lm.influence(model, do.coef = FALSE),
                         sd = sqrt(deviance(model) / df.residual(model)), type = c("sd.1", "predictive"),
                         ...) {
  spread <- if (match.arg(type) == "sd.1") c(tcrossprod(sqrt(1 - infl$hat), sd)) else 1 - infl$hat
  .withoutInfinities(infl$wt.res / spread)
}

rstandard.glm <- function(model, infl = influence(model, do.coef = FALSE), type = c("deviance", "pearson"),
                          ...) {
  residuals <- if (match.arg(type) == "pearson") infl$pear.res else infl$dev.res
  .withoutInfinities(residuals / sqrt(.dispersionOf(model) * (1 - infl$hat)))
}

rstudent <- function(model, ...) UseMethod("rstudent")

rstudent.lm <- function(model, infl = lm.influence(model, do.coef = FALSE), res = infl$wt.res, ...) {
  .withoutInfinities(res / (infl$sigma * sqrt(1 - infl$hat)))
}

rstudent.glm <- function(model, infl = influence(model, do.coef = FALSE), ...) {
  values <- sign(infl$dev.res) * sqrt(infl$dev.res^2 + infl$hat * infl$pear.res^2 / (1 - infl$hat))
  .withoutInfinities(if (is.na(.fixedDispersion(model$family))) values / infl$sigma else values)
}

cooks.distance <- function(model, ...) UseMethod("cooks.distance")

cooks.distance.lm <- function(model, infl = lm.influence(model, do.coef = FALSE),
                              res = weighted.residuals(model),
                              sd = sqrt(deviance(model) / df.residual(model)), hat = infl$hat, ...) {
  .withoutInfinities((res / c(tcrossprod(1 - hat, sd)))^2 * hat / model$rank)
}

cooks.distance.glm <- function(model, infl = influence(model, do.coef = FALSE), res = infl$pear.res,
                               dispersion = summary(model)$dispersion, hat = infl$hat, ...) {
  cooks.distance.lm(model, res = res, sd = sqrt(dispersion), hat = hat)
}

dffits <- function(model, infl = lm.influence(model, do.coef = FALSE), res = infl$wt.res) {
  .withoutInfinities(res * sqrt(infl$hat) / (infl$sigma * (1 - infl$hat)))
}

dfbeta <- function(model, ...) UseMethod("dfbeta")

dfbeta.lm <- function(model, infl = lm.influence(model, do.coef = TRUE), ...) infl$coefficients

dfbetas <- function(model, ...) UseMethod("dfbetas")

dfbetas.lm <- function(model, infl = lm.influence(model, do.coef = TRUE), ...) {
  infl$coefficients / outer(infl$sigma, sqrt(diag(.unscaledCovariance(model))))
}

covratio <- function(model, infl = lm.influence(model, do.coef = FALSE), res = infl$wt.res) {
  df <- nrow(qr.lm(model)$qr) - model$rank
  1 / ((1 - infl$hat) * ((df - 1 + rstudent.lm(model, infl, res)^2) / df)^model$rank)
}

influence.measures <- function(model, infl = influence(model)) {
  count <- sum(infl$hat > 0)
  rank <- model$rank
  if (count <= rank) stop("too few cases i with h_ii > 0), n < k")
  residuals <- infl$wt.res %||% infl$dev.res
  changes <- dfbetas.lm(model, infl)
  colnames(changes) <- paste0("dfb.", abbreviate(sub("(Intercept)", "1_", colnames(changes), fixed = TRUE)))
  measures <- cbind(changes,
    dffit = dffits(model, infl, residuals), cov.r = covratio(model, infl, residuals),
    cook.d = cooks.distance(model, infl), hat = infl$hat
  )
  flagged <- cbind(
    abs(changes) > 1,
    abs(measures[, "dffit"]) > 3 * sqrt(rank / (count - rank)),
    abs(1 - measures[, "cov.r"]) > 3 * rank / (count - rank),
    pf(measures[, "cook.d"], rank, count - rank) > 0.5,
    infl$hat > 3 * rank / count
  )
  dimnames(flagged) <- dimnames(measures)
  structure(list(infmat = measures, is.inf = flagged, call = model$call), class = "infl")
}

print.infl <- function(x, digits = max(3L, getOption("digits") - 4L), ...) {
  cat("Influence measures of\n\t", deparse(x$call), ":\n\n")
  print(
    data.frame(x$infmat, inf = ifelse(rowSums(x$is.inf, na.rm = TRUE) > 0, "*", " ")), digits = digits, ...
  )
  invisible(x)
}

summary.infl <- function(object, digits = max(2L, getOption("digits") - 5L), ...) {
  flagged <- object$is.inf & !is.na(object$is.inf)
  notable <- rowSums(flagged) > 0
  cat("Potentially influential observations of\n\t", deparse(object$call), ":\n")
  if (!any(notable)) {
    cat("NONE\n")
    return(numeric())
  }
  measures <- object$infmat[notable, , drop = FALSE]
  cells <- paste0(format(round(measures, digits)), ifelse(flagged[notable, ], "_*", ""))
  cat("\n")
  print(array(cells, dim(measures), dimnames(measures)), quote = FALSE)
  invisible(measures)
}

# Transformations that are estimated on one set of data and applied to any.

nearZeroVar <- function(x, freqCut = 95 / 5, uniqueCut = 10, saveMetrics = FALSE, names = FALSE, ...) {
  x <- as.data.frame(x)
  counts <- lapply(x, function(column) sort(tabulate(factor(column)), decreasing = TRUE))
  freqRatio <- vapply(counts, function(count) if (length(count) < 2L) 0 else count[1L] / count[2L], 0)
  percentUnique <- 100 * lengths(counts) / nrow(x)
  zeroVar <- lengths(counts) < 2L
  nzv <- zeroVar | (freqRatio > freqCut & percentUnique <= uniqueCut)
  if (saveMetrics) return(data.frame(freqRatio, percentUnique, zeroVar, nzv))
  if (names) names(x)[nzv] else which(unname(nzv))
}
nzv <- nearZeroVar

.stepTitles <- c(
  BoxCox = "Box-Cox transformation", center = "centered", ignore = "ignored",
  medianImpute = "median imputation",
  pca = "principal component signal extraction", range = "re-scaling to [0, 1]", remove = "removed",
  scale = "scaled"
)

.columnsOf <- function(x, columns) as.list(as.data.frame(x[, columns, drop = FALSE]))

.boxCoxPower <- function(values, fudge, numUnique) {
  values <- values[!is.na(values)]
  if (any(values <= 0) || length(unique(values)) < numUnique) return(NULL)
  profile <- MASS::boxcox(lm(values ~ 1), plotit = FALSE)
  list(lambda = profile$x[which.max(profile$y)], fudge = fudge)
}

.applyBoxCox <- function(values, power) {
  if (abs(power$lambda) < power$fudge) return(log(values))
  if (abs(power$lambda - 1) < power$fudge) values else (values^power$lambda - 1) / power$lambda
}

# Which columns each step applies to.
.planSteps <- function(x, method, freqCut, uniqueCut) {
  unknown <- setdiff(method, c("zv", "nzv", setdiff(names(.stepTitles), c("ignore", "remove"))))
  if (length(unknown) > 0L) stop(sprintf("method \"%s\" is not supported", unknown[1L]), call. = FALSE)
  if ("pca" %in% method && !"range" %in% method) method <- union(method, c("center", "scale"))
  numeric <- colnames(x)[vapply(as.data.frame(x), is.numeric, NA)]
  removed <- if (any(c("zv", "nzv") %in% method)) {
    metrics <- nearZeroVar(x[, numeric, drop = FALSE], freqCut, uniqueCut, saveMetrics = TRUE)
    numeric[if ("nzv" %in% method) metrics$nzv else metrics$zeroVar]
  }
  steps <- lapply(setNames(nm = setdiff(method, c("zv", "nzv"))), function(step) setdiff(numeric, removed))
  c(steps, list(ignore = setdiff(colnames(x), numeric)), if (length(removed) > 0L) list(remove = removed))
}

.spreads <- function(columns) {
  spreads <- vapply(columns, sd, 0, na.rm = TRUE)
  flat <- is.na(spreads) | spreads == 0
  if (any(flat)) {
    warning("These variables have zero variances: ", toString(names(columns)[flat]), call. = FALSE)
  }
  replace(spreads, flat, 1)
}

preProcess <- function(x, method = c("center", "scale"), thresh = 0.95, pcaComp = NULL, fudge = 0.2,
                       numUnique = 3, freqCut = 95 / 5, uniqueCut = 10, rangeBounds = c(0, 1)) {
  if (!is.matrix(x) && !is.data.frame(x)) stop("Matrices or data frames are required for preprocessing")
  if (is.null(colnames(x))) stop("`x` must have column names")
  steps <- .planSteps(x, method, freqCut, uniqueCut)
  fit <- list(
    dim = c(sum(complete.cases(x)), ncol(x)), method = steps, thresh = thresh, rangeBounds = rangeBounds
  )
  class(fit) <- "preProcess"
  # Each step is estimated on what the steps before it give.
  current <- function(step) .columnsOf(.transformColumns(fit, x), steps[[step]])
  if (!is.null(steps$BoxCox)) {
    fit$bc <- Filter(Negate(is.null), lapply(current("BoxCox"), .boxCoxPower, fudge, numUnique))
    fit$method$BoxCox <- names(fit$bc)
  }
  if (!is.null(steps$center)) fit$mean <- vapply(current("center"), mean, 0, na.rm = TRUE)
  if (!is.null(steps$scale)) fit$std <- .spreads(current("scale"))
  if (!is.null(steps$range)) fit$ranges <- vapply(current("range"), range, c(0, 0), na.rm = TRUE)
  if (!is.null(steps$medianImpute)) fit$median <- vapply(current("medianImpute"), median, 0, na.rm = TRUE)
  if (!is.null(steps$pca)) {
    components <- prcomp(na.omit(do.call(cbind, current("pca"))), scale. = TRUE)
    explained <- cumsum(components$sdev^2) / sum(components$sdev^2)
    fit$pcaComp <- pcaComp
    fit$numComp <- min(length(explained), pcaComp %||% max(2, which.max(explained > thresh)))
    fit$rotation <- components$rotation[, seq_len(fit$numComp), drop = FALSE]
  }
  fit
}

.transformColumn <- function(object, values, name) {
  if (name %in% names(object$bc)) values <- .applyBoxCox(values, object$bc[[name]])
  if (name %in% names(object$mean)) values <- values - object$mean[[name]]
  if (name %in% names(object$std)) values <- values / object$std[[name]]
  if (name %in% colnames(object$ranges) && diff(object$ranges[, name]) > 0) {
    limits <- object$ranges[, name]
    values <- (values - limits[1L]) / diff(limits) * diff(object$rangeBounds) + object$rangeBounds[1L]
  }
  if (name %in% names(object$median)) values[is.na(values)] <- object$median[[name]]
  values
}

.transformColumns <- function(object, x) {
  for (name in unique(unlist(object$method[setdiff(names(object$method), c("ignore", "remove"))]))) {
    x[, name] <- .transformColumn(object, x[, name, drop = TRUE], name)
  }
  x
}

predict.preProcess <- function(object, newdata, ...) {
  x <- .transformColumns(object, newdata)
  kept <- x[, !colnames(x) %in% c(object$method$remove, object$method$pca), drop = FALSE]
  if (is.null(object$rotation)) return(kept)
  cbind(kept, as.matrix(x[, object$method$pca, drop = FALSE]) %*% object$rotation)
}

print.preProcess <- function(x, ...) {
  cat("Created from", x$dim[1L], "samples and", x$dim[2L], "variables\n\nPre-processing:\n")
  titles <- sub("0, 1", toString(x$rangeBounds), .stepTitles[names(x$method)], fixed = TRUE)
  cat(sort(paste0("  - ", titles, " (", lengths(x$method), ")\n")), "\n", sep = "")
  if (length(x$bc) > 0L) {
    cat("Lambda estimates for Box-Cox transformation:\n")
    powers <- vapply(x$bc, `[[`, 0, "lambda")
    if (length(powers) < 10L) cat(toString(round(powers, 2))) else print(summary(powers))
    cat("\n")
  }
  if (!is.null(x$pcaComp)) {
    cat("PCA used", x$numComp, ngettext(x$numComp, "component", "components"), "as specified\n")
  } else if (!is.null(x$rotation)) {
    cat("PCA needed", x$numComp, "components to capture", 100 * x$thresh, "percent of the variance\n")
  }
  invisible(x)
}

# The response split into one part for each term.

proj <- function(object, ...) UseMethod("proj")

# The part of the response that each group of orthogonal effects carries.
.projectEffects <- function(fit, groups) {
  effects <- unname(fit$effects)
  parts <- vapply(groups, function(rows) replace(0 * effects, rows, effects[rows]), effects)
  qr.qy(fit$qr, matrix(parts, length(effects), dimnames = list(names(fit$residuals), names(groups))))
}

# With no terms to group by there is one part for each column, whatever `onedf` is, as in GNU R.
proj.default <- function(object, onedf = TRUE, ...) {
  if (!is.qr(object$qr)) stop("argument does not include a 'qr' component")
  if (is.null(object$effects)) stop("argument does not include an 'effects' component")
  singles <- as.list(`names<-`(seq_len(object$rank), names(object$effects)[seq_len(object$rank)]))
  .projectEffects(object, singles)
}

proj.lm <- function(object, onedf = FALSE, unweighted.scale = FALSE, ...) {
  if (inherits(object, "mlm")) stop("'proj' is not implemented for multiple responses")
  groups <- .effectsByTerm(object)
  parts <- if (onedf) proj.default(object) else if (length(groups)) .projectEffects(object, groups)
  df <- if (onedf) rep(1L, object$rank) else lengths(groups) + 0
  if (object$df.residual > 0) {
    parts <- cbind(parts, Residuals = object$residuals * sqrt(object$weights %||% 1))
    df <- c(df, object$df.residual)
  }
  if (unweighted.scale) parts <- parts / sqrt(object$weights %||% 1)
  structure(parts, df = `names<-`(df, colnames(parts)), formula = object$call$formula, onedf = onedf)
}

proj.aov <- function(object, onedf = FALSE, unweighted.scale = FALSE, ...) {
  parts <- proj.lm(object, onedf, unweighted.scale)
  factors <- attr(object$terms, "factors")
  structure(parts,
    factors = .variablesOfParts(colnames(parts), factors), call = object$call, t.factor = factors,
    class = "aovproj"
  )
}

.variablesOfParts <- function(labels, factors) {
  sapply(labels, simplify = FALSE, function(label) {
    if (label == "Residuals") return(c(rownames(factors)[rowSums(as.matrix(factors)) > 0L], "Within"))
    if (label %in% colnames(factors)) rownames(factors)[factors[, label] > 0L] else label
  })
}

proj.aovlist <- function(object, onedf = FALSE, unweighted.scale = FALSE, ...) {
  rotation <- attr(object, "error.qr")
  factors <- attr(object[[1L]]$terms, "factors")
  strata <- lapply(object, function(stratum) {
    parts <- proj.lm(stratum, onedf, unweighted.scale)
    padded <- matrix(
      0, nrow(rotation$qr), ncol(parts), dimnames = list(rownames(rotation$qr), colnames(parts))
    )
    padded[as.integer(names(stratum$residuals)), ] <- parts
    structure(qr.qy(rotation, padded),
      df = attr(parts, "df"), onedf = onedf, factors = .variablesOfParts(colnames(parts), factors)
    )
  })
  structure(strata, call = attr(object, "call"), t.factor = factors, class = c("aovprojlist", "listof"))
}

# The share of each term's information that lies in each stratum.
eff.aovlist <- function(aovlist) {
  strata <- Filter(function(stratum) stratum$rank > 0L, unclass(aovlist)[names(aovlist) != "(Intercept)"])
  labels <- attr(aovlist[[1L]]$terms, "term.labels")
  information <- do.call(rbind, lapply(strata, function(stratum) {
    squares <- diag(stratum$qr$qr)^2
    groups <- .effectsByTerm(stratum)
    vapply(labels, function(label) sum(squares[groups[[label]]]), 0)
  }))
  proportions(information[, colSums(information) > 0, drop = FALSE], 2L)
}

se.contrast <- function(object, ...) UseMethod("se.contrast")

se.contrast.aov <- function(object, contrast.obj, coef = contr.helmert(length(contrast.obj))[, 1L],
                            data = NULL, ...) {
  weights <- .contrastWeights(eval(substitute(contrast.obj), data, parent.frame()), if (!missing(coef)) coef)
  effects <- qr.qty(object$qr, weights)[seq_len(object$rank), , drop = FALSE]
  sqrt(.residualSquares(object) / object$df.residual * colSums(effects^2))
}

se.contrast.aovlist <- function(object, contrast.obj, coef = contr.helmert(length(contrast.obj))[, 1L],
                                data = NULL, ...) {
  weights <- .contrastWeights(eval(substitute(contrast.obj), data, parent.frame()), if (!missing(coef)) coef)
  rotated <- qr.qty(attr(object, "error.qr"), weights)
  efficiencies <- eff.aovlist(object)
  variance <- 0
  for (term in colnames(efficiencies)) {
    efficiency <- max(efficiencies[, term])
    stratum <- object[[rownames(efficiencies)[which.max(efficiencies[, term])]]]
    effects <- qr.qty(stratum$qr, rotated[as.integer(names(stratum$residuals)), , drop = FALSE])
    squares <- colSums(effects[.effectsByTerm(stratum)[[term]], , drop = FALSE]^2)
    variance <- variance + .residualSquares(stratum) / max(stratum$df.residual, 1L) * squares / efficiency^2
  }
  sqrt(variance)
}

# A contrast is given by its weights on the cases, or by the cases of each cell with the cells' coefficients.
.contrastWeights <- function(contrast, coefficients) {
  if (is.matrix(contrast)) {
    if (any(abs(colSums(contrast)) > 1e-8)) {
      stop("columns of 'contrast.obj' must define a contrast (sum to zero)")
    }
    return(`colnames<-`(contrast, colnames(contrast) %||% paste("Contrast", seq_len(ncol(contrast)))))
  }
  coefficients <- coefficients %||% contr.helmert(length(contrast))[, 1L]
  if (!all(vapply(contrast, is.logical, NA))) stop("each element of 'contrast.obj' must be logical")
  if (abs(sum(coefficients)) > 1e-8) stop("'coef' must define a contrast, i.e., sum to 0")
  if (length(coefficients) != length(contrast)) stop("'coef' must have same length as 'contrast.obj'")
  vapply(contrast, function(cell) cell / sum(cell), numeric(length(contrast[[1L]]))) %*% coefficients
}

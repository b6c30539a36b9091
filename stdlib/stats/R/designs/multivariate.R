# Linear models with several responses (Anderson, Multivariate Statistical Analysis, chapter 8).

manova <- function(...) {
  call <- fitting <- match.call()
  fitting[[1L]] <- quote(stats::aov)
  fit <- eval(fitting, parent.frame())
  mark <- function(stratum) {
    if (!inherits(stratum, "maov")) stop(simpleError("need multiple responses", call))
    `class<-`(stratum, c("manova", class(stratum)))
  }
  if (!inherits(fit, "aovlist")) return(`$<-`(mark(fit), "call", call))
  fit[] <- lapply(fit, mark)
  `attr<-`(fit, "call", call)
}

summary.mlm <- function(object, ...) {
  labels <- sub("^([0-9]+)$", "Y\\1", .responseLabels(object))
  summaries <- lapply(seq_along(labels), function(response) {
    single <- `class<-`(object, "lm")
    for (part in c("coefficients", "residuals", "fitted.values", "effects")) {
      single[[part]] <- `names<-`(object[[part]][, response], rownames(object[[part]]))
    }
    if (is.call(single$call$formula)) single$call$formula[[2L]] <- as.name(labels[response])
    summary(single, ...)
  })
  structure(summaries, names = paste("Response", labels), class = "listof")
}

deviance.mlm <- function(object, ...) .residualSquares(object)

vcov.mlm <- function(object, complete = TRUE, ...) {
  aliased <- is.na(object$coefficients[, 1L])
  kronecker(
    estVar(object), .vcov.aliased(aliased, .unscaledCovariance(object), complete), make.dimnames = TRUE
  )
}

predict.mlm <- function(object, newdata, se.fit = FALSE, na.action = na.pass, ...) {
  if (missing(newdata)) return(object$fitted.values)
  if (se.fit) stop("the 'se.fit' argument is not yet implemented for \"mlm\" objects")
  .predictionPoints(object, newdata, na.action)$predictor
}

SSD <- function(object, ...) UseMethod("SSD")

SSD.mlm <- function(object, ...) {
  products <- crossprod(sqrt(object$weights %||% 1) * object$residuals)
  structure(list(SSD = products, call = object$call, df = object$df.residual), class = "SSD")
}

estVar <- function(object, ...) UseMethod("estVar")

estVar.SSD <- function(object, ...) object$SSD / object$df

estVar.mlm <- function(object, ...) estVar(SSD(object))

# A statistic of the roots of E^-1 H, its approximate F, the two degrees of freedom and the probability.
.multivariateTest <- function(test, roots, df, residualDf) {
  size <- length(roots)
  fewer <- min(size, df)
  more <- max(size, df)
  result <- switch(test,
    Pillai = {
      trace <- sum(roots / (1 + roots))
      c(trace, trace / (fewer - trace), size * df, fewer * (residualDf - size + fewer))
    },
    Wilks = {
      lambda <- prod(1 / (1 + roots))
      power <- if (size^2 + df^2 > 5) sqrt((size^2 * df^2 - 4) / (size^2 + df^2 - 5)) else 1
      c(
        lambda, lambda^(-1 / power) - 1, size * df,
        (residualDf - (size - df + 1) / 2) * power - (size * df - 2) / 2
      )
    },
    `Hotelling-Lawley` = c(sum(roots), sum(roots) / fewer, size * df, fewer * (residualDf - size - 1) + 2),
    Roy = c(max(roots), max(roots), more, residualDf - more + df)
  )
  result[2L] <- result[2L] * result[4L] / result[3L]
  probability <- pf(result[2L], result[3L], result[4L], lower.tail = FALSE)
  `names<-`(c(result, probability), c(test, "approx F", "num Df", "den Df", "Pr(>F)"))
}

.relativeRoots <- function(hypothesis, error, tolerance) {
  scaling <- tcrossprod(1 / sqrt(diag(error)))
  decomposition <- qr(error * scaling, tol = tolerance)
  if (decomposition$rank < ncol(error)) {
    stop(sprintf("residuals have rank %d < %d", decomposition$rank, ncol(error)), call. = FALSE)
  }
  Re(eigen(qr.coef(decomposition, hypothesis * scaling), symmetric = FALSE, only.values = TRUE)$values)
}

.productsOfEffects <- function(fit, groups) {
  lapply(groups, function(rows) crossprod(fit$effects[rows, , drop = FALSE]))
}

summary.manova <- function(object, test = c("Pillai", "Wilks", "Hotelling-Lawley", "Roy"), intercept = FALSE,
                           tol = 1e-7, ...) {
  if (!inherits(object, "maov")) stop("object must be of class \"manova\" or \"maov\"")
  test <- match.arg(test)
  groups <- .effectsByTerm(object)
  groups <- groups[intercept | names(groups) != "(Intercept)"]
  products <- .productsOfEffects(object, groups)
  if (object$df.residual == 0) {
    summary <- list(row.names = names(groups), SS = products, Df = lengths(groups))
    return(structure(summary, class = "summary.manova"))
  }
  error <- SSD.mlm(object)$SSD
  roots <- lapply(products, .relativeRoots, error, tol)
  tests <- Map(.multivariateTest, test, roots, lengths(groups), object$df.residual)
  statistics <- cbind(
    Df = c(lengths(groups), Residuals = object$df.residual), do.call(rbind, c(unname(tests), NA))
  )
  summary <- list(
    row.names = rownames(statistics), SS = c(products, list(Residuals = error)),
    Eigenvalues = do.call(rbind, roots), stats = statistics
  )
  structure(summary, class = "summary.manova")
}

# GNU R prints the same table whatever `digits` is.
print.summary.manova <- function(x, digits = getOption("digits"), ...) {
  if (length(x$stats)) {
    print.anova(x$stats)
  } else {
    cat("No error degrees of freedom\n\n")
    print(data.frame(Df = x$Df, row.names = x$row.names))
  }
  invisible(x)
}

# Orthonormal rows that span the contrasts among responses: within `outer` and orthogonal to `inner`.
.responseContrasts <- function(outer, inner, design) {
  columnsOf <- function(space) if (inherits(space, "formula")) model.matrix(space, design) else space
  remainder <- svd(qr.resid(qr(columnsOf(inner)), qr.Q(qr(columnsOf(outer)))))
  t(remainder$u[, remainder$d > 1e-6, drop = FALSE])
}

.contrastNotes <- function(outer, inner) {
  show <- function(space) if (is.call(space)) deparse(space) else capture.output(print(space))
  c(
    if (!is.null(inner)) c("\nContrasts orthogonal to", show(inner), ""),
    if (!is.null(outer)) c("\nContrasts spanned by", show(outer), "")
  )
}

anova.mlm <- function(object, ..., test = c("Pillai", "Wilks", "Hotelling-Lawley", "Roy", "Spherical"),
                      Sigma = diag(nrow = p), T = .responseContrasts(M, X, idata), M = diag(nrow = p), X = ~0,
                      idata = data.frame(index = seq_len(p)), tol = 1e-7) {
  test <- match.arg(test)
  p <- ncol(object$residuals)
  comparison <- if (...length()) {
    .modelHypotheses(.comparableModels(list(object, ...)), T)
  } else {
    .termHypotheses(object)
  }
  within <- function(products) T %*% products %*% t(T)
  error <- within(comparison$error$SSD)
  epsilon <- if (test == "Spherical") .sphericityCorrections(solve(within(Sigma), error), comparison$error$df)
  tests <- Map(comparison$products, comparison$df, f = function(products, df) {
    if (df == 0) return(NA)
    if (test != "Spherical") {
      return(.multivariateTest(test, .relativeRoots(within(products), error, tol), df, comparison$error$df))
    }
    traces <- vapply(list(within(products), error), function(each) sum(diag(solve(within(Sigma), each))), 0)
    .sphericalTest(traces, nrow(T) * c(df, comparison$error$df), epsilon)
  })
  notes <- c(
    .contrastNotes(if (!missing(M)) M, if (!missing(X)) X),
    if (!is.null(epsilon)) c(paste(format(names(epsilon)), format(epsilon, digits = 4L)), "")
  )
  table <- data.frame(comparison$table, do.call(rbind, unname(tests)), check.names = FALSE)
  .anovaTable(table, c("Analysis of Variance Table\n", comparison$heading, notes))
}

.termHypotheses <- function(fit) {
  groups <- .effectsByTerm(fit)
  list(
    products = c(.productsOfEffects(fit, groups), NA), df = c(lengths(groups), 0), error = SSD(fit),
    table = data.frame(Df = c(lengths(groups), Residuals = fit$df.residual))
  )
}

.modelHypotheses <- function(models, contrasts) {
  errors <- lapply(models, SSD)
  df <- .fieldOfEach(errors, "df")
  changes <- lapply(seq_along(models)[-1L], function(k) {
    (errors[[k]]$SSD - errors[[k - 1L]]$SSD) * sign(df[k] - df[k - 1L])
  })
  spread <- vapply(errors, function(error) {
    det(contrasts %*% estVar(error) %*% t(contrasts))^(1 / nrow(contrasts))
  }, 0)
  list(
    products = c(NA, changes), df = c(0, abs(diff(df))), error = errors[[which.min(df)]],
    table = data.frame(
      Res.Df = df, Df = c(NA, diff(df)), Gen.var. = spread, row.names = paste(seq_along(df))
    ),
    heading = .describeModels(models)
  )
}

# Greenhouse and Geisser (1959); Huynh and Feldt (1976).
.sphericityCorrections <- function(relative, df) {
  size <- nrow(relative)
  plain <- sum(diag(relative))^2 / sum(relative * t(relative)) / size
  adjusted <- ((df + 1) * size * plain - 2) / (size * (df - size * plain))
  c(`Greenhouse-Geisser epsilon:` = plain, `Huynh-Feldt epsilon:` = adjusted)
}

.sphericalTest <- function(traces, df, corrections) {
  ratio <- (traces[1L] / df[1L]) / (traces[2L] / df[2L])
  shrinkage <- pmin(1, c(1, corrections))
  probabilities <- pf(ratio, shrinkage * df[1L], shrinkage * df[2L], lower.tail = FALSE)
  `names<-`(c(ratio, df, probabilities), c("F", "num Df", "den Df", "Pr(>F)", "G-G Pr", "H-F Pr"))
}

mauchly.test <- function(object, ...) UseMethod("mauchly.test")

mauchly.test.mlm <- function(object, ...) {
  `$<-`(mauchly.test(SSD(object), ...), "data.name", paste("SSD matrix from", deparse1(object$call)))
}

# Mauchly (1940), with the second-order approximation of Anderson's section 10.7.
mauchly.test.SSD <- function(object, Sigma = diag(nrow = p), T = .responseContrasts(M, X, idata),
                             M = diag(nrow = p),
                             X = ~0, idata = data.frame(index = seq_len(p)), ...) {
  p <- ncol(object$SSD)
  size <- nrow(T)
  relative <- solve(T %*% Sigma %*% t(T), T %*% object$SSD %*% t(T))
  logStatistic <- log(det(relative)) - size * log(mean(diag(relative)))
  scale <- object$df - (2 * size^2 + size + 2) / (6 * size)
  cubic <- 2 * size^3 + 6 * size^2 + 3 * p + 2
  weight <- (size + 2) * (size - 1) * (size - 2) * cubic / (288 * (size * scale)^2)
  tails <- pchisq(-scale * logStatistic, size * (size + 1) / 2 - 1 + c(0, 4), lower.tail = FALSE)
  result <- list(
    statistic = c(W = exp(logStatistic)), p.value = tails[1L] + weight * (tails[2L] - tails[1L]),
    method = c("Mauchly's test of sphericity", .contrastNotes(if (!missing(M)) M, if (!missing(X)) X)),
    data.name = paste("SSD matrix from", deparse1(object$call))
  )
  structure(result, class = "htest")
}

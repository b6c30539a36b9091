# Generalised estimating equations: Liang and Zeger (1986), with the equations for scale and correlation of
# Yan and Fine (2004). A cluster is a run of rows with the same id.

geese.control <- function(epsilon = 1e-04, maxit = 25) list(maxit = maxit, epsilon = epsilon)

# Clusters that were seen at the same waves share a correlation matrix. Each column of `rows` is one cluster.
.clusterLayouts <- function(cluster, waves) {
  sizes <- tabulate(cluster)
  if (!is.null(waves) && anyDuplicated(cluster * (max(waves) + 1) + waves)) {
    stop("a cluster has two rows of one wave")
  }
  keys <- if (is.null(waves)) sizes else vapply(split(waves, cluster), toString, "")
  lapply(unique(keys), function(key) {
    alike <- which(keys == key)
    rows <- outer(seq_len(sizes[alike[1L]]), (cumsum(sizes) - sizes)[alike], "+")
    seen <- if (is.null(waves)) seq_len(nrow(rows)) else waves[rows[, 1L]]
    list(rows = rows, waves = seen, pairs = which(lower.tri(diag(nrow(rows))), arr.ind = TRUE))
  })
}

# The correlation of each pair of waves, and its derivatives in alpha.
.workingCorrelation <- function(corstr, alpha, first, second, most) {
  lag <- abs(second - first)
  slopes <- switch(corstr,
    ar1 = {
      powers <- unname(alpha)^(0:most)
      return(list(value = powers[lag + 1L], slopes = cbind(lag * powers[lag])))
    },
    exchangeable = matrix(1, length(lag), 1L),
    unstructured = {
      earlier <- pmin(first, second)
      diag(length(alpha))[(earlier - 1) * most - choose(earlier, 2) + lag, , drop = FALSE]
    }
  )
  list(value = c(slopes %*% alpha), slopes = slopes)
}

.decorrelate <- function(values, problem, alpha) {
  if (length(alpha) == 0L) return(values)
  for (layout in problem$layouts) {
    size <- nrow(layout$rows)
    waves <- layout$waves
    correlation <- diag(size)
    correlation[layout$pairs] <- correlation[layout$pairs[, 2:1, drop = FALSE]] <- .workingCorrelation(
      problem$corstr, alpha, waves[layout$pairs[, 2L]], waves[layout$pairs[, 1L]], problem$most
    )$value
    rows <- c(layout$rows)
    values[rows, ] <- solve(correlation) %*% matrix(values[rows, ], size)
  }
  values
}

# Pearson residuals and the derivatives of the means on their scale.
.standardised <- function(problem, beta) {
  family <- problem$family
  eta <- c(problem$x %*% beta) + problem$offset
  mu <- family$linkinv(eta)
  spread <- sqrt(family$variance(mu))
  list(eta = eta, mu = mu, spread = spread, errors = (problem$y - mu) / spread,
       slopes = family$mu.eta(eta) / spread * problem$x)
}

# Each equation gives its terms and the matrix that turns their sum into a step.
.meanEquation <- function(problem, state, alpha) {
  weighted <- problem$roots * .decorrelate(problem$roots * state$slopes, problem, alpha)
  list(terms = weighted * state$errors, bread = solve(crossprod(weighted, state$slopes)))
}

.correlationEquation <- function(problem, state, scale, alpha) {
  pairs <- problem$pairs
  working <- .workingCorrelation(problem$corstr, alpha, pairs$earlier, pairs$later, problem$most)
  products <- state$errors[pairs$first] * state$errors[pairs$second] / scale
  weighted <- pairs$weights * working$slopes
  list(terms = weighted * (products - working$value), bread = solve(crossprod(weighted, working$slopes)),
       weighted = weighted, products = products)
}

.solveEquations <- function(problem, beta, alpha, control) {
  step_of <- function(equation) c(equation$bread %*% colSums(equation$terms))
  scale_at <- function(state) {
    problem$fixed_scale %||% (sum((problem$roots * state$errors)^2) / sum(problem$roots^2))
  }
  state <- .standardised(problem, beta)
  scale <- scale_at(state)
  for (iteration in seq_len(control$maxit)) {
    before <- c(beta, scale, alpha)
    beta <- beta + step_of(.meanEquation(problem, state, alpha))
    state <- .standardised(problem, beta)
    scale <- scale_at(state)
    if (length(alpha) > 0L) alpha <- alpha + step_of(.correlationEquation(problem, state, scale, alpha))
    is_done <- max(abs(c(beta, scale, alpha) - before)) <= control$epsilon
    if (is_done) break
  }
  if (!is_done) warning("the estimating equations did not converge", call. = FALSE)
  c(list(beta = beta, gamma = c("(Intercept)" = scale), alpha = alpha, error = 1L - is_done),
    .sandwiches(problem, state, scale, alpha))
}

# Each cluster's influence on the scale and correlation includes what reaches them through the mean.
.sandwiches <- function(problem, state, scale, alpha) {
  totals <- function(terms, rows = TRUE) {
    sums <- matrix(0, max(problem$cluster), NCOL(terms))
    sums[sort(unique(problem$cluster[rows])), ] <- rowsum(terms, problem$cluster[rows])
    sums
  }
  mean <- .meanEquation(problem, state, alpha)
  on_mean <- totals(mean$terms) %*% mean$bread
  variance <- problem$family$variance
  widening <- (variance(state$mu + 1e-6) - variance(state$mu - 1e-6)) / (4e-6 * state$spread)
  moves <- -state$slopes * (1 + state$errors * widening)
  weights <- problem$roots^2
  # To agree with the original, this has one more division by the spread than the derivative calls for.
  on_scale <- totals(weights * (state$errors^2 - scale)) +
    on_mean %*% colSums(2 * weights * state$errors * moves / state$spread)
  on_scale <- on_scale / sum(weights) * is.null(problem$fixed_scale)
  result <- list(vbeta = unname(crossprod(on_mean)), vbeta.naiv = unname(scale * mean$bread),
                 vgamma = crossprod(on_scale))
  if (length(alpha) == 0L) return(result)
  equation <- .correlationEquation(problem, state, scale, alpha)
  first <- problem$pairs$first
  second <- problem$pairs$second
  # The original pairs each residual with its own slope, where the derivative has the other's.
  shift <- function(own, other) {
    -state$errors[own] * state$slopes[own, , drop = FALSE] * (1 + state$errors[other] * widening[own]) / scale
  }
  shifts <- shift(first, second) + shift(second, first)
  on_alpha <- totals(equation$terms, first) + on_mean %*% crossprod(shifts, equation$weighted) -
    on_scale %*% crossprod(equation$products / scale, equation$weighted)
  c(result, list(valpha = crossprod(on_alpha %*% equation$bread)))
}

.geeProblem <- function(fit, id, waves, corstr) {
  cluster <- cumsum(c(TRUE, id[-1L] != id[-length(id)]))
  layouts <- .clusterLayouts(cluster, if (!is.null(waves)) as.integer(as.factor(waves)))
  weights <- unname(fit$prior.weights)
  gather <- function(part) unlist(lapply(layouts, part))
  rows <- function(side) gather(function(layout) layout$rows[layout$pairs[, side], ])
  seen <- function(side) gather(function(layout) rep(layout$waves[layout$pairs[, side]], ncol(layout$rows)))
  list(
    x = unname(model.matrix(fit)), y = unname(fit$y), offset = fit$offset %||% 0, family = fit$family,
    roots = sqrt(weights), corstr = corstr, cluster = cluster, layouts = layouts,
    most = max(gather(function(layout) layout$waves)),
    pairs = list(first = rows(2L), second = rows(1L), earlier = seen(2L), later = seen(1L),
                 weights = weights[rows(2L)] * weights[rows(1L)])
  )
}

geeglm <- function(formula, family = gaussian, data = list(), weights, subset, na.action, start = NULL,
                   offset, control = geese.control(...), contrasts = NULL, id, waves = NULL,
                   corstr = "independence", scale.fix = FALSE, std.err = "san.se", ...) {
  if (std.err != "san.se") stop("only the sandwich estimate of standard errors is supported")
  if (missing(id)) stop("id variable not found.")
  corstr <- match.arg(corstr, c("independence", "exchangeable", "ar1", "unstructured"))
  call <- match.call()
  calling <- function(name, ...) {
    inner <- call[c(1L, match(c("formula", "data", "weights", "subset", "na.action", "offset", ...),
                              names(call), 0L))]
    inner[[1L]] <- name
    inner
  }
  fit <- eval(calling(quote(stats::glm), "family", "start", "contrasts"), parent.frame())
  if (anyNA(coef(fit))) stop("Model matrix is rank deficient; geeglm can not proceed")
  frame <- eval(calling(quote(stats::model.frame), "id", "waves"), parent.frame())
  if (nrow(frame) != length(fit$y)) stop("'id' and 'waves' must not be missing")
  problem <- .geeProblem(fit, frame[["(id)"]], frame[["(waves)"]], corstr)
  # As in the original, a fixed scale is that of the fit that assumes independence.
  problem$fixed_scale <- if (scale.fix) mean(.standardised(problem, coef(fit))$errors^2)
  labels <- switch(corstr, independence = character(),
                   unstructured = paste0("alpha.", combn(problem$most, 2L, paste, collapse = ":")), "alpha")
  geese <- .solveEquations(problem, coef(fit), setNames(numeric(length(labels)), labels), control)
  state <- .standardised(problem, geese$beta)
  column <- function(values) matrix(values, dimnames = list(names(fit$y), NULL))
  fit[c("deviance", "aic", "null.deviance", "iter", "df.null", "converged", "boundary")] <- NULL
  fit[c("coefficients", "linear.predictors", "fitted.values", "residuals", "call", "id", "corstr", "std.err",
        "control")] <-
    list(geese$beta, column(state$eta), column(state$mu), column(problem$y - state$mu), call, frame[["(id)"]],
         corstr, std.err, control)
  fit$geese <- c(geese, list(clusz = tabulate(problem$cluster)))
  structure(fit, problem = problem, class = c("geeglm", "gee", "glm", "lm"))
}

# New responses drawn from a fitted model.

simulate <- function(object, nsim = 1, seed = NULL, ...) UseMethod("simulate")

simulate.lm <- function(object, nsim = 1, seed = NULL, ...) {
  if (!exists(".Random.seed", globalenv(), inherits = FALSE)) runif(1L)
  state <- get(".Random.seed", globalenv())
  if (!is.null(seed)) {
    callerState <- state
    on.exit(assign(".Random.seed", callerState, globalenv()))
    set.seed(seed)
    state <- structure(seed, kind = as.list(RNGkind()))
  }
  if (inherits(object, "mlm")) stop("simulate() is not yet implemented for multivariate lm()")
  family <- family(object)
  draw <- if (family$family == "gaussian") .simulateNormal else family$simulate
  if (is.null(draw)) stop(sprintf("family '%s' not implemented", family$family))
  means <- fitted(object)
  draws <- draw(object, nsim)
  if (!is.list(draws)) draws <- split(unname(draws), rep(seq_len(nsim), each = length(means)))
  names(draws) <- paste0("sim_", seq_len(nsim))
  structure(draws, class = "data.frame", row.names = names(means) %||% seq_along(means), seed = state)
}

.simulateNormal <- function(object, nsim) {
  variances <- deviance(object) / df.residual(object) / (weights(object) %||% 1)
  fitted(object) + rnorm(nsim * length(fitted(object)), sd = sqrt(variances))
}

# The draws take the form that the response had.
.simulateBinomial <- function(object, nsim) {
  trials <- object$prior.weights
  if (any(trials %% 1 != 0)) stop("cannot simulate from non-integer prior.weights")
  response <- if (!is.null(object$model)) model.response(object$model)
  lapply(seq_len(nsim), function(run) {
    if (is.factor(response)) {
      return(factor(rbinom(length(trials), 1L, fitted(object)), 0:1, levels(response)[1:2]))
    }
    successes <- rbinom(length(trials), trials, fitted(object))
    if (NCOL(response) != 2L) return(unname(successes / trials))
    `colnames<-`(cbind(successes, trials - successes), colnames(response))
  })
}

.simulateGamma <- function(object, nsim) {
  weights <- object$prior.weights
  if (any(weights != 1)) message("using weights as shape parameters")
  means <- fitted(object)
  ratios <- (object$y %||% model.response(model.frame(object))) / means
  score <- function(logShape) {
    shape <- exp(logShape) * weights
    sum(weights * (log(shape) - digamma(shape) + 1 + log(ratios) - ratios))
  }
  shapes <- exp(uniroot(score, c(-20, 25), tol = 1e-12)$root) * weights
  rgamma(nsim * length(means), shape = shapes, rate = shapes / means)
}

# Competing risks: the chance of being in each state, by Aalen and Johansen (1978). Everyone starts in the
# first state, and leaves it at most once. Errors are those of the infinitesimal jackknife.

.competingOutcomes <- function(time, outcome) {
  structure(cbind(time, status = as.integer(outcome) - 1), type = "mright", states = levels(outcome)[-1L],
            clabel = levels(outcome)[1L], class = "Surv")
}

.hasStates <- function(y) !is.null(attr(y, "states"))

.outcomeLabels <- function(y) c(attr(y, "clabel"), attr(y, "states"))

# The errors of one stratum's probabilities, their integrals and the cumulative hazards, side by side.
# `moves` has the chance of each destination at each time, and `squares` the squared weights of those who
# leave for it, with the censored first. Those still at risk share one influence, and that of the others
# changes linearly, so only its cross-products need be kept.
.stateErrors <- function(gaps, moves, squares, exposure, n.risk) {
  count <- ncol(moves)
  states <- seq_len(count)
  transition <- diag(3L * count)
  products <- 0 * transition
  shared <- numeric(3L * count)
  remaining <- c(rev(cumsum(rev(rowSums(squares))))[-1L], 0)
  variances <- matrix(0, length(gaps), 3L * count)
  for (time in seq_along(gaps)) {
    transition[1L, states] <- moves[time, ]
    transition[cbind(states, count + states)] <- gaps[time]
    surprise <- (diag(count) - rep(moves[time, ], each = count)) / n.risk[time]
    influences <- cbind(exposure[time] * surprise, 0 * surprise, surprise) +
      rep(shared %*% transition, each = count)
    products <- crossprod(transition, products %*% transition) +
      crossprod(influences, squares[time, ] * influences)
    shared <- influences[1L, ]
    variances[time, ] <- diag(products) + remaining[time] * shared^2
  }
  sqrt(pmax(variances, 0))
}

.stateEstimates <- function(time, n.risk, exits, squares) {
  hazards <- exits[, -1L, drop = FALSE] / n.risk
  staying <- (n.risk - rowSums(exits[, -1L, drop = FALSE])) / n.risk
  exposure <- cumprod(c(1, staying))
  before <- exposure[seq_along(time)]
  cumulate <- function(increments) replace(increments, TRUE, apply(increments, 2L, cumsum))
  errors <- .stateErrors(diff(c(min(0, time), time)), cbind(staying, hazards), squares, before, n.risk)
  part <- function(index) errors[, (index - 1L) * ncol(exits) + seq_len(ncol(exits)), drop = FALSE]
  list(pstate = cbind(exposure[-1L], cumulate(before * hazards)), cumhaz = cumulate(hazards),
       std.err = part(1L), std.chaz = part(3L)[, -1L, drop = FALSE], std.auc = part(2L))
}

.stateCurves <- function(y, weights, groups, level, scale) {
  states <- c("(s0)", attr(y, "states"))
  line <- .timeline(y, groups)
  is_outcome <- outer(line$status + 1, seq_along(states), "==")
  exits <- .sumsAtExit(line, weights * is_outcome)
  squares <- .sumsAtExit(line, weights^2 * is_outcome)
  fit <- .curveCounts(line, weights, groups)
  parts <- lapply(split(seq_along(line$time), line$stratum), function(rows) {
    .stateEstimates(line$time[rows], fit$n.risk[rows], exits[rows, , drop = FALSE],
                    squares[rows, , drop = FALSE])
  })
  is_first <- states == "(s0)"
  fit[c("n.risk", "n.event", "n.censor")] <- list(
    outer(fit$n.risk, is_first), exits * rep(!is_first, each = nrow(exits)), outer(exits[, 1L], is_first)
  )
  fit <- c(fit, do.call(Map, c(rbind, unname(parts))), list(n.transition = exits[, -1L, drop = FALSE]))
  for (field in c("n.risk", "n.event", "n.censor", "pstate")) colnames(fit[[field]]) <- states
  for (field in c("n.transition", "cumhaz")) colnames(fit[[field]]) <- paste0("1:", seq_along(states)[-1L])
  is_certain <- 0 * fit$pstate + fit$std.err < 1e-15
  limits <- .probabilityLimits(fit$pstate, fit$std.err / fit$pstate, level, scale)
  fit <- c(fit, lapply(limits, function(limit) ifelse(is_certain, fit$pstate, limit)))
  if (!is.null(groups)) fit$strata <- setNames(tabulate(line$stratum), levels(groups))
  ends <- c(states[-1L], sprintf("(%s)", attr(y, "clabel")))
  transitions <- table(from = factor(rep(states[1L], nrow(y)), states),
                       to = factor(line$status, c(seq_along(states[-1L]), 0), ends))
  c(fit, list(p0 = setNames(+is_first, states), logse = FALSE, transitions = transitions, conf.type = scale,
              conf.int = level, states = states, type = "mright", t0 = min(0, fit$time)))
}

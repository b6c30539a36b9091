# How often the subject with the higher risk dies first.

concordance <- function(object, ...) UseMethod("concordance")

concordance.coxph <- function(object) .concordanceResult(object$concordance, object$n, match.call())

concordance.formula <- function(object, data, weights, subset, na.action, reverse = FALSE) {
  frame <- .survivalFrame(match.call(), object, parent.frame())
  score <- .coxDesign(attr(frame, "terms"), frame)
  if (ncol(score) != 1L) stop("give exactly one predictor")
  problem <- list(line = .timeline(frame[[1L]], .strataOf(frame)),
                  weights = model.weights(frame) %||% rep(1, nrow(frame)))
  .concordanceResult(.concordance(problem, c(score) * if (reverse) 1 else -1), nrow(frame), match.call())
}

.concordanceResult <- function(found, size, call) {
  result <- list(concordance = found[[6L]], count = found[1:5], n = size, var = found[[7L]]^2, call = call)
  structure(result, class = "concordance")
}

print.concordance <- function(x, digits = max(1L, getOption("digits") - 3L), ...) {
  .printHeadedCall(x$call)
  cat("n=", x$n, "\nConcordance= ")
  cat(format(x$concordance, digits = digits), " se= ", format(sqrt(x$var), digits = digits), "\n", sep = "")
  print(round(x$count, 2))
  invisible(x)
}

# Harrell's C, with the variance of the infinitesimal jackknife.
.concordance <- function(problem, eta) {
  line <- problem$line
  ranks <- match(eta, sort(unique(eta)))
  pairs <- problem$weights *
    .pairCounts(ranks, line$status, problem$weights, line$enter, line$exit, line$count)
  counts <- colSums(pairs) / 2
  somers <- (counts[1L] - counts[2L]) / sum(counts)
  influence <- (pairs[, 1L] - pairs[, 2L] - somers * rowSums(pairs)) / (2 * sum(counts))
  events <- problem$weights * line$status
  tied <- function(key) (sum(rowsum(events, key)^2) - sum(events^2)) / 2
  both <- tied(line$exit + line$count * as.double(ranks))
  c(concordant = counts[1L], discordant = counts[2L], tied.x = counts[3L], tied.y = tied(line$exit) - both,
    tied.xy = both, concordance = (somers + 1) / 2, std = sqrt(sum(.byCluster(problem, influence)^2)))
}

# Log-linear models by iterative proportional fitting (Deming and Stephan 1940).

# Every set of factors that the margins imply, smallest first.
.impliedTerms <- function(margins) {
  subsets <- function(margin) {
    Reduce(function(sets, axis) c(sets, lapply(sets, c, axis)), sort(margin), list(NULL))[-1L]
  }
  terms <- unique(unlist(lapply(margins, subsets), recursive = FALSE))
  terms[order(lengths(terms), vapply(terms, function(term) sum(2^term), 0))]
}

.loglinearEffects <- function(fitted, terms) {
  rest <- log(fitted)
  effects <- list(`(Intercept)` = mean(rest))
  rest <- rest - mean(rest)
  factors <- names(dimnames(fitted)) %||% seq_along(dim(fitted))
  for (term in terms) {
    effect <- effects[[paste(factors[term], collapse = ".")]] <- apply(rest, term, mean)
    rest <- sweep(rest, term, effect)
  }
  effects
}

loglin <- function(table, margin, start = rep(1, length(table)), fit = FALSE, eps = 0.1, iter = 20L,
                   param = FALSE, print = TRUE) {
  factors <- names(dimnames(table))
  margins <- lapply(margin, function(axes) as.integer(if (is.character(axes)) match(axes, factors) else axes))
  if (!all(unlist(margins) %in% seq_along(dim(table)))) {
    stop("'margin' must contain names or numbers corresponding to 'table'")
  }
  fitted <- array(start, dim(table), dimnames(table))
  for (round in seq_len(iter)) {
    deviation <- 0
    for (axes in margins) {
      wanted <- marginSums(unclass(table), axes)
      current <- marginSums(fitted, axes)
      deviation <- max(deviation, abs(wanted - current))
      fitted <- sweep(fitted, axes, ifelse(current > 0, wanted / current, 0), `*`)
    }
    if (deviation < eps) break
  }
  if (deviation >= eps) warning("algorithm did not converge")
  if (print) cat(round, "iterations: deviation", deviation, "\n")
  terms <- .impliedTerms(margins)
  result <- list(
    lrt = 2 * sum((table * log(table / fitted))[table * fitted > 0]),
    pearson = sum(((table - fitted)^2 / fitted)[start > 0]),
    df = length(table) - 1 - sum(vapply(terms, function(term) prod(dim(table)[term] - 1), 0)),
    margin = if (is.null(factors)) margin else lapply(margins, function(axes) factors[axes])
  )
  if (fit) result$fit <- `attributes<-`(fitted, attributes(table))
  if (param) result$param <- .loglinearEffects(fitted, terms)
  result
}

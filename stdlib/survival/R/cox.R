# The proportional hazards model of Cox (1972). A `problem` holds the centred design, weights and timeline.

coxph.control <- function(eps = 1e-09, iter.max = 20) list(eps = eps, iter.max = iter.max)

.coxDesign <- function(terms, frame, contrasts = NULL) {
  labels <- attr(terms, "term.labels")
  labels <- labels[!.isSpecial(labels, "strata") & !.isSpecial(labels, "cluster")]
  x <- model.matrix(terms(reformulate(c("1", labels)), keep.order = TRUE), frame, contrasts)
  assign <- split(seq_len(ncol(x) - 1L), factor(attr(x, "assign")[-1L], seq_along(labels), labels))
  structure(x[, -1L, drop = FALSE], assign = assign, contrasts = attr(x, "contrasts"))
}

# One step for each death. With the method of Efron (1977), tied deaths leave the risk set a fraction at a
# time.
.deathOrder <- function(problem) {
  line <- problem$line
  counts <- tabulate(line$exit[line$status == 1], line$count)
  at <- rep(seq_along(counts), counts)
  list(counts = counts, at = at, gone = (problem$ties == "efron") * (sequence(counts) - 1) / counts[at],
       weight = .sumsAtExit(line, problem$weights * line$status)[at] / counts[at])
}

.deathSteps <- function(problem, beta) {
  line <- problem$line
  eta <- c(problem$x %*% beta) + problem$offset
  values <- problem$weights * exp(eta) * cbind(1, problem$x)
  at <- problem$deaths$at
  gone <- problem$deaths$gone
  sums <- .atRisk(line, values)[at, , drop = FALSE] - gone *
    .sumsAtExit(line, values * line$status)[at, , drop = FALSE]
  weight <- problem$deaths$weight
  list(eta = eta, at = at, gone = gone, deaths = problem$deaths$counts, weight = weight, total = sums[, 1L],
       hazard = weight / sums[, 1L], means = sums[, -1L, drop = FALSE] / sums[, 1L])
}

.byTime <- function(steps, values) {
  .riskSums(values, steps$at - 1L, steps$at, length(steps$deaths))
}

# For each subject, the sum of `values` over the steps, by its expected number of deaths at each.
.expected <- function(problem, steps, values = 1) {
  line <- problem$line
  increments <- steps$hazard * values
  missed <- .byTime(steps, increments * steps$gone)[line$exit, , drop = FALSE]
  exp(steps$eta) * (.whileAtRisk(line, .byTime(steps, increments)) - line$status * missed)
}

.information <- function(problem, steps, factor = 1) {
  crossprod(problem$x, problem$weights * c(.expected(problem, steps, factor)) * problem$x) -
    crossprod(steps$means, factor * steps$weight * steps$means)
}

.partialLikelihood <- function(problem, beta) {
  line <- problem$line
  events <- problem$weights * line$status
  if (problem$ties == "exact") {
    eta <- c(problem$x %*% beta) + problem$offset
    deaths <- problem$deaths$counts
    below <- .exactDenominators(problem$x, exp(eta), deaths, line$enter, line$exit, line$count)
  } else {
    steps <- .deathSteps(problem, beta)
    eta <- steps$eta
    below <- list(logarithm = sum(steps$weight * log(steps$total)),
                  mean = colSums(steps$weight * steps$means), information = .information(problem, steps))
  }
  list(beta = beta, loglik = sum(events * eta) - below$logarithm,
       score = colSums(events * problem$x) - below$mean, information = below$information)
}

# The inverse, with zeros for the columns that repeat earlier ones.
.generalisedInverse <- function(information) {
  sizes <- diag(information)
  # Sweeping (Goodnight 1979) leaves the negated inverse.
  for (k in seq_along(sizes)) {
    column <- information[, k]
    if (column[k] > 1e-11 * sizes[k] && sizes[k] > 1e-20 * max(sizes)) {
      information <- information - tcrossprod(column) / column[k]
      information[k, ] <- information[, k] <- replace(column, k, -1) / column[k]
    } else {
      information[k, ] <- information[, k] <- 0
    }
  }
  0 - information
}

.quadraticForm <- function(vector, matrix) sum(vector * (.generalisedInverse(as.matrix(matrix)) %*% vector))

# Newton's method, halving any step that goes downhill.
.maximisePartialLikelihood <- function(problem, start, control) {
  # A column that is constant in each risk set has no information but rounding error.
  first <- .partialLikelihood(problem, start)
  is_flat <- diag(first$information) < 1e-11 * colSums(problem$weights * problem$x^2)
  if (any(is_flat)) {
    problem$x[, is_flat] <- 0
    first <- .partialLikelihood(problem, start)
  }
  best <- first
  step <- NULL
  iteration <- 0L
  is_done <- length(start) == 0L || control$iter.max == 0
  while (!is_done && iteration < control$iter.max) {
    iteration <- iteration + 1L
    step <- if (is.null(step)) c(.generalisedInverse(best$information) %*% best$score) else step / 2
    trial <- .partialLikelihood(problem, best$beta + step)
    is_done <- isTRUE(abs(1 - best$loglik / trial$loglik) <= control$eps)
    if (is_done || isTRUE(is.finite(trial$loglik) && trial$loglik >= best$loglik)) {
      best <- trial
      step <- NULL
    }
  }
  variance <- unname(.generalisedInverse(best$information))
  drifting <- which(abs(variance %*% best$score) > pmax(control$eps, sqrt(control$eps) * abs(best$beta)))
  if (!is_done) {
    warning("Ran out of iterations and did not converge", call. = FALSE)
  } else if (length(drifting) > 0L && iteration > 0L) {
    warning("Loglik converged before variable  ", toString(drifting), " ; coefficient may be infinite. ",
            call. = FALSE)
  }
  list(coefficients = best$beta, var = variance, loglik = c(first$loglik, if (length(start)) best$loglik),
       score = .quadraticForm(first$score, first$information), iter = iteration)
}

coxph <- function(formula, data, weights, subset, na.action, init, control = coxph.control(...),
                  ties = c("efron", "breslow", "exact"), robust, model = FALSE, x = FALSE, y = TRUE,
                  method = ties, cluster, ...) {
  call <- match.call()
  frame <- .survivalFrame(call, formula, parent.frame())
  terms <- attr(frame, "terms")
  design <- .coxDesign(terms, frame)
  is_indicator <- colSums(design != 0 & abs(design) != 1) == 0
  weights <- model.weights(frame) %||% rep(1, nrow(frame))
  means <- colSums(design * weights) / sum(weights) * !is_indicator
  groups <- .strataOf(frame)
  clusters <- frame[.isSpecial(names(frame), "cluster") | names(frame) == "(cluster)"]
  problem <- list(x = unname(design - rep(means, each = nrow(design))), weights = weights,
                  offset = model.offset(frame) %||% 0, line = .timeline(frame[[1L]], groups), groups = groups,
                  clusters = if (length(clusters)) clusters[[1L]],
                  ties = match.arg(method, c("efron", "breslow", "exact")), control = control)
  problem$deaths <- .deathOrder(problem)
  if (missing(robust)) robust <- length(clusters) > 0L || any(weights != round(weights))
  if (problem$ties == "exact" && (robust || any(weights != 1))) {
    stop("the exact method takes no weights or clusters")
  }
  start <- if (missing(init)) numeric(ncol(design)) else init
  fit <- .maximisePartialLikelihood(problem, start, control)
  steps <- .deathSteps(problem, fit$coefficients)
  if (robust) fit <- .withRobustVariance(fit, problem, steps, start)
  fit <- c(
    fit,
    list(linear.predictors = steps$eta,
         residuals = setNames(problem$line$status - c(.expected(problem, steps)), rownames(frame)),
         means = means, method = problem$ties, n = nrow(frame), nevent = sum(problem$line$status),
         terms = terms, assign = attr(design, "assign"),
         wald.test = .quadraticForm(fit$coefficients - start, fit$var),
         concordance = .concordance(problem, steps$eta), y = frame[[1L]], formula = formula(terms),
         call = .withClusterArgument(call, formula, names(clusters)))
  )
  fit$coefficients <- setNames(replace(fit$coefficients, diag(fit$var) == 0, NA), colnames(design))
  fit$na.action <- attr(frame, "na.action")
  fit$xlevels <- .getXlevels(terms, frame)
  fit$contrasts <- attr(design, "contrasts")
  if (x) fit$x <- design
  if (model) fit$model <- frame
  structure(fit, problem = problem, class = "coxph")
}

# The original shows a cluster() term as an argument.
.withClusterArgument <- function(call, formula, labels) {
  if (!any(.isSpecial(labels, "cluster"))) return(call)
  term <- str2lang(labels[1L])
  call$formula <- as.call(as.list(update(formula, bquote(. ~ . - .(term)))))
  call$cluster <- term[[2L]]
  call
}

.byCluster <- function(problem, values) {
  if (is.null(problem$clusters)) values else rowsum(values, problem$clusters)
}

.schoenfeld <- function(problem, steps) {
  line <- problem$line
  line$status *
    (problem$x - (.byTime(steps, steps$means) / pmax(steps$deaths, 1))[line$exit, , drop = FALSE])
}

.scoreResiduals <- function(problem, steps) {
  .schoenfeld(problem, steps) - problem$x * c(.expected(problem, steps)) +
    .expected(problem, steps, steps$means)
}

# Lin and Wei (1989).
.withRobustVariance <- function(fit, problem, steps, start) {
  scores <- function(steps) .byCluster(problem, problem$weights * .scoreResiduals(problem, steps))
  initial <- scores(.deathSteps(problem, start))
  fit$naive.var <- fit$var
  fit$var <- crossprod(scores(steps) %*% fit$var)
  c(fit, rscore = .quadraticForm(colSums(initial), crossprod(initial)))
}

clogit <- function(formula, data, weights, subset, na.action,
                   method = c("exact", "approximate", "efron", "breslow"), ...) {
  call <- match.call()
  formula[[2L]] <- bquote(Surv(1 + 0 * .(formula[[2L]]), .(formula[[2L]])))
  method <- match.arg(method)
  inner <- call
  inner[[1L]] <- quote(survival::coxph)
  inner$formula <- formula
  inner$method <- if (method == "approximate") "breslow" else method
  fit <- eval(inner, parent.frame())
  fit$call[[1L]] <- quote(coxph)
  fit$userCall <- sys.call()
  class(fit) <- c("clogit", "coxph")
  fit
}

# Residuals, predictions and curves of proportional hazards models.

.knownCoefficients <- function(fit) replace(fit$coefficients, is.na(fit$coefficients), 0)

.fittedSteps <- function(fit) .deathSteps(attr(fit, "problem"), .knownCoefficients(fit))

.deathsInOrder <- function(problem) {
  died <- which(problem$line$status == 1)
  died[order(problem$line$exit[died])]
}

# Values for each subject, put back among the rows that were left out, or summed by group.
.bySubject <- function(values, fit, collapse) {
  values <- naresid(fit$na.action, values)
  if (is.null(collapse)) return(values)
  if (length(collapse) != NROW(values)) stop("Wrong length for 'collapse'", call. = FALSE)
  drop(rowsum(values, collapse))
}

residuals.coxph <- function(object, type = c("martingale", "deviance", "score", "schoenfeld", "dfbeta",
                                             "dfbetas", "scaledsch"), collapse = NULL, ...) {
  .refuseInDots("weighted", "na.action")
  type <- match.arg(type)
  problem <- attr(object, "problem")
  plain <- object$residuals
  if (type %in% c("martingale", "deviance")) {
    excess <- .bySubject(plain, object, collapse)
    if (type == "martingale") return(excess)
    deaths <- .bySubject(problem$line$status, object, collapse)
    return(sign(excess) * sqrt(-2 * (excess + ifelse(deaths == 0, 0, deaths * log(1 - excess / deaths)))))
  }
  if (problem$ties == "exact") stop(type, " residuals are not available for the exact method")
  steps <- .fittedSteps(object)
  variance <- object$naive.var %||% object$var
  if (type %in% c("schoenfeld", "scaledsch")) {
    values <- .schoenfeld(problem, steps)[.deathsInOrder(problem), , drop = FALSE]
    if (type == "scaledsch") {
      values <- nrow(values) * values %*% variance + rep(coef(object), each = nrow(values))
    }
    return(drop(`dimnames<-`(values, list(problem$line$time[steps$at], names(coef(object))))))
  }
  values <- `dimnames<-`(.scoreResiduals(problem, steps), list(names(plain), names(coef(object))))
  if (type != "score") values <- problem$weights * values %*% variance
  if (type == "dfbetas") values <- values / rep(sqrt(diag(variance)), each = nrow(values))
  .bySubject(drop(values), object, collapse)
}

.newSubjects <- function(fit, newdata, needs_strata) {
  labels <- attr(fit$terms, "term.labels")
  labels <- labels[!.isSpecial(labels, "cluster") & (needs_strata | !.isSpecial(labels, "strata"))]
  offsets <- vapply(as.list(attr(fit$terms, "variables"))[attr(fit$terms, "offset") + 1L], deparse1, "")
  terms <- terms(reformulate(c("1", labels, offsets), env = environment(fit$terms)))
  variables <- function(terms) vapply(as.list(attr(terms, "variables")), deparse1, "")
  attr(terms, "predvars") <- attr(fit$terms, "predvars")[match(variables(terms), variables(fit$terms))]
  frame <- model.frame(terms, newdata, na.action = na.pass,
                       xlev = fit$xlevels[names(fit$xlevels) %in% variables(terms)])
  x <- .coxDesign(terms, frame, fit$contrasts)
  list(x = x - rep(fit$means, each = nrow(x)), offset = model.offset(frame) %||% 0,
       groups = .strataOf(frame))
}

# What each term adds to the linear predictor.
.termContributions <- function(fit, x) {
  beta <- .knownCoefficients(fit)
  each <- function(compute) {
    values <- vapply(fit$assign, function(set) compute(x[, set, drop = FALSE], set), numeric(nrow(x)))
    matrix(values, nrow(x), dimnames = list(rownames(x) %||% names(fit$residuals), names(fit$assign)))
  }
  list(
    fit = structure(each(function(part, set) c(part %*% beta[set])), constant = sum(beta * fit$means)),
    se.fit = each(function(part, set) sqrt(rowSums(part %*% fit$var[set, set] * part)))
  )
}

predict.coxph <- function(object, newdata, type = c("lp", "risk", "expected", "terms", "survival"),
                          se.fit = FALSE, reference = c("strata", "sample", "zero"), ...) {
  .refuseInDots("na.action", "terms", "collapse")
  type <- match.arg(type)
  reference <- match.arg(reference)
  problem <- attr(object, "problem")
  if (type %in% c("expected", "survival")) {
    if (!missing(newdata) || se.fit) {
      stop("use survfit() for the survival of new subjects, or for standard errors")
    }
    expected <- napredict(object$na.action, problem$line$status - object$residuals)
    return(if (type == "expected") expected else exp(-expected))
  }
  subjects <- if (missing(newdata)) problem else .newSubjects(object, newdata, reference == "strata")
  x <- subjects$x
  if (reference == "zero") x <- x + rep(object$means, each = nrow(x))
  if (reference == "strata" && !is.null(problem$groups)) {
    centres <- rowsum(problem$x * problem$weights, problem$groups) /
      c(rowsum(problem$weights, problem$groups))
    x <- x - unname(centres[as.character(subjects$groups), , drop = FALSE])
  }
  eta <- drop(x %*% .knownCoefficients(object)) + subjects$offset - mean(problem$offset)
  result <- list(fit = if (type == "risk") exp(eta) else eta, se.fit = sqrt(rowSums(x %*% object$var * x)))
  if (type == "risk") result$se.fit <- result$se.fit * sqrt(result$fit)
  if (type == "terms") result <- .termContributions(object, subjects$x)
  if (missing(newdata)) result <- lapply(result, napredict, omit = object$na.action)
  if (se.fit) result else result$fit
}

fitted.coxph <- function(object, ...) object$linear.predictors

# The estimator of Breslow (1972), with the variance of Tsiatis (1981).
survfit.coxph <- function(formula, newdata, conf.int = 0.95,
                          conf.type = c("log", "log-log", "plain", "none", "logit", "arcsin"), ...) {
  if (length(setdiff(...names(), "data")) > 0L) {
    stop("only 'newdata', 'conf.int' and 'conf.type' are supported")
  }
  call <- match.call()
  call[[1L]] <- quote(survfit)
  problem <- attr(formula, "problem")
  line <- problem$line
  steps <- .fittedSteps(formula)
  subjects <- if (missing(newdata)) {
    list(x = t(0 * formula$means), offset = mean(problem$offset))
  } else {
    .newSubjects(formula, newdata, FALSE)
  }
  sums <- .byTime(steps, steps$hazard * cbind(1, 1 / steps$total, steps$means))
  for (k in seq_len(ncol(sums))) sums[, k] <- .withinStrata(sums[, k], line$stratum)
  risk <- exp(drop(subjects$x %*% .knownCoefficients(formula)) + subjects$offset)
  error_of <- function(k) {
    slope <- sums[, -(1:2), drop = FALSE] - outer(sums[, 1L], subjects$x[k, ])
    risk[k] * sqrt(sums[, 2L] + rowSums(slope %*% formula$var * slope))
  }
  cumhaz <- drop(outer(sums[, 1L], risk))
  errors <- drop(vapply(seq_along(risk), error_of, sums[, 1L]))
  fit <- c(.curveCounts(line, problem$weights, problem$groups),
           list(surv = exp(-cumhaz), cumhaz = cumhaz, std.err = errors, std.chaz = errors))
  fit <- .finishCurves(fit, line, problem$groups, attr(formula$y, "type"), conf.int, match.arg(conf.type))
  curves <- structure(c(fit, call = call), class = c("survfitcox", "survfit"))
  stratifying <- unlist(lapply(Filter(function(label) .isSpecial(label, "strata"), labels(formula$terms)),
                               function(label) all.vars(str2lang(label))))
  if (missing(newdata) || is.null(problem$groups) || !all(stratifying %in% names(newdata))) return(curves)
  .ownStrata(curves, as.character(.newSubjects(formula, newdata, TRUE)$groups), rownames(subjects$x))
}

# Subjects whose strata are known get one curve each.
.ownStrata <- function(curves, groups, labels) {
  fit <- unclass(curves)
  rows <- .stratumRows(fit)[groups]
  parts <- Map(function(kept, column) .takeTimes(fit, kept, column), rows, seq_along(rows))
  for (field in intersect(c(.countFields, .estimateFields), names(fit))) {
    fit[[field]] <- unlist(lapply(parts, `[[`, field), use.names = FALSE)
  }
  fit$n <- fit$n[match(groups, names(fit$strata))]
  fit$strata <- setNames(lengths(rows), labels)
  structure(fit, class = class(curves))
}

basehaz <- function(fit, newdata, centered = TRUE) {
  curves <- survfit(fit, newdata)
  shift <- if (centered || !missing(newdata)) 0 else sum(fit$means * .knownCoefficients(fit))
  table <- data.frame(hazard = curves$cumhaz * exp(-shift), time = curves$time)
  if (!is.null(curves$strata)) {
    table$strata <- factor(rep(names(curves$strata), curves$strata), names(curves$strata))
  }
  table
}

model.frame.coxph <- function(formula, ...) {
  formula$model %||% .survivalFrame(formula$call, formula$formula, environment(formula$terms))
}

model.matrix.coxph <- function(object, ...) {
  .refuseInDots("data", "contrast.arg")
  .coxDesign(object$terms, model.frame(object), object$contrasts)
}

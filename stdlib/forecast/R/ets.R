# Exponential smoothing state space models: Hyndman, Koehler, Snyder and Grose (2002).

ets <- function(y, model = "ZZZ", damped = NULL, alpha = NULL, beta = NULL, gamma = NULL, phi = NULL,
                additive.only = FALSE, lambda = NULL, biasadj = FALSE, lower = c(rep(1e-04, 3), 0.8),
                upper = c(rep(0.9999, 3), 0.98), opt.crit = c("lik", "mse", "sigma", "mae"),
                bounds = c("both", "usual", "admissible"), ic = c("aicc", "aic", "bic"), restrict = TRUE,
                allow.multiplicative.trend = FALSE, use.initial.values = FALSE) {
  if (!is.numeric(y) || NCOL(y) > 1L) stop("y should be a univariate time series")
  if (any(upper < lower)) stop("Lower limits must be less than upper limits")
  search <- list(lower = lower, upper = upper, bounds = match.arg(bounds), criterion = match.arg(opt.crit))
  ic <- match.arg(ic)
  x <- as.ts(y)
  if (is.ets(model)) lambda <- lambda %||% model$lambda
  lambda <- .chosenLambda(x, lambda, biasadj)
  values <- .like(.transform(x, lambda), x)
  if (is.ets(model)) {
    rates <- model$par[intersect(names(.neutralRates), names(model$par))]
    fit <- if (use.initial.values) {
      .etsModel(values, model$components, model$par, model$initstate, length(model$par))
    } else {
      .fitEts(values, model$components, rates, search)
    }
  } else {
    forms <- .candidateForms(values, model, damped, additive.only || !is.null(lambda), restrict,
                             allow.multiplicative.trend)
    given <- c(alpha = unname(alpha), beta = unname(beta), gamma = unname(gamma), phi = unname(phi))
    needed <- 6 + 2 * grepl("^.[AM]", model) + frequency(x) * grepl("[AM]$", model) + isTRUE(damped)
    fit <- if (sum(!is.na(x)) > needed) {
      .bestEts(values, forms, given, search, ic)
    } else {
      .shortEts(values, model, given)
    }
  }
  .finishEts(fit, x, lambda, match.call(), deparse1(substitute(y)))
}

is.ets <- function(x) inherits(x, "ets")

.neutralRates <- c(alpha = 0, beta = 0, gamma = 0, phi = 1)

.finishEts <- function(fit, x, lambda, call, series) {
  fit$fitted <- .untransform(fit$fitted, lambda, attr(lambda, "biasadj"), fit$sigma2)
  fit[c("x", "call", "series")] <- list(x, call, series)
  fit$lambda <- lambda
  fit
}

# One row for each model to try: error, trend, season and damping.
.candidateForms <- function(y, model, damped, additive, restrict, compound) {
  if (!grepl("^[AMZ][NAMZ][NAMZ]$", model)) {
    stop("Invalid model: give three letters, such as \"AAN\"", call. = FALSE)
  }
  asked <- strsplit(model, "")[[1L]]
  period <- frequency(y)
  if (period <= 1 || period > 24 || period != round(period) || length(y) <= period) {
    if (asked[3L] %in% c("A", "M")) {
      stop(if (period > 24) "Frequency too high" else "Nonseasonal data", call. = FALSE)
    }
    if (period > 24 && asked[3L] == "Z") {
      warning("Seasonality is ignored above frequency 24. Try stlf().", call. = FALSE)
    }
    asked[3L] <- "N"
  }
  is_positive <- min(y, na.rm = TRUE) > 0
  if (!is_positive && asked[1L] == "M") {
    stop("Inappropriate model for data with negative or zero values", call. = FALSE)
  }
  choices <- function(k, all) if (asked[k] == "Z") all else asked[k]
  forms <- as.matrix(expand.grid(
    as.character(damped %||% c(TRUE, FALSE)), choices(3L, c("N", "A", "M")),
    choices(2L, c("N", "A", if (compound) "M")), choices(1L, c("A", if (is_positive) "M"))
  ))[, 4:1, drop = FALSE]
  letters <- paste0(forms[, 1L], forms[, 2L], forms[, 3L])
  is_barred <- (forms[, 2L] == "N" & forms[, 4L] == "TRUE") |
    (restrict & (grepl("^A.*M|MMA", letters) | additive & grepl("M", letters)))
  if (all(is_barred)) stop("Forbidden model combination", call. = FALSE)
  unname(forms[!is_barred, , drop = FALSE])
}

.bestEts <- function(y, forms, given, search, ic) {
  attempt <- function(row) tryCatch(.fitEts(y, forms[row, ], given, search), error = identity)
  fits <- lapply(seq_len(nrow(forms)), attempt)
  scores <- vapply(fits, function(fit) if (is.ets(fit)) fit[[ic]] else NA_real_, 0)
  if (all(is.na(scores))) stop(conditionMessage(fits[[length(fits)]]), call. = FALSE)
  fits[[which.min(scores)]]
}

# Too few observations to estimate the initial state.
.shortEts <- function(y, model, given) {
  asked <- strsplit(model, "")[[1L]]
  season <- if (asked[3L] == "Z") "N" else asked[3L]
  trends <- if (asked[2L] == "Z") c(if (length(y) > 1L) "A", "N") else asked[2L]
  smooth <- function(trend) {
    .classicalSmoothing(y, c(if ("M" %in% c(trend, season)) "M" else "A", trend, season, FALSE),
                        given[names(given) != "phi"])
  }
  fits <- lapply(trends, smooth)
  fits[[which.min(vapply(fits, `[[`, 0, "sigma2"))]]
}

.periodOf <- function(y, form) if (form[3L] == "N") 1 else frequency(y)

.rateNames <- function(form) names(.neutralRates)[c(TRUE, form[2:3] != "N", form[4L] == "TRUE")]

.fitEts <- function(y, form, given, search) {
  period <- .periodOf(y, form)
  used <- .rateNames(form)
  given <- given[intersect(used, names(given))]
  free <- setdiff(used, names(given))
  search$lower[1L] <- max(search$lower[1L], given["beta"], na.rm = TRUE)
  search$upper[1L] <- min(search$upper[1L], 1 - given["gamma"], na.rm = TRUE)
  rates <- replace(.neutralRates, used, .startingRates(given, search, period)[used])
  state <- .startingState(y, form, period)
  estimated <- length(free) + length(state) - (period > 1)
  if (estimated >= length(y) - 1L) stop("Not enough data to estimate this ETS model")
  found <- .etsSearch(y, form, period, rates, state, match(free, names(rates)), search$lower, search$upper,
                      search$bounds, search$criterion)
  labels <- c("l", if (form[2L] != "N") "b", if (period > 1) paste0("s", seq_len(period - 1) - 1L))
  par <- c(found$rates[free], setNames(found$state[seq_along(labels)], labels), given)
  .etsModel(y, form, par, found$state, estimated)
}

.startingRates <- function(given, search, period) {
  lower <- if (search$bounds == "admissible") c(0, 0, 0, search$lower[4L]) else search$lower
  upper <- if (search$bounds == "admissible") c(1e-3, 1e-3, 1e-3, search$upper[4L]) else search$upper
  alpha <- if ("alpha" %in% names(given)) {
    given[["alpha"]]
  } else {
    lower[1L] + 0.2 * (upper[1L] - lower[1L]) / period
  }
  rates <- lower + c(0, 0.1, 0.05, 0.99) * (pmin(upper, c(Inf, alpha, 1 - alpha, Inf)) - lower)
  replace(setNames(c(alpha, rates[-1L]), names(.neutralRates)), names(given), given)
}

.startingSeasons <- function(y, is_scaled) {
  if (length(y) >= 3 * frequency(y)) {
    return(as.vector(decompose(y, if (is_scaled) "multiplicative" else "additive")$seasonal))
  }
  line <- lm.fit(cbind(1, seq_along(y), fourier(y, 1)), as.vector(y))$coefficients
  trend <- line[1L] + line[2L] * seq_along(y)
  as.vector(if (is_scaled) y / trend else y - trend)
}

# Seasons from a decomposition, then a line through the first adjusted values.
.startingState <- function(y, form, period) {
  if (anyNA(y)) y <- na.interp(y)
  adjusted <- as.vector(y)
  seasons <- NULL
  if (period > 1) {
    pattern <- .startingSeasons(y, form[3L] == "M")
    if (form[3L] == "M") pattern <- pmax(pattern, 0.01)
    adjusted <- if (form[3L] == "M") adjusted / pattern else adjusted - pattern
    seasons <- pattern[period:2]
    if (form[3L] == "M" && sum(seasons) > period) seasons <- seasons / sum(seasons + 0.01)
    seasons <- c(seasons, 0)
  }
  first <- head(adjusted, max(10, 2 * period))
  if (form[2L] == "N") return(c(mean(first), seasons))
  line <- unname(lm.fit(cbind(1, seq_along(first)), first)$coefficients)
  if (form[2L] == "A") return(c(if (abs(sum(line)) < 1e-8) line * c(1.001, 0.999) else line, seasons))
  growth <- (line[1L] + 2 * line[2L]) / sum(line)
  if (sum(line) / growth < 1e-8 || growth < 1e-8) {
    return(c(max(first[1L], 1e-3), max(first[2L] / first[1L], 1e-3), seasons))
  }
  c(sum(line) / growth, growth, seasons)
}

.allRates <- function(par) {
  known <- intersect(names(.neutralRates), names(par))
  replace(.neutralRates, known, par[known])
}

# The filter takes beta as a share of alpha.
.filterRates <- function(par) {
  rates <- .allRates(par)
  replace(rates, "beta", if (rates[["alpha"]] == 0) 0 else rates[["beta"]] / rates[["alpha"]])
}

.etsModel <- function(y, form, par, state, estimated, rates = .filterRates(par)) {
  period <- .periodOf(y, form)
  run <- .etsFilter(y, form, period, rates, state)
  labels <- c("l", if (form[2L] != "N") "b", if (period > 1) paste0("s", seq_len(period)))
  size <- sum(!is.na(y))
  count <- estimated + 1
  aic <- run$lik + 2 * count
  fit <- list(
    loglik = -run$lik / 2, aic = aic, bic = run$lik + log(size) * count,
    aicc = aic + 2 * count * (count + 1) / (size - count - 1), mse = run$mse,
    residuals = .like(replace(run$errors, is.na(y), NA), y), fitted = .like(run$fitted, y),
    states = ts(t(run$states), end = tsp(y)[2L], frequency = frequency(y), names = labels), par = par,
    m = frequency(y), method = sprintf("ETS(%s,%s%s,%s)", form[1L], form[2L], if (form[4L]) "d" else "",
                                       form[3L]),
    components = form, initstate = setNames(state, labels), sigma2 = sum(run$errors^2) / (size - length(par))
  )
  structure(fit, class = c("fc_model", "ets"))
}

print.ets <- function(x, ...) {
  cat(x$method, " \n\nCall:\n", paste(deparse(x$call), collapse = "\n"), "\n\n", sep = "")
  if (!is.null(x$lambda)) cat("  Box-Cox transformation: lambda=", round(x$lambda, 4), "\n\n")
  cat("  Smoothing parameters:\n")
  for (name in .rateNames(x$components)) cat(sprintf("    %-5s =", name), round(x$par[[name]], 4), "\n")
  cat("\n  Initial states:\n")
  state <- round(x$initstate, 4)
  is_season <- startsWith(names(state), "s")
  for (name in names(state)[!is_season]) cat("   ", name, "=", as.character(state[[name]]), "\n")
  seasons <- state[is_season]
  if (length(seasons)) {
    cat("    s = ", paste(vapply(head(seasons, 6L), format, ""), collapse = " "), "\n", sep = "")
  }
  if (length(seasons) > 6L) {
    cat("           ", paste(vapply(seasons[-(1:6)], format, ""), collapse = " "), "\n", sep = "")
  }
  cat("\n  sigma: ", round(sqrt(x$sigma2), 4))
  if (!is.null(x$aic)) {
    cat("\n\n")
    print(c(AIC = x$aic, AICc = x$aicc, BIC = x$bic))
  }
  invisible(x)
}

summary.ets <- function(object, ...) `class<-`(object, c("summary.ets", class(object)))

print.summary.ets <- function(x, ...) .printTrainingErrors(NextMethod())

predict.ets <- function(object, ...) forecast(object, ...)
coef.ets <- function(object, ...) object$par
fitted.ets <- function(object, h = 1, ...) {
  if (h == 1) return(object$fitted)
  .fittedAhead(object$x, h, function(past) ets(past, object, use.initial.values = TRUE))
}
residuals.ets <- function(object, ...) residuals.forecast(object, ...)
nobs.ets <- function(object, ...) length(object$x)
as.character.ets <- function(x, ...) x$method

logLik.ets <- function(object, ...) {
  structure(object$loglik, df = length(object$par) + 1, nobs = length(object$x), class = "logLik")
}

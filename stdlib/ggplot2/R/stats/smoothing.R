# Natural cubic splines that take the value one at a knot and zero at the others, with the matrix of their
# integrated squared curvature (Wood 2017, "Generalized Additive Models", section 5.3.1).
.cardinalSplines <- function(knots, shrinks) {
  count <- length(knots)
  splines <- lapply(seq_len(count), function(index) splinefun(knots, diag(count)[, index], "natural"))
  basis <- function(x, deriv = 0) {
    matrix(vapply(splines, function(one) one(x, deriv), as.numeric(x)), length(x))
  }
  gaps <- diff(knots)
  overlap <- diag((c(0, gaps) + c(gaps, 0)) / 3)
  overlap[abs(row(overlap) - col(overlap)) == 1] <- rep(gaps / 6, each = 2)
  penalty <- crossprod(basis(knots, 2), overlap %*% basis(knots, 2))
  if (shrinks) {
    spectrum <- eigen(penalty, symmetric = TRUE)
    values <- replace(spectrum$values, count - 1:0, spectrum$values[count - 2] * c(0.1, 0.01))
    penalty <- spectrum$vectors %*% (values * t(spectrum$vectors))
  }
  list(basis = basis, penalty = penalty)
}

# A penalised regression spline whose smoothness maximises the restricted likelihood. It is what mgcv fits
# for `y ~ s(x, bs = "cs")`.
.splineSmooth <- function(data, at, formula) {
  term <- formula[[3]]
  options <- if (is.call(term) && .calledName(term) == "s") {
    lapply(as.list(term)[-(1:2)], eval, environment(formula))
  }
  if (!isTRUE(options[["bs"]] %in% c("cs", "cr"))) {
    .fail("Rivet's `method = \"gam\"` supports only `y ~ s(x, bs = \"cs\")` and `bs = \"cr\"`, with any `k`.")
  }
  count <- options[["k"]] %||% 10
  if (length(unique(data$x)) < count) {
    .fail("x has insufficient unique values to support ", count, " knots: reduce k.")
  }
  splines <- .cardinalSplines(
    quantile(unique(data$x), seq(0, 1, length.out = count), names = FALSE), options$bs == "cs"
  )
  raw <- splines$basis(data$x)
  centring <- qr.Q(qr(colMeans(raw)), complete = TRUE)[, -1]
  design <- sqrt(data$weight) * cbind(1, raw %*% centring)
  response <- sqrt(data$weight) * data$y
  gram <- crossprod(design)
  penalty <- rbind(0, cbind(0, crossprod(centring, splines$penalty %*% centring)))
  penalty <- penalty * norm(gram) / norm(penalty)
  free <- 1 + (options$bs == "cr")
  fitAt <- function(logWeight) {
    root <- chol(gram + exp(logWeight) * penalty)
    inverse <- chol2inv(root)
    coefficients <- inverse %*% crossprod(design, response)
    squares <- sum((response - design %*% coefficients)^2)
    penalised <- squares + exp(logWeight) * sum(coefficients * (penalty %*% coefficients))
    criterion <- (nrow(data) - free) * log(penalised) + 2 * sum(log(diag(root))) - (count - free) * logWeight
    list(
      criterion = criterion, coefficients = coefficients,
      covariance = inverse * squares / (nrow(data) - sum(inverse * gram))
    )
  }
  criterion <- function(logWeight) fitAt(logWeight)$criterion
  coarse <- seq(-20, 20, 2)
  fit <- fitAt(
    optimize(criterion, coarse[which.min(vapply(coarse, criterion, 0))] + c(-2, 2), tol = 1e-7)$minimum
  )
  new <- cbind(1, splines$basis(at) %*% centring)
  list(fit = drop(new %*% fit$coefficients), se.fit = sqrt(rowSums(new %*% fit$covariance * new)), df = Inf)
}

.modelSmooth <- function(data, at, params) {
  method <- if (is.character(params$method)) {
    get(params$method, globalenv(), mode = "function")
  } else {
    params$method
  }
  arguments <- c(list(params$formula, data = quote(data), weights = quote(weight)), params$method.args)
  if (identical(method, loess)) arguments$span <- arguments$span %||% params$span
  model <- do.call(method, arguments)
  new <- .frame(x = at)
  if (!params$se) return(list(fit = predict(model, new, type = "response")))
  if (inherits(model, "loess")) return(predict(model, new, se = TRUE))
  prediction <- predict(model, new, se.fit = TRUE)
  if (!is.list(prediction)) return(list(fit = prediction))
  if (inherits(model, "glm")) c(prediction, list(df = Inf, inverse = family(model)$linkinv)) else prediction
}

.chooseSmoother <- function(data, scales, params) {
  chosen <- character()
  if (is.null(params$method) || identical(params$method, "auto")) {
    params$method <- if (max(tabulate(.rowIds(list(data$PANEL, data$group)))) < 1000) "loess" else "gam"
    chosen <- paste0("method = '", params$method, "'")
  }
  if (is.null(params$formula)) {
    params$formula <- if (identical(params$method, "gam")) y ~ s(x, bs = "cs") else y ~ x
    chosen <- c(chosen, paste0("formula = '", deparse(params$formula), "'"))
  }
  if (length(chosen) > 0) message("`geom_smooth()` using ", paste(chosen, collapse = " and "))
  .extend(params, formula = as.formula(params$formula))
}

.statSmooth <- .stat(
  required = c("x", "y"), orientation = "asked", prepare = .chooseSmoother,
  parameters = list(
    method = NULL, formula = NULL, se = TRUE, n = 80, span = 0.75, fullrange = FALSE, xseq = NULL,
    level = 0.95,
    method.args = list()
  ),
  compute = function(data, scales, params) {
    if (length(unique(data$x)) < 2) return(NULL)
    range <- if (params$fullrange) .spanOf(scales$x) else range(data$x)
    at <- params$xseq %||% if (scales$x$kind == "discrete") sort(unique(data$x)) else seq(
      range[1], range[2], length.out = params$n
    )
    data <- .set(data, weight = .weightsOf(data))
    smooth <- if (identical(params$method, "gam")) {
      .splineSmooth(data, at, params$formula)
    } else {
      .modelSmooth(data, at, params)
    }
    fit <- as.vector(smooth$fit)
    if (!params$se || is.null(smooth$se.fit)) return(.frame(x = at, y = fit))
    se <- as.vector(smooth$se.fit)
    reach <- qt((1 + params$level) / 2, smooth$df) * se
    inverse <- smooth$inverse %||% identity
    .frame(x = at, y = inverse(fit), ymin = inverse(fit - reach), ymax = inverse(fit + reach), se = se)
  }
)

# Quantile regression by majorisation (Hunter and Lange 2000).
.quantileFit <- function(design, y, weights, probability) {
  residuals <- rep(sd(y), length(y))
  for (iteration in 1:500) {
    spread <- 1e-9 * sd(y) + abs(residuals)
    coefficients <- lm.wfit(design, y + (2 * probability - 1) * spread, weights / spread)$coefficients
    previous <- residuals
    residuals <- drop(y - design %*% coefficients)
    if (max(abs(residuals - previous)) < 1e-9 * sd(y)) break
  }
  coefficients
}

.statQuantile <- .stat(
  required = c("x", "y"),
  parameters = list(quantiles = c(0.25, 0.5, 0.75), formula = y ~ x, xseq = NULL, method = "rq"),
  compute = function(data, scales, params) {
    if (!identical(params$method, "rq")) .fail("Rivet supports only `method = \"rq\"`.")
    frame <- model.frame(params$formula, data)
    at <- params$xseq %||% seq(min(data$x), max(data$x), length.out = 100)
    new <- model.matrix(delete.response(terms(frame)), .frame(x = at))
    .bindRows(lapply(params$quantiles, function(probability) {
      fit <- .quantileFit(
        model.matrix(terms(frame), frame), model.response(frame), .weightsOf(data), probability
      )
      .frame(
        x = at, y = as.vector(new %*% fit), quantile = probability,
        group = paste0(data$group[1], "-", probability)
      )
    }))
  }
)

stat_smooth <- .statLayer("smooth", "smooth")
stat_quantile <- .statLayer("quantile", "quantile")

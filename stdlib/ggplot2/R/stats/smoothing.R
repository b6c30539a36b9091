# Natural cubic splines that take the value one at a knot and zero at the others, with the matrix of their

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
    params$method <- if (max(tabulate(.rowRanks(list(data$PANEL, data$group)))) < 1000) "loess" else "gam"
    chosen <- paste0("method = '", params$method, "'")
  }
  if (is.null(params$formula)) {
    params$formula <- if (identical(params$method, "gam")) y ~ s(x, bs = "cs") else y ~ x
    chosen <- c(chosen, paste0("formula = '", deparse(params$formula), "'"))
  }
  # With no smooth term, an additive model is a generalised linear one.
  if (identical(params$method, "gam") && !"s" %in% all.names(as.formula(params$formula))) {
    params$method <- "glm"
  }
  if (length(chosen) > 0) message("`geom_smooth()` using ", paste(chosen, collapse = " and "))
  .extend(params, formula = as.formula(params$formula))
}

.statSmooth <- .stat(
  required = c("x", "y"), orientation = "asked", prepare = .chooseSmoother,
  parameters = list(
    method = NULL, formula = NULL, se = TRUE, n = 80, span = 0.75, fullrange = FALSE, xseq = NULL,
    level = 0.95, method.args = list()
  ),
  compute = function(data, scales, params) {
    if (length(unique(data$x)) < 2) return(NULL)
    range <- if (params$fullrange) .spanOf(scales$x) else range(data$x)
    evenly <- seq(range[1], range[2], length.out = params$n)
    at <- params$xseq %||% if (scales$x$kind == "discrete") sort(unique(data$x)) else evenly
    data <- .set(data, weight = .weightsOf(data))
    smooth <- if (identical(params$method, "gam")) {
      if (length(params$method.args) > 0) .fail('Rivet\'s `method = "gam"` takes no `method.args`.')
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
    design <- model.matrix(terms(frame), frame)
    at <- params$xseq %||% seq(min(data$x), max(data$x), length.out = 100)
    new <- model.matrix(delete.response(terms(frame)), .frame(x = at))
    .bindRows(lapply(params$quantiles, function(probability) {
      fit <- .quantileFit(design, model.response(frame), .weightsOf(data), probability)
      .frame(
        x = at, y = as.vector(new %*% fit), quantile = probability,
        group = paste0(data$group[1], "-", probability)
      )
    }))
  }
)

stat_smooth <- .statLayer("smooth", "smooth")
stat_quantile <- .statLayer("quantile", "quantile")

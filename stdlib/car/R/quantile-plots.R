# Quantile comparison plots with pointwise confidence bands.

qqPlot <- function(x, ...) UseMethod("qqPlot")

qqp <- function(...) qqPlot(...)

.bandLevel <- function(envelope) {
  if (is.numeric(envelope)) envelope else .settingsFrom(envelope, level = 0.95)$level
}

.referenceLine <- function(expected, sorted, quantileOf, line) {
  if (line == "robust") return(unname(coef(MASS::rlm(sorted ~ expected))))
  quartiles <- quantile(sorted, c(0.25, 0.75), names = FALSE)
  slope <- diff(quartiles) / diff(quantileOf(c(0.25, 0.75)))
  c(quartiles[1L] - slope * quantileOf(0.25), slope)
}

# Arguments in `...` go to the distribution if they are its parameters, and otherwise to the plot.
qqPlot.default <- function(x, distribution = "norm", ylab = deparse1(substitute(x)),
                           xlab = paste(distribution, "quantiles"), envelope = TRUE, col.lines = "blue",
                           lwd = 2, line = c("quartiles", "robust", "none"), id = TRUE, grid = TRUE,
                           band = NULL, ...) {
  .refuseInDots("groups")
  line <- match.arg(line)
  given <- list(...)
  isParameter <- names(given) %in% names(formals(paste0("q", distribution)))
  law <- function(kind, at) do.call(paste0(kind, distribution), c(list(at), given[isParameter]))
  rows <- order(x, na.last = NA)
  shares <- ppoints(length(rows))
  expected <- law("q", shares)
  do.call(.scatter, c(list(expected, x[rows], grid, xlab = xlab, ylab = ylab), given[!isParameter]), TRUE)
  reference <- .referenceLine(expected, x[rows], function(p) law("q", p), line)
  if (line != "none") abline(reference[1L], reference[2L], col = col.lines, lwd = lwd)
  level <- .bandLevel(envelope)
  if (!is.null(level)) {
    error <- reference[2L] / law("d", expected) * sqrt(shares * (1 - shares) / length(rows))
    band <- band %||%
      (reference[1L] + reference[2L] * expected + outer(error, qnorm((1 + c(-level, level)) / 2)))
    .drawBand(expected, band[, 1L], band[, 2L], col.lines)
  }
  chosen <- .labelExtremes(expected[match(seq_along(x), rows)], x, list(abs(x - mean(x[rows]))), id)
  chosen %||% invisible()
}

# The band is from responses simulated under the fitted model (Atkinson 1985).
.simulatedBand <- function(model, reps, level) {
  size <- length(model$residuals)
  errors <- qr.resid(model$qr, matrix(rnorm(size * reps), size))
  scaled <- errors / sqrt(1 - hat(model$qr))
  variances <- (rep(colSums(errors^2), each = size) - scaled^2) / (model$df.residual - 1)
  t(apply(apply(scaled / sqrt(variances), 2L, sort), 1L, quantile, (1 + c(-level, level)) / 2))
}

qqPlot.lm <- function(x, distribution = c("t", "norm"), xlab = paste(distribution, "Quantiles"),
                      ylab = sprintf("Studentized Residuals(%s)", deparse1(substitute(x))), line = "robust",
                      simulate = TRUE, envelope = TRUE, reps = 100, ...) {
  if (inherits(x, "glm")) stop("QQ plot for studentized residuals not available for glm")
  distribution <- match.arg(distribution)
  level <- .bandLevel(envelope)
  settings <- list(
    rstudent(x), distribution, xlab = xlab, ylab = ylab, line = line, envelope = envelope,
    band = if (simulate && !is.null(level)) .simulatedBand(x, reps, level), ...
  )
  chosen <- do.call(qqPlot.default, c(settings, df = if (distribution == "t") x$df.residual - 1), TRUE)
  if (is.null(chosen)) invisible() else sort(chosen)
}

qqPlot.formula <- function(formula, data = NULL, ylab = names(frame), ...) {
  frame <- model.frame(formula, data, na.action = NULL)
  if (ncol(frame) > 1L) stop("plots by group are not supported")
  qqPlot.default(setNames(frame[[1L]], rownames(frame)), ylab = ylab, ...)
}

# The diagnostic plots of linear and generalised linear models.

.cookContours <- function(levels, rank, largest, col, lty, legendChanges) {
  right <- par("usr")[2L]
  leverage <- seq.int(largest / 100, min(right, 0.999), length.out = 101L)
  for (level in levels) for (sign in c(-1, 1)) {
    lines(leverage, sign * sqrt(level * rank * (1 - leverage) / leverage), lty = lty, col = col)
  }
  key <- list(x = "bottomleft", legend = "Cook's distance", lty = lty, col = col, text.col = col, bty = "n",
              x.intersp = 1 / 4, y.intersp = 1 / 8)
  if (!is.null(legendChanges)) do.call(legend, modifyList(key, legendChanges))
  ends <- sqrt(levels * rank * (1 - min(0.99, right)) / min(0.99, right))
  axis(4, c(-ends, ends), paste(c(levels, levels)), mgp = c(0.25, 0.25, 0), las = 2, tck = 0, cex.axis = 0.75,
       col.axis = col)
}

.smoothingPanel <- function(rounds) function(x, y, ...) panel.smooth(x, y, iter = rounds, ...)

.shortCall <- function(call) {
  if (identical(names(call)[2L], "formula")) call <- setNames(call[1:2], c("", ""))
  text <- deparse(call, 80L)[1L]
  if (nchar(text) > 75L) paste(substr(text, 1L, 75L), "...") else text
}

plot.lm <- function(x, which = c(1, 2, 3, 5),
                    caption = list(
                      "Residuals vs Fitted", "Q-Q Residuals", "Scale-Location", "Cook's distance",
                      "Residuals vs Leverage", expression("Cook's dist vs Leverage* " * h[ii] / (1 - h[ii]))
                    ),
                    panel = if (add.smooth) .smoothingPanel(iter.smooth) else points,
                    sub.caption = NULL, main = "", ask = FALSE, ..., id.n = 3,
                    labels.id = names(residuals(x)), cex.id = 0.75, qqline = TRUE, cook.levels = c(0.5, 1),
                    cook.col = 8, cook.lty = 2, cook.legendChanges = list(),
                    add.smooth = getOption("add.smooth", TRUE), iter.smooth = if (isGlm) 0 else 3,
                    label.pos = c(4, 2), cex.caption = 1, cex.oma.main = 1.25, extend.ylim.f = 0.08) {
  if (!is.numeric(which) || any(which < 1 | which > 6)) stop("'which' must be in 1:6")
  if (inherits(x, "mlm")) stop("'plot.mlm' is not implemented yet")
  isGlm <- inherits(x, "glm")
  if (!is.null(x$na.action)) class(x$na.action) <- "omit"
  used <- (weights(x) %||% 1) != 0
  residual <- (if (isGlm) residuals(x, "pearson") else residuals(x))[used]
  predicted <- predict(x)[used]
  leverage <- hatvalues(x)
  cook <- cooks.distance(x)
  standard <- if (isGlm) rstandard(x, type = "pearson") else rstandard(x)
  labels.id <- (labels.id %||% seq_along(residual))[used]
  fittedName <- if (isGlm) "Predicted values" else "Fitted values"
  residualName <- if (isGlm) "Pearson Residuals" else "Residuals"
  standardName <- if (isGlm) "Std. Pearson resid." else "Standardized residuals"
  sub.caption <- sub.caption %||% .shortCall(x$call)
  mark <- function(across, up, size, side = NULL) {
    worst <- order(size, decreasing = TRUE)[seq_len(min(id.n %||% 0, length(size)))]
    side <- side %||% label.pos[1L + (across[worst] > mean(range(across, na.rm = TRUE)))]
    text(across[worst], up[worst], labels.id[worst], cex = cex.id, xpd = TRUE, pos = side, offset = 0.25)
  }
  room <- if (isTRUE(id.n > 0)) extend.ylim.f else 0
  roomy <- function(values) extendrange(values[is.finite(values)], f = room)
  scatter <- function(across, up, size, xlab, ylab, ylim, xlim = NULL) {
    plot(across, up, xlab = xlab, ylab = ylab, main = main, xlim = xlim, ylim = ylim, type = "n", ...)
    panel(across, up, ...)
    mark(across, up, size)
  }
  quantiles <- function() {
    sample <- if (isGlm) abs(rstandard(x)) else standard
    share <- ppoints(length(sample))[order(order(sample))]
    theory <- qnorm(if (isGlm) (share + 1) / 2 else share)
    limits <- range(sample, na.rm = TRUE)
    plot(theory, sample, main = main, ylim = limits + c(0, 0.075) * diff(limits),
         xlab = "Theoretical Quantiles", ylab = if (isGlm) "|Std. Deviance resid.|" else standardName, ...)
    if (qqline && isGlm) abline(0, 1, lty = 3, col = "gray50")
    if (qqline && !isGlm) stats::qqline(sample, lty = 3, col = "gray50")
    mark(theory, sample, abs(sample))
  }
  cookLimits <- c(0, 1.075 * max(cook, na.rm = TRUE))
  for (number in sort(unique(which))) {
    switch(number,
      scatter(predicted, residual, abs(residual), fittedName, residualName, roomy(residual)),
      quantiles(),
      scatter(predicted, sqrt(abs(standard)), abs(standard), fittedName, bquote(sqrt(abs(.(standardName)))),
              c(0, sqrt(max(abs(standard), na.rm = TRUE)))),
      plot(cook, type = "h", ylim = cookLimits, main = main, xlab = "Obs. number", ylab = "Cook's distance",
           ...),
      scatter(leverage, standard, cook, "Leverage", standardName, roomy(standard), c(0, max(leverage))),
      scatter(leverage / (1 - leverage), cook, cook, expression("Leverage  " * h[ii] / (1 - h[ii])),
              "Cook's distance", cookLimits)
    )
    if (number %in% c(1, 5)) abline(h = 0, v = if (number == 5) 0, lty = 3, col = "gray")
    if (number == 4) mark(seq_along(cook), cook, cook, 3)
    if (number == 5 && length(cook.levels)) {
      .cookContours(cook.levels, x$rank, max(leverage), cook.col, cook.lty, cook.legendChanges)
    }
    if (number == 6) {
      for (size in pretty(abs(standard), 5L)) abline(0, size^2 / x$rank, lty = cook.lty, col = cook.col)
    }
    if (prod(par("mfcol")) == 1L) title(sub = sub.caption, ...)
    if (number <= length(caption)) mtext(caption[[number]], 3, 0.25, cex = cex.caption)
  }
  if (prod(par("mfcol")) > 1L && par("oma")[3L] >= 1) mtext(sub.caption, outer = TRUE, cex = cex.oma.main)
  invisible()
}

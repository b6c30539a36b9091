# Bootstrapping a regression, and summaries of any result of `boot`.

# A function that fits the model again to the cases at some positions, or to those cases' residuals.
.resampledFit <- function(model, method) {
  frame <- model.frame(model)
  home <- environment(formula(model))
  call <- getCall(model)
  if (method == "case") {
    everyone <- model.frame(formula(model), eval(call$data, home), na.action = na.pass)
    kept <- match(rownames(frame), rownames(everyone))
    return(function(rows) eval(replace(call, "subset", list(kept[rows])), home))
  }
  if (inherits(model, "glm")) stop("Residual bootstrap is not implemented in the 'car' function 'Boot'.")
  model$na.action <- NULL
  errors <- residuals(model, "pearson") / sqrt(1 - hatvalues(model))
  call$formula <- frame
  call[c("data", "subset")] <- NULL
  function(rows) {
    call$formula[[1L]] <- fitted(model) + (errors - mean(errors))[rows] / sqrt(model$weights %||% 1)
    eval(call, home)
  }
}

Boot <- function(object, f = coef, labels = names(f(object)), R = 999, method = c("case", "residual"),
                 ncores = 1) {
  if (!inherits(object, "lm")) stop("only lm and glm fits are supported")
  refit <- .resampledFit(object, match.arg(method))
  # A sample that cannot estimate every coefficient gives nothing.
  boot.f <- function(data, rows, .fn) {
    fit <- refit(rows)
    if (fit$rank == object$rank) .fn(fit) else NA * .fn(object)
  }
  dd <- data.frame(.zero = integer(nrow(model.frame(object))))
  result <- boot::boot(data = dd, statistic = boot.f, R = R, .fn = f)
  result$t0 <- f(object)
  colnames(result$t) <- names(result$t0) <- labels %||% paste0("V", seq_along(result$t0))
  result
}

summary.boot <- function(object, parm = TRUE, high.moments = FALSE, extremes = FALSE, ...) {
  describe <- function(values, original) {
    values <- values[!is.na(values)]
    z <- (values - mean(values)) / sd(values)
    c(R = length(values), original = original, bootBias = mean(values) - original, bootSE = sd(values),
      bootMed = median(values),
      if (extremes) c(bootMin = min(values), bootMax = max(values), bootRange = diff(range(values))),
      if (high.moments) c(bootSkew = mean(z^3), bootKurtosis = mean(z^4) - 3))
  }
  table <- as.data.frame(t(mapply(describe, unname(asplit(object$t, 2L)), unname(object$t0))))
  rownames(table) <- colnames(object$t) %||% names(object$t0)
  structure(table[parm, ], class = c("summary.boot", "data.frame"))
}

print.summary.boot <- function(x, digits = max(getOption("digits") - 2, 3), ...) {
  isShared <- nrow(x) > 1L && all(x$R == x$R[1L])
  if (isShared) cat("\nNumber of bootstrap replications R =", x$R[1L], "\n")
  print.data.frame(if (isShared) x[-1L] else x, digits = digits, ...)
  invisible(x)
}

vcov.boot <- function(object, use = "complete.obs", ...) cov(object$t, use = use)

confint.boot <- function(object, parm = TRUE, level = 0.95, type = c("bca", "norm", "basic", "perc"), ...) {
  type <- match.arg(type)
  field <- c(bca = "bca", norm = "normal", basic = "basic", perc = "percent")[[type]]
  limits <- function(index) {
    found <- boot::boot.ci(object, level, type, index = index, ...)[[field]]
    c(rev(found[, ncol(found) - 1L]), found[, ncol(found)])
  }
  indices <- setNames(seq_along(object$t0), colnames(object$t) %||% names(object$t0))[parm]
  table <- t(vapply(indices, limits, c(level, level)))
  colnames(table) <- paste(format(50 * (1 + c(-rev(level), level)), trim = TRUE, digits = 3), "%")
  structure(table, type = field, class = c("confint.boot", "matrix", "array"))
}

Confint.boot <- function(object, parm = TRUE, ...) {
  limits <- confint(object, parm, ...)
  structure(cbind(Estimate = object$t0[parm], limits), type = attr(limits, "type"), class = class(limits))
}

print.confint.boot <- function(x, ...) {
  cat("Bootstrap", attr(x, "type"), "confidence intervals\n\n")
  print(as.data.frame(x[, , drop = FALSE]), ...)
  invisible(x)
}

hist.boot <- function(x, parm = TRUE, layout = NULL, main = "", ci = c("bca", "none", "percentile"),
                      level = 0.95,
                      ...) {
  ci <- match.arg(ci)
  indices <- setNames(seq_along(x$t0), colnames(x$t) %||% paste0("t", seq_along(x$t0)))[parm]
  .inPanels(names(indices), layout, main, function(name) {
    values <- na.omit(x$t[, indices[[name]]])
    hist(values, freq = FALSE, xlab = name, main = "", ...)
    lines(density(values), col = carPalette()[2L], lwd = 2)
    abline(v = x$t0[indices[[name]]], lty = 2, lwd = 2)
    if (ci != "none") lines(c(confint(x, indices[[name]], level, substr(ci, 1L, 4L))), c(0, 0), lwd = 4)
  })
  invisible()
}

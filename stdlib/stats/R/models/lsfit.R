# Least squares on matrices, without formulas.

lsfit <- function(x, y, wt = NULL, intercept = TRUE, tolerance = 1e-7, yname = NULL) {
  x <- as.matrix(x)
  y <- as.matrix(y)
  colnames(x) <- colnames(x) %||% if (ncol(x) == 1L) "X" else paste0("X", seq_len(ncol(x)))
  colnames(y) <- yname %||% colnames(y) %||% if (ncol(y) > 1L) paste0("Y", seq_len(ncol(y)))
  if (intercept) x <- cbind(Intercept = 1, x)
  if (nrow(x) != nrow(y)) {
    stop(sprintf("'X' matrix has %d cases (rows), 'Y' has %d cases (rows)", nrow(x), nrow(y)))
  }
  if (any(wt < 0, na.rm = TRUE)) stop("negative weights not allowed")
  complete <- complete.cases(x, y, wt)
  if (!all(complete)) warning(sum(!complete), " missing value", if (sum(!complete) > 1L) "s", " deleted")
  if (sum(complete) < ncol(x)) stop(sprintf("only %d cases, but %d variables", sum(complete), ncol(x)))
  roots <- sqrt(wt[complete] %||% 1)
  decomposition <- qr(x[complete, , drop = FALSE] * roots, tol = tolerance)
  if (decomposition$rank < ncol(x)) warning("'X' matrix was collinear")
  weighted <- y[complete, , drop = FALSE] * roots
  coefficients <- qr.coef(decomposition, weighted)
  coefficients[is.na(coefficients)] <- 0
  residuals <- `rownames<-`(y - x %*% coefficients, NULL)
  residuals[!complete, ] <- NA
  parts <- c(
    list(qt = drop(qr.qty(decomposition, weighted))), decomposition[c("qr", "qraux", "rank", "pivot")],
    tol = tolerance
  )
  fit <- list(
    coefficients = drop(coefficients[decomposition$pivot, , drop = FALSE]), residuals = drop(residuals)
  )
  .withFields(fit, wt = wt, intercept = intercept, qr = structure(parts, class = "qr"))
}

# The residuals of the complete cases, weighted, as a matrix.
.lsfitResiduals <- function(fit) {
  residuals <- as.matrix(fit$residuals) * sqrt(fit$wt %||% 1)
  residuals[complete.cases(residuals), , drop = FALSE]
}

ls.diag <- function(ls.out) {
  residuals <- .lsfitResiduals(ls.out)
  rank <- ls.out$qr$rank
  df <- sum((ls.out$wt %||% rep(1, nrow(residuals))) > 0, na.rm = TRUE) - rank
  deviation <- sqrt(colSums(residuals^2) / df)
  leverage <- hat(ls.out$qr)
  standardized <- residuals / outer(sqrt(1 - leverage), deviation)
  studentized <- standardized * sqrt((df - 1) / (df - standardized^2))
  labels <- colnames(ls.out$qr$qr)[seq_len(rank)]
  unscaled <- `dimnames<-`(chol2inv(ls.out$qr$qr, rank), list(labels, labels))
  complete <- complete.cases(ls.out$residuals)
  padded <- function(values) drop(as.matrix(values)[replace(cumsum(complete), !complete, NA), , drop = FALSE])
  list(
    std.dev = deviation, hat = padded(leverage), std.res = padded(standardized),
    stud.res = padded(studentized),
    cooks = padded(standardized^2 * leverage / (1 - leverage) / rank),
    dfits = padded(studentized * sqrt(leverage / (1 - leverage))),
    correlation = .correlationOf(unscaled), std.err = outer(sqrt(diag(unscaled)), deviation),
    cov.scaled = sum(deviation^2) * unscaled, cov.unscaled = unscaled
  )
}

ls.print <- function(ls.out, digits = 4L, print.it = TRUE) {
  diagnostics <- ls.diag(ls.out)
  kept <- seq_len(ls.out$qr$rank)
  explained <- colSums(as.matrix(ls.out$qr$qt)[kept[kept > ls.out$intercept], , drop = FALSE]^2)
  unexplained <- colSums(.lsfitResiduals(ls.out)^2)
  df <- c(length(kept) - ls.out$intercept, round(unexplained[[1L]] / diagnostics$std.dev[[1L]]^2))
  ratios <- explained / df[1L] / diagnostics$std.dev^2
  shown <- function(values) format(round(unname(values), digits))
  summary <- cbind(
    `Mean Sum Sq` = shown(diagnostics$std.dev), `R Squared` = shown(explained / (explained + unexplained)),
    `F-value` = shown(ratios), `Df 1` = df[1L], `Df 2` = df[2L],
    `Pr(>F)` = shown(pf(ratios, df[1L], df[2L], lower.tail = FALSE))
  )
  rownames(summary) <- colnames(ls.out$residuals)
  tables <- lapply(seq_along(ratios), function(response) {
    table <- .coefficientTable(
      as.matrix(ls.out$coefficients)[kept, response], diagnostics$std.err[, response], df[2L]
    )
    `colnames<-`(table, c("Estimate", "Std.Err", "t-value", "Pr(>|t|)"))
  })
  names(tables) <- rownames(summary)
  for (response in if (print.it) seq_along(tables)) {
    if (length(tables) > 1L) cat("Response:", names(tables)[response], "\n\n")
    layout <- paste0(
      "Residual Standard Error=%1$s\nR-Square=%2$s\n",
      "F-statistic (df=%4$s, %5$s)=%3$s\np-value=%6$s\n\n"
    )
    cat(do.call(sprintf, c(layout, as.list(trimws(unname(summary[response, ]))))))
    print(round(tables[[response]], digits))
    cat("\n\n")
  }
  invisible(list(summary = summary, coef.table = tables))
}

# Summaries of models: `S` in full, and `brief` in a few lines.

S <- function(object, brief, ...) UseMethod("S")

S.default <- function(object, brief, ...) summary(object, ...)

S.rlm <- S.default

# The model's summary, with its tests made from `covariance` if there is one.
.summaryWith <- function(model, covariance, ...) {
  result <- summary(model, ...)
  if (is.null(covariance)) return(result)
  table <- result$coefficients
  table[, 2L] <- sqrt(diag(covariance))[rownames(table)]
  table[, 3L] <- table[, 1L] / table[, 2L]
  table[, 4L] <- 2 * pt(-abs(table[, 3L]), if (colnames(table)[3L] == "z value") Inf else model$df.residual)
  result$coefficients <- table
  if (!is.null(result$fstatistic)) {
    wald <- .waldStatistic(model, covariance)(names(coef(model)) != "(Intercept)")
    result$fstatistic[[1L]] <- wald[1L] / wald[2L]
  }
  result
}

S.lm <- function(object, brief = FALSE, vcov. = NULL, header = !brief) {
  result <- .summaryWith(object, .suppliedCovariance(object, vcov.))
  result[c("header", "criteria")] <- list(header, c(AIC = AIC(object), BIC = BIC(object)))
  result$vcov. <- if (!is.null(vcov.)) deparse1(substitute(vcov.))
  structure(result, class = "S.lm")
}

.hasLogLink <- function(model) family(model)$link %in% c("log", "logit")

S.glm <- function(object, brief = FALSE, exponentiate = !brief && .hasLogLink(object), dispersion = NULL,
                  vcov. = NULL, header = !brief) {
  result <- .summaryWith(object, .suppliedCovariance(object, vcov.), dispersion = dispersion)
  likelihood <- logLik(object)
  result$criteria <- c(logLik = likelihood, df = attr(likelihood, "df"), AIC = AIC(object), BIC = BIC(object))
  result$header <- header
  result$vcov. <- if (!is.null(vcov.)) deparse1(substitute(vcov.))
  result$exponentials <- if (exponentiate) exp(Confint(object))
  structure(result, class = "S.glm")
}

.printEstimates <- function(x, digits, ...) {
  if (x$header) {
    writeLines(strwrap(paste("Call:", deparse1(x$call)), getOption("width") - 2L, exdent = 9L))
    if (!is.null(x$vcov.)) cat("Standard errors computed by", x$vcov., "\n")
    cat("\n")
  }
  aliased <- sum(x$aliased)
  cat("Coefficients:", if (aliased) sprintf(" (%d not defined because of singularities)", aliased), "\n",
      sep = "")
  table <- x$coefficients[match(names(x$aliased), rownames(x$coefficients)), , drop = FALSE]
  printCoefmat(`rownames<-`(table, names(x$aliased)), digits = digits, na.print = "NA", ...)
}

.printOmissions <- function(x) if (length(x$na.action)) cat("  (", naprint(x$na.action), ")\n", sep = "")

print.S.lm <- function(x, digits = max(3, getOption("digits") - 3), ...) {
  .printEstimates(x, digits, ...)
  cat("\nResidual standard deviation:", format(signif(x$sigma, digits)), "on", x$df[2L],
      "degrees of freedom\n")
  .printOmissions(x)
  test <- x$fstatistic
  if (!is.null(test)) {
    cat("Multiple R-squared:", formatC(x$r.squared, digits = digits))
    cat("\nF-statistic:", formatC(test[1L], digits = digits), "on", test[2L], "and", test[3L],
        "DF,  p-value:",
        format.pval(pf(test[1L], test[2L], test[3L], lower.tail = FALSE), digits = digits), "\n")
  }
  print(round(x$criteria, 2))
  cat("\n")
  invisible(x)
}

print.S.glm <- function(x, digits = max(3, getOption("digits") - 3), ...) {
  .printEstimates(x, digits, ...)
  cat("\n(Dispersion parameter for ", x$family$family, " family taken to be ", format(x$dispersion), ")\n\n",
      sep = "")
  cat(sprintf("%8s deviance: %s  on %s  degrees of freedom\n", c("Null", "Residual"),
              format(c(x$null.deviance, x$deviance), digits = max(5, digits + 1)),
              format(c(x$df.null, x$df.residual))), sep = "")
  .printOmissions(x)
  cat("\n")
  print(vapply(round(x$criteria, 2), format, ""), quote = FALSE)
  cat("\nNumber of Fisher Scoring iterations: ", x$iter, "\n\n", sep = "")
  if (!is.null(x$exponentials)) {
    cat("Exponentiated Coefficients and Confidence Bounds\n")
    print(x$exponentials)
    cat("\n")
  }
  invisible(x)
}

brief.lm <- function(object, terms = ~., intercept = missing(terms), pvalues = FALSE, digits = 3,
                     horizontal = TRUE, vcov. = NULL, exponentiate = isGeneralised && .hasLogLink(object)) {
  isGeneralised <- inherits(object, "glm")
  result <- .summaryWith(object, .suppliedCovariance(object, vcov.))
  owners <- attr(model.matrix(object), "assign")[!result$aliased]
  wanted <- c(if (intercept) 0L, match(.chosenTerms(object, terms), labels(stats::terms(object))))
  table <- result$coefficients[owners %in% wanted, c(1L, 2L, if (pvalues) 4L), drop = FALSE]
  if (exponentiate) table <- cbind(table, "exp(Estimate)" = exp(table[, 1L]))
  print(if (horizontal) t(table) else table, digits = digits)
  if (!missing(terms)) return(invisible(result))
  number <- function(value) format(value, digits = digits)
  if (isGeneralised) {
    cat("\n Residual deviance =", number(object$deviance), "on", object$df.residual, "df")
    cat(if (result$dispersion != 1) paste(", Est. dispersion =", number(result$dispersion)), "\n", sep = "")
  } else {
    cat("\n Residual SD =", number(result$sigma), "on", object$df.residual, "df, R-squared =",
        number(result$r.squared), "\n")
  }
  invisible(result)
}

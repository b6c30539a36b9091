# Printing and testing proportional hazards models.

.chiSquaredTest <- function(statistic, df) {
  c(test = statistic, df = df, pvalue = pchisq(statistic, df, lower.tail = FALSE))
}

.coxTable <- function(fit, p_label) {
  beta <- fit$coefficients
  z <- beta / sqrt(diag(fit$var))
  table <- cbind(coef = beta, "exp(coef)" = exp(beta), "se(coef)" = sqrt(diag(fit$naive.var %||% fit$var)),
                 "robust se" = if (!is.null(fit$naive.var)) sqrt(diag(fit$var)), z = z,
                 pchisq(z^2, 1, lower.tail = FALSE))
  colnames(table)[ncol(table)] <- p_label
  table
}

.modelDf <- function(fit) sum(!is.na(fit$coefficients))

.printCoxCounts <- function(x, indent) {
  cat(indent, "n= ", x$n, ", number of events= ", x$nevent, " \n", sep = "")
  if (length(x$na.action)) cat("   (", naprint(x$na.action), ")\n", sep = "")
}

print.coxph <- function(x, digits = max(1L, getOption("digits") - 3L), signif.stars = FALSE, ...) {
  if (length(x$coefficients) == 0L) {
    .printHeadedCall(x$call, "Call:  ")
    cat("Null model\n  log likelihood=", format(x$loglik), "\n  n=", x$n, "\n")
    return(invisible(x))
  }
  .printHeadedCall(x$userCall %||% x$call)
  printCoefmat(.coxTable(x, "p"), digits = digits, P.values = TRUE, has.Pvalue = TRUE,
               signif.stars = signif.stars, ...)
  test <- .chiSquaredTest(2 * diff(x$loglik), .modelDf(x))
  cat("\nLikelihood ratio test=", format(round(test[[1L]], 2), digits = digits), "  on ", test[[2L]],
      " df, p=", format.pval(test[[3L]], digits = digits), "\n", sep = "")
  .printCoxCounts(x, "")
  invisible(x)
}

summary.coxph <- function(object, conf.int = 0.95, scale = 1, ...) {
  if (length(object$coefficients) == 0L) return(object)
  beta <- object$coefficients <- scale * object$coefficients
  for (field in intersect(c("var", "naive.var"), names(object))) object[[field]] <- scale^2 * object[[field]]
  df <- .modelDf(object)
  margin <- qnorm(0.5 + conf.int / 2) * sqrt(diag(object$var))
  limits <- exp(cbind(beta, -beta, beta - margin, beta + margin))
  colnames(limits) <- c("exp(coef)", "exp(-coef)", paste0(c("lower .", "upper ."), round(100 * conf.int, 2)))
  ratio <- 2 * diff(object$loglik)
  result <- list(
    call = object$call, fail = NULL, na.action = object$na.action, n = object$n, loglik = object$loglik,
    nevent = object$nevent, coefficients = .coxTable(object, "Pr(>|z|)"), conf.int = limits,
    logtest = .chiSquaredTest(ratio, df), sctest = .chiSquaredTest(object$score, df),
    rsq = c(rsq = 1 - exp(-ratio / object$n), maxrsq = 1 - exp(2 * object$loglik[1L] / object$n)),
    waldtest = replace(.chiSquaredTest(object$wald.test, df), 1L, round(object$wald.test, 2)),
    used.robust = !is.null(object$naive.var), concordance = setNames(object$concordance[6:7], c("C", "se(C)"))
  )
  if (result$used.robust) result$robscore <- .chiSquaredTest(object$rscore, df)
  structure(result, class = "summary.coxph")
}

print.summary.coxph <- function(x, digits = max(getOption("digits") - 3, 3),
                                signif.stars = getOption("show.signif.stars"), ...) {
  .printHeadedCall(x$call)
  .printCoxCounts(x, "  ")
  cat("\n")
  printCoefmat(x$coefficients, digits = digits, signif.stars = signif.stars, ...)
  cat("\n")
  print(x$conf.int, digits = digits)
  shown <- function(value, places) format(round(value, places), digits = digits)
  p_value <- function(test) format.pval(test[[3L]], digits = max(1, digits - 4))
  line <- function(label, test) {
    paste0(label, "= ", shown(test[[1L]], 2), "  on ", test[[2L]], " df,   p=", p_value(test))
  }
  cat("\nConcordance= ", shown(x$concordance[[1L]], 3), "  (se = ", shown(x$concordance[[2L]], 3), " )\n",
      sep = "")
  writeLines(c(line("Likelihood ratio test", x$logtest), line("Wald test            ", x$waldtest)))
  cat(line("Score (logrank) test ", x$sctest))
  if (x$used.robust) {
    cat(",   Robust = ", shown(x$robscore[[1L]], 2), "  p=", p_value(x$robscore), "\n\n", sep = "")
    cat("  (Note: the likelihood ratio and score tests assume independence of\n")
    cat("     observations within a cluster, the Wald and robust score tests do not).\n")
  } else {
    cat("\n\n")
  }
  invisible(x)
}

vcov.coxph <- function(object, ...) `dimnames<-`(object$var, rep(list(names(object$coefficients)), 2L))

nobs.coxph <- function(object, ...) object$nevent

logLik.coxph <- function(object, ...) {
  structure(object$loglik[length(object$loglik)], df = .modelDf(object), nobs = object$nevent,
            class = "logLik")
}

extractAIC.coxph <- function(fit, scale, k = 2, ...) {
  c(.modelDf(fit), k * .modelDf(fit) - 2 * c(logLik(fit)))
}

anova.coxph <- function(object, ..., test = "Chisq") {
  fits <- list(object, ...)
  response <- deparse1(object$terms[[2L]])
  if (length(fits) > 1L) {
    if (any(vapply(fits, `[[`, 0, "n") != object$n)) {
      stop("models were not all fit to the same size of dataset")
    }
    loglik <- setNames(vapply(fits, logLik, 0), seq_along(fits))
    df <- vapply(fits, .modelDf, 0)
    models <- paste0(" Model ", seq_along(fits), ": ~ ",
                     vapply(fits, function(fit) deparse1(fit$terms[[3L]]), ""))
    heading <- c(paste("Analysis of Deviance Table\n Cox model: response is ", response),
                 paste(models, collapse = "\n"))
  } else {
    problem <- attr(object, "problem")
    ends <- cumsum(lengths(object$assign))
    refit <- function(end) {
      problem$x <- problem$x[, seq_len(end), drop = FALSE]
      .maximisePartialLikelihood(problem, numeric(end), problem$control)$loglik[2L]
    }
    loglik <- c("NULL" = object$loglik[1L], vapply(ends, refit, 0))
    df <- c(0, cumsum(!is.na(object$coefficients))[ends])
    heading <- paste0("Analysis of Deviance Table\n Cox model: response is ", response,
                      "\nTerms added sequentially (first to last)\n")
  }
  table <- data.frame(loglik, Chisq = c(NA, 2 * abs(diff(loglik))), Df = c(NA, abs(diff(unname(df)))))
  table[["Pr(>|Chi|)"]] <- pchisq(table$Chisq, table$Df, lower.tail = FALSE)
  structure(table, heading = heading, class = c("anova", "data.frame"))
}

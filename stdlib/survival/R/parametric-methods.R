# What can be done with the result of `survreg`.

vcov.survreg <- function(object, ...) object$var
nobs.survreg <- function(object, ...) nrow(object$y)
logLik.survreg <- function(object, ...) {
  structure(object$loglik[2L], df = object$df, nobs = nobs(object), class = "logLik")
}
extractAIC.survreg <- function(fit, scale, k = 2, ...) c(fit$df, k * fit$df - 2 * fit$loglik[2L])

.printScale <- function(fit, digits) {
  cat(if (fit$idf == 1L) "\nScale fixed at" else "\nScale=", format(fit$scale, digits = digits), "\n")
}

.printLikelihoods <- function(fit, digits) {
  cat("Loglik(model)=", format(round(fit$loglik[2L], 1)), "  Loglik(intercept only)=",
      format(round(fit$loglik[1L], 1)))
  test <- .chiSquaredTest(2 * diff(fit$loglik), fit$df - fit$idf)
  if (test[[2L]] > 0) {
    cat("\n\tChisq=", format(round(test[[1L]], 2)), "on", test[[2L]], "degrees of freedom, p=",
        format(signif(test[[3L]], digits)), "")
  }
  cat("\n")
}

.printSize <- function(fit) {
  if (length(fit$na.action)) {
    cat("n=", nrow(fit$y), " (", naprint(fit$na.action), ")\n", sep = "")
  } else {
    cat("n=", nrow(fit$y), "\n")
  }
}

print.survreg <- function(x, ...) {
  .printHeadedCall(x$call)
  cat("Coefficients:\n")
  print(x$coefficients, ...)
  .printScale(x, NULL)
  cat("\n")
  .printLikelihoods(x, 3)
  .printSize(x)
  invisible(x)
}

summary.survreg <- function(object, ...) {
  .refuseInDots("correlation")
  errors <- sqrt(diag(object$var))
  values <- setNames(c(object$coefficients, log(object$scale))[seq_along(errors)], names(errors))
  object$table <- cbind(Value = values, "Std. Error" = errors, z = values / errors,
                        p = 2 * pnorm(-abs(values / errors)))
  structure(object, class = "summary.survreg")
}

print.summary.survreg <- function(x, digits = max(getOption("digits") - 4, 3), signif.stars = FALSE, ...) {
  cat("\nCall:\n")
  dput(x$call)
  printCoefmat(x$table, digits = digits, signif.stars = signif.stars, P.values = TRUE, has.Pvalue = TRUE)
  .printScale(x, digits)
  cat("\n", .timeLaws[[x$dist]]$name, " distribution\n", sep = "")
  .printLikelihoods(x, 2)
  cat("Number of Newton-Raphson Iterations:", x$iter, "\n")
  .printSize(x)
  cat("\n")
  invisible(x)
}

predict.survreg <- function(object, newdata,
                            type = c("response", "link", "lp", "linear", "quantile", "uquantile"),
                            se.fit = FALSE, p = c(0.1, 0.9), ...) {
  .refuseInDots("terms", "na.action")
  type <- match.arg(type)
  law <- .timeLaws[[object$dist]]
  x <- unname(object$x)
  if (!missing(newdata)) {
    terms <- delete.response(object$terms)
    x <- model.matrix(terms, model.frame(terms, newdata, na.action = na.pass, xlev = object$xlevels),
                      object$contrasts)
  }
  shifts <- if (endsWith(type, "quantile")) object$scale * .errorLaws[[law$errors]]$quantile(p) else 0
  fit <- drop(outer(drop(x %*% object$coefficients), shifts, "+"))
  if (is.matrix(fit)) dimnames(fit) <- NULL
  error_at <- function(shift) {
    slopes <- cbind(x, shift)[, seq_len(object$df), drop = FALSE]
    sqrt(rowSums(slopes %*% object$var * slopes))
  }
  result <- list(fit = fit, se.fit = replace(fit, TRUE, sapply(shifts, error_at)))
  if (law$is_logged && type %in% c("response", "quantile")) {
    result <- list(fit = exp(fit), se.fit = exp(fit) * result$se.fit)
  }
  if (missing(newdata)) result <- lapply(result, napredict, omit = object$na.action)
  if (se.fit) result else result$fit
}

fitted.survreg <- function(object, ...) predict(object)

residuals.survreg <- function(object, type = c("response", "deviance", "working"), ...) {
  .refuseInDots("collapse", "weighted")
  law <- .timeLaws[[object$dist]]
  termsAt <- function(z) .errorLaws[[law$errors]]$terms(z, object$y[, 2L])
  times <- object$y[, 1L]
  predictors <- setNames(object$linear.predictors, rownames(object$x))
  z <- ((if (law$is_logged) log(times) else times) - predictors) / object$scale
  terms <- termsAt(z)
  naresid(object$na.action, switch(match.arg(type),
    response = times - if (law$is_logged) exp(predictors) else predictors,
    # A death is likeliest at the mode of the errors, and a censored time infinitely far below it.
    deviance = -sign(terms[, 2L]) * sqrt(2 * (object$y[, 2L] * termsAt(0 * z)[, 1L] - terms[, 1L])),
    working = object$scale * terms[, 2L] / terms[, 3L]
  ))
}

.likelihoodSteps <- function(fits) {
  residual <- vapply(fits, `[[`, 0, "df.residual")
  deviance <- -2 * vapply(fits, logLik, 0)
  table <- data.frame(Df = c(NA, -diff(residual)), Deviance = c(NA, -diff(deviance)))
  table[c("Resid. Df", "-2*LL")] <- list(residual, deviance)
  table[["Pr(>Chi)"]] <- pchisq(abs(table$Deviance), abs(table$Df), lower.tail = FALSE)
  table
}

.compareParametric <- function(fits) {
  labels <- lapply(fits, function(fit) labels(fit$terms))
  change <- function(before, after) {
    added <- setdiff(after, before)
    paste0(c(sprintf("+%s", added), sprintf("-%s", setdiff(before, after))), collapse = "")
  }
  steps <- .likelihoodSteps(fits)
  cbind(
    Terms = vapply(fits, function(fit) deparse1(fit$terms[[3L]]), ""), steps[3:4],
    Test = c("", mapply(change, labels[-length(labels)], labels[-1L])), steps[-(3:4)]
  )
}

anova.survreg <- function(object, ..., test = "Chisq") {
  if (...length() > 0L) return(.compareParametric(list(object, ...)))
  labels <- labels(object$terms)
  caller <- parent.frame()
  refit <- function(count) {
    call <- object$call
    call$formula <- update(formula(object$terms), reformulate(c("1", labels[seq_len(count)]), "."))
    eval(call, caller)
  }
  fits <- lapply(c(0L, seq_along(labels)), refit)
  if (any(vapply(fits, nobs, 0) != nobs(object))) stop("the terms have missing values in different rows")
  heading <- c(
    # GNU R leaves the names of the distribution and link blank.
    "Analysis of Deviance Table\n", " distribution with  link\n",
    sprintf("Response: %s\n", deparse1(object$terms[[2L]])),
    if (object$idf == 1L) sprintf("Scale fixed at %s\n", format(object$scale)) else "Scale estimated\n",
    "Terms added sequentially (first to last)"
  )
  table <- `rownames<-`(.likelihoodSteps(fits), c("NULL", labels))
  structure(table, heading = heading, class = c("anova", "data.frame"))
}

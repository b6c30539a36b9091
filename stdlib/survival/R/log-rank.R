# Comparing survival curves.

# The log-rank test, weighted as in Harrington and Fleming (1982).
survdiff <- function(formula, data, subset, na.action, rho = 0) {
  frame <- .survivalFrame(match.call(), formula, parent.frame())
  compared <- frame[-1L][!.isSpecial(names(frame)[-1L], "strata")]
  if (length(compared) == 0L) stop("No groups to test")
  groups <- strata(compared)
  if (nlevels(groups) < 2L) stop("There is only 1 group")
  line <- .timeline(frame[[1L]], .strataOf(frame))
  members <- diag(nlevels(groups))[as.integer(groups), ]
  present <- .atRisk(line, members)
  died <- .sumsAtExit(line, members * line$status)
  size <- rowSums(present)
  deaths <- rowSums(died)
  weight <- .withinStrata(1 - deaths / size, line$stratum, function(kept) {
    cumprod(c(1, kept))[seq_along(kept)]
  })^rho
  shares <- present / size
  spread <- weight^2 * deaths * (size - deaths) / pmax(size - 1, 1)
  result <- list(n = table(groups), obs = colSums(weight * died), exp = colSums(weight * deaths * shares),
                 var = diag(colSums(spread * shares)) - crossprod(shares, spread * shares))
  kept <- which(result$exp > 0)[-1L]
  excess <- (result$obs - result$exp)[kept]
  result$chisq <- sum(solve(result$var[kept, kept], excess) * excess)
  result$pvalue <- pchisq(result$chisq, length(kept), lower.tail = FALSE)
  result$na.action <- attr(frame, "na.action")
  structure(c(result, call = match.call()), class = "survdiff")
}

print.survdiff <- function(x, digits = max(getOption("digits") - 4, 3), ...) {
  .printHeadedCall(x$call)
  if (length(x$na.action)) cat("n=", sum(x$n), ", ", naprint(x$na.action), ".\n\n", sep = "")
  squares <- (x$obs - x$exp)^2
  table <- cbind(N = c(x$n), Observed = x$obs, Expected = x$exp, "(O-E)^2/E" = squares / x$exp,
                 "(O-E)^2/V" = squares / diag(x$var))
  print(table, digits = digits)
  cat("\n Chisq=", format(round(x$chisq, 1), digits = digits), " on", sum(x$exp > 0) - 1,
      "degrees of freedom, p=", format.pval(x$pvalue, digits = max(1, digits - 4)), "\n")
  invisible(x)
}

# Residuals and influence in a generalised linear model (Davison and Snell 1991).

glm.diag <- function(glmfit) {
  isFixed <- glmfit$family$family %in% c("poisson", "binomial")
  spread <- if (isFixed) 1 else sqrt(sum(residuals(glmfit, "pearson")^2) / glmfit$df.residual)
  leverage <- unname(hatvalues(glmfit))
  deviance <- residuals(glmfit, "deviance") / spread
  pearson <- residuals(glmfit, "pearson") / spread / sqrt(1 - leverage)
  list(
    res = sign(deviance) * sqrt(deviance^2 + leverage * pearson^2), rd = deviance / sqrt(1 - leverage),
    rp = pearson, cook = leverage * pearson^2 / ((1 - leverage) * glmfit$rank), h = leverage, sd = spread
  )
}

glm.diag.plots <- function(glmfit, glmdiag = glm.diag(glmfit)) {
  previous <- par(mfrow = c(2L, 2L))
  on.exit(par(previous))
  plot(predict(glmfit), glmdiag$res, xlab = "Linear predictor", ylab = "Residuals")
  qqnorm(glmdiag$rd, main = "", xlab = "Quantiles of standard normal", ylab = "Ordered deviance residuals")
  abline(0, 1, lty = 2)
  room <- length(glmdiag$h) - 2 * glmfit$rank
  plot(glmdiag$h / (1 - glmdiag$h), glmdiag$cook, xlab = "h/(1-h)", ylab = "Cook statistic")
  abline(h = 8 / room, v = 2 * glmfit$rank / room, lty = 2)
  plot(glmdiag$cook, xlab = "Case", ylab = "Cook statistic")
  abline(h = 8 / room, lty = 2)
}

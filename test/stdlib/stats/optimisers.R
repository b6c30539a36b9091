banana <- function(x) 100 * (x[2] - x[1]^2)^2 + (1 - x[1])^2
slope <- function(x) c(-400 * x[1] * (x[2] - x[1]^2) - 2 * (1 - x[1]), 200 * (x[2] - x[1]^2))
show <- function(fit) {
  cat(signif(fit$par, 6), signif(fit$value, 3), fit$counts, fit$convergence, fit$message, "\n")
}
show(optim(c(-1, 2), banana))
show(optim(c(-1, 2), banana, method = "BFGS"))
show(optim(c(-1, 2), banana, method = "L-BFGS-B"))
for (type in 1:3) show(optim(c(-1, 2), banana, slope, method = "CG", control = list(type = type)))
show(optim(c(-1, 2), banana, slope, method = "L-BFGS-B", lower = c(-2, 0), upper = c(0.5, 3)))
set.seed(1)
show(optim(c(-1, 2), banana, method = "SANN", control = list(maxit = 500)))
deviance <- function(p) -sum(dnorm(precip, p[1], p[2], log = TRUE))
print(optim(c(mean = 30, sd = 10), deviance, method = "BFGS", hessian = TRUE, control = list(trace = 1)), 5)
str(nlm(deviance, c(30, 10), hessian = TRUE)[-3])
str(nlm(banana, c(-1, 2))[c(2, 5)])
round(nlminb(c(30, 10), deviance, lower = 1)$par, 4)
str(constrOptim(c(0.1, 0.1), banana, slope, -diag(2), c(-0.9, -1)))

# A supplied Hessian is used, and a supplied gradient is checked.
quartic <- nlminb(
  c(3, 3), function(p) sum(cosh(p - 1:2)), function(p) sinh(p - 1:2), function(p) diag(cosh(p - 1:2))
)
round(quartic$par, 7)
misleading <- function(x) structure(sum((x - 2)^2), gradient = x)
tryCatch(nlm(misleading, c(10, 10)), error = conditionMessage)

x <- c(-20.2, -3.7, -0.5, 1e-5, 0.3, 1, 1.5, 2.2, 9.9, 10.5, 33.3, 170)
show <- function(values) cat(sprintf("%.11g", values), "\n")
for (f in c(gamma, lgamma, digamma, trigamma)) show(f(x))
show(psigamma(x, 3))
show(c(beta(abs(x), 3), lbeta(abs(x), 1e7)))
for (k in c(0, 3, 31)) show(c(choose(x, k), lchoose(x, k)))
format(c(factorial(0:20), choose(50, 25)), scientific = FALSE)
for (bessel in c(besselI, besselK, besselJ, besselY)) {
  for (order in c(-1.3, 0, 0.5, 20)) show(bessel(c(1e-3, 1.99, 2, 19, 600), order))
}
choose(matrix(1:4, 2), c(a = 2, b = NA))
tryCatch(gamma(0), warning = conditionMessage)
tryCatch(choose(4, 1.5), warning = conditionMessage)

x <- c(1, 2, 4, 5, 8, 9)
y <- c(1, 3, 3.5, 7, 8, 12)
at <- c(0, 1, 3.3, 8.5, 11)
approx(x, y, n = 4)
approx(c(x, 2), c(y, 5), at, "constant", rule = 2:1, f = 0.25, ties = max)$y
for (method in c("fmm", "natural", "monoH.FC", "hyman")) {
  print(sapply(0:2, function(deriv) round(splinefun(x, y, method)(at, deriv), 9)))
}
spline(x, c(y[-6], 1), method = "periodic", xout = at)$y
spline(1:3, c(1, 4, 9), n = 5)
spline(1:3, c(1, 4, 1), n = 5, method = "periodic")$y

round(fft(y), 9)
round(fft(matrix(y, 2), inverse = TRUE), 9)
round(mvfft(matrix(y, 3)), 9)
round(fft(sqrt(1:67))[1:3], 9)
for (type in c("open", "filter")) print(round(convolve(y, c(0, 1, 0.5), type = type), 9))
nextn(c(1, 13, 1001))
round(polyroot(c(6, -5, 1)), 9)
round(polyroot(c(1, 0, 0, 0, 0, 1)), 9)
round(polyroot(c(0, 2i, 3, -1, 0.5, 7, 0)), 9)

str(uniroot(function(x, a) x^3 - a, c(0, 5), a = 2), digits.d = 9)
str(uniroot(function(x) exp(x) - 40, c(0, 1), extendInt = "yes"), digits.d = 9)
str(uniroot(function(x) 3 - x, c(5, 6), extendInt = "downX"))
str(uniroot(identity, c(0, 1)))
tryCatch(uniroot(exp, c(0, 1)), error = conditionMessage)
str(optimize(function(x) (x - 1 / 3)^4 + x, c(-3, 2)), digits.d = 12)
str(optimize(dgamma, c(0, 20), shape = 4, maximum = TRUE), digits.d = 12)

show <- function(...) {
  result <- integrate(..., stop.on.error = FALSE)
  cat(result$subdivisions, "")
  print(result)
}
show(dnorm, -1.96, 1.96)
show(dnorm, -Inf, Inf)
show(dnorm, -Inf, 1)
show(dexp, 2, Inf, rate = 0.1)
show(function(x) 1 / ((x + 1) * sqrt(x)), 0, Inf)
show(function(x) 1 / sqrt(x), 0, 1)
for (end in 10^(1:6)) show(function(x) 1 / ((x + 1) * sqrt(x)), 0, end)
show(log, 0, 1)
show(function(x) abs(x - 0.3), 1, 0)
show(function(x) sin(x^2), 0, 20)
show(function(x) x^-0.9 * cos(x), 0, 3, rel.tol = 1e-8)
show(function(x) 1 / x, 0, 1)
integrate(function(x) x^-1.5, 0, 1, stop.on.error = FALSE)
integrate(identity, 0, Inf, stop.on.error = FALSE)
show(function(x) sin(x) / x, 1, Inf)
tryCatch(integrate(function(x) 1, 0, 1), error = conditionMessage)

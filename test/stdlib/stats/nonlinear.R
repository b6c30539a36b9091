for (e in expression(
  (2 * x)^3, x^a, sqrt(1 - x^2), cos(2 * x) / x, dnorm(2 * x), log1p(x^2), -exp(-x) * tan(x), lgamma(2 * x),
  cospi(x^2), factorial(x)
)) {
  print(D(e, "x"))
}
deriv(~ a * (1 - exp(-x / b)), c("a", "b"), hessian = TRUE)
fit <- nls(mpg ~ a + b * exp(-k * wt), mtcars, list(a = 10, b = 40, k = 0.5))
signif(coef(summary(fit)), 4)
simple <- nls(mpg ~ a + b / wt, mtcars, list(a = 1, b = 9))
signif(confint(simple), 5)
capture.output(simple, summary(simple))[-c(9, 25)]
anova(nls(mpg ~ b * exp(-k * wt), mtcars, list(b = 40, k = 0.5)), fit)
predict(fit, data.frame(wt = 2:3))
AIC(fit)
signif(coef(nls(mpg ~ cbind(1, exp(-k * wt)), mtcars, list(k = 0.5), algorithm = "plinear")), 5)
signif(coef(nls(mpg ~ a + b / wt, mtcars, list(a = 1, b = 9), algorithm = "port", upper = c(9, 40))), 5)
signif(coef(nls(circumference ~ SSlogis(age, top, middle, scale), Orange)), 5)
signif(coef(nls(rate ~ SSmicmen(conc, top, half), Puromycin)), 5)

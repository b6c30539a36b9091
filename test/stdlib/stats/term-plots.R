# The curves that termplot draws, with transformed terms and incomplete cases.
cars <- transform(mtcars[1:9, ], wt = replace(wt, 2, NA))
fit <- lm(mpg ~ log(wt) + factor(cyl), cars)
print(termplot(fit, terms = 1, se = TRUE, plot = FALSE))
print(termplot(lm(mpg ~ hp + factor(cyl), cars), plot = FALSE))
pdf(NULL)
print(termplot(update(fit, na.action = na.exclude), partial.resid = TRUE, rug = TRUE, se = TRUE))
ts.plot(mdeaths, fdeaths, las = 1)

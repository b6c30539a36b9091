# symnum.
cm <- cor(mtcars[1:4])
symnum(cm)
dput(symnum(c(0.001, 0.2, NA), corr = FALSE, cutpoints = c(0, 0.01, 0.05, 1), symbols = c("**", "*", " ")))
symnum(matrix(c(TRUE, FALSE), 2, 2))
symnum(cm, diag.lower.tri = FALSE, abbr.colnames = FALSE)
tryCatch(symnum(2, cutpoints = 0:1, symbols = "a"), error = conditionMessage)

dput(summary(c(1, NA, 3.14159)))
summary(c(0.001234, 123456.789))
summary(c(123456, 234567, NA))
summary(c(1e-9, 1.23456, 12.3456))
summary(1:10, digits = 2)
summary(NA_real_)
summary(numeric())
summary(c(TRUE, NA))
summary(letters)
summary(NULL)
summary(list(a = 1, long = letters, f = factor(1)))
dput(summary(list(1, "a")))
summary(factor(c(1, 1, 2, 3, NA)), maxsum = 3)
summary(matrix(1:4, 2))
summary(data.frame(a = c(1, NA, 30), f = factor(c("x", "yy", NA)), s = "a", l = TRUE))
summary(data.frame(m = I(matrix(1:4, 2)), long.name.for.a.column = c(1234.5678, 0.001)))
summary(data.frame(a = numeric()))

# A large quotient makes the remainder round as it does in 80-bit floats.
print(c(900.3, 1000.1, 123456.7) %% 0.1, digits = 17)

# An NA outranks a NaN in running totals and extremes, whichever comes first.
for (running in list(cumsum, cummin)) print(rbind(running(c(1, NaN, NA, 2)), running(c(1, NA, NaN, 2))))

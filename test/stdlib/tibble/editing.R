library(tibble)
x <- tibble(a = 1:3, b = c(NA, a[-1] * 2), c = "x")
x$d <- 1
x[is.na(x)] <- 0
x[2, "b"] <- 9
x[4, ] <- list(4L, 1, "y", 2)
x[-1, -1]
str(add_row(x, a = 5L, .before = 1))
tribble(~a, ~b, 1, "x", 2, NA)
column_to_rownames(rownames_to_column(head(mtcars[1:2], 2)))
deframe(enframe(c(p = 1, q = 2)))
inherits(try(x$e <- 1:2, silent = TRUE), "try-error")
inherits(try(x[1, "a"] <- "text", silent = TRUE), "try-error")

library(magrittr)
library(rlang)
library(tibble)
1:3 %>% sum %>% sqrt()
f <- . %>% sum %>% sqrt
f
f(1:4)
x <- 1:3
x %<>% rev %>% cumsum
x
mtcars %$% cor(mpg, wt)
1 %T>% print %>% {. + 1}
g <- function(d, v) eval_tidy(quo(mean({{v}}) + .data$cyl[1]), d)
g(mtcars, mpg)
a <- 2
expr(1 - !!a - 3 * f(!!!list(1, b = 2)))
n <- "z"
str(list2("{n}_1" := 1, !!!list(2), ))
quo(a + b)
as_function(~ .x + 1)(2)
tidyselect::eval_select(quote(c(z = mpg, starts_with("d"), hp:wt, -drat)), mtcars)
t <- tibble(a = 1:3, b = a * 2, c = "x")
t$d <- 1
t[2, "b"] <- 9
as.data.frame(t[2:3, -1])
str(add_row(t, a = 4L))
as.data.frame(tribble(~a, ~b, 1, "x", 2, NA))
